"""Edits to terrain, fog, airfields, places and notes."""

from dataclasses import replace
from typing import Any

from airship_gui.campaign.campaign import Campaign, Identified, item_by_id, new_id, with_item
from airship_gui.campaign.days_ahead import with_deletions_noted
from airship_gui.errors import Refusal
from airship_gui.hexes.grid import Hex
from airship_gui.hexes.region import Region
from airship_gui.rules.maneuvers import Runway
from airship_gui.values import Exact
from airship_gui.world.airfields import Airfield
from airship_gui.world.hex_map import Place, Way, WayKind
from airship_gui.world.notes import Note


def paint_terrain(campaign: Campaign, region: Region, name: str) -> Campaign:
    terrain = campaign.map.terrain.painted(region, name)
    return (
        campaign if terrain is campaign.map.terrain else replace(campaign, map=replace(campaign.map, terrain=terrain))
    )


def with_scale(campaign: Campaign, hex_miles: Exact) -> Campaign:
    if hex_miles == campaign.map.hex_miles:
        return campaign
    if moving := campaign.moving:
        raise Refusal(f"{moving[0].ship_name} is under way. Change the scale when its voyage has ended.")
    return replace(campaign, map=replace(campaign.map, hex_miles=hex_miles))


def set_fog(campaign: Campaign, **parts: Any) -> Campaign:
    fog = replace(campaign.fog, **parts)
    return campaign if fog == campaign.fog else replace(campaign, fog=fog)


def reveal(campaign: Campaign, region: Region, lifted: bool) -> Campaign:
    fog = campaign.fog
    revealed = fog.revealed | region if lifted else fog.revealed - region
    by_hand = fog.by_hand | region if lifted else fog.by_hand - region
    if revealed is fog.revealed and by_hand is fog.by_hand:
        return campaign
    return replace(campaign, fog=replace(fog, revealed=revealed, by_hand=by_hand))


def set_no_fly(campaign: Campaign, region: Region, barred: bool) -> Campaign:
    limits = campaign.route_limits
    no_fly = limits.no_fly | region if barred else limits.no_fly - region
    return campaign if no_fly is limits.no_fly else replace(campaign, route_limits=replace(limits, no_fly=no_fly))


def airfield_at(campaign: Campaign, hex: Hex) -> Airfield | None:
    return next((airfield for airfield in campaign.airfields if airfield.hex == hex), None)


def place_at(campaign: Campaign, hex: Hex) -> Place | None:
    return next((place for place in campaign.map.places if place.hex == hex), None)


def note_at(campaign: Campaign, hex: Hex) -> Note | None:
    return next((note for note in campaign.notes if note.hex == hex), None)


def new_airfield(campaign: Campaign, hex: Hex) -> Airfield:
    """Named after the place there, and as secret as that is."""
    place = place_at(campaign, hex)
    name = place.name if place else f"Field {campaign.map.label(hex)}"
    return Airfield(id=new_id(), name=name, hex=hex, runways=(Runway(800, 90),), hidden=bool(place and place.hidden))


def with_airfield(campaign: Campaign, airfield: Airfield) -> Campaign:
    if (there := airfield_at(campaign, airfield.hex)) and there.id != airfield.id:
        raise Refusal(f"{there.name} is already in that hex.")
    return replace(campaign, airfields=with_item(campaign.airfields, airfield))


def new_note(hex: Hex) -> Note:
    return Note(id=new_id(), hex=hex, text="")


def with_note(campaign: Campaign, note: Note) -> Campaign:
    old = item_by_id(campaign.notes, note.id)
    if (old is None or old.hex != note.hex) and note_at(campaign, note.hex):
        raise Refusal("Another note is already in that hex.")
    return replace(campaign, notes=with_item(campaign.notes, note))


def with_place(campaign: Campaign, old: Place | None, new: Place | None) -> Campaign:
    places = (*(place for place in campaign.map.places if place is not old), *([new] if new else []))
    return replace(campaign, map=replace(campaign.map, places=places))


def with_way(campaign: Campaign, kind: WayKind, hexes: list[Hex]) -> Campaign:
    if len(hexes) < 2:
        return campaign
    return replace(campaign, map=replace(campaign.map, ways=(*campaign.map.ways, Way(kind, tuple(hexes)))))


def erase_ways(campaign: Campaign, hex: Hex) -> Campaign:
    """Cuts every river, road, trail and border that passes through a hex."""
    grid, ways = campaign.map.grid, []
    for way in campaign.map.ways:
        pieces = [way.hexes]
        if hex in (path := grid.path(way.hexes) if len(way.hexes) < grid.path_length(way.hexes) else way.hexes):
            pieces = [path[: path.index(hex)], path[path.index(hex) + 1 :]]
        ways += [way if piece is way.hexes else replace(way, hexes=piece) for piece in pieces if len(piece) > 1]
    return (
        campaign if tuple(ways) == campaign.map.ways else replace(campaign, map=replace(campaign.map, ways=tuple(ways)))
    )


def delete(campaign: Campaign, *ids: str) -> Campaign:
    """The zones, airfields and notes with those ids."""
    gone = set(ids)

    def kept(things: tuple[Identified, ...]) -> tuple[Identified, ...]:
        return tuple(thing for thing in things if thing.id not in gone)

    left = replace(campaign, zones=kept(campaign.zones), airfields=kept(campaign.airfields), notes=kept(campaign.notes))
    return with_deletions_noted(campaign, left)
