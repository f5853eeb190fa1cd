"""Run by an installed copy's Python: flies the demo from the command line, then in the window as it first starts."""

import json
import subprocess
import sys
import traceback
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from airship_gui.bundled import DEMO
from airship_gui.rules.dice import Roller
from airship_gui.ui.shell.app import launch
from airship_gui.ui.shell.help import ErrorDialog
from airship_gui.ui.shell.window import MainWindow

SEED = 1


def fly_by_command():
    command = [Path(sys.executable).with_name("airship"), "fly", DEMO, "--seed", str(SEED), "--json"]
    return json.loads(subprocess.check_output(command))


def fly_in(window, expected):
    window.session.open(replace(window.session.campaign, dice=Roller(SEED)))
    window.commands["skip"].trigger()
    QTest.qWait(500)
    state = window.session.campaign.voyage.state
    assert (state.outcome, state.fuel_used) == (expected["outcome"], expected["fuel_used_oz"]), state
    picture = window.canvas.grab().toImage()
    colors = {picture.pixel(x, y) for x in range(0, picture.width(), 5) for y in range(0, picture.height(), 5)}
    assert len(colors) > 50, "The map is blank."
    assert not window.findChild(ErrorDialog), "The window reported a fault."
    print(f"The installed copy flew “{window.session.campaign.name}”: {state.outcome}.")


def drive():
    status = 1
    try:
        (window,) = (each for each in QApplication.topLevelWidgets() if isinstance(each, MainWindow))
        try:
            fly_in(window, fly_by_command())
        finally:
            window.close_without_asking()
        status = 0
    except Exception:
        traceback.print_exc()
    QApplication.exit(status)


if __name__ == "__main__":
    assert DEMO.is_relative_to(sys.prefix), f"{DEMO} is not the installed demo."
    application = QApplication(["airship"])
    application.setQuitOnLastWindowClosed(False)
    QTimer.singleShot(0, drive)
    sys.exit(launch(None))
