"""The map as a search sees it: which steps exist, how fast each is flown and what it risks, from the rule functions."""

import math
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from airship_gui.hexes.grid import Floats, Hex
from airship_gui.hexes.region import Mask
from airship_gui.planning.routing.skies import Skies
from airship_gui.rules.dice import D20, Dice, chances
from airship_gui.rules.speed import stalls
from airship_gui.rules.weather import Weather, icing_dc, vortex_damage, vortex_dc
from airship_gui.values import Exact
from airship_gui.voyage.maneuvering import helm
from airship_gui.world.route_limits import RouteLimits
from airship_gui.world.terrain import TERRAIN_KINDS
from airship_gui.world.world import World

STALLED = -1.0
_MOST_ICE = 12
# The risk given to a vortex that cannot be passed, and to ice that nobody can clear, in whole hulls.
_HOPELESS, _UNCLEARED_ICE = 10, 0.05


def barred_by(limits: RouteLimits, weather: Weather) -> bool:
    if weather.kind == "vortex":
        return (weather.ef or 0) > limits.most_ef
    return (weather.kind == "thunderstorm" and not limits.thunderstorms) or (
        weather.kind == "icing" and not limits.icing
    )


def _chance_below(dice: Dice, total: Exact) -> float:
    return float(sum(chance for rolled, chance in chances(dice).items() if rolled < total))


class Tolls(NamedTuple):
    """What meeting each zone adds to a route's cost, in minutes, by the zone's number; infinite where it is barred.

    `caution` is the minutes of flying that it is worth to save a whole hull.
    """

    caution: float
    by_zone: Floats


class Airspace:
    """Hexes are numbered in reading order, and headings by their place in `Grid.steps`."""

    def __init__(self, world: World, limits: RouteLimits, clock: Exact, ice: int = 0) -> None:
        self.world, self.limits, self.grid = world, limits, world.map.grid
        self.size = self.grid.columns * self.grid.rows
        self.skies = Skies(self.grid, world.zones, clock)
        self._weathers = [zone.weather for zone in self.skies.zones]
        # A plan passes every icing check, so only a ship with no caster ever carries ice.
        self.ices = not world.ship.caster and (ice > 0 or any(each.kind == "icing" for each in self._weathers))
        winds = {
            wind: at
            for at, wind in enumerate(dict.fromkeys([None, *(w for w in self._weathers if w.from_ is not None)]))
        }
        self.wind_of = np.array([0, *(winds.get(weather, 0) for weather in self._weathers)])
        self.most_ice = min(_MOST_ICE, world.ship.speed // max(1, world.book.ice_penalty) + 1) if self.ices else 0
        # Indexed [ice, wind, in a vortex, heading].
        self.speeds = np.array([[self._speeds(ice, wind) for wind in winds] for ice in range(self.most_ice + 1)])
        self.least_step = world.book.hex_effort / max(float(self.speeds.max()), 1)

    def _speeds(self, ice: int, wind: Weather | None) -> list[list[float]]:
        world = self.world

        def speed(heading: int, in_vortex: bool) -> float:
            speeds = world.speeds(wind, heading, ice, 0, "passed" if in_vortex else None)
            falls = stalls(world.book, speeds.airspeed, speeds.wind.value, world.ship.buoyant)
            return STALLED if falls else float(speeds.ground_speed)

        return [[speed(heading, in_vortex) for heading in self.grid.steps] for in_vortex in (False, True)]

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
    def landable(self) -> Mask:
        world = self.world
        kinds = np.array([world.book.terrain_ground[kind.name] != "none" for kind in TERRAIN_KINDS])
        mask = kinds[world.map.terrain.codes().ravel()]
        for airfield in world.airfields:
            mask[self.number(airfield.hex)] = world.approach("landing", airfield.hex, 0, 0) is not None
        return mask

    def _risk(self, weather: Weather) -> float:
        """Roughly the share of the hull that one roll for this weather costs. It only steers the search."""
        world, book, ship = self.world, self.world.book, self.world.ship

        def hulls(damage: Dice) -> float:
            return (damage.least + damage.most) / 2 / max(1, ship.hull)

        if weather.kind == "thunderstorm":
            return _chance_below(book.lightning_die, book.lightning_strikes_on + 1) * hulls(book.lightning_damage)
        if weather.ef is not None:
            fails = _chance_below(D20, vortex_dc(book, weather.ef, world.airframe.proficient).total - helm(world)[1])
            return fails / (1 - fails) * hulls(vortex_damage(book, weather.ef)) if fails < 1 else _HOPELESS
        if weather.kind != "icing":
            return 0
        if not ship.caster:
            return _UNCLEARED_ICE
        spare = max(0, world.speeds(None, 0).airspeed - book.stall_speed)
        fails = _chance_below(D20, icing_dc(book).total - (ship.caster.arcana or 0))
        return fails ** int(spare // max(1, book.ice_penalty) + 1)

    def tolls(self, caution: float = 0) -> Tolls:
        tolls = {
            weather: math.inf if barred_by(self.limits, weather) else caution and caution * self._risk(weather)
            for weather in set(self._weathers)
        }
        return Tolls(caution, np.array([0.0, *(tolls[weather] for weather in self._weathers)]))
