"""Everything that one ship's voyage depends on, with the look-ups that the engine makes of it."""

from dataclasses import dataclass, field, fields
from functools import cached_property
from itertools import accumulate, pairwise
from typing import Any

from airship_gui.hexes.grid import Hex
from airship_gui.rules.figures import Figure, Term
from airship_gui.rules.maneuvers import Airframe, Approach, Ground, Orders, approach, best_approach
from airship_gui.rules.rulebook import ManeuverKind, Rulebook
from airship_gui.rules.speed import VortexCheck, ground_speed, wind_term
from airship_gui.rules.weather import Weather
from airship_gui.values import Exact
from airship_gui.world.airfields import Airfield
from airship_gui.world.hex_map import HexMap
from airship_gui.world.notes import Note
from airship_gui.world.ships import Ship
from airship_gui.world.zones import Forecast, Zone, forecast_for


@dataclass(frozen=True)
class Speeds:
    """How fast the ship is going, as figures and as their totals."""

    air: Figure
    wind: Term
    ground: Figure
    airspeed: Exact
    ground_speed: Exact


@dataclass(frozen=True, eq=False)
class World:
    map: HexMap
    zones: tuple[Zone, ...]
    airfields: tuple[Airfield, ...]
    notes: tuple[Note, ...]
    book: Rulebook
    ship: Ship
    _speeds: dict[object, Speeds] = field(default_factory=dict, init=False, repr=False)
    _approach: dict[object, Approach | None] = field(default_factory=dict, init=False, repr=False)

    def __reduce__(self) -> tuple[Any, ...]:
        # Caches stay behind when a world is sent to another process.
        return World, tuple(getattr(self, each.name) for each in fields(self) if each.init)

    @cached_property
    def forecast(self) -> Forecast:
        return forecast_for(self.map.grid, self.zones)

    @cached_property
    def path(self) -> tuple[Hex, ...]:
        return self.map.grid.path(self.ship.waypoints)

    @cached_property
    def waypoint_indices(self) -> list[int]:
        """Where each waypoint is in `path`."""
        return list(accumulate((self.map.grid.distance(*leg) for leg in pairwise(self.ship.waypoints)), initial=0))

    @cached_property
    def stop_indices(self) -> set[int]:
        return {index for index in self.waypoint_indices[1:-1] if self.path[index] in self.ship.course.stops}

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

    def speeds(
        self,
        wind: Weather | None,
        heading: int,
        ice: int = 0,
        boost: int = 0,
        vortex: VortexCheck | None = None,
        powered: bool = True,
    ) -> Speeds:
        key = wind, heading, ice, boost, vortex, powered
        if (speeds := self._speeds.get(key)) is None:
            air, push = self.ship.airspeed(self.book, ice, boost), wind_term(self.book, wind, heading)
            if not powered:
                air = air.plus(Term("the stopped engine", -air.total, "engine"))
            ground = ground_speed(self.book, air, push, vortex)
            speeds = self._speeds[key] = Speeds(air, push, ground, air.total, ground.total)
        return speeds

    def approaches(
        self, kind: ManeuverKind, hex: Hex, clock: Exact, airspeed: Exact, orders: Orders = Orders()
    ) -> list[Approach]:
        """One for each runway in the hex, legal or not; else one for open ground; else none."""
        usual = airspeed if kind == "takeoff" else self.book.landing_speed
        speed = usual if orders.speed is None else min(orders.speed, airspeed) if kind == "takeoff" else orders.speed
        conditions = self.forecast.sky(hex, clock).wind, speed, orders.short_field
        if airfield := self.airfield_at.get(hex):
            runways = airfield.runways_for(self.ship.beam_ft(self.book))
            return [approach(self.book, kind, self.airframe, runway, runway.ground, *conditions) for runway in runways]
        open_ground = self.book.terrain_ground[self.map.terrain[hex]]
        if open_ground == "none":
            return []
        ground: list[Ground] = [] if open_ground == "flat" else [open_ground]
        return [approach(self.book, kind, self.airframe, None, ground, *conditions)]

    def approach(
        self, kind: ManeuverKind, hex: Hex, clock: Exact, airspeed: Exact, orders: Orders = Orders()
    ) -> Approach | None:
        """The one that the GM ordered if it is legal, else the pilot's choice. None if there is no legal attempt."""
        key = kind, hex, self.forecast.sky(hex, clock).wind, airspeed, orders
        if key not in self._approach:
            options = self.approaches(kind, hex, clock, airspeed, orders)
            ordered = [] if orders.runway is None else options[orders.runway : orders.runway + 1]
            self._approach[key] = best_approach(ordered) or best_approach(options)
        return self._approach[key]

    def allows_camp(self, hex: Hex, clock: Exact) -> bool:
        return not self.forecast.sky(hex, clock).forbids_camp and self.approach("landing", hex, clock, 0) is not None
