"""Everything that one ship's voyage depends on, with the look-ups that the engine makes of it."""

from dataclasses import dataclass, field, fields
from functools import cached_property
from itertools import accumulate, pairwise
from typing import Any
from weakref import WeakValueDictionary

from airship_gui.hexes.grid import Hex
from airship_gui.rules.figures import Figure, Term
from airship_gui.rules.maneuvers import (
    Airframe,
    Approach,
    GroundFlaw,
    Orders,
    approach,
    best_approach,
    least_landing_speed,
)
from airship_gui.rules.rulebook import ManeuverKind, Rulebook
from airship_gui.rules.speed import Share, ground_speed, pushes, stalls, wind_in
from airship_gui.rules.weather import FAIR, Sky
from airship_gui.values import Exact
from airship_gui.world.airfields import Airfield
from airship_gui.world.hex_map import HexMap
from airship_gui.world.notes import Note
from airship_gui.world.ships import Ship, Wait
from airship_gui.world.zones import Forecast, Zone, forecast_for


@dataclass(frozen=True, eq=False)
class Speeds:
    """How fast the ship is going, as figures and as their totals. It `sinks` if it would stall in any wind."""

    air: Figure
    ground: Figure
    airspeed: Exact
    wind: Exact
    ground_speed: Exact
    stalls: bool
    sinks: bool


