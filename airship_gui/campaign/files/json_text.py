"""JSON, of a campaign or of another tool's map, as a tree of plain values, at a bounded cost in time and memory."""

import json
import re
from collections import Counter
from typing import Any

import numpy as np

from airship_gui.campaign.files.complaints import Place, place_text, quoted
from airship_gui.campaign.validators import MOST_VALUES
from airship_gui.errors import Refusal
from airship_gui.values import MOST_BYTES

# Python may take four bytes for each character, twice over, so text is held to less than a picture.
MOST_TEXT_BYTES = 64 << 20
MOST_KEYS = 1000
_MOST_DEPTH = 50
_PIECE = 1 << 20
_ALL_BUT_PUNCTUATION = bytes(set(range(256)) - set(b'"[{,:'))
_FORMAT = re.compile(rb'"format"\s{0,99}:\s{0,99}([0-9]{1,9})')
_PICTURE = re.compile(rb'"base64"\s{0,99}:\s{0,99}"')
# A packed part of the past that is this long needs no parsing either, and does not count as text.
LONG_PACKED = 500
_PACKED = re.compile(rb'"packed": ?"(?=[A-Za-z0-9+/=]{%d})' % LONG_PACKED)
NOT_A_CAMPAIGN = (
    "This is not a campaign. "
    "If it is a picture or another tool's map, bring it in with File > Import or “airship import”."
)
_PREFACED = "A campaign starts with “{”. Remove the comment or other text around its outer brackets."
_TOO_MANY = "it holds {:,} keys and values, and the limit is {:,}."
_SYNTAX = {
    "Expecting property name": 'a key in straight quotes (") should come here, and no comma after the last one',
    "Expecting ','": "a comma or a closing bracket is missing",
    "Expecting ':'": "a colon is missing after the key",
    "Expecting value": 'a value should come here: text needs straight quotes ("), and a last item takes no comma',
    "Illegal trailing comma": "there should be no comma after the last item",
    "Invalid control": "a closing quote is missing, or the text holds a line break or a tab (write \\n or \\t)",
    "Invalid \\": "a backslash in text should be written twice",
    "Extra data": "there is more after the last closing bracket",
}


def count_values(text: bytes) -> int:
    """Keys, numbers, texts and brackets, by the punctuation that leads to each. It builds none of them."""
    text = text.replace(b"\\\\", b"").replace(b'\\"', b"")
    marks, count, in_text = text.translate(None, _ALL_BUT_PUNCTUATION), 0, False
    for start in range(0, len(marks), _PIECE):
        quotes = np.frombuffer(marks[start : start + _PIECE], np.uint8) == ord('"')
        inside = np.logical_xor.accumulate(quotes) ^ in_text
        count, in_text = count + int(np.count_nonzero(~(inside | quotes))), bool(inside[-1])
    return count


def check_size(all_bytes: int, text_bytes: int = 0, values: int = 0) -> None:
    if all_bytes > MOST_BYTES:
        raise Refusal(f"It is over the limit of {MOST_BYTES >> 20} MB.")
    if text_bytes > MOST_TEXT_BYTES:
        raise Refusal(
            f"It is over the limit of {MOST_TEXT_BYTES >> 20} MB, which only a UTF-8 file's picture and past may pass."
        )
    if values > MOST_VALUES:
        raise Refusal(_TOO_MANY.format(values, MOST_VALUES))


def first_mark(data: bytes) -> bytes:
    """The first character that is not a space or a byte order mark, if it is ASCII. Empty for a blank file."""
    return data[:_PIECE].lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n")[:1]


def stated_format(data: bytes) -> int | None:
    """The format that a campaign file says it is in, found without parsing it."""
    # Without their zero bytes, UTF-16 and UTF-32 spell it as UTF-8 does.
    found = _FORMAT.search(data.replace(b"\0", b"") if b"\0" in data[:4] else data)
    return int(found[1]) if found else None


