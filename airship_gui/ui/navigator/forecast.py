"""The forecast: the sky at a later hour, with the ship where the plan puts it, and the way back to now."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QStackedWidget

from airship_gui.text.dates import with_short_months
from airship_gui.ui.kit.changes import Changes
from airship_gui.ui.kit.widgets import column, label, row
from airship_gui.ui.navigator.outlook import Outlook, Page
from airship_gui.ui.navigator.painting import small_button
from airship_gui.ui.navigator.strip import Strip
from airship_gui.ui.navigator.timeline import pose_at, scale_for
from airship_gui.values import Exact

_LAG_MS = 100


class ForecastBar(Page):
    def __init__(self, outlook: Outlook) -> None:
        super().__init__(outlook)
        self.strip, self._scaled = Strip(), Changes()
        self._voyage, self._now = self.session.campaign.voyage, self.session.campaign.clock
        self.now_button = small_button("Now", self.back_to_now, "backup-restore", primary=True)
        self.now_button.setAccessibleName("Back to now")
        self._corner = QStackedWidget()
        self._corner.addWidget(label("Forecast", "heading"))
        self._corner.addWidget(self.now_button)
        self._corner.setFixedSize(70, 24)
        self.setLayout(row(column(self._corner, 1), self.strip))
        self.setFixedHeight(self.strip.height())
        self._lag = QTimer(self, singleShot=True, interval=_LAG_MS)
        self._lag.timeout.connect(self._show_trip)
        self.strip.valueChanged.connect(self._slid)
        outlook.traffic.changed.connect(self._move_the_others)
        self.session.changed.connect(self._follow)
        self.session.scene_changed.connect(self._mark)

    @property
    def is_ahead(self) -> bool:
        return self.session.scene.clock is not None

    def back_to_now(self) -> None:
        if self.is_ahead:
            self.session.show(clock=None, pose=None)

    def retire(self) -> None:
        self.back_to_now()

    def refresh(self) -> None:
        # Under a drag the strip follows a moment behind, which leaves the frame to the map and the table.
        if QGuiApplication.mouseButtons() == Qt.MouseButton.NoButton:
            self._show_trip()
        elif not self._lag.isActive():
            self._lag.start()

    def _show_trip(self) -> None:
        campaign, plan = self.session.campaign, self.outlook.plan
        if self._scaled.changed(plan, campaign.zones, plan or campaign.clock_hour, self.outlook.behind, campaign.book):
            self.strip.show_trip(
                plan, scale_for(campaign, plan), self.outlook.behind, with_short_months(campaign.calendar)
            )
            if (clock := self.session.scene.clock) is not None:
                self._look_at(min(clock, int(self.strip.scale.end)))
        self._mark()

    def _follow(self) -> None:
        campaign = self.session.campaign
        if self.session.flying or campaign.clock != self._now or campaign.voyage is not self._voyage:
            self.back_to_now()
        self._voyage, self._now = campaign.voyage, campaign.clock
        self.refresh_if_shown()

    def _slid(self, clock: int) -> None:
        if clock <= self.session.campaign.clock:
            self.back_to_now()
        else:
            self.session.interrupted.emit()
            self._look_at(clock)

    def _look_at(self, clock: Exact) -> None:
        plan, others = self.outlook.plan, self.outlook.traffic.poses_at(clock)
        self.session.show(clock=clock, pose=pose_at(plan, clock) if plan else None, other_poses=others)

    def _move_the_others(self) -> None:
        if (clock := self.session.scene.clock) is not None:
            self.session.show(other_poses=self.outlook.traffic.poses_at(clock))

    def _mark(self) -> None:
        if self.isVisible():
            self.strip.show_time(self.session.campaign.clock, self.session.scene.clock)
            self._corner.setCurrentIndex(self.is_ahead)
