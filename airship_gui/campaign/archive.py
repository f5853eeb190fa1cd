"""Putting finished voyages and expired weather out of the way, and bringing weather back when the clock goes back."""

from collections.abc import Collection
from dataclasses import replace
from itertools import zip_longest

from airship_gui.campaign.campaign import Campaign, item_by_id, new_id
from airship_gui.campaign.consistency import check_past
from airship_gui.campaign.days_ahead import is_as_drawn, place_for, with_days_ahead
from airship_gui.campaign.past import PastVoyage, PastWeather, PastZone
from airship_gui.campaign.rests import with_crew_rested
from airship_gui.errors import Refusal
from airship_gui.values import MOST_HOURS, Exact, ratio
from airship_gui.voyage.log import Voyage, ship_in
from airship_gui.voyage.steering import course_ahead
from airship_gui.world.zones import MOST_ZONES, Zone

# Zones that were generated together give each other their places, and start no further apart than this.
_NEIGHBOURS_MINUTES = 30 * 24 * 60
# How much of its log and its weather a voyage that never ends keeps at hand.
RECENT_MINUTES = 14 * 24 * 60


def _old_place(past: PastZone, zones: list[Zone], ids: list[str], taken: set[str]) -> int:
    if past.under in taken:
        return ids.index(past.under)
    if past.over in taken:
        return ids.index(past.over) + 1
    if is_as_drawn(past.zone):
        return place_for(zones, past.zone)
    # Its neighbours are gone. What the GM painted still wins over what was generated.
    return 0 if past.zone.generated else next((at for at, zone in enumerate(zones) if not zone.generated), len(zones))


def _restored(campaign: Campaign, batches: list[PastWeather]) -> tuple[Zone, ...]:
    """The campaign's zones, with those of the batches in their old places."""
    zones, ids = list(campaign.zones), [zone.id for zone in campaign.zones]
    taken = set(ids)
    for batch in reversed(batches):
        check_past(campaign, zones=(past.zone for past in batch.zones))
        for past in reversed(batch.zones):
            at, zone = _old_place(past, zones, ids, taken), past.zone
            if zone.id in taken:
                zone = replace(zone, id=new_id())
            zones.insert(at, zone)
            ids.insert(at, zone.id)
            taken.add(zone.id)
    return tuple(zones)


def zones_during(campaign: Campaign, first: Exact, last: Exact) -> tuple[Zone, ...]:
    """The zones, past or not, that held at any time from one minute to another, the winning ones last."""
    batches = [
        batch
        for batch in campaign.past_weather
        if batch.ends_hour * 60 > first and batch.starts_hour * 60 <= last + _NEIGHBOURS_MINUTES
    ]
    zones = _restored(campaign, batches)
    return tuple(zone for zone in zones if zone.starts_hour * 60 <= last and not _is_over(zone, first))


def _is_over(zone: Zone, clock: Exact) -> bool:
    return zone.ends_hour is not None and zone.ends_hour * 60 <= clock


def _with_weather_since(campaign: Campaign, clock: Exact) -> Campaign:
    wanted = [batch for batch in campaign.past_weather if batch.ends_hour * 60 > clock]
    if not wanted:
        return campaign
    if len(campaign.zones) + sum(batch.count for batch in wanted) > MOST_ZONES:
        raise Refusal(f"That goes back over more than {MOST_ZONES:,} zones of weather. Delete some past weather first.")
    left = tuple(batch for batch in campaign.past_weather if batch.ends_hour * 60 <= clock)
    return replace(campaign, zones=_restored(campaign, wanted), past_weather=left)


def _weather_needed_since(campaign: Campaign) -> Exact:
    endless, since = {voyage.ship_id for voyage in campaign.endless_voyages}, campaign.clock
    for voyage in campaign.voyages:
        if (departed := voyage.state.departed_at) is not None:
            earliest = campaign.clock - RECENT_MINUTES if voyage.ship_id in endless else 0
            since = min(since, max(departed, earliest))
    return since


