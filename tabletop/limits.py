from datetime import timedelta

from guards.refusals import Refusal

MAX_PLAYERS = 24
MAX_PIECES = 1_000  # a box of 36 packs of 15, all opened, is 577
MAX_TABLES_HOSTED = 50
IDLE_LIFETIME = timedelta(hours=24)


class TableFull(Refusal):
    code = "table_full"


class TooManyTables(Refusal):
    code = "too_many_tables"
