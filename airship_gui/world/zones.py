"""Weather zones, and the sky that they make over any hex at any time."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Annotated, NamedTuple

import numpy as np

from airship_gui.hexes.grid import Grid, Hex, Ints, Ray, along_ray
from airship_gui.hexes.region import Mask, Region
from airship_gui.rules.weather import FAIR, Sky, Weather, ZoneWeather
from airship_gui.rules.weather_kinds import Kinds
from airship_gui.values import MOST_HOURS, Bearing, Exact, Hours, Name, Within, ratio

MOST_ZONES = 10_000
# Zone times are counted in whole milliseconds, so that arrays of them are exact.
MS_PER_MINUTE = 60_000
_NEVER = 2**62


def _ms(hours: Exact) -> int:
    return round(hours * 60 * MS_PER_MINUTE)


@dataclass(frozen=True)
class Drift:
    toward: Bearing
    hours_per_hex: Annotated[Exact, Within(Fraction(1, 100), MOST_HOURS)]


@dataclass(frozen=True, kw_only=True)
class Zone:
    """An area of one weather. `runs` is where it lies at `starts_hour`; `generated` holds until the GM edits it."""

    id: Name = ""
    name: Name = ""
    weather: Weather
    runs: Region
    hidden: bool = False
    starts_hour: Hours = 0
    ends_hour: Hours | None = None
    drift: Drift | None = None
    generated: bool = False

    def __post_init__(self) -> None:
        if self.ends_hour is not None and self.ends_hour <= self.starts_hour:
            raise ValueError("a zone should end after it starts")

    @cached_property
    def timing_ms(self) -> tuple[int, int, int]:
        """Start, end and time a hex."""
        ends = _NEVER if self.ends_hour is None else _ms(self.ends_hour)
        return _ms(self.starts_hour), ends, _ms(self.drift.hours_per_hex) if self.drift else _NEVER

    def holds_at(self, clock: Exact) -> bool:
        return self.timing_ms[0] <= clock * MS_PER_MINUTE < self.timing_ms[1]

    def ray(self, grid: Grid) -> Ray:
        return grid.ray(self.drift.toward) if self.drift else Ray()

    def shift_at(self, grid: Grid, clock: Exact) -> tuple[int, int]:
        """The axial offset that it has drifted by at a minute of the campaign clock."""
        starts, _, pace = self.timing_ms
        return along_ray(max(0, (math.floor(clock * MS_PER_MINUTE) - starts) // pace), *self.ray(grid))

    def region_at(self, grid: Grid, clock: Exact) -> Region:
        return self.runs.moved(grid, self.shift_at(grid, clock))


class Visit(NamedTuple):
    """A stretch of the campaign clock, in minutes, for which a zone is over a hex."""

    starts: Exact
    ends: Exact
    zone: Zone


class Forecast:
    """Answers "what is the sky here, then?" at a cost that hardly grows with the number of zones."""

    _MOST_REMEMBERED = 200_000

    def __init__(self, grid: Grid, zones: Sequence[Zone], kinds: Kinds) -> None:
        self.grid, self.zones, self.kinds = grid, zones, kinds
        rows = [(*zone.timing_ms, *zone.ray(grid), *zone.runs.box) for zone in zones]
        table = np.array(rows, np.int64).reshape(-1, 12).T.copy()
        (self._starts, self._ends, self._pace), self._rays, self._box = table[:3], table[3:8], table[8:]
        # The sky can change only at a multiple of this, so one answer serves the whole stretch between.
        self._stretch = math.gcd(*(time for zone in zones for time in zone.timing_ms if time != _NEVER)) or _NEVER
        self._skies: dict[tuple[Hex, int], Sky] = {}
        # The engine asks the same question several times in a row.
        self._last: tuple[Hex | None, Exact | None, Sky] = None, None, FAIR
        self._stacks: dict[tuple[int, ...], Sky] = {(): FAIR}
        self._placed: dict[int, tuple[Mask, Ints, Ints]] = {}
        self._visits: dict[Hex, list[Visit]] = {}

    def stretch_at(self, clock: Exact) -> int:
        """A number that is the same for two times only if the sky is the same everywhere."""
        return int(clock.numerator) * MS_PER_MINUTE // (int(clock.denominator) * self._stretch)

    def placed_at(self, clock: Exact) -> tuple[Mask, Ints, Ints]:
        """For each zone: whether it holds, and the two parts of its axial offset."""
        now = self.stretch_at(clock) * self._stretch
        if (placed := self._placed.get(now)) is None:
            if len(self._placed) * len(self.zones) > self._MOST_REMEMBERED:
                self._placed.clear()
            shifts = along_ray(np.maximum(now - self._starts, 0) // self._pace, *self._rays)
            placed = self._placed[now] = (self._starts <= now) & (now < self._ends), *shifts
        return placed

    def _places_over(self, hex: Hex, clock: Exact) -> tuple[int, ...]:
        holds, shift_q, shift_r = self.placed_at(clock)
        q, r = self.grid.to_axial(*hex)
        columns, rows = self.grid.from_axial(q - shift_q, r - shift_r)
        left, top, width, height = self._box
        near = holds & (columns >= left) & (columns < left + width) & (rows >= top) & (rows < top + height)
        return tuple(
            at for at in near.nonzero()[0].tolist() if (int(columns[at]), int(rows[at])) in self.zones[at].runs
        )

    def zones_at(self, hex: Hex, clock: Exact) -> list[Zone]:
        """Every zone over a hex, the winning ones last."""
        return [self.zones[at] for at in self._places_over(hex, clock)]

    def sky(self, hex: Hex, clock: Exact) -> Sky:
        """The same object wherever and whenever the same zones meet."""
        last_hex, last_clock, last_sky = self._last
        if clock is last_clock and hex is last_hex:
            return last_sky
        if not self.zones:
            return FAIR
        key = hex, self.stretch_at(clock)
        if (sky := self._skies.get(key)) is None:
            if len(self._skies) > self._MOST_REMEMBERED:
                self._skies.clear()
            places = self._places_over(hex, clock)
            if places not in self._stacks:
                over = (self.zones[at] for at in places)
                self._stacks[places] = Sky(self.kinds, [ZoneWeather(z.weather, z.id, z.hidden) for z in over])
            sky = self._skies[key] = self._stacks[places]
        self._last = hex, clock, sky
        return sky

    def _visits_of(self, zone: Zone, hex: Hex) -> list[Visit]:
        starts, ends, pace = zone.timing_ms
        (q, r), (left, top, width, height) = self.grid.to_axial(*hex), zone.runs.box
        # After this many steps, all of the zone has drifted past the hex.
        furthest = abs(hex[0] - left) + width + abs(hex[1] - top) + height
        steps = np.arange(min(-((starts - ends) // pace), furthest + 1), dtype=np.int64)
        shift_q, shift_r = along_ray(steps, *np.array(zone.ray(self.grid), np.int64))
        columns, rows = self.grid.from_axial(q - shift_q, r - shift_r)
        near = (columns >= left) & (columns < left + width) & (rows >= top) & (rows < top + height)
        over = (at for at in near.nonzero()[0].tolist() if (int(columns[at]), int(rows[at])) in zone.runs)
        times = ((starts + at * pace, min(starts + (at + 1) * pace, ends)) for at in over)
        return [Visit(ratio(first, MS_PER_MINUTE), ratio(last, MS_PER_MINUTE), zone) for first, last in times]

    def ground_visits(self, hex: Hex) -> list[Visit]:
        """When weather that reaches a ship on the ground is over a hex, the earliest first."""
        if hex not in self._visits:
            zones = (zone for zone in reversed(self.zones) if self.kinds[zone.weather.kind].reaches_ground)
            visits = (visit for zone in zones for visit in self._visits_of(zone, hex))
            self._visits[hex] = sorted(visits, key=lambda visit: visit.starts)
        return self._visits[hex]


_latest: list[Forecast] = []


def forecast_for(grid: Grid, zones: tuple[Zone, ...], kinds: Kinds) -> Forecast:
    """Reuses a recent forecast, with all that it has worked out, for as long as the zones are the same."""
    for forecast in _latest:
        if forecast.zones is zones and forecast.kinds is kinds and forecast.grid == grid:
            return forecast
    made = Forecast(grid, zones, kinds)
    _latest[:] = [made, *_latest[:3]]
    return made
