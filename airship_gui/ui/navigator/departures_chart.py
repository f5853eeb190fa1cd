"""A column for each departure hour: the odds of arriving, and how long the trip takes."""

from PySide6.QtCore import QEvent, QRect, Qt
from PySide6.QtGui import QHelpEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractSlider, QToolTip

from airship_gui.drawing.palette import faded
from airship_gui.planning.compare import Prospect
from airship_gui.rules.calendar import Calendar, day_of
from airship_gui.text.dates import brief_day_text, clock_text, day_text, time_of_day
from airship_gui.text.odds import outcome_lines
from airship_gui.text.quantities import percent_text
from airship_gui.text.warnings import word_warning
from airship_gui.ui.kit.theme import color
from airship_gui.ui.kit.widgets import tip
from airship_gui.ui.navigator.painting import (
    CENTRE,
    STALE_OPACITY,
    advise,
    chance_role,
    rounded,
    set_type,
    write,
)
from airship_gui.values import Exact
from airship_gui.world.world import World

DAYS, EVERY_HOURS = 3, 3
_LINE, _LEGEND = 13, 54


def trip_minutes(prospect: Prospect) -> Exact:
    return max(0, prospect.plan.ends - prospect.departs)


class DeparturesChart(QAbstractSlider):
    """Its value is the place of the chosen departure."""

    def __init__(self) -> None:
        super().__init__()
        self.prospects: tuple[Prospect, ...] = ()
        self._stale, self._advice = False, ""
        self._world: World | None = None
        self.setOrientation(Qt.Orientation.Horizontal)
        self.setAccessibleName("Departure hour")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMinimumHeight(4 * _LINE + 11)
        self.setPageStep(24 // EVERY_HOURS)

    def show_prospects(self, prospects: tuple[Prospect, ...], stale: bool, advice: str, world: World | None) -> None:
        self._world = world
        self.prospects, self._stale, self._advice = prospects, stale, advice
        self.setRange(0, max(0, len(prospects) - 1))
        self.update()

    @property
    def _slots(self) -> int:
        """As many as there will be once all are in: one more if now falls between the round hours."""
        return DAYS * 24 // EVERY_HOURS + bool(self.prospects and self.prospects[0].departs % (EVERY_HOURS * 60))

    def slot(self, at: int) -> QRect:
        left, right = (_LEGEND + (self.width() - _LEGEND) * edge // self._slots for edge in (at, at + 1))
        return QRect(left, 1, right - left, self.height() - 2)

    def _slot_at(self, x: float) -> int | None:
        at = int((x - _LEGEND) * self._slots // max(1, self.width() - _LEGEND))
        return at if 0 <= at < len(self.prospects) else None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (at := self._slot_at(event.position().x())) is not None:
            self.setSliderPosition(at)
            self.triggerAction(QAbstractSlider.SliderAction.SliderMove)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def event(self, event: QEvent) -> bool:
        world = None if not isinstance(event, QHelpEvent) or self._stale else self._world
        if world and isinstance(event, QHelpEvent) and (at := self._slot_at(event.x())) is not None:
            _, departs, plan, odds = self.prospects[at]
            lines = (
                f"Leaving {clock_text(departs, world.book.calendar)}",
                *outcome_lines(odds),
                *(word_warning(each, world).text for each in plan.warnings[:4]),
            )
            QToolTip.showText(event.globalPos(), tip("\n".join(lines)), self)
            return True
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            if not self.prospects:
                advise(painter, self.rect(), self._advice)
                return
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setOpacity(STALE_OPACITY if self._stale else 1)
            set_type(painter, 11)
            bottom = self.height() - 1
            write(painter, QRect(4, 2, _LEGEND, _LINE), "Arrive", "muted")
            for up, text in enumerate(("Leave", "Hours", "Damage"), 1):
                write(painter, QRect(4, bottom - up * _LINE - 2, _LEGEND, _LINE), text, "muted")
            set_type(painter, 10 if self.slot(0).width() < 36 else 11)
            for at, prospect in enumerate(self.prospects):
                self._paint_column(painter, at, prospect)

    def _paint_column(self, painter: QPainter, at: int, prospect: Prospect) -> None:
        slot, share, departs = self.slot(at), prospect.odds.share("arrived"), prospect.departs
        if at == self.value():
            painter.fillPath(rounded(slot, 4), color("hover"))
            painter.strokePath(
                rounded(slot.toRectF().adjusted(0.5, 0.5, -0.5, -0.5), 4),
                color("accent" if self.hasFocus() else "line"),
            )
        midnight = at and not departs % 1440
        if midnight:
            painter.fillRect(slot.left(), slot.top(), 1, slot.height(), color("line"))
        line = QRect(slot.left() - 4, slot.top() + 1, slot.width() + 8, _LINE)
        write(painter, line, percent_text(share), "text", CENTRE)
        inset = max(4, (slot.width() - 28) // 2)
        well = slot.adjusted(inset, _LINE + 2, -inset, -3 * _LINE - 4)
        painter.fillPath(rounded(well, 2), faded(color("muted"), 0.15))
        painter.fillPath(
            rounded(well.adjusted(0, round(well.height() * (1 - share)), 0, 0), 2), color(chance_role(share))
        )
        line.moveTop(well.bottom() + 3)
        write(painter, line, f"{prospect.odds.mean_hull_damage:.0f}", "text", CENTRE)
        line.translate(0, _LINE)
        arrives = prospect.plan.outcome == "arrived"
        hours = f"{float(trip_minutes(prospect)) / 60:.{int(trip_minutes(prospect) < 600)}f}" if arrives else "—"
        write(painter, line, hours, "text" if arrives else "bad", CENTRE)
        hour = time_of_day(departs) if slot.width() >= 40 else time_of_day(departs)[:2]
        calendar = self._world.book.calendar if self._world else Calendar()
        day = (day_text if slot.width() >= (80 if calendar.months else 40) else brief_day_text)(
            day_of(departs), calendar
        )
        write(
            painter,
            line.translated(0, _LINE),
            day if midnight else hour if at else "now",
            "text" if midnight else "muted",
            CENTRE,
        )
