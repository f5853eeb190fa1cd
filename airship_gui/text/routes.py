"""Routes in words: what one offers and changes, what the limits rule out, and why there is none."""

import math
from collections.abc import Sequence

from airship_gui.planning.route_change import RouteChange
from airship_gui.planning.routing.obstacles import NoRoute
from airship_gui.planning.routing.routes import Goal, Route
from airship_gui.rules.rulebook import Rulebook
from airship_gui.text.dates import clock_text
from airship_gui.text.nav_log import placed_wait_text
from airship_gui.text.odds import chance_text
from airship_gui.text.places import place_name, short_name
from airship_gui.text.quantities import capitalized, count_text, duration_text, joined, percent_text, title_of
from airship_gui.text.warnings import no_room, word_warning
from airship_gui.values import number_text
from airship_gui.voyage.state import State
from airship_gui.world.route_limits import RouteLimits
from airship_gui.world.ships import MOST_COURSE_HEXES
from airship_gui.world.world import World

_VIRTUES: dict[Goal, str] = {"fastest": "quick", "safest": "safe", "cheapest": "cheap on fuel"}
# A flight this much longer than the flying day has gone through a night.
_MISSED_CAMP_HOURS = 6


def goals_text(goals: Sequence[Goal]) -> str:
    """An alternative's name: "Safe", or "Quick and cheap on fuel"."""
    *others, last = (_VIRTUES[goal] for goal in goals)
    return capitalized(joined(", ".join(others), last, by=" and "))


def rests_text(route: Route, world: World) -> str:
    """One stop or wait is named, and more are counted. `rest_lines` names them all."""
    stops, waits, camps = route.course.stops, route.course.waits, route.plan.camps
    if len(stops) + len(waits) == 1:
        parts = rest_lines(route, world)
    else:
        parts = [count_text(len(each), noun) for each, noun in ((stops, "fuel stop"), (waits, "wait")) if each]
    return capitalized(joined(*parts, camps and count_text(len(camps), "camp"), by=", ")) or "No stops or waits"


def rest_lines(route: Route, world: World) -> list[str]:
    stops = (f"refuel at {short_name(world, hex)}" for hex in route.course.stops)
    return [*stops, *(placed_wait_text(wait, world) for wait in route.course.waits)]


def route_text(goal: Goal, route: Route, world: World) -> str:
    """What is known of a route before its odds are."""
    opening = f"This course is already the {goal}" if route.is_plotted else f"{goal.capitalize()} route"
    stops, waits = len(route.course.stops), len(route.course.waits)
    rests = joined(stops and count_text(stops, "fuel stop"), waits and count_text(waits, "wait"), by=" and ")
    arrival = f"arrives {clock_text(route.plan.ends, world.book.calendar)}"
    sentence = f"{opening}: {joined(arrival, rests, by=', with ')}."
    is_long = route.plan.longest_aloft >= (world.book.day_hours + _MISSED_CAMP_HOURS) * 60
    if is_long and world.ship.course.night != "fly":
        return f"{sentence} It passes no easy camp, and stays aloft for {duration_text(route.plan.longest_aloft)}."
    return sentence


def _difference_text(change: RouteChange) -> str:
    (_, new, _), odds, old, old_odds, broke_limits = change
    chance, old_chance = (percent_text(each.share("arrived")) for each in (odds, old_odds))
    if old.outcome != "arrived":
        return f"On the old course the ship ends up {title_of(old.outcome).lower()} ({old_chance} chance to arrive)."
    later, more = math.floor(new.ends) - math.floor(old.ends), new.fuel_oz - old.fuel_oz
    damage, old_damage = (round(each.mean_hull_damage) for each in (odds, old_odds))
    differences = (
        f"{duration_text(max(later, -later))} {'later' if later > 0 else 'sooner'}" if later else "the same arrival",
        "the same chance" if chance == old_chance else f"chance {old_chance} → {chance}",
        damage != old_damage and f"average damage {old_damage:,} → {damage:,}",
        more and f"{number_text(max(more, -more))} oz {'more' if more > 0 else 'less'} fuel",
    )
    old_course = "the old course, which the limits rule out" if broke_limits else "the old course"
    return f"Against {old_course}: {joined(*differences, by=', ')}."


def change_text(goal: Goal, change: RouteChange, world: World) -> str:
    summary = f"{route_text(goal, change.route, world)} {chance_text(change.odds, world)}"
    return summary if change.route.is_plotted else f"{summary}\n{_difference_text(change)}"


def ruled_out(limits: RouteLimits, book: Rulebook) -> list[str]:
    """All that routes keep out of, each in a word or two."""
    vortices = "vortices" if limits.most_ef < 0 else f"vortices over EF{limits.most_ef}"
    parts = (
        *(book.kinds[kind].noun for kind in limits.avoid),
        limits.most_ef < RouteLimits().most_ef and vortices,
        bool(limits.no_fly) and "no-fly hexes",
        not limits.impossible_checks and "impossible checks",
    )
    return [part for part in parts if part]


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
