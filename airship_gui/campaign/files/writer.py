"""A campaign as the text of its file. Only the parts that changed since the last time are written again.

A campaign is immutable, so a part that is the very same object has the same text. That keeps a save in a background
thread from taking the interpreter away from the window. Measured on the benchmarks' 1000² and 50 MP campaigns, a save
after one edit takes 2 to 5 ms. A plain `json.dumps` of the whole, read back as a check, takes 95 to 125 ms and holds
the window for 20 to 45 ms at a stretch, which drops frames at every autosave. With `indent`, it also writes 45 to 60
times as many lines, one for each number.
"""

import json
from typing import Annotated, Any, NamedTuple, get_args, get_origin, get_type_hints

from airship_gui.campaign.campaign import Campaign
from airship_gui.campaign.files.json_text import count_values
from airship_gui.campaign.files.picture_header import check_picture
from airship_gui.campaign.validators import part_schema
from airship_gui.voyage.log import Voyage
from airship_gui.world.hex_map import HexMap
from airship_gui.world.picture import Picture
from airship_gui.world.terrain import Terrain

# These are written a key a line, and their lists an item a line, so that a change makes a small diff.
_SPREAD: dict[type, dict[str, Any]] = {
    cls: get_type_hints(cls, include_extras=True) for cls in (Campaign, HexMap, Picture, Voyage)
}
_PIECE = 1 << 20
# `default` gives NumPy's numbers as plain ones.
_dumps = json.JSONEncoder(ensure_ascii=False, default=lambda number: number.item()).encode


class Written(NamedTuple):
    """`values` is how many keys and values the text holds. `parts` are by key or, in a list, by identity."""

    value: object
    pieces: list[bytes]
    values: int
    parts: dict[object, "Written"]


_NOTHING = Written(object(), [], 0, {})


def _whole(value: object, hint: Any, indent: str) -> Written:
    """Raises a ValidationError if the text would not be read back."""
    adapter, validator = part_schema(hint)
    (tree,) = adapter.dump_python((value,), by_alias=True, exclude_none=True, warnings=False)
    if isinstance(value, Terrain):
        rows = f",\n{indent} ".join(map(_dumps, tree["rows"]))
        text = f'{{"legend": {_dumps(tree["legend"])}, "rows": [\n{indent} {rows}\n{indent}]}}'
    else:
        text = _dumps(tree)
    # Half an emoji, cut off by a text box, becomes a question mark.
    data = text.encode(errors="replace")
    validator.validate_python((json.loads(data),))
    return Written(value, [data], count_values(data), {})


def _picture_text(picture: Picture) -> Written:
    """Base64 needs no escaping."""
    check_picture(picture)
    text = picture.base64
    return Written(text, [b'"', *(text[at : at + _PIECE].encode() for at in range(0, len(text), _PIECE)), b'"'], 0, {})


def _joined(value: object, brackets: str, entries: list[tuple[object, str, Written]], indent: str) -> Written:
    pieces, values, before = [], 0, brackets[0]
    for _, label, part in entries:
        pieces.append(f"{before}\n{indent} {label}".encode())
        pieces += part.pieces
        values, before = values + part.values + 1 + bool(label), ","
    pieces.append(f"\n{indent}{brackets[1]}".encode())
    return Written(value, pieces, values, {key: part for key, _, part in entries})


def written(value: object, last: Written | None = None, hint: Any = None, indent: str = "") -> Written:
    """`last` is what was written in the same place the time before."""
    if (last := last or _NOTHING).value is value:
        return last
    inner, entries = indent + " ", list[tuple[object, str, Written]]()
    if type(value) in _SPREAD:
        for key, field_hint in _SPREAD[type(value)].items():
            item, old = getattr(value, key), last.parts.get(key)
            if key == "base64" and isinstance(value, Picture) and not (old and old.value is item):
                old = _picture_text(value)
            if item is not None:
                entries.append((key, f'"{key}": ', written(item, old, field_hint, inner)))
        return _joined(value, "{}", entries, indent)
    bare = get_args(hint)[0] if get_origin(hint) is Annotated else hint
    if get_origin(bare) is tuple and isinstance(value, tuple) and value:
        item_hint = get_args(bare)[0]
        for item in value:
            # A voyage that has gone on is a new object, but most lines of its log are not.
            item_key = item.ship_id if isinstance(item, Voyage) else id(item)
            entries.append((item_key, "", written(item, last.parts.get(item_key), item_hint, inner)))
        return _joined(value, "[]", entries, indent)
    return _whole(value, hint, indent)
