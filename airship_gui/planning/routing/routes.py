"""The fastest, the safest and the cheapest course to a hex, or what stands in the way of any."""

from collections.abc import Callable
from dataclasses import replace
from typing import Literal, NamedTuple, TypeAlias

from airship_gui.hexes.grid import Hex
from airship_gui.planning.odds.odds import Odds, find_odds
from airship_gui.planning.plan import Plan, Summary
from airship_gui.planning.plan_warnings import PlanWarning
from airship_gui.planning.progress import Progress, no_progress, part_of
from airship_gui.planning.routing.obstacles import NoRoute
from airship_gui.planning.routing.proposals import Proposals
from airship_gui.planning.routing.trials import Proposal, keeps_to, proposal_of, setting_out, trial
from airship_gui.planning.routing.weighing import SAME_CHANCE, harm_in, likeliest
from airship_gui.rules.maneuvers import Orders
from airship_gui.values import Exact
from airship_gui.voyage.state import State
from airship_gui.world.route_limits import RouteLimits
from airship_gui.world.world import World

Goal: TypeAlias = Literal["fastest", "safest", "cheapest"]
# Of the chances that are set side by side.
_MARGIN = 0.01
_HELD_UP_MINUTES = 20


class Route(NamedTuple):
    """A course and its plan. `is_plotted` says that the ship has this course already."""

    course: Proposal
    plan: Summary
    is_plotted: bool


class Alternative(NamedTuple):
    """A route that is the best by each of `goals`."""

    goals: tuple[Goal, ...]
    route: Route
    odds: Odds


def _route(plan: Plan, plotted: Plan | None) -> Route:
    return Route(proposal_of(plan.start, plan.world), plan.summary, plan is plotted)


def _distinct(plans: list[Plan]) -> list[Plan]:
    """The first of any that differ only in where their waypoints lie along one path."""
    found: dict[object, Plan] = {}
    for plan in plans:
        course = plan.world.ship.course
        found.setdefault((plan.world.path, course.stops, course.waits), plan)
    return list(found.values())


def _least(found: Proposals, cost: Callable[[Plan], tuple[Exact, ...]], progress: Progress) -> Plan:
    """With the better odds breaking a tie."""
    least = min(map(cost, found.plans))
    tied = _distinct([plan for plan in found.plans if cost(plan) == least])
    return likeliest(tied, found.plotted, progress) if tied[1:] else tied[0]


def _best(found: Proposals, goal: Goal, progress: Progress) -> Plan:
    if goal == "fastest":
        return _least(found, lambda plan: (plan.end.clock,), progress)
    if goal == "cheapest":
        return _least(found, lambda plan: (plan.fuel_oz, plan.end.clock), progress)
    plans, plotted = found.plans, found.plotted
    # Its odds are the measure here, even if they come of checks that cannot be passed.
    if plotted and plotted not in plans and keeps_to(plotted, replace(found.limits, impossible_checks=True)):
        plans = [*plans, plotted] if plotted.outcome == "arrived" else plans

    def variants(plan: Plan, odds: Odds) -> list[Plan]:
        # A search knows the plan's hours, but not those of a voyage that failed checks hold up.
        is_held_up = (odds.arrival_by(0.9) or 0) > plan.end.clock + _HELD_UP_MINUTES
        nudged = found.nudged(plan) if is_held_up and not found.space.skies.still else []
        runs_dry = odds.main_risk is not None and odds.main_risk.cause in ("no_fuel", "adrift")
        return nudged + found.with_another_stop(plan) if runs_dry else nudged

    return likeliest(_distinct(plans), plotted, progress, variants)


def _lifted(limits: RouteLimits) -> list[tuple[RouteLimits, RouteLimits]]:
    """Each limit that the GM has set and then all of them, with the limits that are left without it."""
    free = RouteLimits(impossible_checks=limits.impossible_checks)
    lifts = [
        (RouteLimits(no_fly=limits.no_fly), replace(limits, no_fly=free.no_fly)),
        (RouteLimits(most_ef=limits.most_ef), replace(limits, most_ef=free.most_ef)),
        *(
            (RouteLimits(avoid=(kind,)), replace(limits, avoid=tuple(set(limits.avoid) - {kind})))
            for kind in limits.avoid
        ),
    ]
    lifts = [(blocking, left) for blocking, left in lifts if left != limits]
    return [*lifts, (limits, free)] if lifts[1:] else lifts


def _warning(plans: list[Plan], kind: str | None = None) -> PlanWarning | None:
    return next((each for plan in plans for each in plan.warnings if kind in (None, each.kind)), None)


