"""Dated copies of a campaign file's earlier versions: in a folder beside it or, failing that, in the data folder."""

import os
import re
import time
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from airship_gui.campaign.files.storage import LONGEST_PATH, cause_text, home, replace_file
from airship_gui.errors import Refusal

FOLDER = "airship-backups"
# In UTC, so that the order survives summer time and travel.
_TIME = "%Y%m%d-%H%M%S%z"
_NAME = r"{stem} (?P<time>\d{{8}}-\d{{6}}Z)(?:-(?P<serial>\d+))?(?P<permanent> kept)?{suffix}"
# Release 0.1.0 gave each campaign a folder of backups with these names.
_EARLY_NAME = "%Y-%m-%d %H.%M.%S.%f%z.airship"
_LATEST = 5
# For each length of period, how many of the latest periods keep their last backup.
_PERIODS = {"%Y-%m-%d %H": 5, "%Y-%m-%d": 7, "%Y-%m": 6}


class Backup(NamedTuple):
    """`saved_at` is when that version was saved, in local time, and `serial` orders those of one second."""

    path: Path
    saved_at: datetime
    serial: int = 0
    permanent: bool = False


def _places(target: Path) -> tuple[Path, Path]:
    """A backup's path before its time is added: beside the campaign, and in the data folder."""
    key = sha256(os.fsencode(os.path.normcase(target))).hexdigest()[:12]
    return target.parent / FOLDER / target.name, home() / FOLDER / f"{target.stem[:24]} {key}.airship"


def _files_in(folder: Path) -> list[Path]:
    try:
        return list(folder.iterdir())
    except OSError:
        return []


def _backups_at(place: Path) -> Iterator[Backup]:
    """Whatever else the GM keeps there is not ours to list or to thin."""
    name = re.compile(_NAME.format(stem=re.escape(place.stem), suffix=re.escape(place.suffix)))
    for each in _files_in(place.parent):
        with suppress(ValueError, OverflowError, OSError):
            if found := name.fullmatch(each.name):
                saved_at = datetime.strptime(found["time"], _TIME).astimezone()
                yield Backup(each, saved_at, int(found["serial"] or 1), bool(found["permanent"]))
    for each in _files_in(place):
        with suppress(ValueError, OverflowError, OSError):
            # Never thinned: that release let a GM work in one.
            yield Backup(each, datetime.strptime(each.name, _EARLY_NAME).astimezone(), permanent=True)


def backups_of(path: Path) -> list[Backup]:
    """Newest first."""
    found = [backup for place in _places(Path(os.path.realpath(path))) for backup in _backups_at(place)]
    return sorted(found, key=lambda backup: (backup.saved_at.replace(microsecond=0), backup.serial, backup.saved_at))[
        ::-1
    ]


def is_backup(path: Path) -> bool:
    """Whether a file of this name and place is listed as some campaign's backup."""
    target = Path(os.path.realpath(path))
    if target.parent.name == FOLDER:
        return bool(re.fullmatch(_NAME.format(stem=".*", suffix=r"(\.[^.]*)?"), target.name))
    return target.parent.parent.name == FOLDER and any(target == each.path for each in _backups_at(target.parent))


def keep_backup(target: Path, data: bytes, permanent: bool) -> tuple[Path, str]:
    """Keep `data`, which `target` holds now. Returns where, and what went wrong on the way. Refuses if nowhere will."""
    saved_at = datetime.now(UTC).replace(microsecond=0)
    with suppress(OSError, ValueError, OverflowError):
        saved_at = datetime.fromtimestamp(int(min(target.stat().st_mtime, time.time())), UTC)
    same_second = [backup for backup in backups_of(target) if backup.saved_at == saved_at]
    with suppress(OSError):
        # A save that failed has kept it already.
        if same_second and same_second[0].permanent == permanent and same_second[0].path.read_bytes() == data:
            return same_second[0].path, ""
    label = f"{saved_at:%Y%m%d-%H%M%S}Z"
    if same_second:
        label += f"-{same_second[0].serial + 1}"
    if permanent:
        label += " kept"
    beside, in_home = (place.with_name(f"{place.stem} {label}{place.suffix}") for place in _places(target))
    faults: list[str] = []
    for backup in (beside, in_home) if len(str(beside)) <= LONGEST_PATH else (in_home,):
        try:
            backup.parent.mkdir(parents=backup is in_home, exist_ok=True)
            replace_file(backup, data, like=target)
        except OSError as error:
            faults.append(f"{backup.parent} ({cause_text(error)})")
        else:
            return (
                backup,
                f"Its backup could not be written in {faults[0]}, so it is in {backup.parent}." if faults else "",
            )
    raise Refusal(f"no backup of the old file could be written in {' or '.join(faults)}")


def thin_backups(path: Path, spare: Path) -> None:
    """Keep `spare`, the permanent ones and the last few saves, and ever fewer further back."""
    backups = [backup for backup in backups_of(path) if not backup.permanent]
    kept = {spare, *(backup.path for backup in backups[:_LATEST])}
    for period, count in _PERIODS.items():
        last_of = {backup.saved_at.strftime(period): backup.path for backup in reversed(backups)}
        kept.update(list(last_of.values())[-count:])
    for backup in backups:
        if backup.path not in kept:
            with suppress(OSError):
                backup.path.unlink()
