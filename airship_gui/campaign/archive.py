"""Putting finished voyages and expired weather out of the way, and bringing weather back when the clock goes back."""

from collections.abc import Collection
from dataclasses import replace
from itertools import zip_longest

from airship_gui.campaign.campaign import Campaign, new_id
from airship_gui.campaign.past import PastVoyage, PastWeather, PastZone
from airship_gui.errors import Refusal
from airship_gui.values import Exact
from airship_gui.voyage.log import Voyage
from airship_gui.world.zones import MOST_ZONES, Zone


def _restored(zones: list[Zone], batch: PastWeather) -> None:
    ids = [zone.id for zone in zones]
    for zone, under in reversed(batch.packed.items):
        at = ids.index(under) if under in ids else 0 if under else len(ids)
        zones.insert(at, replace(zone, id=new_id()) if zone.id in ids else zone)
        ids.insert(at, zones[at].id)


def with_weather_since(campaign: Campaign, clock: Exact) -> Campaign:
    """With every zone that lasted beyond that minute among `zones`, in its old place."""
    wanted = [batch for batch in campaign.past_weather if batch.ends_hour * 60 > clock]
    if not wanted:
        return campaign
    zones = list(campaign.zones)
    for batch in reversed(wanted):
        _restored(zones, batch)
    left = tuple(batch for batch in campaign.past_weather if batch.ends_hour * 60 <= clock)
    return replace(campaign, zones=tuple(zones), past_weather=left)


def with_weather_filed(campaign: Campaign) -> Campaign:
    """`zones` holds just the weather that is in force or to come, or that a voyage not yet kept has flown in."""
    departures = (voyage.state.departed_at for voyage in campaign.voyages)
    since = min([campaign.clock, *(clock for clock in departures if clock is not None)])
    if sum(batch.count for batch in campaign.past_weather if batch.ends_hour * 60 > since) > MOST_ZONES:
        raise Refusal(f"That goes back over more than {MOST_ZONES:,} zones of weather. Delete some past weather first.")
    campaign, live, expired = with_weather_since(campaign, since), [], []
    for zone, above in zip_longest(campaign.zones, campaign.zones[1:]):
        if zone.ends_hour is not None and zone.ends_hour * 60 <= since:
            expired.append(PastZone(zone, above.id if above else ""))
        else:
            live.append(zone)
    if not expired:
        return campaign
    return replace(campaign, zones=tuple(live), past_weather=(*campaign.past_weather, PastWeather.of(tuple(expired))))


def past_zones(campaign: Campaign) -> list[Zone]:
    """The expired zones, the oldest batch first. This unpacks them all."""
    return [each.zone for batch in campaign.past_weather for each in batch.packed.items]


def without_past_zones(campaign: Campaign, ids: Collection[str]) -> Campaign:
    batches = []
    for batch in campaign.past_weather:
        if left := tuple(each for each in batch.packed.items if each.zone.id not in ids):
            batches.append(batch if len(left) == len(batch.packed.items) else PastWeather.of(left))
    return replace(campaign, past_weather=tuple(batches))


def with_voyage_filed(campaign: Campaign, voyage: Voyage) -> Campaign:
    """In the journal, unless nothing at all happened on it."""
    others = tuple(each for each in campaign.voyages if each is not voyage)
    entry = PastVoyage.of(voyage, tuple(each.ship_id for each in others))
    journal = (*campaign.journal, entry) if len(voyage.log) > 1 else campaign.journal
    return with_weather_filed(replace(campaign, voyages=others, journal=journal))


def keep_result(campaign: Campaign) -> Campaign:
    """Move the selected ship's voyage to the journal."""
    if not (voyage := campaign.voyage):
        return campaign
    state = voyage.state
    if not state.outcome and (state.path_index or state.came_from or state.maneuver or state.harm):
        raise Refusal(f"{voyage.ship_name} is still under way. Fly on to the end, land here, or reset the voyage.")
    return with_voyage_filed(campaign, voyage)


def without_past_voyages(campaign: Campaign, entries: Collection[PastVoyage]) -> Campaign:
    gone = set(map(id, entries))
    return replace(campaign, journal=tuple(entry for entry in campaign.journal if id(entry) not in gone))


def with_clock(campaign: Campaign, hours: Exact) -> Campaign:
    """Set the clock, forward or back, while no ship is under way."""
    if moving := campaign.moving:
        name = moving[0].ship_name
        raise Refusal(f"{name} is under way, so the clock follows its voyage. Wait, or rewind, to change the time.")
    for voyage in campaign.voyages:
        campaign = with_voyage_filed(campaign, voyage)
    return with_weather_filed(replace(campaign, clock_hour=hours))
