"""Opening, saving, and not losing work."""

import errno
import json
import os
import threading
from dataclasses import replace

import pytest

from airship_gui.campaign.files.backups import backups_of
from airship_gui.campaign.files.recovery import abandoned
from airship_gui.campaign.files.storage import home, load, save
from airship_gui.ui.shell.app import report_error
from tests.builders import make_campaign
from tests.campaign.files import FORMAT_1


@pytest.fixture
def path(tmp_path):
    save(replace(make_campaign("......"), name="Ours"), tmp_path / "ours.airship")
    return tmp_path / "ours.airship"


def paint(gm, hex=(2, 1)):
    gm.press("W", "Esc")
    gm.click_hex(hex)


def save_now(gm):
    gm.press("Ctrl+S")
    gm.settle_files()


def full(_):
    raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


def crash(gm, qtbot):
    """Wait for the autosave, then drop its lock as the death of the process would."""
    recovery = gm.window.document.autosave.recovery
    qtbot.waitUntil(lambda: recovery.copy is not None)
    gm.settle_files()
    recovery._held.release()
    gm.window.hide()
    return recovery.copy


def test_closing_asks_about_unsaved_work(start, path):
    gm = start(path)
    paint(gm)
    gm.press("Ctrl+Q")
    gm.push("Cancel")
    assert gm.window.isVisible() and not load(path).zones
    gm.press("Ctrl+Q")
    gm.push("Save")
    gm.settle_files()
    assert not gm.window.isVisible() and len(load(path).zones) == 1
    assert {each.name for each in path.parent.iterdir()} == {"ours.airship", "airship-backups"}


def test_the_first_save_of_a_format_1_file_keeps_it_for_good(start, path):
    path.write_bytes(old := FORMAT_1.read_bytes())
    gm = start(path)
    assert path.read_bytes() == old and not gm.window.isWindowModified()
    for column in range(8):
        paint(gm, (column, 2))
        save_now(gm)
    assert json.loads(path.read_bytes())["format"] == 2 and load(path) == gm.campaign
    assert [backup.path.read_bytes() for backup in backups_of(path) if backup.permanent] == [old]


def test_a_bad_file_is_named_and_leaves_the_open_campaign_alone(start, path):
    bad = path.with_name("bad.airship")
    bad.write_text(path.read_text().replace('"speed": 60', '"sped": 60'))
    gm = start(path)
    paint(gm)
    before = gm.campaign
    gm.press("Ctrl+O")
    gm.choose_file(bad)
    gm.push("Don't save")
    gm.settle_files()
    assert "bad.airship" in gm.words() and "ships[0]" in gm.words() and "sped" in gm.words()
    gm.push("OK")
    assert gm.campaign is before and gm.window.document.path == path and gm.window.isWindowModified()


def test_a_file_that_will_not_load_offers_its_backups(start, path):
    gm = start(path)
    paint(gm)
    save_now(gm)
    paint(gm, (4, 1))
    save_now(gm)
    gm.press("Ctrl+Q")
    path.write_text("{ torn")
    gm = start(path)
    gm.push("Open a backup…")
    assert len(gm.dialog.list.rows) == 2
    gm.push("Open")
    gm.settle_files()
    assert (gm.campaign.name, len(gm.campaign.zones), gm.window.document.path) == ("Ours", 1, None)
    assert path.read_text() == "{ torn"


def test_a_change_by_a_second_window_is_noticed_before_overwriting(start, path):
    gm = start(path)
    save(replace(load(path), name="Theirs"), path)
    paint(gm)
    save_now(gm)
    assert "another program or window" in gm.words() and load(path).name == "Theirs"
    gm.push("Overwrite")
    gm.settle_files()
    assert load(path).name == "Ours" and not gm.window.isWindowModified()
    assert [(load(each.path).name, each.permanent) for each in backups_of(path)] == [("Theirs", True)]


def test_a_failed_save_says_so_and_does_not_quit(start, path, monkeypatch):
    gm, before = start(path), path.read_bytes()
    paint(gm)
    monkeypatch.setattr(os, "fsync", full)
    gm.press("Ctrl+Q")
    gm.push("Save")
    gm.settle_files()
    assert "Not saved" in gm.words() and path.read_bytes() == before
    assert gm.window.isVisible() and gm.window.isWindowModified()


