"""The courses worth weighing for a goal. Searches propose them, and the engine flies each."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from itertools import groupby

import numpy as np

from airship_gui.hexes.grid import Floats, Hex
from airship_gui.planning.plan import Plan
from airship_gui.planning.progress import Progress
from airship_gui.planning.routing import measures
from airship_gui.planning.routing.airspace import Airspace
from airship_gui.planning.routing.flights import (
    CLOCK,
    DAY_ENDS,
    DRY_AT,
    HEX,
    PLACE,
    RISK,
    ROWS,
    TAG,
    Flying,
    Move,
    Place,
    numbers,
    only,
)
from airship_gui.planning.routing.frozen import frozen_route, waypoints_for
from airship_gui.planning.routing.measures import Measure
from airship_gui.planning.routing.search import MOST_WAIT, Scope, Search, close_scope
from airship_gui.planning.routing.trials import Proposal, keeps_to, proposal_of, trial
from airship_gui.values import MOST_HOURS, Exact, exact
from airship_gui.voyage.state import State
from airship_gui.world.route_limits import RouteLimits
from airship_gui.world.ships import MOST_COURSE_HEXES, Wait
from airship_gui.world.world import World

# A close search covers about this many hexes, round the courses found so far.
CLOSE_HEXES = 400
# On a longer trip than this, waits and camps are searched only when no course is found without that.
LONG_TRIP = 150
# The minutes of flying that a whole hull is worth: one search for a modest detour, one for safety at any price.
_CAUTIONS = 3000, 300_000
# Arrivals this close may be a tie, which the odds then break.
_TIE_MINUTES = 0.5
# Of a route's first wait, in hours.
_NUDGES = Fraction(-1, 2), Fraction(1, 2), 1, 2
# A later landing is weighed too if it seems no riskier than the best by more than this.
_WORTH_A_LOOK = 0.1
_MOST_EXTRA_STOPS = 3


def ran_dry(plan: Plan) -> bool:
    return any(event.reason in ("no_fuel", "adrift") for turn in plan.turns for event in turn.events)


def _moved(wait: Wait, hours: Exact) -> Wait:
    return replace(wait, until_hour=min(max(0, exact(wait.until_hour + hours)), MOST_HOURS))


def course_of(search: Search, tag: float) -> Proposal:
    """The course that brings the engine to where one of a search's flights is."""
    space, path, stops, waits = search.flying.space, list[Hex](), list[Hex](), dict[Hex, Wait]()
    waypoints: list[Hex] = []
    for number, rows in groupby(search.way_to(int(tag)).tolist(), lambda row: row[0]):
        path.append(hex := space.hex(int(number)))
        pauses = False
        for _, place, move, clock in rows:
            pauses |= move != Move.NOTHING
            if move == Move.STOP:
                stops.append(hex)
            elif move == Move.WAIT:
                hour = min(MOST_HOURS, exact(Fraction(space.campaign_clock(clock), 60)))
                waits[hex] = Wait(hex, hour, place < Place.LANDED or (hex in waits and waits[hex].aloft))
        if pauses:
            waypoints[-1:], path = waypoints_for(space.grid, path) if path[1:] else path, [hex]
    waypoints[-1:] = waypoints_for(space.grid, path) if path[1:] else path
    return Proposal(tuple(waypoints), tuple(dict.fromkeys(stops)), tuple(waits.values()))


