"""The nav log as plain text cells, the same for the command line, the panel and the briefing."""

import math
from collections import Counter
from collections.abc import Iterable

from airship_gui.planning.plan import Leg, Plan, PlannedHex
from airship_gui.planning.rehearsal import Check
from airship_gui.rules.calendar import Calendar
from airship_gui.rules.rulebook import Rulebook
from airship_gui.text.dates import clock_text
from airship_gui.text.log import REASONS
from airship_gui.text.places import place_name, short_name
from airship_gui.text.quantities import count_text, duration_text, joined, miles_text, percent_text, title_of
from airship_gui.text.rolls import dcs_text, roll_name
from airship_gui.text.weather import weathers_text
from airship_gui.values import Exact, number_text
from airship_gui.world.ships import Wait
from airship_gui.world.world import World

COLUMNS = ("Where", "Heading", "Weather", "Speed", "Arrives", "Fuel left", "Checks", "Notes")


def check_text(check: Check, book: Rulebook) -> str:
    """For example, "Landing DC 15 and 25 (40%)": the chance that one try passes."""
    name = roll_name(check.kind, check.roll.weather, book).removesuffix(" check")
    if not check.dcs:
        return f"{name} ({percent_text(check.chance)} to miss)"
    return f"{name} DC {dcs_text(check.dcs)} ({percent_text(check.chance)})"


def wait_manner(aloft: bool) -> str:
    return "aloft" if aloft else "on the ground"


def wait_text(wait: Wait, calendar: Calendar) -> str:
    return f"wait {wait_manner(wait.aloft)} until {clock_text(wait.until, calendar)}"


def placed_wait_text(wait: Wait, world: World) -> str:
    """For example, "wait at Millfield until Day 2, 14:00". One aloft is "over" its place."""
    place = f"{'over' if wait.aloft else 'at'} {short_name(world, wait.hex)}"
    return f"wait {place} until {clock_text(wait.until, world.book.calendar)}"


def _counted(texts: Iterable[str]) -> str:
    return ", ".join(text if count == 1 else f"{count} × {text}" for text, count in Counter(texts).items())


def notes_text(plan: Plan, part: Leg | PlannedHex, with_waits: bool = True) -> str:
    """A leg's length, and the stops, camps and waits on it."""
    rows, miles = part.hexes if isinstance(part, Leg) else (part,), ""
    if isinstance(part, Leg):
        miles = miles_text(plan.world.map.grid.distance(part.start, part.end) * plan.world.book.hex_miles)
    rests = (rest for row in rows for rest, happens in (("fuel stop", row.stop), ("camp", row.camp)) if happens)
    waits = (wait_text(row.wait, plan.world.book.calendar) for row in rows if row.wait and with_waits)
    return joined(miles, _counted(rests), *waits, by=", ")


def _cells(plan: Plan, where: str, heading: float | None, rows: tuple[PlannedHex, ...], notes: str) -> tuple[str, ...]:
    speeds: list[Exact] = [row.speed.total for row in rows if row.speed]
    last, book = rows[-1], plan.world.book
    return (
        where,
        "" if heading is None else f"{round(heading) % 360:03}°",
        weathers_text((weather for row in rows for weather in row.weather), book),
        "–".join(map(number_text, sorted({min(speeds), max(speeds)}))) if speeds else "",
        "—" if last.arrives is None else clock_text(last.arrives, book.calendar),
        f"{number_text(last.fuel)} oz",
        _counted(check_text(check, book) for row in rows for check in row.checks),
        joined(notes, last is plan.hexes[-1] and title_of(plan.outcome).lower(), by=", "),
    )


def hex_cells(plan: Plan, row: PlannedHex) -> tuple[str, ...]:
    """One cell for each of `COLUMNS`."""
    return _cells(plan, place_name(plan.world, row.hex), row.heading, (row,), notes_text(plan, row))


def leg_cells(plan: Plan, leg: Leg) -> tuple[str, ...]:
    """One cell for each of `COLUMNS`. A leg that the plan does not finish has no arrival."""
    world = plan.world
    (x0, y0), (x1, y1) = world.map.grid.centre(leg.start), world.map.grid.centre(leg.end)
    where = f"{place_name(world, leg.start)} → {place_name(world, leg.end)}"
    cells = _cells(plan, where, math.degrees(math.atan2(x1 - x0, y0 - y1)), leg.hexes, notes_text(plan, leg))
    return cells if leg.hexes[-1].hex == leg.end else (*cells[:4], "—", *cells[5:])


def verdict_text(plan: Plan) -> str:
    place, clock = place_name(plan.world, plan.end.hex), clock_text(plan.end.clock, plan.world.book.calendar)
    if plan.outcome == "arrived":
        return f"If all goes well, it arrives at {place} on {clock}."
    reason = "" if plan.reason == "landed" else f" {REASONS[plan.reason]}."
    return f"{title_of(plan.outcome)} at {place} on {clock}.{reason}"


def totals_text(plan: Plan) -> str:
    """For example, "240 mi · 59 h 20 min (35 h 20 min aloft) · 111 oz · 2 camps"."""
    aloft = "" if plan.minutes_aloft == plan.minutes else f" ({duration_text(plan.minutes_aloft)} aloft)"
    camps = plan.camps and count_text(len(plan.camps), "camp")
    return joined(miles_text(plan.miles), duration_text(plan.minutes) + aloft, f"{number_text(plan.fuel_oz)} oz", camps)
