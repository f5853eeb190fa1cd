"""The campaign: one immutable value that holds everything in a file."""

import secrets
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Annotated, Literal, TypeAlias, TypeVar

from pydantic import Field

from airship_gui.errors import Refusal
from airship_gui.hexes.region import NOWHERE, Region
from airship_gui.rules.dice import Roller
from airship_gui.rules.rulebook import Rules
from airship_gui.values import FILE_CONFIG, ClockHours, Exact, Name, exact
from airship_gui.voyage.events import RollKind
from airship_gui.voyage.log import Voyage
from airship_gui.voyage.state import State, starting_state
from airship_gui.world.airfields import Airfield
from airship_gui.world.hex_map import HexMap
from airship_gui.world.notes import Note
from airship_gui.world.route_limits import RouteLimits
from airship_gui.world.ships import Ship
from airship_gui.world.world import World
from airship_gui.world.zones import MOST_ZONES, Forecast, Zone, forecast_for

FORMAT = 1
RollGroup: TypeAlias = Literal["maneuvers", "vortex", "icing", "lightning", "hazards", "damage", "repair", "time"]
ROLL_GROUPS: dict[RollGroup, tuple[RollKind, ...]] = {
    "maneuvers": ("takeoff", "landing", "abort_check", "traffic"),
    "vortex": ("vortex",),
    "icing": ("icing", "thaw"),
    "lightning": ("lightning",),
    "hazards": ("hazard", "gust", "other_pilot"),
    "damage": ("damage",),
    "repair": ("repair",),
    "time": ("delay", "repair_time"),
}
GROUP_OF: dict[RollKind, RollGroup] = {kind: group for group, kinds in ROLL_GROUPS.items() for kind in kinds}
Identified = TypeVar("Identified", Zone, Airfield, Ship, Note)


@dataclass(frozen=True)
class Table:
    """Which rolls the app asks the table for, and which the players are not shown."""

    asks: tuple[RollGroup, ...] = ()
    hidden_rolls: tuple[RollGroup, ...] = ()


@dataclass(frozen=True)
class Fog:
    """Fog of war. It lifts for `sight` hexes around the ship."""

    enabled: bool = False
    sight: Annotated[int, Field(ge=0, le=20)] = 2
    revealed: Region = NOWHERE


@dataclass(frozen=True, kw_only=True)
class Campaign:
    """`voyage` is the one under way, or one that has just ended and is not yet in the `journal`."""

    __pydantic_config__ = FILE_CONFIG

    format: Literal[1] = 1
    name: Name = "Untitled"
    clock_hour: ClockHours = 6
    rules: Rules = Rules()
    map: HexMap
    zones: Annotated[tuple[Zone, ...], Field(max_length=MOST_ZONES)] = ()
    airfields: tuple[Airfield, ...] = ()
    notes: tuple[Note, ...] = ()
    ships: tuple[Ship, ...] = ()
    selected_ship: Name | None = None
    table: Table = Table()
    fog: Fog = Fog()
    route_limits: RouteLimits = RouteLimits()
    dice: Roller | None = None
    voyage: Voyage | None = None
    journal: tuple[Voyage, ...] = ()

    @property
    def clock(self) -> Exact:
        """Minutes since midnight before day 1."""
        return exact(self.clock_hour * 60)

    @property
    def under_way(self) -> Voyage | None:
        return self.voyage if self.voyage and not self.voyage.state.outcome else None

    @cached_property
    def ship(self) -> Ship | None:
        """The ship in hand: the one on a voyage, else the one selected, else the first."""
        wanted = self.voyage.ship_id if self.voyage else self.selected_ship
        return next((ship for ship in self.ships if ship.id == wanted), self.ships[0] if self.ships else None)

    @cached_property
    def world(self) -> World:
        if self.ship is None:
            raise Refusal("The campaign has no ship yet.")
        return self.world_for(self.ship)

    @property
    def forecast(self) -> Forecast:
        return forecast_for(self.map.grid, self.zones)

    def world_for(self, ship: Ship) -> World:
        return World(self.map, self.zones, self.airfields, self.notes, self.rules.book, ship)

    def voyages(self) -> Iterator[Voyage]:
        """Every voyage, the newest first."""
        yield from [self.voyage] if self.voyage else []
        yield from reversed(self.journal)

    def state_of(self, world: World) -> State:
        """Where that world's ship stands: on its voyage, or as it would set out now."""
        ship, voyage = world.ship, self.under_way
        if voyage and voyage.ship_id == ship.id:
            return voyage.state._replace(fuel=ship.fuel_oz, broken=ship.needs_repair)
        if not ship.waypoints:
            raise Refusal(f"{ship.name} is not on the map yet: give it a course.")
        return starting_state(
            world, self.clock, next((past.state for past in self.voyages() if past.ship_id == ship.id), None)
        )

    @cached_property
    def state(self) -> State:
        return self.state_of(self.world)

    @property
    def is_placed(self) -> bool:
        """Whether there is a ship on the map, and so a `world` and a `state`."""
        return self.ship is not None and bool(self.ship.waypoints)

    def with_ship(self, ship: Ship) -> "Campaign":
        return replace(self, ships=with_item(self.ships, ship))


def new_id() -> str:
    """Never reused, so an old log line cannot come to point at a new thing."""
    return secrets.token_hex(4)


def with_item(items: tuple[Identified, ...], item: Identified) -> tuple[Identified, ...]:
    """In place of the one with its id, or else at the end."""
    return tuple(({each.id: each for each in items} | {item.id: item}).values())


def without_item(items: tuple[Identified, ...], id: str) -> tuple[Identified, ...]:
    return tuple(each for each in items if each.id != id)


def item_by_id(items: tuple[Identified, ...], id: str | None) -> Identified | None:
    return next((each for each in items if each.id == id), None)
