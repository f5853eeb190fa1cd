"""Days of plausible weather for a climate and a season, from a seed, as ordinary zones that a GM can edit."""

import math
import re
from collections.abc import Iterator
from itertools import cycle, islice
from typing import NamedTuple, TypeAlias

from airship_gui.bundled import read_table
from airship_gui.errors import Refusal
from airship_gui.hexes.grid import Point
from airship_gui.hexes.region import Region
from airship_gui.rules.rulebook import USUAL_HEX_MILES, Strength
from airship_gui.rules.weather import Weather
from airship_gui.values import MOST_HOURS, Exact, exact, ratio
from airship_gui.world.chance import Chance
from airship_gui.world.hex_map import HexMap
from airship_gui.world.weather_shapes import Oval, facing, land_areas
from airship_gui.world.zones import Drift, Zone


class Figures(NamedTuple):
    """A climate's figures, which are explained in resources/climates.toml."""

    wind_name: str
    wind_from: int
    strengths: dict[Strength, int]
    vortex_name: str
    ef: list[int]
    rates: dict[str, float]


_TABLE = read_table("climates")
_CLIMATES = {name: Figures(**figures) for name, figures in _TABLE["climates"].items()}
CLIMATES: tuple[str, ...] = tuple(_CLIMATES)
SEASONS: tuple[str, ...] = tuple(_TABLE["seasons"])
MOST_DAYS = 30
MOST_SEED = 999_999
MOST_GENERATED = 90
_USUAL_SIDE = 50
WIND_SPELL_HOURS = 72
_FURTHEST_FRONT_HEXES = 80
_FRONT_MPH = 6, 4, 3
# When a fog forms and lifts, counted from dawn.
_FOG_HOURS = -2, 4
# The first hour that it holds and the first that it does not.
_Spell: TypeAlias = tuple[Exact, Exact]


