"""Writes what the engine does into the campaign: the log, the ship, the clock, the dice and the fog."""

from dataclasses import replace

from airship_gui.campaign.campaign import Campaign, with_item
from airship_gui.errors import Refusal
from airship_gui.hexes.areas import stroke
from airship_gui.rules.dice import Roller
from airship_gui.values import ratio
from airship_gui.voyage.actions import course_ahead, with_damage
from airship_gui.voyage.events import Event, Rolled, Step
from airship_gui.voyage.log import LogLine, Voyage
from airship_gui.voyage.mishaps import HURTS_CREW
from airship_gui.voyage.prompts import Roll
from airship_gui.voyage.state import State
from airship_gui.world.ships import Ship


def ship_in(ship: Ship, state: State) -> Ship:
    """With the parts of it that a state holds."""
    if (ship.fuel_oz, ship.needs_repair) == (state.fuel, state.broken):
        return ship
    return replace(ship, fuel_oz=state.fuel, needs_repair=state.broken)


def keep_result(campaign: Campaign) -> Campaign:
    """Move the voyage to the journal, unless nothing at all happened on it."""
    if not (voyage := campaign.voyage):
        return campaign
    state = voyage.state
    if not state.outcome and (state.path_index or state.came_from or state.maneuver or state.harm):
        raise Refusal(
            f"{voyage.ship_at(0).name} is still under way. Fly on to the end, land here, or reset the voyage."
        )
    journal = (*campaign.journal, voyage) if len(voyage.log) > 1 else campaign.journal
    return replace(campaign, voyage=None, journal=journal, selected_ship=voyage.ship_id)


class Recorder:
    """Gathers any number of steps, then makes one new campaign of them. It opens a voyage if none is under way."""

    def __init__(self, campaign: Campaign) -> None:
        self._start = campaign = campaign if campaign.under_way else keep_result(campaign)
        self.world, self.state = campaign.world, campaign.state
        self.dice = campaign.dice or Roller.fresh()
        self._earlier = campaign.voyage.log if campaign.voyage else ()
        self._logged_ship = campaign.voyage.ship_at(len(self._earlier) - 1) if campaign.voyage else None
        self._lines: list[LogLine] = []
        self._visited = {self.state.hex}
        self._hidden = {
            thing.id
            for things in (campaign.zones, campaign.airfields, campaign.notes)
            for thing in things
            if thing.hidden
        }
        if not campaign.voyage:
            self.take(Step(self.state, (Event("began", name=self.world.ship.name),)))

    def take(self, step: Step, ship: Ship | None = None) -> None:
        state, world = step.state, self.world
        ship = ship or world.ship
        if ship.parts_bought and not state.broken:
            ship = replace(ship, parts_bought=False)
        if ship is not world.ship:
            world = replace(world, ship=ship)
        if state.outcome:
            # Parked where it came down, with whatever is left of its course.
            ahead = course_ahead(state, world)
            world = replace(world, ship=world.ship.plotted(ahead[:1] if state.outcome == "arrived" else ahead))
        self.state, self.world = state, world
        self._visited.add(state.hex)
        for event in step.events:
            secrets = tuple(source for source in event.sources if source in self._hidden)
            self._lines.append(LogLine(event, state, self.dice, self._ship_if_changed(), secrets))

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
            crew = dict.fromkeys(range(len(ship.crew)), total) if roll.cause in HURTS_CREW else {}
            lost, ship = min(total, ship.hull), with_damage(ship, total, crew)
        state, events = roll.then(rolled.result)
        step = Step(
            state, (Event("roll", lost, roll.cause, roll=rolled, figures=roll.dcs, sources=roll.sources), *events)
        )
        self.take(step, ship)
        return step

    def campaign(self) -> Campaign:
        start, fog = self._start, self._start.fog
        if fog.enabled and not self.world.ship.hidden:
            revealed = fog.revealed
            for hex in self._visited:
                revealed |= stroke(start.map.grid, hex, hex, fog.sight)
            fog = fog if revealed is fog.revealed else replace(fog, revealed=revealed)
        return replace(
            start,
            clock_hour=ratio(self.state.clock, 60),
            ships=with_item(start.ships, ship_in(self.world.ship, self.state)),
            fog=fog,
            dice=self.dice,
            voyage=Voyage(self.state, self._earlier + tuple(self._lines)),
        )
