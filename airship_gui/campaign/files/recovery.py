"""Autosaved copies of unsaved work, and finding those that a crash left behind.

Each window holds a lock, which the system frees however the process ends, and keeps a note of where its copy is.
A copy that anything else has written since is the GM's own file, and is never replaced or removed.
"""

import json
import os
import secrets
import threading
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING

from airship_gui.campaign.campaign import Campaign
from airship_gui.campaign.files.storage import LONGEST_PATH, Stamp, cause_text, loadable_bytes, replace_file
from airship_gui.errors import Refusal

if TYPE_CHECKING:
    from filelock import BaseFileLock

_NOTE = ".recovery"
_MOST_NOTE_BYTES = 1 << 16


def _lock(note: Path) -> "BaseFileLock":
    """Raises TimeoutError while another window holds it."""
    from filelock import FileLock

    lock = FileLock(note.with_suffix(".lock"), thread_local=False)
    lock.acquire(blocking=False)
    return lock


def _remove(*paths: Path) -> None:
    for path in paths:
        with suppress(OSError):
            path.unlink()


def _version(copy: Path) -> str | None:
    """Changes whenever the file is written, even with the same content."""
    try:
        status = copy.stat()
    except OSError:
        return None
    return f"{status.st_mtime_ns} {status.st_size}"


def _remove_unchanged(copy: Path, version: str | None) -> None:
    if version and _version(copy) == version:
        _remove(copy)


class Recovery:
    """One window's recovery copy. It may be written from any thread."""

    def __init__(self, state_dir: Path) -> None:
        self._note = state_dir / f"{secrets.token_hex(6)}{_NOTE}"
        self._id = secrets.token_hex(3)
        self._turn = threading.Lock()
        self._held: BaseFileLock | None = None
        self._written: dict[Path, str | None] = {}
        self.copy: Path | None = None

    def write(self, campaign: Campaign, path: Path | None, origin: Stamp | None = None) -> Path:
        """Beside `path` or, failing that, in the state folder. Returns where; a Refusal leaves the last copy whole.

        `origin` is what `path` held when the window last read or wrote it.
        """
        data, path = loadable_bytes(campaign, Path("The recovery copy")), path.absolute() if path else None
        with self._turn:
            copy = self._write_beside(path, data) if path else None
            try:
                self._note.parent.mkdir(parents=True, exist_ok=True)
                self._held = self._held or _lock(self._note)
                copy = copy or self._write_copy(self._note.with_suffix(""), data)
                noted = {
                    "copy": str(copy),
                    "version": self._written[copy],
                    "original": str(path) if path else None,
                    "origin": origin.digest.hex() if origin else None,
                    "name": campaign.name,
                }
                replace_file(self._note, json.dumps(noted).encode())
            except OSError as error:
                fault = f"Nothing can be written in {self._note.parent}: {cause_text(error)}."
                raise Refusal(f"{fault} After a crash, open {copy} yourself." if copy else fault) from None
            self._remove_copies(but=copy)
            self.copy = copy
            return copy

    def _write_copy(self, path: Path, data: bytes, like: Path | None = None) -> Path:
        while True:
            copy = path.with_name(f"{path.stem} (recovery {self._id}).airship")
            if _version(copy) in (None, self._written.get(copy)):
                break
            self._id = secrets.token_hex(3)
        replace_file(copy, data, like)
        self._written[copy] = _version(copy)
        return copy

    def _write_beside(self, path: Path, data: bytes) -> Path | None:
        if len(f"{path.with_suffix('')} (recovery {self._id}).airship") > LONGEST_PATH:
            return None
        try:
            # As private as the campaign itself, but never read-only, or it could not be written again.
            return self._write_copy(path, data, like=path if path.exists() and path.stat().st_mode & 0o200 else None)
        except OSError:
            return None

    def _remove_copies(self, but: Path | None = None) -> None:
        for copy in self._written.keys() - {but}:
            _remove_unchanged(copy, self._written.pop(copy))

    def discard(self) -> None:
        """The work is saved, or given up. `write` may be called again later."""
        with self._turn:
            self._remove_copies()
            _remove(self._note)
            if self._held:
                self._held.release()
                _remove(self._note.with_suffix(".lock"))
            self.copy, self._held = None, None


@dataclass(frozen=True)
class Abandoned:
    """Unsaved work of a window that is no longer running. `name` is the campaign's; `saved_at` is local time."""

    copy: Path
    version: str | None
    original: Path | None
    origin: Stamp | None
    name: str
    saved_at: datetime
    note: Path

    def is_at(self, path: Path) -> bool:
        return os.path.realpath(path) == os.path.realpath(self.copy)

    def discard(self) -> None:
        _remove_unchanged(self.copy, self.version)
        self.forget()

    def forget(self) -> None:
        """Leave the copy where it is, and never offer it again."""
        _remove(self.note, self.note.with_suffix(".lock"))


def _texts_in(note: Path) -> dict[str, str]:
    """As much of a note as can be used."""
    with suppress(OSError, ValueError, RecursionError):
        if note.is_file() and note.stat().st_size < _MOST_NOTE_BYTES:
            noted = json.loads(note.read_bytes())
            if isinstance(noted, dict):
                return {key: text for key, text in noted.items() if isinstance(text, str) and text and "\0" not in text}
    return {}


def _is_in_use(note: Path) -> bool:
    try:
        _lock(note).release()
    except OSError as error:
        return isinstance(error, TimeoutError)
    return False


def _left_by(note: Path) -> Abandoned | None:
    if _is_in_use(note):
        return None
    noted = _texts_in(note)
    # A copy in the state folder is found even if its note is damaged.
    copy = Path(noted["copy"]) if "copy" in noted else next(note.parent.glob(f"{note.stem}*.airship"), None)
    if not copy or not copy.is_file():
        # The note stays: the copy may be on a disk that is not plugged in today.
        return None
    original, origin = Path(noted.get("original", "")), None
    with suppress(KeyError, ValueError):
        origin = Stamp(bytes.fromhex(noted["origin"]))
    saved_at = datetime.fromtimestamp(copy.stat().st_mtime, UTC).astimezone()
    name = noted.get("name", "Untitled")[:200]
    return Abandoned(copy, noted.get("version"), original if original.name else None, origin, name, saved_at, note)


def abandoned(state_dir: Path) -> list[Abandoned]:
    """Newest first. Nothing that is wrong in the state folder may stop the program from starting."""
    found: list[Abandoned] = []
    with suppress(OSError):
        for note in state_dir.glob(f"*{_NOTE}"):
            with suppress(OSError, ValueError, OverflowError):
                if left := _left_by(note):
                    found.append(left)
    return sorted(found, key=lambda each: each.saved_at, reverse=True)