def _obstacle(found: Proposals, leaving: tuple[State, World], progress: Progress) -> NoRoute:
    """Found by lifting one thing after another until a way opens."""
    state, world, end, limits = found.state, found.world, found.end, found.limits
    refusal = NoRoute("weather", end, weather_moves=not found.space.skies.still)
    daring = replace(limits, impossible_checks=True)

    def under(limits: RouteLimits) -> Proposals:
        return Proposals(state, world, limits, end, leaving, progress)

    is_open = found.has_a_way(needs_fuel=False)
    for blocking, left in _lifted(limits):
        if under(left).has_a_way(needs_fuel=True):
            return refusal._replace(cause="limits", limits=blocking, fuel_matters=is_open)
    if daring != limits and (bold := under(daring)).has_a_way(needs_fuel=True):
        return refusal._replace(
            cause="impossible", warning=_warning(bold.plans[::-1], "impossible"), fuel_matters=is_open
        )
    if is_open:
        nearest = min(found.stops_reached | {state.hex}, key=lambda hex: (world.map.grid.distance(hex, end), hex))
        return NoRoute("too_long", end) if found.is_too_long else NoRoute("fuel", end, nearest=nearest)
    # More than one thing is in the way, so fuel is set aside to name the first.
    for blocking, left in _lifted(limits):
        if under(replace(left, impossible_checks=True)).has_a_way(needs_fuel=False):
            return refusal._replace(cause="limits", limits=blocking)
    straight = [trial(state, world, Proposal((end,)))]
    if daring != limits and under(daring).has_a_way(needs_fuel=False):
        return refusal._replace(cause="impossible", warning=_warning(straight, "impossible"))
    return refusal._replace(warning=_warning(straight))


def _proposals(
    state: State, world: World, limits: RouteLimits, end: Hex | None, only_fast: bool, progress: Progress
) -> Proposals | NoRoute:
    end = end or world.ship.waypoints[-1]
    if end == state.hex and not state.came_from:
        return NoRoute("already_there", end)
    if not world.can_land(end, world.ship.course.landing if end == world.path[-1] else Orders()):
        return NoRoute("no_landing", end)
    if end in limits.no_fly and end != state.hex:
        return NoRoute("no_fly", end)
    if isinstance(leaving := setting_out(state, world, end), NoRoute):
        return leaving
    found = Proposals(state, world, limits, end, leaving, progress)
    found.add_fast()
    if not found.plans:
        return _obstacle(found, leaving, progress)
    if not only_fast:
        found.add_safe_and_cheap()
    return found


def find_route(
    state: State,
    world: World,
    limits: RouteLimits = RouteLimits(),
    goal: Goal = "fastest",
    end: Hex | None = None,
    progress: Progress = no_progress,
) -> Route | NoRoute:
    """To `end`, by default the course's last waypoint. It is never worse, by its goal, than a course that will do."""
    found = _proposals(state, world, limits, end, goal == "fastest", part_of(progress, 0, 2))
    if isinstance(found, NoRoute):
        return found
    return _route(_best(found, goal, part_of(progress, 1, 2)), found.plotted)


def find_alternatives(
    state: State, world: World, limits: RouteLimits = RouteLimits(), progress: Progress = no_progress
) -> tuple[Alternative, ...] | NoRoute:
    """The best route by each goal. One that gains nothing to speak of is left out, and an earlier one has its goal."""
    found = _proposals(state, world, limits, None, False, part_of(progress, 0, 4))
    if isinstance(found, NoRoute):
        return found
    goals: dict[Plan, list[Goal]] = {}
    odds: dict[Plan, Odds] = {}

    def does_as_well(other: Plan, plan: Plan, goal: Goal) -> bool:
        if goal == "cheapest":
            return other.fuel_oz <= plan.fuel_oz
        as_likely = odds[other].share("arrived") >= odds[plan].share("arrived") - SAME_CHANCE
        return as_likely and harm_in(other, odds[other]) <= harm_in(plan, odds[plan]) and plan is not found.plotted

    every: tuple[Goal, ...] = "fastest", "safest", "cheapest"
    for at, goal in enumerate(every, 1):
        if (plan := _best(found, goal, part := part_of(progress, at, 4))) not in odds:
            odds[plan] = find_odds(plan.start, plan.world, progress=part, margin=_MARGIN)
        goals.setdefault(next((other for other in goals if does_as_well(other, plan, goal)), plan), []).append(goal)
    return tuple(Alternative(tuple(each), _route(plan, found.plotted), odds[plan]) for plan, each in goals.items())
