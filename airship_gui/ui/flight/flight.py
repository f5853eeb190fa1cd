"""Playing a voyage: turns real time into campaign time, and stops wherever the engine or the table must."""

from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from PySide6.QtCore import QElapsedTimer, QObject, Qt, QTimer, Signal

from airship_gui.campaign.campaign import Campaign
from airship_gui.campaign.playing import play
from airship_gui.campaign.playing.happenings import held_happening
from airship_gui.campaign.playing.play import Goal
from airship_gui.campaign.playing.rewinding import reset
from airship_gui.errors import Refusal
from airship_gui.rules.dice import Roller
from airship_gui.ui.flight.effects import FRAME_MS, Effects
from airship_gui.ui.session.session import Session
from airship_gui.values import Exact, exact
from airship_gui.voyage.events import Event

# Campaign minutes for each real second.
PACES = {20: "¼×", 40: "½×", 80: "1×", 160: "2×", 400: "5×", 1600: "20×"}
USUAL_PACE = 80
_RESTING_FACTOR = 8


class _Run(NamedTuple):
    goal: Goal
    until: Exact | None


def _reset(campaign: Campaign) -> Campaign:
    return reset(campaign, Roller.fresh())


def _any_seen_aloft(campaign: Campaign) -> bool:
    """A hidden ship does not slow the players' night, unless the GM is flying it."""
    seen = {ship.id for ship in campaign.ships if ship is campaign.ship or not ship.hidden}
    return any(voyage.state.aloft and voyage.ship_id in seen for voyage in campaign.moving)


class Flight(QObject):
    """`changed` is for starting and stopping. `warning` is the event that it last paused for, while that is news."""

    changed = Signal()
    wants_command = Signal(str)
    # A title and a `FormBuilder`, for a card to show.
    wants_form = Signal(str, object)

    def __init__(self, parent: QObject, session: Session) -> None:
        super().__init__(parent)
        self._session, self.effects = session, Effects(self)
        self.pace = USUAL_PACE
        self.warning: Event | None = None
        self._run: _Run | None = None
        self._held_up: _Run | None = None
        self._stepping = False
        self._gesture = object()
        self._since = QElapsedTimer()
        self._timer = QTimer(self, interval=FRAME_MS, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._frame)
        self.effects.follow(session.campaign)
        session.changed.connect(self._campaign_changed)
        session.interrupted.connect(self.pause)

    @property
    def playing(self) -> bool:
        return self._run is not None

    def set_pace(self, pace: int) -> None:
        self.pace, self.effects.speed = pace, max(1, pace / USUAL_PACE)

    def _campaign_changed(self) -> None:
        self.effects.follow(self._session.campaign)
        if not self._stepping:
            self.warning = None
            self.pause()

    def pause(self) -> None:
        if self._run:
            self._set_run(None)

    def pause_for(self, event: Event | None) -> None:
        """Keeps an event of the log on a card until play goes on. None puts the card away."""
        self.warning = event
        self.changed.emit()

    def _set_run(self, run: _Run | None) -> None:
        self._run = run
        if run:
            self.warning = None
            self._since.start()
            self._timer.start()
        else:
            self._timer.stop()
        self._session.set_flying(run is not None)
        self.changed.emit()

    def toggle(self) -> None:
        if self.playing:
            self._held_up = None
            self.pause()
        else:
            self.fly()

    def fly(self, goal: Goal = "decision", minutes: Exact | None = None) -> None:
        """Asking again for the step in progress finishes it at once."""
        campaign = self._session.campaign
        if not play.can_fly(campaign):
            raise Refusal("Plot a course first: take the Course tool and click where the ship should go.")
        if self._run and self._run.goal == goal != "decision":
            self.effects.skip_maneuvers()
            self._advance(self._run, None)
            return
        run = _Run(goal, None if minutes is None else exact(campaign.clock + minutes))
        self._session.select(None)
        self._session.show(clock=None, pose=None, then=None)
        self._gesture = object()
        self._set_run(run)
        self._advance(run, None if goal == "end" else campaign.clock)

    def set_out(self) -> None:
        """With no time passing, so that another ship can leave in the same minute."""
        self.fly(minutes=0)

    def fly_to_the_hour(self) -> None:
        if (run := self._run) and run.until is not None:
            self.effects.skip_maneuvers()
            self._advance(run, run.until)
        else:
            self.fly(minutes=60 - self._session.campaign.clock % 60)

    def fly_again(self) -> None:
        self._session.edit("Reset the voyage", _reset(self._session.campaign))
        if play.can_fly(self._session.campaign):
            self.fly()

    def reset(self) -> None:
        self._session.remove("Reset the voyage", _reset, "The voyage is wiped, and the dice are new")

    def respond(self, name: str, change: Callable[[Campaign], Campaign], goes_on: bool = True) -> None:
        """Settle the waiting prompt, then go on with the run that it held up. A `Refusal` is the caller's to show."""
        run, self._held_up = self._held_up, None
        try:
            campaign = change(before := self._session.campaign)
        except Refusal:
            self._held_up = run
            raise
        run = run if goes_on else None
        # The flying that follows an answer is undone with it.
        self._gesture = object()
        self._session.edit(name, campaign, self._gesture)
        if warning := play.pause_after_answer(before, campaign):
            self.pause_for(warning)
        elif run and run.goal != "roll" and campaign.under_way and (run.until is None or run.until >= campaign.clock):
            self._set_run(run)
            self._advance(run, campaign.clock)

    def _frame(self) -> None:
        seconds = min(self._since.restart(), 100) / 1000
        if (run := self._run) and not self.effects.playing_maneuver:
            campaign = self._session.campaign
            minutes = seconds * self.pace * (1 if _any_seen_aloft(campaign) else _RESTING_FACTOR)
            # Whole tenths keep the clock's fractions small however long the flight.
            until = exact(Fraction(int((campaign.clock + minutes) * 10) + 1, 10))
            self._advance(run, until if run.until is None else min(until, run.until))

    def _advance(self, run: _Run, until: Exact | None) -> None:
        before = self._session.campaign
        campaign, paused, self.warning = play.run(before, run.goal, until)
        if (campaign.voyages, campaign.ship) == (before.voyages, before.ship):
            campaign = before
        self._stepping = True
        try:
            self._session.edit("Fly", campaign, self._gesture)
        finally:
            self._stepping = False
        if paused or campaign.clock == run.until:
            self._held_up = run if play.pending_prompt(campaign) or held_happening(campaign) else None
            self._set_run(None)
