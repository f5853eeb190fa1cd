"""What every command does with its files: pick a ship from the one it reads, and guard the one it writes."""

import os
import unicodedata
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from airship_gui.campaign.campaign import Campaign
from airship_gui.cli.terminal import warn
from airship_gui.errors import Refusal
from airship_gui.world.ships import Ship


def folded(name: str) -> str:
    """The same for names that differ only in case, spacing, or how their accents are encoded."""
    return unicodedata.normalize("NFC", " ".join(name.split())).casefold()


def _ship_called(campaign: Campaign, name: str) -> Ship:
    ships = campaign.ships
    found = [ship for ship in ships if ship.name == name] or [ship for ship in ships if ship.id == name]
    found = found or [ship for ship in ships if folded(ship.name) == folded(name)]
    if len(found) > 1:
        raise Refusal(f"Several ships are called “{name}”. Give an id: {', '.join(ship.id for ship in found)}.")
    if not found:
        raise Refusal(f"There is no ship called “{name}”. The campaign has {', '.join(ship.name for ship in ships)}.")
    return found[0]


def with_ship_selected(campaign: Campaign, name: str | None) -> Campaign:
    """The named ship, else the one under way, else the first."""
    if not campaign.ships:
        raise Refusal("The campaign has no ship yet. Add one in the window, or under “ships” in the file.")
    ordered = {ship.id for ship in campaign.ships if ship.orders}
    moving = [each.ship_id for each in campaign.voyages if not each.state.outcome and each.ship_id not in ordered]
    usual = campaign.world.ship.id if campaign.under_way else next(iter(moving), campaign.ships[0].id)
    return replace(campaign, selected_ship=usual if name is None else _ship_called(campaign, name).id)


def save_output(campaign: Campaign, output: Path) -> None:
    """With a backup of whatever it replaces, as in the window."""
    from airship_gui.campaign.files.document_file import save_campaign

    if warning := save_campaign(campaign, output).warning:
        warn(warning)


def check_output(output: Path, source: Path, force: bool) -> None:
    """Called before the work, so that nobody waits for a refusal."""
    if not os.path.lexists(output):
        return
    with suppress(OSError):
        if output.samefile(source):
            raise Refusal(f"{output} is the input, which a command never changes. Give another name.")
    if not force:
        raise Refusal(f"{output} already exists. Give another name, or add --force to replace it.")
