"""Every ship on one clock. The ship whose next event is the earliest moves first."""

from dataclasses import replace

from airship_gui.campaign.archive import with_voyage_filed
from airship_gui.campaign.campaign import Campaign
from airship_gui.campaign.days_ahead import sure_until, with_days_ahead, with_days_to_play
from airship_gui.campaign.playing.happenings import Moment
from airship_gui.campaign.playing.noticers import NOTICERS
from airship_gui.campaign.playing.recording import Recorder
from airship_gui.hexes.areas import stroke
from airship_gui.hexes.region import Region
from airship_gui.rules.dice import Roller
from airship_gui.values import Exact, ratio
from airship_gui.voyage.answers import rolled_by_app
from airship_gui.voyage.crew import until_rested
from airship_gui.voyage.engine import tick
from airship_gui.voyage.events import Step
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


class Scheduler:
    """Moves the selected ship, `lead`, and the `others` that have set out, then makes one new campaign of it all.

    A ship may lag behind the clock while nothing happens to it; `campaign` brings each up to the minute.
    `held` is a ship with a happening that waits for the GM, which none does if the run is `unattended`.
    """

    def __init__(self, campaign: Campaign, unattended: bool = False) -> None:
        if not campaign.under_way:
            for ended in [voyage for voyage in campaign.voyages if voyage.state.outcome]:
                campaign = with_voyage_filed(campaign, ended)
        campaign = with_days_ahead(campaign)
        self._weather_until = sure_until(campaign)
        self._start = campaign = campaign if campaign.dice else replace(campaign, dice=Roller.fresh())
        self._revealed, self._looked = campaign.fog.revealed, set[object]()
        self._following: dict[Recorder, tuple[State, Step | Prompt | None]] = {}
        self.lead = Recorder(campaign, campaign.world.ship, self._lift_fog)
        moving = {voyage.ship_id for voyage in campaign.moving} - {self.lead.world.ship.id}
        self.others = [Recorder(campaign, ship, self._lift_fog) for ship in campaign.ships if ship.id in moving]
        self._unattended = unattended
        self.held: Recorder | None = None
        for flight in (self.lead, *self.others):
            flight.after_events = self._notice

    def _notice(self, flight: Recorder, step: Step) -> None:
        moment = Moment(self._start, flight, step, (self.lead, *self.others))
        for noticer in NOTICERS:
            for whose, event in noticer(moment):
                _catch_up(whose, step.state.clock)
                whose.log_happening(event._replace(held=False) if self._unattended else event)
                if event.held and not self._unattended:
                    self.held = self.held or whose

    def _lift_fog(self, state: State, world: World) -> Region | None:
        fog = self._start.fog
        if not fog.enabled or world.ship.hidden:
            return None
        if (view := (state.hex, sight_from(state, world, fog.sight))) in self._looked:
            return None
        self._looked.add(view)
        lifted = stroke(world.map.grid, state.hex, *view) - self._revealed
        self._revealed |= lifted
        return lifted or None

    def next(self, until: Exact | None) -> tuple[Recorder, Step | Prompt] | None:
        """The earliest thing to happen, and to whom. `until` should be the same on each call."""
        earliest: tuple[Exact, Recorder, Step | Prompt] | None = None
        for flight in (self.lead, *self.others):
            state, following = self._following.get(flight, (None, None))
            if state is not flight.state:
                self._following[flight] = flight.state, (following := _following(flight, until))
            if following is not None:
                clock = following.state.clock if isinstance(following, Step) else flight.state.clock
                if earliest is None or clock < earliest[0]:
                    earliest = clock, flight, following
        if earliest and self._weather_until is not None and earliest[0] > self._weather_until:
            self._draw_weather(earliest[0])
            return self.next(until)
        return earliest and earliest[1:]

    def _draw_weather(self, until: Exact) -> None:
        """A step that reaches so far was worked out under an empty sky, so it is worked out again."""
        self._start = with_days_to_play(self._start, until)
        self._weather_until = sure_until(self._start, until)
        self._following.clear()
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
        return with_days_ahead(played)
