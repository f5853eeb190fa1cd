"""The GM's map: the session's scene, with the pointer handed to the tool in hand."""

from dataclasses import replace

from PySide6.QtCore import QEvent, QPointF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter

from airship_gui.campaign.campaign import item_by_id
from airship_gui.drawing.overlays import inset_rect
from airship_gui.drawing.runway_inset import RunwayInset
from airship_gui.hexes.grid import Hex, Point
from airship_gui.ui.editors.clearing_editor import InsetEditor
from airship_gui.ui.flight.flight import Flight
from airship_gui.ui.flight.runways import selected_inset
from airship_gui.ui.kit.changes import Changes
from airship_gui.ui.kit.map_view import MapView
from airship_gui.ui.map.tools.course import CourseTool
from airship_gui.ui.map.tools.markers import NoFlyTool
from airship_gui.ui.map.tools.select import SelectTool
from airship_gui.ui.map.tools.tool import Pointer, Tool
from airship_gui.ui.session.session import Session

_CLICK_PX = 4
_TOUCH_PX = 10
_OPENING_HEXES = 34


class Canvas(MapView):
    hovered = Signal(object)

    def __init__(self, session: Session, flight: Flight) -> None:
        super().__init__()
        self._session, self._flight = session, flight
        self.tool: Tool | None = None
        self._position: QPointF | None = None
        self._pressed_at: QPointF | None = None
        self._tool_has_it = self._following = False
        self._hex: Hex | None = None
        self._left_by_tool = session.campaign
        self._inset: RunwayInset | None = None
        self._inset_changes, self._grid = Changes(), session.campaign.map.grid
        self.setMouseTracking(True)
        session.scene_changed.connect(self._compose)
        session.planner.changed.connect(self._compose)
        session.opened.connect(self.frame_course)
        session.wants_in_view.connect(lambda hex: self._bring_into_view(session.campaign.map.grid.centre(hex)))
        flight.effects.changed.connect(self._compose)
        flight.changed.connect(self._flight_changed)
        self._compose()
        self.frame_course()

    def take_up(self, tool: Tool) -> None:
        if self.tool:
            self._drop_gesture()
            self.tool.wants_repaint.disconnect(self.update)
        self.tool = tool
        if self._inset and not isinstance(tool, SelectTool):
            # The inset would lie over a quarter of what is to be painted or plotted.
            self._session.select(None)
        tool.wants_repaint.connect(self.update)
        self.setCursor(tool.cursor)
        self._compose()
        self.update()

    def frame_course(self) -> None:
        """The course with some land around it, or the whole map if there is none."""
        self._compose()
        campaign, grid = self._session.campaign, self._session.campaign.map.grid
        if not campaign.is_placed or len(campaign.world.path) < 2:
            self.fit()
            return
        xs, ys = zip(*map(grid.centre, campaign.world.ship.waypoints), strict=True)
        left, top, right, bottom = grid.bounds
        margin = max(3, (_OPENING_HEXES * 0.7 - max(xs) + min(xs)) / 2)
        self.fit(
            (max(left, min(xs) - margin), max(top, min(ys) - 3), min(right, max(xs) + margin), min(bottom, max(ys) + 3))
        )

    def _bring_into_view(self, point: Point) -> None:
        if not self.rect().adjusted(40, 40, -40, -40).contains(self.viewport.to_screen(point).toPoint()):
            self.centre_on(point)

    def _flight_changed(self) -> None:
        self._following = self._flight.playing

    def _compose(self) -> None:
        session, now = self._session, self._session.campaign
        watched = (
            session.scene.selected,
            *session.studied,
            session.scene.clock,
            session.planner.plan,
            now.ship and now.world,
        )
        if self._inset_changes.changed(*watched) and not self._tool_has_it:
            self._inset = selected_inset(session)
        no_fly = isinstance(self.tool, NoFlyTool | CourseTool)
        scene = self._flight.effects.dress(replace(session.scene, inset=self._inset, no_fly=no_fly))
        if scene.then:
            scene = replace(scene.afresh(scene.then), tracks=scene.tracks, handles=False)
        self.set_scene(scene)
        if now.map.grid != self._grid:
            self._grid = now.map.grid
            self._drop_gesture()
        if self._following and scene.ship_pose:
            self.follow(scene.ship_pose.position)

    @property
    def pointer(self) -> Pointer | None:
        return None if self._position is None else self._pointer_at(self._position)

    def _pointer_at(self, position: QPointF, shift: bool = False) -> Pointer:
        grid, point = self._session.campaign.map.grid, self.viewport.to_plane(position)
        hex = grid.hex_at(point)
        return Pointer(point, grid.clamped(hex), grid.holds(hex), _TOUCH_PX / self.viewport.scale, shift)

    def _pointer_of(self, event: QMouseEvent) -> Pointer:
        self._position = event.position()
        return self._pointer_at(event.position(), bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier))

    def _over_inset(self, position: QPointF) -> bool:
        return bool(self.scene and self.scene.inset and inset_rect(self.scene, self.viewport).contains(position))

    def draw_clearing(self) -> None:
        airfield = item_by_id(self._session.campaign.airfields, self._session.scene.selected)
        if airfield and self.scene and not any(each.isVisible() for each in self.findChildren(InsetEditor)):
            InsetEditor(self, inset_rect(self.scene, self.viewport).toRect(), self._session, airfield)

    def _drop_gesture(self) -> None:
        if self._tool_has_it and self.tool:
            self.tool.cancel()
        self._tool_has_it = False

    def _offer(self, event: QMouseEvent, double: bool) -> None:
        if self._tool_has_it:
            return
        if event.button() == Qt.MouseButton.LeftButton and self._session.scene.then:
            # A tool would work on things that are not on show.
            self._pressed_at = None
            self._session.show(then=None)
            return
        if event.button() == Qt.MouseButton.LeftButton and self._over_inset(event.position()):
            self._pressed_at = None
            self.draw_clearing() if self._inset else self._flight.effects.dismiss()
            return
        self._pressed_at, pointer = event.position(), self._pointer_of(event)
        if event.button() == Qt.MouseButton.LeftButton and self.tool:
            self._tool_has_it = self.tool.double_click(pointer) if double else self.tool.press(pointer)
        if self._tool_has_it:
            self._left_by_tool = self._session.campaign
            self._session.interrupted.emit()
        else:
            super().mousePressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._offer(event, double=False)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._offer(event, double=True)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        pointer = self._pointer_of(event)
        # A dialog that opens on a press takes the release with it, and a key may undo or fly in mid-drag.
        if not event.buttons() & Qt.MouseButton.LeftButton or self._session.campaign is not self._left_by_tool:
            self._drop_gesture()
        if self._pressed_at is not None and (event.position() - self._pressed_at).manhattanLength() > _CLICK_PX:
            self._pressed_at, self._following = None, self._following and not event.buttons()
        if self._tool_has_it and self.tool:
            self.tool.drag(pointer)
            self._left_by_tool = self._session.campaign
        else:
            super().mouseMoveEvent(event)
        self._hover(pointer.hex if pointer.on_map else None)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        pointer, clicked, self._pressed_at = self._pointer_of(event), self._pressed_at is not None, None
        if self.tool and self._tool_has_it:
            if event.button() == Qt.MouseButton.LeftButton:
                self._tool_has_it = False
                self.tool.release(pointer)
                self._inset_changes = Changes()
                self._compose()
        elif self.tool and clicked and event.button() == Qt.MouseButton.LeftButton:
            self.tool.click(pointer)
        elif self.tool and clicked and event.button() == Qt.MouseButton.RightButton:
            self.tool.right_click(pointer)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # A key that an editor over the map had no use for comes here on its way to the window.
        if self.window().focusWidget() is self:
            super().keyPressEvent(event)
        else:
            event.ignore()

    def leaveEvent(self, event: QEvent) -> None:
        self._position = None
        self._hover(None)

    def let_go(self) -> None:
        """Of the gesture, the selection and the inset; and the keyboard comes back to the map."""
        self._drop_gesture()
        self._session.select(None)
        self._flight.effects.dismiss()
        self.setFocus()

    def _hover(self, hex: Hex | None) -> None:
        if hex != self._hex:
            self._hex = hex
            self.hovered.emit(hex)
            if self.tool and self.tool.previews:
                self.update()

    def paint_overlay(self, painter: QPainter) -> None:
        if self.tool:
            self.tool.paint(painter, self.viewport, self.pointer)
