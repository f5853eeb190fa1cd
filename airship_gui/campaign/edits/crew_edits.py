"""Edits to who and what a ship carries."""

from collections.abc import Collection
from dataclasses import replace

from airship_gui.campaign.campaign import Campaign, item_by_id
from airship_gui.campaign.edits.ship_edits import with_ship
from airship_gui.errors import Refusal
from airship_gui.world.loads import fit_to_fly
from airship_gui.world.ships import MOST_CREW, Ship


def move_people(campaign: Campaign, places: Collection[int], ship_id: str) -> Campaign:
    """From these places in the selected ship's crew to the end of another's, just as they are."""
    ship, other = campaign.world.ship, item_by_id(campaign.ships, ship_id)
    going = tuple(person for at, person in enumerate(ship.crew) if at in places)
    if other is None or other.id == ship.id or not going:
        raise Refusal("Choose somebody, and another ship for them to board.")
    if len(other.crew) + len(going) > MOST_CREW:
        raise Refusal(f"A ship holds at most {MOST_CREW:,} people.")
    left = replace(ship, crew=tuple(person for at, person in enumerate(ship.crew) if at not in places))
    if ship.pilot and not left.pilot and campaign.is_placed and (campaign.state.aloft or campaign.state.maneuver):
        raise Refusal(f"That would leave {ship.name} in flight with no pilot. Land first, or bring one aboard.")
    return with_ship(with_ship(campaign, left), replace(other, crew=(*other.crew, *going)))


def overload_fix(campaign: Campaign) -> Ship | None:
    """The selected ship as it could take off, if it is on the ground and too heavy to."""
    if campaign.ship is None or (campaign.is_placed and campaign.state.aloft):
        return None
    return fit_to_fly(campaign.ship, campaign.book, campaign.state.boost if campaign.is_placed else 0)


def fix_overload(campaign: Campaign) -> Campaign:
    if (fixed := overload_fix(campaign)) is None:
        raise Refusal("The ship is not too heavy to take off.")
    return with_ship(campaign, fixed)
