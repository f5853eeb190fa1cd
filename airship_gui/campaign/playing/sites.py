"""The hidden airfields, places and notes that a lookout may notice."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from airship_gui.campaign.campaign import Campaign
from airship_gui.hexes.grid import Hex
from airship_gui.voyage.events import Event, Sighted
from airship_gui.world.hex_map import Place


class Site(NamedTuple):
    """A note has no `name`, since its text is for the GM alone."""

    what: Sighted
    id: str
    name: str
    hex: Hex
    dc: int | None


def _place_id(place: Place) -> str:
    return f"{place.hex[0]},{place.hex[1]} {place.name[:100]}"


def _hidden_sites(campaign: Campaign) -> Iterator[Site]:
    for field in campaign.airfields:
        if field.hidden:
            yield Site("airfield", field.id, field.name, field.hex, field.notice_dc)
    for place in campaign.map.places:
        if place.hidden:
            yield Site("place", _place_id(place), place.name, place.hex, place.notice_dc)
    for note in campaign.notes:
        if note.hidden and not note.noticed:
            yield Site("note", note.id, "", note.hex, note.notice_dc)


# The sites last asked for, with what they were made from. Play asks on every frame.
_latest: list[tuple[tuple[object, ...], dict[Hex, list[Site]]]] = []


def hidden_sites(campaign: Campaign) -> dict[Hex, list[Site]]:
    parts = campaign.airfields, campaign.map.places, campaign.notes
    for known, sites in _latest[:]:
        if all(old is new for old, new in zip(known, parts, strict=True)):
            return sites
    sites = {}
    for site in _hidden_sites(campaign):
        sites.setdefault(site.hex, []).append(site)
    _latest[:] = [(parts, sites)]
    return sites


def with_site_known(campaign: Campaign, event: Event, known: bool = True) -> Campaign:
    """Shows the players the site that an event sighted, if it sighted one, or hides it from them again."""
    if event.kind != "sighting" or event.held or not event.sighting:
        return campaign
    id = event.sighting.id
    match event.sighting.what:
        case "airfield":
            fields = tuple(replace(each, hidden=not known) if each.id == id else each for each in campaign.airfields)
            return replace(campaign, airfields=fields)
        case "place":
            old = campaign.map.places
            places = tuple(replace(each, hidden=not known) if _place_id(each) == id else each for each in old)
            return replace(campaign, map=replace(campaign.map, places=places))
        case "note":
            notes = tuple(replace(each, noticed=known) if each.id == id else each for each in campaign.notes)
            return replace(campaign, notes=notes)
    return campaign
