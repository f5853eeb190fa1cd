"""The ship's instruments: clock, speed, fuel, hull, crew and conditions. A click on any of them explains it."""

from collections.abc import Callable

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from airship_gui.campaign.campaign import Campaign
from airship_gui.text.crew import crew_text, health_text
from airship_gui.text.dates import time_of_day
from airship_gui.text.quantities import figure_text, joined
from airship_gui.text.weather import senses_reasons, senses_text
from airship_gui.ui.kit.explain import explain_at
from airship_gui.ui.kit.theme import Role, color
from airship_gui.ui.kit.widgets import ENTER_KEYS, column
from airship_gui.values import Exact, number_text
from airship_gui.voyage.senses import senses_aboard
from airship_gui.world.ships import Ship

_MOST_NAMED = 12


class Gauge(QWidget):
    """A name, a reading and perhaps a bar. It paints itself, so a new reading never causes a layout."""

    def __init__(self, name: str, clicked: Callable[[], object] | None, bar: bool = False) -> None:
        super().__init__()
        self.name, self.reading, self._clicked, self._bar = name, "", clicked, bar
        self._share, self._role = 0.0, "muted"
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        if clicked:
            self.setCursor(Qt.CursorShape.PointingHandCursor)
            self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def sizeHint(self) -> QSize:
        return QSize(200, self.fontMetrics().height() + (11 if self._bar else 2))

    def read(self, reading: str, role: Role = "muted", now: Exact = 0, most: Exact = 0) -> None:
        shown = reading, float(now / most) if most else 0.0, role
        if shown != (self.reading, self._share, self._role):
            self.reading, self._share, self._role = shown
            self.setAccessibleDescription(reading)
            self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._clicked:
            self._clicked()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self._clicked and event.key() in ENTER_KEYS:
            self._clicked()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        line, role = QRectF(0, 0, self.width(), self.fontMetrics().height() + 1), color(self._role)  # type: ignore[arg-type]
        with QPainter(self) as painter:
            painter.setPen(color("warning" if self.hasFocus() else "text"))
            painter.drawText(line, self.name)
            small = self.font()
            small.setPixelSize(small.pixelSize() - 1)
            painter.setFont(small)
            painter.setPen(color("muted") if self._bar else role)
            room = self.width() - self.fontMetrics().horizontalAdvance(self.name) - 8
            reading = painter.fontMetrics().elidedText(self.reading, Qt.TextElideMode.ElideRight, room)
            painter.drawText(line, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter, reading)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            for share, fill in ((1, color("raised")), (self._share, role)) if self._bar else ():
                painter.setBrush(fill)
                painter.drawRoundedRect(QRectF(0, self.height() - 8, self.width() * share, 7), 3.5, 3.5)


class Gauges(QWidget):
    def __init__(self, explains: bool = True) -> None:
        super().__init__()
        self._campaign: Campaign | None = None
        self.speed = Gauge("Speed", self._explain_speed if explains else None)
        self.fuel = Gauge("Fuel", self._explain_fuel if explains else None, bar=True)
        self.hull = Gauge("Hull", self._explain_hull if explains else None, bar=True)
        self.crew = Gauge("Crew", self._explain_crew if explains else None, bar=True)
        self.crew.hide()
        self.conditions = Gauge("Now", self._explain_senses if explains else None)
        self.setLayout(column(self.speed, self.fuel, self.hull, self.crew, self.conditions, spacing=5))

    def show_campaign(self, campaign: Campaign) -> None:
        self._campaign, ship = campaign, campaign.ship
        self.setVisible(ship is not None)
        if ship is None:
            return
        state, book = campaign.state if campaign.is_placed else None, campaign.book
        burn = ship.fuel_oz_per_hour + (ship.boost_oz(book) if state and state.boost else 0)
        hours = ship.fuel_oz // burn if burn else None
        paid = f" · paid until {time_of_day(state.paid_until)}" if state and state.paid_until > state.clock else ""
        fuel = f"{number_text(ship.fuel_oz)} oz" + ("" if hours is None else f" · {hours:,} h") + paid
        self.fuel.read(fuel, "bad" if hours is not None and hours < 2 else "accent", ship.fuel_oz, ship.full_tank)
        sound: Role = (
            "good" if ship.hull * 2 > ship.full_hull else "warning" if ship.hull * 4 > ship.full_hull else "bad"
        )
        self.hull.read(f"{ship.hull:,} / {ship.full_hull:,}", sound, ship.hull, ship.full_hull)
        self._show_crew(ship)
        if state is None:
            self.speed.read(figure_text(ship.airspeed(book)))
            self.conditions.read("not on the map yet")
            return
        speeds = state.speeds(campaign.world)
        moving = f"air {number_text(speeds.airspeed)} · ground {number_text(speeds.ground_speed)}"
        self.speed.read(moving if state.came_from else figure_text(speeds.air))
        troubles = joined(
            state.ice and f"ice {state.ice}",
            state.broken and "needs repair",
            state.aloft and not state.engine_on and "engine off",
        )
        others = joined(
            state.boost and f"boost +{state.boost}", senses_text(senses_aboard(state, campaign.world, False))
        )
        usual = "aloft" if state.aloft else "in camp" if state.phase == "camped" else "on the ground"
        self.conditions.read(joined(troubles, others) or usual, "bad" if troubles else "muted")

    def _show_crew(self, ship: Ship) -> None:
        full = sum(person.hit_points or 0 for person in ship.crew)
        role: Role = "bad" if len(ship.able) < len(ship.crew) else "warning" if ship.wounded else "good"
        self.crew.read(crew_text(ship), role, sum(person.hit_points_left for person in ship.crew), full)
        self.crew.setVisible(full > 0)

    def _explain_crew(self) -> None:
        if (campaign := self._campaign) and campaign.ship:
            detail = "\n".join(f"{each.name}: {health_text(each)}" for each in campaign.ship.wounded[:_MOST_NAMED])
            explain_at(self.crew, campaign.book, "Crew", (), ("hit_points", "rest"), detail)

    def _explain_speed(self) -> None:
        if (campaign := self._campaign) and campaign.ship:
            figures = [campaign.ship.airspeed(campaign.book)]
            if campaign.is_placed:
                speeds = campaign.state.speeds(campaign.world)
                figures = [speeds.air, speeds.ground] if campaign.state.came_from else [speeds.air]
            explain_at(self.speed, campaign.book, "Speed", figures, ("ground_speed",))

    def _explain_fuel(self) -> None:
        if (campaign := self._campaign) and (ship := campaign.ship):
            detail = f"{self.fuel.reading}. The engine burns {number_text(ship.fuel_oz_per_hour)} oz an hour."
            explain_at(self.fuel, campaign.book, "Fuel", (), ("fuel", "boost", "engine"), detail)

    def _explain_hull(self) -> None:
        if self._campaign:
            explain_at(self.hull, self._campaign.book, "Hull", (), ("crash", "outcomes"), self.hull.reading)

    def _explain_senses(self) -> None:
        if (campaign := self._campaign) and campaign.is_placed:
            detail = senses_reasons(senses_aboard(campaign.state, campaign.world, False), campaign.book)
            rules = ("senses", "icing") if campaign.state.ice else ("senses",)
            explain_at(self.conditions, campaign.book, "Conditions aboard, without goggles", (), rules, detail)
