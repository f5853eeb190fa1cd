"""Weather zones, and the sky that they make over any hex at any time."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Annotated

import numpy as np

from airship_gui.hexes.grid import Grid, Hex, Ints
from airship_gui.hexes.region import Mask, Region
from airship_gui.rules.weather import LAYERS, Sky, Weather
from airship_gui.values import MOST_HOURS, Bearing, Exact, Hours, Name, Within

MOST_ZONES = 10_000
# Zone times are counted in whole milliseconds, so that arrays of them are exact.
MS_PER_MINUTE = 60_000
_NEVER = 2**62
_FAIR = Sky()


def _ms(hours: Exact) -> int:
    return round(hours * 60 * MS_PER_MINUTE)


@dataclass(frozen=True)
class Drift:
    toward: Bearing
    hours_per_hex: Annotated[Exact, Within(Fraction(1, 100), MOST_HOURS)]


@dataclass(frozen=True, kw_only=True)
class Zone:
    """`runs` is where it lies at `starts_hour`."""

    id: Name = ""
    name: Name = ""
    weather: Weather
    runs: Region
    hidden: bool = False
    starts_hour: Hours = 0
    ends_hour: Hours | None = None
    drift: Drift | None = None

    def __post_init__(self) -> None:
        if self.ends_hour is not None and self.ends_hour <= self.starts_hour:
            raise ValueError("a zone should end after it starts")

    @property
    def title(self) -> str:
        return self.name or str(self.weather)[0].upper() + str(self.weather)[1:]

    @cached_property
    def timing_ms(self) -> tuple[int, int, int]:
        """Start, end and time a hex."""
        ends = _NEVER if self.ends_hour is None else _ms(self.ends_hour)
        return _ms(self.starts_hour), ends, _ms(self.drift.hours_per_hex) if self.drift else _NEVER

    def holds_at(self, clock: Exact) -> bool:
        return self.timing_ms[0] <= clock * MS_PER_MINUTE < self.timing_ms[1]

    def step(self, grid: Grid) -> tuple[int, int]:
        return grid.steps[grid.nearest_heading(self.drift.toward)] if self.drift else (0, 0)

    def shift_at(self, grid: Grid, clock: Exact) -> tuple[int, int]:
        """The axial offset that it has drifted by at a minute of the campaign clock."""
        starts, _, pace = self.timing_ms
        hexes, (q, r) = max(0, (math.floor(clock * MS_PER_MINUTE) - starts) // pace), self.step(grid)
        return q * hexes, r * hexes

    def region_at(self, grid: Grid, clock: Exact) -> Region:
        return self.runs.moved(grid, self.shift_at(grid, clock))


class Forecast:
    """Answers "what is the sky here, then?" at a cost that hardly grows with the number of zones."""

    _MOST_REMEMBERED = 200_000

    def __init__(self, grid: Grid, zones: Sequence[Zone]) -> None:
        self.grid, self.zones = grid, zones
        table = np.array([(*zone.timing_ms, *zone.step(grid), *zone.runs.box) for zone in zones], np.int64).reshape(
            -1, 9
        )
        self._starts, self._ends, self._pace, self._step_q, self._step_r, *self._box = table.T.copy()
        # The sky can change only at a multiple of this, so one answer serves the whole stretch between.
        self._stretch = math.gcd(*(time for zone in zones for time in zone.timing_ms if time != _NEVER)) or _NEVER
        self._skies: dict[tuple[Hex, int], Sky] = {}

    def stretch_at(self, clock: Exact) -> int:
        """A number that is the same for two times only if the sky is the same everywhere."""
        return clock.numerator * MS_PER_MINUTE // (clock.denominator * self._stretch)

    def placed_at(self, clock: Exact) -> tuple[Mask, Ints, Ints]:
        """For each zone: whether it holds, and the two parts of its axial offset."""
        now = self.stretch_at(clock) * self._stretch
        hexes = np.maximum(now - self._starts, 0) // self._pace
        return (self._starts <= now) & (now < self._ends), self._step_q * hexes, self._step_r * hexes

    def zones_at(self, hex: Hex, clock: Exact) -> list[Zone]:
        """Every zone over a hex, the winning ones last."""
        holds, shift_q, shift_r = self.placed_at(clock)
        q, r = self.grid.to_axial(*hex)
        columns, rows = self.grid.from_axial(q - shift_q, r - shift_r)
        left, top, width, height = self._box
        near = holds & (columns >= left) & (columns < left + width) & (rows >= top) & (rows < top + height)
        return [
            self.zones[at]
            for at in near.nonzero()[0].tolist()
            if (int(columns[at]), int(rows[at])) in self.zones[at].runs
        ]

    def sky(self, hex: Hex, clock: Exact) -> Sky:
        if not self.zones:
            return _FAIR
        key = hex, self.stretch_at(clock)
        if (sky := self._skies.get(key)) is None:
            if len(self._skies) > self._MOST_REMEMBERED:
                self._skies.clear()
            over = self.zones_at(hex, clock)
            top = {zone.weather.layer: zone for zone in over}
            shown = {zone.weather.layer: zone for zone in over if not zone.hidden}
            sky = self._skies[key] = Sky(
                **{layer: zone.weather for layer, zone in top.items()},
                zone_ids=tuple(top[layer].id if layer in top else "" for layer in LAYERS),
                covered=tuple((zone.weather, zone.id) for layer, zone in shown.items() if zone is not top[layer]),
            )
        return sky


_latest: list[Forecast] = []


def forecast_for(grid: Grid, zones: tuple[Zone, ...]) -> Forecast:
    """Reuses a recent forecast, with all that it has worked out, for as long as the zones are the same."""
    for forecast in _latest:
        if forecast.zones is zones and forecast.grid == grid:
            return forecast
    _latest[:] = [Forecast(grid, zones), *_latest[:3]]
    return _latest[0]
