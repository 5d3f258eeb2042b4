"""Turn pydantic's errors into sentences that name the place in the creator's own words."""

from collections.abc import Iterable, Mapping, Sequence
from difflib import get_close_matches
from typing import Any, get_args

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

MOST_SHOWN = 5
_SINGULAR = {"rarities": "rarity", "entries": "entry", "boxes": "box", "pity": "pity rule"}
_GROUP = "It must be a group of keys and values, not {input}."
_WHOLE = "It must be a whole number, not {input}."
_SENTENCES = {
    "model_type": _GROUP,
    "dict_type": _GROUP,
    "list_type": "It must be a list, not {input}.",
    "string_type": "It must be text, not {input}.",
    "int_type": _WHOLE,
    "int_parsing": _WHOLE,
    "int_from_float": _WHOLE,
    "bool_type": "It must be true or false, not {input}.",
    "bool_parsing": "It must be true or false, not {input}.",
    "greater_than": "It must be more than {gt}, not {input}.",
    "greater_than_equal": "It must be at least {ge}, not {input}.",
    "less_than_equal": "It must be at most {le}, not {input}.",
    "literal_error": "It must be {expected}, not {input}.",
    "string_too_long": "It may have at most {max_length} characters.",
    "string_pattern_mismatch": "{input} is not in the expected form ({pattern}).",
    "too_long": "It may hold at most {max_length} items.",
    "too_short": "It needs at least {min_length}, but holds {actual_length}.",
    "value_error": "{error}",
}


def explain(error: ValidationError, model: type[BaseModel], data: object) -> str:
    """Return one sentence for each fault found when `data` was validated as `model`."""
    faults = error.errors(include_url=False)
    # A misspelt key also shows up as a missing one; the misspelling is the cause, so it leads.
    faults.sort(key=lambda fault: fault["type"] != "extra_forbidden")
    sentences = list(dict.fromkeys(_sentence(fault, model, data) for fault in faults[:MOST_SHOWN]))
    if len(faults) > MOST_SHOWN:
        sentences.append(f"There are {len(faults) - MOST_SHOWN} more faults.")
    return " ".join(sentences)


def did_you_mean(word: str, known: Iterable[str], cutoff: float = 0.6) -> str:
    """Return a sentence, with its leading space, that offers the nearest known word; or nothing."""
    folded = {name.casefold(): name for name in known}
    nearest = get_close_matches(word.casefold()[:60], folded, n=1, cutoff=cutoff)
    return f" Did you mean “{folded[nearest[0]]}”?" if nearest else ""


def _sentence(fault: ErrorDetails, model: type[BaseModel], data: object) -> str:
    path = fault["loc"]
    if fault["type"] == "extra_forbidden":
        path, key = path[:-1], path[-1]
        cause = f"Unknown key {_shown(key)}.{did_you_mean(str(key), _keys_at(model, path), cutoff=0)}"
    elif fault["type"] == "missing" and path:
        path, cause = path[:-1], f"“{path[-1]}” is missing."
    elif fault["type"] == "string_too_short" and not fault["input"]:
        cause = "It must not be empty."
    elif template := _SENTENCES.get(fault["type"]):
        cause = template.format(**{**fault.get("ctx", {}), "input": _shown(fault["input"])})
    else:
        cause = fault["msg"]
    cause = cause if cause.endswith((".", "?")) else f"{cause}."
    place = _place(path, data)
    return f"In {place}: {cause}" if place else cause


def _shown(value: object) -> str:
    if isinstance(value, Mapping):
        return "a group of keys"
    if isinstance(value, list):
        return "a list"
    return "nothing" if value is None else f"“{str(value)[:60].encode(errors='replace').decode()}”"


def _place(path: Sequence[int | str], data: Any) -> str:
    words: list[str] = []
    for step in path:
        if isinstance(data, Mapping) and step in data:
            data = data[step]
            words.append(str(step)[:60])
        elif isinstance(data, list | tuple) and isinstance(step, int) and step < len(data):
            data = data[step]
            plural = words.pop() if words else "item"
            words.append(f"{_SINGULAR.get(plural, plural.removesuffix('s'))} {_label(data, step)}")
        # Any other step is pydantic's name for a branch of a union.
    return ", ".join(words)


def _label(item: object, index: int) -> str:
    keys = item if isinstance(item, Mapping) else {}
    names = [keys[key] for key in ("name", "code", "slug") if keys.get(key)]
    if not names:
        return str(index + 1)
    return _shown(names[0]) + (f" ({_shown(names[1]).strip('“”')})" if names[1:] else "")


def _models_in(annotation: object) -> list[type[BaseModel]]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return [annotation]
    return [model for argument in get_args(annotation) for model in _models_in(argument)]


def _keys_at(model: type[BaseModel], path: Sequence[int | str]) -> list[str]:
    fields = {field.alias or name: field for name, field in model.model_fields.items()}
    for index, step in enumerate(path):
        if isinstance(step, str) and step in fields and (inner := _models_in(fields[step].annotation)):
            return _keys_at(inner[0], path[index + 1 :])
    return list(fields)
