"""The difference between two worlds, so that the worker is sent only what it does not have."""

from dataclasses import fields, replace
from typing import Any, TypeAlias

from airship_gui.world.world import World

# The fields that changed, by name. Among the zones, a number stands for the zone at that index of the last world.
WorldChanges: TypeAlias = dict[str, Any]


def changes_since(last: World | None, world: World) -> WorldChanges:
    """Without what no job reads: the notes, and the map's picture, places and ways."""
    values = {each.name: getattr(world, each.name) for each in fields(world) if each.init}
    changes = {name: value for name, value in values.items() if last is None or value is not getattr(last, name)}
    if "map" in changes:
        changes["map"] = replace(world.map, picture=None, places=(), ways=())
    if last and "zones" in changes:
        known = {id(zone): at for at, zone in enumerate(last.zones)}
        changes["zones"] = tuple(known.get(id(zone), zone) for zone in world.zones)
    return changes | {"notes": ()}


def with_changes(last: World | None, changes: WorldChanges) -> World:
    if last is None:
        return World(**changes)
    if "zones" in changes:
        zones = tuple(last.zones[zone] if isinstance(zone, int) else zone for zone in changes["zones"])
        changes = changes | {"zones": zones}
    return replace(last, **changes)
