"""The campaign: one immutable value that holds everything in a file."""

import secrets
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Annotated, Literal, TypeVar

from pydantic import Field

from airship_gui.campaign.past import PastVoyage, PastWeather
from airship_gui.campaign.table import Table
from airship_gui.errors import Refusal
from airship_gui.hexes.grid import Hex
from airship_gui.hexes.region import NOWHERE, Region
from airship_gui.rules.calendar import Calendar
from airship_gui.rules.dice import Roller
from airship_gui.rules.rulebook import Rulebook, Rules, book_for
from airship_gui.rules.weather_kinds import MOST_KINDS, WeatherKind
from airship_gui.values import FILE_CONFIG, ClockHours, Exact, Name, exact
from airship_gui.voyage.log import Voyage
from airship_gui.voyage.state import State, Trip, starting_state
from airship_gui.world.airfields import Airfield
from airship_gui.world.climate import Climate
from airship_gui.world.encounters.tables import Tables
from airship_gui.world.hex_map import HexMap
from airship_gui.world.notes import Note
from airship_gui.world.route_limits import RouteLimits
from airship_gui.world.ships import Ship
from airship_gui.world.world import World, shared_world
from airship_gui.world.zones import MOST_ZONES, Forecast, Zone, forecast_for

FORMAT = 2
Identified = TypeVar("Identified", Zone, Airfield, Ship, Note)


@dataclass(frozen=True)
class Fog:
    """Fog of war. It lifts for `sight` hexes around a ship. No rewind covers what was revealed `by_hand`."""

    enabled: bool = False
    sight: Annotated[int, Field(ge=0, le=20)] = 2
    revealed: Region = NOWHERE
    by_hand: Region = NOWHERE


