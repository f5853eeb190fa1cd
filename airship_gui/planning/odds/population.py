"""Many voyages at once. The engine works out each way on from a roll once; arrays carry the voyages along them."""

from collections import defaultdict
from collections.abc import Callable
from fractions import Fraction
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from airship_gui.hexes.grid import Ints
from airship_gui.planning.odds.crews import Crews
from airship_gui.planning.odds.passages import Passages, Position, dice_of
from airship_gui.planning.odds.risks import Cause
from airship_gui.planning.rehearsal import chances_of
from airship_gui.voyage.events import Result
from airship_gui.voyage.prompts import Roll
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


class _Table:
    """Rows of whole numbers that are appended one at a time and read as an array."""

    def __init__(self, width: int) -> None:
        self._array, self._size = np.empty((256, width), np.int64), 0
        self.added: list[int] = []

    @property
    def array(self) -> Ints:
        if self.added:
            room, width = self._array.shape
            size = self._size + len(self.added) // width
            if size > room:
                self._array = np.resize(self._array, (2 * size, width))
            self._array[self._size : size] = np.reshape(self.added, (-1, width))
            self._size, self.added = size, []
        return self._array[: self._size]


class BatchResult(NamedTuple):
    """For each voyage, its end and its cause as a node and a place in `causes`, and the hull that it lost.

    `hits` has a column for each roll of damage: the voyage, the path index, the weather's place in `causes` (0 for
    a crash), the damage dealt, and the hull lost. `downs` counts the voyages on which someone goes down.
    """

    ends: Ints
    causes: Ints
    damage: Ints
    hits: Ints
    downs: int


