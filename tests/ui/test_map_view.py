from dataclasses import replace

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QNativeGestureEvent, QPointingDevice, QWheelEvent
from PySide6.QtWidgets import QApplication

from airship_gui.campaign.campaign import Campaign
from airship_gui.drawing.scene import Scene
from airship_gui.ui.kit.map_view import MapView
from tests.builders import make_map

SPOT = QPointF(150, 100)
PLAIN, CONTROL = Qt.KeyboardModifier.NoModifier, Qt.KeyboardModifier.ControlModifier


class CountingView(MapView):
    paints = 0

    def paint_overlay(self, painter):
        self.paints += 1


@pytest.fixture
def view(qtbot):
    view = CountingView()
    qtbot.addWidget(view)
    view.set_scene(Scene(Campaign(map=make_map(*["..ff~~^^..nn...."] * 12))))
    view.resize(500, 360)
    with qtbot.waitExposed(view):
        view.show()
    qtbot.waitUntil(lambda: view.settled)
    return view


def scroll(view, turn, pixels=QPoint(), modifiers=PLAIN):
    phase = Qt.ScrollPhase.NoScrollPhase if pixels.isNull() else Qt.ScrollPhase.ScrollUpdate
    QApplication.sendEvent(
        view, QWheelEvent(SPOT, SPOT, pixels, turn, Qt.MouseButton.NoButton, modifiers, phase, False)
    )


def test_it_opens_on_the_whole_map(view):
    left, top, right, bottom = view.scene.grid.bounds
    assert all(view.viewport.rect.contains(view.viewport.to_screen(each)) for each in ((left, top), (right, bottom)))
    assert view.viewport.scale > 25
    assert view.hex_at(view.viewport.to_screen(view.scene.grid.centre((3, 7)))) == (3, 7)


def test_the_wheel_glides_in_about_the_cursor(view, qtbot):
    before = view.viewport
    scroll(view, QPoint(0, 120))
    assert before.scale < view.viewport.scale < before.scale * 1.25
    scroll(view, QPoint(0, 120))
    qtbot.waitUntil(lambda: view.viewport.scale == pytest.approx(before.scale * 1.25**2))
    assert view.viewport.to_plane(SPOT) == pytest.approx(before.to_plane(SPOT))


def test_two_fingers_pan_and_with_control_zoom(view):
    before = view.viewport
    scroll(view, QPoint(0, 120), QPoint(10, 30))
    assert view.viewport == before.panned(10, 30)
    scroll(view, QPoint(0, 120), QPoint(0, 30), CONTROL)
    assert view.viewport.scale == pytest.approx(before.scale * 1.25)


def test_a_pinch_zooms(view):
    before, device = view.viewport, QPointingDevice.primaryPointingDevice()
    pinch = QNativeGestureEvent(Qt.NativeGestureType.ZoomNativeGesture, device, 2, SPOT, SPOT, SPOT, 0.1, QPointF())
    QApplication.sendEvent(view, pinch)
    assert view.viewport == before.zoomed(1.1, SPOT)


@pytest.mark.parametrize("button", [Qt.MouseButton.LeftButton, Qt.MouseButton.MiddleButton])
def test_a_drag_pans_until_the_button_is_let_go(view, qtbot, button):
    before = view.viewport
    qtbot.mousePress(view, button, pos=QPoint(100, 100))
    qtbot.mouseMove(view, QPoint(130, 80))
    qtbot.mouseRelease(view, button, pos=QPoint(130, 80))
    qtbot.mouseMove(view, QPoint(10, 10))
    assert view.viewport == before.panned(30, -20)


def test_keys_pan_and_zoom_but_never_lose_the_map(view, qtbot):
    before = view.viewport
    for _ in range(30):
        qtbot.keyClick(view, Qt.Key.Key_Right)
    assert view.viewport.centre[0] > before.centre[0]
    assert view.scene.grid.holds(view.hex_at(QPointF(5, 180)))
    qtbot.keyClick(view, Qt.Key.Key_Minus)
    qtbot.waitUntil(lambda: view.viewport.scale == pytest.approx(before.scale / 1.25))


def test_an_idle_view_does_not_repaint(view, qtbot):
    qtbot.wait(30)
    paints = view.paints
    view.set_scene(replace(view.scene))
    qtbot.wait(80)
    assert view.paints == paints
    view.set_scene(replace(view.scene, lit=((1, 1),)))
    qtbot.waitUntil(lambda: view.paints > paints)


def test_settling_gives_the_finished_picture_at_once(view, qtbot):
    view.zoom_by(1.7)
    view.settle()
    at_once = view.grab().toImage()
    qtbot.waitUntil(lambda: view.settled)
    assert view.grab().toImage() == at_once
