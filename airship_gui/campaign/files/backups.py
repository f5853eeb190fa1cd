"""Dated copies of a campaign file's earlier versions, in a folder beside it."""

import os
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from airship_gui.campaign.files.storage import replace_file

FOLDER = "airship-backups"
# With its offset from UTC, so that the order survives summer time and travel.
_NAME = "%Y-%m-%d %H.%M.%S.%f%z.airship"
# For each length of period, how many of the latest periods keep their last backup.
_KEPT = {_NAME: 5, "%Y-%m-%d %H": 5, "%Y-%m-%d": 7, "%Y-%m": 6}


class Backup(NamedTuple):
    """`saved_at` is when that version was saved, in local time."""

    path: Path
    saved_at: datetime


def _folder_of(path: Path) -> Path:
    target = Path(os.path.realpath(path))
    return target.parent / FOLDER / target.name


def backups_of(path: Path) -> list[Backup]:
    """Newest first."""
    found = []
    with suppress(OSError):
        for each in _folder_of(path).iterdir():
            # Whatever else the GM keeps there is not ours to list or to thin.
            with suppress(ValueError):
                found.append(Backup(each, datetime.strptime(each.name, _NAME).astimezone()))
    return sorted(found, key=lambda backup: backup.saved_at, reverse=True)


def keep_backup(path: Path, data: bytes) -> Path:
    """Keep `data`, which `path` holds now. Raises OSError."""
    folder = _folder_of(path)
    folder.mkdir(parents=True, exist_ok=True)
    saved_at = datetime.fromtimestamp(min(path.stat().st_mtime, datetime.now().timestamp()), UTC).astimezone()
    # Some disks keep times to the second only.
    while (backup := folder / saved_at.strftime(_NAME)).exists():
        if backup.read_bytes() == data:
            return backup
        saved_at += timedelta(microseconds=1)
    replace_file(backup, data, like=path)
    return backup


def thin_backups(path: Path, spare: Path) -> None:
    """Keep `spare` and the last few saves, and ever fewer further back."""
    backups, kept = backups_of(path), {spare}
    for period, count in _KEPT.items():
        last_of = {backup.saved_at.strftime(period): backup.path for backup in reversed(backups)}
        kept.update(list(last_of.values())[-count:])
    for backup in backups:
        if backup.path not in kept:
            with suppress(OSError):
                backup.path.unlink()
