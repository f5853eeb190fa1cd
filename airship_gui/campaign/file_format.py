"""A campaign to and from the bytes of an .airship file."""

import json
from functools import cache
from typing import Any

from pydantic import TypeAdapter, ValidationError

from airship_gui.campaign.campaign import FORMAT, Campaign
from airship_gui.campaign.consistency import check, with_ids
from airship_gui.errors import Refusal

MOST_BYTES = 256 << 20
# These are written an item a line, so that a file reads well and a change makes a small diff.
_SPREAD = {
    "map",
    "terrain",
    "rows",
    "places",
    "ways",
    "zones",
    "airfields",
    "notes",
    "ships",
    "voyage",
    "journal",
    "log",
}


@cache
def _adapter() -> TypeAdapter[Campaign]:
    return TypeAdapter(Campaign)


def decode(data: bytes) -> Campaign:
    try:
        tree = json.loads(data)
    except json.JSONDecodeError as error:
        raise Refusal(f"line {error.lineno}, column {error.colno}: {error.msg}.") from None
    if not isinstance(tree, dict) or tree.get("format") != FORMAT:
        raise Refusal("This is not a campaign of format 1.")
    try:
        campaign = with_ids(_adapter().validate_python(tree))
    except ValidationError as error:
        first = error.errors()[0]
        raise Refusal(f"{'.'.join(map(str, first['loc']))}: {first['msg']}.") from None
    check(campaign)
    return campaign


def _text(value: Any, indent: str, spread: bool) -> str:
    if not spread or not value or not isinstance(value, dict | list):
        return json.dumps(value, ensure_ascii=False)
    inner = indent + " "
    if isinstance(value, dict):
        parts = [f"{inner}{json.dumps(key)}: {_text(item, inner, key in _SPREAD)}" for key, item in value.items()]
    else:
        parts = [inner + _text(item, inner, isinstance(item, dict) and "log" in item) for item in value]
    opening, closing = "{}" if isinstance(value, dict) else "[]"
    return f"{opening}\n" + ",\n".join(parts) + f"\n{indent}{closing}"


def encode(campaign: Campaign) -> bytes:
    tree = _adapter().dump_python(campaign, mode="json", by_alias=True, exclude_none=True, warnings="error")
    return (_text(tree, "", True) + "\n").encode()
