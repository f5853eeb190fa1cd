"""A search through weather that moves: flights spread from a hex, each meeting the sky of its own hour."""

import math

import numpy as np

from airship_gui.hexes.grid import Floats, Hex, Ints
from airship_gui.planning.progress import Progress
from airship_gui.planning.routing.airspace import Airspace
from airship_gui.planning.routing.flights import HAIR, Row, camp, enter, fly, launched
from airship_gui.voyage.state import State

# Breaks ties in favour of holding a heading, which makes for few waypoints.
_TURN = 1e-5
# An iced ship that is early must not shut out a clean one that is later, so each of these levels has its own best.
_ICE_LAYERS = 4


class Wavefront:
    """Keeps the cheapest arrival at each hex. Arrivals are never overwritten, so each leads back along its own path."""

    def __init__(self, space: Airspace, caution: float, state: State, most_burn: float = math.inf) -> None:
        self._space, self._caution, self._most_burn = space, caution, most_burn
        self._layers = min(_ICE_LAYERS, space.most_ice + 1)
        self._best = np.full((self._layers, space.size), math.inf)
        self._record = np.zeros(self._best.shape, np.int32)
        self._hexes: list[Ints] = []
        self._parents: list[Ints] = []
        self._count = 0
        self._first = launched(space, state)
        self._first[Row.TAG] = -1

    def _keys(self, flights: Floats) -> Ints:
        layer = np.minimum(flights[Row.ICE], self._layers - 1) * self._space.size if self._layers > 1 else 0
        return np.asarray(flights[Row.HEX] + layer, np.int64)

    def _arrive(self, flights: Floats) -> Floats:
        """Records those that are the best yet at their hexes, and returns them."""
        best, record = self._best.reshape(-1), self._record.reshape(-1)
        keys, cost = self._keys(flights), flights[Row.COST]
        better = cost < best[keys] - HAIR
        np.minimum.at(best, keys[better], cost[better])
        won = (better & (cost == best[keys])).nonzero()[0]
        # Of those that tie, one writes its number last.
        record[keys[won]] = won
        won = won[record[keys[won]] == won]
        flights, numbers = (
            np.asarray(flights.take(won, axis=1), np.float64),
            np.arange(self._count, self._count + len(won)),
        )
        self._hexes.append(flights[Row.HEX].astype(np.int64))
        self._parents.append(flights[Row.TAG].astype(np.int64))
        record[keys[won]] = flights[Row.TAG] = numbers
        self._count += len(won)
        return flights

    def _leave(self, flights: Floats) -> Floats:
        """A flight into each neighbour that it might reach more cheaply than any yet."""
        space = self._space
        camp(space, flights)
        hexes = flights[Row.HEX].astype(np.int64)
        near = space.neighbours.take(hexes, axis=0)
        bests = self._best.take(near + (self._keys(flights) - hexes)[:, None])
        hopeful = (bests > flights[Row.COST, :, None] + space.least_step) & (near != hexes[:, None])
        sources, headings = hopeful.nonzero()
        flights = np.asarray(flights.take(sources, axis=1), np.float64)
        flights[Row.COST] += _TURN * (flights[Row.HEADING] != headings)
        enter(space, flights, near[hopeful].astype(np.int64), headings)
        return flights

    def spread(
        self, progress: Progress, end: Hex | None = None, bound: float = math.inf, seen: Floats | None = None
    ) -> None:
        """Until nothing can reach `end` for less than `bound` or the best found. `seen` gets each hex's best flight."""
        space, book, grid = self._space, self._space.world.book, self._space.grid
        # Wide enough that nearly every flight moves in each wave, which keeps the waves few.
        width, hopes = 2 * max(book.reading_minutes, space.least_step), np.zeros(space.size)
        if end:
            (q, r), (end_q, end_r) = (
                grid.to_axial(np.arange(grid.columns), np.arange(grid.rows)[:, None]),
                grid.to_axial(*end),
            )
            hopes = (abs(q - end_q) + abs(r - end_r) + abs(q - end_q + r - end_r)).ravel() / 2 * space.least_step
        flights, held = self._first, self._first[:, :0]
        while flights.size or held.size:
            progress(min(1, self._count / space.size))
            cost, hexes = flights[Row.COST], flights[Row.HEX].astype(np.int64)
            alive = (cost + hopes[hexes] < bound) & (flights[Row.BURN] <= self._most_burn)
            alive &= cost < self._best.take(self._keys(flights))
            there = flights[Row.LEFT] == 0
            arrived = self._arrive(flights.compress(alive & there, axis=1))
            if seen is not None:
                self._note(arrived, seen)
            if end:
                bound = min(bound, self.cost_to(end))
            flights = np.concatenate((self._leave(arrived), flights.compress(alive & ~there, axis=1), held), axis=1)
            late = flights[Row.COST] >= flights[Row.COST].min(initial=math.inf) + width
            held = flights.compress(late, axis=1)
            if held.size:
                flights = flights.compress(~late, axis=1)
            fly(space, flights, self._caution)

    def _note(self, arrived: Floats, seen: Floats) -> None:
        hexes = arrived[Row.HEX].astype(np.int64)
        best = arrived[Row.COST] <= self._best[:, hexes].min(axis=0)
        seen[:, hexes[best]] = arrived[:, best]

    def cost_to(self, hex: Hex) -> float:
        return float(self._best[:, self._space.number(hex)].min())

    def path_to(self, hex: Hex) -> list[Hex]:
        """Empty if the hex was not reached."""
        if self.cost_to(hex) == math.inf:
            return []
        if len(self._hexes) > 1:
            self._hexes, self._parents = [np.concatenate(self._hexes)], [np.concatenate(self._parents)]
        number, path = self._space.number(hex), []
        record = int(self._record[self._best[:, number].argmin(), number])
        while record >= 0:
            path.append(self._space.hex(int(self._hexes[0][record])))
            record = int(self._parents[0][record])
        return path[::-1]
