"""What is remembered between runs, apart from campaigns."""

import os
from pathlib import Path

from PySide6.QtCore import QSettings, QStandardPaths

from airship_gui.campaign.files.document_file import Stamp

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


def _origins() -> dict[str, str]:
    saved = settings().value("origins")
    return saved if isinstance(saved, dict) else {}


def remember_origin(copy: Path, stamp: Stamp | None) -> None:
    """What the campaign's own file held when this recovery copy was made."""
    known = _origins()
    wanted = {path: digest for path, digest in known.items() if Path(path).exists()}
    wanted[str(copy)] = stamp.digest.hex() if stamp else ""
    if wanted != known:
        settings().setValue("origins", wanted)


def origin_of(copy: Path) -> Stamp | None:
    digest = _origins().get(str(copy))
    return Stamp(bytes.fromhex(digest)) if digest else None
