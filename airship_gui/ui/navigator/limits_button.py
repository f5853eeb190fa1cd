"""The limits on routes as one button: it says what is ruled out, and its menu changes that."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QAction, QActionGroup, QCursor, QPainter, QPaintEvent
from PySide6.QtWidgets import QMenu, QPushButton

from airship_gui.rules.weather_kinds import MOST_EF
from airship_gui.text.routes import ruled_out
from airship_gui.ui.kit.changes import Changes
from airship_gui.ui.kit.icons import paint_icon
from airship_gui.ui.kit.theme import color
from airship_gui.ui.kit.widgets import literal, tip
from airship_gui.ui.navigator.painting import set_type, write
from airship_gui.ui.session.session import Session

ALLOW_IMPOSSIBLE = "Allow checks that no roll can pass"
_VORTEX_LIMITS = {
    MOST_EF: "Allow vortices of any strength",
    **{ef: f"No vortex over EF{ef}" for ef in range(MOST_EF - 1, -1, -1)},
    -1: "No vortex at all",
}


def set_limits(session: Session, **changes: Any) -> None:
    campaign = session.campaign
    if (limits := replace(campaign.route_limits, **changes)) != campaign.route_limits:
        session.edit("Change route limits", replace(campaign, route_limits=limits))


class LimitsButton(QPushButton):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._changes = session, Changes()
        self.ruled_out: list[str] = []
        self.setAccessibleName("Route limits")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAutoDefault(True)
        self.setFixedHeight(40)
        self.clicked.connect(self.show_menu)
        session.changed.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        campaign = self._session.campaign
        if self._changes.changed(campaign.route_limits, campaign.book):
            self.ruled_out = ruled_out(campaign.route_limits, campaign.book)
            self.setAccessibleDescription(f"Routes keep out of {', '.join(self.ruled_out) or 'nothing'}.")
            self.setToolTip(tip(self.accessibleDescription()))
            self.update()

    def show_menu(self) -> None:
        # A campaign's own weather may have changed since the last time, so the menu is made afresh.
        menu, limits, book = QMenu(self.window()), self._session.campaign.route_limits, self._session.campaign.book

        def add(text: str, checked: bool, **changes: Any) -> QAction:
            action = menu.addAction(literal(text), partial(set_limits, self._session, **changes))
            action.setCheckable(True)
            action.setChecked(checked)
            return action

        add(ALLOW_IMPOSSIBLE, limits.impossible_checks, impossible_checks=not limits.impossible_checks)
        menu.addSeparator()
        strengths = QActionGroup(menu)
        for ef, text in _VORTEX_LIMITS.items():
            strengths.addAction(add(text, ef == limits.most_ef, most_ef=ef))
        menu.addSeparator()
        for id, kind in book.kinds.items():
            if (kind.check and not kind.has_ef) or kind in book.own_kinds or id in limits.avoid:
                add(f"No {kind.noun}", id in limits.avoid, avoid=tuple({*limits.avoid} ^ {id}))
        menu.aboutToHide.connect(menu.deleteLater)
        menu.popup(self.mapToGlobal(self.rect().topRight()) if self.isVisible() else QCursor.pos())

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        line = QRect(9, 4, self.width() - 32, 15)
        with QPainter(self) as painter:
            set_type(painter, 11)
            write(painter, line, "Routes keep out of", "muted")
            set_type(painter, 12)
            shown, rest = list(self.ruled_out) or ["nothing"], ""
            while shown[1:] and painter.fontMetrics().horizontalAdvance(", ".join(shown) + rest) > line.width():
                shown.pop()
                rest = f" +{len(self.ruled_out) - len(shown)} more"
            line.translate(0, 16)
            room = line.width() - painter.fontMetrics().horizontalAdvance(rest)
            taken = write(painter, QRect(line.left(), line.top(), room, line.height()), ", ".join(shown))
            write(painter, line.adjusted(taken, 0, 8, 0), rest, "muted")
            paint_icon(painter, QRect(self.width() - 22, 12, 16, 16), "chevron-right", color("muted"))
