"""Courses and departure hours side by side: the plan and the odds of each."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from airship_gui.hexes.grid import Hex
from airship_gui.planning.odds.odds import Odds, find_odds
from airship_gui.planning.plan import Summary, make_plan, on_course
from airship_gui.planning.progress import Progress, no_progress, part_of
from airship_gui.values import MOST_HOURS, Exact
from airship_gui.voyage.state import State
from airship_gui.world.ships import Course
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


def compare_departures(
    state: State,
    world: World,
    days: int = 3,
    every_hours: int = 3,
    voyages: int = 1000,
    damage_so_far: int = 0,
    progress: Progress = no_progress,
) -> Iterator[tuple[Prospect, ...]]:
    """Leaving now, then on the round hours after it. A ship aloft waits where it is, and burns fuel doing so."""
    now, pace = max(state.clock, state.hold_until), every_hours * 60
    later = range(int(now // pace + 1) * pace, min(int(now) + days * 1440, MOST_HOURS * 60), pace)
    waits = [(now, state), *((clock, state._replace(hold_until=clock)) for clock in later)]
    return _prospects([(world.ship.course, *wait, world) for wait in waits], voyages, damage_so_far, progress)
