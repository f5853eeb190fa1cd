"""Taking another campaign's kinds of weather, house rules and calendar."""

from collections.abc import Iterable
from dataclasses import replace

from airship_gui.campaign.campaign import Campaign
from airship_gui.campaign.edits.kind_edits import add_kind, free_name, has_copy_of
from airship_gui.rules.calendar import Calendar
from airship_gui.rules.rulebook import Rules
from airship_gui.rules.weather_kinds import WeatherKind


def borrow(
    campaign: Campaign, kinds: Iterable[WeatherKind], rules: Rules | None = None, calendar: Calendar | None = None
) -> Campaign:
    """Kinds are added, with a number after a name that is in use. Rules and a calendar replace the campaign's own."""
    for kind in [kind for kind in kinds if not has_copy_of(campaign, kind)]:
        campaign = add_kind(campaign, replace(kind, name=free_name(campaign, kind.name)))
    return replace(campaign, rules=rules or campaign.rules, calendar=calendar or campaign.calendar)
