"""The selected field's runways with their DCs and chances, and the GM's orders for a takeoff or landing there."""

from dataclasses import replace
from typing import get_args

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from airship_gui.campaign.campaign import item_by_id
from airship_gui.campaign.edits.ship_edits import with_course
from airship_gui.planning.runways import RunwayChances
from airship_gui.rules.maneuvers import Orders, least_landing_speed, on_open_ground
from airship_gui.rules.rulebook import Hazard, ManeuverKind
from airship_gui.text.quantities import figure_text
from airship_gui.text.runways import runway_chances_text, runway_title
from airship_gui.ui.flight.runways import orders_at, runways_at
from airship_gui.ui.kit.changes import Changes
from airship_gui.ui.kit.explain import explain_at
from airship_gui.ui.kit.fields import Dropdown, Form, OptionalField, Tiles, check_field, titled
from airship_gui.ui.kit.icons import icon
from airship_gui.ui.kit.rows import Row, RowList
from airship_gui.ui.kit.theme import Role
from airship_gui.ui.kit.widgets import box, column, label
from airship_gui.ui.session.session import Session
from airship_gui.values import number_text

_FIT_INKS: dict[str, Role] = {"normal": "good", "short": "warning", "too short": "bad"}


class RunwayPicker(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._changes = session, Changes()
        self._runways: list[RunwayChances] = []
        self._orders: Orders | None = None
        self.kinds = Tiles[ManeuverKind](
            {"landing": ("Landing", icon("airplane-landing")), "takeoff": ("Takeoff", icon("airplane-takeoff"))}, 2, 17
        )
        self.list = RowList("Runways", "Select a field, with a ship in hand, to see its DCs and chances.")
        self._about = label(look="muted", wrap=True)
        form = Form()
        self.runway = form.add("Runway", Dropdown[int | None]({None: ""}).on_pick(lambda _: self._order()))
        self.hazard = form.add("Hazard", Dropdown[Hazard | None]({None: "By the rules", **titled(get_args(Hazard))}))
        self.speed = form.add("Speed", OptionalField(None, "By the rules", 0, 1000, whole=True))
        self.speed.setKeyboardTracking(False)
        self.short_field = form.add("", check_field("Short-field, under duress", toggled=lambda _: self._order()))
        self._form = box(form)
        self.hazard.activated.connect(self._order)
        self.speed.valueChanged.connect(self._order)
        page = column(label("Runways", "heading"), self.kinds, spacing=6)
        page.addWidget(self.list, 1)
        self.setLayout(column(page, self._about, self._form, spacing=6))
        self.kinds.picked.connect(lambda: session.study(self.kinds.chosen))
        self.list.picked.connect(lambda at: session.study(self.kinds.chosen, at))
        self.list.switched.connect(self._explain)
        session.scene_changed.connect(self._refresh)
        session.planner.changed.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _order(self) -> None:
        orders = Orders(self.speed.whole, self.hazard.chosen, self.short_field.isChecked(), self.runway.chosen)
        if orders.runway is not None and self._runways[orders.runway].approach.runway is None:
            orders = on_open_ground(orders)
        if (before := self._orders) is None or before == orders:
            return
        world, kind = self._session.campaign.world, self.kinds.chosen
        least = least_landing_speed(world.book, world.airframe) if kind == "landing" else 0
        if orders.speed is not None and orders.speed != before.speed and orders.speed < least:
            self._session.said.emit(f"Only a buoyant or VTOL ship lands below Speed {least}.")
            self.speed.setValue(before.speed)
            return
        course = world.ship.course
        ordered = replace(course, takeoff=orders) if kind == "takeoff" else replace(course, landing=orders)
        self._session.attempt(f"Order the {kind}", lambda campaign: with_course(campaign, ordered))

    def _explain(self, at: int) -> None:
        option, book = self._runways[at], self._session.campaign.book
        dcs = [dc for dc in (option.approach.routine, option.difficult) if dc]
        explain_at(
            self.list,
            book,
            runway_title(option.approach),
            dcs,
            ("runway", "maneuver_roll"),
            runway_chances_text(option),
        )

    def _row(self, at: int) -> Row:
        option = self._runways[at]
        mark = "check-circle" if option.chosen else "circle-outline"
        return Row(
            runway_title(option.approach),
            runway_chances_text(option, brief=True),
            mark,
            _FIT_INKS[option.approach.fit],
            "",
            "help-circle-outline",
        )

    def _refresh(self) -> None:
        session, now = self._session, self._session.campaign
        if not self.isVisible() or session.flying:
            return
        airfield, (kind, studied) = item_by_id(now.airfields, session.scene.selected), session.studied
        when = now.clock_hour, session.scene.clock, session.planner.plan
        if not self._changes.changed(airfield, kind, studied, now.ship and now.world, *when):
            return
        self._orders = None
        self._runways = runways_at(session, airfield.hex, kind) if airfield and now.ship else []
        self.kinds.choose(kind)
        self.list.show_rows(len(self._runways), self._row)
        chosen = next((at for at, option in enumerate(self._runways) if option.chosen), 0)
        self.list.pick(min(chosen if studied is None else studied, len(self._runways) - 1) if self._runways else None)
        orders = orders_at(now, airfield.hex, kind) if airfield else None
        self._form.setVisible(orders is not None)
        self._about.setText(self._conditions(self._runways[self.list.currentIndex().row()]) if self._runways else "")
        if orders:
            titles: dict[int | None, str] = {
                at: runway_title(option.approach) for at, option in enumerate(self._runways)
            }
            ground = next((at for at, option in enumerate(self._runways) if option.approach.runway is None), None)
            self.runway.offer({None: "Pilot's choice", **titles}, ground if orders.open_ground else orders.runway)
            self.hazard.choose(orders.hazard)
            self.speed.setValue(orders.speed)
            self.short_field.setChecked(orders.short_field)
        self._orders = orders

    @staticmethod
    def _conditions(option: RunwayChances) -> str:
        way = option.approach
        wind = f"{way.crosswind.strength} crosswind".capitalize() if way.crosswind else "No crosswind"
        dcs = [
            f"{dc.name}: {figure_text(dc)}" for dc in (way.routine, option.difficult) if dc and way.fit != "too short"
        ]
        return "\n".join([f"{wind}, at speed {number_text(way.speed)}.", *dcs])
