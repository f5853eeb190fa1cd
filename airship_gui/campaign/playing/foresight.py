"""Where every ship will be if all the engine's rolls go well, and where their paths cross the selected ship's."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from airship_gui.campaign.campaign import Campaign
from airship_gui.campaign.playing.happenings import with_usual_answers
from airship_gui.campaign.playing.orders import sets_out_by_itself
from airship_gui.campaign.playing.recording import Recorder
from airship_gui.campaign.playing.scheduler import Scheduler
from airship_gui.hexes.grid import Hex
from airship_gui.rules.calendar import DAY
from airship_gui.values import Exact
from airship_gui.voyage.events import Step
from airship_gui.voyage.prompts import Choice, Roll
from airship_gui.voyage.state import State
from airship_gui.world.world import World

MOST_DAYS = 14


class Crossing(NamedTuple):
    """The selected ship is in `hex` at that minute, and the other gets there `gap` minutes later: 0 if they meet."""

    ship_name: str
    hex: Hex
    clock: Exact
    gap: Exact


class _Stay(NamedTuple):
    hex: Hex
    begins: Exact
    ends: Exact
    came_from: Hex | None
    goes_to: Hex | None


def has_traffic(campaign: Campaign) -> bool:
    """Whether any ship but the selected one will move when the clock runs."""
    moving = {voyage.ship_id for voyage in campaign.moving}
    others = (ship for ship in campaign.ships if ship is not campaign.ship)
    return campaign.is_placed and any(ship.id in moving or sets_out_by_itself(campaign, ship) for ship in others)


class Foresight:
    """It is worked out a turn at a time, by `turns`, so that the window can spread the work over its frames."""

    def __init__(self, campaign: Campaign) -> None:
        quiet = replace(with_usual_answers(campaign), fog=replace(campaign.fog, enabled=False))
        self._scheduler = scheduler = Scheduler(quiet, unattended=True)
        self._reached = self._start = campaign.clock
        self._alongside = {id for id, contact in scheduler.lead.contacts.items() if contact.met}
        self._tracks: dict[str, list[tuple[State, World]]] = {}
        for flight in (scheduler.lead, *scheduler.others):
            flight.after_events, flight.keeps_watches = None, False
            self._tracks[flight.world.ship.id] = [(flight.state, flight.world)]

    @property
    def lead(self) -> Recorder:
        return self._scheduler.lead

    def turns(self) -> Iterator[Exact]:
        """Gives the minute reached, up to `MOST_DAYS` ahead."""
        while turn := self._scheduler.next(self._start + MOST_DAYS * DAY):
            flight, following = turn
            if isinstance(following, Roll):
                following = following.then(following.best)
            flight.take(Step(*(following.usual if isinstance(following, Choice) else following)))
            self._tracks[flight.world.ship.id].append((flight.state, flight.world))
            self._reached = flight.state.clock
            yield self._reached

    def states_at(self, clock: Exact) -> dict[str, tuple[State, World]]:
        """By the ships' ids."""
        states = {}
        for id, track in self._tracks.items():
            at = bisect_right(track, clock, key=lambda point: point[0].clock)
            state, world = track[max(0, at - 1)]
            if state.came_from and 0 < at < len(track):
                after = track[at][0]
                share = (clock - state.clock) / (after.clock - state.clock)
                state = state._replace(left=round(state.left + (after.left - state.left) * share))
            states[id] = state, world
        return states

    def _stays(self, id: str, until: Exact) -> list[_Stay]:
        entries: list[tuple[Hex, Exact]] = []
        for state, world in self._tracks[id]:
            if state.clock > until:
                break
            if not entries or entries[-1][0] != state.nearer_hex(world):
                entries.append((state.nearer_hex(world), state.clock))
        ends = [*(clock for _, clock in entries[1:]), until]
        hexes = [None, *(hex for hex, _ in entries), None]
        return [_Stay(hex, begins, ends[at], hexes[at], hexes[at + 2]) for at, (hex, begins) in enumerate(entries)]

    def crossings(self) -> list[Crossing]:
        """For each ship whose path the selected one's touches, where they come closest in time. The earliest first."""
        lead = self.lead
        until = lead.state.clock if lead.state.outcome else self._reached
        ours: dict[Hex, list[_Stay]] = {}
        # The hex that it is in now is no news.
        for stay in self._stays(lead.world.ship.id, until)[1:]:
            ours.setdefault(stay.hex, []).append(stay)
        found = []
        for flight in self._scheduler.others:
            ship = flight.world.ship
            shared = [
                _crossing(ship.name, our, their)
                for their in self._stays(ship.id, until)
                for our in ours.get(their.hex, ())
            ]
            if shared and ship.id not in self._alongside:
                found.append(min(shared, key=lambda crossing: (abs(crossing.gap), crossing.clock)))
        return sorted(found, key=lambda crossing: crossing.clock)


def _crossing(name: str, ours: _Stay, theirs: _Stay) -> Crossing:
    first, last = max(ours.begins, theirs.begins), min(ours.ends, theirs.ends)
    pass_head_on = theirs.ends == ours.begins and theirs.goes_to == ours.came_from
    if first < last or pass_head_on:
        return Crossing(name, ours.hex, first, 0)
    return Crossing(name, ours.hex, ours.begins, theirs.begins - ours.begins)


def find_crossings(campaign: Campaign) -> list[Crossing]:
    if not (campaign.has_course and has_traffic(campaign)):
        return []
    foresight = Foresight(campaign)
    for _ in foresight.turns():
        if foresight.lead.state.outcome:
            break
    return foresight.crossings()
