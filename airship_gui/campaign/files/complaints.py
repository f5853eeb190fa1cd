"""What is wrong with a campaign file and where, in a GM's words."""

import json
from collections.abc import Iterable, Iterator, Sequence
from difflib import get_close_matches
from typing import Any, TypeAlias, TypeVar, cast

from pydantic_core import ErrorDetails, ValidationError

from airship_gui.campaign.files.schema import json_schema, validator
from airship_gui.errors import Refusal

T = TypeVar("T")
Place: TypeAlias = Sequence[str | int]

_LONGEST_QUOTE = 40
_UNKNOWN_KEY = ("unexpected_keyword_argument", "extra_forbidden")
# By the start of pydantic's name for the error. The names in braces are from its context.
_CAUSES = {
    "int_parsing_size": "is far too large",
    "int": "should be a whole number, not {given}",
    "float": "should be a number, not {given}",
    "finite_number": "should be an ordinary number, not {given}",
    "bool": "should be true or false, not {given}",
    "string_too_long": "has {length:,} characters, and the limit is {max_length:,}",
    "string_too_short": "should not be empty",
    "string_unicode": "holds half of a character (a lone \\ud800 to \\udfff)",
    "string": "should be text in quotes, not {given}",
    "greater_than_equal": "should be at least {ge:,}, not {given}",
    "less_than_equal": "should be at most {le:,}, not {given}",
    "too_long": "has {length:,} items, and the limit is {max_length:,}",
    "too_short": "should have at least {min_length}, not {length}",
    "tuple": "should be a list in [ ], not {given}",
    "list": "should be a list in [ ], not {given}",
    "dataclass": "should be keys and values in {{ }}, not {given}",
    "dict": "should be keys and values in {{ }}, not {given}",
}


def _short(text: str, most: int = _LONGEST_QUOTE) -> str:
    shown = "".join(each if each.isprintable() else "�" for each in text[:most])
    return f"{shown}…" if len(text) > most else shown


def quoted(given: object) -> str:
    """Any value from a file, short and safe to print."""
    if isinstance(given, str):
        return f"“{_short(given)}”"
    if isinstance(given, dict | list):
        return "a list" if isinstance(given, list) else "keys and values"
    return _short(json.dumps(given, default=str))


def place_text(place: Place) -> str:
    """For example "ships[0].crew[1].piloting: ". Empty for the file as a whole."""
    steps = (f"[{step}]" if isinstance(step, int) else f".{_short(step)}" for step in place)
    return f"{''.join(steps).removeprefix('.')}: " if place else ""


def suggestion(given: object, known: Iterable[str]) -> str:
    close = get_close_matches(str(given)[:_LONGEST_QUOTE].strip().lower(), list(known), n=1)
    return f" Did you mean “{close[0]}”?" if close else ""


def _place_in(tree: Any, error: ErrorDetails) -> Place:
    """The steps that are in the file. Pydantic adds others, for the forms that it tried."""
    place: list[str | int] = []
    for step in error["loc"]:
        in_list = isinstance(tree, list) and isinstance(step, int) and step < len(tree)
        if in_list or (isinstance(tree, dict) and step in tree):
            place.append(step)
            tree = tree[step]
    return place


def _forms(schema: dict[str, Any]) -> Iterator[dict[str, Any]]:
    if "$ref" in schema:
        yield from _forms(json_schema()["$defs"][schema["$ref"].rpartition("/")[2]])
    for form in schema.get("anyOf", ()):
        yield from _forms(form)
    yield schema


def _keys_at(place: Place) -> list[str]:
    forms = [json_schema()]
    for step in place:
        inner = (form.get("items") if isinstance(step, int) else form.get("properties", {}).get(step) for form in forms)
        forms = [form for each in inner if each for form in _forms(each)]
    return [key for form in forms for key in form.get("properties", ())]


def _cause(error: ErrorDetails) -> str:
    kind, given, context = error["type"], error["input"], error.get("ctx", {})
    if kind == "missing":
        key = error["loc"][-1]
        return f"“{key}” is missing." if isinstance(key, str) else "the list has too few numbers."
    if kind == "literal_error":
        options = context["expected"].replace("'", "")
        hint = suggestion(given, options.replace(" or ", ", ").split(", "))
        return f"should be {options}, not {quoted(given)}.{hint}"
    if kind == "value_error":
        # Some of these repeat words from the file, which may be of any length.
        return f"{_short(str(context['error']), 400)}."
    words = next((words for start, words in _CAUSES.items() if kind.startswith(start)), "cannot be {given}")
    length = len(given) if isinstance(given, str | list | tuple | dict) else 0
    return words.format(given=quoted(given), length=length, **context) + "."


def _complaint(failure: ValidationError, tree: Any) -> str:
    """One fault. A misspelt key comes first, since it is also why the right key is missing."""
    errors = failure.errors(include_url=False)
    if unknown := next((error for error in errors if error["type"] in _UNKNOWN_KEY), None):
        *place, key = _place_in(tree, unknown) or [""]
        keys = _keys_at(place)
        hint = suggestion(key, keys) or (f" The keys here are {', '.join(keys)}." if keys else "")
        return f"{place_text(place)}there is no key called {quoted(key)}.{hint}"
    place = list(_place_in(tree, errors[0]))
    # Of the forms tried for one value, the last is the most lenient, so its reason is the true one.
    same = [error for error in errors if error["type"] != "missing" and _place_in(tree, error) == place]
    return place_text(place) + _cause(same[-1] if same else errors[0])


def validated(shape: type[T], tree: Any) -> T:
    """A dataclass, from a file's keys and values."""
    try:
        value: T = validator(cast(type, shape)).validate_python(tree)
    except ValidationError as failure:
        raise Refusal(_complaint(failure, tree)) from None
    except UnicodeEncodeError as error:
        # Pydantic cannot carry a message that repeats one.
        raise Refusal(f"It holds half of a character, \\u{ord(error.object[error.start]):04x}. Delete that.") from None
    return value
