"""The trip over time as a strip, which is also the forecast's slider."""

from PySide6.QtCore import QEvent, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QHelpEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPixmap, QWheelEvent
from PySide6.QtWidgets import QAbstractSlider, QSizePolicy, QToolTip

from airship_gui.drawing.palette import PAPER, faded
from airship_gui.planning.plan import Plan
from airship_gui.rules.calendar import DAY, Calendar, day_of
from airship_gui.text.dates import clock_text, day_text, time_of_day
from airship_gui.text.nav_log import wait_text
from airship_gui.text.places import place_name
from airship_gui.text.weather import weathers_text
from airship_gui.ui.editors.kind_tiles import LOOK_ICONS
from airship_gui.ui.kit.changes import Changes
from airship_gui.ui.kit.icons import paint_icon
from airship_gui.ui.kit.theme import Role, color, current_theme
from airship_gui.ui.kit.widgets import blank_pixmap, tip
from airship_gui.ui.navigator.painting import CENTRE, STALE_OPACITY, rounded, set_type, write
from airship_gui.ui.navigator.timeline import Scale, Stretch, span_at, stretches
from airship_gui.values import Exact

_EDGE, _TOP, _BAND, _LABELS = 6, 3, 18, 15
_NIGHT = "#232a4d"
_LABEL_ROOM, _SNAP_MINUTES, _WHEEL_NOTCH = 52, 5, 120
_KEY_MINUTES = {
    Qt.Key.Key_Right: 60,
    Qt.Key.Key_Left: -60,
    Qt.Key.Key_Up: 60,
    Qt.Key.Key_Down: -60,
    Qt.Key.Key_PageUp: 360,
    Qt.Key.Key_PageDown: -360,
}
_RESTS = {"camp": "camping", "stop": "refuelling", "waiting": "waiting"}


