"""Plain text for a terminal. Nothing that a user wrote can act as an escape, a new line or a change of direction."""

import json
import os
import re
import sys
import unicodedata
from collections.abc import Iterable, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import TextIO

_SPACING = re.compile(r"[\t\n\r\u2028\u2029]+")
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_BAR_WIDTH = 30


def printable(text: str) -> str:
    return _CONTROLS.sub("\ufffd", _SPACING.sub(" ", text))


def write_now(stream: TextIO, text: str) -> None:
    """Raises OSError if the stream is full or has no reader, and silences it so that leaving does not fail again."""
    try:
        stream.write(text)
        stream.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        raise


def warn(message: str) -> None:
    """One line on the error stream, if that can take it."""
    if sys.stderr:
        with suppress(OSError):
            write_now(sys.stderr, f"airship: {printable(message)}\n")


def say(*lines: str) -> None:
    print("\n".join(printable(line).rstrip() for line in lines))


def say_json(report: dict[str, object]) -> None:
    def number(value: object) -> float:
        assert isinstance(value, Fraction)
        return float(value)

    print(json.dumps(report, default=number))


def _width(text: str) -> int:
    """In terminal columns: accents take none, and emoji and Chinese characters two."""
    if text.isascii():
        return len(text)
    seen = (letter for letter in text if unicodedata.category(letter) not in ("Mn", "Me", "Cf"))
    return sum(1 + (unicodedata.east_asian_width(letter) in "WF") for letter in seen)


def table(rows: Iterable[Sequence[str]], heads: Sequence[str] = (), right: Sequence[int] = ()) -> list[str]:
    """Columns that are empty in every row are left out. `right` lists those to align on the right."""
    body = [[printable(cell) for cell in row] for row in rows]
    used = [at for at, column in enumerate(zip(*body, strict=True)) if any(column)]
    body = [list(heads), *body] if heads and body else body
    widths = {at: max(_width(row[at]) for row in body) for at in used}

    def padded(cell: str, at: int) -> str:
        gap = " " * (widths[at] - _width(cell))
        return gap + cell if at in right else cell + gap

    return ["  " + "  ".join(padded(row[at], at) for at in used) for row in body]


def bar(share: float) -> str:
    return "█" * round(share * _BAR_WIDTH) or ("▏" if share else "")
