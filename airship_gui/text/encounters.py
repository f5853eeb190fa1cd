"""Encounter tables and their results in words."""

from itertools import takewhile

from airship_gui.campaign.campaign import Campaign
from airship_gui.campaign.playing.encounters import SKIPPED, meets_encounters
from airship_gui.planning.encounter_count import expected_encounters
from airship_gui.planning.plan import Plan
from airship_gui.rules.rulebook import Rulebook
from airship_gui.text.quantities import count_text, joined
from airship_gui.voyage.events import Event
from airship_gui.voyage.log import LogLine
from airship_gui.world.encounters.tables import EncounterTable, Rolled, TableRow, range_text

_EACH: dict[Rolled, str] = {"aloft": "each hex flown", "camp": "each watch in camp", "both": "each hex and watch"}


def key_text(row: TableRow) -> str:
    return range_text(*row.range) if row.range else f"{row.weight}×"


def row_text(row: TableRow) -> str:
    return f"{key_text(row)}{':' if row.range else ''} {' '.join(row.text.split())}"


def rows_text(table: EncounterTable) -> str:
    """As the editor has them, and reads them back."""
    return joined(table.dice, *map(row_text, table.rows), by="\n")


def size_text(table: EncounterTable) -> str:
    rows = count_text(len(table.rows), "row")
    if table.dice:
        return f"{rows} on {table.dice}"
    return f"{rows}, {'by weight' if len({row.weight for row in table.rows}) > 1 else 'all as likely'}"


def applies_text(table: EncounterTable, book: Rulebook) -> str:
    """For example, "1 in 6 each hex flown · by night · hills or mountains"."""
    if table.rolled == "called":
        return "Rolled only when called"
    region = ""
    if table.region is not None:
        region = f"in a region of {count_text(len(table.region), 'hex', 'hexes')}"
    return joined(
        f"{table.chance[0]} in {table.chance[1]} {_EACH[table.rolled]}",
        table.hours != "any" and f"by {table.hours}",
        " or ".join(table.terrain),
        " or ".join(book.kinds[kind].noun for kind in table.weather),
        region,
    )


def encounter_words(event: Event) -> tuple[str, str]:
    """A log line's title and detail. The players' copy has no table."""
    standing = "skipped" if event.name == SKIPPED else "not shown" if event.secret else event.sources and "shown"
    return event.note, joined("Encounter", *event.sources, standing)


def latest_encounters(log: tuple[LogLine, ...]) -> str:
    """Those since the ship entered its hex or broke camp, in full."""
    since = takewhile(lambda line: line.event.kind not in ("entered", "woke", "took_off"), reversed(log))
    return "\n\n".join([line.event.note for line in since if line.event.kind == "encounter"][::-1])


def expected_count(campaign: Campaign, plan: Plan) -> float | None:
    """None if no table is rolled for this ship."""
    tables = tuple(table for table in campaign.encounter_tables if table.rolled != "called")
    return expected_encounters(plan, tables) if tables and meets_encounters(campaign, plan.world.ship) else None


def expected_text(campaign: Campaign, plan: Plan) -> str:
    """Empty if no table is rolled for this ship."""
    if (expected := expected_count(campaign, plan)) is None:
        return ""
    if not expected:
        return "no encounters"
    return f"about {expected:,.1f} encounters" if expected >= 0.1 else "under 0.1 encounters"
