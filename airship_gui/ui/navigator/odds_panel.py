"""The odds of the course in hand, kept up to date in the background."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSizePolicy, QToolButton

from airship_gui.planning.odds.odds import FINE_MARGIN, Odds, Trouble, stream_odds
from airship_gui.text.dates import time_of_day, with_short_months
from airship_gui.text.odds import crew_harm_text, main_risk_text, trouble_text
from airship_gui.text.places import place_name
from airship_gui.text.quantities import joined, percent_text
from airship_gui.ui.kit.fields import check_field
from airship_gui.ui.kit.widgets import ElidedLabel, column, label, literal, row, tip
from airship_gui.ui.navigator.odds_chart import OddsChart
from airship_gui.ui.navigator.outlook import Outlook, Page
from airship_gui.ui.navigator.requests import Request, WorkerLink
from airship_gui.values import Exact
from airship_gui.voyage.state import Trip

_EDITING_MS, _FLYING_MS = 20, 400
_MOST_SPOTS = 8


class OddsPanel(Page):
    def __init__(self, outlook: Outlook, link: WorkerLink) -> None:
        super().__init__(outlook)
        self.request = Request[Odds](link, "odds")
        self._asked: Trip | None = None
        self._as_of: Exact = 0
        self._spots: list[Trouble] = []
        self._spot = 0
        self.status, self.chart = ElidedLabel("muted", right=True), OddsChart()
        self.risk = label(wrap=True)
        self.risk.setStyleSheet("font-size: 12px")
        self.trouble = check_field("Trouble spots", False, self.show_trouble)
        self.trouble.setToolTip(tip("Mark the hexes where trips go wrong on the map."))
        self.trouble.setStyleSheet("font-size: 12px")
        self.worst = QToolButton()
        self.worst.setProperty("look", "link")
        self.worst.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.worst.setCursor(Qt.CursorShape.PointingHandCursor)
        self.worst.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.worst.setAccessibleName("Go to the next trouble spot")
        self.worst.clicked.connect(self._visit)
        foot = row(self.trouble)
        foot.addWidget(self.worst, 1)
        self.setLayout(column(row(label("Odds", "heading"), self.status), self.chart, self.risk, foot, spacing=3))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.request.changed.connect(self._show)

    @property
    def latest(self) -> Odds | None:
        return self.request.result if self._asked is self.outlook.trip and not self.outlook.behind else None

    def refresh(self) -> None:
        trip = self.outlook.trip
        if trip is None:
            self.request.forget()
        elif trip is not self._asked:
            self._asked, wait = trip, _FLYING_MS if self.outlook.flying else _EDITING_MS
            self.request.request(
                stream_odds, trip.state, trip.world, wait, damage_so_far=trip.damage_so_far, margin=FINE_MARGIN
            )
        self._asked = trip
        self._show()

    def refresh_if_shown(self) -> None:
        """The trouble spots on the map count as a sight of it."""
        if self.isVisible() or self.trouble.isChecked():
            self.refresh()

    def retire(self) -> None:
        if not (self.request.result or self.trouble.isChecked()):
            self._asked = None
            self.request.forget()

    def show_trouble(self, shown: bool) -> None:
        self.trouble.setChecked(shown)
        self.refresh()

    def _show(self) -> None:
        request, outlook = self.request, self.outlook
        odds, fresh = request.value, request.fresh and not outlook.behind
        if fresh and self._asked:
            self._as_of = self._asked.state.clock
        # In flight they lag by a log line or two. A time on them is calmer than fading them at every line.
        dated = bool(odds) and outlook.flying and not outlook.behind
        advice = request.refusal or ("Working out the odds…" if outlook.trip else outlook.advice)
        self.chart.show_odds(odds, not (fresh or dated), advice, with_short_months(self.session.campaign.calendar))
        if odds and fresh and not dated:
            self.status.setText(f"{odds.voyages:,} voyages{'' if odds.complete else ' so far…'}")
        else:
            self.status.setText(f"as of {time_of_day(self._as_of)}" if dated else "updating…" if odds else "")
        self._show_risk(odds, fresh or dated)
        self._show_spots([spot for spot in odds.trouble if spot.share] if odds and (fresh or dated) else [])

    def _show_risk(self, odds: Odds | None, current: bool) -> None:
        """Stale words stay, greyed, so that the panel keeps its height while new odds are worked out."""
        if odds is None:
            self.risk.clear()
        elif current and (trip := self.outlook.trip):
            self.risk.setText(joined(main_risk_text(odds, trip.world), crew_harm_text(odds), by="\n"))
        self.risk.setEnabled(current)
        self.risk.setVisible(bool(self.risk.text()))

    def _show_spots(self, spots: list[Trouble]) -> None:
        plan = self.outlook.plan
        self._spots = spots if plan else []
        self.session.show(trouble={spot.hex: spot.share for spot in self._spots if self.trouble.isChecked()})
        lines = [
            f"{place_name(plan.world, spot.hex)}: {trouble_text(spot)}" for spot in self._spots[:_MOST_SPOTS] if plan
        ]
        self.worst.setToolTip(tip("\n".join([*lines, "Click to see each in turn."]) if lines else ""))
        self.worst.setEnabled(bool(lines))
        worst = f"{percent_text(spots[0].share)} end in {plan.world.map.label(spots[0].hex)}" if plan and spots else ""
        self.worst.setText(literal(worst))

    def _visit(self) -> None:
        hex = self._spots[self._spot % min(len(self._spots), _MOST_SPOTS)].hex
        self._spot += 1
        self.show_trouble(True)
        self.session.wants_in_view.emit(hex)
