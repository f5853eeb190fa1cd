"""A search through time: flights spread from a hex, each meeting the sky of its own hour."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from airship_gui.hexes.grid import Floats, Hex, Ints
from airship_gui.hexes.region import Mask
from airship_gui.planning.routing.flights import (
    CLOCK,
    DELAY,
    DRY_AT,
    HAIR,
    HARM,
    HEADING,
    HEX,
    ICE,
    LEFT,
    MOVE,
    PLACE,
    RISK,
    SINCE,
    TAG,
    Flying,
    Move,
    Place,
    numbers,
    only,
)
from airship_gui.planning.routing.measures import Measure, risk_of_running_dry
from airship_gui.rules.maneuvers import Orders, on_open_ground

MOST_WAIT = 48 * 60
# Trifles of risk that break ties: in favour of a straight course, no waits, and a wait that burns no fuel.
_TURN, _WAIT, _LANDING, _HOVER_MINUTE = 1e-6, 4e-6, 1e-5, 3e-7
# The harm of an hour on the ground under weather that reaches it.
_THREAT = 0.002
_MARGIN = 1e-9
# In minutes. Each divides a day, so waits end at round hours.
_TICKS = 15, 30, 60, 120, 180, 360, 720, 1440
_MOST_TICKS, _MOST_CELLS = 130, 16_000


@dataclass(frozen=True)
class Scope:
    """How thorough a search is. It goes in the order of the first measure, and keeps the best flight by each.

    A wide search keeps one best for each hex, and its flights wait only aloft, if `hovers`. A close one covers only
    `hexes`, but keeps a best for each `tick` of time up to the `horizon`, and its flights wait in every way.
    """

    measures: Sequence[Measure]
    hexes: Ints | None = None
    tick: float = 60
    horizon: float = math.inf
    hovers: bool = False
    stops: bool = False
    needs_fuel: bool = True


def close_scope(
    measures: Sequence[Measure], hexes: Ints, starts: float, horizon: float, needs_fuel: bool = True
) -> Scope:
    """With the finest tick that keeps the work in bounds."""
    ticks = min(_MOST_TICKS, _MOST_CELLS / len(hexes))
    tick = next((tick for tick in _TICKS if (horizon - starts) / tick <= ticks), _TICKS[-1])
    return Scope(measures, hexes, tick, horizon, hovers=True, stops=True, needs_fuel=needs_fuel)


class Search:
    """Each flight that is kept gets a number as its TAG, and remembers that of the one that it branched from."""

    def __init__(self, flying: Flying, scope: Scope, end: Hex | None = None) -> None:
        self.flying, self.scope, self._space = flying, scope, flying.space
        space, self._close = flying.space, scope.hexes is not None
        # Flights that cannot reach `end` for less than this, by the first measure, are dropped.
        self.bound = math.inf
        self.end = space.number(end) if end else -1
        self._to_go = space.distances(end) * space.least_step if end else None
        self._home, self._starts = space.number(flying.state.hex), float(flying.state.clock - space.midnight)
        self._first_tick = self._starts // scope.tick
        self._ticks, cells = 1, space.size
        if scope.hexes is not None:
            self._ticks = int(scope.horizon // scope.tick - self._first_tick) + 1
            self._index = np.full(space.size, -1)
            self._index[scope.hexes] = np.arange(len(scope.hexes))
            cells = len(scope.hexes) * self._ticks * len(Place)
        self._best = np.full((len(scope.measures), cells), math.inf)
        self._claim = np.empty(cells, np.int32)
        self._history: list[Floats] = []
        self.kept = 0

    @property
    def share(self) -> float:
        """Roughly how much of the work is done."""
        return min(1, self.kept / self._claim.size)

    def _cells(self, flights: Floats) -> Ints:
        hexes = numbers(flights[HEX])
        if not self._close:
            return hexes
        ticks = np.minimum((flights[CLOCK] + HAIR) // self.scope.tick - self._first_tick, self._ticks - 1)
        cells: Ints = (self._index[hexes] * self._ticks + numbers(ticks)) * len(Place) + numbers(flights[PLACE])
        return cells

    def _winners(self, flights: Floats) -> Mask:
        """Those that are the best yet in their cells, by any measure."""
        if self._close:
            # A hover that a camp broke off shares its cell with the flight that it began as.
            is_free = (flights[PLACE] == Place.HOVERING) & ((flights[CLOCK] + HAIR) % self.scope.tick > 2 * HAIR)
        else:
            is_free = flights[PLACE] > Place.ARRIVED
        cells, keep = self._cells(flights), np.array(is_free, bool)
        for best, measure in zip(self._best, self.scope.measures, strict=True):
            values = measure(flights)
            better = ((values < best.take(cells) - _MARGIN) & ~is_free).nonzero()[0]
            at, values = cells.take(better), values.take(better)
            np.minimum.at(best, at, values)
            tied = values == best.take(at)
            better, at = better[tied], at[tied]
            # Of those that tie, one writes its number last.
            self._claim[at] = better
            keep[self._claim.take(at)] = True
        return keep

    def _keep(self, flights: Floats) -> Floats:
        flights = only(flights, self._winners(flights))
        if self.end >= 0:
            self._history.append(flights.take((HEX, PLACE, MOVE, CLOCK, TAG), axis=0))
        flights[TAG] = np.arange(self.kept, self.kept + flights.shape[1])
        self.kept += flights.shape[1]
        return flights

    def _hopeful(self, flights: Floats, near: NDArray[np.int32], minutes: float) -> Mask:
        """Indexed [flight, heading]: whether a step that ends no sooner than that could be worth taking."""
        open: Mask = near != flights[HEX, :, None]
        if self._close:
            return open & (self._index.take(near) >= 0)
        flights[CLOCK] += minutes
        tables = zip(self._best, self.scope.measures, strict=True)
        wins = [best.take(near) > measure(flights)[:, None] for best, measure in tables]
        flights[CLOCK] -= minutes
        return open & (wins[0] if len(wins) == 1 else np.any(wins, axis=0))

    def _steps(self, flights: Floats) -> Floats:
        near = self._space.neighbours.take(numbers(flights[HEX]), axis=0)
        hopeful = self._hopeful(flights, near, self._space.least_step)
        sources, headings = hopeful.nonzero()
        flights = np.asarray(flights.take(sources, axis=1), np.float64)
        flights[RISK] += _TURN * (flights[HEADING] != headings)
        self.flying.enter(flights, near[hopeful], headings)
        return flights

    def _next_tick(self, flights: Floats) -> Floats:
        return np.asarray(((flights[CLOCK] + HAIR) // self.scope.tick + 1) * self.scope.tick)

    def _ground_waits(self, flights: Floats) -> Iterator[Floats]:
        """To the next tick and, for those just down, to the minute by which ice has thawed or the crew has slept."""
        world, is_fresh = self._space.world, flights[MOVE] != Move.WAIT
        flights[RISK] += _WAIT * is_fresh
        ends = [(np.ones_like(is_fresh), self._next_tick(flights))]
        sleeps = world.ship.course.night == "camp"
        for minutes, matters in ((world.book.thaw_minutes, flights[ICE] > 0), (world.book.camp_hours * 60, sleeps)):
            done = np.ceil(flights[SINCE] + minutes - HAIR)
            ends.append((is_fresh & matters & (done > flights[CLOCK] + HAIR), done))
        for chosen, until in ends:
            if chosen.any():
                self.flying.wait_on_ground(waiting := only(flights, chosen), until[chosen])
                yield self._with_threats(waiting, flights[CLOCK, chosen])

    def _may_wait(self, flights: Floats) -> Mask:
        """A course waits at its first visit to a hex, so a flight that is back where it began cannot."""
        return np.asarray((flights[HEX] != self._home) | (flights[SINCE] <= self._starts))

    def _hovers(self, flights: Floats) -> Floats:
        if self._close:
            flights = only(flights, flights[CLOCK] < self.scope.horizon)
        else:
            near = self._space.neighbours.take(numbers(flights[HEX]), axis=0)
            hopeful = self._hopeful(flights, near, self._space.least_step + 1).any(axis=1) | (flights[HEX] == self.end)
            flights = only(flights, hopeful & (flights[CLOCK] - flights[SINCE] < MOST_WAIT))
        flights[RISK] += _WAIT * (flights[MOVE] != Move.WAIT)
        self.flying.hover(flights, self._next_tick(flights))
        flights[RISK] += _HOVER_MINUTE * flights[LEFT]
        return flights

    def _with_threats(self, flights: Floats, since: Floats) -> Floats:
        """Harm for the time just spent on the ground, as the sky is at its start, middle and end."""
        space = self._space
        if self._close and space.reaches_ground.any():
            minutes = flights[CLOCK] - since
            times = np.concatenate([since + minutes * share for share in (0, 0.5, 0.99)])
            skies = space.skies_at(np.tile(numbers(flights[HEX]), 3), times)
            flights[HARM] += _THREAT / 60 * minutes * space.reaches_ground[skies].reshape(3, -1).mean(axis=0)
        return flights

    def _landed(self, flights: Floats) -> Floats:
        flights[RISK] += _LANDING + self.flying.grounds.risks("landing", numbers(flights[HEX]), flights[CLOCK])
        flights = only(flights, np.isfinite(flights[RISK]))
        self.flying.set_down(flights, Place.LANDED)
        return flights

    def _from_aloft(self, flights: Floats) -> Iterator[Floats]:
        flying, scope = self.flying, self.scope
        if scope.stops:
            at_seller = flying.grounds.sells_fuel.take(numbers(flights[HEX])) & (flights[PLACE] == Place.ARRIVED)
            if (at_seller := at_seller & (flights[HEX] != self.end)).any():
                stopped = self._landed(only(flights, at_seller))
                stopped[RISK], stopped[DELAY] = stopped[RISK] + risk_of_running_dry(stopped), 0
                flying.refuel(stopped)
                stopped = flying.stay(stopped, self._space.world.book.stop_minutes)
                stopped[MOVE] = Move.STOP
                yield self._with_threats(stopped, stopped[SINCE])
        if scope.hovers and (at_end := flights[HEX] == self.end).any():
            waiting = only(flights, at_end)
            waiting[PLACE] = Place.BEFORE_LANDING
            yield self._hovers(waiting)
            flights = only(flights, flights[PLACE] != Place.BEFORE_LANDING)
        if (camps := flying.camps(flights)).any():
            camped, flights = only(flights, camps), only(flights, ~camps)
            flying.set_down(camped, Place.CAMPED)
            flying.camp(camped)
            yield self._with_threats(camped, camped[SINCE])
        yield self._steps(flights)
        if scope.hovers:
            flights = only(flights, self._may_wait(flights) & (flights[HEX] != self.end))
            yield self._hovers(flights)
        if self._close:
            landed = flying.stay(self._landed(only(flights, flights[PLACE] == Place.ARRIVED)), 0)
            camped = only(landed, has_camped := landed[CLOCK] > landed[SINCE])
            # A course lands only for a wait, so one that camps on hard ground waits until the camp ends.
            camped[MOVE] = Move.WAIT
            yield self._with_threats(camped, camped[SINCE])
            yield from self._ground_waits(only(landed, ~has_camped))

    def _taken_off(self, flights: Floats) -> Floats:
        world, grounds, state = self._space.world, self.flying.grounds, self.flying.state
        # The first takeoff has the course's orders and any boost. A ship that set out aloft has no such takeoff.
        is_first = (flights[SINCE] <= self._starts) & (not state.aloft)
        first_orders = world.ship.course.takeoff
        first_orders = on_open_ground(first_orders) if state.open_ground else first_orders
        for chosen, orders, boost in ((is_first, first_orders, state.boost), (~is_first, Orders(), 0)):
            if len(rolls := (chosen & (flights[PLACE] == Place.LANDED)).nonzero()[0]):
                hexes, clocks = numbers(flights[HEX, rolls]), flights[CLOCK, rolls]
                flights[RISK, rolls] += grounds.risks("takeoff", hexes, clocks, orders, boost)
        can = np.isfinite(flights[RISK])
        if self._space.ices and not world.ship.buoyant:
            levels = range(self._space.most_ice + 1)
            fast_enough = np.array([not ice or world.airspeed(ice) >= world.book.takeoff_speed for ice in levels])
            can &= fast_enough[numbers(flights[ICE])]
        return only(flights, can)

    def _from_ground(self, flights: Floats) -> Iterator[Floats]:
        if self._close:
            yield from self._ground_waits(
                only(flights, self._may_wait(flights) & (flights[CLOCK] < self.scope.horizon))
            )
        yield self._steps(self._taken_off(flights))

    def _branches(self, flights: Floats) -> Iterator[Floats]:
        if (is_down := flights[PLACE] >= Place.LANDED.value).any():
            yield from self._from_ground(only(flights, is_down))
            flights = only(flights, ~is_down)
        if flights.size:
            yield from self._from_aloft(flights)

    def spread(self) -> Iterator[Floats]:
        """Wave by wave, the flights that are kept, each at a hex's centre or on the ground."""
        scope, space = self.scope, self._space
        # Wide enough that nearly every flight moves in each wave, which keeps the waves few.
        width = 2 * max(space.world.book.reading_minutes, space.least_step, scope.tick)
        flights = self.flying.launched()
        while flights.size:
            order = scope.measures[0](flights)
            is_due = order < order.min() + width
            held, is_moving = ~is_due, flights[LEFT] > 0
            moved = only(flights, is_due & is_moving)
            if moved.size:
                self.flying.fly(moved)
            if (resting := is_due & ~is_moving).any():
                moved = np.concatenate((moved, only(flights, resting)), axis=1)
            least = scope.measures[0](moved)
            if self._to_go is not None:
                least += self._to_go.take(numbers(moved[HEX]))
            alive = least < self.bound
            if scope.needs_fuel:
                alive &= moved[CLOCK] <= moved[DRY_AT] + HAIR
            there = moved[LEFT] == 0
            kept = self._keep(only(moved, alive & there))
            yield kept
            flights = np.concatenate((*self._branches(kept), only(moved, alive & ~there), only(flights, held)), axis=1)

    def way_to(self, tag: int) -> Floats:
        """The HEX, PLACE, MOVE and CLOCK of the flight with that TAG and of all before it, a row each, in order."""
        if len(self._history) > 1:
            self._history = [np.concatenate(self._history, axis=1)]
        history, tags = self._history[0], []
        while tag >= 0:
            tags.append(tag)
            tag = int(history[-1, tag])
        return history[:-1, tags[::-1]].T

    def stops_made(self) -> set[Hex]:
        stopped = (each[0, each[2] == Move.STOP] for each in self._history)
        return {self._space.hex(int(number)) for hexes in stopped for number in hexes}