@dataclass(frozen=True, kw_only=True)
class Campaign:
    """Everything in a file. `zones` and `voyages` are live; what is over is in `past_weather` and the `journal`.

    A ship has at most one of `voyages`: under way, or just ended and not yet kept. `ship`, `voyage`, `world` and
    `state` are those of the selected ship. `dice` are the first ship's, and `other_dice` branch from them.
    """

    __pydantic_config__ = FILE_CONFIG

    format: Literal[2] = 2
    name: Name = "Untitled"
    clock_hour: ClockHours = 6
    rules: Rules = Rules()
    calendar: Calendar = Calendar()
    weather_kinds: Annotated[tuple[WeatherKind, ...], Field(max_length=MOST_KINDS)] = ()
    climate: Climate | None = None
    map: HexMap
    zones: Annotated[tuple[Zone, ...], Field(max_length=MOST_ZONES)] = ()
    airfields: tuple[Airfield, ...] = ()
    notes: tuple[Note, ...] = ()
    encounter_tables: Tables = ()
    ships: tuple[Ship, ...] = ()
    selected_ship: Name | None = None
    table: Table = Table()
    fog: Fog = Fog()
    route_limits: RouteLimits = RouteLimits()
    dice: Roller | None = None
    other_dice: dict[Name, Roller] = field(default_factory=dict)
    voyages: tuple[Voyage, ...] = ()
    journal: tuple[PastVoyage, ...] = ()
    past_weather: tuple[PastWeather, ...] = ()

    @property
    def clock(self) -> Exact:
        """Minutes since midnight before day 1."""
        return exact(self.clock_hour * 60)

    @cached_property
    def book(self) -> Rulebook:
        return book_for(self.rules.book, self.weather_kinds, self.map.hex_miles, self.calendar)

    @cached_property
    def airfield_at(self) -> dict[Hex, Airfield]:
        return {airfield.hex: airfield for airfield in self.airfields}

    @cached_property
    def hidden_ids(self) -> frozenset[str]:
        """Of the zones, airfields and notes that the players do not see."""
        return frozenset(
            each.id for things in (self.zones, self.airfields, self.notes) for each in things if each.hidden
        )

    @cached_property
    def ship(self) -> Ship | None:
        """The selected ship, else the first."""
        return item_by_id(self.ships, self.selected_ship) or next(iter(self.ships), None)

    def voyage_of(self, ship_id: str) -> Voyage | None:
        return self._voyages_by_ship.get(ship_id)

    @cached_property
    def _voyages_by_ship(self) -> dict[str, Voyage]:
        return {voyage.ship_id: voyage for voyage in reversed(self.voyages)}

    @cached_property
    def voyage(self) -> Voyage | None:
        return self.voyage_of(self.ship.id) if self.ship else None

    @property
    def under_way(self) -> Voyage | None:
        return self.voyage if self.voyage and not self.voyage.state.outcome else None

    @property
    def every_voyage(self) -> list[PastVoyage | Voyage]:
        """The oldest first, and the selected ship's own last."""
        return [*self.journal, *sorted(self.voyages, key=lambda voyage: voyage is self.voyage)]

    @property
    def moving(self) -> list[Voyage]:
        """The voyages that have set out and not ended. Refuelling or waiting in port opens one that has not."""
        return [each for each in self.voyages if each.state.departed_at is not None and not each.state.outcome]

    @property
    def moving_by_hand(self) -> list[Voyage]:
        """Those of `moving` whose ships have no orders."""
        ordered = {ship.id for ship in self.ships if ship.orders}
        return [voyage for voyage in self.moving if voyage.ship_id not in ordered]

    @cached_property
    def party_ids(self) -> frozenset[str]:
        """Of the players' own ships. One with orders to fly a course or patrol is traffic, unless they all have."""
        shown = [ship for ship in self.ships if not ship.hidden]
        steered = [ship for ship in shown if not ship.orders or ship.chases]
        return frozenset(ship.id for ship in steered or shown)

    @property
    def endless_voyages(self) -> list[Voyage]:
        """Those of `moving` whose ships patrol, pursue or flee."""
        endless = {ship.id for ship in self.ships if ship.never_arrives}
        return [voyage for voyage in self.moving if voyage.ship_id in endless]

    @property
    def has_course(self) -> bool:
        """Whether the selected ship has anything to fly."""
        set_out = self.under_way is not None and self.under_way.state.departed_at is not None
        return self.is_placed and (set_out or len(self.world.path) > 1)

    @property
    def keeps_watches(self) -> bool:
        """Whether anything hangs on the watches of a night. Only then does each begin with a "watch" event."""
        return "watch" in self.table.pauses or any(each.rolled in ("camp", "both") for each in self.encounter_tables)

    def dice_of(self, ship: Ship) -> Roller:
        dice = self.dice or Roller()
        return self.other_dice.get(ship.id) or (dice if ship.id == self.ships[0].id else dice.branch(ship.id))

    @property
    def ship_dice(self) -> Roller:
        return self.dice_of(self.ship) if self.ship else self.dice or Roller()

    def with_ship_dice(self, dice: Roller) -> "Campaign":
        return self.with_dice(self.ship, dice) if self.ship else replace(self, dice=dice)

    def with_dice(self, ship: Ship, dice: Roller) -> "Campaign":
        if ship.id == self.ships[0].id and ship.id not in self.other_dice:
            return self if dice == self.dice else replace(self, dice=dice)
        return self if dice == self.dice_of(ship) else replace(self, other_dice=self.other_dice | {ship.id: dice})

    @cached_property
    def world(self) -> World:
        if self.ship is None:
            raise Refusal("The campaign has no ship yet.")
        return self.world_for(self.ship)

    @property
    def forecast(self) -> Forecast:
        return forecast_for(self.map.grid, self.zones, self.book.kinds)

    def world_for(self, ship: Ship) -> World:
        return shared_world(self.map, self.zones, self.airfields, self.notes, self.book, ship)

    def state_of(self, world: World) -> State:
        """Where that world's ship stands: on its voyage, or as it would set out now."""
        ship, voyage = world.ship, self.voyage_of(world.ship.id)
        if voyage and not voyage.state.outcome:
            return voyage.state._replace(fuel=ship.fuel_oz, broken=ship.needs_repair)
        if not ship.waypoints:
            raise Refusal(f"{ship.name} is not on the map yet: give it a course.")
        last = voyage or next((past for past in reversed(self.journal) if past.ship_id == ship.id), None)
        return starting_state(world, self.clock, last.state if last else None)

    def hex_of(self, ship: Ship) -> Hex:
        """Where a ship that is on the map is: in mid-step, the nearer hex."""
        voyage = self.voyage_of(ship.id)
        return (
            voyage.state.nearer_hex(self.world_for(ship)) if voyage and not voyage.state.outcome else ship.waypoints[0]
        )

    @cached_property
    def state(self) -> State:
        return self.state_of(self.world)

    @cached_property
    def trip(self) -> Trip:
        return Trip(self.state, self.world, self.under_way.hull_damage if self.under_way else 0)

    @property
    def is_placed(self) -> bool:
        """Whether there is a ship on the map, and so a `world` and a `state`."""
        return self.ship is not None and bool(self.ship.waypoints)

    def with_ship(self, ship: Ship) -> "Campaign":
        return replace(self, ships=with_item(self.ships, ship))


def with_voyage(campaign: Campaign, voyage: Voyage) -> Campaign:
    """In place of the one that its ship has, or else at the end."""
    voyages = {each.ship_id: each for each in campaign.voyages} | {voyage.ship_id: voyage}
    return replace(campaign, voyages=tuple(voyages.values()))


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
