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

from airship_gui.campaign.campaign import Campaign, Fog, RollGroup
from airship_gui.campaign.players.log import PlayersLog, Secrets, present_state, without_plans
from airship_gui.campaign.players.map import Cutter, SeenSky, SeenTerrain, seen_stretches, way_box
from airship_gui.hexes.areas import stroke
from airship_gui.hexes.grid import Grid, Hex
from airship_gui.hexes.region import Region
from airship_gui.rules.maneuvers import Orders
from airship_gui.rules.rulebook import Rules
from airship_gui.rules.weather import Sky
from airship_gui.voyage.log import Voyage
from airship_gui.world.airfields import Airfield
from airship_gui.world.hex_map import HexMap, Place, Way
from airship_gui.world.notes import Note
from airship_gui.world.ships import Course, Ship
from airship_gui.world.zones import Zone, forecast_for

T = TypeVar("T")
Inputs = TypeVarTuple("Inputs")
Pinned = TypeVar("Pinned", Place, Airfield, Note)


def _everywhere(grid: Grid) -> Region:
    return Region.of_runs((row, 0, grid.columns - 1) for row in range(grid.rows))


def _seen(grid: Grid, everywhere: Region, fog: Fog, lookout: tuple[Hex, ...]) -> Region:
    if not fog.enabled:
        return everywhere
    seen = fog.revealed & everywhere
    return seen | stroke(grid, lookout[0], lookout[0], fog.sight) if lookout else seen


def _in_view(things: tuple[Pinned, ...], seen: Region) -> tuple[Pinned, ...]:
    return tuple(thing for thing in things if not thing.hidden and thing.hex in seen)


def _secrets(
    zones: tuple[Zone, ...],
    airfields: tuple[Airfield, ...],
    notes: tuple[Note, ...],
    rolls: tuple[RollGroup, ...],
    rules: Rules,
    grid: Grid,
) -> Secrets:
    hidden = frozenset(thing.id for things in (zones, airfields, notes) for thing in things if thing.hidden)
    words = {zone.id: "" for zone in zones} | {field.id: field.name for field in airfields}
    words |= {note.id: note.text for note in notes}
    return Secrets(hidden, {id: text for id, text in words.items() if id not in hidden}, rolls, rules.book, grid)


def _players_ship(campaign: Campaign) -> Ship | None:
    """While a hidden ship is in hand: the one that they flew last, else the first that they know of."""
    shown = {ship.id: ship for ship in campaign.ships if not ship.hidden}
    flown = (shown[voyage.ship_id] for voyage in campaign.voyages() if voyage.ship_id in shown)
    return next(chain(flown, shown.values()), None)


def _own_ship(ship: Ship | None, airfields: tuple[Airfield, ...]) -> Ship | None:
    """Its course is the players' own, even where it runs on under the fog."""
    if ship is None:
        return None

    def known(orders: Orders, where: tuple[Hex, ...]) -> Orders:
        at_a_known_field = any(airfield.hex in where for airfield in airfields)
        return replace(orders, hazard=None, runway=orders.runway if at_a_known_field else None)

    ends, course = ship.waypoints, ship.course
    return without_plans(ship, known(course.takeoff, ends[:1]), known(course.landing, ends[-1:]))


def _fleet(ships: tuple[Ship, ...], own: Ship | None, seen: Region) -> tuple[Ship, ...]:
    """Any other ship shows only where it is parked, if that is in view, and not where it is bound."""
    return tuple(
        own if own and ship.id == own.id else replace(ship, hex=ship.waypoints[0], course=Course(), alternatives=())
        for ship in ships
        if (own and ship.id == own.id) or (not ship.hidden and ship.waypoints and ship.waypoints[0] in seen)
    )


class PlayersView:
    """Remembers the parts of the last answer."""

    def __init__(self) -> None:
        self._parts: dict[str, tuple[tuple[object, ...], Any]] = {}
        self._terrain, self._sky = SeenTerrain(), SeenSky()
        self._way_cutter = Cutter(way_box, seen_stretches)
        self._log = PlayersLog()
        self._past_logs: dict[int, PlayersLog] = {}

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

    def _journal(self, journal: tuple[Voyage, ...], secrets: Secrets, unseen: set[str]) -> tuple[Voyage, ...]:
        self._past_logs = {id(past): self._past_logs.get(id(past)) or PlayersLog() for past in journal}
        return tuple(
            Voyage(present_state(past.state, Sky(), secrets), self._past_logs[id(past)](past.log, secrets))
            for past in journal
            if past.ship_id not in unseen and not past.ship_at(0).hidden
        )

    def _campaign(self, campaign: Campaign) -> Campaign:
        part, fog, ship, voyage = self._part, campaign.fog, campaign.ship, campaign.voyage
        if ship and ship.hidden:
            ship, voyage = _players_ship(campaign), None
        grid = self._steady("grid", campaign.map.grid)
        lookout = (voyage.state.hex,) if voyage and campaign.under_way else ship.waypoints[:1] if ship else ()
        seen = part("seen", _seen, grid, part("all", _everywhere, grid), fog, self._steady("lookout", lookout))
        airfields = part("airfields", _in_view, campaign.airfields, seen)
        ships = part("ships", _fleet, campaign.ships, part("own", _own_ship, ship, airfields), seen)
        unseen = self._steady("unseen", {each.id for each in campaign.ships} - {each.id for each in ships})
        sources = campaign.zones, campaign.airfields, campaign.notes
        secrets = part("secrets", _secrets, *sources, campaign.table.hidden_rolls, campaign.rules, grid)
        if voyage:
            sky = forecast_for(grid, campaign.zones).sky(voyage.state.hex, voyage.state.read_at)
            voyage = Voyage(present_state(voyage.state, sky, secrets), self._log(voyage.log, secrets))
        # Built up from nothing, so that a field added to the campaign stays secret until it is named here.
        return Campaign(
            name=campaign.name,
            clock_hour=campaign.clock_hour,
            rules=campaign.rules,
            map=part("map", self._map, campaign.map, seen, fog.enabled),
            zones=self._steady("zones", self._sky(grid, campaign.zones, campaign.clock, seen)),
            airfields=airfields,
            notes=part("notes", _in_view, campaign.notes, seen),
            ships=ships,
            selected_ship=ship.id if ship else None,
            table=campaign.table,
            fog=self._steady("fog", replace(fog, revealed=seen) if fog.enabled else Fog()),
            voyage=self._steady("voyage", voyage),
            journal=part("journal", self._journal, campaign.journal, secrets, unseen),
        )

    def __call__(self, campaign: Campaign) -> Campaign:
        return self._part("campaign", self._campaign, campaign)


_view, _one_at_a_time = PlayersView(), threading.Lock()


def players_campaign(campaign: Campaign) -> Campaign:
    """Under fog, its `fog.revealed` is all that is in view. A map picture stays whole: cover the rest opaquely."""
    with _one_at_a_time:
        return _view(campaign)