@pytest.mark.parametrize("titled", [True, False])
def test_after_a_crash_the_next_start_offers_the_autosave(start, path, qtbot, titled):
    gm, before = start(path if titled else load(path)), path.read_bytes()
    paint(gm)
    copy = crash(gm, qtbot)
    assert (copy.parent == path.parent) == titled and path.read_bytes() == before
    again = start()
    assert "“Ours” was not saved" in again.words(again.dialog)
    again.push("Recover")
    again.settle_files()
    assert again.campaign == gm.campaign and again.window.isWindowModified()
    assert again.window.document.path == (path if titled else None)
    assert not copy.exists() and load(again.window.document.autosave.recovery.copy) == gm.campaign


@pytest.mark.parametrize("meddled", [False, True])
def test_recovered_work_asks_before_saving_only_if_the_file_has_changed(start, path, qtbot, meddled):
    gm = start(path)
    paint(gm)
    crash(gm, qtbot)
    path.write_text(path.read_text() + "\n" * meddled)
    again = start()
    again.push("Recover", again.dialog)
    again.settle_files()
    again.press("Ctrl+S")
    again.settle_files()
    assert ("The file has changed" in again.words()) == meddled and len(load(path).zones) == (not meddled)


def test_later_keeps_the_autosave_and_discard_removes_it(start, path, qtbot):
    gm = start(path)
    paint(gm)
    copy = crash(gm, qtbot)
    again = start()
    again.push("Later", again.dialog)
    assert [each.copy for each in abandoned(home() / "recovery")] == [copy]
    third = start()
    third.push("Discard it", third.dialog)
    assert not copy.exists()


def test_work_saved_in_the_recovery_copy_itself_is_the_gms_own(start, path, qtbot):
    gm = start(path)
    paint(gm)
    copy = crash(gm, qtbot)
    again = start(copy)
    assert again.front is again.window
    paint(again, (4, 1))
    save_now(again)
    again.press("Ctrl+Q")
    third = start(path)
    assert third.front is third.window and load(copy) == again.campaign


def test_saving_as_the_windows_own_recovery_copy_keeps_it(start, path, qtbot):
    gm = start(path)
    paint(gm)
    qtbot.waitUntil(lambda: gm.window.document.autosave.recovery.copy is not None)
    copy = gm.window.document.autosave.recovery.copy
    gm.press("Ctrl+Shift+S")
    gm.dialog.setOption(gm.dialog.Option.DontConfirmOverwrite)
    gm.choose_file(copy)
    gm.press("Ctrl+Q")
    assert not gm.window.isVisible() and load(copy) == gm.campaign


@pytest.mark.parametrize("at_start", [True, False])
def test_a_backup_opened_as_a_file_is_an_untitled_copy(start, path, at_start):
    gm = start(path)
    paint(gm)
    save_now(gm)
    if at_start:
        gm = start(backups_of(path)[0].path)
    else:
        gm.press("Ctrl+O")
        gm.choose_file(backups_of(path)[0].path)
    assert (gm.campaign.name, gm.campaign.zones, gm.window.document.path) == ("Ours", (), None)


def test_a_failed_backup_is_told_of_even_when_quitting(start, path):
    path.with_name("airship-backups").touch()
    gm = start(path)
    paint(gm)
    save_now(gm)
    assert gm.toast.startswith(f"ours.airship was saved. Its backup could not be written in {path.parent}")
    paint(gm, (4, 1))
    gm.press("Ctrl+Q")
    gm.push("Save")
    gm.settle_files()
    assert str(home()) in gm.words(gm.dialog)
    gm.push("Go on")
    assert not gm.window.isVisible() and load(path) == gm.campaign


def test_a_failed_autosave_tries_again_with_no_edit(start, path, qtbot, monkeypatch):
    gm = start(path)
    with monkeypatch.context() as disk:
        disk.setattr(os, "fsync", full)
        paint(gm)
        qtbot.waitUntil(lambda: "Autosave is not working" in gm.toast)
        assert "the disk is full" in gm.toast
    qtbot.waitUntil(lambda: gm.toast == "Autosave is working again.")
    assert load(gm.window.document.autosave.recovery.copy) == gm.campaign


