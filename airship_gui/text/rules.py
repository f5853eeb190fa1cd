"""The rule behind a number, in words, marked as printed, a ruling or a house rule."""

from functools import cache
from string import punctuation
from typing import NamedTuple

from airship_gui.bundled import read_table
from airship_gui.rules.rulebook import Rulebook, Rules, book_for
from airship_gui.rules.weather_kinds import OWN_RULE
from airship_gui.text.dates import time_of_day
from airship_gui.text.rule_tables import Rows, rule_table
from airship_gui.text.weather import kind_text
from airship_gui.values import number_text, ratio

_PREFACE = """\
# The rules

Airship Navigator plays two fan-made rule sets together: airship travel for 5e, from the *Age of Orion* campaign wiki, \
and takeoffs, landings and runways for d20 Modern, by DnDChick on EN World. The figures are theirs and the \
words are ours.

Plain text is as they printed it. A **Ruling** settles a gap, a slip or an overlap between them. A campaign can change \
any figure, and a rule with a changed figure is marked as a house rule."""

_OWN_WEATHER = """\
Each is a layer of its own. Its Speed is added with the wind's, so it never stalls a ship. Its check comes after the \
printed ones, in the order below, and fails if nobody aboard has the skill. Damage hits the ship and each person. \
A share of speed lasts until the next reading, and shares multiply."""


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


def _figures(book: Rulebook) -> dict[str, object]:
    amounts = {
        "hex_miles": book.hex_miles,
        "step_effort": book.step_effort,
        "stuck_hours": ratio(book.stuck_minutes, 60),
    }
    times = {"dawn": time_of_day(book.calendar.dawn), "dusk": time_of_day(book.calendar.dusk)}
    return vars(book) | {key: number_text(amount) for key, amount in amounts.items()} | times


def explain(book: Rulebook, rule: str) -> Explanation:
    """A rule that this version does not know, from an edited log, counts as the GM's word."""
    if rule.startswith(OWN_RULE):
        kind = book.kinds[rule.removeprefix(OWN_RULE)]
        return Explanation(kind.name, "", kind_text(book, kind), house_ruled=True)
    # A scale or a calendar is no house rule.
    note, usual = _notes().get(rule, _notes()["gm"]), book_for(_default_book(), (), book.hex_miles, book.calendar)
    texts, defaults = (
        [note.get(part, "").format_map(_figures(each)) for part in ("printed", "ruling")] for each in (book, usual)
    )
    changed = texts != defaults or rule_table(book, rule) != rule_table(usual, rule)
    return Explanation(note["title"], texts[0], texts[1], changed)


def _markdown_table(rows: Rows) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in [rows[0], ("---",) * len(rows[0]), *rows[1:]]) if rows else ""


def _as_text(name: str) -> str:
    """So that Markdown shows a GM's words as they are."""
    return "".join(f"\\{letter}" if letter in punctuation else letter for letter in " ".join(name.split()))


def rules_markdown(book: Rulebook) -> str:
    """Every rule, with this book's figures."""
    parts = [_PREFACE]
    for rule, note in _notes().items():
        title, printed, ruling, house_ruled = explain(book, rule)
        parts += [
            f"## {note['chapter']}" if "chapter" in note else "",
            f"### {title} (house rule)" if house_ruled else f"### {title}",
            printed,
            ruling and f"**Ruling.** {ruling}",
            _markdown_table(rule_table(book, rule)),
        ]
    if book.own_kinds:
        parts += ["## This campaign's own weather", _OWN_WEATHER]
    for kind in book.own_kinds:
        parts += [f"### {_as_text(kind.name)}", kind_text(book, kind), _markdown_table(rule_table(book, kind.rule))]
    return "\n\n".join(filter(None, parts)) + "\n"
