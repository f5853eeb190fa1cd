"""File > Export, through the window."""

import multiprocessing

import numpy as np
import pytest
from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtWidgets import QApplication, QLineEdit

from airship_gui.campaign.files.storage import save
from tests.builders import ACE, STORM, flown, make_campaign, make_zone
from tests.exports.reading import pixels


@pytest.fixture
def after_a_flight(start):
    return start(flown(make_campaign(zones=[make_zone(STORM, 2, hidden=True)], crew=(ACE,))))


def makers():
    return [each for each in multiprocessing.active_children() if each.name == "export"]


def begin(gm, path):
    """Gives the name that was suggested."""
    gm.click(gm.dialog.confirm)
    suggested = gm.dialog.findChild(QLineEdit, "fileNameEdit").text()
    gm.choose_file(path)
    return suggested


def export(gm, path):
    suggested = begin(gm, path)
    gm.qtbot.waitUntil(lambda: "saved as" in gm.toast, timeout=60_000)
    assert not makers()
    return suggested


def test_the_gms_picture_of_the_screen_is_the_screen(gm, tmp_path):
    gm.session.select(gm.campaign.airfields[0].id)
    gm.menu("File", "Export", "The map")
    gm.push("GM's copy")
    assert "Not for the players" in gm.words() and gm.dialog.confirm.text() == "Export the GM's copy…"
    gm.canvas.settle()
    screen = pixels(gm.canvas.grab().toImage())
    assert export(gm, tmp_path / "map") == "The Abbey Run map (GM only).png"
    assert np.array_equal(pixels(QImage(str(tmp_path / "map.png"))), screen)


def test_a_tabletops_picture_is_the_players_unless_the_gm_says_otherwise(gm, tmp_path):
    gm.press("Ctrl+Shift+E")
    dialog = gm.dialog
    on_screen = dialog.picture.whole
    gm.pick(dialog.area, "tabletop")
    gm.pick(dialog.format, "SVG")
    assert dialog.picture.whole != on_screen
    gm.fill(dialog.hex_px, 5000)
    gm.qtbot.waitUntil(lambda: "too large" in gm.words())
    assert not dialog.confirm.isEnabled()
    gm.fill(dialog.hex_px, 30)
    gm.qtbot.waitUntil(dialog.confirm.isEnabled)
    assert export(gm, tmp_path / "map.svg") == "The Abbey Run map (players).svg"
    assert "Grid size: 30 px" in gm.words(gm.dialog) and "hex columns (flat tops), odd" in gm.words()
    svg = (tmp_path / "map.svg").read_text("utf-8")
    assert "Highport" in svg and "hidden<" not in svg


def test_a_briefing_on_letter_paper(gm, tmp_path, capfd):
    gm.press("Ctrl+P")
    gm.pick(gm.dialog.paper, "Letter")
    assert export(gm, tmp_path / "briefing.pdf") == "The Abbey Run briefing (players).pdf"
    assert b"/MediaBox [0 0 612" in (tmp_path / "briefing.pdf").read_bytes()
    assert "QBasicTimer" not in capfd.readouterr().err


def test_cancel_stops_the_work_and_writes_nothing(gm, tmp_path):
    gm.press("Ctrl+Shift+E")
    dialog = gm.dialog
    gm.pick(dialog.area, "tabletop")
    gm.fill(dialog.hex_px, 200)
    begin(gm, tmp_path / "huge.png")
    assert dialog.progress.isVisible()
    gm.qtbot.waitUntil(lambda: bool(makers()))
    gm.push("Cancel", dialog)
    assert (gm.toast, makers(), list(tmp_path.iterdir())) == ("The export was cancelled.", [], [])


def test_a_failure_says_why_and_the_next_try_works(after_a_flight, tmp_path):
    gm = after_a_flight
    gm.menu("File", "Export", "The voyage log")
    dialog = gm.dialog
    gm.push("GM's copy")
    gm.pick(dialog.format, "CSV")
    assert dialog.text.toPlainText().startswith("Day,Time")
    begin(gm, tmp_path / "game.airship")
    assert "should end in .csv or .md" in dialog.problem.text()
    begin(gm, tmp_path / "log.csv")
    gm.qtbot.waitUntil(lambda: bool(makers()))
    makers()[0].kill()
    gm.qtbot.waitUntil(lambda: "stopped before it was done" in dialog.problem.text())
    assert not list(tmp_path.iterdir())
    export(gm, tmp_path / "log.csv")
    assert "thunderstorm" in (tmp_path / "log.csv").read_text("utf-8")


def test_a_campaign_that_appears_meanwhile_is_not_replaced(after_a_flight, tmp_path):
    gm, path = after_a_flight, tmp_path / "log.md"
    gm.menu("File", "Export", "The voyage log")
    dialog = gm.dialog
    begin(gm, path)
    save(gm.campaign, path)
    gm.qtbot.waitUntil(lambda: "looks like a campaign" in dialog.problem.text(), timeout=60_000)
    assert path.read_bytes().startswith(b"{")


def test_the_log_is_copied_for_a_chat(after_a_flight):
    gm, clipboard = after_a_flight, QGuiApplication.clipboard()
    gm.press("Ctrl+Shift+C")
    players = clipboard.text()
    assert "Landed at 0401" in players and "thunderstorm" not in players and gm.toast.startswith("Players' copy")
    gm.menu("File", "Export", "Copy the GM's log")
    assert "thunderstorm" in clipboard.text() and gm.toast.startswith("GM's copy")
    gm.menu("File", "Export", "The voyage log")
    gm.push("Copy for a chat", gm.dialog)
    assert clipboard.text() == players and not QApplication.activeModalWidget()


def test_there_is_no_log_to_export_before_a_voyage(gm):
    assert not any(gm.window.commands[id].isEnabled() for id in ("export_log", "copy_log", "copy_players_log"))
