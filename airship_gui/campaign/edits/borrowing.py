"""Taking another campaign's kinds of weather, house rules, calendar and encounter tables."""

from collections.abc import Iterable
from dataclasses import replace

from airship_gui.campaign.campaign import Campaign
from airship_gui.campaign.edits.kind_edits import add_kind, copy_of, free_name, has_copy_of
from airship_gui.campaign.edits.table_edits import take_tables
from airship_gui.rules.calendar import Calendar
from airship_gui.rules.rulebook import Rules
from airship_gui.rules.weather_kinds import WeatherKind
from airship_gui.world.encounters.calls import with_those_called
from airship_gui.world.encounters.tables import Tables


def borrow(
    campaign: Campaign, kinds: Iterable[WeatherKind], rules: Rules | None = None, calendar: Calendar | None = None
) -> Campaign:
    """Kinds are added, with a number after a name that is in use. Rules and a calendar replace the campaign's own."""
    for kind in [kind for kind in kinds if not has_copy_of(campaign, kind)]:
        campaign = add_kind(campaign, replace(kind, name=free_name(campaign, kind.name)))
    return replace(campaign, rules=rules or campaign.rules, calendar=calendar or campaign.calendar)


def borrow_tables(campaign: Campaign, source: Campaign, wanted: Tables) -> Campaign:
    """With the tables that they call, and the source's own kinds of weather that they apply in."""
    needed = {kind for table in with_those_called(wanted, source.encounter_tables) for kind in table.weather}
    campaign = borrow(campaign, (kind for kind in source.weather_kinds if kind.kind in needed))
    kinds = {id: id for id in campaign.rules.book.kinds}
    kinds |= {kind.kind: copy.kind for kind in source.weather_kinds if (copy := copy_of(campaign, kind))}
    return take_tables(campaign, wanted, source.encounter_tables, kinds)
