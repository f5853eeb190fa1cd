"""Keeps the plan of the ship in hand up to date, a slice at a time, so that no course is too long for a frame."""

from collections.abc import Iterator
from itertools import islice

from PySide6.QtCore import QObject, QTimer, Signal

from airship_gui.campaign.campaign import Campaign
from airship_gui.planning.plan import Plan
from airship_gui.planning.rehearsal import Turn, rehearse
from airship_gui.ui.kit.changes import Changes
from airship_gui.voyage.log import Voyage

# A course of 30 hexes is planned at once, in about two milliseconds. A longer one takes slices of under one.
_AT_ONCE_TURNS, _SLICE_TURNS = 150, 50
# A plan that is overtaken by an edit is still finished, so that a drag shows figures, unless it is longer than this.
LIVE_HEXES = 300
_REST_MS, _LULL_MS, _FLYING_REST_MS, _BEHIND_MS = 50, 70, 300, 200
# Long enough for the frame that shows an edit to be started first.
_AFTER_FRAME_MS = 3


def _lines_flown(voyage: Voyage) -> int:
    """Up to the last that is not a lookout's, since those change nothing in a plan."""
    return next(at for at in range(len(voyage.log), 0, -1) if at == 1 or not voyage.log[at - 1].event.sighting)


class Planner(QObject):
    """`plan` is the last one finished, and `of` its campaign. `behind` says that it is noticeably out of date."""

    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.plan: Plan | None = None
        self.of: Campaign | None = None
        self.behind = self._flying = False
        self._changes = Changes()
        self._wanted: Campaign | None = None
        self._job: tuple[Campaign, Iterator[Turn], list[Turn]] | None = None
        self._next, self._late = QTimer(self, singleShot=True), QTimer(self, singleShot=True, interval=_BEHIND_MS)
        self._next.timeout.connect(self._work)
        self._late.timeout.connect(self._fall_behind)

    def follow(self, now: Campaign, flying: bool, mid_gesture: bool = False) -> None:
        """In flight the plan follows the log, not each frame. One that takes slices waits for a lull in painting."""
        moment = now.voyage and _lines_flown(now.voyage), flying or now.clock_hour, flying or now.voyage
        if not self._changes.changed(now.ship and now.world, *moment):
            return
        self._wanted, self._flying = now, flying
        is_long = now.ship is not None and now.map.grid.path_length(now.ship.waypoints) > LIVE_HEXES
        takes_slices = self.plan is not None and len(self.plan.turns) > _AT_ONCE_TURNS
        is_painting = mid_gesture and not flying and self.of is not None and now.ship is self.of.ship
        if (is_long and not flying) or (takes_slices and is_painting):
            self._job = None
            self._next.start(_LULL_MS)
            if is_long:
                self._fall_behind()
        elif not self._next.isActive() or (not flying and self._next.remainingTime() > _REST_MS):
            # In flight, the frame has a new line of the log to show already.
            if takes_slices or is_painting or (flying and mid_gesture):
                self._next.start(_AFTER_FRAME_MS)
            else:
                self._work(_AT_ONCE_TURNS)
        if self._next.isActive() and not (flying or self._late.isActive()):
            self._late.start()

    def forget(self) -> None:
        """Another campaign has been opened."""
        self._next.stop()
        self._changes, self._wanted, self._job, self.plan, self.of = Changes(), None, None, None, None

    def current(self) -> Plan | None:
        """Finishes it now."""
        if self._wanted:
            self._job = None
        while self._wanted or self._job:
            self._work()
        self._next.stop()
        return self.plan

    def _fall_behind(self) -> None:
        if not self.behind and (self._wanted or self._job):
            self.behind = True
            self.changed.emit()

    def _work(self, most: int = _SLICE_TURNS) -> None:
        if self._job is None:
            if (campaign := self._wanted) is None:
                return
            turns = rehearse(campaign.state, campaign.world) if campaign.has_course else iter(())
            self._wanted, self._job = None, (campaign, turns, [])
        campaign, turns, done = self._job
        done += (more := list(islice(turns, most)))
        if len(more) == most:
            self._next.start(1)
            return
        self._next.stop()
        if len(done) > _AT_ONCE_TURNS or self._wanted:
            self._next.start(_FLYING_REST_MS if self._flying else _REST_MS)
        self._late.stop()
        self._job, self.of, self.behind = None, campaign, False
        self.plan = Plan(campaign.world, campaign.state, tuple(done)) if done else None
        self.changed.emit()
