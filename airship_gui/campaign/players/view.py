"""The campaign with every secret taken out. All that the players see is drawn from it, so nothing can leak.

It is asked for on every frame. Each part is worked out again only if what it is made from has changed, and a part
that comes out the same stays the same object, which the painter's caches rely on.
"""

import operator
import threading
from collections.abc import Callable
from dataclasses import replace
from itertools import chain
from typing import Any, TypeVar, TypeVarTuple

from airship_gui.campaign.archive import zones_during
from airship_gui.campaign.campaign import Campaign, Fog
from airship_gui.campaign.past import PastVoyage
from airship_gui.campaign.players.log import PlayersLog, Secrets, present_state, without_plans
from airship_gui.campaign.players.map import Cutter, SeenSky, SeenTerrain, seen_stretches, way_box
from airship_gui.campaign.table import Table, roll_groups
from airship_gui.hexes.areas import stroke
from airship_gui.hexes.grid import Grid, Hex
from airship_gui.hexes.region import Region
from airship_gui.rules.dice import Roller
from airship_gui.rules.maneuvers import Orders
from airship_gui.rules.rulebook import Rulebook
from airship_gui.rules.weather import FAIR
from airship_gui.rules.weather_kinds import WeatherKind
from airship_gui.voyage.events import Event
from airship_gui.voyage.log import LogLine, Voyage
from airship_gui.voyage.senses import sight_from
from airship_gui.voyage.state import State
from airship_gui.world.airfields import Airfield
from airship_gui.world.hex_map import HexMap, Place, Way
from airship_gui.world.notes import Note
from airship_gui.world.ships import Course, Ship
from airship_gui.world.zones import Zone

_NOTICED = "Something was sighted here."
T = TypeVar("T")
Inputs = TypeVarTuple("Inputs")
Pinned = TypeVar("Pinned", Place, Airfield, Note)


def _everywhere(grid: Grid) -> Region:
    return Region.of_runs((row, 0, grid.columns - 1) for row in range(grid.rows))


def _seen(grid: Grid, everywhere: Region, fog: Fog, lookout: tuple[Hex, int] | None) -> Region:
    if not fog.enabled:
        return everywhere
    seen = fog.revealed & everywhere
    return seen | stroke(grid, lookout[0], *lookout) if lookout else seen


def _in_view(things: tuple[Pinned, ...], seen: Region) -> tuple[Pinned, ...]:
    return tuple(thing for thing in things if not thing.hidden and thing.hex in seen)


def _notes_in_view(notes: tuple[Note, ...], seen: Region) -> tuple[Note, ...]:
    """Of one that a lookout has noticed, only that something is there."""
    marks = (
        Note(id=note.id, hex=note.hex, text=_NOTICED, hidden=False) for note in notes if note.hidden and note.noticed
    )
    return _in_view((*notes, *marks), seen)


def _in_sight(campaign: Campaign) -> frozenset[str]:
    """The ids of all that the players' ships have in sight."""
    known = campaign.party_ids
    if len(known) == len(campaign.ships):
        return frozenset()
    watching = (each for each in campaign.voyages if each.ship_id in known and each.state.clock == campaign.clock)
    return frozenset(id for voyage in watching for id, contact in voyage.contacts.items() if contact.seen)


def _secrets(
    zones: tuple[Zone, ...],
    airfields: tuple[Airfield, ...],
    notes: tuple[Note, ...],
    rolls: tuple[str, ...],
    book: Rulebook,
    grid: Grid,
) -> Secrets:
    hidden = frozenset(thing.id for things in (zones, airfields, notes) for thing in things if thing.hidden)
    words = {zone.id: "" for zone in zones} | {field.id: field.name for field in airfields}
    words |= {note.id: note.text for note in notes}
    return Secrets(hidden, {id: text for id, text in words.items() if id not in hidden}, rolls, book, grid)


def _players_ship(campaign: Campaign) -> Ship | None:
    """The selected ship. If that is not theirs: the one that they flew last, else their first."""
    if not campaign.ship or campaign.ship.id in campaign.party_ids:
        return campaign.ship
    shown = {ship.id: ship for ship in campaign.ships if ship.id in campaign.party_ids}
    voyages = reversed(campaign.every_voyage)
    return next(chain((shown[each.ship_id] for each in voyages if each.ship_id in shown), shown.values()), None)


