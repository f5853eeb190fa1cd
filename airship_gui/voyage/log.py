"""A voyage and its log. Every line keeps what a rewind to it needs."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Annotated, NamedTuple

from pydantic import Field

from airship_gui.hexes.grid import Hex
from airship_gui.hexes.region import Region
from airship_gui.rules.dice import Roller
from airship_gui.values import Exact, Name, record
from airship_gui.voyage.contacts import NO_CONTACT, Contact
from airship_gui.voyage.events import Event
from airship_gui.voyage.state import State
from airship_gui.world.ships import Ship


@record
class LogLine(NamedTuple):
    """An event, with the state and dice just after it.

    `ship` is given only where it changed in more than the state holds. `secrets` are the sources hidden at the time,
    and `lifted` is the fog of war that the ship lifted then. A first line has what was `known` of other ships and
    sites, if the lines before it are in the journal.
    """

    event: Event
    state: State
    dice: Roller
    ship: Ship | None = None
    secrets: tuple[Name, ...] = ()
    lifted: Region | None = None
    known: tuple[Contact, ...] = ()


def ship_in(ship: Ship, state: State) -> Ship:
    """With the parts of it that a state holds."""
    if (ship.fuel_oz, ship.needs_repair) == (state.fuel, state.broken):
        return ship
    return replace(ship, fuel_oz=min(state.fuel, ship.full_tank), needs_repair=state.broken)


def hull_lost(event: Event) -> Exact:
    return event.amount if event.kind == "damaged" or (event.roll and event.roll.kind == "damage") else 0


def hurts_people(event: Event) -> bool:
    """Weather's damage hits everyone aboard."""
    if event.roll:
        return event.roll.kind == "damage" and bool(event.weathers and event.roll.total)
    return event.kind == "damaged" and bool(event.people or event.name == "all")


def track_of(log: tuple[LogLine, ...]) -> list[Hex]:
    """The hexes flown through, up to the one being entered. They begin anew where the ship was taken by a tow."""
    track, retreating = [log[0].state.hex], False
    for line in log:
        if line.state.hex != track[-1] and line.event.kind == "days_passed":
            track, retreating = [line.state.hex], False
        elif line.state.hex != track[-1]:
            # A ship that turns back in mid-step never reaches the hex that it was entering, unless it turns again.
            retreating = line.event.kind != "entered" and len(track) > 1 and not retreating
            if retreating:
                track.pop()
            else:
                track.append(line.state.hex)
    return track


def note_contact(contacts: dict[str, Contact], line: LogLine) -> None:
    if sighting := line.event.sighting:
        contacts[sighting.id] = contacts.get(sighting.id, NO_CONTACT).after(line.event, line.state.clock)


@dataclass(frozen=True)
class Voyage:
    """One ship's voyage: where it stands now, and its log."""

    state: State
    log: Annotated[tuple[LogLine, ...], Field(min_length=1)]

    def __post_init__(self) -> None:
        if self.log[0].ship is None:
            raise ValueError("the first line of a log should hold the ship")

    def continued(self, state: State, lines: tuple[LogLine, ...]) -> "Voyage":
        """Most frames of a flight add no line, and then what was worked out from the log is kept."""
        voyage = Voyage(state, self.log + lines)
        if not lines:
            vars(voyage).update(vars(self), state=state)
        return voyage

    def ship_at(self, index: int) -> Ship:
        """The ship at a line, but for its fuel and any equipment failure, which that line's state holds."""
        return next(ship for at in range(index, -1, -1) if (ship := self.log[at].ship))

    @cached_property
    def last_ship(self) -> Ship:
        return self.ship_at(len(self.log) - 1)

    @cached_property
    def ship_id(self) -> str:
        return self.ship_at(0).id

    @property
    def ship_name(self) -> str:
        return self.ship_at(0).name

    @property
    def began(self) -> Exact:
        return self.log[0].state.clock

    @cached_property
    def track(self) -> list[Hex]:
        return track_of(self.log)

    @cached_property
    def contacts(self) -> dict[str, Contact]:
        """By the id of each ship or site. What is still held for the GM is left out."""
        contacts = {contact.last.id: contact for contact in self.log[0].known if contact.last}
        for line in self.log:
            if line.event.sighting and not line.event.held:
                note_contact(contacts, line)
        return contacts

    @cached_property
    def hull_damage(self) -> int:
        return int(sum(hull_lost(line.event) for line in self.log))
