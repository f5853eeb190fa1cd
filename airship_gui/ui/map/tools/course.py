"""Plotting: click to add a waypoint, drag one to move it, drag a leg to bend it, right-click for more."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

from PySide6.QtCore import QPoint, QPointF
from PySide6.QtGui import QCursor, QPainter, QPainterPath, QPolygonF
from PySide6.QtWidgets import QMenu, QWidget

from airship_gui.campaign.campaign import Campaign
from airship_gui.campaign.edits.map_edits import airfield_at
from airship_gui.campaign.edits.ship_edits import has_departed, plot, waypoints_ahead
from airship_gui.drawing.map_painter import hexes_outline
from airship_gui.drawing.viewport import Viewport
from airship_gui.hexes.grid import Hex
from airship_gui.hexes.region import Region
from airship_gui.ui.flight.action_card import FormBuilder
from airship_gui.ui.kit.checks import go_to
from airship_gui.ui.map.panels.course_panel import CoursePanel, remove_waypoint, toggle_stop
from airship_gui.ui.map.panels.wait_form import WaitForm, live_waits, remove_wait
from airship_gui.ui.map.tools.tool import Pointer, Tool, draw_preview
from airship_gui.ui.session.commands import Command, Commands
from airship_gui.ui.session.session import Session
from airship_gui.world.ships import Wait


@dataclass
class _Drag:
    """Every move is plotted on `base`, so that a drag in mid-voyage logs one new course, not one a hex."""

    name: str
    base: Campaign
    before: tuple[Hex, ...]
    after: tuple[Hex, ...]
    hex: Hex | None
    wait: Wait | None = None

    def dropped_at(self, hex: Hex) -> Campaign:
        """A waypoint takes its wait along, unless it is dropped on another that has one."""
        course, waits = self.base.world.ship.course, None
        if self.wait and hex not in live_waits(self.base):
            moved = course.waits_with(hex, replace(self.wait, hex=hex))
            waits = tuple(wait for wait in moved if wait != self.wait)
        return plot(self.base, (*self.before, hex, *self.after), waits=waits)


class CourseTool(Tool):
    previews = True
    hint = "Click to add a waypoint · drag a waypoint or a leg · right-click a waypoint to wait, refuel or delete it"

    def __init__(
        self,
        window: QWidget,
        session: Session,
        routes: QWidget,
        commands: Commands,
        show_form: Callable[[str, FormBuilder], None],
    ) -> None:
        super().__init__(window, session)
        self._routes, self._commands, self._show_form = routes, commands, show_form
        self._drag: _Drag | None = None
        self._touched: Hex | None = None

    def options(self) -> QWidget:
        self.panel = CoursePanel(self.session, self._routes, self._commands["no_fly"])
        self.panel.picked.connect(self._touch)
        self.panel.wants_wait.connect(self._edit_wait)
        self.panel.wants_menu.connect(self._show_menu)
        return self.panel

    def wait_command(self) -> Command:
        def edit_wait() -> None:
            waypoints = waypoints_ahead(self.session.campaign)
            self._edit_wait(waypoints.index(self._touched) if self._touched in waypoints[:-1] else 0)

        def has_course() -> bool:
            return self.session.campaign.has_course

        return Command("wait_at_waypoint", "&Wait at a waypoint…", edit_wait, "", "timer-sand", has_course)

    def _edit_wait(self, at: int) -> None:
        hex = waypoints_ahead(self.session.campaign)[at]
        self.session.interrupted.emit()
        form = WaitForm(self.session, hex)
        self._show_form("Wait at a waypoint", form.build)
        go_to(form.until.hour)

    def _touch(self, at: int) -> None:
        self._touched = waypoints_ahead(self.session.campaign)[at]

    def _waypoint_under(self, pointer: Pointer) -> int | None:
        waypoints = waypoints_ahead(self.session.campaign)
        near = [(math.dist(self.grid.centre(hex), pointer.point), -at) for at, hex in enumerate(waypoints)]
        distance, last = min(near, default=(math.inf, 0))
        return -last if distance <= max(pointer.reach, 0.42) else None

    def _leg_under(self, pointer: Pointer) -> int | None:
        """The index of the waypoint that ends the leg."""
        waypoints = waypoints_ahead(self.session.campaign)
        legs = range(1, len(waypoints))
        return next((at for at in legs if pointer.hex in self.grid.line(waypoints[at - 1], waypoints[at])[1:-1]), None)

    def press(self, pointer: Pointer) -> bool:
        campaign = self.session.campaign
        if not pointer.on_map:
            return False
        if campaign.ship is None:
            self.session.said.emit("Add a ship first, from the Course menu.")
            return False
        waypoints, at = waypoints_ahead(campaign), self._waypoint_under(pointer)
        if at is not None and (at or not has_departed(campaign)):
            hex = waypoints[at]
            wait = live_waits(campaign).get(hex) if waypoints.index(hex) == at else None
            self._drag = _Drag("Move waypoint", campaign, waypoints[:at], waypoints[at + 1 :], hex, wait)
            self._touched = waypoints[at]
            return True
        leg = 1 if at == 0 else self._leg_under(pointer)
        if leg is not None:
            self._drag = _Drag("Insert waypoint", campaign, waypoints[:leg], waypoints[leg:], None)
        else:
            self._drag = _Drag("Add waypoint", campaign, waypoints, (), None)
        self.drag(pointer)
        return True

    def drag(self, pointer: Pointer) -> None:
        if (drag := self._drag) and pointer.hex != drag.hex:
            drag.hex = self._touched = pointer.hex
            self.session.attempt(drag.name, lambda _: drag.dropped_at(pointer.hex), drag)

    def release(self, pointer: Pointer) -> None:
        self.cancel()

    def cancel(self) -> None:
        self._drag = None

    def delete(self, pointer: Pointer | None) -> bool:
        """The waypoint under the pointer, else the one last touched, else the last."""
        waypoints = waypoints_ahead(self.session.campaign)
        at = self._waypoint_under(pointer) if pointer else None
        if at is None:
            at = max((at for at, hex in enumerate(waypoints) if hex == self._touched), default=len(waypoints) - 1)
        if waypoints:
            remove_waypoint(self.session, at)
        return True

    def right_click(self, pointer: Pointer) -> None:
        if (at := self._waypoint_under(pointer)) is not None:
            self._show_menu(at, QCursor.pos())

    def _show_menu(self, at: int, point: QPoint) -> None:
        # The ship must not pass a waypoint while the menu is about one.
        self.session.interrupted.emit()
        campaign, menu = self.session.campaign, QMenu(self.window)
        waypoints = waypoints_ahead(campaign)
        menu.addAction("Delete waypoint", lambda: remove_waypoint(self.session, at))
        stop = menu.addAction("Land and refuel here", lambda: toggle_stop(self.session, at))
        stop.setCheckable(True)
        stop.setChecked(waypoints[at] in campaign.world.ship.course.stops)
        stop.setEnabled(0 < at < len(waypoints) - 1 and airfield_at(campaign, waypoints[at]) is not None)
        has_wait = waypoints[at] in live_waits(campaign)
        wait = menu.addAction("Change the wait…" if has_wait else "Wait here…", lambda: self._edit_wait(at))
        wait.setEnabled(len(waypoints) > 1)
        if has_wait:
            menu.addAction("Remove the wait", lambda: remove_wait(self.session, waypoints[at]))
        menu.aboutToHide.connect(menu.deleteLater)
        menu.popup(point)

    def paint(self, painter: QPainter, viewport: Viewport, pointer: Pointer | None) -> None:
        if not pointer or not pointer.on_map or self._drag:
            return
        draw_preview(painter, viewport, hexes_outline(self.grid, Region.of([pointer.hex])))
        waypoints = waypoints_ahead(self.session.campaign)
        if waypoints and self._waypoint_under(pointer) is None and self._leg_under(pointer) is None:
            leg = QPainterPath()
            leg.addPolygon(
                QPolygonF([QPointF(*self.grid.centre(hex)) for hex in self.grid.line(waypoints[-1], pointer.hex)])
            )
            draw_preview(painter, viewport, leg)
