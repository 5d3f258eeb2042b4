"""Lays a calendar forecast's result out as tables, with each saved figure beside the changed one."""

from collections.abc import Callable
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from balancing.calendar.summary import CalendarResult, HabitOutlook
from collecting.models import LedgerEntry
from collecting.models.players import ledger_reasons


class Row(NamedTuple):
    label: str
    cells: list[list[Any]]  # for each habit: the saved figure, and then the changed one if there is one


def tables_of(result: CalendarResult) -> dict[str, Any]:
    """Return the rows of the table of sets, and under their titles those of the tables of sources."""
    outlooks = [result["saved"], *([result["changed"]] if result["changed"] else [])]
    columns = list(zip(*(outlook["habits"] for outlook in outlooks), strict=True))
    names = {code: name for outlook in outlooks for code, name in outlook["currencies"].items()}
    labels = {reason: str(label) for reason, label in ledger_reasons().items()}

    def rows(figures: Callable[[HabitOutlook], dict[str, Any]], absent: Any = 0) -> list[Row]:
        found = [[figures(habit) for habit in column] for column in columns]
        keys = dict.fromkeys(key for column in found for each in column for key in each if each[key])
        return [Row(key, [[each.get(key, absent) for each in column] for column in found]) for key in keys]

    def by_source(key: str, code: str = "", wording: dict[str, str] = labels) -> list[Row]:
        def figures(habit: Any) -> dict[str, float]:
            totals = {
                each["reason"]: each[key].get(code, 0) if code else each[key] for each in habit["sources"]
            }
            left = {_("Left at the end"): habit["unspent"].get(code, 0)} if key == "spent" else {}
            return {wording.get(reason, reason): total for reason, total in totals.items()} | left

        return rows(figures)

    sources = {}
    for code, name in names.items():
        sources[_("Income in %s") % name] = by_source("earned", code)
        sources[_("Spending in %s") % name] = by_source("spent", code)
    sources[_("Where packs come from")] = by_source("packs")
    from_packs = labels | {LedgerEntry.Reason.REFUND.value: _("Packs opened")}
    sources[_("Where new cards and variants come from")] = by_source("new_cards", wording=from_packs)
    sources[_("What they buy or take")] = rows(_times_by_name)
    return {
        "sets": rows(
            lambda habit: {each["name"] or _("Cards in no set"): each for each in habit["sets"]}, None
        ),
        "sources": {title: table for title, table in sources.items() if table},
    }


def _times_by_name(habit: HabitOutlook) -> dict[str, float]:
    times: dict[str, float] = {}
    for each in habit["bought"]:
        times[each["name"]] = times.get(each["name"], 0) + each["times"]
    return times
