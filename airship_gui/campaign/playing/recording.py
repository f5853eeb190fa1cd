"""Writes what the engine does to one ship into its log."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property

from airship_gui.campaign.campaign import Campaign
from airship_gui.hexes.region import Region
from airship_gui.rules.dice import Roller
from airship_gui.voyage.actions import with_damage
from airship_gui.voyage.contacts import NO_CONTACT, Contact
from airship_gui.voyage.crew import with_crew_news
from airship_gui.voyage.events import Event, Rolled, Step
from airship_gui.voyage.log import LogLine, Voyage, note_contact, ship_in
from airship_gui.voyage.prompts import Roll
from airship_gui.voyage.state import State
from airship_gui.voyage.steering import course_ahead
from airship_gui.voyage.watches import with_watch
from airship_gui.world.ships import Ship
from airship_gui.world.world import World


class Recorder:
    """Gathers any number of a ship's steps into its voyage, which it opens if none is under way.

    `lift_fog` lifts the fog of war around a ship, and gives the hexes that are new to the players.
    """

    def __init__(self, campaign: Campaign, ship: Ship, lift_fog: Callable[[State, World], Region | None]) -> None:
        self.world = campaign.world_for(ship)
        self.state, self.dice = campaign.state_of(self.world), campaign.dice_of(ship)
        self._campaign, self._lift_fog, self._before = campaign, lift_fog, campaign.voyage_of(ship.id)
        self.keeps_watches = campaign.keeps_watches
        self._lines: list[LogLine] = []
        self._logged_ship: Ship | None = None
        self.after_events: Callable[[Recorder, Step], None] | None = None
        if not self._before:
            self.take(Step(self.state, (Event("began", name=ship.name),)))
            return
        self._logged_ship = self._before.last_ship
        if ship_in(self._logged_ship, self._before.log[-1].state) != ship:
            # A rewind kept the GM's edits to the ship. Logging them as such lets the next rewind keep them too.
            self.take(Step(self.state, (Event("refitted"),)))

    def take_weather_of(self, campaign: Campaign) -> None:
        """The climate has added days to it since the run began."""
        self._campaign, self.world = campaign, replace(self.world, zones=campaign.zones)

    def take_secrets_of(self, campaign: Campaign) -> None:
        """A lookout has noticed a site since the run began."""
        self._campaign = campaign

    def take(self, step: Step, ship: Ship | None = None, noticed: bool = True) -> Step:
        """Gives the step as it was logged."""
        step, ship = with_crew_news(self.state, self.world, step, ship or self.world.ship)
        if self.keeps_watches:
            # Watches that are kept only for an encounter table would tell the players that there is one.
            step = with_watch(self.state, step, self.world, secret="watch" not in self._campaign.table.pauses)
        state, world = step.state, self.world
        if ship.parts_bought and not state.broken:
            ship = replace(ship, parts_bought=False)
        if ship is not world.ship:
            world = replace(world, ship=ship)
        if state.outcome:
            # Parked where it came down, with whatever is left of its course.
            ahead = course_ahead(state, world)
            world = replace(world, ship=world.ship.plotted(ahead[:1] if state.outcome == "arrived" else ahead))
        self.state, self.world = state, world
        for event in step.events:
            secrets = tuple(source for source in event.sources if source in self._campaign.hidden_ids)
            changed, lifted = self._ship_if_changed(), self._lift_fog(state, world)
            self._lines.append(LogLine(event, state, self.dice, changed, secrets, lifted))
        if noticed and step.events and self.after_events:
            self.after_events(self, step)
        return step

    def log_happening(self, event: Event) -> None:
        self._lines.append(line := LogLine(event, self.state, self.dice))
        if event.sighting:
            note_contact(self.contacts, line)

    @cached_property
    def contacts(self) -> dict[str, Contact]:
        return dict(self._before.contacts) if self._before else {}

    def sees(self, id: str) -> bool:
        return self.contacts.get(id, NO_CONTACT).seen

    def _ship_if_changed(self) -> Ship | None:
        ship, logged = self.world.ship, self._logged_ship
        self._logged_ship = ship
        if logged is ship:
            return None
        ship = ship_in(ship, self.state)
        same_tank = logged is not None and logged.full_tank == ship.full_tank
        return None if logged and same_tank and ship_in(logged, self.state) == ship else ship

    def settle(self, roll: Roll, rolled: Rolled, dice: Roller) -> Step:
        self.dice, ship, lost = dice, self.world.ship, 0
        if roll.kind == "damage":
            total = rolled.total or 0
            crew = dict.fromkeys(range(len(ship.crew)), total) if roll.weather else {}
            lost, ship = min(total, ship.hull), with_damage(ship, total, crew)
        state, events = roll.then(rolled.result)
        if roll.kind == "mend" and events:
            ship = with_damage(ship, -int(events[0].amount), {})
        weathers = (roll.weather,) if roll.weather else ()
        event = Event("roll", lost, roll=rolled, figures=roll.dcs, weathers=weathers, sources=roll.sources)
        return self.take(Step(state, (event, *events)), ship)

    @property
    def ship(self) -> Ship:
        return ship_in(self.world.ship, self.state)

    @property
    def voyage(self) -> Voyage:
        """The very same one if nothing has happened."""
        before, lines = self._before, tuple(self._lines)
        if not before:
            return Voyage(self.state, lines)
        return before.continued(self.state, lines) if lines or before.state != self.state else before
