import pytest

from cardfiles.art_names import Named, match_pictures

CARDS = [
    Named("a", "Ash Owl", "EMB", "12/90", {}),
    Named("b", "Ash Owl", "TID", "7", {}),
    Named("c", "Æther Kite", "TID", "13", {"Image": "r_kite"}),
    Named("d", "Ebb // Surge", "TID", "14", {"Scan": "art\\final\\IMG_204.jpg"}),
    Named("e", "Lim-Dûl’s Vault", "TID", "15", {"images.large": "https://x.example/tid/9915_hires.png?v=2"}),
    Named("f", "Unit 2", "TID", "16", {"Back": "card-back.png"}),
]
FILES = {
    "Aether Kite.png": "c",
    "Aether Kite.full.jpg": "c",
    "Aether Kite1.fullborder.jpg": "c",
    "Aether Kite (1).png": "c",
    "Aether Kite[face,2].png": "c",
    "aether-kite_front@2x.png": "c",
    "003_Aether_Kite.png": "c",
    "013.png": "c",
    "r_kite.png": "c",
    "EbbSurge.jpg": "d",
    "Ebb.jpg": "d",
    "scans/img_204.png": "d",
    "Lim-Duls Vault.png": "e",
    "9915_hires.png": "e",
    "Unit 2.png": "f",
    "Ash Owl (Ann Reed).png": "ab",
    "EMB/Ash Owl.full.jpg": "a",
    "EMB/12_hires.png": "a",
    "emb-12-ash-owl.png": "a",
    "Ash Owl_TID_7.jpg": "b",
    "Ash Owl [TID] {7}.jpg": "b",
    "Ash Owl (TID).jpg": "b",
    "Ash Owl.7.full.jpg": "b",
    "Ash Owl[back].png": "",
    "Ash Owl_back.png": "",
    "card-back.png": "",
    "Ash Owl King.png": "",
}


@pytest.mark.parametrize("file", FILES)
def test_a_file_finds_its_cards(file):
    assert "".join(match_pictures([file], CARDS).codes.get(file, [])) == FILES[file]


def test_the_file_that_a_column_names_wins():
    matches = match_pictures(["Æther Kite.png", "r_kite.png"], CARDS)
    assert (matches.codes, matches.beaten) == ({"r_kite.png": ["c"]}, {"Æther Kite.png": "r_kite.png"})
