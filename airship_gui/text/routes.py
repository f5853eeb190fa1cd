"""Why there is no route, and what would open one."""

from airship_gui.planning.routing.obstacles import NoRoute
from airship_gui.text.places import place_name
from airship_gui.text.quantities import joined
from airship_gui.text.warnings import no_room, word_warning
from airship_gui.values import number_text
from airship_gui.voyage.state import State
from airship_gui.world.route_limits import RouteLimits
from airship_gui.world.ships import MOST_COURSE_HEXES
from airship_gui.world.world import World


def _limits_text(limits: RouteLimits, world: World) -> str:
    rated = "a vortex" if limits.most_ef < 0 else f"a vortex over EF{limits.most_ef}"
    kinds = (f"a zone of {world.book.kinds[kind].noun}" for kind in limits.avoid)
    return joined(limits.no_fly and "a no-fly hex", limits.most_ef < RouteLimits().most_ef and rated, *kinds, by=" or ")


def _fuel_text(refusal: NoRoute, state: State, world: World) -> str:
    tank = world.ship.full_tank
    if refusal.nearest and refusal.nearest != state.hex:
        return (
            f"the tank is too small. Fuel stops get the ship as near as {place_name(world, refusal.nearest)}, and "
            f"{number_text(tank)} oz goes no further. Add an airfield that sells fuel, or a bigger tank."
        )
    help = "Refuel first, or add" if state.fuel < tank and not state.aloft else "Add"
    return (
        f"the {number_text(state.fuel)} oz aboard runs out first, and no fuel stop in range helps. "
        f"{help} an airfield that sells fuel on the way."
    )


def no_route_text(refusal: NoRoute, state: State, world: World) -> str:
    place, warning = place_name(world, refusal.end), refusal.warning and word_warning(refusal.warning, world)
    in_range = " that the fuel allows" if refusal.fuel_matters else ""
    waiting = "Waiting up to two days does not help." if refusal.weather_moves else ""
    match refusal.cause:
        case "one_hex":
            return "The map has only one hex."
        case "engine_off":
            return "The engine is stopped. Start it first."
        case "cannot_leave":
            return f"{warning.text} {warning.help}" if warning else "The ship comes down before it can leave its hex."
        case "already_there":
            return f"The course ends in {place}, where the ship already is. End it somewhere else to find a route."
        case "no_landing":
            cause = f"the ship cannot land there, as {no_room(world, 'landing', refusal.end)}."
        case "no_fly":
            cause = "it is a no-fly hex."
        case "fuel":
            cause = _fuel_text(refusal, state, world)
        case "too_long":
            cause = f"the only way found is longer than the limit of {MOST_COURSE_HEXES:,} hexes, or cannot be flown."
        case "limits":
            cause = f"every way there{in_range} meets {_limits_text(refusal.limits, world)}, which the limits rule out."
            cause = joined(cause, waiting, by=" ")
        case "impossible":
            allowing = "To go that way all the same, allow impossible checks."
            cause = f"every way there{in_range} meets a check that no roll can pass."
            cause = joined(cause, warning and warning.text, waiting, allowing, by=" ")
        case "weather":
            example = warning and f"On the straight course: {warning.text}"
            cause = joined("the weather stops the ship on every way there.", example, waiting, by=" ")
    return f"No route to {place}: {cause}"
