"""The nav log as plain text cells, the same for the command line, the panel and the briefing."""

import math
from collections import Counter
from collections.abc import Iterable

from airship_gui.hexes.grid import MILES_PER_HEX
from airship_gui.planning.plan import Leg, Plan, PlannedHex
from airship_gui.planning.plan_warnings import place_name
from airship_gui.planning.rehearsal import Check
from airship_gui.values import Exact, number_text
from airship_gui.voyage.phrases import REASONS, ROLL_NAMES, clock_text, duration_text, percent_text, title_of

COLUMNS = ("Where", "Heading", "Weather", "Speed", "Arrives", "Fuel left", "Checks", "Notes")


def check_text(check: Check) -> str:
    """For example, "Landing DC 15 and 25 (40%)": the chance that one try passes."""
    if check.kind == "lightning":
        return f"Lightning ({percent_text(check.chance)} to miss)"
    dcs = " and ".join(number_text(dc.total) for dc in check.dcs)
    return f"{ROLL_NAMES[check.kind].removesuffix(' check')} DC {dcs} ({percent_text(check.chance)})"


def _counted(texts: Iterable[str]) -> str:
    return ", ".join(text if count == 1 else f"{count} × {text}" for text, count in Counter(texts).items())


def _cells(plan: Plan, where: str, heading: float | None, rows: tuple[PlannedHex, ...], *notes: str) -> tuple[str, ...]:
    speeds: list[Exact] = [row.speed.total for row in rows if row.speed]
    last = rows[-1]
    rests = _counted(rest for row in rows for rest in ["fuel stop"] * row.stop + ["camp"] * row.camp)
    ending = title_of(plan.outcome).lower() if last is plan.hexes[-1] else ""
    return (
        where,
        "" if heading is None else f"{round(heading) % 360:03}°",
        ", ".join(dict.fromkeys(str(weather) for row in rows for weather in row.weather)),
        "–".join(map(number_text, sorted({min(speeds), max(speeds)}))) if speeds else "",
        "—" if last.arrives is None else clock_text(last.arrives),
        f"{number_text(last.fuel)} oz",
        _counted(check_text(check) for row in rows for check in row.checks),
        ", ".join(filter(None, (*notes, rests, ending))),
    )


def hex_cells(plan: Plan, row: PlannedHex) -> tuple[str, ...]:
    """One cell for each of `COLUMNS`."""
    return _cells(plan, place_name(plan.world, row.hex), row.heading, (row,))


def leg_cells(plan: Plan, leg: Leg) -> tuple[str, ...]:
    """One cell for each of `COLUMNS`. A leg that the plan does not finish has no arrival."""
    world = plan.world
    (x0, y0), (x1, y1) = world.map.grid.centre(leg.start), world.map.grid.centre(leg.end)
    where = f"{place_name(world, leg.start)} → {place_name(world, leg.end)}"
    miles = f"{world.map.grid.distance(leg.start, leg.end) * MILES_PER_HEX:,} mi"
    cells = _cells(plan, where, math.degrees(math.atan2(x1 - x0, y0 - y1)), leg.hexes, miles)
    return cells if leg.hexes[-1].hex == leg.end else (*cells[:4], "—", *cells[5:])


def verdict_text(plan: Plan) -> str:
    place, clock = place_name(plan.world, plan.end.hex), clock_text(plan.end.clock)
    if plan.outcome == "arrived":
        return f"Arrives at {place} on {clock}."
    return f"{title_of(plan.outcome)} at {place} on {clock}." + f" {REASONS[plan.reason]}." * (plan.reason != "landed")


def totals_text(plan: Plan) -> str:
    """For example, "240 mi · 59 h 20 min (35 h 20 min aloft) · 111 oz · 2 camps"."""
    aloft = f" ({duration_text(plan.minutes_aloft)} aloft)" * (plan.minutes_aloft != plan.minutes)
    camps = f" · {len(plan.camps)} camp{'s' * (len(plan.camps) > 1)}" * bool(plan.camps)
    return f"{plan.miles:,} mi · {duration_text(plan.minutes)}{aloft} · {number_text(plan.fuel_oz)} oz{camps}"
