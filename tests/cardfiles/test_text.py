import pytest

from cardfiles.errors import UnreadableFile
from cardfiles.text import decode, decode_with_guess

FRENCH = "Nom;Rareté\nÉpée brûlée;Légendaire\nCœur d’été;Commune\n"
JAPANESE = "カード名,レアリティ\n炎の剣士,コモン\n氷の魔法使い,アンコモン\n森のドラゴン,レジェンド\n"


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *[(FRENCH, name) for name in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")],
        (FRENCH, "cp1252"),
        (FRENCH, "mac_roman"),
        ("name\nCafé\n", "latin-1"),
        ("Name;Seltenheit\nGroßer Bär;Häufig\nÜbermaß;Ungewöhnlich\n", "cp1252"),
        ("Nazwa\nMały smok\nKsiążę ciemności\n", "cp1250"),
        ("Название,Редкость\nОгненный дракон,Редкая\nЛесной волк,Обычная\n", "cp1251"),
        ("Name,Rarity\nČerný kůň,Common\nLesní víla,Common\nŘíční troll,Common\n", "cp1250"),
        ("Name,Rarity\nÆther Kite,Rare\n", "cp1252"),
        (JAPANESE, "cp932"),
        (JAPANESE, "utf-16"),
    ],
)
def test_text_comes_back_as_it_was_saved(text, encoding):
    assert decode(text.encode(encoding)) == text


def test_only_a_legacy_encoding_counts_as_a_guess():
    assert decode_with_guess(FRENCH.encode())[1] is None
    assert decode_with_guess(FRENCH.encode("cp1252"))[1] == "cp1252"


def test_a_file_of_mixed_encodings_names_its_guess():
    assert decode_with_guess(FRENCH.encode() + "Fée;Rare\n".encode("cp1252"))[1] == "cp1252"


def test_a_named_encoding_overrides_the_guess():
    assert decode_with_guess("Niño".encode("cp850"), "cp850") == ("Niño", None)


def test_an_accent_far_into_a_long_file_is_seen():
    text = "name\n" + "Ash\n" * 100_000 + "Épée brûlée\n"
    assert decode(text.encode()) == decode(text.encode("cp1252")) == text


def test_binary_data_is_refused():
    with pytest.raises(UnreadableFile, match="not a text file"):
        decode(b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR\x00\x00\x01\xff")
