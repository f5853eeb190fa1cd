from dataclasses import astuple

import pytest
from PySide6.QtCore import QPoint, QPointF
from PySide6.QtTest import QTest

from airship_gui.campaign.files.storage import load, save
from airship_gui.importers.pictures.grid_fit import GridFit
from airship_gui.ui.importing.picture_dialog import PictureDialog
from airship_gui.ui.kit.dialog import Question
from tests.importers.pictures import error, land, placed, print_grid
from tests.ui.driver import LEFT, PLAIN, SHIFT

SIZE = 600, 420
PRINTED = placed(12, 9, "odd-r", 30, 32, 46.5, 44.25)


@pytest.fixture
def plain(tmp_path):
    land(SIZE).save(str(path := tmp_path / "plain.jpg"))
    return path


@pytest.fixture
def gridded(tmp_path):
    print_grid(land(SIZE), PRINTED).save(str(path := tmp_path / "Old Realm.png"))
    return path


@pytest.fixture
def fitting(gm, shown, qtbot):
    def fitting(*menu, path=None):
        if menu:
            gm.menu(*menu)
        if path:
            gm.choose_file(path)
        dialog = shown(PictureDialog)
        qtbot.waitUntil(lambda: "Looking for" not in gm.words(), timeout=30_000)
        return dialog

    return fitting


def on_screen(dialog, pixel):
    return dialog.view.to_screen.map(QPointF(*pixel)).toPoint()


def drag(view, start, end, modifiers=PLAIN):
    QTest.mousePress(view, LEFT, modifiers, start)
    QTest.mouseMove(view, end)
    QTest.mouseRelease(view, LEFT, modifiers, end)


def fit_of(campaign):
    return GridFit(campaign.map.grid, campaign.map.picture.alignment)


def test_a_dropped_picture_is_fitted_with_no_click_and_saved_exactly(gm, drop, fitting, gridded, tmp_path):
    drop(gridded)
    dialog = fitting()
    assert "flat landing ground" in gm.words()
    gm.fill(gm.named("First column"), 0)
    gm.fill(gm.named("Between them"), ".")
    gm.named("Terrain opacity").setFocus()
    gm.press("End")
    proposed = dialog.fit
    gm.press("Return")
    assert fit_of(gm.campaign) == proposed and proposed.grid == PRINTED.grid and error(proposed, PRINTED) < 1
    assert (gm.campaign.name, gm.campaign.map.label((2, 3)), len(gm.campaign.ships)) == ("Old Realm", "02.04", 1)
    assert gm.campaign.map.picture.terrain_opacity == 1
    gridded.unlink()
    save(gm.campaign, path := tmp_path / "kept.airship")
    assert load(path).map == gm.campaign.map


def test_with_no_grid_the_scale_bar_gives_six_mile_hexes(gm, fitting, plain):
    dialog = fitting("File", "New from a picture", path=plain)
    assert "No printed grid" in gm.words() and not dialog.confirm.isEnabled()
    drag(dialog.view, on_screen(dialog, (100, 300)), on_screen(dialog, (500, 300)))
    gm.type("60")
    assert (dialog.fit.grid.columns, dialog.fit.grid.rows) == (17, 11)
    gm.pick(gm.named("Hexes"), "Pointy tops, second")
    gm.press("Return")
    assert (gm.campaign.map.columns, gm.campaign.map.rows) == (15, 12)
    assert gm.campaign.map.picture.alignment.column_step == pytest.approx(40, abs=0.2)
    assert gm.campaign.map.picture.format == "jpeg"


def test_clicked_centres_and_taking_one_back(gm, fitting, plain):
    dialog = fitting("File", "New from a picture", path=plain)
    gm.push("Click centres")
    for pixel in (PRINTED.centre((2, 2)), PRINTED.centre((3, 2)), (333, 111)):
        QTest.mouseClick(dialog.view, LEFT, pos=on_screen(dialog, pixel))
    gm.press("Backspace")
    QTest.mouseClick(dialog.view, LEFT, pos=on_screen(dialog, PRINTED.centre((6, 6))))
    assert error(dialog.fit, PRINTED) < 3


def test_nudging_changes_only_what_is_nudged(gm, fitting, gridded):
    dialog = fitting("File", "New from a picture", path=gridded)
    (x, y, across, down), pixel = astuple(dialog.fit.alignment), 1 / dialog.view.to_screen.m11()
    gm.press("Right", "Right", "Shift+Down")
    drag(dialog.view, QPoint(200, 200), QPoint(200, 210), SHIFT)
    assert astuple(dialog.fit.alignment) == pytest.approx((x + 2 * pixel, y + 10 * pixel, across, down + pixel / 9))
    gm.fill(gm.named("Step down"), "40.25")
    gm.fill(gm.named("Rows"), 10)
    assert (dialog.fit.alignment.column_step, dialog.fit.alignment.row_step, dialog.fit.grid.rows) == (
        across,
        40.25,
        10,
    )
    gm.pick(gm.named("Hexes"), "Flat tops, first")
    assert (dialog.fit.grid.layout, dialog.fit.alignment.row_step) == ("even-q", across)


def test_a_picture_under_a_campaign_in_play(gm, fitting, plain, shown):
    before = gm.campaign
    fitting("Map", "Put a picture", path=plain)
    gm.push("Apply")
    pictured = gm.campaign
    assert (pictured.map.grid, pictured.map.terrain, pictured.ships) == (
        before.map.grid,
        before.map.terrain,
        before.ships,
    )

    fitting("Map", "Align the picture")
    gm.push("Apply")
    assert gm.campaign is pictured

    dialog = fitting("Map", "Align the picture")
    gm.fill(gm.named("Columns"), 3)
    gm.push("Apply")
    assert "would be off the map" in dialog.problem.text() and gm.campaign is pictured
    gm.fill(gm.named("Columns"), before.map.columns - 1)
    gm.push("Apply")
    shown(Question)
    assert f"cuts off {before.map.rows} painted hexes" in gm.words()
    gm.push("Change it")
    assert gm.campaign.map.columns == before.map.columns - 1
    gm.press("Ctrl+Z")
    assert gm.campaign is pictured
    gm.menu("Map", "Remove the picture")
    assert gm.campaign.map == before.map and not gm.window.commands["align_picture"].isEnabled()