def with_weather_filed(campaign: Campaign) -> Campaign:
    """`zones` holds just the weather that is in force or to come, or that a voyage not yet kept has flown in."""
    since = _weather_needed_since(campaign)
    campaign, live, expired = with_days_ahead(_with_weather_since(campaign, since)), list[Zone](), []
    for zone, above in zip_longest(campaign.zones, campaign.zones[1:]):
        if _is_over(zone, since):
            expired.append(PastZone(zone, above.id if above else "", live[-1].id if live else ""))
        else:
            live.append(zone)
    if not expired:
        return campaign
    return replace(campaign, zones=tuple(live), past_weather=(*campaign.past_weather, PastWeather.of(tuple(expired))))


def sky_at(campaign: Campaign, clock: Exact) -> Campaign:
    """The map under the weather of that minute, with no ships. It is for looking at, not for playing on."""
    return replace(
        campaign,
        clock_hour=ratio(clock, 60),
        zones=zones_during(campaign, clock, clock),
        ships=(),
        selected_ship=None,
        voyages=(),
        journal=(),
        past_weather=(),
    )


def moment_of(campaign: Campaign, voyage: Voyage, line: int) -> Campaign:
    """As `sky_at`, with the ship of a past voyage where a line of its log left it."""
    check_past(campaign, voyages=(voyage,))
    state, now = voyage.log[line].state, item_by_id(campaign.ships, voyage.ship_id)
    ship = ship_in(voyage.ship_at(line), state)
    if now and now.hidden:
        ship = replace(ship, hidden=True)
    return replace(sky_at(campaign, state.clock), ships=(ship,), voyages=(Voyage(state, voyage.log[: line + 1]),))


def past_zones(campaign: Campaign) -> list[Zone]:
    """The expired zones, the oldest batch first. This unpacks them all."""
    return [each.zone for batch in campaign.past_weather for each in batch.zones]


def without_past_zones(campaign: Campaign, ids: Collection[str]) -> Campaign:
    batches = []
    for batch in campaign.past_weather:
        if left := tuple(each for each in batch.zones if each.zone.id not in ids):
            batches.append(batch if len(left) == len(batch.zones) else PastWeather.of(left))
    return replace(campaign, past_weather=tuple(batches))


def with_voyage_filed(campaign: Campaign, voyage: Voyage) -> Campaign:
    """In the journal, unless nothing at all happened on it."""
    others = tuple(each for each in campaign.voyages if each is not voyage)
    entry = PastVoyage.of(voyage, tuple(each.ship_id for each in others))
    journal = (*campaign.journal, entry) if len(voyage.log) > 1 else campaign.journal
    return with_weather_filed(replace(campaign, voyages=others, journal=journal))


def with_voyage_broken_off(campaign: Campaign, voyage: Voyage) -> Campaign:
    """In the journal as it stands, with its ship left in the hex that it was in or entering."""
    if ship := item_by_id(campaign.ships, voyage.ship_id):
        campaign = campaign.with_ship(ship.plotted(course_ahead(voyage.state, campaign.world_for(ship))))
    return with_voyage_filed(campaign, voyage)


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
    campaign = replace(campaign, journal=tuple(entry for entry in campaign.journal if id(entry) not in gone))
    if campaign.clock_hour > MOST_HOURS and not campaign.every_voyage:
        raise Refusal("Only a voyage can take the clock this far. Keep one, or set the clock back first.")
    return campaign


def with_clock(campaign: Campaign, hours: Exact) -> Campaign:
    """Set the clock, forward or back, while no ship is under way. One with orders goes on from where it is."""
    if moving := campaign.moving_by_hand:
        name = moving[0].ship_name
        raise Refusal(f"{name} is under way, so the clock follows its voyage. Wait, or rewind, to change the time.")
    for voyage in campaign.moving:
        campaign = with_voyage_broken_off(campaign, voyage)
    for voyage in campaign.voyages:
        campaign = with_voyage_filed(campaign, voyage)
    since, campaign = campaign.clock, replace(campaign, clock_hour=hours)
    for ship in campaign.ships:
        campaign = with_crew_rested(campaign, ship, since)
    return with_weather_filed(campaign)
