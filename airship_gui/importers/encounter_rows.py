"""Reads the rows of an encounter table as GMs have them: a book's lines, a spreadsheet's cells, Markdown or a list."""

import re
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from airship_gui.errors import Refusal
from airship_gui.importers.encounter_cells import RANGE, Line, cells_of
from airship_gui.world.encounters.rolling import DIE
from airship_gui.world.encounters.tables import MOST_ROWS, MOST_TEXT, MOST_WEIGHT, TableRow, table_dice

_DICE = rf"(?<!\w){DIE}(?: ?\+ ?(?:{DIE}|[0-9]+))*(?!\w)"
_NUMBERED = re.compile(rf"(?P<key>{RANGE.pattern})(?:[.:)]? +(?:[-–—:] )?|[:)]|$)(?P<text>.*)")
_WEIGHTED = re.compile(r"([0-9]{1,9}) ?[x×*] +(.*)", re.IGNORECASE)
_HEADINGS = {
    "weight": "weights?|weighting|frequency|chance|odds|probability",
    "low": "min|minimum|low|from",
    "high": "max|maximum|high|to",
    "roll": rf"{_DICE}|(?:{_DICE} |die |dice )?(?:roll|range)s?(?: \(?{_DICE}\)?)?|die|dice|#",
}
_TEXT_HEADING = "encounters?|results?|events?|text|description|name|creatures?|monsters?"
_HEADER_LINE = re.compile(rf"(?:(?:{_HEADINGS['roll']})\b ?)?(?:{_TEXT_HEADING})?:?", re.IGNORECASE)
_USUAL_SIDES = 4, 6, 8, 10, 12, 20, 100


class ReadRows(NamedTuple):
    """`title` is a line above the rows that may serve as the table's name."""

    dice: str | None
    rows: tuple[TableRow, ...]
    title: str = ""


class _Entry(NamedTuple):
    """A row whose `key` is still text: a weight, a total or a range."""

    line: int
    key: str
    text: str


def _row(entry: _Entry, weight: int = 1, range: tuple[int, int] | None = None) -> TableRow:
    if not entry.text:
        raise Refusal(f"Line {entry.line} has no text. For a quiet result, write “Nothing”.")
    if len(entry.text) > MOST_TEXT:
        raise Refusal(f"Line {entry.line} is over {MOST_TEXT:,} characters long.")
    return TableRow(entry.text, weight, range)


def _weighted(entries: Sequence[_Entry], title: str) -> ReadRows:
    rows = []
    for entry in entries:
        found = re.fullmatch(r"([0-9]{1,9})(?:[.,]0+)? ?[%x×]?", entry.key)
        if not found or not 1 <= int(found[1]) <= MOST_WEIGHT:
            raise Refusal(
                f"Line {entry.line}: a weight is a whole number from 1 to {MOST_WEIGHT:,}, not “{entry.key}”."
            )
        rows.append(_row(entry, int(found[1])))
    return ReadRows(None, tuple(rows), title)


def _ends(entry: _Entry) -> tuple[int, int]:
    if not (found := RANGE.fullmatch(entry.key)):
        raise Refusal(f"Line {entry.line} should have a roll such as 7 or 01–05, not “{entry.key[:40]}”.")
    return int(found["low"]), int(found["high"] or found["low"])


def _dice_for(ranges: Sequence[tuple[int, int]]) -> str:
    least, most = min(low for low, _ in ranges), max(high for _, high in ranges)
    if least in (2, 3) and most / least in _USUAL_SIDES[:-2]:
        return f"{least}d{most // least}"
    # A table of ranges that stops short of a real die has lost its last rows.
    if any(low != high for low, high in ranges):
        most = next((sides for sides in _USUAL_SIDES if sides >= most), most)
    return f"d{min(most, 100)}"


def _ranged(entries: Sequence[_Entry], header: str, title: str) -> ReadRows:
    ends = [_ends(entry) for entry in entries]
    # Real dice show 00 for 100, and 0 for 10.
    top = 100 if max(map(max, ends)) > 10 or any(entry.key.endswith("00") for entry in entries) else 10
    ranges = [(low if low or high else top, high or top) for low, high in ends]
    named = re.findall(_DICE, header, re.IGNORECASE)
    rows = tuple(_row(entry, range=range) for entry, range in zip(entries, ranges, strict=True))
    return ReadRows(str(table_dice(named[-1] if named else _dice_for(ranges))), rows, title)


def _counts_up(entries: Sequence[_Entry]) -> bool:
    """Whether the numbers look like a die's, even with a slip among them, rather than like weights."""
    found = [each for entry in entries if (each := RANGE.fullmatch(entry.key))]
    lows = [int(each["low"]) or 100 for each in found]
    return any(each["high"] for each in found) or (lows == sorted(lows) and 2 * len(set(lows)) > len(lows))


def _title(lines: Sequence[Line]) -> str:
    texts = (line.text for line in lines if sum(map(bool, line.cells)) == 1 and not _HEADER_LINE.fullmatch(line.text))
    return re.sub(rf"\(?{_DICE}\)?", "", next(texts, ""), flags=re.IGNORECASE).strip(" :#")


def _listed(lines: Sequence[Line]) -> ReadRows:
    """A row a line, which may start with a weight such as "3×"."""
    headings = [line for line in lines if line.text.startswith("# ")]
    rest = [line for line in lines if line not in headings]
    if rest and all(_HEADER_LINE.fullmatch(cell) for cell in rest[0].cells[:1]):
        rest = rest[1:]
    entries = []
    for line in rest:
        found = _WEIGHTED.fullmatch(text := _joined(line.cells))
        entries.append(_Entry(line.number, found[1], found[2]) if found else _Entry(line.number, "1", text))
    return _weighted(entries, _title(headings))


