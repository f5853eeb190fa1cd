"""The names of hexes and of their ground."""

from airship_gui.campaign.campaign import Campaign
from airship_gui.hexes.grid import Hex
from airship_gui.rules.rulebook import OpenGround
from airship_gui.values import Exact
from airship_gui.world.world import World

_COMPASS = ("N", "NE", "E", "SE", "S", "SW", "W", "NW")


def compass_point(bearing: Exact) -> str:
    return _COMPASS[int((2 * bearing + 45) // 90 % 8)]


def _name_at(world: World | Campaign, hex: Hex) -> str:
    named = world.airfield_at.get(hex) or world.map.site_at.get(hex)
    return named.name if named else ""


def place_name(world: World | Campaign, hex: Hex) -> str:
    """For example, "Abbey (0601)", or just the number where there is no airfield or place."""
    name, label = _name_at(world, hex), world.map.label(hex)
    if label in name.split():
        return name
    return f"{name} ({label})" if name else label


def short_name(world: World | Campaign, hex: Hex) -> str:
    return _name_at(world, hex) or world.map.label(hex)


def ground_text(ground: OpenGround) -> str:
    return "nowhere to land" if ground == "none" else f"{ground} landing ground"