def _syntax_fault(error: json.JSONDecodeError) -> str:
    cause = next((words for start, words in _SYNTAX.items() if error.msg.startswith(start)), error.msg.lower())
    if error.pos >= len(error.doc) or error.msg.startswith("Unterminated"):
        cause = "the file ends too soon. It was cut short, or a closing bracket is missing"
    elif error.doc.startswith(("//", "/*", "#"), error.pos):
        cause = "a JSON file cannot hold comments"
    elif not (found := error.doc[error.pos]).isprintable() and found not in "\r\n\t":
        cause = f"there is an invisible character here (U+{ord(found):04X}). Delete it"
    return f"line {error.lineno}, column {error.colno}: {cause}."


def read_json(text: bytes, most_values: int, **hooks: Any) -> Any:
    """`hooks` are those of `json.loads`. A refusal is a clause, to follow the file's name."""
    if (values := count_values(text)) > most_values:
        raise Refusal(_TOO_MANY.format(values, most_values))
    try:
        return json.loads(text, **hooks)
    except json.JSONDecodeError as error:
        raise Refusal(_syntax_fault(error)) from None
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise Refusal(f"line {line}: this is not {error.encoding.upper()} text. Save the file as UTF-8.") from None
    except RecursionError:
        raise Refusal("its brackets are nested too deeply.") from None
    except ValueError:
        raise Refusal("it holds a number thousands of digits long.") from None


def _picture_apart(data: bytes) -> tuple[bytes, memoryview]:
    """The text with an empty picture, and the picture, which is most of a large file and needs no parsing."""
    found = _PICTURE.search(data, 0, MOST_TEXT_BYTES)
    start, end = (found.end(), data.find(b'"', found.end())) if found else (0, 0)
    if end <= start or data.find(b"\\", start, end) >= 0:
        start = end = len(data)
    check_size(len(data), len(data) - (end - start))
    return data[:start] + data[end:], memoryview(data)[start:end]


def _past_apart(data: bytes) -> tuple[bytes, dict[str, memoryview]]:
    """The text with a label in place of each long packed part of the past, and those parts by their labels."""
    pieces, parts, done, view = list[bytes | memoryview](), dict[str, memoryview](), 0, memoryview(data)
    while (found := _PACKED.search(data, done)) and (end := data.find(b'"', start := found.end())) > 0:
        if data.find(b"\\", start, end) >= 0:
            pieces.append(view[done:end])
        else:
            parts[label := f"#{len(parts)}"] = view[start:end]
            pieces += view[done:start], label.encode()
        done = end
    return (b"".join((*pieces, view[done:])) if parts else data), parts


def _place_of(wanted: object, tree: Any, place: Place = ()) -> Place:
    """Where an object lies in the tree. Empty if it is the whole, or lies deeper than anything in a campaign."""
    if tree is wanted:
        return place
    if not isinstance(tree, dict | list) or len(place) > _MOST_DEPTH:
        return ()
    items = tree.items() if isinstance(tree, dict) else enumerate(tree)
    return next(filter(None, (_place_of(wanted, item, (*place, key)) for key, item in items)), ())


def read_tree(data: bytes) -> dict[str, Any]:
    """A campaign file's keys and values."""
    if not (start := first_mark(data)):
        raise Refusal("The file is empty.")
    if start != b"{":
        raise Refusal(_PREFACED if stated_format(data[:_PIECE]) else NOT_A_CAMPAIGN)
    check_size(len(data))
    text, past = _past_apart(data)
    text, picture = _picture_apart(text)
    repeat: tuple[object, str] | None = None

    def as_object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        nonlocal picture, repeat
        if len(pairs) > MOST_KEYS:
            raise Refusal(f"The object that starts with {quoted(pairs[0][0])} has more than {MOST_KEYS:,} keys.")
        items = dict(pairs)
        if len(items) < len(pairs):
            repeat = items, Counter(key for key, _ in pairs).most_common(1)[0][0]
        if picture and items.get("base64") == "":
            items["base64"], picture = str(picture, "latin-1"), picture[:0]
        if isinstance(label := items.get("packed"), str) and label in past:
            items["packed"] = str(past.pop(label), "latin-1")
        return items

    tree: dict[str, Any] = read_json(text, MOST_VALUES, object_pairs_hook=as_object)
    if repeat:
        raise Refusal(
            f"{place_text(_place_of(repeat[0], tree))}{quoted(repeat[1])} is given twice. Remove one of them."
        )
    return tree
