"""The odds of a trip, from many unattended voyages. They have dice of their own, so the table's are never spent."""

import math
import time
from collections import Counter, deque
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import NamedTuple, TypeVar

import numpy as np

from airship_gui.collector import collector_paused
from airship_gui.hexes.grid import Hex, Ints
from airship_gui.planning.odds.population import BatchResult, Population
from airship_gui.planning.odds.risks import Cause, Ending, Risk, main_harm, main_loss
from airship_gui.planning.progress import Progress, no_progress
from airship_gui.values import Exact, plain
from airship_gui.voyage.state import OUTCOMES, Outcome, State
from airship_gui.world.world import World

VOYAGES = 10_000
MOST_VOYAGES = 10_000_000
# Close enough for a chance that is shown in whole points.
FINE_MARGIN = 0.005
# Quick odds fly about this many hexes in all, but never fewer voyages than this.
_QUICK_HEXES, _LEAST_VOYAGES = 100_000, 100
# Any less rounds to 0.0.
LEAST_NOTABLE_DAMAGE = 0.05
_MOST_SPOTS = 5
_Z_95 = 1.96
_FIRST_CHECKPOINT = 100
_FIRST_BATCH, _LARGEST_BATCH, _BATCH_SECONDS = 25, 20_000, 0.1
# About 200 MB. Past this the graph starts afresh, which costs time but changes no result.
_MOST_SIZE = 500_000
_Number = TypeVar("_Number", int, float)


class Histogram(NamedTuple):
    """Bar n is the share of all voyages from `first` + n × `width` up to, but not including, the next."""

    first: float
    width: int
    shares: tuple[float, ...]


class Trouble(NamedTuple):
    """The share of all voyages that end badly in a hex, the commonest way, and the mean hull lost there."""

    hex: Hex
    share: float
    outcome: Outcome | None
    mean_damage: float


