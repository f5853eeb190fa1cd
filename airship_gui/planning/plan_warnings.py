"""What is wrong with a plan: where, why, and what would help."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from airship_gui.hexes.grid import Hex
from airship_gui.planning.rehearsal import Check, Turn, check_in
from airship_gui.rules.maneuvers import run_needed_ft
from airship_gui.rules.rulebook import ManeuverKind
from airship_gui.values import Exact, number_text
from airship_gui.voyage.events import Reason
from airship_gui.voyage.phrases import REASONS, ROLL_NAMES, clock_text, roll_formula
from airship_gui.voyage.state import State
from airship_gui.world.world import World

_GROUNDED_HELP: dict[Reason, str] = {
    "no_fuel": "Refuel the ship.",
    "no_pilot": "Give one of the crew a Piloting modifier.",
    "broken": "Repair it first.",
    "hull": "Mend the hull first.",
}
_CHECK_HELP = {
    "vortex": "Plot around the vortex, or wait for it to pass.",
    "icing": "Plot around the icing, or bring a better caster.",
    "thaw": "Camp or land to clear the ice.",
}


class PlanWarning(NamedTuple):
    hex: Hex
    text: str
    help: str


def place_name(world: World, hex: Hex) -> str:
    """For example, "Abbey (0601)", or just the number where there is no airfield."""
    airfield, label = world.airfield_at.get(hex), world.map.label(hex)
    return f"{airfield.name} ({label})" if airfield else label


def no_room(world: World, kind: ManeuverKind, hex: Hex) -> str:
    """Why a hex allows no legal attempt, as part of a sentence."""
    if not (airfield := world.airfield_at.get(hex)):
        return f"it is {world.map.terrain[hex]}, with no airfield"
    longest = max((runway.length_ft for runway in airfield.runways_for(world.ship.beam_ft(world.book))), default=0)
    needed = run_needed_ft(world.book, kind, world.airframe.squares, short=True)
    return f"its longest run is {number_text(longest)} ft, and the ship needs {number_text(needed)} ft"


def _room_help(world: World, hex: Hex) -> str:
    return "Lengthen the runway" if hex in world.airfield_at else "Add an airfield"


def _speed_help(state: State, world: World, wanted: Exact) -> str:
    book, ship = world.book, world.ship
    if state.ice:
        return "Plot around the icing." if ship.caster else "Plot around the icing, or bring someone with Arcana."
    air = ship.airspeed(book, 0, state.boost)
    short, load = wanted - air.total, -sum(term.value for term in air.terms if term.rule == "load")
    if short <= 0:
        return "Plot around the headwind, or wait for it to drop." if state.aloft else "Order a faster takeoff."
    if short <= load:
        # The load's penalty goes by whole steps, so the last pound of a step is what counts.
        allowance = book.allowance_lb if ship.allowance_lb is None else ship.allowance_lb
        limit = allowance + ((load - short) // book.load_penalty + 1) * book.load_step_lb
        return f"Leave {number_text(math.floor(ship.load_lb - limit) + 1)} lb behind."
    return f"It needs {number_text(short)} more Speed: use a boost or a faster ship."


def _cannot_take_off(state: State, world: World, reason: Reason) -> tuple[str, str]:
    if reason == "no_takeoff":
        return no_room(world, "takeoff", state.hex), f"{_room_help(world, state.hex)}, or use another hex."
    if reason == "too_slow":
        air, needed = world.ship.airspeed(world.book, state.ice, state.boost), world.book.takeoff_speed
        speed = f"airspeed is {air}" if air.total < needed else "the speed ordered is too low"
        return f"{speed}, and a takeoff needs {needed}", _speed_help(state, world, needed)
    return REASONS[reason][0].lower() + REASONS[reason][1:], _GROUNDED_HELP.get(reason, "")


def _dry_tank(state: State, world: World) -> PlanWarning:
    left = len(world.path) - 1 - state.path_index
    short = f", {left:,} {'hex' if left == 1 else 'hexes'} short of the end" if left else ""
    sellers = (hex for hex in reversed(world.path[1 : state.path_index]) if _sells_fuel(world, hex))
    seller = next((hex for hex in sellers if hex not in world.ship.course.stops), None)
    return PlanWarning(
        state.hex,
        f"The tank runs dry in {place_name(world, state.hex)} on {clock_text(state.clock)}{short}.",
        f"Make {place_name(world, seller)} a fuel stop." if seller else "Carry more fuel, or add a fuel stop.",
    )


def _sells_fuel(world: World, hex: Hex) -> bool:
    return hex in world.airfield_at and world.airfield_at[hex].sells_fuel


def _stall(state: State, world: World) -> PlanWarning:
    speeds, needed = state.speeds(world), world.book.stall_speed
    cause = f"airspeed is {speeds.air}" if speeds.airspeed < needed else f"with the wind, speed is {speeds.ground}"
    text = f"It will stall in {place_name(world, state.hex)}: {cause}, and flight needs {needed}."
    return PlanWarning(state.hex, text, _speed_help(state, world, needed) if state.engine_on else "Start the engine.")


def _cannot_land(world: World, hex: Hex, otherwise: str) -> PlanWarning:
    text = f"It cannot land at {place_name(world, hex)}: {no_room(world, 'landing', hex)}."
    return PlanWarning(hex, text, f"{_room_help(world, hex)}, or {otherwise}.")


def _impossible(check: Check, world: World) -> PlanWarning:
    dc = number_text(max(dc.total for dc in check.dcs))
    return PlanWarning(
        check.hex,
        f"{ROLL_NAMES[check.kind]} at {place_name(world, check.hex)}: "
        f"no roll can pass, with {roll_formula(check.roll)} against DC {dc}.",
        _CHECK_HELP.get(check.kind, "Choose an easier field or a calmer hour, or a better pilot."),
    )


def _cannot_leave_again(state: State, world: World) -> Iterator[PlanWarning]:
    place, airspeed = place_name(world, state.hex), world.speeds(None, 0).airspeed
    if not world.approach("takeoff", state.hex, state.clock, airspeed):
        cause, help = _cannot_take_off(state, world, "no_takeoff")
    elif airspeed < world.book.takeoff_speed and not world.ship.buoyant:
        cause, help = _cannot_take_off(state._replace(ice=0), world, "too_slow")
    elif state.fuel < world.ship.fuel_oz_per_hour and not _sells_fuel(world, state.hex):
        cause, help = "the tank will be dry, and no fuel is sold there", "Carry more fuel, or end where it is sold."
    else:
        return
    yield PlanWarning(state.hex, f"It cannot leave {place} again: {cause}.", help)


def _ending(turn: Turn, world: World) -> Iterator[PlanWarning]:
    state, reason, place = turn.before, turn.events[-1].reason, place_name(world, turn.before.hex)
    if turn.after.outcome == "arrived":
        yield from _cannot_leave_again(turn.after, world)
        return
    if turn.after.outcome == "grounded" and reason and reason != "no_course":
        cause, help = _cannot_take_off(state, world, reason)
        if state.maneuver and reason == "broken":
            help = "Take the hazard out of the takeoff's orders."
        yield PlanWarning(state.hex, f"It cannot take off from {place}: {cause}.", help)
    elif reason in ("adrift", "no_fuel"):
        yield _dry_tank(state, world)
    elif reason == "no_headway":
        text = f"No headway in {place}: ground speed is {state.speeds(world).ground}."
        yield PlanWarning(state.hex, text, "Plot around the weather, wait for it to change, or lighten the ship.")
    if len(world.path) > 1 and not world.approach("landing", world.path[-1], state.clock, 0):
        yield _cannot_land(world, world.path[-1], "end the course somewhere else")


def warnings_for(turns: Sequence[Turn], world: World) -> Iterator[PlanWarning]:
    """In the order that the ship meets them. A check that cannot be passed is named once for each zone or field."""
    named = set()
    for turn in turns:
        state = turn.before
        check = check_in(turn)
        if check and check.dcs and (key := (check.kind, check.roll.sources)) not in named and not check.chance:
            named.add(key)
            yield _impossible(check, world)
        if state.phase == "stopped" and not _sells_fuel(world, state.hex):
            text = f"No fuel is sold at the stop in {place_name(world, state.hex)}."
            yield PlanWarning(state.hex, text, "Stop at an airfield that sells it.")
        for event in turn.events:
            if event.kind == "no_stop":
                yield _cannot_land(world, state.hex, "stop somewhere else")
            elif event.kind == "forced":
                warning = _stall(state, world) if event.reason == "stall" else _dry_tank(state, world)
                if not world.approach("landing", state.hex, state.clock, 0):
                    warning = warning._replace(text=f"{warning.text} With nowhere to land, it will crash.")
                yield warning
    if turns:
        yield from _ending(turns[-1], world)
