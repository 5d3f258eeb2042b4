import pytest

from collecting.gamefile import keys, schema
from collecting.gamefile.exporting import export_game
from guards.refusals import Invalid

PACK = {"slug": "p", "name": "P", "size": 1}


@pytest.fixture
def store():
    """Two keys of a feature that keeps its data in a dictionary."""
    store, before = {"mottos": [], "stock": {}}, list(keys.additions().keys)
    keys.add_key(
        "mottos",
        list[schema.Name],
        default=[],
        export=lambda game: store["mottos"],
        load=lambda edit, mottos: store.update(mottos=mottos),
    )
    keys.add_part_key(
        "packs",
        "shelf",
        schema.Amount | None,
        default=None,
        export=lambda game: store["stock"],
        load=lambda edit, stock: store["stock"].update(stock),
    )
    yield store
    keys.additions().keys[:] = before


def test_an_added_key_is_checked_exported_published_and_kept_when_absent(store, make_game):
    assert "mottos" not in export_game(make_game())
    make_game(mottos=["Onward"], packs=[PACK | {"shelf": "7"}])
    exported = export_game(make_game(packs=[PACK]))
    assert (exported["mottos"], exported["packs"][0]["shelf"]) == (["Onward"], 7)
    assert "mottos" in schema.json_schema()["properties"]
    assert "shelf" in schema.json_schema()["$defs"]["PackSection"]["properties"]
    with pytest.raises(Invalid, match="Did you mean “mottos”"):
        make_game(motos=[])