def _from_lines(lines: Sequence[Line]) -> ReadRows:
    numbered = {
        line: found for line in lines if not _WEIGHTED.match(line.text) and (found := _NUMBERED.match(line.text))
    }
    if not numbered:
        return _listed(lines)
    first = lines.index(next(iter(numbered)))
    above = lines[:first]
    names_dice = any(re.match(_DICE, line.text, re.I) and _HEADER_LINE.fullmatch(line.text) for line in above)
    entries: list[_Entry] = []
    for line in lines[first:]:
        if found := numbered.get(line):
            entries.append(_Entry(line.number, found["key"], found["text"]))
        elif not _HEADER_LINE.fullmatch(line.text) or not entries[-1].text:
            # A book wraps a long row, and repeats its header on the next page.
            entries[-1] = entries[-1]._replace(text=f"{entries[-1].text} {line.text}".strip())
    is_mostly_numbered = 2 * len(entries) > len(lines)
    if names_dice or (_counts_up(entries) and (is_mostly_numbered or (len(entries) > 2 and _ends(entries[0])[0] == 1))):
        return _ranged(entries, " ".join(line.text for line in above), _title(above))
    if not is_mostly_numbered:
        return _listed(lines)
    if any(re.match(_HEADINGS["weight"], line.text, re.IGNORECASE) for line in above):
        return _weighted(entries, "")
    raise Refusal(
        "The numbers do not count up as a die's would. For rolls, name the dice on the first line, such as “d6”. "
        "For weights, start each line like “3× Harpies”."
    )


def _joined(cells: Sequence[str]) -> str:
    """A cell of dice or a number counts what the next one names."""
    text, last = "", ""
    for cell in filter(None, cells):
        gap = " " if re.fullmatch(f"{_DICE}|[0-9]+", last, re.IGNORECASE) else " · "
        text, last = f"{text}{gap}{cell}" if text else cell, cell
    return text


def _named_columns(header: Line) -> dict[str, int]:
    columns: dict[str, int] = {}
    for at, cell in enumerate(header.cells):
        for name, heading in _HEADINGS.items():
            if re.fullmatch(heading, cell, re.IGNORECASE):
                columns.setdefault(name, at)
    return columns


def _header(lines: Sequence[Line]) -> Line | None:
    """The line of cells, above any with a number, that names a column of rolls or weights."""
    for line in takewhile(lambda line: not line.key_columns, lines):
        columns = _named_columns(line)
        if sum(map(bool, line.cells)) > 1 and (
            columns.keys() & {"roll", "weight"} or columns.keys() >= {"low", "high"}
        ):
            return line
    return None


def _from_cells(lines: Sequence[Line], header: Line | None) -> ReadRows:
    keyed = [line for line in lines if line.key_columns]
    start = lines.index(header) + 1 if header else lines.index(keyed[0])
    columns, body = _named_columns(header) if header else {}, lines[start:]
    if "low" in columns and "high" in columns:
        keys = [columns["low"], columns["high"]]
    elif columns.keys() & {"roll", "weight"}:
        keys = [columns.get("roll", columns.get("weight", 0))]
        if "weight" in columns and not any(keys[0] in line.key_columns for line in body):
            keys = [columns.pop("weight")]
            columns = {"weight": keys[0]}
    else:
        keys = keyed[0].key_columns[:1]
        # Two columns of numbers are the ends of ranges if each row starts where the last one stopped.
        pairs = [line.cells[keys[0] : keys[0] + 2] for line in keyed[:2]]
        if len(pairs) == 2 and all(cell.isdecimal() for pair in pairs for cell in pair) and len(pairs[0]) == 2:
            keys += [keys[0] + 1] if int(pairs[0][1]) + 1 == int(pairs[1][0]) > int(pairs[0][0]) + 1 else []
    entries = []
    for line in body:
        if len(line.cells) == 1 and (found := _WEIGHTED.match(line.text)):
            entries.append(_Entry(line.number, found[1], found[2]))
        elif len(line.cells) == 1 and (found := _NUMBERED.match(line.text)):
            entries.append(_Entry(line.number, found["key"], found["text"]))
        elif not (header and line.cells == header.cells):
            key = "–".join(filter(None, (line.cells[at] for at in keys if at < len(line.cells))))
            text = _joined([cell for at, cell in enumerate(line.cells) if at not in (*keys, columns.get("weight"))])
            entries.append(_Entry(line.number, key, text))
    if entries and entries[-1].text.casefold().rstrip(":") == "total":
        entries.pop()
    above = lines[:start]
    is_ranged = len(keys) == 2 or "roll" in columns or ("weight" not in columns and not keys[0] and _counts_up(entries))
    if entries and (is_ranged or any(re.search("[-–—]", entry.key[1:]) for entry in entries)):
        return _ranged(entries, " ".join(line.text for line in above), _title(above))
    return _weighted(entries, _title(above))


def read_rows(text: str) -> ReadRows:
    """Raises a `Refusal` or a `ValueError` that says what to mend. Gaps and overlaps are the table's to find."""
    lines = cells_of(text)
    if len(lines) > 2 * MOST_ROWS:
        raise Refusal(f"A table has at most {MOST_ROWS:,} rows.")
    header, keyed = _header(lines), sum(bool(line.key_columns) for line in lines)
    read = _from_cells(lines, header) if header or (keyed and 2 * keyed >= len(lines) - 2) else _from_lines(lines)
    if not read.rows:
        raise Refusal("The table has no rows yet.")
    if len(read.rows) > MOST_ROWS:
        raise Refusal(f"A table has at most {MOST_ROWS:,} rows.")
    return read
