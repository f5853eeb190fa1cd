"""What is wrong with a plan, and what would help."""

from typing import NamedTuple

from airship_gui.hexes.grid import Hex
from airship_gui.planning.plan_warnings import PlanWarning
from airship_gui.rules.maneuvers import run_needed_ft
from airship_gui.rules.rulebook import ManeuverKind
from airship_gui.text.dates import clock_text
from airship_gui.text.log import REASONS
from airship_gui.text.places import place_name
from airship_gui.text.quantities import capitalized, count_text, figure_text
from airship_gui.text.rolls import roll_formula, roll_name
from airship_gui.text.weather import weather_text
from airship_gui.values import Exact, number_text
from airship_gui.voyage.events import Reason
from airship_gui.voyage.prompts import Roll
from airship_gui.voyage.state import State
from airship_gui.world.loads import excess_lb
from airship_gui.world.world import World

_GROUNDED_HELP: dict[Reason | None, str] = {
    "no_fuel": "Refuel the ship.",
    "no_pilot": "Give one of the crew a Piloting modifier.",
    "pilots_down": "Heal a pilot, or wait while they rest.",
    "broken": "Repair it first.",
    "hull": "Mend the hull first.",
}


class WordedWarning(NamedTuple):
    hex: Hex
    text: str
    help: str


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
    if (short := wanted - air.total) <= 0:
        return "Plot around the headwind, or wait for it to drop." if state.aloft else "Order a faster takeoff."
    if (excess := excess_lb(ship, book, wanted, state.boost)) is not None:
        return f"Leave {number_text(excess)} lb behind."
    return f"It needs {number_text(short)} more Speed: use a boost or a faster ship."


def _cannot_take_off(state: State, world: World, reason: Reason | None) -> tuple[str, str]:
    if reason == "no_takeoff":
        return no_room(world, "takeoff", state.hex), f"{_room_help(world, state.hex)}, or use another hex."
    if reason == "too_slow":
        air, needed = world.ship.airspeed(world.book, state.ice, state.boost), world.book.takeoff_speed
        speed = f"airspeed is {figure_text(air)}" if air.total < needed else "the speed ordered is too low"
        return f"{speed}, and a takeoff needs {needed}", _speed_help(state, world, needed)
    cause, help = REASONS[reason or "broken"], _GROUNDED_HELP.get(reason, "")
    if state.maneuver and reason == "broken":
        help = "Take the hazard out of the takeoff's orders."
    return cause[0].lower() + cause[1:], help


def _dry_tank(warning: PlanWarning, world: World, place: str) -> tuple[str, str]:
    short = f", {count_text(warning.hexes_short, 'hex', 'hexes')} short of the end" if warning.hexes_short else ""
    help = f"Make {place_name(world, warning.seller)} a fuel stop." if warning.seller else ""
    when = clock_text(warning.state.clock, world.book.calendar)
    return f"The tank runs dry in {place} on {when}{short}.", help or "Carry more fuel, or add a fuel stop."


def _stall(state: State, world: World, place: str) -> tuple[str, str]:
    speeds, needed = state.speeds(world), world.book.stall_speed
    cause = f"with the wind, speed is {figure_text(speeds.ground)}"
    if speeds.airspeed < needed:
        cause = f"airspeed is {figure_text(speeds.air)}"
    help = _speed_help(state, world, needed) if state.engine_on else "Start the engine."
    return f"It will stall in {place}: {cause}, and flight needs {needed}.", help


def _impossible(roll: Roll, world: World, place: str) -> tuple[str, str]:
    against = f" against DC {number_text(max(dc.total for dc in roll.dcs))}" if roll.dcs else ""
    name = roll_name(roll.kind, roll.weather, world.book)
    text = f"{name} at {place}: no roll can pass, with {roll_formula(roll)}{against}."
    if roll.weather:
        kind = world.book.kinds[roll.weather.kind]
        remedy = "bring a better caster" if kind.check and kind.check.skill == "arcana" else "wait for it to pass"
        return text, f"Plot around the {kind.noun}, or {remedy}."
    if roll.kind == "thaw":
        return text, "Camp or land to clear the ice."
    return text, "Choose an easier field or a calmer hour, or a better pilot."


def _words(warning: PlanWarning, world: World) -> tuple[str, str]:
    state, place = warning.state, place_name(world, warning.hex)
    match warning.kind:
        case "impossible" if warning.roll:
            return _impossible(warning.roll, world, place)
        case "threat" if state.threat:
            weather = capitalized(weather_text(state.threat, world.book))
            when = clock_text(state.clock, world.book.calendar)
            text = f"{weather} reaches the ship on the ground in {place} on {when}."
            return text, "Rest somewhere else, or fly through the night."
        case "back_for_fuel":
            return f"The course comes back to {place} for fuel.", "Refuel before leaving, and find the route again."
        case "no_fuel_sold":
            return f"No fuel is sold at the stop in {place}.", "Stop at an airfield that sells it."
        case "no_stop" | "no_landing":
            otherwise = "stop" if warning.kind == "no_stop" else "end the course"
            help = f"{_room_help(world, warning.hex)}, or {otherwise} somewhere else."
            return f"It cannot land at {place}: {no_room(world, 'landing', warning.hex)}.", help
        case "dry_tank":
            return _dry_tank(warning, world, place)
        case "stall":
            return _stall(state, world, place)
        case "no_headway":
            text = f"No headway in {place}: ground speed is {figure_text(state.speeds(world).ground)}."
            return text, "Plot around the weather, wait for it to change, or lighten the ship."
        case "stranded" if warning.reason == "no_fuel":
            text = f"It cannot leave {place} again: the tank will be dry, and no fuel is sold there."
            return text, "Carry more fuel, or end where it is sold."
    cause, help = _cannot_take_off(state, world, warning.reason)
    opening = f"leave {place} again" if warning.kind == "stranded" else f"take off from {place}"
    return f"It cannot {opening}: {cause}.", help


def word_warning(warning: PlanWarning, world: World) -> WordedWarning:
    """Any world with the plan's map and ship will do, whatever its course."""
    text, help = _words(warning, world)
    if warning.crashes:
        text += " With nowhere to land, it will crash."
    return WordedWarning(warning.hex, text, help)
