"""Rows that call other tables, by a name in square brackets. Brackets around anything else are plain text."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace

from airship_gui.errors import Refusal
from airship_gui.world.encounters.tables import MOST_TABLES, EncounterTable, TableRow, Tables, name_key

CALL = re.compile(r"\[([^\[\]]+)\]")
MOST_CALLS = 50


def names_in(rows: Iterable[TableRow]) -> list[str]:
    return list(dict.fromkeys(name for row in rows for name in CALL.findall(row.text)))


def with_those_called(wanted: Tables, tables: Tables) -> Tables:
    """Some of `tables`, and all that they call in turn."""
    by_key, found = {name_key(table.name): table for table in tables}, list(wanted)
    for table in found:
        called = dict.fromkeys(map(name_key, names_in(table.rows)))
        found += [by_key[key] for key in called if key in by_key and by_key[key] not in found]
    return tuple(found)


def with_calls_renamed(table: EncounterTable, new_names: Mapping[str, str]) -> EncounterTable:
    """`new_names` is by the key of each old one."""

    def renamed(call: re.Match[str]) -> str:
        return f"[{new_names.get(name_key(call[1]), call[1])}]"

    return replace(table, rows=tuple(replace(row, text=CALL.sub(renamed, row.text)) for row in table.rows))


def check_tables(tables: Tables) -> None:
    """Refuses a name that is used twice, and nesting that would never end or would roll too many tables."""
    if len(tables) > MOST_TABLES:
        raise Refusal(f"A campaign holds at most {MOST_TABLES} encounter tables.")
    by_key: dict[str, EncounterTable] = {}
    for table in tables:
        if name_key(table.name) in by_key:
            raise Refusal(f"There is a table called “{table.name}” already.")
        by_key[name_key(table.name)] = table
    most_calls: dict[str, int] = {}

    def count(key: str, callers: list[str]) -> int:
        if key in callers:
            circle = " → ".join(by_key[each].name for each in (*callers[callers.index(key) :], key))
            raise Refusal(f"A table may not lead back to itself, since it might never stop: {circle}.")
        if key not in most_calls:
            most = 0
            for row in by_key[key].rows:
                called = [each for each in map(name_key, CALL.findall(row.text)) if each in by_key]
                most = max(most, sum([1 + count(each, [*callers, key]) for each in called]))
            if most > MOST_CALLS:
                raise Refusal(
                    f"One roll on “{by_key[key].name}” could call {most:,} tables. The limit is {MOST_CALLS}."
                )
            most_calls[key] = most
        return most_calls[key]

    for key in by_key:
        count(key, [])
