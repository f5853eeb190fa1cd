"""The GM's actions that take two ships: a fight, a blow and a collision."""

from dataclasses import replace

from airship_gui.campaign.campaign import Campaign, item_by_id
from airship_gui.campaign.playing import play
from airship_gui.errors import Refusal
from airship_gui.rules.dice import Roller
from airship_gui.voyage.actions import Acted, Action
from airship_gui.voyage.contacts import NO_CONTACT
from airship_gui.voyage.events import OtherShip
from airship_gui.voyage.state import State
from airship_gui.world.ships import Ship
from airship_gui.world.world import World


def ships_by_range(campaign: Campaign) -> list[tuple[Ship, int]]:
    """The other ships that the selected one could engage, each with its range in hexes, the nearest first."""
    here, grid = campaign.hex_of(campaign.world.ship), campaign.map.grid
    others = (ship for ship in campaign.ships if ship is not campaign.ship and ship.waypoints and ship.hull)
    return sorted(((ship, grid.distance(here, campaign.hex_of(ship))) for ship in others), key=lambda pair: pair[1])


def _naming(action: Action, campaign: Campaign, ship: Ship, other: Ship) -> Action:
    """The action, with the other ship in its first line of `ship`'s log."""
    voyage = campaign.voyage_of(ship.id)
    is_seen = voyage is not None and voyage.contacts.get(other.id, NO_CONTACT).seen
    party = OtherShip(other.id, other.name if ship.hidden or is_seen or not other.hidden else "")

    def named(state: State, world: World) -> Acted:
        acted = action(state, world)
        return acted._replace(events=(acted.events[0]._replace(other=party), *acted.events[1:]))

    return named


def engage(campaign: Campaign, other_id: str, ours: Action, theirs: Action, dice: Roller | None = None) -> Campaign:
    """One action on the selected ship and one on the other, in the same minute."""
    ship, other = campaign.world.ship, item_by_id(campaign.ships, other_id)
    if other is None or other is ship:
        raise Refusal("Choose another ship.")
    struck = play.act(replace(campaign, selected_ship=other.id), _naming(theirs, campaign, other, ship), waits=False)
    return play.act(replace(struck, selected_ship=ship.id), _naming(ours, campaign, ship, other), dice)
