"""A widget that shows a scene, and pans and zooms by mouse, trackpad and keys."""

from dataclasses import replace

from PySide6.QtCore import QEasingCurve, QElapsedTimer, QEvent, QPointF, Qt, QTimer, QVariantAnimation, Signal
from PySide6.QtGui import (
    QInputDevice,
    QKeyEvent,
    QMouseEvent,
    QNativeGestureEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QWidget

from airship_gui.drawing.map_painter import MapPainter
from airship_gui.drawing.scene import Scene
from airship_gui.drawing.viewport import Bounds, Viewport
from airship_gui.hexes.grid import Hex, Point

# Time for drawing tiles inside a frame. The rest are drawn between frames.
_FRAME_BUDGET_MS = 2.5
_REVEAL_MS, _ZOOM_REST_MS = 25, 40
# This long after a frame begins, a gesture would want its next one, which a tile must not hold up.
_NEXT_FRAME_MS = range(9, 17)
_NOTCH, _NOTCH_ZOOM = 120, 1.25
_GLIDE_MS = 110
_KEY_STEP = 80
_FIT_MARGIN, _MOST_FITTED_SCALE = 12, 110
_PAN_KEYS = {Qt.Key.Key_Left: (1, 0), Qt.Key.Key_Right: (-1, 0), Qt.Key.Key_Up: (0, 1), Qt.Key.Key_Down: (0, -1)}
_ZOOM_KEYS = {Qt.Key.Key_Plus: 1, Qt.Key.Key_Equal: 1, Qt.Key.Key_Minus: -1}


class MapView(QWidget):
    viewport_changed = Signal()

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.scene: Scene | None = None
        self.viewport = Viewport((0, 0), 48, self.width(), self.height())
        self.settled = False
        self._painter = MapPainter()
        self._budget_ms: float | None = None
        self._fit_is_due, self._catching_up = True, False
        self._fit_bounds: Bounds | None = None
        self._usual_cursor = self.cursor()
        self._dragged_from: QPointF | None = None
        self._zoom_about: QPointF | None = None
        self._glide = QVariantAnimation(self)
        self._glide.setDuration(_GLIDE_MS)
        self._glide.setEasingCurve(QEasingCurve.Type.OutQuad)
        self._glide.valueChanged.connect(self._glided)
        self._refine, self._reveal = QTimer(self, singleShot=True), QTimer(self, singleShot=True, interval=_REVEAL_MS)
        self._refine.timeout.connect(self._refine_tiles)
        self._reveal.timeout.connect(self.update)
        self._painted_scale, self._since_frame = 0.0, QElapsedTimer()
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName("Map")

    def set_scene(self, scene: Scene) -> None:
        # Comparing two campaigns field by field could cost more than the repaint that it saves.
        old, self.scene = self.scene, scene
        if old is None or old.campaign is not scene.campaign or old != scene:
            self._fit_if_due()
            self._repaint_soon()

    def set_viewport(self, viewport: Viewport) -> None:
        """Takes its centre and scale. The size is always the widget's own, and the map never leaves the view."""
        self._fit_is_due = False
        x, y = viewport.centre
        if self.scene:
            left, top, right, bottom = self.scene.grid.bounds
            across, down = self.width() * 0.4 / viewport.scale, self.height() * 0.4 / viewport.scale
            x, y = min(max(x, left - across), right + across), min(max(y, top - down), bottom + down)
        viewport = Viewport((x, y), viewport.scale, self.width(), self.height())
        if viewport != self.viewport:
            self.viewport = viewport
            self._repaint_soon()
            self.viewport_changed.emit()

    def hex_at(self, position: QPointF) -> Hex:
        """The hex under a point, which may be off the map."""
        return self.scene.grid.hex_at(self.viewport.to_plane(position)) if self.scene else (-1, -1)

    def fit(self, bounds: Bounds | None = None) -> None:
        """Show these bounds, or the whole map, as soon as there is a scene and the widget is on screen."""
        self._glide.stop()
        self._fit_is_due, self._fit_bounds = True, bounds
        self._fit_if_due()

    def centre_on(self, point: Point) -> None:
        self.set_viewport(replace(self.viewport, centre=point))

    def follow(self, point: Point, gliding: bool = True) -> None:
        """Keeps a point in view, if called each frame: when it nears the edge, the view glides to centre it."""
        away = self.viewport.to_screen(point) - self.viewport.rect.center()
        share = max(abs(away.x()) / self.width(), abs(away.y()) / self.height())
        self._catching_up = share > (0.08 if self._catching_up and gliding else 0.4)
        if self._catching_up:
            step = away * (0.06 if gliding and share < 0.5 else 1)
            self.set_viewport(self.viewport.panned(-round(step.x()), -round(step.y())))

    def zoom_by(self, factor: float, about: QPointF | None = None) -> None:
        if self.scene:
            whole = self.viewport.fitted(self.scene.grid.bounds).scale
            factor = max(factor, min(1, min(whole, _MOST_FITTED_SCALE) / 2 / self.viewport.scale))
        self.set_viewport(self.viewport.zoomed(factor, about))

    def settle(self) -> None:
        """Have the next paint, as for a screenshot, finish the picture at once."""
        self._budget_ms = None
        self.update()

    def paint_overlay(self, painter: QPainter) -> None:
        """For a subclass to draw over the map, in the widget's coordinates."""

    def _repaint_soon(self) -> None:
        self.settled = False
        # The frame goes first, and takes up the sharpening again.
        self._refine.stop()
        self.update()

    def _refine_tiles(self) -> None:
        """Draws missing tiles one at a time between frames, so that input never waits for long."""
        if (since := self._since_frame.elapsed()) in _NEXT_FRAME_MS:
            self._refine.start(_NEXT_FRAME_MS.stop - since)
        elif self._painter.refine():
            self._refine.start(0)
        if not self._reveal.isActive():
            self._reveal.start()

    def _fit_if_due(self) -> None:
        if self._fit_is_due and self.scene and self.isVisible():
            sized = replace(self.viewport, width=self.width(), height=self.height())
            fitted = sized.fitted(self._fit_bounds or self.scene.grid.bounds, _FIT_MARGIN)
            self.set_viewport(replace(fitted, scale=min(fitted.scale, _MOST_FITTED_SCALE)))

    def _glide_by(self, notches: float, about: QPointF | None) -> None:
        gliding = self._glide.state() == QVariantAnimation.State.Running
        goal = (self._glide.endValue() if gliding else self.viewport.scale) * _NOTCH_ZOOM**notches
        self._glide.stop()
        self._zoom_about = about
        # The first step is taken now, so that the very next frame answers the input.
        self.zoom_by((goal / self.viewport.scale) ** 0.25, about)
        self._glide.setKeyValues([(0.0, float(self.viewport.scale)), (1.0, float(goal))])
        self._glide.start()

    def _glided(self, scale: float) -> None:
        if self._glide.state() == QVariantAnimation.State.Running:
            self.zoom_by(scale / self.viewport.scale, self._zoom_about)

    def paintEvent(self, event: QPaintEvent) -> None:
        self._since_frame.start()
        with QPainter(self) as painter:
            if self.scene is None:
                painter.fillRect(self.rect(), self.palette().window())
                return
            self.settled = self._painter.paint(painter, self.scene, self.viewport, self._budget_ms)
            self._budget_ms = _FRAME_BUDGET_MS
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self.paint_overlay(painter)
        zoomed, self._painted_scale = self._painted_scale != self.viewport.scale, self.viewport.scale
        self._reveal.stop()
        if self.settled:
            self._refine.stop()
        else:
            # Tiles drawn for a zoom that is still changing would be thrown away.
            self._refine.start(_ZOOM_REST_MS if zoomed else 0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.viewport = replace(self.viewport, width=self.width(), height=self.height())
        self._fit_if_due()
        self.viewport_changed.emit()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QNativeGestureEvent) and event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
            self.zoom_by(1 + event.value(), event.position())
            return True
        if event.type() == QEvent.Type.Show:
            self._fit_if_due()
        return super().event(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        turn = event.angleDelta()
        on_trackpad = event.phase() != Qt.ScrollPhase.NoScrollPhase or (
            event.deviceType() == QInputDevice.DeviceType.TouchPad
        )
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier or not (on_trackpad or turn.x()):
            if on_trackpad or turn.y() % _NOTCH:
                self.zoom_by(_NOTCH_ZOOM ** (turn.y() / _NOTCH), event.position())
            else:
                self._glide_by(turn.y() / _NOTCH, event.position())
        else:
            moved = turn / 2 if event.pixelDelta().isNull() else event.pixelDelta()
            self.set_viewport(self.viewport.panned(moved.x(), moved.y()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if way := _PAN_KEYS.get(Qt.Key(event.key())):
            self.set_viewport(self.viewport.panned(way[0] * _KEY_STEP, way[1] * _KEY_STEP))
        elif notches := _ZOOM_KEYS.get(Qt.Key(event.key())):
            self._glide_by(notches, None)
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._dragged_from is None:
            self._usual_cursor = self.cursor()
            self.setCursor(Qt.CursorShape.ClosedHandCursor)
        self._dragged_from = event.position()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._dragged_from is not None and event.buttons():
            moved, self._dragged_from = event.position() - self._dragged_from, event.position()
            self.set_viewport(self.viewport.panned(moved.x(), moved.y()))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._dragged_from is not None:
            self._dragged_from = None
            self.setCursor(self._usual_cursor)
