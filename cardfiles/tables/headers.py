"""Which header means which field, in English, French, German and Spanish."""

import re
from collections.abc import Sequence

from cardfiles.words import bare

# Where a table has several of one field's headers, the first listed here wins.
_HEADERS = {
    "name": "fullname cardname name title cardtitle nom nomdelacarte nomcarte nomdecarte titre carte "
    "kartenname namederkarte titel bezeichnung nombre nombredelacarta nombredecarta nombrecarta "
    "título nome naam nameen englishname productname displayname label card karte carta basename",
    "rarity": "rarity cardrarity rarityname raritycode rarityid rarete seltenheit seltenheitsgrad rarität "
    "häufigkeit rareza rarità raridade rarities",
    "code": "id cardid code cardcode uuid uniqueid uid identifier identifiant idcarte kennung kartenid "
    "código identificador sku ref reference referencia",
    "set": "setcode set setid sets cardset setname packcode expansion expansioncode brand editioncode "
    "series série extension erweiterung colección conjunto edition edición ausgabe",
    "number": "collectornumber collectorno cardnumber cardno number no num nr setnumber localid numéro "
    "numérodecarte nummer kartennummer sammlernummer númerodecarta position",
    "style": "style cardstyle stil estilo",
    "kind": "kind",
    "type": "typeline cardtype type supertype typecode types typedecarte typ kartentyp tipo tipodecarta",
    "text": "text cardtext rulestext oracletext fulltext effect rules description desc texte effet effekt "
    "regeltext kartentext beschreibung texto efecto descripción",
    "flavour": "flavour flavor flavourtext flavortext textedambiance ambiance anekdotentext ambientación "
    "textodeambientación",
    "artist": "artist artists illustrator artiste illustrateur künstler zeichner artista ilustrador",
    "cost": "manavalue cmc convertedmanacost cost manacost mana energycost coût kosten coste costo",
    "power": "power attack atk strength puissance force attaque stärke angriff poder fuerza ataque",
    "ability": "ability capacité fähigkeit habilidad",
    "packs": "packs boosters",
}
FIELDS = tuple(_HEADERS)
_MEANINGS = {
    bare(header): (field, rank)
    for field, headers in _HEADERS.items()
    for rank, header in enumerate(headers.split())
}
_ASIDE = re.compile(r"\s[(\[（].*|\.\d$")
_ALIASES = {"id": "code", "flavor": "flavour", "brand": "set"}


def field_named(name: str) -> str | None:
    """The field that a person means in a column mapping."""
    name = name.strip().lower()
    return name if name in FIELDS else _ALIASES.get(name)


def candidates(headers: Sequence[str]) -> dict[str, list[int]]:
    """For each field that some header names, its columns, best first."""
    ranked: dict[str, list[tuple[int, int]]] = {}
    for column, header in enumerate(headers):
        exact = _MEANINGS.get(bare(header))
        if meaning := exact or _MEANINGS.get(bare(_ASIDE.sub("", header[:200]))):
            ranked.setdefault(meaning[0], []).append((meaning[1] + (0 if exact else 100), column))
    return {field: [column for _, column in sorted(columns)] for field, columns in ranked.items()}
