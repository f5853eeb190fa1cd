"""What the odds of a course depend on, so that other edits do not start them again."""

from dataclasses import replace

from airship_gui.hexes.grid import Hex
from airship_gui.voyage.state import Trip
from airship_gui.world.ships import Ship
from airship_gui.world.world import World
from airship_gui.world.zones import Zone


def as_flown(ship: Ship) -> Ship:
    """Less what has no bearing on a voyage."""
    return replace(ship, name="", description="", alternatives=())


def _footprints(zones: tuple[Zone, ...], path: tuple[Hex, ...]) -> list[object]:
    """A zone that drifts may come to touch the course, so all of it counts."""
    touches = ((zone, zone.runs if zone.drift else [hex for hex in path if hex in zone.runs]) for zone in zones)
    return [(zone.weather, zone.starts_hour, zone.ends_hour, zone.drift, hexes) for zone, hexes in touches if hexes]


def _same_skies(old: tuple[Zone, ...], new: tuple[Zone, ...], path: tuple[Hex, ...]) -> bool:
    # An edit leaves most zones the very same objects, and those at either end need no look.
    shared, head, tail = min(len(old), len(new)), 0, 0
    while head < shared and old[head] is new[head]:
        head += 1
    while head + tail < shared and old[-1 - tail] is new[-1 - tail]:
        tail += 1
    return _footprints(old[head : len(old) - tail], path) == _footprints(new[head : len(new) - tail], path)


def _ground(world: World) -> list[object]:
    fields = world.airfield_at
    return [
        replace(fields[hex], name="", hidden=False) if hex in fields else world.map.terrain[hex] for hex in world.path
    ]


def same_odds(old: Trip, new: Trip) -> bool:
    was, now = old.world, new.world
    return (
        (old.state, old.damage_so_far, was.map.grid) == (new.state, new.damage_so_far, now.map.grid)
        and (was.ship is now.ship or as_flown(was.ship) == as_flown(now.ship))
        and (was.book is now.book or was.book == now.book)
        and (was.zones is now.zones or _same_skies(was.zones, now.zones, now.path))
        and ((was.map is now.map and was.airfields is now.airfields) or _ground(was) == _ground(now))
    )
