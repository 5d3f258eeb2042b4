"""Which header means which field, in English, French, German, Spanish and Japanese."""

import re
from collections.abc import Sequence

from cardfiles.words import bare

# Where a table has several of one field's headers, the first listed here wins.
_HEADERS = {
    "name": "fullname cardname name title cardtitle nom nomdelacarte nomcarte nomdecarte titre carte "
    "kartenname namederkarte titel bezeichnung nombre nombredelacarta nombredecarta nombrecarta "
    "título nome naam nameen englishname productname displayname label card karte carta basename "
    "カード名 名前 名称",
    "subtitle": "subtitle subname epithet soustitre untertitel subtítulo サブタイトル",
    "rarity": "rarity cardrarity rarityname raritycode rarityid rarete seltenheit seltenheitsgrad rarität "
    "häufigkeit rareza rarità raridade rarities setrarity レアリティ レア度",
    "code": "id cardid code cardcode uuid uniqueid uid identifier identifiant idcarte kennung kartenid "
    "código identificador sku ref reference referencia",
    "set": "setcode set setid sets cardset setname packcode expansion expansioncode brand editioncode "
    "series série extension erweiterung colección conjunto edition edición ausgabe 収録",
    "number": "collectornumber collectorno cardnumber cardno number no num nr setnumber localid numéro "
    "numérodecarte nummer kartennummer sammlernummer númerodecarta position",
    "style": "style cardstyle stil estilo",
    "kind": "kind",
    "type": "typeline cardtype type supertype typecode types typedecarte typ kartentyp tipo tipodecarta 種類",
    "text": "text cardtext rulestext oracletext fulltext effect rules description desc texte effet effekt "
    "regeltext kartentext beschreibung texto efecto descripción ルールテキスト テキスト 効果",
    "flavour": "flavour flavor flavourtext flavortext textedambiance ambiance anekdotentext ambientación "
    "textodeambientación",
    "artist": "artist artists illustrator artiste illustrateur künstler zeichner artista ilustrador "
    "イラストレーター",
    "cost": "manavalue cmc convertedmanacost cost manacost mana energycost coût kosten coste costo コスト",
    "power": "power attack atk strength puissance force attaque stärke angriff poder fuerza ataque パワー",
    "ability": "ability capacité fähigkeit habilidad",
    "packs": "packs boosters",
    "picture": "imageurl picurl imageuris imageuri images cardimages image cardimage frontart frontimage "
    "imagefront pictureurl picture arturl artfile art artwork imagefile imagefilename imagepath img imgurl "
    "filename file illustration bild imagen 画像url 画像ファイル名 画像",
    "back_picture": "backimageurl imageurlback backimage imageback backart backurl backpicture back",
}
FIELDS = tuple(_HEADERS)
_MEANINGS = {
    bare(header): (field, rank)
    for field, headers in _HEADERS.items()
    for rank, header in enumerate(headers.split())
}
_ASIDE = re.compile(r"\s[(\[（].*|\.\d$")
_ALIASES = {"id": "code", "flavor": "flavour", "brand": "set", "art": "picture", "image": "picture"}


def field_named(name: str) -> str | None:
    """Return the field that a person means in a column mapping."""
    name = name.strip().lower()
    return name if name in FIELDS else _ALIASES.get(name)


def candidates(headers: Sequence[str]) -> dict[str, list[int]]:
    """List the columns of each field that some header names, best first."""
    ranked: dict[str, list[tuple[int, int]]] = {}
    for column, header in enumerate(headers):
        exact = _MEANINGS.get(bare(header))
        if meaning := exact or _MEANINGS.get(bare(_ASIDE.sub("", header[:200]))):
            ranked.setdefault(meaning[0], []).append((meaning[1] + (0 if exact else 100), column))
    return {field: [column for _, column in sorted(columns)] for field, columns in ranked.items()}