@dataclass(frozen=True, eq=False)
class World:
    """All that a plan depends on, apart from the ship's state. `Campaign.world` is the same object while that holds."""

    map: HexMap
    zones: tuple[Zone, ...]
    airfields: tuple[Airfield, ...]
    notes: tuple[Note, ...]
    book: Rulebook
    ship: Ship
    _speeds: dict[object, Speeds] = field(default_factory=dict, init=False, repr=False)
    _approach: dict[object, Approach | None] = field(default_factory=dict, init=False, repr=False)
    _can_land: dict[object, bool] = field(default_factory=dict, init=False, repr=False)
    _easy: dict[object, bool] = field(default_factory=dict, init=False, repr=False)

    def __reduce__(self) -> tuple[Any, ...]:
        # Caches stay behind when a world is sent to another process.
        return World, tuple(getattr(self, each.name) for each in fields(self) if each.init)

    @cached_property
    def forecast(self) -> Forecast:
        return forecast_for(self.map.grid, self.zones, self.book.kinds)

    @cached_property
    def path(self) -> tuple[Hex, ...]:
        return self.map.grid.path(self.ship.waypoints)

    @cached_property
    def headings(self) -> list[int]:
        """From each hex of `path` to the next."""
        return [self.map.grid.heading(*step) for step in pairwise(self.path)]

    @cached_property
    def waypoint_indices(self) -> list[int]:
        """Where each waypoint is in `path`."""
        return list(accumulate((self.map.grid.distance(*leg) for leg in pairwise(self.ship.waypoints)), initial=0))

    @cached_property
    def stop_indices(self) -> set[int]:
        return {index for index in self.waypoint_indices[1:-1] if self.path[index] in self.ship.course.stops}

    @cached_property
    def waits(self) -> dict[int, Wait]:
        """By their places in `path`."""
        at = {wait.hex: wait for wait in self.ship.course.waits}
        return {index: at[self.path[index]] for index in self.waypoint_indices if at and self.path[index] in at}

    @cached_property
    def airfield_at(self) -> dict[Hex, Airfield]:
        return {airfield.hex: airfield for airfield in self.airfields}

    @cached_property
    def notes_at(self) -> dict[Hex, list[Note]]:
        pinned: dict[Hex, list[Note]] = {}
        for note in self.notes:
            pinned.setdefault(note.hex, []).append(note)
        return pinned

    @cached_property
    def airframe(self) -> Airframe:
        return self.ship.airframe(self.book)

    def airspeed(self, ice: int = 0, boost: int = 0) -> Exact:
        return self.speeds(FAIR, 0, ice, boost).airspeed

    def speeds(
        self, sky: Sky, heading: int, ice: int = 0, boost: int = 0, shares: tuple[Share, ...] = (), powered: bool = True
    ) -> Speeds:
        key = sky if sky.pushing else FAIR, heading, ice, boost, shares, powered
        if (speeds := self._speeds.get(key)) is None:
            air, pushed = self.ship.airspeed(self.book, ice, boost), pushes(self.book, sky.weathers, heading)
            if not powered:
                air = air.plus(Term("the stopped engine", -air.total, "engine"))
            ground, wind = ground_speed(self.book, air, pushed, shares), wind_in(pushed)
            falls = stalls(self.book, air.total, wind, self.ship.buoyant)
            sinks = stalls(self.book, air.total, 0, self.ship.buoyant)
            speeds = self._speeds[key] = Speeds(air, ground, air.total, wind, ground.total, falls, sinks)
        return speeds

    def only_waits_at(self, path_index: int) -> bool:
        return path_index in self.waits and path_index not in self.stop_indices

    def sells_fuel(self, hex: Hex) -> bool:
        return hex in self.airfield_at and self.airfield_at[hex].sells_fuel

    def has_open_ground(self, hex: Hex) -> bool:
        return self.book.terrain_ground[self.map.terrain[hex]] != "none"

    def approaches(
        self, kind: ManeuverKind, hex: Hex, clock: Exact | None, airspeed: Exact, orders: Orders = Orders()
    ) -> list[Approach]:
        """One for each runway in the hex, legal or not; else, or if so ordered, one for open ground; else none.

        With no `clock`, they are as in a calm.
        """
        book, speed = self.book, airspeed if kind == "takeoff" else self.book.landing_speed
        if orders.speed is not None:
            least = least_landing_speed(book, self.airframe)
            speed = min(orders.speed, airspeed) if kind == "takeoff" else max(orders.speed, least)
        sky = FAIR if clock is None else self.forecast.sky(hex, clock)
        conditions = sky.winds, speed, orders.short_field
        if (airfield := self.airfield_at.get(hex)) and not (orders.open_ground and self.has_open_ground(hex)):
            runways = airfield.runways_for(self.ship.beam_ft(book))
            return [approach(book, kind, self.airframe, runway, runway.ground, *conditions) for runway in runways]
        open_ground = book.terrain_ground[self.map.terrain[hex]]
        if open_ground == "none":
            return []
        ground: list[GroundFlaw] = [] if open_ground == "flat" else [open_ground]
        return [approach(book, kind, self.airframe, None, ground, *conditions)]

    def approach(
        self, kind: ManeuverKind, hex: Hex, clock: Exact, airspeed: Exact, orders: Orders = Orders()
    ) -> Approach | None:
        """The one that the GM ordered if it is legal, else the pilot's choice. None if there is no legal attempt."""
        key = kind, hex, self.forecast.sky(hex, clock), airspeed, orders
        if (way := self._approach.get(key)) is None and key not in self._approach:
            options = self.approaches(kind, hex, clock, airspeed, orders)
            ordered = [] if orders.runway is None else options[orders.runway : orders.runway + 1]
            way = self._approach[key] = best_approach(ordered) or best_approach(options)
        return way

    def can_land(self, hex: Hex, orders: Orders | None = None) -> bool:
        """Weather makes a landing harder, but never bars it."""
        if (can := self._can_land.get((hex, orders))) is None:
            ways = self.approaches("landing", hex, None, 0, orders or Orders())
            can = self._can_land[hex, orders] = best_approach(ways) is not None
        return can

    def is_easy_camp(self, hex: Hex, clock: Exact, open_ground: bool = False) -> bool:
        """Whether a ship may camp there with no roll."""
        key = hex, (sky := self.forecast.sky(hex, clock)), open_ground
        if key not in self._easy:
            ways = self.approaches("landing", hex, clock, 0, Orders(open_ground=open_ground))
            self._easy[key] = not sky.against_camp and any(way.is_easy for way in ways)
        return self._easy[key]


_worlds: WeakValueDictionary[tuple[int, ...], World] = WeakValueDictionary()


def shared_world(*parts: Any) -> World:
    """The same world for the very same parts, for as long as anything holds it, with all that it has worked out."""
    key = tuple(map(id, parts))
    if (world := _worlds.get(key)) is None:
        world = _worlds[key] = World(*parts)
    return world
