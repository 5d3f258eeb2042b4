"""Reads a page for its forms, and for what a strict content security policy would block."""

from html.parser import HTMLParser
from urllib.parse import urljoin, urlsplit

from tests.support.neighbours.routes import Call


class Page(HTMLParser):
    def __init__(self, path, html):
        super().__init__()
        self.path, self.inline_code, self.forms, self.form, self.select = path, [], [], None, None
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        self.inline_code += [
            f"<{tag} {name}>" for name in attributes if name == "style" or name.startswith("on")
        ]
        if tag == "script" and "src" not in attributes and "json" not in attributes.get("type", ""):
            self.inline_code.append("<script>")
        if tag == "style" and "nonce" not in attributes:
            self.inline_code.append("<style>")
        if tag == "form" and attributes.get("method", "").lower() == "post":
            self.form = {"action": attributes.get("action") or "", "fields": {}, "choices": []}
            self.forms.append(self.form)
        elif self.form:
            self.read_control(tag, attributes)

    def read_control(self, tag, attributes):
        name, value, fields = attributes.get("name"), attributes.get("value") or "", self.form["fields"]
        if tag == "select":
            self.select = name
        elif tag == "option" and self.select == "action":  # each admin action is a request of its own
            self.form["choices"] += [
                {"action": value},
                {"action": value, "post": "yes", "select_across": "1"},
            ]
        elif tag == "option" and self.select and ("selected" in attributes or not fields.get(self.select)):
            fields[self.select] = value
        elif tag == "button" or attributes.get("type") == "submit":
            if name or "formaction" in attributes:
                self.form["choices"].append({name or "": value, "formaction": attributes.get("formaction")})
        elif name and attributes.get("type") != "file":
            fields.setdefault(name, value or ("Taken" if "required" in attributes else ""))

    def handle_endtag(self, tag):
        if tag == "form":
            self.form = None

    def calls(self):
        """What each button and action of each form would send."""
        for form in self.forms:
            for choice in [{}, *form["choices"]]:
                body = form["fields"] | choice
                target = urlsplit(urljoin(self.path, body.pop("formaction", None) or form["action"]))
                body.pop("csrfmiddlewaretoken", None)
                yield Call(
                    "POST", target._replace(fragment="").geturl(), body, route=f"a form of {self.path}"
                )
