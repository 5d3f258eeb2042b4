"""Limits on what a caller may send, all well above real use."""

MEGABYTE = 1024 * 1024

MAX_REQUEST_BYTES = 100 * MEGABYTE
MAX_HELD_BODY_BYTES = 2 * MAX_REQUEST_BYTES  # all the bodies in one web process, nearly all of it on disk
BODY_STALL_SECONDS = 20
MIN_BODY_BYTES_PER_SECOND = 2048
MAX_FORM_BYTES = 10 * MEGABYTE  # a JSON body, or a form without its files
MAX_FORM_FIELDS = 60_000  # a hand-picked pool posts one field a card
MAX_JSON_DEPTH = 32
MAX_JSON_VALUES = 250_000  # in a request's body
MAX_IMAGE_BYTES = 10 * MEGABYTE
MAX_IMAGE_PIXELS = 25_000_000

MAX_CARDS = 100_000  # in one game
MAX_RARITIES = 100
MAX_PACK_TYPES = 200  # and as many boxes
MAX_DECKS = 1_000  # the creator's own
MAX_COPIES = 1_000_000
MAX_COPIES_IN_STACK = 10**13  # a creator's deck can stand for a print sheet, whose copies are weights
MAX_PACKS_IN_BOX = 100

MAX_QUANTITY = 1_000  # in one purchase or grant
MAX_OPENED_AT_ONCE = 100
MAX_AMOUNT = 10**12  # a price, reward or grant
MAX_BALANCE = 10**15  # below 2**53, so JavaScript reads it exactly
MAX_ID = 2**63 - 1
