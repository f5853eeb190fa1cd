"""The plan that the navigator's panels show, and the trip whose odds they want."""

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from airship_gui.planning.plan import Plan
from airship_gui.ui.navigator.same_odds import same_odds
from airship_gui.ui.navigator.traffic import Traffic
from airship_gui.ui.session.session import Session
from airship_gui.voyage.state import Trip


class Outlook(QObject):
    """`plan` is out of date while `behind`. `trip` stays the same object through edits that cannot alter the odds."""

    changed = Signal()

    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self.session = session
        self.plan: Plan | None = None
        self.trip: Trip | None = None
        self.behind = self.flying = False
        self.traffic = Traffic(session, self)
        session.opened.connect(self._forget)
        session.planner.changed.connect(self._follow)
        session.scene_changed.connect(self._follow)
        self._follow()

    @property
    def advice(self) -> str:
        """What to do next, for a panel that has no plan to show."""
        if self.behind:
            return "Working out the plan…"
        if self.session.campaign.ship is None:
            return "Add a ship, then plot its course with the Course tool."
        return "With the Course tool, click the map to plot a course."

    def _forget(self) -> None:
        self.plan = self.trip = None
        self.changed.emit()

    def _follow(self) -> None:
        planner, flying = self.session.planner, self.session.flying
        if (plan := planner.plan) is self.plan and (planner.behind, flying) == (self.behind, self.flying):
            return
        trip = planner.of.trip if plan and planner.of else None
        if not (trip and self.trip and same_odds(self.trip, trip)):
            self.trip = trip
        self.plan, self.behind, self.flying = plan, planner.behind, flying
        self.changed.emit()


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
