"""The map as a search sees it: which steps exist, and tables of what each sky does, filled in by the engine."""

import math
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from airship_gui.hexes.grid import Floats, Hex, Ints
from airship_gui.hexes.region import Region
from airship_gui.planning.rehearsal import Check, check_in, rehearse
from airship_gui.planning.routing.skies import Skies, Tops, whole_ms
from airship_gui.rules.calendar import DAY
from airship_gui.rules.speed import Share
from airship_gui.rules.weather import FAIR, Sky, Weather, ZoneWeather, check_damage
from airship_gui.values import Exact, exact
from airship_gui.voyage.state import Reading, State
from airship_gui.world.route_limits import RouteLimits
from airship_gui.world.world import World
from airship_gui.world.zones import MS_PER_MINUTE, Zone

STALLED = -1.0
# The heading of a ship that keeps its place. Its "speed" is 1, so the way left is the minutes left.
HOVER = 6
_MOST_ICE = 12
# A check that no roll can pass, where the GM allows one, counts as one that fails this often.
_HOPELESS = 0.97
# Roughly, the steps that a level of ice is carried for.
_ICED_STEPS = 2


class AfterReading(NamedTuple):
    """What a plan's reading of one sky leaves, and what the dice would cost on average.

    `tolls` are the risk of a stall, the share of the hull lost, and the minutes lost.
    """

    ice: int
    shares: tuple[Share, ...]
    tolls: Floats


