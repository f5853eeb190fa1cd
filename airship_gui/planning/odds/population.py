"""Many voyages at once. The engine works out each way on from a roll once; arrays carry the voyages along them."""

from collections.abc import Callable
from fractions import Fraction
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from airship_gui.hexes.grid import Ints
from airship_gui.planning.odds.risks import Cause, cause_in_choice, cause_in_roll
from airship_gui.planning.rehearsal import chances_of
from airship_gui.voyage.engine import tick
from airship_gui.voyage.events import Result
from airship_gui.voyage.prompts import Choice, Roll
from airship_gui.voyage.state import State
from airship_gui.world.world import World

_BITS = 44
_UNKNOWN = _ENDED = -1
_DAMAGE_RESULTS: tuple[Result, ...] = ("survived", "wrecked")
_GOLDEN = 0x9E3779B97F4A7C15


def _scrambled(words: NDArray[np.uint64]) -> NDArray[np.uint64]:
    """SplitMix64's mixer: whole-number arithmetic only, so it is the same on every machine and NumPy."""
    words = (words ^ (words >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    words = (words ^ (words >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return words ^ (words >> np.uint64(31))


def _streams(seed: int, voyages: range) -> NDArray[np.uint64]:
    """Each voyage's dice follow from the seed and its number alone, so batching changes nothing."""
    numbers = np.arange(voyages.start + 1, voyages.stop + 1, dtype=np.uint64)
    return _scrambled(_scrambled(np.array([seed], np.uint64)) + numbers * np.uint64(_GOLDEN))


class _Column:
    """Whole numbers that are appended one at a time and read as an array."""

    def __init__(self) -> None:
        self._array, self._size = np.empty(256, np.int64), 0
        self.added: list[int] = []

    def __len__(self) -> int:
        return self._size + len(self.added)

    @property
    def array(self) -> Ints:
        if self.added:
            size = len(self)
            if size > len(self._array):
                self._array = np.resize(self._array, 2 * size)
            self._array[self._size : size] = self.added
            self._size, self.added = size, []
        return self._array[: self._size]


class BatchResult(NamedTuple):
    """For each voyage, its end and its cause as places in the population's lists, and the hull that it lost.

    `hits` has a column for each roll of damage: the voyage, the path index, the weather's place in `causes` (0 for
    a crash), the damage dealt, and the hull lost.
    """

    ends: Ints
    causes: Ints
    damage: Ints
    hits: Ints


class Population:
    """A graph that grows as voyages need it. A node is a state at a roll or at the end; an edge is a roll's result."""

    def __init__(self, state: State, world: World) -> None:
        self._world = world
        self.states: list[State] = []
        self.causes: list[Cause | None] = [None]
        self._node_of: dict[State, tuple[int, int]] = {}
        self._node_dice, self._node_edges = _Column(), _Column()
        self._node_place, self._node_is_last = _Column(), _Column()
        self._node_weather = _Column()
        self._edges, self._edge_cause = _Column(), _Column()
        self._edge_answers: list[tuple[State, Roll, Result]] = []
        # Every kind of roll shares one sorted table: a row's key is the kind's number, then its running chance.
        self._dice: dict[object, tuple[int, tuple[Result, ...]]] = {}
        self._row_keys, self._row_edge, self._row_damage = _Column(), _Column(), _Column()
        self._start, self._start_cause = self._node(state)

    def _dice_of(self, roll: Roll) -> tuple[int, tuple[Result, ...]]:
        key = roll.kind, roll.dice, roll.modifier, roll.multiplier, roll.bands, roll.lowest
        if key not in self._dice:
            # Damage is drawn as a total, since each voyage has its own hull to take it from.
            hurts, number = roll.kind == "damage", len(self._dice)
            chances = chances_of(roll._replace(bands=()) if hurts else roll)
            running = accumulate(chances.values(), initial=Fraction(0))
            for at, (result, below) in enumerate(zip(chances, running, strict=False)):
                self._row_keys.added.append((number << _BITS) + int(below * 2**_BITS))
                self._row_edge.added.append(0 if hurts else at)
                self._row_damage.added.append(int(result) if hurts else 0)
            self._dice[key] = number, _DAMAGE_RESULTS if hurts else tuple(chances)
        return self._dice[key]

    def _number_of(self, cause: Cause | None) -> int:
        if cause not in self.causes:
            self.causes.append(cause)
        return self.causes.index(cause)

    def _node(self, first: State) -> tuple[int, int]:
        """Where the engine next stops for dice, flying unattended, and the cause of any loss on the way there."""
        if (known := self._node_of.get(first)) is not None:
            return known
        state, world, cause = first, self._world, None
        while not isinstance(following := tick(state, world), Roll) and following is not None:
            if isinstance(following, Choice):
                cause, following = cause or cause_in_choice(state, following), following.usual
            state = following.state
        node = len(self.states)
        if state is not first:
            node, _ = self._node_of.setdefault(state, (node, 0))
        known = self._node_of[first] = node, self._number_of(cause)
        if node == len(self.states):
            self.states.append(state)
            number, results = self._dice_of(following) if following else (_ENDED, ())
            self._node_dice.added.append(number)
            self._node_edges.added.append(len(self._edge_answers))
            self._node_place.added.append(state.path_index)
            self._node_is_last.added.append(state.path_index == len(world.path) - 1 and not state.came_from)
            self._node_weather.added.append(self._number_of(state.harm.weather if state.harm else None))
            if following:
                self._edges.added += [_UNKNOWN] * len(results)
                self._edge_cause.added += [0] * len(results)
                self._edge_answers += [(state, following, result) for result in results]
        return known

    def _follow(self, edges: Ints, report_progress: Callable[[], None]) -> Ints:
        unknown = sorted(set(edges[self._edges.array[edges] == _UNKNOWN].tolist()))
        nodes, causes = [], []
        for edge in unknown:
            report_progress()
            before, roll, result = self._edge_answers[edge]
            after = roll.then(result).state
            node, cause = self._node(after)
            nodes.append(node)
            causes.append(self._number_of(cause_in_roll(before, roll, after)) or cause)
        self._edges.array[unknown], self._edge_cause.array[unknown] = nodes, causes
        return self._edges.array[edges]

    def fly(self, seed: int, voyages: range, report_progress: Callable[[], None]) -> BatchResult:
        full, count = self._world.ship.hull, len(voyages)
        ends, causes, lost_in_all = (
            np.empty(count, np.int64),
            np.full(count, self._start_cause),
            np.empty(count, np.int64),
        )
        hits = [np.empty((5, 0), np.int64)]
        firsts = _streams(seed, voyages)
        flying, streams = np.arange(count), firsts.copy()
        nodes, hull = np.full(count, self._start), np.full(count, full)
        # The last landing has dice of its own, so courses that are compared share its luck and differ only on the way.
        on_the_way = np.ones(count, bool)
        while True:
            report_progress()
            dice = self._node_dice.array[nodes]
            if (over := dice == _ENDED).any():
                ends[flying[over]], lost_in_all[flying[over]] = nodes[over], full - hull[over]
                if not len(on := np.flatnonzero(~over)):
                    return BatchResult(ends, causes, lost_in_all, np.hstack(hits))
                flying, streams, nodes, hull, dice = flying[on], streams[on], nodes[on], hull[on], dice[on]
            if len(landing := np.flatnonzero(self._node_is_last.array[nodes] & on_the_way[flying])):
                on_the_way[flying[landing]] = False
                streams[landing] = _scrambled(~firsts[flying[landing]])
            streams = streams + np.uint64(_GOLDEN)
            drawn = (_scrambled(streams) >> (64 - _BITS)).astype(np.int64)
            rows = self._row_keys.array.searchsorted((dice << _BITS) + drawn, "right") - 1
            edges = self._node_edges.array[nodes] + self._row_edge.array[rows]
            if len(hit := np.flatnonzero(damage := self._row_damage.array[rows])):
                lost = np.minimum(damage[hit], hull[hit])
                hull[hit] -= lost
                edges[hit] += hull[hit] == 0
                place, weather = self._node_place.array[nodes[hit]], self._node_weather.array[nodes[hit]]
                hits.append(np.array([flying[hit], place, weather, damage[hit], lost]))
            nodes = self._follow(edges, report_progress)
            if (met := self._edge_cause.array[edges]).any():
                causes[flying] = np.where(causes[flying], causes[flying], met)
