"""One of the navigator's alternatives, as a card that can be pressed."""

from PySide6.QtCore import QEvent, QRect, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QSizePolicy

from airship_gui.drawing.palette import GOAL_COLORS
from airship_gui.planning.routing.routes import Alternative
from airship_gui.text.dates import brief_clock_text
from airship_gui.text.odds import crew_harm_text, main_risk_text, mean_damage_text, share_text
from airship_gui.text.quantities import capitalized, joined, miles_text, percent_text
from airship_gui.text.routes import goals_text, rest_lines, rests_text
from airship_gui.ui.kit.theme import color
from airship_gui.ui.kit.widgets import ENTER_KEYS, tip
from airship_gui.ui.navigator.painting import RIGHT, chance_role, rounded, set_type, write
from airship_gui.values import number_text
from airship_gui.world.world import World

_LINE = 16
_POINTING = QEvent.Type.Enter, QEvent.Type.Leave, QEvent.Type.FocusIn, QEvent.Type.FocusOut


class RouteCard(QAbstractButton):
    """`pointed` says that the pointer or the keyboard has come to it, or left it."""

    pointed = Signal(bool)

    def __init__(self, alternative: Alternative, world: World) -> None:
        super().__init__()
        self.in_hand, self._world = False, world
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setMaximumHeight(8 * _LINE)
        self.show_alternative(alternative)

    def show_alternative(self, alternative: Alternative) -> None:
        self.alternative, world = alternative, self._world
        goals, route, odds = alternative
        self.name, self.color = goals_text(goals), GOAL_COLORS[goals[0]]
        self._arrival = brief_clock_text(route.plan.ends, world.book.calendar)
        damage = odds.mean_hull_damage and f"avg damage {mean_damage_text(odds.mean_hull_damage)}"
        self._figures = joined(f"{number_text(route.plan.fuel_oz)} oz", miles_text(route.plan.miles), damage)
        self._rests, self._risk = rests_text(route, world), main_risk_text(odds, world) or "No voyage came to harm."
        lines = (
            f"Arrives {self._arrival}. Chance to arrive: {share_text(odds, 'arrived')}.",
            self._figures,
            *map(capitalized, rest_lines(route, world)),
            self._risk,
            crew_harm_text(odds),
        )
        self.setAccessibleName(self.name)
        self.setAccessibleDescription(joined(*lines, by="\n"))
        self.setToolTip(tip(self.accessibleDescription()))
        self.update()

    def event(self, event: QEvent) -> bool:
        if event.type() in _POINTING:
            self.pointed.emit(event.type() in (QEvent.Type.Enter, QEvent.Type.FocusIn))
            self.update()
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            self.click()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            frame = rounded(self.rect().toRectF().adjusted(1, 1, -1, -1), 7)
            painter.fillPath(frame, color("raised" if self.underMouse() else "window"))
            if self.hasFocus():
                painter.strokePath(frame, QPen(color("text"), 2))
            else:
                painter.strokePath(frame, QPen(QColor(self.color), 2) if self.in_hand else QPen(color("line")))
            line = QRect(9, 6, self.width() - 18, _LINE + 2)
            self._paint_title(painter, line)
            line = QRect(9, line.bottom() + 3, line.width(), _LINE)
            self._paint_arrival(painter, line)
            set_type(painter, 11)
            write(painter, line.translated(0, _LINE), self._figures)
            write(painter, line.translated(0, 2 * _LINE - 1), self._rests)
            self._paint_risk(painter, line.translated(0, 3 * _LINE - 1))

    def _paint_title(self, painter: QPainter, line: QRect) -> None:
        set_type(painter, 11)
        taken = write(painter, line, "in hand" if self.in_hand else "click to take", "muted", RIGHT)
        set_type(painter, 11, bold=True)
        pill = QRect(line)
        pill.setWidth(min(line.width() - taken - 6, painter.fontMetrics().horizontalAdvance(self.name) + 16))
        painter.fillPath(rounded(pill, 9), QColor(self.color))
        painter.setPen(QColor("#ffffff"))
        name = painter.fontMetrics().elidedText(self.name, Qt.TextElideMode.ElideRight, pill.width() - 8)
        painter.drawText(pill, Qt.AlignmentFlag.AlignCenter, name)

    def _paint_arrival(self, painter: QPainter, line: QRect) -> None:
        chance = self.alternative.odds.share("arrived")
        set_type(painter, 12, bold=True)
        taken = write(painter, line, f"{percent_text(chance)} arrive", chance_role(chance), RIGHT)
        write(painter, line.adjusted(0, 0, -taken - 6, 0), self._arrival)

    def _paint_risk(self, painter: QPainter, line: QRect) -> None:
        """On as many whole lines as there is room for."""
        spacing = painter.fontMetrics().lineSpacing()
        line.setHeight(max(0, self.height() - 3 - line.top()) // spacing * spacing)
        if line.height() > spacing:
            painter.setPen(color("muted"))
            painter.drawText(line, Qt.TextFlag.TextWordWrap, self._risk)
        elif line.height():
            write(painter, line, self._risk, "muted")
