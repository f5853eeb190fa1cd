"""A picture of the odds: each outcome's share, and plots of hull damage and arrival time."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QEvent, QRect, QRectF
from PySide6.QtGui import QHelpEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QToolTip, QWidget

from airship_gui.planning.odds.odds import Histogram, Odds
from airship_gui.rules.calendar import Calendar, day_of
from airship_gui.text.dates import clock_text, days_text, time_of_day
from airship_gui.text.odds import margin_text, mean_damage_text, outcome_lines, sample_text, share_text
from airship_gui.text.quantities import percent_text, title_of
from airship_gui.ui.kit.theme import color
from airship_gui.ui.kit.widgets import tip
from airship_gui.ui.navigator.painting import (
    CENTRE,
    RIGHT,
    STALE_OPACITY,
    advise,
    chance_role,
    outcome_color,
    paint_outcomes,
    rounded,
    set_type,
    write,
)

HEIGHT = 126
_LINE, _GAP, _BARS = 14, 14, 16


class _Plot(NamedTuple):
    title: str
    figure: str
    bars: Histogram
    ends: tuple[str, str]
    bar_text: Callable[[int, int], str]


def _damage_plot(odds: Odds) -> _Plot:
    def bar_text(low: int, high: int) -> str:
        return f"{low if high == low + 1 else f'{low} to {high - 1}'} hull damage"

    ends = f"{min(odds.damage_counts):,}", f"{max(odds.damage_counts):,}"
    mean = f"avg {mean_damage_text(odds.mean_hull_damage)}"
    return _Plot("Hull damage", mean, odds.damage_histogram(_BARS), ends, bar_text)


def _arrival_plot(odds: Odds, calendar: Calendar) -> _Plot:
    def bar_text(low: int, high: int) -> str:
        return f"Arrives from {clock_text(low, calendar)} to {clock_text(high, calendar)}"

    if not odds.arrival_counts:
        return _Plot("Arrival", "never", odds.arrival_histogram(), ("", ""), bar_text)
    first, last = int(min(odds.arrival_counts)), int(max(odds.arrival_counts))
    days = days_text(day_of(first), day_of(last), calendar)
    return _Plot("Arrival", days, odds.arrival_histogram(_BARS), (time_of_day(first), time_of_day(last)), bar_text)


class OddsChart(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.odds: Odds | None = None
        self.stale, self.advice = False, ""
        self._bars: list[tuple[QRectF, str]] = []
        self._plots: tuple[_Plot, ...] = ()
        self.setFixedHeight(HEIGHT)
        self.setAccessibleName("Odds of this course")

    def show_odds(self, odds: Odds | None, stale: bool, advice: str, calendar: Calendar) -> None:
        if odds is not self.odds:
            self._plots = (_damage_plot(odds), _arrival_plot(odds, calendar)) if odds else ()
        elif (stale, advice) == (self.stale, self.advice):
            return
        self.odds, self.stale, self.advice = odds, stale, advice
        self.setAccessibleDescription(", ".join(outcome_lines(odds)) if odds and not stale else advice)
        self.update()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and self.odds and not self.stale:
            whole = [*outcome_lines(self.odds), f"{sample_text(self.odds)}."]
            text = next((text for rect, text in self._bars if rect.contains(event.pos())), "\n".join(whole))
            QToolTip.showText(event.globalPos(), tip(text), self)
            return True
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        self._bars = []
        with QPainter(self) as painter:
            if not self.odds:
                advise(painter, self.rect(), self.advice)
                return
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setOpacity(STALE_OPACITY if self.stale else 1)
            top, width = self._paint_shares(painter, self.odds) + 5, (self.width() - _GAP) // 2
            for at, plot in enumerate(self._plots):
                self._paint_plot(painter, QRect(at * (width + _GAP), top, width, self.height() - top), plot)

    def _paint_shares(self, painter: QPainter, odds: Odds) -> int:
        """Gives the height that they took."""
        arrived, width = odds.share("arrived"), self.width()
        set_type(painter, 24, bold=True)
        x = write(painter, QRect(0, 0, width, 28), percent_text(arrived), chance_role(arrived)) + 7
        set_type(painter, 13)
        x += write(painter, QRect(x, 7, width - x, 20), "arrive") + 6
        write(painter, QRect(x, 7, width - x, 20), margin_text(odds, "arrived"), "muted")
        paint_outcomes(painter, QRect(0, 29, width, 8), odds)
        set_type(painter, 11)
        x, y = 0, 41
        for outcome, share in sorted(odds.shares.items(), key=lambda each: -each[1]):
            if share and outcome != "arrived":
                text = f"{title_of(outcome)} {share_text(odds, outcome)}"
                if x and x + 10 + painter.fontMetrics().horizontalAdvance(text) > width:
                    x, y = 0, y + _LINE
                painter.fillPath(rounded(QRect(x, y + 4, 7, 7), 2), outcome_color(outcome))
                x += write(painter, QRect(x + 10, y, width - x, _LINE), text) + 18
        return y + _LINE * bool(x)

    def _paint_plot(self, painter: QPainter, rect: QRect, plot: _Plot) -> None:
        title = QRect(rect.left(), rect.top(), rect.width(), _LINE)
        write(painter, title, plot.title, "muted")
        write(painter, title, plot.figure, "text", RIGHT)
        area, (first, step, shares) = rect.adjusted(0, _LINE + 2, 0, -_LINE), plot.bars
        painter.fillRect(area.left(), area.bottom() + 1, area.width(), 1, color("line"))
        pitch = area.width() / max(1, len(shares))
        for at, share in enumerate(shares):
            slot = QRectF(area.left() + at * pitch, area.top(), pitch, area.height())
            low = int(first) + at * step
            self._bars.append((slot, f"{plot.bar_text(low, low + step)}: {percent_text(share)} of voyages"))
            if share:
                height, inset = max(1.5, area.height() * share / max(shares)), max(0.75, (pitch - 16) / 2)
                painter.fillPath(rounded(slot.adjusted(inset, area.height() - height, -inset, 0), 1.5), color("info"))
        axis, (least, most) = title.translated(0, rect.height() - _LINE + 1), plot.ends
        if least == most or len(shares) == 1:
            write(painter, axis, least if least == most else f"{least}–{most}", "muted", CENTRE)
        else:
            write(painter, axis, least, "muted")
            write(painter, axis, most, "muted", RIGHT)
