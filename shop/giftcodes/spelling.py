"""How codes are made up, and which spellings count as the same code."""

import secrets

from django.utils.text import slugify

ALPHABET = "0123456789ACDEFGHJKMNPQRTVWXY"  # no two of these look alike
GROUPS, GROUP_SIZE = 3, 4  # 58 bits
# Cyrillic and Greek capitals that a phone's keyboard gives for Latin ones.
OTHER_SCRIPTS = str.maketrans("АВЕКМНОРСТУХІΑΒΕΖΗΙΚΜΝΟΡΤΥΧ", "ABEKMHOPCTYXIABEZHIKMNOPTYX")
LOOK_ALIKES = str.maketrans("OILSBZU", "011582V", "-_")


def random_code() -> str:
    return "-".join("".join(secrets.choice(ALPHABET) for _ in range(GROUP_SIZE)) for _ in range(GROUPS))


def key_of(typed: str) -> str:
    """Return what is left of a code without its case, accents, spaces, dashes and look-alike letters."""
    return slugify(typed[:200].upper().translate(OTHER_SCRIPTS)).upper().translate(LOOK_ALIKES)
