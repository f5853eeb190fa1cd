"""What each of a campaign's ships is doing."""

from airship_gui.campaign.campaign import Campaign
from airship_gui.text.places import place_name
from airship_gui.text.quantities import joined, title_of
from airship_gui.world.ships import Ship


def ship_status(campaign: Campaign, ship: Ship) -> str:
    voyage = campaign.voyage_of(ship.id)
    if not ship.waypoints:
        doing = "not on the map"
    elif voyage and voyage.state.outcome:
        doing = title_of(voyage.state.outcome).lower()
    elif voyage and voyage.state.departed_at is not None:
        doing = "under way"
    else:
        doing = f"parked at {place_name(campaign, campaign.hex_of(ship))}"
    return joined(doing, ship.hidden and "hidden")


def others_under_way(campaign: Campaign) -> str:
    """Empty if no ship but the selected one is."""
    ids = {voyage.ship_id for voyage in campaign.moving}
    names = [ship.name for ship in campaign.ships if ship.id in ids and ship is not campaign.ship]
    return f"Under way elsewhere: {', '.join(names)}" if names else ""
