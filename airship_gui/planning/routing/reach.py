"""How soon a ship can be over each hex, and how far the fuel aboard takes it, one way and there and back."""

import math
from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from airship_gui.hexes.grid import Floats, Hex, Ints
from airship_gui.hexes.region import Mask, Region
from airship_gui.planning.progress import Progress, no_progress, part_of
from airship_gui.planning.routing import measures
from airship_gui.planning.routing.airspace import Airspace
from airship_gui.planning.routing.flights import (
    CLOCK,
    DAY_ENDS,
    DRY_AT,
    HAIR,
    HEX,
    ICE,
    LEFT,
    PLACE,
    RISK,
    ROWS,
    TAG,
    Flying,
    Place,
    numbers,
    only,
)
from airship_gui.planning.routing.frozen import cheapest, step_costs
from airship_gui.planning.routing.obstacles import NoRoute
from airship_gui.planning.routing.proposals import CLOSE_HEXES
from airship_gui.planning.routing.search import MOST_WAIT, Scope, Search, close_scope
from airship_gui.planning.routing.trials import setting_out
from airship_gui.voyage.state import State
from airship_gui.world.route_limits import RouteLimits
from airship_gui.world.world import World

# Up to this many hexes, flights wait for weather, and every way home is flown to make sure of it.
_SMALL_MAP = 20_000
# On a larger map, a way home is flown only if it has between these shares of the fuel that it seems to need.
_SCANT, _AMPLE = 0.5, 2
# Makes a way home keep out of icing if it can.
_FOR_ICE = 1e6
_FLIGHTS_AT_ONCE = 4096
# A large map is shown once this many hexes are reached, and again each time that there are so many times more.
_FIRST_SHOWN, _GROWTH = 10_000, 3


class Reach(NamedTuple):
    """Arrays indexed [row, column]. `hours` is from now, camps included, and infinite where there is no way.

    Beyond `one_way`, the hours are as if fuel were no limit.
    """

    start: Hex
    hours: NDArray[np.float32]
    one_way: Mask
    there_and_back: Mask


class _Arrivals:
    """The earliest minute at each hex, and the earliest flight there that has not run dry."""

    def __init__(self, flying: Flying) -> None:
        self.flying, self.space = flying, flying.space
        self.clocks, self.fuelled = np.full(self.space.size, math.inf), np.full(self.space.size, math.inf)
        self.flights = np.empty((self.space.size, len(ROWS)))
        self.home = self.space.number(flying.state.hex)
        self.clocks[self.home] = self.fuelled[self.home] = float(flying.state.clock - self.space.midnight)

    def note(self, flights: Floats) -> None:
        flights = only(flights, flights[PLACE] == Place.ARRIVED.value)
        hexes, clocks = numbers(flights[HEX]), flights[CLOCK]
        np.minimum.at(self.clocks, hexes, clocks)
        clocks = np.where(clocks <= flights[DRY_AT] + HAIR, clocks, math.inf)
        is_sooner = clocks < self.fuelled.take(hexes)
        np.minimum.at(self.fuelled, hexes, clocks)
        best = is_sooner & (clocks == self.fuelled.take(hexes))
        self.flights[hexes[best]] = only(flights, best).T

    def reach(self, now: float, there_and_back: Mask) -> Reach:
        space, one_way = self.space, np.isfinite(self.fuelled)
        hours = ((np.where(one_way, self.fuelled, self.clocks) - now) / 60).astype(np.float32)
        shape = space.grid.rows, space.grid.columns
        return Reach(self.flying.state.hex, hours.reshape(shape), one_way.reshape(shape), there_and_back.reshape(shape))


def _fly_home(flying: Flying, flights: Floats, onward: Ints, progress: Progress) -> Ints:
    """The tags of those that get home on their fuel, each hex leading to the one in `onward`."""
    home, total = [np.empty(0)], flights.shape[1]
    while flights.size:
        progress(1 - flights.shape[1] / total)
        there = flights[LEFT] == 0
        done = there & (onward[numbers(flights[HEX])] < 0)
        home.append(flights[TAG, done])
        leaving = only(flights, there & ~done)
        if (camps := flying.camps(leaving)).any():
            camped = only(leaving, camps)
            flying.set_down(camped, Place.CAMPED)
            flying.camp(camped)
            leaving[:, camps] = camped
        hexes = numbers(leaving[HEX])
        flying.enter(leaving, onward[hexes], (flying.space.neighbours[hexes] == onward[hexes, None]).argmax(axis=1))
        flights = np.concatenate((leaving, only(flights, ~there)), axis=1)
        flying.fly(flights)
        flights = only(flights, (flights[CLOCK] <= flights[DRY_AT] + HAIR) & (flights[RISK] < math.inf))
    return numbers(np.concatenate(home))


