import io

from django.core.files.storage import default_storage
from PIL import Image

from guards.images import clean_picture


def webp():
    Image.radial_gradient("L").save(data := io.BytesIO(), "WEBP")
    return data.getvalue()


def test_bytes_hidden_inside_a_webp_are_not_stored():
    plain, hidden = webp(), b"not pixels" * 100_000
    body = b"WEBPVP8 " + (len(plain) - 20 + len(hidden)).to_bytes(4, "little") + plain[20:] + hidden
    stored = clean_picture(b"RIFF" + len(body).to_bytes(4, "little") + body).read()
    assert b"not pixels" not in stored
    assert stored == clean_picture(plain).read()


def test_a_picture_that_the_site_stores_comes_back_unchanged():
    picture = clean_picture(webp())
    default_storage.save(picture.name, picture)
    with default_storage.open(picture.name) as stored:
        assert clean_picture(stored.read()).name == picture.name


def test_a_cleaned_picture_is_not_encoded_again_when_it_is_saved(game):
    game.cover = picture = clean_picture(webp())
    game.full_clean()
    game.save()
    assert game.cover.name == picture.name
