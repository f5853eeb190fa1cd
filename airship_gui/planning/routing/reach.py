"""How soon a ship can be over each hex, and how far the fuel aboard takes it, one way and there and back."""

import math
from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from airship_gui.hexes.grid import Floats, Hex
from airship_gui.hexes.region import Mask, Region
from airship_gui.planning.progress import Progress, no_progress, part_of
from airship_gui.planning.routing import measures
from airship_gui.planning.routing.airspace import Airspace
from airship_gui.planning.routing.flights import (
    CLOCK,
    DAY_ENDS,
    DRY_AT,
    HEX,
    PLACE,
    ROWS,
    Flying,
    Place,
    numbers,
    only,
)
from airship_gui.planning.routing.obstacles import NoRoute
from airship_gui.planning.routing.proposals import CLOSE_HEXES
from airship_gui.planning.routing.search import MOST_WAIT, Scope, Search, close_scope
from airship_gui.planning.routing.trials import setting_out
from airship_gui.planning.routing.way_home import gets_home
from airship_gui.voyage.state import State
from airship_gui.world.route_limits import RouteLimits
from airship_gui.world.world import World

# Up to this many hexes, flights wait aloft for weather, and a slower one that saves fuel is kept too.
_SMALL_MAP = 20_000
# A large map is shown once this many hexes are reached, and again each time that there are so many times more.
_FIRST_SHOWN, _GROWTH = 10_000, 3


class Reach(NamedTuple):
    """Arrays indexed [row, column]. `hours` is from now, camps included, and infinite beyond `one_way`."""

    start: Hex
    hours: NDArray[np.float32]
    one_way: Mask
    there_and_back: Mask


class _Arrivals:
    """The earliest flight to each hex."""

    def __init__(self, flying: Flying) -> None:
        self.flying, self.space = flying, flying.space
        self.clocks, self._flights = np.full(self.space.size, math.inf), np.empty((self.space.size, len(ROWS)))
        self.home = self.space.number(flying.state.hex)
        self.clocks[self.home] = float(flying.state.clock - self.space.midnight)

    def note(self, flights: Floats) -> None:
        hexes = numbers(flights[HEX])
        clocks = np.where(flights[PLACE] == Place.ARRIVED.value, flights[CLOCK], math.inf)
        is_sooner = clocks < self.clocks.take(hexes)
        np.minimum.at(self.clocks, hexes, clocks)
        best = is_sooner & (clocks == self.clocks.take(hexes))
        self._flights[hexes[best]] = only(flights, best).T

    def there_and_back(self, progress: Progress) -> Mask:
        mask: Mask = np.isfinite(self.clocks)
        mask[self.home] = False
        mask[mask] = gets_home(self.flying, self._flights[mask].T, progress)
        mask[self.home] = True
        return mask

    def reach(self, now: float, there_and_back: Mask) -> Reach:
        shape = self.space.grid.rows, self.space.grid.columns
        hours = ((self.clocks - now) / 60).astype(np.float32).reshape(shape)
        return Reach(self.flying.state.hex, hours, np.isfinite(hours), there_and_back.reshape(shape))


def _scopes(arrivals: _Arrivals) -> Iterator[Scope]:
    space, first = arrivals.space, measures.earliest
    by = [first, *measures.with_little_ice(first, space.most_ice)]
    if space.size > _SMALL_MAP:
        yield Scope(by)
        return
    yield Scope([*by, measures.most_left(DRY_AT)], hovers=not space.skies.still)
    if space.size > CLOSE_HEXES:
        return
    # First as far as the hours found so far, in fine ticks. Then two days further, for hexes that a wait may open.
    for more in (0, MOST_WAIT):
        reached = arrivals.clocks[np.isfinite(arrivals.clocks)]
        if not more or len(reached) < space.size:
            horizon = reached.max() + more
            resources = measures.most_left(DRY_AT, horizon + MOST_WAIT), measures.most_left(DAY_ENDS, horizon)
            yield replace(close_scope([*by, *resources], np.arange(space.size), reached.min(), horizon), stops=False)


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
    yield arrivals.reach(now, arrivals.there_and_back(part_of(progress, 1, 2)))


def find_reach(
    state: State, world: World, limits: RouteLimits = RouteLimits(), progress: Progress = no_progress
) -> Reach | NoRoute:
    """The last of `stream_reach`."""
    return deque(stream_reach(state, world, limits, progress), maxlen=1)[0]
