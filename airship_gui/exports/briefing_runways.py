"""The briefing's runways: a diagram, the DCs and the chances for the takeoff, each stop or wait, and the landing."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from PySide6.QtCore import QRectF

from airship_gui.drawing.runway_inset import inset_for, paint_printed_inset
from airship_gui.exports.markup import BAD, QUIET, Text, heading_row, paragraph, table
from airship_gui.exports.pages import Drawings
from airship_gui.exports.text import in_order
from airship_gui.hexes.grid import Hex
from airship_gui.planning.plan import Plan
from airship_gui.planning.runways import RunwayChances, runway_chances, runway_to_show
from airship_gui.rules.maneuvers import Orders
from airship_gui.rules.rulebook import ManeuverKind
from airship_gui.text.dates import clock_text
from airship_gui.text.nav_log import wait_text
from airship_gui.text.places import place_name
from airship_gui.text.quantities import capitalized, figure_text, joined
from airship_gui.text.runways import ending_text, runway_chances_text
from airship_gui.text.warnings import no_room
from airship_gui.values import number_text
from airship_gui.voyage.state import State
from airship_gui.world.world import World

_DIAGRAM_WIDTH, _DIAGRAM_HEIGHT, _GAP = 384, 172, 16


class _Attempt(NamedTuple):
    """A takeoff or a landing. `state` is None if the plan never tries it."""

    kind: ManeuverKind
    hex: Hex
    orders: Orders
    state: State | None
    purpose: str = ""


def _attempts(plan: Plan) -> Iterator[_Attempt]:
    world, start, course = plan.world, plan.start, plan.world.ship.course
    tried: dict[tuple[int, ManeuverKind], State] = {}
    for turn in plan.turns:
        if maneuver := turn.after.maneuver:
            tried.setdefault((turn.after.path_index, maneuver.kind), turn.after)
    if not start.aloft:
        orders = Orders() if start.path_index else course.takeoff
        yield _Attempt("takeoff", start.hex, orders, tried.get((start.path_index, "takeoff")))
    waits = {row.path_index: row.wait for row in plan.hexes if row.wait and (row.path_index, "landing") in tried}
    stops = {at for at in world.waypoint_indices[1:-1] if world.path[at] in course.stops}
    for at in sorted({*stops, *waits} - {len(world.path) - 1}):
        if at >= start.path_index + (not start.aloft):
            wait = at in waits and capitalized(wait_text(waits[at], world.book.calendar))
            purpose = joined(at in stops and "Fuel stop", wait, by=". ")
            kinds: tuple[ManeuverKind, ...] = "landing", "takeoff"
            yield from (_Attempt(kind, world.path[at], Orders(), tried.get((at, kind)), purpose) for kind in kinds)
    yield _Attempt("landing", world.path[-1], course.landing, tried.get((len(world.path) - 1, "landing")))


def _details(world: World, hex: Hex, option: RunwayChances | None, kind: ManeuverKind) -> Iterator[Text]:
    if option is None or option.approach.fit == "too short":
        yield Text(f"No legal {kind}: {no_room(world, kind, hex)}.", color=BAD)
        return
    way = option.approach
    wind = f"a {way.crosswind.strength} crosswind" if way.crosswind else "no crosswind"
    ground = "".join(f", {each} ground" for each in way.runway.ground) if way.runway else ""
    yield Text(f"At speed {number_text(way.speed)}, with {wind}{ground}.", 9)
    dcs = [dc for dc in (way.routine, option.difficult) if dc]
    yield from (Text(f"{dc.name}: {figure_text(dc)}", 9, bold=True) for dc in dcs)
    if dcs:
        yield Text(runway_chances_text(option), 9)
        yield Text(f"In the end: {ending_text(kind, option.in_the_end)}", 9)
    else:
        yield Text("No roll is needed.", 9)


def _attempt_row(plan: Plan, attempt: _Attempt, drawings: Drawings) -> str:
    world, (kind, hex, orders, tried, purpose) = plan.world, attempt
    state = tried or (plan.start if hex == plan.start.hex else plan.end)
    options = runway_chances(world, hex, kind, state.clock, orders, state.ice, state.boost)
    option = runway_to_show(options) if options else None
    when = clock_text(tried.clock, world.book.calendar) if tried else "Not made in this plan"
    lines = [
        Text(f"{kind.capitalize()} at {place_name(world, hex)}", 13, bold=True, serif=True),
        Text(joined(when, purpose), 9, QUIET),
        *_details(world, hex, option, kind),
    ]
    text = "".join(map(paragraph, lines))
    if option is None:
        return f'<tr><td colspan="2" style="padding: 3px 0 6px 0">{text}</td></tr>'
    inset, area = inset_for(world, option.approach, hex), QRectF(0, 0, _DIAGRAM_WIDTH, _DIAGRAM_HEIGHT)
    inset = replace(inset, title=in_order(inset.title))
    diagram = drawings.add(_DIAGRAM_WIDTH, _DIAGRAM_HEIGHT + 6, lambda on: paint_printed_inset(on, area, inset))
    return f'<tr><td width="{_DIAGRAM_WIDTH + _GAP}">{diagram}</td><td style="padding-top: 3px">{text}</td></tr>'


def runways_html(plan: Plan, drawings: Drawings) -> str:
    """A table for each attempt, so that a page can end between two but not within one."""
    rows = [_attempt_row(plan, attempt, drawings) for attempt in _attempts(plan)]
    rows[0] = heading_row("Runways", 2, "To scale. “In the end” allows for hazards and further tries.") + rows[0]
    return "".join(table([each]) for each in rows)
