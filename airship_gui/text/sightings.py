"""Sightings, meetings and crossing paths, as people read them."""

from airship_gui.campaign.campaign import Campaign, item_by_id
from airship_gui.campaign.playing.foresight import Crossing
from airship_gui.text.dates import clock_text
from airship_gui.text.places import compass_point, place_name
from airship_gui.text.quantities import duration_text, joined, miles_text
from airship_gui.values import Exact
from airship_gui.voyage.bearings import Fix, fix_on, motion_of
from airship_gui.voyage.events import Event


def target_name(event: Event) -> str:
    return event.name or ("a ship" if event.sighting and event.sighting.what == "ship" else "something")


def _range_text(miles: Exact, bearing: int) -> str:
    return f"{miles_text(miles)} {compass_point(bearing)} ({bearing}°)"


def fix_text(fix: Fix, is_ship: bool = True) -> str:
    """For example, "9 mi NE (60°), closing in 45 min"."""
    if not fix.miles:
        return "Alongside" if is_ship else "Right below"
    closing = f"closing in {duration_text(fix.closing)}" if fix.closing else "not closing"
    return joined(_range_text(fix.miles, fix.bearing), is_ship and closing, by=", ")


def sighting_text(event: Event) -> str:
    seen = event.sighting
    if seen and seen.miles and event.kind == "meeting":
        return f"In the same hex, {_range_text(seen.miles, seen.bearing)}"
    return fix_text(Fix(seen.miles, seen.bearing, seen.closing), seen.what == "ship") if seen else ""


def ships_in_sight(campaign: Campaign) -> list[str]:
    """How each ship that the selected one can see lies now, the nearest first."""
    if not (voyage := campaign.voyage) or voyage.state.clock != campaign.clock:
        return []
    fixes = []
    for id, contact in voyage.contacts.items():
        if contact.seen and (ship := item_by_id(campaign.ships, id)) and ship.waypoints:
            world = campaign.world_for(ship)
            ours, theirs = motion_of(campaign.state, campaign.world), motion_of(campaign.state_of(world), world)
            fixes.append((fix_on(ours, theirs, campaign.map.hex_miles), ship.name))
    return [f"{name}: {fix_text(fix)}" for fix, name in sorted(fixes, key=lambda pair: pair[0].miles)]


def crossing_text(crossing: Crossing, campaign: Campaign) -> str:
    where = f"{place_name(campaign, crossing.hex)}, {clock_text(crossing.clock, campaign.calendar)}"
    if not crossing.gap:
        return f"Meets {crossing.ship_name} in {where}"
    gap = f"{duration_text(max(crossing.gap, -crossing.gap))} {'ahead of' if crossing.gap > 0 else 'behind'} it"
    return f"Crosses the path of {crossing.ship_name} in {where}, {gap}"
