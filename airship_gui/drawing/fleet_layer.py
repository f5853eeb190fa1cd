"""The ships other than the selected one, each in a color of its own."""

from itertools import pairwise
from zlib import crc32

import numpy as np

from airship_gui.campaign.campaign import Campaign
from airship_gui.drawing.caches import by_identity
from airship_gui.drawing.scene import Pose, Scene, pose_of
from airship_gui.drawing.surface import Surface
from airship_gui.voyage.steering import course_ahead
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


@by_identity
def _poses_now(campaign: Campaign, _: None) -> list[tuple[Ship, Pose]]:
    return [
        (ship, _pose_now(campaign, ship)) for ship in campaign.ships if ship is not campaign.ship and ship.waypoints
    ]


def other_ships(scene: Scene) -> list[tuple[Ship, Pose]]:
    """Each where it is or, in a forecast, where it will be."""
    campaign, elsewhere = scene.campaign, scene.other_poses if scene.clock is not None else scene.gliding
    return [
        (ship, elsewhere.get(ship.id, pose))
        for ship, pose in _poses_now(campaign, None)
        if not scene.for_players or scene.may_show(campaign.hex_of(ship))
    ]


def paint_others_courses(surface: Surface, scene: Scene) -> None:
    """As hairlines between the waypoints of each ship that is under way or has a course to fly by its orders."""
    campaign, grid, colors = scene.campaign, scene.grid, liveries(scene)
    legs: dict[str, list[tuple[float, ...]]] = {}
    for ship, pose in _poses_now(campaign, None):
        if (voyage := campaign.voyage_of(ship.id)) and voyage.state.departed_at is not None:
            ahead = course_ahead(voyage.state, campaign.world_for(ship))
        else:
            ahead = ship.waypoints if ship.orders and not ship.chases else ()
        points = [pose.position, *map(grid.centre, ahead)]
        legs.setdefault(colors[ship.id], []).extend((*start, *end) for start, end in pairwise(points) if start != end)
    for color, edges in legs.items():
        if edges:
            surface.lines(np.array(edges, np.float64), color, 1 / surface.ratio, reach=grid.columns + grid.rows)