class Strip(QAbstractSlider):
    """Its value is a minute of the campaign clock, and its minimum stands for now."""

    def __init__(self) -> None:
        super().__init__()
        self.scale, self._stale, self.calendar = Scale(0, 0, DAY), False, Calendar()
        self._plan: Plan | None = None
        self._now: Exact = 0
        self._picture, self._pictured, self._turned = QPixmap(), Changes(), 0
        self.setOrientation(Qt.Orientation.Horizontal)
        self.setAccessibleName("Forecast")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setFixedHeight(_TOP + _BAND + _LABELS + 4)
        self.setSingleStep(60)

    def show_trip(self, plan: Plan | None, scale: Scale, stale: bool, calendar: Calendar) -> None:
        self._plan, self.scale, self._stale, self.calendar = plan, scale, stale, calendar
        self.update()

    def show_time(self, now: Exact, forecast: Exact | None) -> None:
        """Without a signal. In flight it is repainted only when the marker has a pixel to move."""
        least, most = int(now), max(int(now), int(self.scale.end))
        value = least if forecast is None else int(forecast)
        if self.x_at(now) != self.x_at(self._now) or value - least != self.value() - self.minimum():
            self.update()
        self._now = now
        self.blockSignals(True)
        self.setRange(least, most)
        self.setValue(value)
        self.blockSignals(False)

    def sliderChange(self, change: QAbstractSlider.SliderChange) -> None:
        if not self.signalsBlocked():
            self.update()

    def x_at(self, clock: float | Exact) -> int:
        return _EDGE + round(self.scale.share_at(clock) * (self.width() - 2 * _EDGE))

    def _clock_at(self, x: float) -> int:
        clock = self.scale.clock_at((x - _EDGE) / max(1, self.width() - 2 * _EDGE))
        return 0 if x <= self.x_at(self._now) else round(clock / _SNAP_MINUTES) * _SNAP_MINUTES

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() & Qt.MouseButton.LeftButton:
            self.setValue(self._clock_at(event.position().x()))

    def _step(self, minutes: int) -> None:
        """To a round hour."""
        hour = self.value() // 60 if minutes > 0 else -(-self.value() // 60)
        self.setValue(hour * 60 + minutes)

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._turned += event.angleDelta().y() or -event.angleDelta().x()
        if hours := int(self._turned / _WHEEL_NOTCH):
            self._turned -= hours * _WHEEL_NOTCH
            self._step(hours * 60)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if minutes := _KEY_MINUTES.get(Qt.Key(event.key())):
            self._step(minutes)
        elif event.key() == Qt.Key.Key_Escape:
            self.setValue(self.minimum())
            event.ignore()
        else:
            super().keyPressEvent(event)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            QToolTip.showText(event.globalPos(), tip(self.describe(self._clock_at(event.x()))), self)
            return True
        return super().event(event)

    def describe(self, clock: Exact) -> str:
        clock, plan = max(clock, self._now), self._plan
        if not plan or not (span := span_at(plan, clock)):
            return f"{clock_text(clock, self.calendar)}. Drag to see the sky at any hour."
        row = plan.hexes[span.row]
        doing = _RESTS.get(span.kind) or weathers_text(row.weather, plan.world.book) or "fair"
        if span.kind == "waiting" and row.wait:
            doing = wait_text(row.wait, self.calendar)
        return f"{clock_text(clock, self.calendar)} · {place_name(plan.world, row.hex)} · {doing}"

    def paintEvent(self, event: QPaintEvent) -> None:
        density = self.devicePixelRatioF()
        if self._pictured.changed(
            self._plan, self.calendar, repr((self.scale, self.width(), density)), current_theme()
        ):
            self._picture = blank_pixmap(self.size(), density)
            with QPainter(self._picture) as painter:
                painter.setFont(self.font())
                self._paint_band(painter)
                self._paint_hours(painter)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setOpacity(STALE_OPACITY if self._stale else 1)
            painter.drawPixmap(0, 0, self._picture)
            painter.setOpacity(1)
            self._paint_marker(painter)

    def _between(self, start: float | Exact, end: float | Exact) -> QRect:
        left = self.x_at(start)
        return QRect(left, _TOP, max(1, self.x_at(end) - left), _BAND)

    def _paint_band(self, painter: QPainter) -> None:
        plan, (start, knee, end) = self._plan, self.scale
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.fillPath(rounded(self._between(start, end).adjusted(0, 6, 0, -6), 3), color("raised"))
        if not plan or knee == start:
            return
        painter.fillRect(self._between(start, knee), color("hover"))
        painter.fillRect(self._between(start, plan.start.clock), color("raised"))
        parts = list(stretches(plan))
        for part in parts:
            self._paint_stretch(painter, part)
        stops = (row.arrives for row in plan.hexes if row.stop and row.arrives is not None)
        ending = "flag-checkered" if plan.outcome == "arrived" else "alert"
        for x, name in ({self.x_at(clock): "gas-station" for clock in stops} | {self.x_at(knee): ending}).items():
            badge = QRect(x - 9, _TOP, _BAND, _BAND)
            painter.fillPath(rounded(badge, 9), color("bad" if name == "alert" else "text"))
            paint_icon(painter, badge.adjusted(3, 3, -3, -3), name, color("window"))

    def _paint_stretch(self, painter: QPainter, part: Stretch) -> None:
        rect = self._between(part.start, part.end)
        for at, kind in enumerate(part.weather):
            top, bottom = (_BAND * lane // len(part.weather) for lane in (at, at + 1))
            painter.fillRect(rect.left(), _TOP + top, rect.width(), bottom - top, QColor(kind.color))
        if part.weather and rect.width() > 2 * _BAND:
            paint_icon(painter, rect.adjusted(0, 1, 0, -1), LOOK_ICONS[part.weather[-1].look], QColor(PAPER))
        if part.kind != "flying":
            painter.fillRect(rect, QColor(_NIGHT) if part.kind == "camp" else faded(_NIGHT, 0.55))
            if rect.width() > _BAND:
                name = "tent" if part.kind == "camp" else "timer-sand"
                paint_icon(painter, rect.adjusted(0, 1, 0, -1), name, QColor(PAPER))

    def _paint_hours(self, painter: QPainter) -> None:
        set_type(painter, 11)
        start, taken = int(self.scale.start), [range(0)]
        ticks = list(self.scale.ticks(_LABEL_ROOM / self.width()))
        # Days have first claim on the room.
        for clock in (start, *sorted(ticks, key=lambda clock: bool(clock % DAY))):
            text = time_of_day(clock) if clock % DAY else day_text(day_of(clock), self.calendar)
            text = clock_text(clock, self.calendar) if clock == start else text
            x, width = self.x_at(clock), painter.fontMetrics().horizontalAdvance(text) + 8
            left = max(0, min(x - width // 2, self.width() - width))
            if not any(left < room.stop and room.start < left + width for room in taken):
                taken.append(range(left, left + width))
                painter.fillRect(x, _TOP + _BAND, 1, 3, color("muted"))
                role: Role = "muted" if clock % DAY else "text"
                write(painter, QRect(left, _TOP + _BAND + 3, width, _LABELS), text, role, CENTRE)

    def _paint_marker(self, painter: QPainter) -> None:
        ahead = self.value() > self.minimum()
        x = self.x_at(self.value() if ahead else self._now)
        handle = rounded(QRectF(x - 3.5, 0.5, 7, _BAND + 2 * _TOP - 1), 3)
        painter.fillPath(handle, color("accent"))
        painter.strokePath(handle, color("text" if self.hasFocus() else "window"))
        if ahead:
            set_type(painter, 11, bold=True)
            text = clock_text(self.value(), self.calendar)
            width = painter.fontMetrics().horizontalAdvance(text) + 12
            flag = QRect(max(0, min(x - width // 2, self.width() - width)), _TOP + _BAND + 3, width, _LABELS)
            painter.fillPath(rounded(flag, 4), color("accent"))
            write(painter, flag, text, "on_accent", CENTRE)
