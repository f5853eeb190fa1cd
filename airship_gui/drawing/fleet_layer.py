"""The ships other than the selected one, each in a color of its own."""

from collections.abc import Iterator
from zlib import crc32

from airship_gui.campaign.campaign import Campaign
from airship_gui.drawing.scene import Pose, Scene, pose_of
from airship_gui.world.ships import Ship

LIVERIES = ("#2f6fb0", "#2c8a57", "#8a4fb5", "#0f8f96", "#b0357f", "#7a6a14", "#33384a", "#8a5a34")


def liveries(scene: Scene) -> dict[str, str]:
    """By the ships' ids. On the players' map a color follows from the id alone, since a gap would betray a ship."""
    ships = scene.campaign.ships
    places = (crc32(ship.id.encode(errors="replace")) for ship in ships) if scene.for_players else range(len(ships))
    return {ship.id: LIVERIES[place % len(LIVERIES)] for ship, place in zip(ships, places, strict=True)}


def _pose_now(campaign: Campaign, ship: Ship) -> Pose:
    if (voyage := campaign.voyage_of(ship.id)) and voyage.state.aloft:
        return pose_of(voyage.state, campaign.world_for(ship))
    return Pose(campaign.map.grid.centre(campaign.hex_of(ship)), 65, aloft=False)


def other_ships(scene: Scene) -> Iterator[tuple[Ship, Pose]]:
    """Each where it is or, in a forecast, where it will be."""
    campaign, foreseen = scene.campaign, scene.other_poses if scene.clock is not None else {}
    for ship in campaign.ships:
        if ship is not campaign.ship and ship.waypoints and scene.may_show(campaign.hex_of(ship)):
            yield ship, foreseen.get(ship.id) or _pose_now(campaign, ship)
