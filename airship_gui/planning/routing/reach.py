"""How soon a ship can be over each hex, and how far the fuel aboard takes it, one way and there and back."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from airship_gui.hexes.grid import Floats, Hex, Ints
from airship_gui.hexes.region import Mask, Region
from airship_gui.planning.progress import Progress, no_progress, part_of
from airship_gui.planning.routing.airspace import Airspace
from airship_gui.planning.routing.flights import Row, camp, endurance, enter, fly
from airship_gui.planning.routing.frozen import cheapest, step_costs
from airship_gui.planning.routing.obstacles import NoRoute
from airship_gui.planning.routing.trials import setting_out
from airship_gui.planning.routing.wavefront import Wavefront
from airship_gui.voyage.state import State
from airship_gui.world.route_limits import RouteLimits
from airship_gui.world.world import World

# In moving weather, a way home is flown to make sure if it has between these shares of the fuel that it seems to need.
_SCANT, _AMPLE = 0.5, 2
_FLIGHTS_AT_ONCE = 4096


class Reach(NamedTuple):
    """Arrays indexed [row, column]. `hours` is from now, with camps and fuel aside; infinite where there is no way."""

    start: Hex
    hours: NDArray[np.float32]
    one_way: Mask
    there_and_back: Mask


def _fly_home(space: Airspace, flights: Floats, onward: Ints, most_burn: float, progress: Progress) -> Ints:
    """The tags of those that get home on their fuel, each hex leading to the one in `onward`."""
    home, total = [np.empty(0)], flights.shape[1]
    while flights.size:
        progress(1 - flights.shape[1] / total)
        there = flights[Row.LEFT] == 0
        done = there & (onward[flights[Row.HEX].astype(np.int64)] < 0)
        home.append(flights[Row.TAG, done])
        leaving = flights.compress(there & ~done, axis=1)
        camp(space, leaving)
        hexes = leaving[Row.HEX].astype(np.int64)
        enter(space, leaving, onward[hexes], (space.neighbours[hexes] == onward[hexes, None]).argmax(axis=1))
        flights = np.concatenate((leaving, flights.compress(~there, axis=1)), axis=1)
        fly(space, flights, 0)
        flights = flights.compress((flights[Row.BURN] <= most_burn) & (flights[Row.COST] < math.inf), axis=1)
    return np.concatenate(home).astype(np.int64)


def _there_and_back(space: Airspace, state: State, seen: Floats, one_way: Mask, progress: Progress) -> Mask:
    book, most_burn = space.world.book, endurance(space, state)
    skies = space.skies.everywhere(np.where(one_way, seen[Row.CLOCK], float(state.clock)))
    back, onward = cheapest(space, step_costs(space, skies, 0), state.hex, toward=True)
    hexes = np.flatnonzero(one_way & np.isfinite(back))
    spare, back = most_burn - seen[Row.BURN, hexes], back[hexes]
    # At worst, each camp on the way home wastes a whole paid hour.
    worst = back + (back // (book.day_hours * 60) + 1) * book.fuel_minutes
    scant, ample = (1, 1) if space.skies.still and not space.ices else (_SCANT, _AMPLE)
    sure, mask = spare >= worst * ample, np.zeros(space.size, bool)
    mask[hexes[sure]] = True
    unsure = hexes[~sure & (spare >= back * scant)]
    # Those that turn round at much the same hour fly together, and so meet few zones at a time.
    groups = np.array_split(unsure[seen[Row.CLOCK, unsure].argsort()], len(unsure) // _FLIGHTS_AT_ONCE + 1)
    for at, group in enumerate(groups):
        flights = seen.take(group, axis=1)
        flights[Row.TAG] = group
        mask[_fly_home(space, flights, onward, most_burn, part_of(progress, at, len(groups)))] = True
    return mask


def find_reach(
    state: State, world: World, limits: RouteLimits = RouteLimits(), progress: Progress = no_progress
) -> Reach | NoRoute:
    """By the fastest ways. There and back turns round aloft, and ends in the hex that the ship is in now."""
    grid = world.map.grid
    if not (near := grid.neighbours(state.hex)):
        return NoRoute("one_hex", state.hex)
    if isinstance(leaving := setting_out(state, world, near[0]), NoRoute):
        return leaving
    # The ship must be let back into its own hex, even if that is a no-fly one.
    space = Airspace(world, replace(limits, no_fly=limits.no_fly - Region.of([state.hex])), leaving.clock, leaving.ice)
    seen = np.zeros((len(Row), space.size))
    seen[Row.CLOCK] = math.inf
    Wavefront(space, 0, leaving).spread(part_of(progress, 0, 2), seen=seen)
    one_way = np.isfinite(seen[Row.CLOCK]) & (seen[Row.BURN] <= endurance(space, leaving))
    both_ways = _there_and_back(space, leaving, seen, one_way, part_of(progress, 1, 2))
    hours, shape = ((seen[Row.CLOCK] - float(state.clock)) / 60).astype(np.float32), (grid.rows, grid.columns)
    return Reach(state.hex, hours.reshape(shape), one_way.reshape(shape), both_ways.reshape(shape))
