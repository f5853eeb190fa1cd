"""Autosaved copies of unsaved work, and finding those that a crash left behind.

Each window holds a lock, which the system frees however the process ends, and keeps a note of where its copy is.
"""

import json
import secrets
import threading
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING

from airship_gui.campaign.campaign import Campaign
from airship_gui.campaign.files.storage import loadable_bytes, not_saved, replace_file

if TYPE_CHECKING:
    from filelock import BaseFileLock

_NOTE = ".recovery"


def _lock(note: Path) -> "BaseFileLock":
    """Raises OSError while another window holds it."""
    from filelock import FileLock

    lock = FileLock(note.with_suffix(".lock"), thread_local=False)
    lock.acquire(blocking=False)
    return lock


def _remove(*paths: Path) -> None:
    for path in paths:
        with suppress(OSError):
            path.unlink()


class Recovery:
    """One window's recovery copy. It may be written from any thread."""

    def __init__(self, state_dir: Path) -> None:
        self._note = state_dir.absolute() / f"{secrets.token_hex(6)}{_NOTE}"
        self._turn = threading.Lock()
        self._held: BaseFileLock | None = None
        self._noted: dict[str, str | None] = {}
        self.copy: Path | None = None

    def write(self, campaign: Campaign, path: Path | None) -> Path:
        """Beside `path` or, failing that, in the state folder. Returns where; a Refusal leaves the last copy whole."""
        fallback, path = self._note.with_suffix(".airship"), path.absolute() if path else None
        data = loadable_bytes(campaign, Path("The recovery copy"))
        with self._turn:
            try:
                self._note.parent.mkdir(parents=True, exist_ok=True)
                self._held = self._held or _lock(self._note)
                if not (copy := path and self._write_beside(path, data)):
                    replace_file(copy := fallback, data)
                noted = {"copy": str(copy), "original": str(path) if path else None, "name": campaign.name}
                if noted != self._noted or not self._note.exists():
                    replace_file(self._note, json.dumps(noted).encode())
            except OSError as error:
                raise not_saved(Path("The recovery copy"), error) from None
            if self.copy and self.copy != copy:
                _remove(self.copy)
            self.copy, self._noted = copy, noted
            return copy

    def _write_beside(self, path: Path, data: bytes) -> Path | None:
        copy = path.with_name(f"{path.stem} (recovery {self._note.stem}).airship")
        try:
            # As private as the campaign itself, but never read-only, or it could not be written again.
            replace_file(copy, data, like=path if path.exists() and path.stat().st_mode & 0o200 else None)
        except OSError:
            return None
        return copy

    def discard(self) -> None:
        """The work is saved, or given up. `write` may be called again later."""
        with self._turn:
            _remove(*([self.copy] if self.copy else []), self._note)
            if self._held:
                self._held.release()
                _remove(self._note.with_suffix(".lock"))
            self.copy, self._held = None, None


@dataclass(frozen=True)
class Abandoned:
    """Unsaved work of a window that is no longer running. `name` is the campaign's; `saved_at` is local time."""

    copy: Path
    original: Path | None
    name: str
    saved_at: datetime
    note: Path

    def discard(self) -> None:
        _remove(self.copy, self.note, self.note.with_suffix(".lock"))


def _left_by(note: Path) -> Iterator[Abandoned]:
    _lock(note).release()
    noted = json.loads(note.read_bytes())
    copy, original = Path(noted["copy"]), Path(noted["original"]) if noted["original"] else None
    if copy.exists():
        saved_at = datetime.fromtimestamp(copy.stat().st_mtime, UTC).astimezone()
        yield Abandoned(copy, original, noted["name"], saved_at, note)
    # Otherwise the note stays: the copy may be on a disk that is not plugged in today.


def abandoned(state_dir: Path) -> list[Abandoned]:
    """Newest first."""
    found: list[Abandoned] = []
    for note in state_dir.glob(f"*{_NOTE}"):
        # Its window is still running, or the note is damaged: neither may stop the program from starting.
        with suppress(OSError, ValueError, KeyError, TypeError):
            found.extend(_left_by(note))
    return sorted(found, key=lambda each: each.saved_at, reverse=True)
