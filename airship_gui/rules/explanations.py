"""The rule behind a number, in words, marked as printed, a ruling or a house rule."""

from functools import cache
from typing import NamedTuple

from airship_gui.bundled import read_table
from airship_gui.rules.rulebook import Rulebook, Rules


class Explanation(NamedTuple):
    title: str
    printed: str
    ruling: str
    house_ruled: bool

    @property
    def mark(self) -> str:
        if self.house_ruled:
            return "house rule"
        return "ruling" if not self.printed else "printed, with a ruling" if self.ruling else "printed"


@cache
def _notes() -> dict[str, dict[str, str]]:
    return read_table("rule_notes")


@cache
def _default_book() -> Rulebook:
    return Rules().book


def rule_keys() -> list[str]:
    return list(_notes())


def explain(book: Rulebook, rule: str) -> Explanation:
    """A rule that this version does not know, from an edited log, counts as the GM's word."""
    note = _notes().get(rule, _notes()["gm"])
    texts, defaults = (
        [note.get(part, "").format_map(vars(figures)) for part in ("printed", "ruling")]
        for figures in (book, _default_book())
    )
    return Explanation(note["title"], texts[0], texts[1], texts != defaults)
