"""The fastest and the safest course to a hex, or what stands in the way of any."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import Literal, NamedTuple, TypeAlias

from airship_gui.hexes.grid import Hex
from airship_gui.planning.odds.odds import Odds, find_odds
from airship_gui.planning.plan import Plan, Summary
from airship_gui.planning.progress import Progress, no_progress, part_of
from airship_gui.planning.routing.airspace import Airspace
from airship_gui.planning.routing.frozen import frozen_route, waypoints_for
from airship_gui.planning.routing.fuel_stops import route_with_stops
from airship_gui.planning.routing.obstacles import NoRoute
from airship_gui.planning.routing.skies import Tops
from airship_gui.planning.routing.trials import cut_short, keeps_to, setting_out, trial
from airship_gui.planning.routing.wavefront import Wavefront
from airship_gui.rules.maneuvers import Orders
from airship_gui.values import Exact
from airship_gui.voyage.state import State
from airship_gui.voyage.steering import course_ahead
from airship_gui.world.route_limits import RouteLimits
from airship_gui.world.ships import MOST_COURSE_HEXES
from airship_gui.world.world import World

Goal: TypeAlias = Literal["fastest", "safest"]
# The minutes of flying that a whole hull is worth: one search for a modest detour, one for safety at any price.
_CAUTIONS = (3000, 1_000_000)
# Courses are judged on fewer voyages the longer they are, since each voyage then costs more.
_MOST_VOYAGES, _LEAST_VOYAGES, _HEXES_TO_FLY = 2000, 400, 200_000


class Route(NamedTuple):
    """From the hex that the ship is in or entering: ready for `Ship.plotted`, or `replot` on a voyage."""

    waypoints: tuple[Hex, ...]
    stops: tuple[Hex, ...]
    plan: Summary
    odds: Odds | None = None


def _route(plan: Plan, odds: Odds | None = None) -> Route:
    return Route(plan.world.ship.waypoints, plan.world.ship.course.stops, plan.summary, odds)


def _ran_dry(plan: Plan) -> bool:
    return any(event.reason in ("no_fuel", "adrift") for turn in plan.turns for event in turn.events)


class _Search:
    def __init__(self, state: State, world: World, limits: RouteLimits, end: Hex, leaving: State) -> None:
        self.state, self.world, self.limits, self.end = state, world, limits, end
        self.leaving = leaving
        self.space = Airspace(world, limits, self.leaving.clock, self.leaving.ice)
        self.dry_from: Hex | None = None
        self._flown: dict[object, Plan] = {}

    @cached_property
    def _sky_now(self) -> Tops:
        return self.space.skies.everywhere(float(self.leaving.clock))

    def _fly(self, waypoints: tuple[Hex, ...] | None, stops: tuple[Hex, ...] = ()) -> Iterator[Plan]:
        if waypoints and self.world.map.grid.path_length(waypoints) <= MOST_COURSE_HEXES:
            if (waypoints, stops) not in self._flown:
                self._flown[waypoints, stops] = trial(self.state, self.world, waypoints, stops)
            yield self._flown[waypoints, stops]

    def _will_do(self, plan: Plan) -> bool:
        return plan.outcome == "arrived" and keeps_to(plan, self.limits)

    def _wave(self, caution: float, progress: Progress, bound: float = math.inf) -> tuple[Hex, ...] | None:
        wave = Wavefront(self.space, caution, self.leaving)
        wave.spread(progress, self.end, bound)
        return waypoints_for(self.space.grid, path) if (path := wave.path_to(self.end)) else None

    def plans(self, caution: float, progress: Progress) -> list[Plan]:
        """The courses worth weighing that arrive within the limits."""
        space, state = self.space, self.state
        plans = list(self._fly(frozen_route(space, self._sky_now, caution, state.hex, self.end)))
        exact = space.skies.still and not space.ices and not state.boost
        if exact and all(map(self._will_do, plans)):
            return plans
        found, plans = plans, [*plans, *self._fly((state.hex, self.end))]
        if (ahead := course_ahead(state, self.world))[-1] == self.end:
            plans += self._fly(ahead, tuple(stop for stop in self.world.ship.course.stops if stop in ahead[1:-1]))
        if not exact:
            times = [float(plan.minutes_aloft) for plan in plans if self._will_do(plan) and not caution]
            found = list(self._fly(self._wave(caution, part_of(progress, 0, 2), min(times, default=math.inf))))
            plans += found
        if any(map(_ran_dry, found)):
            plan, self.dry_from = route_with_stops(
                space, caution, state, self.leaving, self.end, part_of(progress, 1, 2)
            )
            plans += [plan] if plan else []
        return [plan for plan in plans if self._will_do(plan)]

    def has_a_way(self, progress: Progress) -> bool:
        """Fuel aside."""
        space, caution = self.space, 0
        if space.skies.still and not space.ices:
            return bool(frozen_route(space, self._sky_now, caution, self.state.hex, self.end))
        return bool(self._wave(caution, progress))


def _obstacle(search: _Search, progress: Progress) -> NoRoute:
    """Found by lifting the limits one after another until a way opens."""
    end, limits, free = search.end, search.limits, RouteLimits()
    if search.dry_from:
        return NoRoute("fuel", end, nearest=search.dry_from)
    if search.has_a_way(progress):
        return NoRoute("too_long", end)
    refusal = NoRoute("weather", end, weather_moves=not search.space.skies.still)
    lifts = [
        (RouteLimits(no_fly=limits.no_fly), replace(limits, no_fly=free.no_fly)),
        (RouteLimits(most_ef=limits.most_ef), replace(limits, most_ef=free.most_ef)),
        *(
            (RouteLimits(avoid=(kind,)), replace(limits, avoid=tuple(set(limits.avoid) - {kind})))
            for kind in limits.avoid
        ),
        (limits, free),
    ]
    for blocking, lifted in lifts:
        if lifted != limits and _Search(search.state, search.world, lifted, end, search.leaving).has_a_way(progress):
            return refusal._replace(cause="limits", limits=blocking)
    return refusal._replace(warning=next(iter(trial(search.state, search.world, (end,)).warnings), None))


def _safest(plans: list[Plan], progress: Progress) -> Route:
    """The likeliest to arrive; of those that the sample cannot tell apart, the least damaged, then the fastest."""
    distinct = list({(plan.world.path, plan.world.ship.course.stops): plan for plan in reversed(plans)}.values())
    voyages = max(_LEAST_VOYAGES, min(_MOST_VOYAGES, _HEXES_TO_FLY // len(plans[0].world.path)))
    routes = [
        (find_odds(plan.start, plan.world, voyages, progress=part_of(progress, at, len(distinct))), plan)
        for at, plan in enumerate(distinct)
    ]
    best = max((odds for odds, _ in routes), key=lambda odds: odds.share("arrived"))
    good_enough = best.share("arrived") - best.margin("arrived") / 2

    def harm_then_time(odds: Odds, plan: Plan) -> tuple[int, Exact]:
        # Only damage on the way counts: at the two ends, what differs between courses is mostly luck.
        ends = plan.start.hex, plan.end.hex
        return sum(damage for hex, damage in odds.damage_by_hex.items() if hex not in ends), plan.minutes_aloft

    likeliest = (route for route in routes if route[0].share("arrived") >= good_enough)
    odds, plan = min(likeliest, key=lambda route: harm_then_time(*route))
    return _route(plan, odds)


def find_route(
    state: State,
    world: World,
    limits: RouteLimits = RouteLimits(),
    goal: Goal = "fastest",
    end: Hex | None = None,
    progress: Progress = no_progress,
) -> Route | NoRoute:
    """To `end`, by default the course's last waypoint."""
    end = end or world.ship.waypoints[-1]
    if end == state.hex and not state.came_from:
        return NoRoute("already_there", end)
    if not world.can_land(end, world.ship.course.landing if end == world.path[-1] else Orders()):
        return NoRoute("no_landing", end)
    if end == state.hex:
        last_step = trial(state, world, (end,))
        return _route(last_step) if last_step.outcome == "arrived" else cut_short(last_step)
    if end in limits.no_fly:
        return NoRoute("no_fly", end)
    if isinstance(leaving := setting_out(state, world, end), NoRoute):
        return leaving
    search, parts = _Search(state, world, limits, end, leaving), 1 if goal == "fastest" else len(_CAUTIONS) + 2
    if not (plans := search.plans(0, part_of(progress, 0, parts))):
        return _obstacle(search, progress)
    fastest = min(
        plans, key=lambda plan: (plan.minutes_aloft, len(plan.world.stop_indices), len(plan.world.ship.waypoints))
    )
    if goal == "fastest":
        return _route(fastest)
    plans.insert(0, fastest)
    for at, caution in enumerate(_CAUTIONS, 1):
        plans += search.plans(caution, part_of(progress, at, parts))
    return _safest(plans, part_of(progress, parts - 1, parts))
