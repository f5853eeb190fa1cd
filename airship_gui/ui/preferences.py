"""What is remembered between runs, apart from campaigns."""

import os
from pathlib import Path

from PySide6.QtCore import QSettings, QStandardPaths

_MOST_RECENT = 8


def home() -> Path:
    """Holds the settings, and recovery copies of untitled campaigns. AIRSHIP_HOME moves it."""
    usual = Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.GenericDataLocation))
    return Path(os.environ.get("AIRSHIP_HOME") or usual / "airship-navigator")


def settings() -> QSettings:
    return QSettings(str(home() / "settings.ini"), QSettings.Format.IniFormat)


def recent_files() -> list[Path]:
    saved = settings().value("recent", [], list)
    return [Path(str(each)) for each in saved] if isinstance(saved, list) else []


def remember_file(path: Path) -> None:
    paths = dict.fromkeys([path.absolute(), *recent_files()])
    settings().setValue("recent", [str(each) for each in paths][:_MOST_RECENT])