class Population:
    """A graph that grows as voyages need it. A node is a position at a roll or the end; an edge is a result.

    Each of `Crews.worlds` has passages and nodes of its own. A voyage crosses over when its pilot or caster changes.
    """

    def __init__(self, state: State, world: World) -> None:
        self._world = world
        self._crews, self._passages = Crews(world), [Passages(world)]
        self._positions: list[tuple[int, Position]] = []
        self.causes: list[Cause | None] = [None]
        self._node_of: defaultdict[int, dict[Position, int]] = defaultdict(dict)
        self._facts: dict[tuple[int, int], tuple[int, int, bool, int, int]] = {}
        # A node's first edge, kind of dice, path index, whether it is at the last landing, damage's cause, and rests.
        self._nodes = _Table(6)
        # An edge's far node, and the cause of any loss on the way there.
        self._edges, self._edge_count = _Table(2), 0
        # Every kind of dice shares one sorted table: a row's key is the kind's number, then its running chance.
        self._dice: dict[object, int] = {}
        self._results: list[tuple[Result, ...]] = []
        self._row_keys, self._row_effects = _Table(1), _Table(2)
        start, cause = self._passages[0].start(state)
        self._start, self._start_cause = self._node(0, start), self._number_of(cause)

    @property
    def size(self) -> int:
        """Its memory, in nodes. A situation takes about as much as four."""
        return len(self._positions) + 4 * sum(len(each.situations) for each in self._passages)

    def state_of(self, node: int) -> State:
        crew, position = self._positions[node]
        return self._passages[crew].state_at(position)

    def _dice_number(self, roll: Roll) -> int:
        key = dice_of(roll)
        if (number := self._dice.get(key)) is None:
            number = self._dice[key] = len(self._dice)
            # Damage is drawn as a total, since each voyage has its own hull to take it from.
            hurts = roll.kind == "damage"
            chances = chances_of(roll._replace(bands=()) if hurts else roll)
            running = accumulate(chances.values(), initial=Fraction(0))
            for at, (result, below) in enumerate(zip(chances, running, strict=False)):
                self._row_keys.added.append((number << _BITS) + int(below * 2**_BITS))
                self._row_effects.added += (0, int(result)) if hurts else (at, 0)
            self._results.append(_DAMAGE_RESULTS if hurts else tuple(chances))
        return number

    def _number_of(self, cause: Cause | None) -> int:
        if cause not in self.causes:
            self.causes.append(cause)
        return self.causes.index(cause)

    def _facts_of(self, crew: int, situation: int) -> tuple[int, int, bool, int, int]:
        state, roll, rests = self._passages[crew].situations[situation]
        is_last = not state.came_from and state.path_index == len(self._world.path) - 1
        weather = self._number_of(state.harm.weather if state.harm else None)
        return self._dice_number(roll) if roll else _ENDED, state.path_index, is_last, weather, rests

    def _node(self, crew: int, position: Position) -> int:
        node = self._node_of[crew].setdefault(position, len(self._positions))
        if node == len(self._positions):
            self._positions.append((crew, position))
            if (facts := self._facts.get((crew, position.situation))) is None:
                facts = self._facts[crew, position.situation] = self._facts_of(crew, position.situation)
            self._nodes.added += self._edge_count, *facts
            count = 0 if facts[0] == _ENDED else len(self._results[facts[0]])
            self._edges.added += (_UNKNOWN, 0) * count
            self._edge_count += count
        return node

    def _follow(self, nodes: Ints, results: Ints, report_progress: Callable[[], None]) -> Ints:
        """The row of the edge that each voyage takes. The engine flies those that no voyage has taken before."""
        firsts, dice = self._nodes.array[nodes, :2].T
        edges = firsts + results
        unknown = np.flatnonzero(self._edges.array[edges, 0] == _UNKNOWN)
        if len(unknown):
            new = unknown[np.unique(edges[unknown], return_index=True)[1]]
            found = []
            for node, kind, result in zip(nodes[new].tolist(), dice[new].tolist(), results[new].tolist(), strict=True):
                report_progress()
                crew, position = self._positions[node]
                position, cause = self._passages[crew].follow(position, self._results[kind][result])
                found.append((self._node(crew, position), self._number_of(cause) if cause else 0))
            self._edges.array[edges[new]] = found
        taken: Ints = self._edges.array.take(edges, axis=0)
        return taken

    def _handed_over(self, node: int, crew: int) -> int:
        """The same place with another crew."""
        self._passages += map(Passages, self._crews.worlds[len(self._passages) :])
        was, position = self._positions[node]
        return node if crew == was else self._node(crew, self._passages[crew].taken_over(self._passages[was], position))

    def _with_crews(self, nodes: Ints, left: Ints) -> list[int]:
        """The nodes to go on from, for voyages whose crews have those hit points left."""
        pairs = list(zip(nodes.tolist(), self._crews.numbers(left), strict=True))
        found = {pair: self._handed_over(*pair) for pair in dict.fromkeys(pairs)}
        return [found[pair] for pair in pairs]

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
        hit_points, went_down = self._crews.at_the_start(count), np.zeros(count, bool)
        while True:
            report_progress()
            if (over := self._nodes.array[nodes, 1] == _ENDED).any():
                ends[flying[over]], lost_in_all[flying[over]] = nodes[over], full - hull[over]
                if not len(on := np.flatnonzero(~over)):
                    return BatchResult(ends, causes, lost_in_all, np.hstack(hits), int(went_down.sum()))
                flying, streams, nodes, hull = flying[on], streams[on], nodes[on], hull[on]
            _, dice, place, is_last, weather, rests = self._nodes.array.take(nodes, axis=0).T
            if len(landing := np.flatnonzero(is_last & on_the_way[flying])):
                on_the_way[flying[landing]] = False
                streams[landing] = _scrambled(~firsts[flying[landing]])
            streams = streams + np.uint64(_GOLDEN)
            drawn = (_scrambled(streams) >> (64 - _BITS)).astype(np.int64)
            rows = self._row_keys.array[:, 0].searchsorted((dice << _BITS) + drawn, "right") - 1
            results, damage = self._row_effects.array.take(rows, axis=0).T
            if len(hit := np.flatnonzero(damage)):
                lost = np.minimum(damage[hit], hull[hit])
                hull[hit] -= lost
                results[hit] += hull[hit] == 0
                hits.append(np.array([flying[hit], place[hit], weather[hit], damage[hit], lost]))
            if hit_points.size and len(at := np.flatnonzero(damage * weather + rests)):
                before = hit_points[flying[at]]
                left = hit_points[flying[at]] = self._crews.after(before, damage[at], rests[at])
                went_down[flying[at]] |= ((left == 0) & (before > 0)).any(axis=1)
                changed = ((left == 0) != (before == 0)).any(axis=1)
                nodes[at[changed]] = self._with_crews(nodes[at[changed]], left[changed])
            nodes, met = self._follow(nodes, results, report_progress).T
            if met.any():
                causes[flying] = np.where(causes[flying], causes[flying], met)
