"""Fills in the admin's forms as a browser without scripts would."""

import io
from html.parser import HTMLParser

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from PIL import Image

EMBER = "/admin/games/ember/"


def signed_in(user):
    client = Client()
    client.force_login(user)
    return client


def picture(colour="red"):
    Image.new("RGB", (8, 8), colour).save(data := io.BytesIO(), "PNG")
    return SimpleUploadedFile("picture.png", data.getvalue())


class _Fields(HTMLParser):
    def __init__(self):
        super().__init__()
        self.values, self.open, self.in_template = {}, None, False

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        self.in_template |= tag == "template"
        if self.in_template:
            return
        if tag in ("select", "textarea"):
            self.open = tag, attrs.get("name")
        elif tag == "option" and ("selected" in attrs or self.open[1] not in self.values):
            self.values[self.open[1]] = [attrs["value"]]
        elif tag == "input" and "name" in attrs and attrs.get("type") != "file":
            if attrs.get("type") != "checkbox":
                self.values.setdefault(attrs["name"], []).append(attrs.get("value", ""))
            elif "checked" in attrs:
                self.values.setdefault(attrs["name"], []).append(attrs.get("value", "on"))

    def handle_data(self, data):
        if self.open and self.open[0] == "textarea":
            self.values[self.open[1]] = [data.removeprefix("\n")]

    def handle_endtag(self, tag):
        self.in_template &= tag != "template"
        if tag in ("select", "textarea"):
            self.open = None


def fields_of(response):
    parser = _Fields()
    parser.feed(response.text)
    return parser.values


def submit(client, path, changes=None, shown=None):
    """Posts what the page shows, but for `changes`."""
    return client.post(path, fields_of(shown or client.get(path)) | (changes or {}))
