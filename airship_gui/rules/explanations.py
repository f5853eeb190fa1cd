"""The rule behind a number, in words, marked as printed, a ruling or a house rule."""

from functools import cache
from typing import NamedTuple

from airship_gui.bundled import read_table
from airship_gui.rules.rule_tables import Rows, rule_table
from airship_gui.rules.rulebook import Rulebook, Rules

_PREFACE = """\
# The rules

Airship Navigator plays two fan-made rule sets together: airship travel for 5e, from the *Age of Orion* campaign wiki, \
and takeoffs, landings and runways for d20 Modern, by DnDChick on EN World. The figures are theirs and the \
words are ours.

Plain text is as they printed it. A **Ruling** settles a gap, a slip or an overlap between them. A campaign can change \
any figure, and a rule with a changed figure is marked as a house rule."""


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


def explain(book: Rulebook, rule: str) -> Explanation:
    """A rule that this version does not know, from an edited log, counts as the GM's word."""
    note = _notes().get(rule, _notes()["gm"])
    texts, defaults = (
        [note.get(part, "").format_map(vars(figures)) for part in ("printed", "ruling")]
        for figures in (book, _default_book())
    )
    changed = texts != defaults or rule_table(book, rule) != rule_table(_default_book(), rule)
    return Explanation(note["title"], texts[0], texts[1], changed)


def _markdown_table(rows: Rows) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in [rows[0], ("---",) * len(rows[0]), *rows[1:]]) if rows else ""


def rules_markdown(book: Rulebook) -> str:
    """Every rule, with this book's figures."""
    parts = [_PREFACE]
    for rule, note in _notes().items():
        title, printed, ruling, house_ruled = explain(book, rule)
        parts += [
            f"## {note['chapter']}" if "chapter" in note else "",
            f"### {title}{' (house rule)' * house_ruled}",
            printed,
            ruling and f"**Ruling.** {ruling}",
            _markdown_table(rule_table(book, rule)),
        ]
    return "\n\n".join(filter(None, parts)) + "\n"