def _there_and_back(arrivals: _Arrivals, progress: Progress) -> Mask:
    space, flying, book = arrivals.space, arrivals.flying, arrivals.space.world.book
    one_way, mask = np.isfinite(arrivals.fuelled), np.zeros(space.size, bool)
    clocks = np.where(one_way, arrivals.fuelled, arrivals.fuelled[arrivals.home])
    costs = step_costs(space, space.skies.everywhere(clocks + space.midnight), for_ice=_FOR_ICE)
    back, onward = cheapest(space, costs, flying.state.hex, toward=True)
    mask[arrivals.home], one_way[arrivals.home] = True, False
    hexes = np.flatnonzero(one_way & np.isfinite(back))
    if space.size > _SMALL_MAP:
        spare, back = arrivals.flights[hexes, DRY_AT] - clocks[hexes], back[hexes]
        # At worst, each camp on the way home wastes a whole paid hour.
        worst = back + (back // (book.day_hours * 60) + 1) * book.fuel_minutes
        scant, ample = (1, 1) if space.skies.still and not space.ices and not space.boosted else (_SCANT, _AMPLE)
        mask[hexes[sure := (spare >= worst * ample) & (arrivals.flights[hexes, ICE] == 0)]] = True
        hexes = hexes[~sure & (spare >= back % _FOR_ICE * scant)]
    # Those that turn round at much the same hour fly together, and so meet few zones at a time.
    groups = np.array_split(hexes[clocks[hexes].argsort()], len(hexes) // _FLIGHTS_AT_ONCE + 1)
    for at, group in enumerate(groups):
        flights = arrivals.flights[group].T.copy()
        flights[TAG] = group
        mask[_fly_home(flying, flights, onward, part_of(progress, at, len(groups)))] = True
    return mask


def _scopes(arrivals: _Arrivals) -> Iterator[Scope]:
    space, first = arrivals.space, measures.earliest
    by = [first, *(measures.with_ice(first, most) for most in range(min(3, space.most_ice)))]
    is_small = space.size <= _SMALL_MAP
    yield Scope(
        [*by, measures.most_left(DRY_AT)] if is_small else by,
        hovers=is_small and not space.skies.still,
        needs_fuel=False,
    )
    if space.size <= CLOSE_HEXES:
        starts, last = arrivals.clocks[arrivals.home], arrivals.clocks[np.isfinite(arrivals.clocks)].max()
        horizon = last if np.isfinite(arrivals.fuelled).all() else last + MOST_WAIT
        by += [measures.most_left(DRY_AT, horizon + MOST_WAIT), measures.most_left(DAY_ENDS, horizon)]
        yield replace(close_scope(by, np.arange(space.size), starts, horizon), stops=False)


def stream_reach(
    state: State, world: World, limits: RouteLimits = RouteLimits(), progress: Progress = no_progress
) -> Iterator[Reach | NoRoute]:
    """With no fuel stops. There and back turns round aloft, and ends in the hex that the ship is in now.

    On a large map the nearest hexes come first. Only the last result is whole, and has `there_and_back`.
    """
    if not (near := world.map.grid.neighbours(state.hex)):
        yield NoRoute("one_hex", state.hex)
        return
    if isinstance(leaving := setting_out(state, world, near[0]), NoRoute):
        yield leaving
        return
    # The ship must be let back into its own hex, even if that is a no-fly one.
    space = Airspace(leaving[1], replace(limits, no_fly=limits.no_fly - Region.of([state.hex])), leaving[0])
    arrivals, now, show_at = _Arrivals(Flying(space, leaving[0])), float(state.clock - space.midnight), _FIRST_SHOWN
    for scope in _scopes(arrivals):
        search = Search(arrivals.flying, scope)
        for flights in search.spread():
            progress(search.share / 2)
            arrivals.note(flights)
            if space.size > _SMALL_MAP and search.kept >= show_at:
                show_at *= _GROWTH
                yield arrivals.reach(now, np.zeros(space.size, bool))
    yield arrivals.reach(now, _there_and_back(arrivals, part_of(progress, 1, 2)))


def find_reach(
    state: State, world: World, limits: RouteLimits = RouteLimits(), progress: Progress = no_progress
) -> Reach | NoRoute:
    """The last of `stream_reach`."""
    return deque(stream_reach(state, world, limits, progress), maxlen=1)[0]
