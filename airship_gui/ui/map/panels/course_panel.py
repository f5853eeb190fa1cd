"""The Course tool's page: the waypoints, stops and waits, and what the ship does at night."""

from dataclasses import replace
from typing import NamedTuple

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from airship_gui.campaign.campaign import Campaign
from airship_gui.campaign.edits.map_edits import airfield_at
from airship_gui.campaign.edits.ship_edits import has_departed, plot, waypoints_ahead, with_course
from airship_gui.errors import Refusal
from airship_gui.text.dates import brief_clock_text
from airship_gui.text.nav_log import wait_manner
from airship_gui.text.places import place_name
from airship_gui.text.quantities import joined, miles_text
from airship_gui.text.ships import NIGHTS
from airship_gui.ui.kit.changes import Changes
from airship_gui.ui.kit.fields import Dropdown
from airship_gui.ui.kit.rows import Row, RowList
from airship_gui.ui.kit.widgets import button, column, icon_button, label, row
from airship_gui.ui.map.panels.wait_form import live_waits, remove_wait, settled_manner
from airship_gui.ui.session.session import Session
from airship_gui.world.ships import Night, Wait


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


def _wait_row(campaign: Campaign, wait: Wait) -> Row:
    settled = settled_manner(campaign, wait.hex)
    until = brief_clock_text(wait.until, campaign.calendar)
    manner = wait_manner(settled[0] if settled else wait.aloft)
    return Row(f"Until {until}", f"wait {manner}", "timer-sand", "info", switch="close")


class _Entry(NamedTuple):
    """A row of the list: a waypoint, by its place among those ahead, or the wait there."""

    at: int
    wait: Wait | None = None


class CoursePanel(QWidget):
    """Its signals give a waypoint's place among those ahead."""

    picked = Signal(int)
    wants_wait = Signal(int)
    wants_menu = Signal(int, QPoint)

    def __init__(self, session: Session, routes: QWidget, paint_no_fly: QAction) -> None:
        super().__init__()
        self._session, self._changes = session, Changes()
        self._entries: list[_Entry] = []
        self.waypoints = RowList("Waypoints", "Click the map where the ship starts, then wherever it should go.")
        self._wait = icon_button("timer-sand", "Wait at the waypoint", lambda: self.wants_wait.emit(self.chosen))
        self._remove = icon_button("delete-outline", "Delete the waypoint", self._remove_picked)
        clear = icon_button("close", "Clear the course", lambda: clear_course(session))
        self.night = Dropdown(NIGHTS).on_pick(self._set_night)
        self.night.setAccessibleName("At night")
        page = column(row(label("Course", "heading"), 1, self._wait, self._remove, clear, spacing=0), spacing=4)
        page.addWidget(self.waypoints, 1)
        layout = column(self.night, routes, button("Paint no-fly hexes", paint_no_fly.trigger), spacing=8)
        layout.insertLayout(0, page, 1)
        self.setLayout(layout)
        self.waypoints.picked.connect(self._pick)
        self.waypoints.opened.connect(self._open)
        self.waypoints.deleted.connect(self._delete)
        self.waypoints.switched.connect(self._switch)
        self.waypoints.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.waypoints.customContextMenuRequested.connect(self._offer_menu)
        session.changed.connect(self._refresh)
        self._refresh()

    @property
    def chosen(self) -> int:
        """The waypoint picked in the list, or else the first."""
        return self._entries[max(0, self.waypoints.currentIndex().row())].at if self._entries else 0

    def _pick(self, number: int) -> None:
        at = self._entries[number].at
        self.picked.emit(at)
        self._session.wants_in_view.emit(waypoints_ahead(self._session.campaign)[at])

    def _open(self, number: int) -> None:
        if self._entries[number].wait:
            self.wants_wait.emit(self._entries[number].at)

    def _delete(self, number: int) -> None:
        at, wait = self._entries[number]
        if wait:
            remove_wait(self._session, wait.hex)
        else:
            remove_waypoint(self._session, at)

    def _switch(self, number: int) -> None:
        at, wait = self._entries[number]
        if wait:
            remove_wait(self._session, wait.hex)
        else:
            toggle_stop(self._session, at)

    def _offer_menu(self, point: QPoint) -> None:
        if (index := self.waypoints.indexAt(point)).isValid():
            self.wants_menu.emit(self._entries[index.row()].at, self.waypoints.viewport().mapToGlobal(point))

    def _remove_picked(self) -> None:
        if (number := self.waypoints.currentIndex().row()) >= 0:
            self._delete(number)
        else:
            remove_waypoint(self._session, self._entries[-1].at)

    def _set_night(self, night: Night) -> None:
        self._session.attempt(
            "Change night flying",
            lambda campaign: with_course(campaign, replace(campaign.world.ship.course, night=night)),
        )

    def _refresh(self) -> None:
        campaign = self._session.campaign
        ship, passed = campaign.ship, campaign.under_way and campaign.state.hex
        waits = live_waits(campaign)
        is_aloft = bool(waits) and campaign.state.aloft
        if not self._changes.changed(
            ship, campaign.airfields, campaign.map, campaign.book, passed, len(waits), is_aloft
        ):
            return
        waypoints, stops = waypoints_ahead(campaign), ship.course.stops if ship else ()
        self._entries = entries = []
        for at, hex in enumerate(waypoints):
            entries.append(_Entry(at))
            if hex in waits:
                entries.append(_Entry(at, waits.pop(hex)))

        def row_at(number: int) -> Row:
            at, wait = entries[number]
            if wait:
                return _wait_row(campaign, wait)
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

        self.waypoints.show_rows(len(entries), row_at)
        self._wait.setEnabled(len(waypoints) > 1)
        self._remove.setEnabled(bool(waypoints))
        self.night.setEnabled(campaign.has_course)
        self.night.choose(ship.course.night if ship and (campaign.has_course or ship.course.night == "fly") else "dawn")