def _known_kinds(
    kinds: tuple[WeatherKind, ...], zones: tuple[Zone, ...], logged: frozenset[str]
) -> tuple[WeatherKind, ...]:
    """The campaign's own kinds that the players have seen."""
    seen = logged | {zone.weather.kind for zone in zones}
    return tuple(kind for kind in kinds if kind.kind in seen)


def _known_table(table: Table, printed: Rulebook) -> Table:
    """Without the names of the campaign's own kinds."""
    groups = roll_groups(printed.kinds)
    asks, hidden = (tuple(group for group in each if group in groups) for each in (table.asks, table.hidden_rolls))
    return Table(asks, hidden)


def _last_voyage(ship: Ship | None, ended: State | None) -> tuple[PastVoyage, ...]:
    """Only how it left the ship, which the next one starts from. `players_record` gives a past voyage's log."""
    if not ship or not ended:
        return ()
    return (PastVoyage.of(Voyage(ended, (LogLine(Event("began"), ended, Roller(), ship),))),)


def _own_ship(ship: Ship | None, airfields: tuple[Airfield, ...], every_field: tuple[Airfield, ...]) -> Ship | None:
    """Its course is the players' own, even where it runs on under the fog. A stop would mark a hidden field."""
    if ship is None:
        return None

    def known(orders: Orders, where: tuple[Hex, ...]) -> Orders:
        at_a_known_field = any(airfield.hex in where for airfield in airfields)
        return replace(orders, hazard=None, runway=orders.runway if at_a_known_field else None)

    ends, course = ship.waypoints, ship.course
    secret = {field.hex for field in every_field if field.hidden}
    ship = replace(ship, course=replace(course, stops=tuple(stop for stop in course.stops if stop not in secret)))
    return without_plans(ship, known(course.takeoff, ends[:1]), known(course.landing, ends[-1:]))


def _from_afar(ship: Ship, hex: Hex) -> Ship:
    """Of a hidden ship, the lookout makes out only its name and size."""
    if ship.hidden:
        return Ship(id=ship.id, name=ship.name, size=ship.size, speed=0, hull=1, fuel_oz=0, fuel_oz_per_hour=0, hex=hex)
    return replace(ship, hex=hex, course=Course(), alternatives=(), orders=None)


def _fleet(ships: tuple[Ship, ...], own: Ship | None, places: dict[str, Hex], seen: Region) -> tuple[Ship, ...]:
    """Any other ship shows only where it is, if that is in view, and not where it is bound."""
    return tuple(
        own if own and ship.id == own.id else _from_afar(ship, places[ship.id])
        for ship in ships
        if (own and ship.id == own.id) or (ship.id in places and places[ship.id] in seen)
    )


