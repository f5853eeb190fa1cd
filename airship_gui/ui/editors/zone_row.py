"""A zone as a row of a list."""

from airship_gui.campaign.campaign import Campaign
from airship_gui.text.dates import clock_text
from airship_gui.text.places import compass_point
from airship_gui.text.quantities import duration_text, joined
from airship_gui.text.weather import weather_text, zone_title
from airship_gui.ui.editors.kind_tiles import LOOK_ICONS, kind_ink
from airship_gui.ui.kit.rows import Row
from airship_gui.world.zones import Zone


def zone_row(zone: Zone, campaign: Campaign, is_past: bool = False) -> Row:
    drift, book = zone.drift, campaign.book
    kind = book.kinds[zone.weather.kind]
    weather, starts = zone.name and weather_text(zone.weather, book), clock_text(zone.starts_hour * 60, book.calendar)
    ends = zone.ends_hour and clock_text(zone.ends_hour * 60, book.calendar)
    if is_past:
        detail = joined(f"{starts} to {ends}", weather, zone.hidden and "hidden")
    else:
        detail = joined(
            weather,
            drift and f"drifts {compass_point(drift.toward)}",
            drift and f"{duration_text(drift.hours_per_hex * 60)} a hex",
            zone.starts_hour > campaign.clock_hour and f"from {starts}",
            ends and f"until {ends}",
        )
    return Row(zone_title(zone, book), detail or "still", LOOK_ICONS[kind.look], kind_ink(kind))
