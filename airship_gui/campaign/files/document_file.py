"""The file behind an open campaign: opening it, saving it with a backup, and noticing others' changes.

Everything here may be called from any thread, and fails only with a `Refusal`.
"""

from pathlib import Path
from typing import NamedTuple

from airship_gui.campaign.campaign import FORMAT, Campaign
from airship_gui.campaign.files.backups import is_backup, keep_backup, thin_backups
from airship_gui.campaign.files.json_text import stated_format
from airship_gui.campaign.files.recovery import abandoned
from airship_gui.campaign.files.storage import (
    Stamp,
    campaign_in,
    despite_locks,
    home,
    loadable_bytes,
    not_saved,
    read_bytes,
    writable_target,
    write_atomically,
)
from airship_gui.errors import Refusal


class Saved(NamedTuple):
    """`warning` says what went wrong with the backup, if anything did."""

    stamp: Stamp
    warning: str


def recovery_folder() -> Path:
    return home() / "recovery"


def open_campaign(path: Path) -> tuple[Campaign, Stamp]:
    data = read_bytes(path)
    return campaign_in(data, path), Stamp.of(data)


def _content(path: Path) -> bytes | None:
    """What a save to `path` would replace."""
    try:
        return despite_locks(writable_target(path).read_bytes)
    except FileNotFoundError:
        return None
    except OSError as error:
        raise not_saved(path, error) from None


def changed_on_disk(path: Path, stamp: Stamp | None) -> bool:
    """Whether saving would overwrite something else. A file that is gone has nothing to lose."""
    old = _content(path)
    return old is not None and Stamp.of(old) != stamp


def save_campaign(campaign: Campaign, path: Path, keep_old: bool = False) -> Saved:
    """With `keep_old`, or if the old file is in another format, it is kept for good or else not replaced."""
    if is_backup(path):
        raise not_saved(path, "that name belongs to a backup, and old backups are removed. Choose another")
    data, target = loadable_bytes(campaign, path), writable_target(path)
    old, backup, warning = _content(path), None, ""
    if old and old != data:
        permanent = keep_old or stated_format(old) not in (FORMAT, None)
        try:
            backup, warning = keep_backup(target, old, permanent)
        except Refusal as fault:
            if permanent:
                raise not_saved(path, str(fault)) from None
            warning = f"But {fault}."
    write_atomically(path, data)
    if backup:
        thin_backups(target, spare=backup)
    for left in abandoned(recovery_folder()):
        if left.is_at(target):
            left.forget()
    return Saved(Stamp.of(data), f"{path.name} was saved. {warning}" if warning else "")
