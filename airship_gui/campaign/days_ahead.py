"""Keeping the days ahead filled with the climate's weather, as ordinary zones. A spell is drawn only once."""

import math
from collections.abc import Callable, Iterable
from dataclasses import replace

from airship_gui.campaign.campaign import Campaign
from airship_gui.errors import Refusal
from airship_gui.values import MOST_HOURS, Exact
from airship_gui.world.climate import LINGERING_HOURS, SPELL_HOURS, Climate, draw_spell, rank_of
from airship_gui.world.ships import Ship
from airship_gui.world.zones import MOST_ZONES, Zone

MOST_DAYS_AHEAD = 366
# The whole of the forecast strip. After a course, it is room for later departures, waits and bad luck.
_SPARE_DAYS = 14
# The most that a route goes round by, and that weather slows a ship whose tank sets no limit, as multiples.
_DETOUR, _SLOWING = 2, 8
_LEAST_FLYING_HOURS_A_DAY = 8
# More than any one spell holds.
_SPELL_ROOM = 300
NO_ROOM = f"The climate has no room for more weather under the limit of {MOST_ZONES:,} zones. Delete some."


def _latest_arrival_hour(campaign: Campaign, ship: Ship) -> float:
    """Later than any voyage along its course ends, with no need to fly one."""
    book, course, voyage = campaign.book, ship.course, campaign.voyage_of(ship.id)
    waits = [wait.until for each in (course, *ship.alternatives) for wait in each.waits]
    free = max(campaign.clock, voyage.state.hold_until if voyage else 0, *waits) / 60
    hexes = max(map(campaign.map.grid.path_length, (ship.waypoints, *(each.waypoints for each in ship.alternatives))))
    if not hexes:
        return float(free)
    in_still_air = float(hexes * book.step_effort / max(ship.airspeed(book).total, 10) / 60)
    fuel = float(ship.full_tank) * (1 + len(course.stops))
    until_dry = fuel / ship.fuel_oz_per_hour if ship.fuel_oz_per_hour else math.inf
    aloft = max(_DETOUR * in_still_air, min(until_dry, _SLOWING * in_still_air))
    return float(free) + aloft * 24 / _LEAST_FLYING_HOURS_A_DAY


