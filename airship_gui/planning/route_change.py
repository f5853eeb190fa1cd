"""The odds of routes on offer and of the course that one replaces, to the same margin as the window's own."""

from collections.abc import Iterator
from typing import NamedTuple

from airship_gui.planning.odds.odds import FINE_MARGIN, Odds, find_odds
from airship_gui.planning.plan import Summary, make_plan, on_course
from airship_gui.planning.progress import Progress, no_progress, part_of
from airship_gui.planning.routing.obstacles import NoRoute
from airship_gui.planning.routing.routes import Alternative, Route, find_alternatives
from airship_gui.planning.routing.trials import keeps_to
from airship_gui.voyage.state import State
from airship_gui.world.route_limits import RouteLimits
from airship_gui.world.world import World


class RouteChange(NamedTuple):
    """`broke_limits` says that the old course was ruled out, which is how a route can be the worse of the two."""

    route: Route
    odds: Odds
    old_plan: Summary
    old_odds: Odds
    broke_limits: bool


def _odds(state: State, world: World, route: Route | None, damage_so_far: int, progress: Progress) -> Odds:
    """With no route, of the course as it is plotted."""
    if route and not route.is_plotted:
        state, world = on_course(state, world, *route.course)
    return find_odds(state, world, damage_so_far=damage_so_far, progress=progress, margin=FINE_MARGIN)


def weigh_change(
    state: State,
    world: World,
    route: Route,
    limits: RouteLimits,
    damage_so_far: int = 0,
    progress: Progress = no_progress,
) -> RouteChange:
    """`state` and `world` are from before the route was taken."""
    odds = old_odds = _odds(state, world, None, damage_so_far, part_of(progress, 0, 2))
    if not route.is_plotted:
        odds = _odds(state, world, route, damage_so_far, part_of(progress, 1, 2))
    old = make_plan(state, world)
    return RouteChange(route, odds, old.summary, old_odds, not keeps_to(old, limits))


def stream_alternatives(
    state: State, world: World, limits: RouteLimits, damage_so_far: int = 0, progress: Progress = no_progress
) -> Iterator[tuple[Alternative, ...] | NoRoute]:
    """First with the search's rough odds, then the same routes with finer ones."""
    found = find_alternatives(state, world, limits, progress)
    yield found
    if not isinstance(found, NoRoute):
        yield tuple(each._replace(odds=_odds(state, world, each.route, damage_so_far, progress)) for each in found)
