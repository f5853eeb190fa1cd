"""A campaign's climate, and the weather that it gives for any three days.

Those days are a spell. Each is drawn from the seed and its own number, so it is the same whenever it is asked for.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from hashlib import shake_128
from typing import Annotated

from pydantic import Field

from airship_gui.rules.calendar import Calendar
from airship_gui.rules.weather import Weather
from airship_gui.rules.weather_kinds import MOST_KINDS, Kinds, WeatherKind
from airship_gui.values import MOST_HOURS, Count, Hours, Name, ratio
from airship_gui.world.chance import Chance
from airship_gui.world.hex_map import HexMap
from airship_gui.world.weather_generator import (
    MOST_SEED,
    WIND_SPELL_HOURS,
    WeatherMaker,
    check_names,
    figures_for,
    season_meant,
)
from airship_gui.world.zones import Drift, Zone

SPELL_HOURS = WIND_SPELL_HOURS
# No weather outlasts its spell by more than this. A slow front on a large map comes nearest.
LINGERING_HOURS = 15 * 24
MOST_DAYS_APART = 1000
_OWN_MPH = 2, 1
# The sorts of weather, in the order in which they win. The prevailing wind is beneath all the days of its spell.
_WIND, _FAIR, _FROST, _FOG, _FRONT, _OWN = range(6)
# A zone's id has its spell, then its rank within the spell.
_ID = re.compile(r"spell(-?\d{1,9})-(\d{4})-")


@dataclass(frozen=True)
class Frequency:
    """How often one of the campaign's own kinds comes to the map, on average. With no `season` it comes all year."""

    kind: Name
    every_days: Annotated[int, Field(ge=1, le=MOST_DAYS_APART)]
    season: Name = ""

    def __post_init__(self) -> None:
        check_names(season=self.season or None)


@dataclass(frozen=True, kw_only=True)
class Climate:
    """`season` is for days to which the calendar gives none.

    The rest is its record: it gives no weather before `since_hour`, `drawn` has the first and last of each run of
    spells that have been made into zones, and `deleted` the ids of those zones that the GM took away.
    """

    name: Name
    seed: Annotated[int, Field(ge=0, le=MOST_SEED)] = 0
    season: Name = "spring"
    hidden: bool = False
    own: Annotated[tuple[Frequency, ...], Field(max_length=MOST_KINDS)] = ()
    since_hour: Hours = 0
    drawn: tuple[tuple[int, Count], ...] = ()
    deleted: tuple[Name, ...] = ()

    def __post_init__(self) -> None:
        check_names(self.name, self.season)
        if len({each.kind for each in self.own}) < len(self.own):
            raise ValueError("a kind of weather should have only one frequency")

    def has_drawn(self, spell: int) -> bool:
        return any(first <= spell <= last for first, last in self.drawn)

    def with_drawn(self, spell: int) -> "Climate":
        runs: list[tuple[int, int]] = []
        for first, last in sorted((*self.drawn, (spell, spell))):
            if runs and first <= runs[-1][1] + 1:
                runs[-1] = runs[-1][0], max(last, runs[-1][1])
            else:
                runs.append((first, last))
        return replace(self, drawn=tuple(runs))

    def season_on(self, day_number: int, calendar: Calendar) -> str:
        date = calendar.date(day_number)
        return (season_meant(date.month.season) if date else None) or self.season


def rank_of(zone: Zone) -> tuple[int, int] | None:
    """Of two zones that a climate made, the higher wins, and that is the one of the earlier day. None for any other."""
    return (-int(found[1]), int(found[2])) if (found := _ID.match(zone.id)) else None


class _Day(WeatherMaker):
    """Makes the weather that sets in on one day, however long it then lasts."""

    def __init__(self, map: HexMap, climate: Climate, season: str, day: int, what: str) -> None:
        key = climate.name, climate.seed, season, day, what
        super().__init__(map, figures_for(climate.name, season), Chance("climate", *key), -MOST_HOURS, MOST_HOURS)
        self._midnight, self._tag = day * 24, shake_128(repr(key).encode()).hexdigest(4)

    def _hours(self, rate: str) -> list[int]:
        count = self.chance.times(self.climate.rates[rate] * self.crowding / 7)
        return [self._midnight + self.chance.between(0, 23) for _ in range(count)]

    def _first_name(self, names: int) -> int:
        # By the day, so that two fronts of one fortnight are not namesakes.
        return self._midnight // 24 % names

    def own_weather(self, kind: WeatherKind, every_days: int) -> Iterator[Zone]:
        """A patch that drifts slowly down the prevailing wind."""
        chance = self.chance
        if chance.share() * every_days >= 1:
            return
        hour, source = self._midnight + chance.between(0, 23), self._veered()
        drift = Drift(self._downwind(source), ratio(self.hex_miles, chance.pick(_OWN_MPH)))
        runs, spell = self._patch(0.17), (hour, hour + chance.between(12, 36))
        strength = chance.weighted(self.climate.strengths)
        ef = chance.weighted(dict(enumerate(self.climate.ef)))
        weather = Weather(kind.kind, strength, source) if kind.blows else Weather(kind.kind)
        yield from self._zone("", replace(weather, ef=ef) if kind.has_ef else weather, runs, spell, drift)

    def with_ids(self, zones: Iterator[Zone], sort: int) -> list[Zone]:
        """The same zone has the same id in every drawing, so the GM's edit or deletion can be told from the rest."""
        spell, hours = divmod(self._midnight, SPELL_HOURS)
        days_left = (SPELL_HOURS - hours) // 24 if sort != _WIND else 0
        return [
            replace(zone, id=f"spell{spell}-{days_left}{sort}{number:02}-{self._tag}")
            for number, zone in enumerate(zones)
        ]


def draw_spell(climate: Climate, spell: int, map: HexMap, calendar: Calendar, kinds: Kinds) -> tuple[Zone, ...]:
    """The zones that set in during a spell, the winning ones last. A spell before day 1 has a number below 0."""
    settings = replace(climate, since_hour=0, drawn=(), deleted=())
    return _spell(settings, spell, map, calendar, tuple(kinds[each.kind] for each in climate.own))


@lru_cache(maxsize=4)
def _spell(
    climate: Climate, spell: int, map: HexMap, calendar: Calendar, own_kinds: tuple[WeatherKind, ...]
) -> tuple[Zone, ...]:
    days = range(spell * SPELL_HOURS // 24, (spell + 1) * SPELL_HOURS // 24)
    seasons = {day: climate.season_on(day + 1, calendar) for day in days}

    def on(day: int, what: str) -> _Day:
        # Each has dice of its own, so that no change to one sort of weather moves any other.
        return _Day(map, climate, seasons[day], day, what)

    maker = on(days[0], "wind")
    zones = maker.with_ids(maker.prevailing_wind(spell * SPELL_HOURS), _WIND)
    for day in reversed(days):
        fair, frost, fog, fronts = (on(day, what) for what in ("fair", "frost", "fog", "fronts"))
        zones += fair.with_ids(fair.fair_spells(), _FAIR)
        zones += frost.with_ids(frost.frosts(), _FROST)
        zones += fog.with_ids(fog.fogs(calendar.dawn_hour), _FOG)
        zones += fronts.with_ids(fronts.fronts(), _FRONT)
        for each, kind in zip(climate.own, own_kinds, strict=True):
            if each.season in ("", seasons[day]):
                maker = on(day, f"own {each.kind}")
                zones += maker.with_ids(maker.own_weather(kind, each.every_days), _OWN)
    return tuple(replace(zone, hidden=True) if climate.hidden else zone for zone in zones)
