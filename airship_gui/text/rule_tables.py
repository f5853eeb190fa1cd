"""The tables that go with a rule's explanation, worked out from the rulebook."""

from collections.abc import Callable
from typing import TypeAlias, get_args

from airship_gui.rules.maneuvers import run_needed_ft
from airship_gui.rules.rulebook import ManeuverKind, OpenGround, Rulebook
from airship_gui.rules.speed import minutes_per_hex
from airship_gui.rules.weather import GUSTS_MPH, Weather, check_damage, check_dc
from airship_gui.values import number_text

# The first row is the heading.
Rows: TypeAlias = list[tuple[str, ...]]


def _pace(book: Rulebook) -> Rows:
    minutes = {speed: minutes_per_hex(book, speed) for speed in (*range(10, 101, 10), 120)}
    rows = [tuple(map(number_text, (speed, each, book.day_hours * 60 / each))) for speed, each in minutes.items()]
    return [("Ground speed", "Minutes a hex", "Hexes a day"), *rows]


def _by_ef(book: Rulebook, kind: str) -> Rows:
    rows: Rows = [("Strength", "Gusts (mph)", "DC", "Damage")]
    for ef, gusts in enumerate(GUSTS_MPH):
        weather = Weather(kind, ef=ef)
        rows.append((f"EF{ef}", gusts, str(check_dc(book, weather).total), str(check_damage(book, weather) or "none")))
    return rows


def _open_ground(book: Rulebook) -> Rows:
    rows: Rows = [("Ground", "Terrain")]
    for ground in get_args(OpenGround):
        if terrains := [terrain for terrain, its in book.terrain_ground.items() if its == ground]:
            rows.append(("Not landable" if ground == "none" else ground.capitalize(), ", ".join(terrains)))
    return rows


def _runs(book: Rulebook) -> Rows:
    runs = [(kind, short) for kind in get_args(ManeuverKind) for short in (False, True)]
    rows = [
        (size.capitalize(), *(number_text(run_needed_ft(book, kind, squares, short)) for kind, short in runs))
        for size, squares in book.size_squares.items()
    ]
    return [("Size", *(f"{'Short ' + kind if short else kind.capitalize()} (ft)" for kind, short in runs)), *rows]


def _hazards(book: Rulebook) -> Rows:
    rows = [
        (f"{low:02}–{high:02}" if high > low else f"{low:02}", hazard.replace("_", " ").title())
        for hazard, (low, high) in sorted(book.hazard_table.items(), key=lambda row: row[1])
        if low
    ]
    return [("d%", "Hazard"), *rows]


def _collisions(book: Rulebook) -> Rows:
    names = {"solid": "The ground, a mountain or a building", "equal": "Something its own size"}
    rows = [(names.get(hit, f"Something {hit}"), f"× {times}") for hit, times in book.crash_multiplier.items()]
    return [("The ship hits", "Its damage"), *rows]


_TABLES: dict[str, Callable[[Rulebook], Rows]] = {
    "ground_speed": _pace,
    "open_ground": _open_ground,
    "runway": _runs,
    "hazards": _hazards,
    "crash": _collisions,
}


def rule_table(book: Rulebook, rule: str) -> Rows:
    """Empty for a rule that has none."""
    for kind in book.kinds.values():
        if kind.rule == rule and kind.has_ef and kind.check and kind.check.skill:
            return _by_ef(book, kind.kind)
    return _TABLES[rule](book) if rule in _TABLES else []
