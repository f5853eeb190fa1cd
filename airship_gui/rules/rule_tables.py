"""The tables that go with a rule's explanation, worked out from the rulebook."""

from collections.abc import Callable
from typing import TypeAlias, get_args

from airship_gui.rules.maneuvers import run_needed_ft
from airship_gui.rules.rulebook import ManeuverKind, OpenGround, Rulebook
from airship_gui.rules.speed import minutes_per_hex
from airship_gui.rules.weather import VORTEX_GUSTS_MPH, vortex_damage, vortex_dc
from airship_gui.values import number_text

# The first row is the heading.
Rows: TypeAlias = list[tuple[str, ...]]


def _pace(book: Rulebook) -> Rows:
    minutes = {speed: minutes_per_hex(book, speed) for speed in (*range(10, 101, 10), 120)}
    rows = [tuple(map(number_text, (speed, each, book.day_hours * 60 / each))) for speed, each in minutes.items()]
    return [("Ground speed", "Minutes a hex", "Hexes a day"), *rows]


def _vortices(book: Rulebook) -> Rows:
    rows = [
        (f"EF{ef}", gusts, str(vortex_dc(book, ef, True).total), str(vortex_damage(book, ef)))
        for ef, gusts in enumerate(VORTEX_GUSTS_MPH)
    ]
    return [("Strength", "Gusts (mph)", "DC", "Damage"), *rows]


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
    return [("Size", *(f"{'short ' * short}{kind} (ft)".capitalize() for kind, short in runs)), *rows]


def _hazards(book: Rulebook) -> Rows:
    rows = [
        (f"{low:02}" + f"–{high:02}" * (high > low), hazard.replace("_", " ").title())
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
    "vortex": _vortices,
    "open_ground": _open_ground,
    "runway": _runs,
    "hazards": _hazards,
    "crash": _collisions,
}


def rule_table(book: Rulebook, rule: str) -> Rows:
    """Empty for a rule that has none."""
    return _TABLES[rule](book) if rule in _TABLES else []