class Proposals:
    """`plans` grows with each search. `leaving` is the ship where its routes part, in a world with their orders."""

    def __init__(
        self,
        state: State,
        world: World,
        limits: RouteLimits,
        end: Hex,
        leaving: tuple[State, World],
        progress: Progress,
    ) -> None:
        self.state, self.world, self.limits, self.end, self._progress = state, world, limits, end, progress
        self.space = Airspace(leaving[1], limits, leaving[0])
        self._flying = Flying(self.space, leaving[0])
        self._starts = float(leaving[0].clock - self.space.midnight)
        self._steps = self.space.grid.distance(state.hex, end)
        self._step_minutes = float(world.book.step_effort) / max(float(world.airspeed()), world.book.stall_speed, 1)
        # Harm that only breaks ties, that counts for something, and that is shunned.
        self._safe = [measures.safe(world.ship.hull, for_harm) for for_harm in (0.005, 0.2, 20)]
        self._flown: dict[Proposal, Plan] = {}
        self._seen: set[Hex] = {state.hex}
        self.plans: list[Plan] = []
        self.stops_reached: set[Hex] = set()
        self.is_too_long = False
        self.plotted: Plan | None = None
        if (plotted := proposal_of(state, world)).waypoints[-1] == end:
            self.plotted = self.fly(plotted)

    def _will_do(self, plan: Plan) -> bool:
        return plan.outcome == "arrived" and keeps_to(plan, self.limits)

    def fly(self, proposal: Proposal) -> Plan:
        """A plan that arrives within the limits joins `plans`."""
        if proposal not in self._flown:
            self._progress(0)
            self._flown[proposal] = plan = trial(self.state, self.world, proposal)
            if self._will_do(plan):
                self.plans.append(plan)
        return self._flown[proposal]

    def _fly_all(self, proposals: Iterable[Proposal]) -> list[Plan]:
        plans = []
        for proposal in proposals:
            if self.space.grid.path_length(proposal.waypoints) <= MOST_COURSE_HEXES:
                plans.append(self.fly(proposal))
            else:
                self.is_too_long = True
        self._seen.update(*(plan.world.path for plan in plans))
        return plans

    @property
    def _earliest(self) -> float:
        return min((float(plan.end.clock - self.space.midnight) for plan in self.plans), default=math.inf)

    def _landings(self, search: Search, until_best: bool) -> Floats:
        """Every flight that lands at the end. With `until_best`, the search stops once no better one can."""
        found, orders = [np.empty((len(ROWS), 0))], self.space.world.ship.course.landing
        for flights in search.spread():
            self._progress(search.share)
            if (there := (flights[HEX] == search.end) & (flights[PLACE] < Place.LANDED.value)).any():
                flights = only(flights, there)
                flights[RISK] += self._flying.grounds.risks("landing", numbers(flights[HEX]), flights[CLOCK], orders)
                found.append(flights := only(flights, np.isfinite(flights[RISK])))
                if until_best:
                    best = search.scope.measures[0](flights).min(initial=math.inf)
                    search.bound = min(search.bound, best + _TIE_MINUTES)
        if search.scope.stops:
            self.stops_reached |= search.stops_made()
        return np.concatenate(found, axis=1)

    def _best(self, search: Search, landings: Floats, by: Sequence[Measure]) -> list[Proposal]:
        tags = dict.fromkeys(landings[TAG, measure(landings).argmin()] for measure in by if landings.size)
        return [course_of(search, tag) for tag in tags]

    def _with_fuel(self, measure: Measure, shares: Sequence[float]) -> list[Measure]:
        return [measures.with_fuel(measure, self._flying.full_tank * share) for share in shares]

    def _wide(self, measure: Measure, hovers: bool, bound: float = math.inf) -> list[Plan]:
        """Over the whole map: fuel aside and then, if that course runs dry, with stops."""
        by = [measure, *measures.with_little_ice(measure, self.space.most_ice)]
        search = Search(self._flying, Scope(by, hovers=hovers, needs_fuel=False), self.end)
        search.bound = bound
        plans = self._fly_all(self._best(search, self._landings(search, True), [measure]))
        if any(map(ran_dry, plans)):
            by += [measures.most_left(DRY_AT), *self._with_fuel(measure, (0.25, 0.5, 0.75))]
            search = Search(self._flying, Scope(by, hovers=hovers, stops=True), self.end)
            search.bound = bound
            plans += self._fly_all(self._best(search, self._landings(search, True), [measure]))
        return plans

    def _frozen(self, caution: float) -> list[Plan]:
        skies = self.space.skies.everywhere(self._starts + self.space.midnight)
        waypoints = frozen_route(self.space, skies, caution, self.state.hex, self.end)
        return self._fly_all([Proposal(waypoints)] if waypoints else [])

    def _close(self, horizon: float, by: Sequence[Measure], needs_fuel: bool = True) -> Search:
        by = [
            measures.earliest,
            *by,
            *measures.with_little_ice(measures.earliest, self.space.most_ice),
            measures.most_left(DRY_AT, horizon + MOST_WAIT),
        ]
        if self.space.world.ship.course.night == "camp":
            by += [measures.most_left(DAY_ENDS, horizon), measures.longest_day(horizon)]
        seen = self._seen | {
            *self.space.grid.line(self.state.hex, self.end),
            *(self.plotted.world.path if self.plotted in self.plans else ()),
        }
        scope = close_scope(by, self.space.around(seen, CLOSE_HEXES), self._starts, horizon, needs_fuel)
        return Search(self._flying, scope, self.end)

    @cached_property
    def _far_horizon(self) -> float:
        """Two days of waiting, and time enough for a slow trip."""
        slack = 1.5 if self.world.ship.course.night == "fly" else 3
        return self._starts + MOST_WAIT + (self._steps + 4) * self._step_minutes * slack

    def _shortened(self, plan: Plan, tick: float) -> None:
        """A search waits until a tick of its clock, so the engine halves its way to the minute within that tick."""
        proposal = proposal_of(plan.start, plan.world)
        for at in range(len(proposal.waits)):
            minutes = 1 << int(tick - 1).bit_length()
            while minutes := minutes // 2:
                sooner = tuple(_moved(wait, Fraction(-minutes, 60)) for wait in proposal.waits[at:])
                tried = trial(self.state, self.world, changed := proposal._replace(waits=proposal.waits[:at] + sooner))
                if tried.end.clock < plan.end.clock and self._will_do(tried):
                    plan, proposal = tried, changed
        self.fly(proposal)

    def add_fast(self) -> None:
        space, is_long = self.space, self._steps > LONG_TRIP
        is_simple = space.skies.still and not space.ices and not space.boosted
        if not is_long:
            self._fly_all([Proposal((self.state.hex, self.end))])
        if (is_simple or not is_long) and (found := self._frozen(0)) and found[0] in self.plans and is_long:
            return
        self._wide(measures.earliest, not space.skies.still and not is_long, self._earliest + _TIE_MINUTES)
        if is_long and not self.plans:
            self._wide(measures.earliest, hovers=True)
        if is_long and self.plans:
            return
        search = self._close(
            self._earliest if self.plans else self._far_horizon, (measures.cautious(60), measures.thrifty)
        )
        search.bound = self._earliest + _TIE_MINUTES
        landings = self._landings(search, True)
        landings = only(landings, landings[CLOCK] <= landings[CLOCK].min(initial=math.inf) + _TIE_MINUTES)
        for plan in self._fly_all(self._best(search, landings, (measures.earliest, *self._safe, measures.thrifty))):
            if plan in self.plans:
                self._shortened(plan, search.scope.tick)

    def add_safe_and_cheap(self) -> None:
        """After `add_fast`, and only if that found a course."""
        space = self.space
        if space.size > CLOSE_HEXES:
            for caution in _CAUTIONS:
                if not (space.skies.still and any(plan in self.plans for plan in self._frozen(caution))):
                    self._wide(measures.cautious(caution), hovers=False)
        if self._steps > 4 * LONG_TRIP:
            return
        horizon = self._earliest + MOST_WAIT
        by = [self._safe[0], measures.untroubled, measures.thrifty]
        if self._flying.launched()[DRY_AT] < horizon:
            by += self._with_fuel(measures.untroubled, (0.2, 0.35, 0.5, 0.65, 0.8))
        search = self._close(horizon, by)
        search.bound = horizon
        landings = self._landings(search, False)
        found = self._best(search, landings, (*self._safe, measures.untroubled, measures.thrifty))
        risks, half_days = self._safe[0](landings), (landings[CLOCK] - self._earliest) // (MOST_WAIT / 4)
        # The search only estimates risk, so the odds get to judge each half day's best too, where it differs.
        seen = {round(float(risks.min(initial=math.inf)), 3)}
        for half_day in np.unique(half_days[risks < risks.min(initial=math.inf) + _WORTH_A_LOOK]):
            if (least := round(float(risks[half_days == half_day].min()), 3)) not in seen:
                seen.add(least)
                found += self._best(search, only(landings, half_days == half_day), self._safe[:1])
        self._fly_all(found)

    def nudged(self, plan: Plan) -> list[Plan]:
        """The same course with its first wait, or its start, a little sooner and later."""
        proposal = proposal_of(plan.start, plan.world)
        now = Wait(self.state.hex, math.ceil(self.state.clock / 30) * Fraction(1, 2))
        first, *others = proposal.waits or (now,)
        nudged = (_moved(first, hours) for hours in _NUDGES)
        return [each for wait in nudged if (each := self.fly(proposal._replace(waits=(wait, *others)))) in self.plans]

    def with_another_stop(self, plan: Plan) -> list[Plan]:
        """The same course, stopping at each field that it passes over in turn."""
        proposal, path, plans = proposal_of(plan.start, plan.world), plan.world.path, []
        for at in range(1, len(path) - 1):
            if self._flying.grounds.sells_fuel[self.space.number(path[at])] and path[at] not in proposal.stops:
                waypoints = tuple(path[index] for index in sorted({*plan.world.waypoint_indices, at}))
                plans.append(self.fly(Proposal(waypoints, (*proposal.stops, path[at]), proposal.waits)))
        return [each for each in plans if each in self.plans][-_MOST_EXTRA_STOPS:]

    def has_a_way(self, needs_fuel: bool) -> bool:
        if needs_fuel:
            self.add_fast()
            return bool(self.plans)
        by = [measures.earliest, *measures.with_little_ice(measures.earliest, self.space.most_ice)]
        if self._landings(Search(self._flying, Scope(by, hovers=True, needs_fuel=False), self.end), True).size:
            return True
        return bool(self._landings(self._close(self._far_horizon, (), needs_fuel=False), True).size)
