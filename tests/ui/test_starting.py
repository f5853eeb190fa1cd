"""The window opens, whatever state the last run left."""

import errno
import json
import os
import shutil

import pytest

from airship_gui.bundled import DEMO
from airship_gui.campaign.files.storage import load
from airship_gui.ui.session.preferences import remember_file
from airship_gui.ui.shell import app

KEYS = "recent", "theme", "geometry", "middle", "whole", "tool_panel_hidden", "nav_log_hidden", "players", "hinted"


@pytest.fixture
def last(tmp_path):
    shutil.copy(DEMO, path := tmp_path / "last.airship")
    remember_file(path)
    return path


def test_a_last_folder_that_cannot_be_read_is_named(start, last, monkeypatch):
    def denying(real):
        def call(path, *arguments, **options):
            if str(path) == str(last):
                raise PermissionError(errno.EACCES, "Permission denied")
            return real(path, *arguments, **options)

        return call

    monkeypatch.setattr(os, "stat", denying(os.stat))
    monkeypatch.setattr(type(last), "open", denying(type(last).open))
    gm = start()
    assert "last.airship cannot be read: Permission denied" in gm.words() and gm.window.document.path is None


def test_a_last_campaign_that_breaks_the_program_does_not_stop_it_starting(start, last, monkeypatch):
    real = app.open_campaign
    monkeypatch.setattr(app, "open_campaign", lambda path: 1 / 0 if path == last else real(path))
    assert "ZeroDivisionError" in start().words()


@pytest.mark.parametrize("value", ["", "a, b", "@Invalid()", "@ByteArray(\\x1\\xd9)", "@Size(1 2)", "a\\0b", "\\xd800"])
def test_damaged_settings(start, home, value):
    (home / "settings.ini").write_text("[General]\n" + "".join(f"{key}={value}\n" for key in KEYS))
    gm = start()
    gm.press("Ctrl+Shift+S")
    assert gm.campaign.map == load(DEMO).map and gm.dialog.inherits("QFileDialog")


def test_a_data_folder_that_cannot_be_used(start, home, tmp_path):
    home.rmdir(), home.touch()
    shutil.copy(DEMO, path := tmp_path / "game.airship")
    gm = start(path, hints=True)
    gm.press("W", "Esc")
    gm.click_hex(gm.campaign.ships[0].waypoints[0])
    gm.press("Ctrl+S")
    gm.settle_files()
    assert load(path) == gm.campaign and not gm.window.isWindowModified()


def test_an_odd_recovery_note_is_still_offered(start, home, last):
    (home / "recovery").mkdir()
    shutil.copy(DEMO, copy := home / "copy.airship")
    (home / "recovery" / "a.recovery").write_text(json.dumps({"copy": str(copy), "name": {}, "original": 7}))
    gm = start()
    gm.push("Recover", gm.dialog)
    gm.settle_files()
    assert gm.window.isWindowModified() and gm.window.document.path is None
