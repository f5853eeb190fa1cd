"""Reading and writing campaign files."""

from pathlib import Path

from airship_gui.campaign.campaign import Campaign
from airship_gui.campaign.file_format import decode, encode
from airship_gui.errors import Refusal


def load(path: Path) -> Campaign:
    try:
        return decode(path.read_bytes())
    except OSError as error:
        raise Refusal(f"{path.name} cannot be read: {error.strerror}.") from None
    except Refusal as refusal:
        raise Refusal(f"{path.name}: {refusal}") from None


def write_atomically(path: Path, data: bytes) -> None:
    temporary = path.with_name(path.name + ".tmp")
    temporary.write_bytes(data)
    temporary.replace(path)


def save(campaign: Campaign, path: Path) -> None:
    write_atomically(path, encode(campaign))
