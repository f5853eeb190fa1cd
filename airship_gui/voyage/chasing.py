"""Steering under standing orders: a patrol's next round, a pursuit and a flight. Each gives a new course, or None."""

import math
from dataclasses import replace
from itertools import groupby

from airship_gui.hexes.grid import Hex
from airship_gui.voyage.actions import Acted
from airship_gui.voyage.events import Event, Step
from airship_gui.voyage.nights import camp_is_due, camping
from airship_gui.voyage.senses import is_under_cover
from airship_gui.voyage.state import State
from airship_gui.voyage.steering import course_ahead
from airship_gui.world.world import World

# A ship with nowhere to go thinks again at each quarter of an hour.
_IDLE_MINUTES = 15
SAFE_HEXES = 8


def is_free_to_steer(state: State) -> bool:
    """Whether the ship is at a hex's centre, with nothing to settle before it goes on."""
    if state.phase not in ("centre", "leaving", "ready", "camped") or state.hold_until > state.clock:
        return False
    return not (state.reading or state.harm or state.threat or state.coming_down)


def _hexes_left(state: State, world: World) -> tuple[Hex, ...]:
    return world.path[state.path_index + 1 :]


def _steered(state: State, world: World, why: str, *waypoints: Hex, stops: tuple[Hex, ...] = ()) -> Acted:
    plotted = tuple(hex for hex, _ in groupby((state.hex, *waypoints)))
    ship = world.ship.plotted(plotted, stops, ())
    return Acted(state._replace(path_index=0), ship, (Event("steered", name=why),))


def awaits_orders(state: State, world: World) -> bool:
    """Whether a ship in a chase is at the end of its course, where its orders and not the GM say what comes next."""
    return bool(world.ship.chases) and is_free_to_steer(state) and not _hexes_left(state, world)


def idling(state: State, world: World) -> Step | None:
    """What a ship in a chase does at the end of its course, where any other would land."""
    if not awaits_orders(state, world):
        return None
    until = (state.clock // _IDLE_MINUTES + 1) * _IDLE_MINUTES
    if state.departed_at is None:
        return Step(state._replace(departed_at=state.clock, hold_until=until), (Event("steered", name="wait"),))
    if state.aloft and world.is_easy_camp(state.hex, state.clock, state.open_ground):
        if camp_is_due(state, world):
            return camping(state, world)
        if not world.ship.pursues:
            state = state.set_down()._replace(phase="camped")
    return Step(state._replace(hold_until=until))


def patrolling(state: State, world: World) -> Acted | None:
    """Each waypoint goes to the back of the course as the ship leaves it, so the whole round always lies ahead."""
    at = state.path_index
    if not at or at not in world.waypoint_indices:
        return None
    ship = world.ship
    if state.phase == "centre" and at in world.stop_indices:
        return None
    passed = [hex for hex, index in zip(ship.waypoints, world.waypoint_indices, strict=True) if index < at]
    waypoints = (*course_ahead(state, world), *passed, state.hex)
    stops = () if ship.scripted else tuple(hex for hex in dict.fromkeys(waypoints) if world.sells_fuel(hex))
    steered = _steered(state, world, "patrol", *waypoints)
    course = replace(steered.ship.course, stops=tuple(dict.fromkeys((*ship.course.stops, *stops))))
    return steered._replace(ship=replace(steered.ship, course=course))


def pursuing(state: State, world: World, quarry: Hex) -> Acted | None:
    ahead = _hexes_left(state, world)
    if quarry == state.hex:
        return _steered(state, world, "wait") if ahead else None
    return None if ahead[-1:] == (quarry,) else _steered(state, world, "pursue", quarry)


def searching(state: State, world: World, last_seen: Hex) -> Acted | None:
    """To where the quarry was last seen, and then round and round that hex."""
    if _hexes_left(state, world)[-1:] == (last_seen,):
        return None
    ring = world.map.grid.neighbours(last_seen) if state.hex == last_seen else []
    return _steered(state, world, "search", *ring, last_seen) if ring or state.hex != last_seen else None


def _next_away(state: State, world: World, here: Hex, hunter: Hex) -> Hex | None:
    """Of the hexes that lead away it takes one with cloud or fog, else the furthest. None in a corner."""
    grid = world.map.grid

    def lead(hex: Hex) -> tuple[int, float]:
        return grid.distance(hex, hunter), round(math.dist(grid.centre(hex), grid.centre(hunter)), 6)

    def merit(hex: Hex) -> tuple[int, bool, float]:
        return lead(hex)[0], is_under_cover(world, hex, state.clock), lead(hex)[1]

    return max((hex for hex in grid.neighbours(here) if lead(hex) > lead(here)), key=merit, default=None)


def fleeing(state: State, world: World, hunter: Hex) -> Acted | None:
    """Until it is `SAFE_HEXES` away, or cornered."""
    grid, way = world.map.grid, [state.hex]
    while grid.distance(way[-1], hunter) < SAFE_HEXES and (hex := _next_away(state, world, way[-1], hunter)):
        way.append(hex)
    if tuple(way[1:2]) == _hexes_left(state, world)[:1]:
        return None
    return _steered(state, world, "flee" if way[1:] else "wait", *grid.waypoints_along(way))
