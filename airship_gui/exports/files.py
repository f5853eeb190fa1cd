"""Writing an export, whole or not at all, and never over a campaign."""

import os
from contextlib import suppress
from pathlib import Path

from airship_gui.campaign.files.json_text import first_mark
from airship_gui.campaign.files.storage import not_saved, writable_target, write_atomically


def check_target(path: Path) -> None:
    """Refuses a path that an export cannot go to. It is called before the work too, so that nobody waits for that."""
    target, start = writable_target(path), b""
    with suppress(OSError), target.open("rb") as file:
        start = file.read(4096)
    # No export starts with a brace, and every campaign does, whatever it has been renamed to.
    if target.suffix.lower() == ".airship" or first_mark(start) == b"{":
        raise not_saved(path, "it looks like a campaign, which an export never replaces")
    if not target.parent.is_dir():
        raise not_saved(path, "its folder does not exist")
    if not os.access(target.parent, os.W_OK):
        raise not_saved(path, "its folder is read-only")


def write_export(path: Path, data: bytes) -> None:
    check_target(path)
    write_atomically(path, data)