class Airspace:
    """Hexes are numbered in reading order, headings by their place in `Grid.steps`, and skies as they are met.

    Clocks count from `midnight`, the last before the ship's state, which keeps them precise as floats.
    `ice_after` and each of the three `tolls` are indexed [sky, ice, entering], and `speeds` adds [boosted, heading].
    A reading that the limits bar has an infinite risk.
    """

    def __init__(self, world: World, limits: RouteLimits, state: State) -> None:
        self.world, self.limits, self.grid = world, limits, world.map.grid
        self.size, kinds = self.grid.columns * self.grid.rows, world.book.kinds
        self.midnight = int(state.clock // DAY * DAY)
        layers = {
            kind.layer
            for kind in kinds.values()
            if kind.blows or kind.speed or kind.check or kind.no_camp or kind.has_ef or kind.kind in limits.avoid
        }
        zones = [zone for zone in world.zones if kinds[zone.weather.kind].layer in layers]
        self.skies = Skies(self.grid, zones, kinds, state.clock)
        self._weathers = [zone.weather for zone in self.skies.zones]
        self._readings: dict[object, AfterReading] = {}
        self._speed_rows: dict[object, list[float]] = {}
        self._boosts = (0, state.boost) if state.boost else (0,)
        self.boosted = bool(state.boost)
        self.ices = bool(state.ice) or any(self._after_reading((each,), 0, True).ice for each in set(self._weathers))
        levels = (world.ship.speed + state.boost) // max(1, world.book.ice_penalty) + 1
        self.most_ice = min(_MOST_ICE, levels) if self.ices else 0
        # A sky's code is the sum of a random number for each of its weathers.
        distinct = dict.fromkeys(self._weathers)
        codes = dict(zip(distinct, np.random.default_rng(0).integers(1, 2**56, len(distinct)).tolist(), strict=True))
        self._code_of = np.array([0, *(codes[weather] for weather in self._weathers)], np.int64)
        self._codes, self._numbers = np.empty(0, np.int64), np.empty(0, np.int64)
        self.speeds = np.empty((0, self.most_ice + 1, 2, len(self._boosts), HOVER + 1))
        self.ice_after, self.tolls = np.empty((0, self.most_ice + 1, 2)), np.empty((3, 0, self.most_ice + 1, 2))
        self.bars_camp, self.reaches_ground = np.empty((2, 0), bool)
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
        pushed = float(self.world.airspeed(boost=self._boosts[-1])) + sum(push for push, _ in best.values())
        return pushed * math.prod(share for _, share in best.values())

    def _tolls_of(self, check: Check, weather: Weather, before: State) -> tuple[float, float, float]:
        world, fails = self.world, 1 - float(check.chance)
        if fails == 1 and check.roll.is_check and not self.limits.impossible_checks:
            return math.inf, 0, 0
        fails, passed, failed = min(fails, _HOPELESS), check.roll.then("pass").state, check.roll.then("fail").state
        risk, harm = 0.0, self._damage(weather, False) - self._damage(weather, True)
        if failed.ice > before.ice:
            # Ice brings the ship down once enough checks fail in a row.
            levels = (more for more in range(_MOST_ICE) if world.speeds(FAIR, 0, failed.ice + more).stalls)
            risk = fails ** (1 + next(levels, math.inf))
        fast, slow = (float(world.speeds(FAIR, 0, each.ice, 0, each.shares).ground_speed) for each in (passed, failed))
        if not slow:
            return risk, harm * fails / (1 - fails), world.book.reading_minutes * fails / (1 - fails)
        minutes = _ICED_STEPS * float(world.book.step_effort) / slow if failed.ice else world.book.reading_minutes
        return risk, harm * fails, fails * minutes * max(0, 1 - slow / fast) if fast else 0

    def _damage(self, weather: Weather, passed: bool) -> float:
        dice = check_damage(self.world.book, weather, passed)
        return (dice.least + dice.most) / 2 / max(1, self.world.ship.hull) if dice else 0

    def _after_reading(self, weathers: tuple[Weather, ...], ice: int, entering: bool) -> AfterReading:
        """Found by having the engine make that reading, in a world with no other weather."""
        book, ship = self.world.book, self.world.ship
        key = (checked := tuple(each for each in weathers if book.kinds[each.kind].check)), ice, entering
        if key not in self._readings:
            zones = tuple(Zone(weather=weather, runs=Region.of([(0, 0)])) for weather in checked)
            world = replace(self.world, zones=zones, ship=replace(ship, buoyant=True))
            state, tolls = State("centre", 0, (0, 0), 0, ice=ice, reading=Reading(entering)), np.zeros(3)
            for turn in rehearse(state, world):
                if (check := check_in(turn)) and (weather := check.roll.weather):
                    tolls += self._tolls_of(check, weather, state)
                elif state.harm and state.harm.weather:
                    tolls[1] += self._damage(state.harm.weather, state.harm.passed)
                if not (state := turn.after).reading:
                    break
            self._readings[key] = AfterReading(state.ice, state.shares, np.maximum(tolls, 0))
        return self._readings[key]

    def _speed_row(self, sky: Sky, after: AfterReading, boost: int) -> list[float]:
        key = tuple(each.weather for each in sky.pushing), after.ice, after.shares, boost
        if key not in self._speed_rows:
            each = (self.world.speeds(sky, heading, after.ice, boost, after.shares) for heading in self.grid.steps)
            hovering = STALLED if self.world.speeds(FAIR, 0, after.ice, boost).stalls else 1
            self._speed_rows[key] = [*(STALLED if one.stalls else float(one.ground_speed) for one in each), hovering]
        return self._speed_rows[key]

    def _add_skies(self, codes: Ints, tops: Tops) -> None:
        kinds, speeds, ices, tolls = self.world.book.kinds, [], [], []
        stacks = ([ZoneWeather(self._weathers[number - 1]) for number in each if number] for each in tops.T.tolist())
        added = [Sky(kinds, stack) for stack in stacks]
        for sky in added:
            hourly = [due.weather for due in sky.checks if due.check.every == "hour"]
            for ice in range(self.most_ice + 1):
                for entering in (False, True):
                    after = self._after_reading(sky.weathers, ice, entering)
                    speeds += [self._speed_row(sky, after, boost) for boost in self._boosts]
                    ices.append(min(after.ice, self.most_ice))
                    barred = any(map(self.limits.bars, sky.weathers if entering else hourly))
                    tolls.append(np.array((math.inf, 0, 0)) if barred else after.tolls)
        numbers = np.append(self._numbers, len(self.speeds) + np.arange(len(added)))
        self.speeds = np.concatenate((self.speeds, np.reshape(speeds, (-1, *self.speeds.shape[1:]))))
        self.ice_after = np.concatenate((self.ice_after, np.reshape(ices, (-1, *self.ice_after.shape[1:]))))
        self.tolls = np.concatenate((self.tolls, np.transpose(tolls).reshape(3, -1, *self.ice_after.shape[1:])), axis=1)
        self.bars_camp = np.append(self.bars_camp, [bool(sky.against_camp) for sky in added])
        threats = [any(kinds[weather.kind].reaches_ground for weather in sky.weathers) for sky in added]
        self.reaches_ground = np.append(self.reaches_ground, threats)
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
        return self.sky_numbers(self.skies.at(hexes, clocks + self.midnight))

    def campaign_clock(self, clock: float) -> Exact:
        """The exact minute at which the engine would see the same sky."""
        return exact(Fraction(int(whole_ms(np.array(clock + self.midnight))), MS_PER_MINUTE))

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

    def distances(self, hex: Hex) -> Floats:
        """In steps, from every hex."""
        grid = self.grid
        (q, r), (to_q, to_r) = (
            grid.to_axial(np.arange(grid.columns), np.arange(grid.rows)[:, None]),
            grid.to_axial(*hex),
        )
        return (abs(q - to_q) + abs(r - to_r) + abs(q - to_q + r - to_r)).ravel() / 2

    def around(self, hexes: set[Hex], count: int) -> Ints:
        """Those hexes, and whole rings round them until there are that many."""
        found = np.unique([self.number(hex) for hex in hexes])
        while len(found) < len(wider := np.union1d(found, self.neighbours[found])):
            if len(found := wider) >= count:
                break
        return found