def test_quitting_asks_if_the_file_has_gone(start, path):
    gm = start(path)
    path.unlink()
    gm.press("Ctrl+Q")
    assert "is no longer at" in gm.words()
    gm.push("Save")
    gm.settle_files()
    assert not gm.window.isVisible() and load(path) == gm.campaign


@pytest.fixture
def slow_disk(monkeypatch):
    """Every write waits until the event is set. A window that waited for one would make it time out."""
    go, sync = threading.Event(), os.fsync

    def wait(handle):
        assert go.wait(10)
        sync(handle)

    monkeypatch.setattr(os, "fsync", wait)
    yield go
    go.set()


def test_saves_behind_a_slow_autosave_leave_the_window_free_and_land_in_order(start, path, qtbot, slow_disk):
    gm = start(path)
    paint(gm)
    qtbot.waitUntil(lambda: gm.window.document.background.busy)
    gm.press("Ctrl+S")
    paint(gm, (4, 1))
    gm.press("Ctrl+S")
    assert gm.window.isWindowModified()
    slow_disk.set()
    gm.settle_files()
    assert gm.front is gm.window and not gm.window.isWindowModified() and load(path) == gm.campaign


def test_opening_another_campaign_waits_for_the_save_in_flight(start, path, slow_disk):
    (other := path.with_name("other.airship")).write_text(path.read_text().replace("Ours", "Other"))
    gm = start(path)
    paint(gm)
    gm.press("Ctrl+S")
    gm.window.document.open(other)
    slow_disk.set()
    gm.settle_files()
    assert (gm.campaign.name, gm.window.document.path, len(load(path).zones)) == ("Other", other, 1)


@pytest.mark.parametrize("fails", [False, True])
def test_quitting_with_a_save_in_flight_waits_to_see_it_land(start, path, slow_disk, monkeypatch, fails):
    gm = start(path)
    paint(gm)
    gm.press("Ctrl+S", "Ctrl+Q")
    assert gm.window.isVisible() and gm.front is gm.window
    if fails:
        monkeypatch.setattr(os, "fsync", full)
    slow_disk.set()
    gm.settle_files()
    assert gm.window.isVisible() == fails and len(load(path).zones) == (not fails)
    assert ("Not saved" in gm.words()) == fails


def test_an_unexpected_error_keeps_a_copy_and_shows_a_report(start, path, qapp):
    gm = start(path)
    paint(gm)
    report_error(gm.window, ZeroDivisionError("<b>oops</b>"))
    gm.push("Copy the report")
    assert "ZeroDivisionError: <b>oops</b>" in qapp.clipboard().text()
    assert load(gm.window.document.autosave.recovery.copy) == gm.campaign


def test_new_campaign_then_back_through_recent_files(start, path, qtbot):
    gm = start(path)
    gm.press("Ctrl+N")
    dialog = gm.dialog
    gm.type("Far north")
    gm.fill(dialog.columns, 24)
    gm.fill(dialog.rows, 18)
    gm.pick(dialog.hexes, "Pointy tops, first")
    gm.push("Create")
    qtbot.waitUntil(lambda: gm.campaign.name == "Far north")
    map = gm.campaign.map
    assert (map.columns, map.rows, map.layout) == (24, 18, "even-r") and len(map.terrain.counts()) > 3
    gm.press("Space")
    assert gm.toast.startswith("Plot a course first")
    gm.menu("File", "Open recent", "ours.airship")
    gm.push("Don't save")
    gm.settle_files()
    assert gm.campaign.name == "Ours" and not gm.window.commands["undo"].isEnabled()


def test_the_layout_and_theme_are_remembered(start, path):
    gm = start(path)
    gm.press("F10")
    gm.menu("View", "Light theme")
    gm.press("Ctrl+Q")
    gm = start(path)
    assert not gm.window.navigator.nav_log.isVisible() and gm.window.palette().window().color().lightness() > 200
