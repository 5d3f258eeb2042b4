"""Uploaded pictures: checked, re-encoded as WebP, and named by their content."""

import base64
import binascii
import hashlib
import io
import warnings
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import models
from django.db.models.fields.files import FieldFile
from django.dispatch import Signal
from django.http import FileResponse, Http404, HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe
from PIL import Image, ImageOps

from guards import limits
from guards.caching import kept
from guards.models import StoredPicture
from guards.refusals import Busy

LONGEST_SIDE = 1200
# A small copy is sharp in a grid on a dense screen, and a binder page of 36 stays under 1.5 MB.
SMALL_FOLDER, SMALL_SIDE, SMALL_BYTES = "small/", 480, 32_000
REMOVAL_TAKES = timedelta(minutes=10)  # at most; after that, the sweep that began it has died

# Sent with a `holder` and a `size` before a picture's file is written. A receiver may refuse it.
picture_arriving = Signal()


class CleanPicture(ContentFile):  # type: ignore[type-arg]
    """A picture that `clean_picture` has made. Encoding it again would only lose quality."""


def clean_picture(data: bytes) -> "ContentFile[bytes]":
    """Re-encode a PNG, JPEG or WebP as a WebP named by its content, or raise ValidationError.

    A picture that this site already stores is returned as it is, so export and import lose no quality.
    """
    if len(data) > limits.MAX_IMAGE_BYTES:
        raise ValidationError(
            _("A picture may be %d MB at most.") % (limits.MAX_IMAGE_BYTES // limits.MEGABYTE)
        )
    if data.startswith(b"RIFF") and default_storage.exists(name := _stored_name(data)):
        return CleanPicture(data, name=name)
    too_many_pixels = _("A picture may have %d megapixels at most.") % (limits.MAX_IMAGE_PIXELS // 10**6)
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(io.BytesIO(data), formats=("PNG", "JPEG", "WEBP"))
        if image.width * image.height > limits.MAX_IMAGE_PIXELS:
            raise ValidationError(too_many_pixels)
        image.load()
        data = _encode(image)
    except Image.DecompressionBombError as error:
        raise ValidationError(too_many_pixels) from error
    except (OSError, ValueError, SyntaxError) as error:
        raise ValidationError(_("That is not a whole PNG, JPEG or WebP picture.")) from error
    return CleanPicture(data, name=_stored_name(data))


def _encode(image: Image.Image) -> bytes:
    image = ImageOps.exif_transpose(image)
    if image.mode.startswith("I"):  # 16-bit grey would be clipped to white
        image = image.point(lambda value: value / 256)
    image = image.convert("RGBA" if image.has_transparency_data else "RGB")
    image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    image.info.clear()
    image.save(encoded := io.BytesIO(), "WEBP", quality=88)
    return encoded.getvalue()


def _stored_name(data: bytes) -> str:
    return f"{hashlib.sha256(data).hexdigest()}.webp"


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
    """Return a stored picture's address, which is on this site wherever the file is kept."""
    return f"{settings.MEDIA_URL}{name}" if name else ""


class Picture(FieldFile):
    @property
    def url(self) -> str:
        return picture_url(self.name)


class PictureField(models.FileField):
    """A file field that passes each upload through `clean_picture`, on validation and before storing it."""

    attr_class = Picture

    def clean(self, value: Any, model_instance: models.Model | None) -> Any:
        if value and not value._committed:
            if isinstance(value.file, CleanPicture):
                return value.file
            value.seek(0)
            return clean_picture(value.read(limits.MAX_IMAGE_BYTES + 1))
        return super().clean(value, model_instance)

    def pre_save(self, model_instance: models.Model, add: bool) -> Any:
        value = getattr(model_instance, self.attname)
        if value and not value._committed:
            picture = self.clean(value, model_instance)
            setattr(model_instance, self.attname, store_picture(picture, model_instance))
        return super().pre_save(model_instance, add)


@require_safe
@cache_control(max_age=365 * 24 * 3600, public=True, immutable=True)
def serve_picture(request: HttpRequest, name: str) -> FileResponse:
    try:
        return FileResponse(default_storage.open(name), content_type="image/webp")
    except FileNotFoundError as error:
        raise Http404 from error


def small_picture_url(name: str) -> str:
    """Return the address of a stored picture's small copy, which grids show."""
    return f"{settings.MEDIA_URL}{SMALL_FOLDER}{name}"


def serve_small_picture(request: HttpRequest, name: str) -> FileResponse:
    """Serve a picture's small copy, which is made and stored the first time that it is asked for."""
    small = f"{SMALL_FOLDER}{name}"
    if not default_storage.exists(small) and default_storage.exists(name):
        with default_storage.open(name) as file:
            default_storage.save(small, ContentFile(_shrink(Image.open(file))))
    return serve_picture(request, small)


def _shrink(image: Image.Image) -> bytes:
    image.thumbnail((SMALL_SIDE, SMALL_SIDE))
    for quality in (80, 65, 50, 30, 10):
        image.save(encoded := io.BytesIO(), "WEBP", quality=quality, method=2)
        if encoded.tell() <= SMALL_BYTES:
            break
    return encoded.getvalue()


def picture_size(name: str) -> tuple[int, int] | None:
    """Return a stored picture's width and height, or None if its file is lost."""
    try:
        return _measured(name)
    except OSError:
        return None


@kept
def _measured(name: str) -> tuple[int, int]:
    with default_storage.open(name) as file:
        return Image.open(file).size


def store_picture(picture: "ContentFile[bytes]", holder: models.Model | None = None) -> str:
    """Store what `clean_picture` made, unless it is there already, and return its name.

    `holder` is the game, part of a game or account that it is for. No sweep takes it for a day from now.
    """
    name = str(picture.name)
    if holder is not None:
        _keep_from_sweep(name, picture.size)
    if not default_storage.exists(name):
        picture_arriving.send(None, holder=holder, size=picture.size)
        default_storage.save(name, picture)
    return name


def _keep_from_sweep(name: str, size: int) -> None:
    """Record that the picture is wanted, or refuse in the moment in which a sweep is deleting its file."""
    StoredPicture.objects.bulk_create(
        [StoredPicture(name, size)],
        update_conflicts=True,
        unique_fields=["name"],
        update_fields=["unneeded_since", "deleted_since"],
    )
    if StoredPicture.objects.filter(pk=name, removing_since__gt=timezone.now() - REMOVAL_TAKES).exists():
        raise Busy
