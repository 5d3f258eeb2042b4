from itertools import product

import pytest

from collecting.templatetags.tints import BLACK, LIGHTEST_SURFACE, WHITE, as_text, contrast, ink_on, tint


def test_contrast_matches_known_figures():
    assert contrast(BLACK, WHITE) == pytest.approx(21)
    assert contrast((0x76, 0x76, 0x76), WHITE) == pytest.approx(4.54, abs=0.01)


def test_text_is_readable_on_and_in_any_colour():
    for colour in product(range(0, 256, 17), repeat=3):
        assert contrast(ink_on(colour), colour) >= 4.5
        assert contrast(as_text(colour), LIGHTEST_SURFACE) >= 4.5


@pytest.mark.parametrize("colour", ["", None, "red", "#fff", "#123456}body{display:none", "#123456\n"])
def test_only_a_colour_becomes_a_class(colour):
    assert tint(colour) == ""
