"""What each of a campaign's ships is doing."""

from airship_gui.campaign.campaign import Campaign, item_by_id
from airship_gui.text.places import place_name
from airship_gui.text.quantities import joined, title_of
from airship_gui.world.ships import Night, Ship

NIGHTS: dict[Night, str] = {
    "dawn": "Camp from dusk to dawn",
    "camp": "Camp after a day's flying",
    "fly": "Fly on through the night",
}


def orders_text(campaign: Campaign, ship: Ship) -> str:
    """Empty for a ship that has none."""
    if not ship.orders:
        return ""
    other = item_by_id(campaign.ships, ship.chases)
    doing = {"course": "flies its course", "patrol": "patrols", "pursue": "pursues", "flee": "flees from"}
    return joined(doing[ship.orders.kind], other and other.name, by=" ")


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
    return joined(doing, orders_text(campaign, ship), ship.hidden and "hidden")


def halted_ships(campaign: Campaign) -> list[str]:
    """The other ships that can no longer follow their orders. Play does not pause for that."""
    return [
        f"{ship.name}: {title_of(voyage.state.outcome).lower()} at {place_name(campaign, voyage.state.hex)}"
        for ship in campaign.ships
        if ship.orders and ship is not campaign.ship and (voyage := campaign.voyage_of(ship.id))
        if voyage.state.outcome and voyage.state.outcome != "arrived"
    ]


def others_under_way(campaign: Campaign) -> str:
    """Empty if no ship but the selected one is."""
    ids = {voyage.ship_id for voyage in campaign.moving}
    names = [ship.name for ship in campaign.ships if ship.id in ids and ship is not campaign.ship]
    return f"Under way elsewhere: {', '.join(names)}" if names else ""
