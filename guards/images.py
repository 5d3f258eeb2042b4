"""Uploaded pictures: checked, re-encoded as WebP, and named by their content."""

import base64
import binascii
import hashlib
import io
import warnings
from typing import Any

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import models
from django.db.models.fields.files import FieldFile
from django.http import FileResponse, Http404, HttpRequest
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe
from PIL import Image, ImageOps

from guards import limits

LONGEST_SIDE = 1200


def clean_picture(data: bytes) -> "ContentFile[bytes]":
    """Raises ValidationError unless this is a PNG, JPEG or WebP within the limits."""
    if len(data) > limits.MAX_IMAGE_BYTES:
        raise ValidationError(
            _("A picture may be %d MB at most.") % (limits.MAX_IMAGE_BYTES // limits.MEGABYTE)
        )
    too_many_pixels = _("A picture may have %d megapixels at most.") % (limits.MAX_IMAGE_PIXELS // 10**6)
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(io.BytesIO(data), formats=("PNG", "JPEG", "WEBP"))
        if image.width * image.height > limits.MAX_IMAGE_PIXELS:
            raise ValidationError(too_many_pixels)
        image.load()
        if max(image.size) > LONGEST_SIDE or not _is_bare_webp(data):
            data = _encode(image)
    except Image.DecompressionBombError as error:
        raise ValidationError(too_many_pixels) from error
    except (OSError, ValueError, SyntaxError) as error:
        raise ValidationError(_("That is not a whole PNG, JPEG or WebP picture.")) from error
    return ContentFile(data, name=f"{hashlib.sha256(data).hexdigest()}.webp")


def _encode(image: Image.Image) -> bytes:
    image = ImageOps.exif_transpose(image)
    if image.mode.startswith("I"):  # 16-bit grey would be clipped to white
        image = image.point(lambda value: value / 256)
    image = image.convert("RGBA" if image.has_transparency_data else "RGB")
    image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    image.info.clear()
    image.save(encoded := io.BytesIO(), "WEBP", quality=88)
    return encoded.getvalue()


def _is_bare_webp(data: bytes) -> bool:
    """Pixels and nothing else, as `_encode` writes. Kept as it is, so export and import lose no quality."""
    if data[8:12] != b"WEBP" or int.from_bytes(data[4:8], "little") != len(data) - 8:
        return False
    at = 12
    chunks: list[bytes] = []
    while at < len(data) and len(chunks) < 4:
        chunks.append(data[at : at + 4])
        size = int.from_bytes(data[at + 4 : at + 8], "little")
        at += 8 + size + size % 2
    return chunks in ([b"VP8 "], [b"VP8X", b"ALPH", b"VP8 "])


def from_data_uri(uri: str) -> "ContentFile[bytes]":
    head, _comma, encoded = uri.partition(",")
    if not (head.startswith("data:") and head.endswith(";base64")):
        raise ValidationError(_("Give the picture itself, as a data:image/...;base64, URI."))
    try:
        return clean_picture(base64.b64decode(encoded))
    except (binascii.Error, ValueError) as error:
        raise ValidationError(_("The picture's base64 text is damaged.")) from error


def as_data_uri(picture: FieldFile) -> str:
    with picture.storage.open(picture.name or "") as file:
        return f"data:image/webp;base64,{base64.b64encode(file.read()).decode()}"


def picture_url(name: str | None) -> str:
    """Always on this site, wherever the file is kept, so pages need no other origin."""
    return f"{settings.MEDIA_URL}{name}" if name else ""


class Picture(FieldFile):
    @property
    def url(self) -> str:
        return picture_url(self.name)


class PictureField(models.FileField):
    """Whatever is assigned to it passes through `clean_picture` on validation and before it is stored."""

    attr_class = Picture

    def clean(self, value: Any, model_instance: models.Model | None) -> Any:
        if value and not value._committed:
            value.seek(0)
            return clean_picture(value.read(limits.MAX_IMAGE_BYTES + 1))
        return super().clean(value, model_instance)

    def pre_save(self, model_instance: models.Model, add: bool) -> Any:
        value = getattr(model_instance, self.attname)
        if value and not value._committed:
            setattr(model_instance, self.attname, self.clean(value, model_instance))
        return super().pre_save(model_instance, add)


@require_safe
@cache_control(max_age=365 * 24 * 3600, public=True, immutable=True)
def serve_picture(request: HttpRequest, name: str) -> FileResponse:
    try:
        return FileResponse(default_storage.open(name), content_type="image/webp")
    except FileNotFoundError as error:
        raise Http404 from error
