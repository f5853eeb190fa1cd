"""The map as a search sees it: which steps exist, and tables of what each sky does, filled in by the engine."""

import math
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from airship_gui.hexes.grid import Floats, Hex, Ints
from airship_gui.hexes.region import Mask, Region
from airship_gui.planning.rehearsal import check_in, rehearse
from airship_gui.planning.routing.skies import Skies, Tops
from airship_gui.rules.speed import Share
from airship_gui.rules.weather import Sky, Weather, ZoneWeather, check_damage
from airship_gui.values import Exact
from airship_gui.voyage.state import Reading, State
from airship_gui.world.route_limits import RouteLimits
from airship_gui.world.terrain import TERRAIN_KINDS
from airship_gui.world.world import World
from airship_gui.world.zones import Zone

STALLED = -1.0
_MOST_ICE = 12
# The risk given to a check that cannot be passed, and to a level of ice, in whole hulls.
_HOPELESS, _ICE_RISK = 10, 0.05


class AfterReading(NamedTuple):
    """What a plan's reading of one sky leaves. `risk` is roughly the share of the hull that it costs."""

    ice: int
    shares: tuple[Share, ...]
    risk: float


class Airspace:
    """Hexes are numbered in reading order, headings by their place in `Grid.steps`, and skies as they are met.

    `speeds` is indexed [sky, ice, entering, heading]; `ice_after` and `risks` lack the heading.
    """

    def __init__(self, world: World, limits: RouteLimits, clock: Exact, ice: int = 0) -> None:
        self.world, self.limits, self.grid = world, limits, world.map.grid
        self.size, kinds = self.grid.columns * self.grid.rows, world.book.kinds
        layers = {
            kind.layer
            for kind in kinds.values()
            if kind.blows or kind.speed or kind.check or kind.no_camp or kind.has_ef or kind.kind in limits.avoid
        }
        self.skies = Skies(
            self.grid, [zone for zone in world.zones if kinds[zone.weather.kind].layer in layers], kinds, clock
        )
        self._weathers = [zone.weather for zone in self.skies.zones]
        self._readings: dict[object, AfterReading] = {}
        icing = any(self._after_reading((each,), 0, True).ice for each in set(self._weathers))
        self.ices = icing or self._after_reading((), ice, True).ice > 0
        self.most_ice = min(_MOST_ICE, world.ship.speed // max(1, world.book.ice_penalty) + 1) if self.ices else 0
        # A sky's code is the sum of a random number for each of its weathers.
        distinct = dict.fromkeys(self._weathers)
        codes = dict(zip(distinct, np.random.default_rng(0).integers(1, 2**56, len(distinct)).tolist(), strict=True))
        self._code_of = np.array([0, *(codes[weather] for weather in self._weathers)], np.int64)
        self._codes, self._numbers = np.empty(0, np.int64), np.empty(0, np.int64)
        self.speeds = np.empty((0, self.most_ice + 1, 2, 6))
        self.ice_after, self.risks = np.empty((2, 0, self.most_ice + 1, 2))
        self.bars_camp, self.across = np.empty((2, 0), bool)
        self.met: list[Sky] = []
        self.sky_numbers(np.zeros((1, 1), np.int16))
        self.least_step = float(world.book.step_effort) / max(self._top_speed(), 1)

    def _top_speed(self) -> float:
        book, best = self.world.book, dict[str, tuple[float, float]]()
        for weather in set(self._weathers):
            kind = book.kinds[weather.kind]
            push = max(0, kind.speed + (book.wind_speed[weather.strength] if weather.strength else 0))
            share = max(100, kind.check.pass_.speed_percent, kind.check.fail.speed_percent) if kind.check else 100
            old = best.get(kind.layer, (0, 1))
            best[kind.layer] = max(old[0], push), max(old[1], share / 100)
        pushed = float(self.world.airspeed()) + sum(push for push, _ in best.values())
        return pushed * math.prod(share for _, share in best.values())

    def _after_reading(self, weathers: tuple[Weather, ...], ice: int, entering: bool) -> AfterReading:
        """Found by having the engine make that reading, in a world with no other weather."""
        book, ship = self.world.book, self.world.ship
        key = (checked := tuple(each for each in weathers if book.kinds[each.kind].check)), ice, entering
        if key not in self._readings:
            zones = tuple(Zone(weather=weather, runs=Region.of([(0, 0)])) for weather in checked)
            world = replace(self.world, zones=zones, ship=replace(ship, buoyant=True))
            state, risk = State("centre", 0, (0, 0), 0, ice=ice, reading=Reading(entering)), 0.0
            for turn in rehearse(state, world):
                if (check := check_in(turn)) and (weather := check.roll.weather):
                    failed, fails = check.roll.then("fail").state, 1 - float(check.chance)
                    dice = check_damage(book, weather)
                    harm = (dice.least + dice.most) / 2 / max(1, ship.hull) if dice else 0
                    tries = 1 / (1 - fails) if failed.is_pinned and fails < 1 else 1
                    risk += _HOPELESS if fails == 1 else fails * tries * (harm + _ICE_RISK * (failed.ice > state.ice))
                if not (state := turn.after).reading:
                    break
            self._readings[key] = AfterReading(state.ice, state.shares, risk + _ICE_RISK * max(0, state.ice - ice))
        return self._readings[key]

    def _add_skies(self, codes: Ints, tops: Tops) -> None:
        world, speeds, ices, risks = self.world, [], [], []
        for column in tops.T.tolist():
            sky = Sky(world.book.kinds, [ZoneWeather(self._weathers[number - 1]) for number in column if number])
            self.met.append(sky)
            hourly = [due.weather for due in sky.checks if due.check.every == "hour"]
            for ice in range(self.most_ice + 1):
                for entering in (False, True):
                    after = self._after_reading(sky.weathers, ice, entering)
                    each = [world.speeds(sky, heading, after.ice, 0, after.shares) for heading in self.grid.steps]
                    speeds.append([STALLED if one.stalls else float(one.ground_speed) for one in each])
                    ices.append(min(after.ice, self.most_ice))
                    barred = any(map(self.limits.bars, sky.weathers if entering else hourly))
                    risks.append(math.inf if barred else after.risk)
        added = self.met[-len(codes) :]
        self.speeds = np.concatenate((self.speeds, np.reshape(speeds, (-1, *self.speeds.shape[1:]))))
        self.ice_after = np.concatenate((self.ice_after, np.reshape(ices, (-1, *self.risks.shape[1:]))))
        self.risks = np.concatenate((self.risks, np.reshape(risks, (-1, *self.risks.shape[1:]))))
        self.bars_camp = np.append(self.bars_camp, [bool(sky.against_camp) for sky in added])
        self.across = np.append(self.across, [any(wind.from_ == "cross" for wind in sky.winds) for sky in added])
        numbers = np.append(self._numbers, np.arange(len(self._codes), len(self.met)))
        order = (every := np.append(self._codes, codes)).argsort()
        self._codes, self._numbers = every[order], numbers[order]

    def sky_numbers(self, tops: Tops) -> Ints:
        codes = self._code_of.take(tops).sum(axis=0)
        at = self._codes.searchsorted(codes)
        new = self._codes.take(at, mode="clip") != codes if len(self._codes) else np.ones(len(codes), bool)
        if new.any():
            found, first = np.unique(codes[new], return_index=True)
            self._add_skies(found, tops[:, np.flatnonzero(new)[first]])
            at = self._codes.searchsorted(codes)
        numbers: Ints = self._numbers.take(at)
        return numbers

    def skies_at(self, hexes: Ints, clocks: Floats) -> Ints:
        return self.sky_numbers(self.skies.at(hexes, clocks))

    def tolls(self, caution: float) -> Floats:
        """What each reading adds to a route's cost: `caution` minutes for a whole hull, and infinity if barred."""
        barred = np.isinf(self.risks)
        return np.where(barred, math.inf, np.where(barred, 0, self.risks) * caution)

    def number(self, hex: Hex) -> int:
        return hex[1] * self.grid.columns + hex[0]

    def hex(self, number: int) -> Hex:
        return number % self.grid.columns, number // self.grid.columns

    @cached_property
    def neighbours(self) -> NDArray[np.int32]:
        """Indexed [hex, heading]. A step off the map or into a no-fly hex leads back to the hex itself."""
        grid = self.grid
        own = np.arange(self.size, dtype=np.int32).reshape(grid.rows, grid.columns)
        padded = np.pad(
            np.where(self.limits.no_fly.mask(0, 0, grid.columns, grid.rows), -1, own), 1, constant_values=-1
        )
        found = np.empty((grid.rows, grid.columns, len(grid.steps)), np.int32)
        # Odd and even lines of a staggered grid have their neighbours at different offsets.
        for parity in (0, 1):
            lines = np.s_[:, parity::2] if grid.flat_topped else np.s_[parity::2, :]
            for heading, step in enumerate(grid.steps.values()):
                x, y = (1 + index - parity for index in grid.moved((parity, parity), step))
                near = padded[y : y + grid.rows, x : x + grid.columns][lines]
                found[..., heading][lines] = np.where(near < 0, own[lines], near)
        return found.reshape(self.size, -1)

    @cached_property
    def _camp_sites(self) -> tuple[Mask, Mask]:
        """Flat open ground, and airfields."""
        world = self.world
        kinds = np.array([world.book.terrain_ground[kind.name] == "flat" for kind in TERRAIN_KINDS])
        fields = np.zeros(self.size, bool)
        fields[[self.number(hex) for hex in world.airfield_at]] = True
        return kinds[world.map.terrain.codes().ravel()] & ~fields, fields

    def easy_camps(self, hexes: Ints, clocks: Floats) -> Mask:
        (flat, fields), skies = self._camp_sites, self.skies_at(hexes, clocks)
        easy: Mask = flat[hexes] & ~self.bars_camp[skies] & ~self.across[skies]
        for at in np.flatnonzero(fields[hexes]).tolist():
            easy[at] = self.world.is_easy_camp(self.hex(int(hexes[at])), round(clocks[at]))
        return easy
