"""Edits to the weather. `clock` is the minute whose sky the GM is looking at, since zones drift."""

from collections.abc import Sequence
from dataclasses import replace

from airship_gui.campaign.archive import with_weather_filed
from airship_gui.campaign.campaign import Campaign, new_id, with_item
from airship_gui.campaign.days_ahead import is_as_drawn, with_deletions_noted
from airship_gui.errors import Refusal
from airship_gui.hexes.grid import Grid
from airship_gui.hexes.region import NOWHERE, Region
from airship_gui.rules.weather import Weather
from airship_gui.values import MOST_HOURS, Exact, exact
from airship_gui.world.zones import MOST_ZONES, Zone


def _at_its_start(grid: Grid, zone: Zone, region: Region, clock: Exact) -> Region:
    q, r = zone.shift_at(grid, clock)
    return region.moved(grid, (-q, -r))


def new_zone(weather: Weather) -> Zone:
    return Zone(id=new_id(), weather=weather, runs=NOWHERE)


def with_zones(campaign: Campaign, zones: tuple[Zone, ...]) -> Campaign:
    if len(zones) > MOST_ZONES:
        raise Refusal(f"A campaign holds at most {MOST_ZONES:,} zones that are in force or to come.")
    return replace(campaign, zones=zones)


def with_zone(campaign: Campaign, zone: Zone) -> Campaign:
    """A generated zone that the GM has edited is the GM's own from then on."""
    return with_zones(campaign, with_item(campaign.zones, replace(zone, generated=False) if zone.generated else zone))


def with_generated(campaign: Campaign, made: Sequence[Zone], hours: tuple[Exact, Exact] | None = None) -> Campaign:
    """Beneath what the GM has painted, which therefore still wins. It replaces what was generated for those `hours`."""

    def is_replaced(zone: Zone) -> bool:
        return bool(
            hours and zone.generated and zone.starts_hour < hours[1] and (zone.ends_hour or hours[1]) > hours[0]
        )

    campaign = with_weather_filed(campaign)
    kept = [zone for zone in campaign.zones if not is_replaced(zone)]
    # Weather that the GM asks for wins over the climate's.
    at = max((at + 1 for at, zone in enumerate(kept) if is_as_drawn(zone)), default=0)
    kept[at:at] = (replace(zone, id=new_id()) for zone in made)
    return with_deletions_noted(campaign, with_zones(campaign, tuple(kept)))


def brought_back(campaign: Campaign, past: Sequence[Zone]) -> Campaign:
    """A copy of each expired zone starts now, where it first did, and lasts as long. The past stays as it was."""
    now = campaign.clock_hour
    if now >= MOST_HOURS:
        raise Refusal("The clock is too far on for weather to start now.")

    def again(zone: Zone) -> Zone:
        ends = None if zone.ends_hour is None else min(exact(now + zone.ends_hour - zone.starts_hour), MOST_HOURS)
        return replace(zone, id=new_id(), starts_hour=now, ends_hour=ends, generated=False)

    return with_zones(campaign, (*campaign.zones, *map(again, past)))


def paint(campaign: Campaign, zone: Zone, region: Region, clock: Exact) -> Campaign:
    runs = zone.runs | _at_its_start(campaign.map.grid, zone, region, clock)
    return campaign if runs is zone.runs else with_zone(campaign, replace(zone, runs=runs))


def erase(campaign: Campaign, region: Region, clock: Exact, only: str | None = None) -> Campaign:
    """From the zone `only`, or else from every zone in force. A zone with nothing left goes."""
    grid, zones, changed = campaign.map.grid, [], False
    left, top, width, height = region.box
    for zone in campaign.zones:
        if zone.id == only or (only is None and zone.holds_at(clock)):
            x, y, across, down = zone.runs.box
            x, y = grid.moved((x, y), zone.shift_at(grid, clock))
            if x - 1 <= left + width and left - 1 <= x + across and y - 1 <= top + height and top - 1 <= y + down:
                runs = zone.runs - _at_its_start(grid, zone, region, clock)
                if runs is not zone.runs:
                    zones += [replace(zone, runs=runs, generated=False)] if runs else []
                    changed = True
                    continue
        zones.append(zone)
    return with_deletions_noted(campaign, replace(campaign, zones=tuple(zones))) if changed else campaign


def move(campaign: Campaign, zone: Zone, by: tuple[int, int]) -> Campaign:
    return with_zone(campaign, replace(zone, runs=zone.runs.moved(campaign.map.grid, by)))


def reorder(campaign: Campaign, id: str, places: int) -> Campaign:
    """A positive number moves it toward the end of the list, where it wins over others of its layer."""
    zones = list(campaign.zones)
    at = [zone.id for zone in zones].index(id)
    if not 0 <= at + places < len(zones):
        return campaign
    zones.insert(at + places, zones.pop(at))
    return replace(campaign, zones=tuple(zones))


def retimed(grid: Grid, old: Zone, new: Zone, clock: Exact) -> Zone:
    """`new`, placed so that a change of drift does not make a zone that is on the map jump across it."""
    if not (old.holds_at(clock) and new.holds_at(clock)) or (old.drift, old.starts_hour) == (
        new.drift,
        new.starts_hour,
    ):
        return new
    if new.starts_hour == old.starts_hour:
        # Counted from day 1, a late campaign's drift would need a start far off the map.
        new = replace(new, starts_hour=max(new.starts_hour, clock // 60 - 1))
    return replace(new, runs=_at_its_start(grid, new, old.region_at(grid, clock), clock))
