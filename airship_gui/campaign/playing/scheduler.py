"""Every ship on one clock. The ship whose next event is the earliest moves first."""

import weakref
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from airship_gui.campaign.archive import with_voyage_filed
from airship_gui.campaign.campaign import Campaign
from airship_gui.campaign.days_ahead import sure_until, with_days_ahead, with_days_to_play
from airship_gui.campaign.long_logs import with_long_logs_filed
from airship_gui.campaign.playing.happenings import Moment
from airship_gui.campaign.playing.lookouts import Lookouts
from airship_gui.campaign.playing.noticers import NOTICERS
from airship_gui.campaign.playing.orders import new_course, sets_out_by_itself
from airship_gui.campaign.playing.recording import Recorder
from airship_gui.campaign.playing.sites import with_site_known
from airship_gui.campaign.rests import has_rested, with_crew_rested
from airship_gui.hexes.areas import stroke
from airship_gui.hexes.region import Region
from airship_gui.rules.dice import Roller
from airship_gui.values import Exact, ratio
from airship_gui.voyage.answers import rolled_by_app
from airship_gui.voyage.bearings import berth_of, border_minute
from airship_gui.voyage.chasing import idling, is_free_to_steer
from airship_gui.voyage.crew import until_rested
from airship_gui.voyage.engine import tick
from airship_gui.voyage.events import Event, Step
from airship_gui.voyage.prompts import Choice, Prompt, Roll
from airship_gui.voyage.senses import sight_from
from airship_gui.voyage.state import State
from airship_gui.voyage.watches import until_next_watch
from airship_gui.world.world import World


def fly_unattended(flight: Recorder, following: Step | Prompt) -> Step:
    if isinstance(following, Roll):
        return flight.settle(following, *rolled_by_app(following, flight.dice))
    return flight.take(following.usual if isinstance(following, Choice) else following)


def _following(flight: Recorder, until: Exact | None) -> Step | Prompt | None:
    state, world = flight.state, flight.world
    until = until_rested(state, world, until)
    return tick(state, world, until_next_watch(state, world, until) if flight.keeps_watches else until)


def _catch_up(flight: Recorder, clock: Exact) -> None:
    while flight.state.clock < clock and (following := _following(flight, clock)):
        fly_unattended(flight, following)


class _When(NamedTuple):
    """A minute that is quick to compare, since its exact value is looked at only on a tie."""

    roughly: float
    clock: Exact


def _when(clock: Exact) -> _When:
    return _When(float(clock), clock)


class _Turn(NamedTuple):
    """What comes next for a ship in that `state`, and when. With nothing `following`, its orders are consulted."""

    state: State
    when: _When | None
    following: Step | Prompt | None


