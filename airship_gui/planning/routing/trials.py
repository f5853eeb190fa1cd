"""Flying a proposed course with the engine, which has the last word on it."""

from collections.abc import Sequence

from airship_gui.hexes.grid import Hex
from airship_gui.planning.plan import Plan, make_plan, on_course
from airship_gui.planning.rehearsal import rehearse
from airship_gui.planning.routing.obstacles import NoRoute
from airship_gui.voyage.state import State
from airship_gui.world.route_limits import RouteLimits
from airship_gui.world.world import World


def about_to_leave(state: State, world: World, path_index: int = 0) -> State | None:
    """The ship aloft, rested and paid up, as it leaves that place on its course. None if it never does."""
    return next((turn.before for turn in rehearse(state, world) if turn.after.path_index > path_index), None)


def cut_short(plan: Plan) -> NoRoute:
    """For a ship that comes to grief before any choice of route could matter."""
    return NoRoute("cannot_leave", plan.world.path[-1], next(iter(plan.warnings), None))


def setting_out(state: State, world: World, toward: Hex) -> State | NoRoute:
    """Where every route begins: after the takeoff, or at the end of the step under way."""
    if state.aloft and not state.engine_on:
        return NoRoute("engine_off", toward)
    trip = on_course(state, world, (state.hex, toward))
    if leaving := about_to_leave(*trip):
        return leaving
    return cut_short(make_plan(*trip))


def keeps_to(plan: Plan, limits: RouteLimits) -> bool:
    """The hex that the ship is already in or entering is not held against it."""
    if limits == RouteLimits():
        return True
    for before, after, _, _ in plan.turns:
        if after.came_from and after.path_index and (before.came_from is None or before.read_at != after.read_at):
            sky = plan.world.forecast.sky(after.hex, after.read_at)
            met = (
                sky.weathers
                if before.came_from is None
                else [due.weather for due in sky.checks if due.check.every == "hour"]
            )
            if after.hex in limits.no_fly or any(map(limits.bars, met)):
                return False
    return True


def trial(state: State, world: World, waypoints: Sequence[Hex], stops: Sequence[Hex] = ()) -> Plan:
    return make_plan(*on_course(state, world, waypoints, stops))
