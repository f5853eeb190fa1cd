"""The plan that the navigator's panels show, kept in step with the campaign as fast as its length allows."""

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtGui import QGuiApplication, QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from airship_gui.planning.plan import Plan
from airship_gui.ui.navigator.trip import Trip, same_odds
from airship_gui.ui.session import Session

# A longer course is planned once the edits pause, and a much longer one once the mouse is let go.
LIVE_HEXES, _HELD_HEXES = 300, 2000
_REST_MS = 150


class Outlook(QObject):
    """`plan` is out of date while `behind`. `trip` stays the same object through edits that cannot alter the odds."""

    changed = Signal()

    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self.session = session
        self.plan: Plan | None = None
        self.trip: Trip | None = None
        self.behind = self.flying = False
        self._rest = QTimer(self, singleShot=True, interval=_REST_MS)
        self._rest.timeout.connect(self._rested)
        session.opened.connect(self._forget)
        session.changed.connect(self._follow)
        session.scene_changed.connect(self._notice_pause)
        self._follow()

    @property
    def advice(self) -> str:
        """What to do next, for a panel that has no plan to show."""
        if self.behind:
            return "Working out the plan…"
        if self.session.campaign.ship is None:
            return "Add a ship, then plot its course with the Course tool."
        return "With the Course tool, click the map to plot a course."

    def _length(self) -> int:
        campaign = self.session.campaign
        return campaign.map.grid.path_length(campaign.ship.waypoints) if campaign.ship else 0

    def _forget(self) -> None:
        self.plan = self.trip = None
        self.changed.emit()

    def _follow(self) -> None:
        if self._length() <= LIVE_HEXES:
            self._catch_up()
            return
        self._rest.start()
        if not self.behind:
            self.behind = True
            self.changed.emit()

    def _notice_pause(self) -> None:
        if self.flying and not self.session.flying:
            self.flying = False
            self._follow()
            self.changed.emit()

    def _rested(self) -> None:
        held = QGuiApplication.mouseButtons() != Qt.MouseButton.NoButton
        if held and self._length() > _HELD_HEXES:
            self._rest.start()
        else:
            self._catch_up()

    def _catch_up(self) -> None:
        plan, voyage, flying = self.session.plan, self.session.campaign.under_way, self.session.flying
        if plan is self.plan and not self.behind and flying == self.flying:
            return
        trip = Trip(plan.start, plan.world, voyage.hull_damage if voyage else 0) if plan else None
        if not (trip and self.trip and same_odds(self.trip, trip)):
            self.trip = trip
        self.plan, self.behind, self.flying = plan, False, flying
        self.changed.emit()

    def close(self) -> None:
        self._rest.stop()


class Page(QWidget):
    """A panel that follows the outlook only while it can be seen."""

    def __init__(self, outlook: Outlook) -> None:
        super().__init__()
        self.outlook, self.session = outlook, outlook.session
        outlook.changed.connect(self.refresh_if_shown)

    def refresh(self) -> None:
        raise NotImplementedError

    def retire(self) -> None:
        """Stop its work, and take its marks off the map."""

    def refresh_if_shown(self) -> None:
        if self.isVisible():
            self.refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self.retire()