def _spells_needed(campaign: Campaign, until: Exact) -> range:
    now = float(campaign.clock_hour)
    busy = max([now, *(_latest_arrival_hour(campaign, ship) for ship in campaign.ships)])
    last = max(min(busy, now + 24 * MOST_DAYS_AHEAD), until / 60) + 24 * _SPARE_DAYS
    return range(int((now - LINGERING_HOURS) // SPELL_HOURS), int(min(last, MOST_HOURS) // SPELL_HOURS) + 1)


def _from_hour(campaign: Campaign, zone: Zone, hour: Exact) -> list[Zone]:
    """What is left of it then, if anything."""
    if zone.starts_hour >= hour:
        return [zone]
    if (zone.ends_hour or 0) <= hour:
        return []
    return [replace(zone, starts_hour=hour, runs=zone.region_at(campaign.map.grid, hour * 60))]


def is_as_drawn(zone: Zone) -> bool:
    """Whether the climate made it, and the GM has not edited it."""
    return zone.generated and rank_of(zone) is not None


def place_for(zones: list[Zone], new: Zone) -> int:
    """For a zone of the climate's: by its rank and beneath all else, so the order is the same whichever came first."""
    rank = rank_of(new) or ()
    beneath = (at + 1 for at, zone in enumerate(zones) if zone.generated and (own := rank_of(zone)) and own < rank)
    return max(beneath, default=0)


def _with_spells(
    campaign: Campaign, climate: Climate, spells: Iterable[int], is_wanted: Callable[[Zone], bool] = lambda _: True
) -> Campaign:
    zones = list(campaign.zones)
    settled = {*climate.deleted, *(zone.id for zone in zones)}
    for spell in spells:
        if len(zones) > MOST_ZONES - _SPELL_ROOM:
            break
        made = draw_spell(climate, spell, campaign.map, campaign.calendar, campaign.book.kinds)
        new = (zone for zone in made if zone.id not in settled and is_wanted(zone))
        if parts := [part for zone in new for part in _from_hour(campaign, zone, climate.since_hour)]:
            at = place_for(zones, parts[0])
            zones[at:at] = parts
        climate = climate.with_drawn(spell)
    return campaign if climate is campaign.climate else replace(campaign, zones=tuple(zones), climate=climate)


def _missing(campaign: Campaign, until: Exact = 0) -> list[int]:
    climate = campaign.climate
    return [spell for spell in _spells_needed(campaign, until) if not climate.has_drawn(spell)] if climate else []


def _lived_until_hour(campaign: Campaign) -> Exact:
    """The hour that the clock is in or, if a ship has flown in that or a later one, the first after its log."""
    logged = (math.ceil(voyage.state.clock / 60) for voyage in campaign.every_voyage)
    return min(max([math.floor(campaign.clock_hour), *logged]), MOST_HOURS)


def with_days_ahead(campaign: Campaign, until: Exact = 0) -> Campaign:
    """With weather from now to well past every course and the minute `until`. The same one if it has that."""
    climate = campaign.climate
    if climate and campaign.clock_hour < climate.since_hour and _lived_until_hour(campaign) < climate.since_hour:
        # The clock has gone back to before the climate began.
        return with_climate(campaign, climate)
    return _with_spells(campaign, climate, missing) if climate and (missing := _missing(campaign, until)) else campaign


def with_days_to_play(campaign: Campaign, until: Exact) -> Campaign:
    """For a ship that is about to live through every hour from now to that minute."""
    if until - campaign.clock > MOST_DAYS_AHEAD * 24 * 60:
        raise Refusal(
            f"Under a climate, at most {MOST_DAYS_AHEAD} days pass at once. "
            "To skip more, set the clock in Edit > Campaign and hexes."
        )
    return with_days_ahead(campaign, until)


def sure_until(campaign: Campaign, until: Exact = 0) -> Exact | None:
    """The minute up to which `with_days_ahead` is sure to have drawn. None with no climate."""
    return max(campaign.clock, until) + _SPARE_DAYS * 24 * 60 if campaign.climate else None


def next_spell(campaign: Campaign) -> int:
    """The one that the passing of time will call for next."""
    spell = _spells_needed(campaign, 0).stop
    drawn = campaign.climate.drawn if campaign.climate else ()
    return next((last + 1 for first, last in drawn if first <= spell <= last), spell)


def is_out_of_room(campaign: Campaign) -> bool:
    return len(campaign.zones) > MOST_ZONES - _SPELL_ROOM and bool(_missing(campaign))


def with_climate(campaign: Campaign, climate: Climate | None) -> Campaign:
    """Draws anew the weather that has not begun, but for what the GM has edited or deleted.

    A climate that no time has passed under goes whole, and the new one starts with its weather already in the sky.
    """
    old, now = campaign.climate, _lived_until_hour(campaign)
    is_fresh = old is None or now <= old.since_hour

    def is_to_come(zone: Zone) -> bool:
        return zone.starts_hour >= now if is_fresh else zone.starts_hour > max(now, campaign.clock_hour)

    kept = [zone for zone in campaign.zones if not (is_as_drawn(zone) and is_to_come(zone))]
    if old and climate and climate.hidden != old.hidden:
        kept = [
            replace(zone, hidden=climate.hidden) if is_as_drawn(zone) and zone.holds_at(campaign.clock) else zone
            for zone in kept
        ]
    campaign = replace(campaign, zones=tuple(kept), climate=None)
    if climate is None:
        return campaign
    climate = replace(climate, since_hour=now, drawn=(), deleted=old.deleted if old else ())
    if is_fresh or old is None:
        return with_days_ahead(replace(campaign, climate=climate))
    # Earlier spells stay as they were drawn. Of those that may still bring something, only that part is new.
    first, today = int(now - LINGERING_HOURS) // SPELL_HOURS, int(now) // SPELL_HOURS + 1
    past = tuple((start, min(end, today)) for start, end in old.drawn if start <= today)
    climate = replace(climate, since_hour=old.since_hour, drawn=past)
    return with_days_ahead(_with_spells(campaign, climate, range(first, today + 1), is_to_come))


def with_deletions_noted(before: Campaign, after: Campaign) -> Campaign:
    """After an edit that takes zones away, so that no redrawing brings them back."""
    if not after.climate:
        return after
    left = {zone.id for zone in after.zones}
    gone = [zone.id for zone in before.zones if zone.id not in left and rank_of(zone) is not None]
    return replace(after, climate=replace(after.climate, deleted=(*after.climate.deleted, *gone))) if gone else after


def kept_up(before: Campaign, after: Campaign) -> Campaign:
    """After any edit. Other seasons, another dawn or other hexes change the weather to come."""
    if not after.climate:
        return after
    settings = [(each.calendar, each.map.grid, each.map.hex_miles) for each in (before, after)]
    return with_days_ahead(after) if settings[0] == settings[1] else with_climate(after, after.climate)
