"""Courses and departure hours side by side: the plan and the odds of each."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from airship_gui.hexes.grid import Hex
from airship_gui.planning.odds.odds import Odds, find_odds
from airship_gui.planning.plan import Summary, make_plan, on_course
from airship_gui.planning.progress import Progress, no_progress, part_of
from airship_gui.values import MOST_HOURS, Exact, ratio
from airship_gui.voyage.state import State
from airship_gui.voyage.steering import course_ahead
from airship_gui.voyage.waits import wait_here
from airship_gui.world.ships import Course, Wait
from airship_gui.world.world import World


class Prospect(NamedTuple):
    course: Course
    departs: Exact
    plan: Summary
    odds: Odds


def _prospects(
    trips: Sequence[tuple[Course, Exact, State, World]], voyages: int, damage_so_far: int, progress: Progress
) -> Iterator[tuple[Prospect, ...]]:
    found: tuple[Prospect, ...] = ()
    for at, (course, departs, state, world) in enumerate(trips):
        # One seed for all, so that what differs between them is the trip and not the luck.
        odds = find_odds(state, world, voyages, 0, damage_so_far, part_of(progress, at, len(trips)))
        found += (Prospect(course, departs, make_plan(state, world).summary, odds),)
        yield found


def still_ahead(state: State, world: World, course: Course) -> tuple[Hex, ...]:
    """A kept course that the ship is on is joined there; any other is flown to from where the ship is."""
    path, waypoints = world.map.grid.path(course.waypoints), course.waypoints
    if state.hex not in path:
        return waypoints[waypoints[:1] == world.ship.waypoints[:1] :]
    behind = path.index(state.hex)
    return next(
        (waypoints[at:] for at in range(len(waypoints)) if world.map.grid.path_length(waypoints[: at + 1]) > behind), ()
    )


def compare_courses(
    state: State,
    world: World,
    courses: Sequence[Course],
    voyages: int = 4000,
    damage_so_far: int = 0,
    progress: Progress = no_progress,
) -> Iterator[tuple[Prospect, ...]]:
    """The prospects found so far, in the order of `courses`."""
    trips = []
    for course in courses:
        trip = state, world
        if course != world.ship.course:
            steered = replace(world, ship=replace(world.ship, course=course))
            trip = on_course(state, steered, still_ahead(state, world, course), course.stops, course.waits)
        trips.append((course, state.clock, *trip))
    return _prospects(trips, voyages, damage_so_far, progress)


def leaving_at(state: State, world: World, clock: Exact) -> Wait | None:
    """The wait that keeps the ship in its hex until then. It lands for it if it can, unless it was told not to."""
    if clock <= state.clock:
        return None
    told = wait_here(state, world)
    return Wait(state.hex, ratio(clock, 60), bool(told and told.aloft))


def compare_departures(
    state: State,
    world: World,
    days: int = 3,
    every_hours: int = 3,
    voyages: int = 1000,
    damage_so_far: int = 0,
    progress: Progress = no_progress,
) -> Iterator[tuple[Prospect, ...]]:
    """Leaving now, then on the round hours after it. Each is the course with the wait that `leaving_at` gives."""
    now, pace, course = state.clock, every_hours * 60, world.ship.course
    later = range(int(now // pace + 1) * pace, min(int(now) + days * 1440, MOST_HOURS * 60), pace)
    trips = []
    for clock in (now, *later):
        waits, trip = course.waits_with(state.hex, leaving_at(state, world, clock)), (state, world)
        if waits != course.waits:
            trip = on_course(state, world, course_ahead(state, world), None, waits)
        trips.append((trip[1].ship.course, clock, *trip))
    return _prospects(trips, voyages, damage_so_far, progress)
