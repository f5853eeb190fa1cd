"""Splits pasted text or a CSV file into lines of cells, whether tabs, commas, semicolons or Markdown divide them."""

import csv
import io
import json
import re
from pathlib import Path
from typing import NamedTuple

from airship_gui.errors import Refusal
from airship_gui.importers.source_files import read_bytes

# Every dash of Unicode's that a book or a word processor may have put in a range.
RANGE = re.compile(
    r"(?P<low>[0-9]{1,4})(?: ?(?:[-\u00ad\u2010-\u2015\u2212\ufe58\ufe63\uff0d~]{1,2}|to) ?(?P<high>[0-9]{1,4}))?"
)
_BOOK_LINE = re.compile(rf"(?>{RANGE.pattern})[x×:]? +[^\s,;|]")
_RULE = re.compile(r"[-|:=+ `]*")
_MOST_CHARACTERS = 500_000


class Line(NamedTuple):
    number: int
    cells: tuple[str, ...]

    @property
    def text(self) -> str:
        return " ".join(filter(None, self.cells))

    @property
    def key_columns(self) -> list[int]:
        """Those that hold a number or a range. There are none unless the line has another cell too."""
        if sum(map(bool, self.cells)) < 2:
            return []
        return [
            at for at, cell in enumerate(self.cells) if RANGE.fullmatch(cell) or re.fullmatch(r"[0-9.,]+ ?%?", cell)
        ]


def _plain(cell: str) -> str:
    """Without Markdown's bullet, links and emphasis, and on one line."""
    cell = re.sub(r"^[-*+•] +(?=\S)", "", " ".join(re.sub("[\u200b\ufeff]", "", cell).split()))
    cell = re.sub(r"\[([^\[\]]*)\]\([^() ]*[/.#][^() ]*\)", r"\1", cell)
    cell = re.sub(r"(?<!\w)(\*{1,3}|_{1,2}|`)(?=\S)([^*_`]+)(?<=\S)\1(?!\w)", r"\2", cell)
    return re.sub(r"^#+ ", "# ", cell)


def _lines(rows: list[tuple[int, list[str]]]) -> list[Line]:
    """Without empty lines and columns."""
    lines = [Line(number, tuple(map(_plain, cells))) for number, cells in rows]
    lines = [line for line in lines if not _RULE.fullmatch(line.text)]
    used = {at for line in lines for at, cell in enumerate(line.cells) if cell}
    return [line._replace(cells=tuple(cell for at, cell in enumerate(line.cells) if at in used)) for line in lines]


def _divided(text: str, delimiter: str) -> list[Line]:
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        return _lines([(reader.line_num, cells) for cells in reader])
    except csv.Error:
        # Its quotation marks are the text's own.
        return _lines([(number, line.split(delimiter)) for number, line in enumerate(text.splitlines(), 1)])


def _keyed(lines: list[Line]) -> int:
    return sum(bool(line.key_columns) for line in lines)


def cells_of(text: str) -> list[Line]:
    """Commas and semicolons divide cells only if most lines then have a number in one."""
    if len(text) > _MOST_CHARACTERS:
        raise Refusal(f"A table is at most {_MOST_CHARACTERS:,} characters long.")
    whole = list(enumerate(text.splitlines(), 1))
    if "\t" not in text and 2 * sum(bool(_BOOK_LINE.match(line)) for _, line in whole) >= len(whole):
        return _lines([(number, [line]) for number, line in whole])
    if 2 * sum("|" in line for _, line in whole) > sum(bool(line.strip()) for _, line in whole):
        split = [(number, re.split(r"(?<!\\)\|", line.strip().removeprefix("|"))) for number, line in whole]
        return _lines([(number, [cell.replace("\\|", "|") for cell in cells]) for number, cells in split])
    if "\t" in text:
        return _divided(text, "\t")
    lines = max(_divided(text, ";"), _divided(text, ","), key=_keyed)
    return lines if 2 * _keyed(lines) > len(lines) else _lines([(number, [line]) for number, line in whole])


def file_text(path: Path) -> str:
    """A CSV or text file, for the editor. A CSV's cells are divided by tabs, as if pasted from a spreadsheet."""
    try:
        data = read_bytes(path)
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        raise Refusal(
            f"“{path.name}” is not UTF-8 text. Save it as CSV UTF-8, or copy its cells and paste them."
        ) from None
    except Refusal as refusal:
        raise Refusal(f"“{path.name}”: {refusal}") from None
    if len(text) > _MOST_CHARACTERS:
        raise Refusal(f"“{path.name}” is too long for a table.")
    if path.suffix.lower() != ".csv":
        return text
    text = re.sub(r"\Asep=.\r?\n", "", text)
    ways = (_divided(text, delimiter) for delimiter in ",;\t")
    lines = max(ways, key=lambda lines: (_keyed(lines), sum(len(line.cells) > 1 for line in lines) == len(lines)))
    cells = io.StringIO()
    csv.writer(cells, delimiter="\t", lineterminator="\n").writerows(line.cells for line in lines)
    return cells.getvalue()