class Scheduler:
    """Moves the selected ship, `lead`, and the `others` that have set out or have orders, as one campaign.

    A ship may lag behind the clock while nothing happens to it; `campaign` brings each up to the minute.
    `held` is a ship with a happening that waits for the GM, which none does if the run is `unattended`.

    Within a minute the engine's steps come first, then the lookouts, then the ships that steer by their orders, in the
    campaign's order. So what one ship knows of another never depends on which is selected.
    """

    def __init__(self, campaign: Campaign, unattended: bool = False) -> None:
        if not campaign.under_way:
            for ended in [voyage for voyage in campaign.voyages if voyage.state.outcome]:
                campaign = with_voyage_filed(campaign, ended)
        campaign = with_days_ahead(campaign)
        self._weather_until = sure_until(campaign)
        self._start = campaign = campaign if campaign.dice else replace(campaign, dice=Roller.fresh())
        self._revealed, self._looked = campaign.fog.revealed, set[object]()
        self._turns: dict[Recorder, _Turn] = {}
        # The recorders call back weakly. A cycle would keep every frame's campaign until a sweep, which costs frames.
        weakly = weakref.proxy(self)
        lift_fog, notice = partial(Scheduler._lift_fog, weakly), partial(Scheduler._notice, weakly)
        self.lead = Recorder(campaign, campaign.world.ship, lift_fog)
        moving = {voyage.ship_id for voyage in campaign.moving}
        moving |= {ship.id for ship in campaign.ships if sets_out_by_itself(campaign, ship)}
        moving.discard(self.lead.world.ship.id)
        self.others = [Recorder(campaign, ship, lift_fog) for ship in campaign.ships if ship.id in moving]
        self._unattended, self._now = unattended, campaign.clock
        self.lookouts, self._look_is_due = Lookouts(campaign, (self.lead, *self.others)), True
        self._order = {ship.id: at for at, ship in enumerate(campaign.ships)}
        self._places: dict[Recorder, object] = {}
        self.held: Recorder | None = None
        for flight in (self.lead, *self.others):
            flight.after_events = notice

    def _notice(self, flight: Recorder, step: Step) -> None:
        moment = Moment(self._start, flight, step, (self.lead, *self.others))
        for noticer in NOTICERS:
            for whose, event in noticer(moment):
                self._log(whose, event, step.state.clock)

    def _log(self, whose: Recorder, event: Event, clock: Exact) -> None:
        _catch_up(whose, clock)
        whose.log_happening(event := event._replace(held=False) if self._unattended else event)
        if event.held:
            self.held = self.held or whose
        elif (shown := with_site_known(self._start, event)) is not self._start:
            self._start = shown
            for flight in (self.lead, *self.others):
                flight.take_secrets_of(shown)

    def _look(self) -> None:
        self._look_is_due = False
        for whose, event in self.lookouts.look(self._now):
            self._log(whose, event, self._now)
            if self.held:
                return

    def _lift_fog(self, state: State, world: World) -> Region | None:
        fog = self._start.fog
        if not fog.enabled or world.ship.id not in self._start.party_ids:
            return None
        if (view := (state.hex, sight_from(state, world, fog.sight))) in self._looked:
            return None
        self._looked.add(view)
        lifted = stroke(world.map.grid, state.hex, *view) - self._revealed
        self._revealed |= lifted
        return lifted or None

    def _turn_of(self, flight: Recorder, until: Exact | None) -> _Turn:
        state, world = flight.state, flight.world
        if self.lookouts.are_posted:
            place = berth_of(state, world), world.ship.lookout
            self._look_is_due |= place != self._places.get(flight)
            self._places[flight] = place
        if world.ship.never_arrives and is_free_to_steer(state):
            return _Turn(state, _when(state.clock), None)
        following = _following(flight, until)
        if not isinstance(following, Step):
            return _Turn(state, _when(state.clock) if following else None, following)
        if self.lookouts.are_posted and (border := border_minute(state, following, world)):
            return _Turn(state, _when(border), tick(state, world, border))
        return _Turn(state, _when(following.state.clock), following)

    def _earliest(self, until: Exact | None) -> tuple[Exact, Recorder, Step | Prompt | None] | None:
        earliest: tuple[_When, Recorder, Step | Prompt | None] | None = None
        steering = []
        for flight in (self.lead, *self.others):
            if not (turn := self._turns.get(flight)) or turn.state is not flight.state:
                turn = self._turns[flight] = self._turn_of(flight, until)
            if turn.when is None:
                continue
            if turn.following is None:
                steering.append(flight)
            elif earliest is None or turn.when < earliest[0]:
                earliest = turn.when, flight, turn.following
        if steering:
            first = min(steering, key=lambda flight: (flight.state.clock, self._order[flight.world.ship.id]))
            if earliest is None or first.state.clock < earliest[0].clock:
                return first.state.clock, first, None
        return earliest and (earliest[0].clock, *earliest[1:])

    def next(self, until: Exact | None) -> tuple[Recorder, Step | Prompt] | None:
        """The earliest thing to happen, and to whom. `until` should be the same on each call.

        None if nothing is left before `until`, or a lookout has something that is now `held`.
        """
        while not self.held:
            clock, flight, following = self._earliest(until) or (None, None, None)
            if self._look_is_due and self.lookouts.are_posted and (following is None or clock != self._now):
                self._look()
            elif clock is None or flight is None:
                break
            elif self._weather_until is not None and clock > self._weather_until:
                self._draw_weather(clock)
            elif self.lookouts.anything_near and int(clock) >= (hour := (int(self._now) // 60 + 1) * 60):
                self._now, self._look_is_due = hour, True
            elif following:
                self._now = clock
                return flight, following
            elif steered := new_course(flight, self.lookouts):
                flight.take(Step(steered.state, steered.events), steered.ship)
            elif following := idling(flight.state, flight.world) or _following(flight, until):
                return flight, following
        return None

    def _draw_weather(self, until: Exact) -> None:
        """A step that reaches so far was worked out under an empty sky, so it is worked out again."""
        self._start = with_days_to_play(self._start, until)
        self._weather_until = sure_until(self._start, until)
        self._turns.clear()
        for flight in (self.lead, *self.others):
            flight.take_weather_of(self._start)

    def campaign(self, selected: Recorder | None = None) -> Campaign:
        start, flights = self._start, (self.lead, *self.others)
        clock = max(start.clock, *(flight.state.clock for flight in flights))
        for flight in flights:
            _catch_up(flight, clock)
        # A ship that has a log but has not set out only keeps time.
        voyages = {
            voyage.ship_id: voyage
            if voyage.state.outcome or voyage.state.clock == clock
            else replace(voyage, state=voyage.state.skipped_to(clock))
            for voyage in start.voyages
        }
        ships = {ship.id: ship for ship in start.ships}
        for flight in flights:
            first, *more = flight.voyage.log[:2]
            if flight is not self.lead and flight.state.departed_at is None and not (more or first.lifted):
                # It has orders, but the clock has not run, and a rewind would have no fog to put back.
                continue
            ship = ships[flight.world.ship.id] = flight.ship
            voyages[ship.id], start = flight.voyage, start.with_dice(ship, flight.dice)
        fog = start.fog if self._revealed is start.fog.revealed else replace(start.fog, revealed=self._revealed)
        played = replace(
            start,
            clock_hour=ratio(clock, 60),
            ships=tuple(ships.values()),
            selected_ship=(selected or self.lead).world.ship.id,
            fog=fog,
            voyages=tuple(voyages.values()),
        )
        return with_long_logs_filed(with_days_ahead(self._with_parked_crews_rested(played)))

    def _with_parked_crews_rested(self, played: Campaign) -> Campaign:
        flying = {flight.world.ship.id for flight in (self.lead, *self.others) if not flight.state.outcome}
        for ship in played.ships:
            if ship.id in flying or not has_rested(played, ship, since := self._start.clock):
                continue
            if (voyage := played.voyage_of(ship.id)) and voyage.state.outcome:
                played, since = with_voyage_filed(played, voyage), max(since, voyage.state.clock)
            played = with_crew_rested(played, ship, since)
        return played