class WeatherMaker:
    """Makes each sort of weather for the hours from `start` to `end`."""

    def __init__(self, map: HexMap, climate: Figures, chance: Chance, start: int, end: int) -> None:
        self.grid, self.ground = map.grid, land_areas(map.grid, map.terrain)
        self.climate, self.chance, self.start, self.end = climate, chance, start, end
        # A big map gets bigger systems and more of them, but only up to what a GM can still read and edit.
        side = math.sqrt(map.columns * map.rows)
        self.size = min(max(side, 14), 160)
        self.crowding = min(max(side / _USUAL_SIDE, 1), 4)
        self.hex_miles = map.hex_miles
        # Large hexes take long to cross, so a front forms and fades within fewer of them.
        self.furthest_front = _FURTHEST_FRONT_HEXES * min(1.0, float(USUAL_HEX_MILES / map.hex_miles))
        rates = climate.rates
        a_week = rates["fronts"] * (2 + rates["thunder"] + rates["sleet"]) + rates["fair"] + rates["fog"]
        # The extra day and a half stands for the weather that is already there at the start.
        weeks = (end - start + 36) / (7 * 24)
        self.weeks = min(weeks * self.crowding, 0.7 * MOST_GENERATED / (a_week + rates["frost"]))

    def _hours(self, rate: str) -> list[int]:
        """When each of a kind of weather sets in: spread over the days, and the first perhaps already there."""
        count = self.chance.times(self.climate.rates[rate] * self.weeks)
        span = self.end - self.start
        return [self.start + max(0, int((at + self.chance.share() - 0.4) * span / count)) for at in range(count)]

    def _happens(self, share: str) -> bool:
        return self.chance.share() < self.climate.rates[share]

    def _somewhere(self, within: Region | None = None) -> Point:
        if within is None:
            sides = self.grid.columns, self.grid.rows
            column, row = (self.chance.between(side // 6, side - 1 - side // 6) for side in sides)
            return self.grid.centre((column, row))
        left, top, width, height = within.box
        row = self.chance.between(top, top + height - 1)
        # The first row from there on that has any of it.
        while not len(columns := within.mask(left, row, width, 1).nonzero()[1]):
            row += 1
        return self.grid.centre((left + int(columns[self.chance.between(0, len(columns) - 1)]), row))

    def _zone(self, name: str, weather: Weather, runs: Region, spell: _Spell, drift: Drift | None = None) -> list[Zone]:
        """None if it would cover nothing, or come too late."""
        starts, ends = max(spell[0], self.start), min(spell[1], self.end)
        if not runs or starts >= ends:
            return []
        return [
            Zone(name=name, weather=weather, runs=runs, starts_hour=starts, ends_hour=ends, drift=drift, generated=True)
        ]

    def _patch(self, share: float, within: Region | None = None) -> Region:
        way = facing(self.grid, self.chance.pick(list(self.grid.steps)))
        radius = self.size * share * (0.8 + 0.4 * self.chance.share())
        patch = Oval(self._somewhere(within), way, radius * 1.25, radius * 0.8).region(self.grid, self.chance)
        return patch & (self.ground.whole if within is None else within)

    def _veered(self) -> int:
        return (self.climate.wind_from + self.chance.pick((-45, 0, 0, 45))) % 360

    def _downwind(self, source: int) -> int:
        # A wind may blow exactly between two headings; the nudge lets it take either.
        return self.grid.nearest_heading((source + 180 + self.chance.pick((-1, 1))) % 360)

    def prevailing_winds(self) -> Iterator[Zone]:
        for hour in range(self.start, self.end, WIND_SPELL_HOURS):
            yield from self.prevailing_wind(hour)

    def prevailing_wind(self, hour: int) -> Iterator[Zone]:
        # These are the one weather that spans a map of any size, so a huge map needs a belt to match.
        side = max(self.size, min(math.sqrt(self.grid.columns * self.grid.rows), 500))
        source = self._veered()
        belt = Oval(self._somewhere(), facing(self.grid, self._downwind(source)), side * 0.6, side * 0.17)
        wind = Weather("wind", self.chance.weighted(self.climate.strengths), source)
        runs = belt.region(self.grid, self.chance) & self.ground.whole
        yield from self._zone(self.climate.wind_name, wind, runs, (hour, hour + WIND_SPELL_HOURS))

    def fair_spells(self) -> Iterator[Zone]:
        for hour in self._hours("fair"):
            spell = hour, hour + self.chance.between(18, 48)
            yield from self._zone("Fair spell", Weather("clear"), self._patch(0.15), spell)

    def frosts(self) -> Iterator[Zone]:
        for hour in self._hours("frost") if self.ground.high else ():
            spell = hour, hour + self.chance.between(18, 60)
            yield from self._zone("Rime on the heights", Weather("icing"), self._patch(0.15, self.ground.high), spell)

    def fogs(self, dawn_hour: Exact) -> Iterator[Zone]:
        forms, lifts = (round(dawn_hour) + hours for hours in _FOG_HOURS)
        for hour in self._hours("fog") if self.ground.damp else ():
            midnight = (hour + 24 - lifts) // 24 * 24
            spell = midnight + forms, midnight + lifts + self.chance.between(-1, 2)
            yield from self._zone("Morning fog", Weather("fog"), self._patch(0.16, self.ground.damp), spell)

    def _first_name(self, names: int) -> int:
        return self.chance.between(0, names - 1)

    def fronts(self) -> Iterator[Zone]:
        names = _TABLE["front_names"]
        following = islice(cycle(names), self._first_name(len(names)), None)
        for hour, name in zip(self._hours("fronts"), following, strict=False):
            yield from self._front(name, hour)

    def _hexes_to_edge(self, oval: Oval, direction: int) -> float:
        left, top, right, bottom = self.grid.bounds
        axes = zip(oval.centre, oval.facing, ((left, right), (top, bottom)), strict=True)
        return min(max((edge - at) / (way * direction) for edge in edges) for at, way, edges in axes if way)

    def _front(self, name: str, hour: int) -> Iterator[Zone]:
        """Cloud, wind and perhaps a storm that cross the map as one."""
        chance, source = self.chance, self._veered()
        heading, pace = self._downwind(source), ratio(self.hex_miles, chance.pick(_FRONT_MPH))
        breadth = self.size * (0.24 + 0.14 * chance.share())
        passing = Oval(self._somewhere(), facing(self.grid, heading), max(2.5, breadth * 0.27), breadth, breadth * 0.3)
        clear = passing.depth + passing.bow + breadth * 0.6
        # It comes in from off the map, unless it is there from the first or the edge is days away.
        to_edge = self._hexes_to_edge(passing, -1)
        behind = 0 if hour == self.start else min(to_edge + clear, self.furthest_front)
        beyond = min(self._hexes_to_edge(passing, 1) + clear, self.furthest_front)
        spell, drift = (hour, hour + math.ceil((behind + beyond) * pace)), Drift(heading, pace)
        if behind and hour + (behind - to_edge) * pace >= self.end:
            return
        belt = passing.ahead(-behind)
        cloud = belt.region(self.grid, chance)

        def part(depth: float, breadth: float, lead: float) -> Region:
            oval = belt.ahead(belt.depth * lead)
            oval = oval._replace(depth=max(1.2, oval.depth * depth), breadth=oval.breadth * breadth)
            return oval._replace(bow=oval.bow * breadth * breadth).region(self.grid, chance) & cloud

        thunder = self._happens("thunder")
        wind = Weather("wind", "strong" if thunder and chance.share() < 0.5 else "average", source)
        yield from self._zone(f"{name}'s cloud", Weather("cloudy"), cloud, spell, drift)
        yield from self._zone(f"{name}'s wind", wind, part(0.8, 0.85, 0), spell, drift)
        if self._happens("sleet"):
            yield from self._zone(f"{name}'s sleet", Weather("icing"), part(0.45, 0.55, -0.4), spell, drift)
        if thunder:
            yield from self._zone(f"Storm {name}", Weather("thunderstorm"), part(0.45, 0.6, 0.3), spell, drift)
        if thunder and self._happens("vortices"):
            # Born in the storm's heart when that is well onto the map, and on a whole step of its drift.
            steps = 2 * round(behind / 2)
            eye = self.grid.hex_at(belt.ahead(belt.depth * 0.3 + steps).centre)
            born, ef = exact(hour + steps * pace), chance.weighted(dict(enumerate(self.climate.ef)))
            runs, life = Region.of(self.grid.within(eye, 1 + ef // 3)), (born, born + chance.between(4, 8) + 2 * ef)
            yield from self._zone(f"{name}'s {self.climate.vortex_name}", Weather("vortex", ef=ef), runs, life, drift)


def season_meant(name: str) -> str | None:
    """The one of `SEASONS` that a calendar's season names, as "Late Fall" and "Midwinter" do."""
    name = re.sub(r"\bfall\b", "autumn", name.lower())
    return next((season for season in SEASONS if season in name), None)


def check_names(climate: str | None = None, season: str | None = None) -> None:
    for what, given, known in (("climate", climate, CLIMATES), ("season", season, SEASONS)):
        if given is not None and given not in known:
            raise Refusal(f"“{given}” is not a {what}; use one of {', '.join(known)}.")


def figures_for(climate: str, season: str) -> Figures:
    usual, factors = _CLIMATES[climate], _TABLE["seasons"][season]
    return usual._replace(rates={key: rate * factors.get(key, 1) for key, rate in usual.rates.items()})


def generate_weather(
    map: HexMap, climate: str, season: str, seed: int, starts_hour: Exact, days: int, dawn_hour: Exact = 6
) -> tuple[Zone, ...]:
    """At most `MOST_GENERATED` zones with no ids, the winning ones last. None holds after the last day."""
    check_names(climate, season)
    if not 1 <= days <= MOST_DAYS:
        raise Refusal(f"Weather can be generated for 1 to {MOST_DAYS} days at a time.")
    start = math.floor(starts_hour)
    if not 0 <= start <= MOST_HOURS - 24 * days:
        raise Refusal(f"The weather should fall between hour 0 and hour {MOST_HOURS:,}, where the calendar ends.")
    figures = figures_for(climate, season)
    maker = WeatherMaker(map, figures, Chance("weather", climate, season, seed), start, start + 24 * days)
    zones = *maker.prevailing_winds(), *maker.fair_spells(), *maker.frosts(), *maker.fogs(dawn_hour), *maker.fronts()
    return zones[:MOST_GENERATED]