def _histogram(counts: Mapping[_Number, int], voyages: int, most_bars: int, widths: tuple[int, ...]) -> Histogram:
    if not counts:
        return Histogram(0, widths[0], ())
    low, high = min(counts), max(counts)
    wide = widths[-1] * (1 + int((high - low) // max(1, most_bars - 1) // widths[-1]))
    width = next((width for width in widths if high // width - low // width < most_bars), wide)
    bars = [0] * int(high // width - low // width + 1)
    for value, count in counts.items():
        bars[int(value // width - low // width)] += count
    return Histogram(low // width * width, width, tuple(bar / voyages for bar in bars))


@dataclass(frozen=True)
class Odds:
    """Totals are for the whole voyage, the part already flown included. Means are over all voyages.

    `hurt_by` counts the voyages that each weather damages from here on, and `hits` the times that it does so in a hex.
    """

    wanted: int
    voyages: int = 0
    endings: Counter[Ending] = field(default_factory=Counter)
    damage_counts: Counter[int] = field(default_factory=Counter)
    arrival_counts: Counter[float] = field(default_factory=Counter)
    damage_by_hex: Counter[Hex] = field(default_factory=Counter)
    total_fuel_oz: Exact = 0
    total_minutes: Exact = 0
    total_crew_damage: int = 0
    downs: int = 0
    hurt_by: Counter[Cause] = field(default_factory=Counter)
    hits: Counter[tuple[Cause, Hex]] = field(default_factory=Counter)

    @property
    def complete(self) -> bool:
        return self.voyages >= self.wanted

    def share(self, outcome: Outcome) -> float:
        return sum(count for ending, count in self.endings.items() if ending.outcome == outcome) / self.voyages

    @property
    def shares(self) -> dict[Outcome, float]:
        return {outcome: self.share(outcome) for outcome in OUTCOMES}

    def margin(self, outcome: Outcome) -> float:
        """The further end of Wilson's 95% interval, which stays honest at shares near 0 and 1."""
        share, spread = self.share(outcome), _Z_95**2 / self.voyages
        half = math.sqrt(spread * share * (1 - share) + spread**2 / 4)
        return (half + abs(spread * (0.5 - share))) / (1 + spread)

    @property
    def mean_hull_damage(self) -> float:
        return sum(damage * count for damage, count in self.damage_counts.items()) / self.voyages

    @property
    def mean_crew_damage(self) -> float:
        """To each person aboard, from here on. Weather damage hits everyone, and a crash only the hull."""
        return self.total_crew_damage / self.voyages

    @property
    def chance_down(self) -> float:
        """That somebody falls to 0 hit points, from here on."""
        return self.downs / self.voyages

    @property
    def main_risk(self) -> Risk | None:
        """The commonest cause of not arriving or, if all arrive, of harm. None if nothing ever goes wrong."""
        return main_loss(self.endings, self.voyages) or main_harm(self.hurt_by, self.hits, self.voyages)

    @property
    def mean_fuel_used_oz(self) -> float:
        return float(self.total_fuel_oz / self.voyages)

    @property
    def mean_elapsed_minutes(self) -> float:
        return float(self.total_minutes / self.voyages)

    def damage_histogram(self, most_bars: int = 24) -> Histogram:
        return _histogram(self.damage_counts, self.voyages, most_bars, (1, 2, 5, 10, 20, 25, 50, 100))

    def arrival_histogram(self, most_bars: int = 24) -> Histogram:
        """Of the voyages that arrive, in minutes of the campaign clock."""
        return _histogram(self.arrival_counts, self.voyages, most_bars, (5, 10, 15, 30, 60, 120, 180, 360, 720, 1440))

    def arrival_by(self, share: float) -> float | None:
        """The minute by which that share of the arrivals are in. None if none arrives."""
        left = share * self.arrival_counts.total()
        return next(
            (clock for clock, count in sorted(self.arrival_counts.items()) if (left := left - count) <= 0), None
        )

    @property
    def trouble(self) -> list[Trouble]:
        """The hexes where trips go wrong, the worst first."""
        ends: dict[Hex, Counter[Outcome]] = {hex: Counter() for hex in self.damage_by_hex}
        for (outcome, hex, _), count in self.endings.items():
            if outcome != "arrived":
                ends.setdefault(hex, Counter())[outcome] += count
        found = [
            Trouble(
                hex,
                ways.total() / self.voyages,
                max(sorted(ways), key=ways.__getitem__, default=None),
                self.damage_by_hex[hex] / self.voyages,
            )
            for hex, ways in ends.items()
        ]
        return sorted(found, key=lambda spot: (-spot.share, -spot.mean_damage, spot.hex))

    @property
    def worst_trouble(self) -> list[Trouble]:
        """The few hexes worth listing."""
        return [spot for spot in self.trouble if spot.share or spot.mean_damage >= LEAST_NOTABLE_DAMAGE][:_MOST_SPOTS]


def _counts(*columns: Ints) -> Counter[tuple[int, ...]]:
    return Counter(zip(*(column.tolist() for column in columns), strict=True))


def _with_batch(odds: Odds, flown: BatchResult, population: Population, world: World, damage_so_far: int) -> Odds:
    endings, arrivals = odds.endings.copy(), odds.arrival_counts.copy()
    fuel, minutes = odds.total_fuel_oz, odds.total_minutes
    for (node, number), count in _counts(flown.ends, flown.causes).items():
        end, cause = population.state_of(node), population.causes[number]
        assert end.outcome
        if end.outcome == "arrived":
            arrivals[float(end.clock)] += count
            endings[Ending(end.outcome, end.hex, None)] += count
        else:
            # With no cause on the way, the ship was already coming down when the odds were asked for.
            endings[Ending(end.outcome, end.hex, cause or "landing")] += count
        fuel, minutes = fuel + end.fuel_used * count, minutes + end.elapsed * count
    voyage, place, weather, dealt, lost = flown.hits
    by_hex, hurt_by, hits = odds.damage_by_hex.copy(), odds.hurt_by.copy(), odds.hits.copy()
    for at in np.unique(place).tolist():
        by_hex[world.path[at]] += int(lost[place == at].sum())
    for number, cause in enumerate(population.causes):
        if cause and (by_it := weather == number).any():
            hurt_by[cause] += len(np.unique(voyage[by_it]))
            for (at,), count in _counts(place[by_it]).items():
                hits[cause, world.path[at]] += count
    return replace(
        odds,
        voyages=odds.voyages + len(flown.ends),
        endings=endings,
        damage_counts=odds.damage_counts + Counter((flown.damage + damage_so_far).tolist()),
        arrival_counts=arrivals,
        damage_by_hex=by_hex,
        total_fuel_oz=fuel,
        total_minutes=plain(minutes),
        total_crew_damage=odds.total_crew_damage + int(dealt[weather > 0].sum()),
        downs=odds.downs + flown.downs,
        hurt_by=hurt_by,
        hits=hits,
    )


def stream_odds(
    state: State,
    world: World,
    voyages: int = VOYAGES,
    seed: int = 0,
    damage_so_far: int = 0,
    progress: Progress = no_progress,
    margin: float = 0,
) -> Iterator[Odds]:
    """Ever better odds, the last of them complete. That one depends on the seed, but not on how batches fell.

    It stops short of `voyages` once the chance to arrive is known to within `margin`, where 0.01 is one point.
    """
    odds, size, population = Odds(voyages), _FIRST_BATCH, Population(state, world)
    checkpoint = min(voyages, _FIRST_CHECKPOINT) if margin else voyages
    while not odds.complete:
        if population.size > _MOST_SIZE:
            population, size = Population(state, world), _FIRST_BATCH
        started, batch = time.monotonic(), range(odds.voyages, min(checkpoint, odds.voyages + size))
        with collector_paused():
            flown = population.fly(seed, batch, partial(progress, odds.voyages / voyages))
        odds = _with_batch(odds, flown, population, world, damage_so_far)
        if odds.voyages == checkpoint < voyages:
            # The margin shrinks with the root of the count, which says about how many more are needed.
            excess = odds.margin("arrived") / margin
            checkpoint = min(voyages, math.ceil(checkpoint * min(4, max(1.05, excess**2 * 0.9))))
            if excess <= 1:
                odds = replace(odds, wanted=odds.voyages)
        # Batches are paced by the clock, since voyages that all differ cost a thousand times those that are alike.
        growth = min(8, max(1, _BATCH_SECONDS / max(time.monotonic() - started, 1e-6)))
        size = min(_LARGEST_BATCH, max(math.ceil(size * growth), odds.voyages // 4))
        yield odds


def find_odds(
    state: State,
    world: World,
    voyages: int = VOYAGES,
    seed: int = 0,
    damage_so_far: int = 0,
    progress: Progress = no_progress,
    margin: float = 0,
) -> Odds:
    """The last of `stream_odds`. On a voyage, `damage_so_far` is the hull that it has already lost."""
    return deque(stream_odds(state, world, voyages, seed, damage_so_far, progress, margin), maxlen=1)[0]


def quick_odds(state: State, world: World, damage_so_far: int = 0, progress: Progress = no_progress) -> Odds:
    """To half a point, or as near to that as a second's work or so can tell."""
    voyages = min(VOYAGES, max(_LEAST_VOYAGES, round(_QUICK_HEXES // len(world.path), -2)))
    return find_odds(state, world, voyages, 0, damage_so_far, progress, FINE_MARGIN)
