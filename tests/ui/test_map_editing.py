"""Deleting, dragging and drawing on the map lose nothing unnoticed."""

from dataclasses import replace

from PySide6.QtCore import QEvent, QPoint
from PySide6.QtTest import QTest

from airship_gui.ui.editors.clearing_editor import InsetEditor
from airship_gui.world.notes import Note
from tests.builders import make_campaign, make_field
from tests.ui.driver import LEFT


def test_the_readout_follows_an_undo(start):
    gm = start(make_campaign())
    gm.press("W")
    gm.hover((1, 0))
    gm.click_hex((1, 0))
    gm.hover((2, 0))
    assert "thunderstorm" in gm.window.status.readout.text()
    gm.press("Ctrl+Z")
    assert gm.window.status.readout.text() == "0301 · plains · flat landing ground"


def test_what_is_taken_away_is_named(gm):
    gm.click_row(gm.window.tools["select"].zones.list, 0)
    gm.press("Del")
    assert gm.toast == "Deleted the zone “The Widow”. Undo brings it back."
    gm.press("Ctrl+Z")
    assert gm.toast == "Undone: Delete zone"
    gm.menu("Course", "Delete the ship")
    assert gm.toast.startswith("Deleted Wren")


def test_delete_takes_the_waypoint_picked_in_the_list(gm):
    first, _, last = gm.campaign.ship.waypoints
    gm.press("C")
    gm.click_row(gm.window.tools["course"].panel.waypoints, 1)
    gm.canvas.leaveEvent(QEvent(QEvent.Type.Leave))
    gm.press("Del")
    assert gm.campaign.ship.waypoints == (first, last)


def test_a_note_cannot_be_buried_under_another(start):
    notes = Note(id="a", hex=(1, 0), text="a"), Note(id="b", hex=(2, 0), text="b")
    gm = start(replace(make_campaign(), notes=notes))
    gm.click_hex((1, 0))
    gm.drag((1, 0), (2, 0))
    assert gm.campaign.notes == notes and "already in that hex" in gm.toast


def test_the_inset_makes_way_for_another_tool_and_a_drawn_clearing_is_kept(start):
    gm = start(make_campaign(airfields=[make_field(1)]))
    gm.click_hex((1, 0))
    gm.menu("Map", "Draw a clearing")
    for corner in (QPoint(50, 50), QPoint(300, 60), QPoint(200, 200)):
        QTest.mouseClick(gm.canvas.findChild(InsetEditor).editor.pad, LEFT, pos=corner)
    gm.push("Course")
    assert gm.canvas.scene.inset is None and len(gm.campaign.airfields[0].clearing.outline) == 3
