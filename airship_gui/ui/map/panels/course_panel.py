"""The Course tool's page: the waypoints, stops, and what the ship does at night."""

from dataclasses import replace

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from airship_gui.campaign.campaign import Campaign
from airship_gui.campaign.edits.map_edits import airfield_at
from airship_gui.campaign.edits.ship_edits import has_departed, plot, waypoints_ahead, with_course
from airship_gui.errors import Refusal
from airship_gui.text.places import place_name
from airship_gui.text.quantities import joined, miles_text
from airship_gui.ui.kit.changes import Changes
from airship_gui.ui.kit.fields import Dropdown, Form
from airship_gui.ui.kit.rows import Row, RowList
from airship_gui.ui.kit.widgets import button, column, icon_button, label, row
from airship_gui.ui.session.session import Session
from airship_gui.world.ships import Night

_NIGHTS: dict[Night, str] = {"dawn": "Camp, dusk to dawn", "camp": "Camp after a day's flying", "fly": "Fly on"}


def remove_waypoint(session: Session, at: int) -> None:
    def change(campaign: Campaign) -> Campaign:
        waypoints = waypoints_ahead(campaign)
        if at == 0 and has_departed(campaign):
            raise Refusal("That is where the ship is now.")
        return plot(campaign, waypoints[:at] + waypoints[at + 1 :])

    session.remove("Delete waypoint", change, "Deleted a waypoint")


def toggle_stop(session: Session, at: int) -> None:
    waypoints, stops = waypoints_ahead(session.campaign), session.campaign.world.ship.course.stops
    stops = (
        tuple(stop for stop in stops if stop != waypoints[at]) if waypoints[at] in stops else (*stops, waypoints[at])
    )
    session.attempt("Change fuel stop", lambda campaign: plot(campaign, waypoints, stops))


def clear_course(session: Session) -> None:
    session.remove("Clear course", lambda campaign: plot(campaign, waypoints_ahead(campaign)[:1]), "Cleared the course")


class CoursePanel(QWidget):
    def __init__(self, session: Session, routes: QWidget, paint_no_fly: QAction) -> None:
        super().__init__()
        self._session, self._changes = session, Changes()
        self.waypoints = RowList("Waypoints", "Click the map where the ship starts, then wherever it should go.")
        self._remove = icon_button("delete-outline", "Delete the waypoint", self._remove_picked)
        clear = icon_button("close", "Clear the course", lambda: clear_course(session))
        form = Form()
        self.night = form.add("At night", Dropdown(_NIGHTS).on_pick(self._set_night))
        page = column(row(label("Course", "heading"), 1, self._remove, clear, spacing=0), spacing=4)
        page.addWidget(self.waypoints, 1)
        self.setLayout(column(page, form, routes, button("Paint no-fly hexes", paint_no_fly.trigger), spacing=8))
        self.waypoints.picked.connect(lambda at: session.wants_in_view.emit(waypoints_ahead(session.campaign)[at]))
        self.waypoints.deleted.connect(lambda at: remove_waypoint(session, at))
        self.waypoints.switched.connect(lambda at: toggle_stop(session, at))
        session.changed.connect(self._refresh)
        self._refresh()

    def _remove_picked(self) -> None:
        at, count = self.waypoints.currentIndex().row(), len(waypoints_ahead(self._session.campaign))
        remove_waypoint(self._session, at if at >= 0 else count - 1)

    def _set_night(self, night: Night) -> None:
        self._session.attempt(
            "Change night flying",
            lambda campaign: with_course(campaign, replace(campaign.world.ship.course, night=night)),
        )

    def _refresh(self) -> None:
        campaign = self._session.campaign
        ship, passed = campaign.ship, campaign.under_way and campaign.state.hex
        if not self._changes.changed(ship and ship.course, campaign.airfields, campaign.map, passed):
            return
        waypoints, stops = waypoints_ahead(campaign), ship.course.stops if ship else ()

        def row_at(at: int) -> Row:
            hex, last = waypoints[at], at == len(waypoints) - 1
            miles = (
                miles_text(campaign.map.grid.distance(waypoints[at - 1], hex) * campaign.map.hex_miles)
                if at
                else "start"
            )
            can_stop = at and not last and (hex in stops or airfield_at(campaign, hex))
            return Row(
                place_name(campaign.world, hex),
                joined(miles, hex in stops and "land and refuel"),
                "airballoon-outline" if not at else "flag-checkered" if last else "circle-medium",
                switch=("gas-station" if hex in stops else "gas-station-off-outline") if can_stop else "",
            )

        self.waypoints.show_rows(len(waypoints), row_at)
        self._remove.setEnabled(bool(waypoints))
        self.night.setEnabled(campaign.has_course)
        self.night.choose(ship.course.night if ship and (campaign.has_course or ship.course.night == "fly") else "dawn")
