"""Edits to the encounter tables."""

from dataclasses import replace
from itertools import count

from airship_gui.campaign.campaign import Campaign
from airship_gui.errors import Refusal
from airship_gui.hexes.region import NOWHERE, Region
from airship_gui.world.encounters.calls import check_tables, names_in, with_calls_renamed, with_those_called
from airship_gui.world.encounters.tables import MOST_NAME, MOST_TEXT, EncounterTable, Tables, name_key, table_named


def _with_tables(campaign: Campaign, tables: Tables) -> Campaign:
    check_tables(tables)
    if any(len(row.text) > MOST_TEXT for table in tables for row in table.rows):
        raise Refusal(f"With that name, a row that calls the table would be over {MOST_TEXT:,} characters long.")
    return campaign if tables == campaign.encounter_tables else replace(campaign, encounter_tables=tables)


def with_table(campaign: Campaign, table: EncounterTable, old: EncounterTable | None = None) -> Campaign:
    """In place of `old`, whose callers follow a new name, or else at the end."""
    if old is None:
        return _with_tables(campaign, (*campaign.encounter_tables, table))
    tables = tuple(table if each.name == old.name else each for each in campaign.encounter_tables)
    if table.name != old.name:
        tables = tuple(with_calls_renamed(each, {name_key(old.name): table.name}) for each in tables)
    return _with_tables(campaign, tables)


def delete_table(campaign: Campaign, table: EncounterTable) -> Campaign:
    others = tuple(each for each in campaign.encounter_tables if each.name != table.name)
    for other in others:
        if name_key(table.name) in map(name_key, names_in(other.rows)):
            raise Refusal(f"“{other.name}” calls this table. Change or delete that one first.")
    return replace(campaign, encounter_tables=others)


def with_region(campaign: Campaign, table: EncounterTable, region: Region | None) -> Campaign:
    if region == table.region:
        return campaign
    tables = (replace(each, region=region) if each is table else each for each in campaign.encounter_tables)
    return replace(campaign, encounter_tables=tuple(tables))


def with_weather_changed(table: EncounterTable, kinds: dict[str, str]) -> EncounterTable:
    """Each kind as `kinds` has it. A table with none of its kinds left is no longer rolled by itself."""
    weather = tuple(kinds[kind] for kind in table.weather if kind in kinds)
    if weather == table.weather:
        return table
    return replace(table, weather=weather, rolled=table.rolled if weather else "called")


def has_table(campaign: Campaign, table: EncounterTable) -> bool:
    here = table_named(campaign.encounter_tables, table.name)
    return here is not None and (here.dice, here.rows) == (table.dice, table.rows)


def take_tables(campaign: Campaign, wanted: Tables, source: Tables, kinds: dict[str, str] | None = None) -> Campaign:
    """With the tables that they call. `kinds` gives this campaign's id for each kind of weather of the source's.

    A name that is in use gets a number. A region belongs to the other map, so it has to be painted again.
    """
    new = [table for table in with_those_called(wanted, source) if not has_table(campaign, table)]
    taken, names = {name_key(table.name) for table in (*campaign.encounter_tables, *new)}, {}
    for table in new:
        if table_named(campaign.encounter_tables, table.name):
            numbered = (f"{table.name[: MOST_NAME - 4]} {number}" for number in count(2))
            name = names[name_key(table.name)] = next(each for each in numbered if name_key(each) not in taken)
            taken.add(name_key(name))
    added = []
    for table in new:
        region = None if table.region is None else NOWHERE
        moved = replace(table, name=names.get(name_key(table.name), table.name), region=region)
        added.append(with_calls_renamed(with_weather_changed(moved, kinds) if kinds else moved, names))
    return _with_tables(campaign, (*campaign.encounter_tables, *added))
