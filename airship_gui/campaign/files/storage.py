"""Reading files within a limit, and writing them so that a failure leaves the old one whole."""

import errno
import os
import secrets
import shutil
import time
from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple, TypeVar

from airship_gui.campaign.campaign import Campaign
from airship_gui.campaign.files.file_format import decode, encode
from airship_gui.errors import Refusal
from airship_gui.values import MOST_BYTES

T = TypeVar("T")

# Windows stops here. It holds on every system, since a folder may be synced to one.
LONGEST_PATH = 259
_TEMPORARY = ".airship-{}.tmp"
_LOCK_WAITS = 0.02, 0.05, 0.1, 0.2, 0.4, 0.8, 1.5
_STALE_SECONDS = 3600
_CAUSES: dict[int | None, str] = {
    errno.ENOSPC: "the disk is full",
    errno.EDQUOT: "the disk is full",
    errno.EROFS: "the disk is read-only",
    errno.EACCES: "its folder is read-only, or another program is holding the file",
    errno.ENOENT: "its folder does not exist",
    errno.EEXIST: "a file is in the way of the folder",
    errno.ENOTDIR: "a file is in the way of the folder",
    errno.EIO: "the disk reported a fault",
}


class _Unconfirmed(OSError):
    """The new file is in place, but might not outlast a power cut."""


class Stamp(NamedTuple):
    """What a file held when it was last read or written."""

    digest: bytes

    @classmethod
    def of(cls, data: bytes) -> "Stamp":
        return cls(sha256(data).digest())


def home() -> Path:
    """The data folder: settings, and the copies that cannot be kept beside a campaign. AIRSHIP_HOME moves it."""
    if chosen := os.environ.get("AIRSHIP_HOME"):
        return Path(chosen).absolute()
    from platformdirs import user_data_path

    return user_data_path("airship-navigator", appauthor=False)


def despite_locks(action: Callable[[], T]) -> T:
    """Tries again for three seconds, since syncing and antivirus programs hold a file for a moment on Windows."""
    for seconds in _LOCK_WAITS:
        try:
            return action()
        except OSError as error:
            if error.errno not in (errno.EACCES, errno.EPERM, errno.EBUSY):
                raise
        time.sleep(seconds)
    return action()


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            too_big = os.fstat(file.fileno()).st_size > MOST_BYTES
            # A pipe or a device has no size, and may have no end.
            data = b"" if too_big else file.read(MOST_BYTES + 1)
    except OSError as error:
        raise Refusal(f"{path.name or path} cannot be read: {error.strerror}.") from None
    if too_big or len(data) > MOST_BYTES:
        raise Refusal(f"{path.name} is over the limit of {MOST_BYTES >> 20} MB.")
    return data


def campaign_in(data: bytes, path: Path) -> Campaign:
    try:
        return decode(data)
    except Refusal as refusal:
        raise Refusal(f"{path.name}: {refusal}") from None


def load(path: Path) -> Campaign:
    return campaign_in(read_bytes(path), path)


def cause_text(error: OSError) -> str:
    return _CAUSES.get(error.errno) or (error.strerror or str(error)).lower()


def not_saved(path: Path, cause: str | OSError) -> Refusal:
    if isinstance(cause, OSError):
        cause = cause_text(cause)
    return Refusal(f"{path.name or path} was not saved: {cause}. Nothing on the disk was replaced.")


def writable_target(path: Path) -> Path:
    """The file behind any links. A rename would get past its permissions, so they are honoured here."""
    target = Path(os.path.realpath(path))
    try:
        mode = target.stat().st_mode
    except FileNotFoundError:
        return target
    except OSError as error:
        raise not_saved(path, error) from None
    if not target.is_file():
        raise not_saved(path, "it is a folder or a device, not a file")
    if not mode & 0o222 or not os.access(target, os.W_OK):
        raise not_saved(path, "the file is read-only")
    return target


def _sync_folder(folder: Path) -> None:
    if os.name != "posix":
        return
    handle = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(handle)
    except OSError as error:
        # Some network and removable disks have no such thing as syncing a folder.
        if error.errno not in (errno.EINVAL, errno.ENOTSUP):
            raise
    finally:
        os.close(handle)


def _sweep(folder: Path) -> None:
    """Remove what a killed save left behind."""
    with suppress(OSError):
        for leftover in folder.glob(_TEMPORARY.format("[0-9a-f]" * 8)):
            if time.time() - leftover.stat().st_mtime > _STALE_SECONDS:
                leftover.unlink()


def replace_file(target: Path, data: bytes, like: Path | None = None) -> None:
    """All or nothing, raising OSError. The new file has the permissions of `like`, or else of the old one."""
    temporary = target.with_name(_TEMPORARY.format(secrets.token_hex(4)))
    try:
        with temporary.open("xb") as file:
            # There may be no old file, and some disks keep no permissions.
            with suppress(OSError):
                shutil.copymode(like or target, temporary)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        # A disk that cannot sync says so here, while the old file is still in place.
        _sync_folder(target.parent)
        despite_locks(lambda: temporary.replace(target))
    finally:
        with suppress(OSError):
            temporary.unlink()
    try:
        _sync_folder(target.parent)
    except OSError as error:
        raise _Unconfirmed(error.errno, error.strerror) from None
    _sweep(target.parent)


def write_atomically(path: Path, data: bytes) -> None:
    try:
        replace_file(writable_target(path), data)
    except _Unconfirmed:
        raise Refusal(f"{path.name} was written, but the disk did not confirm it. Save a copy elsewhere.") from None
    except OSError as error:
        raise not_saved(path, error) from None


def loadable_bytes(campaign: Campaign, path: Path) -> bytes:
    """What to write to `path`, once it is certain that it would open again."""
    try:
        return encode(campaign)
    except Refusal as refusal:
        raise Refusal(f"{path.name} was not saved, because it would not open again. {refusal}") from None


def save(campaign: Campaign, path: Path) -> None:
    write_atomically(path, loadable_bytes(campaign, path))
