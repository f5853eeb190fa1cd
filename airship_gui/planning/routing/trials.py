"""Flying a proposed course with the engine, which has the last word on it."""

from dataclasses import replace
from typing import NamedTuple

from airship_gui.hexes.grid import Hex
from airship_gui.planning.plan import Plan, make_plan, on_course
from airship_gui.planning.rehearsal import Check, check_in, rehearse
from airship_gui.planning.routing.obstacles import NoRoute
from airship_gui.voyage.state import State
from airship_gui.voyage.steering import course_ahead
from airship_gui.world.route_limits import RouteLimits
from airship_gui.world.ships import Wait
from airship_gui.world.world import World


class Proposal(NamedTuple):
    """From the hex that the ship is in or entering: ready for `Ship.plotted`, or `replot` on a voyage."""

    waypoints: tuple[Hex, ...]
    stops: tuple[Hex, ...] = ()
    waits: tuple[Wait, ...] = ()


def trial(state: State, world: World, proposal: Proposal) -> Plan:
    return make_plan(*on_course(state, world, *proposal))


def proposal_of(state: State, world: World) -> Proposal:
    """What is left of the ship's course."""
    ahead, course = course_ahead(state, world), world.ship.course
    stops = tuple(dict.fromkeys(world.path[at] for at in sorted(world.stop_indices) if at >= state.path_index))
    is_over = not state.aloft or state.phase == "leaving"
    stops = tuple(stop for stop in stops if stop in ahead[is_over:-1])
    return Proposal(
        ahead, stops, tuple(wait for wait in course.waits if wait.hex in ahead and wait.until > state.clock)
    )


def cut_short(plan: Plan) -> NoRoute:
    """For a ship that comes to grief before any choice of route could matter."""
    return NoRoute("cannot_leave", plan.world.path[-1], next(iter(plan.warnings), None))


def _has_a_choice(state: State) -> bool:
    settled = not (state.harm or state.reading or state.threat) and state.hold_until <= state.clock
    return settled and state.phase in ("ready", "camped", "centre", "leaving")


def setting_out(state: State, world: World, toward: Hex) -> tuple[State, World] | NoRoute:
    """Where every route begins, on the ground or at the end of the step under way, and a world with its orders."""
    if state.aloft and not state.engine_on:
        return NoRoute("engine_off", toward)
    state, world = on_course(state, world, (state.hex, toward))
    start = None
    for turn in rehearse(state, world):
        if start is None and _has_a_choice(turn.before):
            start = turn.before
        if start and (turn.after.path_index or start.aloft):
            return start, world
        if turn.after.outcome == "grounded" and start and start.ice:
            # Time on the ground clears it.
            return start, world
    return cut_short(make_plan(state, world))


def impossible_check(plan: Plan) -> Check | None:
    """The first that no roll can pass, of the takeoffs, the landings and the weather that a course is free to avoid."""
    for turn in plan.turns:
        before, roll = turn.before, turn.roll
        can_avoid = before.path_index or not before.came_from
        is_chosen = roll and roll.is_check and (before.maneuver or (roll.weather and can_avoid))
        if is_chosen and (check := check_in(turn)) and not check.chance:
            return check
    return None


def keeps_to(plan: Plan, limits: RouteLimits) -> bool:
    """The hex that the ship is already in or entering is not held against it, unless it hovers there."""
    if not limits.impossible_checks and impossible_check(plan):
        return False
    if replace(limits, impossible_checks=False) == RouteLimits():
        return True
    for before, after, _, _ in plan.turns:
        enters = after.came_from and not before.came_from
        if (after.path_index or not after.came_from) and (enters or (after.reading and not before.reading)):
            sky = plan.world.forecast.sky(after.hex, after.clock)
            met = sky.weathers if enters else [due.weather for due in sky.checks if due.check.every == "hour"]
            if (enters and after.hex in limits.no_fly) or any(map(limits.bars, met)):
                return False
    return True