class PlayersView:
    """Remembers the parts of the last answer."""

    def __init__(self) -> None:
        self._parts: dict[str, tuple[tuple[object, ...], Any]] = {}
        self._terrain, self._sky = SeenTerrain(), SeenSky()
        self._way_cutter = Cutter(way_box, seen_stretches)
        self._log = PlayersLog()

    def _part(self, name: str, make: Callable[[*Inputs], T], *inputs: *Inputs) -> T:
        old = self._parts.get(name)
        part: T
        if old and all(map(operator.is_, old[0], inputs)):
            part = old[1]
            return part
        part = make(*inputs)
        if old and old[1] == part:
            part = old[1]
        self._parts[name] = inputs, part
        return part

    def _steady(self, name: str, value: T) -> T:
        """The same object as last time, if it is equal."""
        return self._part(name, lambda same: same, value)

    def _ways(self, ways: tuple[Way, ...], seen: Region, fogged: bool) -> tuple[Way, ...]:
        known = tuple(way for way in ways if not way.hidden)
        return tuple(part for parts in self._way_cutter(known, seen) for part in parts) if fogged else known

    def _map(self, map: HexMap, seen: Region, fogged: bool) -> HexMap:
        return replace(
            map,
            terrain=self._part("terrain", self._terrain, map.terrain, seen) if fogged else map.terrain,
            places=self._part("places", _in_view, map.places, seen),
            ways=self._part("ways", self._ways, map.ways, seen, fogged),
        )

    def _campaign(self, campaign: Campaign) -> Campaign:
        part, fog, book, ship = self._part, campaign.fog, campaign.book, _players_ship(campaign)
        grid, voyage, lookout = self._steady("grid", campaign.map.grid), None, None
        if ship and ship.waypoints:
            voyage, state = campaign.voyage_of(ship.id), campaign.state_of(world := campaign.world_for(ship))
            lookout = state.hex, sight_from(state, world, fog.sight)
        seen = part("seen", _seen, grid, part("all", _everywhere, grid), fog, self._steady("lookout", lookout))
        airfields = part("airfields", _in_view, campaign.airfields, seen)
        own = part("own", _own_ship, ship, airfields, campaign.airfields)
        in_sight = _in_sight(campaign)
        shown = (each for each in campaign.ships if not each.hidden or each.id in in_sight)
        others = (each for each in shown if each is not ship and each.waypoints)
        places = self._steady("places_of_ships", {each.id: campaign.hex_of(each) for each in others})
        sources = campaign.zones, campaign.airfields, campaign.notes
        secrets = part("secrets", _secrets, *sources, campaign.table.hidden_rolls, book, grid)
        if voyage:
            sky = campaign.forecast.sky(voyage.state.hex, voyage.state.read_at or voyage.state.clock)
            voyage = Voyage(present_state(voyage.state, sky, secrets), self._log(voyage.log, secrets))
        last = next((past for past in reversed(campaign.journal) if ship and past.ship_id == ship.id), None)
        ended = self._steady("ended", present_state(last.state, FAIR, secrets) if last and not voyage else None)
        zones = self._steady("zones", self._sky(grid, campaign.zones, book.kinds, campaign.clock, seen))
        logged = self._steady("logged", self._log.kinds if voyage else frozenset[str]())
        # Built up from nothing, so that a field added to the campaign stays secret until it is named here.
        return Campaign(
            name=campaign.name,
            clock_hour=campaign.clock_hour,
            rules=campaign.rules,
            calendar=campaign.calendar,
            weather_kinds=part("kinds", _known_kinds, campaign.weather_kinds, zones, logged),
            map=part("map", self._map, campaign.map, seen, fog.enabled),
            zones=zones,
            airfields=airfields,
            notes=part("notes", _notes_in_view, campaign.notes, seen),
            ships=part("ships", _fleet, campaign.ships, own, places, seen),
            selected_ship=ship.id if ship else None,
            table=part("table", _known_table, campaign.table, campaign.rules.book),
            fog=self._steady("fog", Fog(True, fog.sight, seen) if fog.enabled else Fog()),
            voyages=self._steady("voyages", (voyage,) if voyage else ()),
            journal=part("journal", _last_voyage, own, ended),
        )

    def __call__(self, campaign: Campaign) -> Campaign:
        return self._part("campaign", self._campaign, campaign)


_view, _one_at_a_time = PlayersView(), threading.Lock()


def players_campaign(campaign: Campaign) -> Campaign:
    """Under fog, its `fog.revealed` is all that is in view. A map picture stays whole: cover the rest opaquely."""
    with _one_at_a_time:
        return _view(campaign)


def players_record(campaign: Campaign, voyage: Voyage) -> tuple[Campaign, Voyage] | None:
    """Any voyage as the players know it, with the campaign to word it by. None if they do not know of its ship."""
    known, zones = players_campaign(campaign), zones_during(campaign, voyage.began, voyage.state.clock)
    shown = {ship.id for ship in known.ships}
    unseen = {ship.id for ship in campaign.ships if ship.hidden or ship.id not in shown}
    if voyage.ship_id in unseen or (voyage not in campaign.voyages and voyage.ship_at(0).hidden):
        return None
    # The GM may have given a zone that the log names other hours since.
    sources = (*zones, *campaign.zones), campaign.airfields, campaign.notes
    secrets = _secrets(*sources, campaign.table.hidden_rolls, campaign.book, campaign.map.grid)
    told = Voyage(present_state(voyage.state, FAIR, secrets), (log := PlayersLog())(voyage.log, secrets))
    return replace(known, weather_kinds=_known_kinds(campaign.weather_kinds, known.zones, log.kinds)), told
