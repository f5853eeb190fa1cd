"""Who sees whom: lookouts' rolls, sightings and meetings, as happenings.

A look depends only on the hexes that the ships are in, the hour and what has been logged. So a second look finds
nothing new, and it makes no difference at which other minutes one is taken.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from airship_gui.campaign.campaign import Campaign
from airship_gui.campaign.playing.happenings import dice_for
from airship_gui.campaign.playing.recording import Recorder
from airship_gui.campaign.playing.sites import Site, hidden_sites
from airship_gui.campaign.table import LOOKOUTS
from airship_gui.hexes.grid import Grid, Hex
from airship_gui.rules.dice import D20, Roller
from airship_gui.rules.figures import Figure, Term
from airship_gui.values import Exact
from airship_gui.voyage.answers import rolled_by_app
from airship_gui.voyage.bearings import Berth, Motion, berth_of, fix_on, have_just_passed, motion_of
from airship_gui.voyage.contacts import NO_CONTACT, Contact
from airship_gui.voyage.engine import tick
from airship_gui.voyage.events import Event, EventKind, Sighting, Step
from airship_gui.voyage.prompts import Roll, check, never_resumed
from airship_gui.voyage.senses import is_under_cover, perception_edge, sight_between, stealth_edge
from airship_gui.voyage.state import State
from airship_gui.world.ships import Ship
from airship_gui.world.world import World


class Whereabouts(NamedTuple):
    """Any ship on the map. A parked one has no `flight`. The state may lag behind the clock, but not by a hex."""

    state: State
    world: World
    berth: Berth
    flight: Recorder | None

    @property
    def ship(self) -> Ship:
        return self.world.ship

    def sees(self, id: str) -> bool:
        return self.flight is not None and not self.state.outcome and self.flight.sees(id)

    def at(self, clock: Exact) -> State:
        step = tick(self.state, self.world, clock) if self.flight and self.state.clock < clock else None
        return step.state if isinstance(step, Step) else self.state._replace(clock=clock)


@lru_cache(maxsize=64)
def _around(grid: Grid, hex: Hex, radius: int) -> list[Hex]:
    return grid.within(hex, radius)


def perception_check(who: str, modifier: int, dc: Figure) -> Roll:
    return check("perception", who, modifier, dc, never_resumed)


def _news(contact: Contact, now: Sighting, rolls: bool, is_alongside: bool) -> EventKind | None:
    """What there is to log next. Cloud hides a ship from a crew that does not roll, and is a new roll each hex."""
    seen, last = contact.seen, contact.last
    if is_alongside and not contact.met:
        return "meeting"
    if not now.in_range or (now.covered and not rolls):
        return "lost" if seen else "unnoticed" if contact.near and not now.in_range else None
    if seen:
        if contact.rolled is False and not is_alongside:
            return "lost"
        if now.covered and last and last.hex != now.hex:
            return "roll"
        return "parted" if contact.met and now.hexes > 1 else None
    if contact.rolled or not rolls:
        return "sighting" if now.hexes or now.what != "ship" else "meeting"
    is_new_try = not (contact.near and last) or now.hexes < last.hexes or (last.covered and not now.covered)
    return "roll" if is_new_try else None


class Lookouts:
    """Keeps watch for the ships of one run. `anything_near` is whether a change of light or weather could tell."""

    def __init__(self, campaign: Campaign, flights: Sequence[Recorder]) -> None:
        self._campaign, self._flights = campaign, {flight.world.ship.id: flight for flight in flights}
        has_lookouts = any(self._keeps_lookout(flight.world.ship) for flight in flights)
        self._sites = hidden_sites(campaign) if has_lookouts else {}
        self._ships = [ship for ship in campaign.ships if ship.waypoints]
        self.are_posted = bool(self._sites) or len(self._ships) > 1
        self._furthest = campaign.fog.sight + sum(max(0, kind.sight) for kind in campaign.book.kinds.values())
        self._parked: dict[str, Whereabouts] = {}
        self._noticed: set[str] = set()
        self.anything_near = False

    def _keeps_lookout(self, ship: Ship) -> bool:
        """Whether it notices hidden things for the players."""
        return ship.lookout is not None and ship.id in self._campaign.party_ids

    def lose_track_of(self, id: str) -> None:
        """It leaves the map for the rest of the run. Nobody sees it, and a chase goes by where it is now."""
        if last := self.whereabouts(id):
            self._parked[id] = last._replace(flight=None)
            self._ships = [ship for ship in self._ships if ship.id != id]
            self._flights.pop(id, None)

    def whereabouts(self, id: str) -> Whereabouts | None:
        if flight := self._flights.get(id):
            return Whereabouts(flight.state, flight.world, berth_of(flight.state, flight.world), flight)
        if id not in self._parked and (ship := next((each for each in self._ships if each.id == id), None)):
            state = self._campaign.state_of(world := self._campaign.world_for(ship))
            self._parked[id] = Whereabouts(state, world, berth_of(state, world), None)
        return self._parked.get(id)

    def look(self, clock: Exact) -> Iterator[tuple[Recorder, Event]]:
        """Each must be logged before the next is asked for."""
        everyone = {ship.id: each for ship in self._ships if (each := self.whereabouts(ship.id))}
        watching = [(each, each.flight) for each in everyone.values() if each.flight and not each.state.outcome]
        self.anything_near = False
        # A pursuer first, since its quarry cannot miss it once it has come alongside.
        for ours, flight in sorted(watching, key=lambda pair: not pair[0].ship.pursues):
            ship = ours.ship
            for id in [ship.chases] if ship.hidden else everyone:
                theirs = everyone.get(id)
                if theirs and theirs is not ours and (id == ship.chases or self._reports(ours, theirs)):
                    while event := self._of_ship(ours, flight, theirs, clock):
                        yield flight, event
            if self._sites and self._keeps_lookout(ship):
                for site in self._sites_near(ours):
                    while event := self._of_site(ours, flight, site, clock):
                        yield flight, event

    def _reports(self, ours: Whereabouts, theirs: Whereabouts) -> bool:
        """Whether play pauses when we sight them. Of two ships that the players know, only one reports the other."""
        ship, other = ours.ship, theirs.ship
        if ship.hidden or not ours.flight or ours.state.outcome:
            return False
        if other.hidden:
            return self._keeps_lookout(ship) or other.pursues == ship.id
        if (not theirs.flight or theirs.state.outcome) and not ours.sees(other.id):
            return False
        if ship.orders and other.orders and ship.chases != other.id and other.chases != ship.id:
            return False
        return (bool(ship.orders), ship.id) < (bool(other.orders), other.id)

    def _sites_near(self, ours: Whereabouts) -> list[Site]:
        """One hex beyond the furthest sight, where a site is seen to have gone out of it."""
        around = _around(ours.world.map.grid, ours.berth.hex, self._furthest + 1)
        return [site for hex in around for site in self._sites.get(hex, ())]

    def _of_site(self, ours: Whereabouts, flight: Recorder, site: Site, clock: Exact) -> Event | None:
        world, contact = ours.world, flight.contacts.get(site.id, NO_CONTACT)
        if contact.seen or site.id in self._noticed:
            return None
        self.anything_near, hexes = True, world.map.grid.distance(ours.berth.hex, site.hex)
        in_range = hexes <= sight_between(world, ours.berth.hex, site.hex, clock, self._campaign.fog.sight)
        now = Sighting(site.what, site.id, site.hex, hexes, in_range)
        if not (kind := _news(contact, now, rolls=True, is_alongside=False)):
            return None
        event = self._event(kind, site.name, now, ours, Motion(world.map.grid.centre(site.hex)), clock)
        if kind == "sighting":
            self._noticed.add(site.id)
        if kind != "roll":
            return event._replace(held=kind == "sighting")
        dc = world.book.notice_dc if site.dc is None else site.dc
        return self._rolled(event, ours, Figure("DC", (Term("a hidden site", dc, "lookouts"),)), clock)

    def _of_ship(self, ours: Whereabouts, flight: Recorder, theirs: Whereabouts, clock: Exact) -> Event | None:
        ship, other, world, hex = ours.ship, theirs.ship, ours.world, theirs.berth.hex
        contact = flight.contacts.get(other.id, NO_CONTACT)
        hexes = 0 if have_just_passed(ours.berth, theirs.berth) else world.map.grid.distance(ours.berth.hex, hex)
        if hexes > self._furthest and not contact.near:
            return None
        self.anything_near, minute = True, int(clock)
        is_secret, is_chase = other.hidden and not ship.hidden, ship.chases == other.id
        rolls = ship.lookout is not None and (is_secret or (is_chase and other.stealth is not None))
        is_caught = other.pursues == ship.id and theirs.sees(ship.id)
        is_found = (contact.seen and contact.rolled is not False) or (is_chase and not rolls)
        is_alongside = not hexes and (is_found or is_caught)
        if is_secret and not (rolls or contact.seen or is_alongside):
            return None
        sight = sight_between(world, ours.berth.hex, hex, minute, self._campaign.fog.sight)
        # Two ships cross their borders at different minutes, so one at the edge of sight would come and go.
        in_range = hexes <= (sight + 1 if sight and contact.near else sight)
        covered = bool(hexes) and (is_secret or is_chase) and is_under_cover(world, hex, minute)
        now = Sighting("ship", other.id, hex, hexes, in_range, covered)
        if not (kind := _news(contact, now, rolls, is_alongside)):
            return None
        event = self._event(kind, other.name, now, ours, motion_of(theirs.at(clock), theirs.world), clock)
        if kind == "roll":
            return self._rolled(event, ours, self._stealth(event, theirs, clock), clock)
        return event._replace(held=self._pauses(kind, ours, theirs, clock))

    def _pauses(self, kind: EventKind, ours: Whereabouts, theirs: Whereabouts, clock: Exact) -> bool:
        if kind not in ("sighting", "meeting"):
            return False
        if not theirs.ship.hidden and not ours.ship.chases and clock == ours.state.departed_at:
            # That a known ship is in sight as this one sets out is no news.
            return False
        if self._reports(ours, theirs):
            return True
        return kind == "meeting" and not self._reports(theirs, ours) and not (ours.ship.hidden and theirs.ship.hidden)

    @staticmethod
    def _event(kind: EventKind, name: str, now: Sighting, ours: Whereabouts, theirs: Motion, clock: Exact) -> Event:
        miles, bearing, closing = fix_on(motion_of(ours.at(clock), ours.world), theirs, ours.world.map.hex_miles)
        return Event(
            kind,
            name=name,
            sighting=now._replace(miles=miles, bearing=bearing, closing=closing),
            occasion=f"lookout {now.id[:120]} {float(clock):.4f} {now.hexes}",
            secret=kind in ("roll", "unnoticed"),
        )

    def _stealth(self, event: Event, theirs: Whereabouts, clock: Exact) -> Figure:
        edge, ship = stealth_edge(theirs.world, theirs.berth.hex, clock), theirs.ship
        hiding = Roll("stealth", D20, never_resumed, dcs=(Figure("DC", ()),))
        rolled, _ = rolled_by_app(hiding, dice_for(self._campaign.dice_of(ship), event.occasion), edge)
        die = Term(f"d20 with {edge}" if edge else "d20", rolled.total or 0, "lookouts")
        return Figure("Stealth", (die,)).plus(Term("the ship", ship.stealth or 0, "lookouts"))

    def _rolled(self, event: Event, ours: Whereabouts, dc: Figure, clock: Exact) -> Event:
        lookout = ours.ship.lookout
        assert lookout and ours.flight
        edge = perception_edge(ours.at(clock), ours.world, lookout.goggles)
        roll = perception_check(lookout.name, lookout.perception or 0, dc)
        rolled, _ = rolled_by_app(roll, lookout_dice(ours.flight.dice, event), edge)
        is_asked = LOOKOUTS in self._campaign.table.asks and not ours.ship.hidden
        return event._replace(roll=rolled, figures=(dc,), held=is_asked)


def lookout_dice(ship_dice: Roller, event: Event) -> Roller:
    return dice_for(ship_dice, f"perception {event.occasion}")
