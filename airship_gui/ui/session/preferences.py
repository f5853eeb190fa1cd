"""What is remembered between runs, apart from campaigns."""

from pathlib import Path

from PySide6.QtCore import QSettings

from airship_gui.campaign.files.storage import home

_MOST_RECENT = 8


def settings() -> QSettings:
    return QSettings(str(home() / "settings.ini"), QSettings.Format.IniFormat)


def recent_files() -> list[Path]:
    saved = settings().value("recent")
    # An INI file gives a list of one as plain text, and a damaged one may give anything.
    entries = saved if isinstance(saved, list) else [saved]
    return [Path(each) for each in entries if isinstance(each, str) and each and "\0" not in each]


def remember_file(path: Path) -> None:
    recent = recent_files()
    paths = list(dict.fromkeys([path.absolute(), *recent]))[:_MOST_RECENT]
    # Writing the settings waits for the disk.
    if paths != recent:
        settings().setValue("recent", [str(each) for each in paths])
