"""The file behind an open campaign: opening it, saving it with a backup, and noticing others' changes.

Everything here may be called from any thread, and fails only with a `Refusal`.
"""

from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from airship_gui.campaign.campaign import Campaign
from airship_gui.campaign.files.backups import FOLDER, Backup, backups_of, keep_backup, thin_backups
from airship_gui.campaign.files.recovery import Abandoned, Recovery, abandoned
from airship_gui.campaign.files.storage import (
    campaign_in,
    loadable_bytes,
    not_saved,
    read_bytes,
    writable_target,
    write_atomically,
)
from airship_gui.errors import Refusal

__all__ = [
    "Abandoned",
    "Backup",
    "Recovery",
    "Stamp",
    "abandoned",
    "backups_of",
    "changed_on_disk",
    "open_campaign",
    "save_campaign",
]


class Stamp(NamedTuple):
    """What a file held when it was last read or written."""

    digest: bytes

    @classmethod
    def of(cls, data: bytes) -> "Stamp":
        return cls(sha256(data).digest())


def open_campaign(path: Path) -> tuple[Campaign, Stamp]:
    data = read_bytes(path)
    return campaign_in(data, path), Stamp.of(data)


def changed_on_disk(path: Path, stamp: Stamp) -> bool:
    """Whether saving would overwrite something else. A file that is gone has nothing to lose."""
    try:
        return path.exists() and Stamp.of(read_bytes(path)) != stamp
    except (Refusal, OSError):
        return True


def save_campaign(campaign: Campaign, path: Path) -> Stamp:
    data, target, backup = loadable_bytes(campaign, path), writable_target(path), None
    try:
        if target.exists() and (old := target.read_bytes()) != data:
            backup = keep_backup(target, old)
    except (FileExistsError, NotADirectoryError):
        raise not_saved(path, f"a file is in the way of its backups' folder, “{FOLDER}”") from None
    except OSError as error:
        raise not_saved(path, error) from None
    write_atomically(path, data)
    if backup:
        thin_backups(target, spare=backup)
    return Stamp.of(data)
