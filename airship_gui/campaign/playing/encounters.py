"""Encounters in play: the check for each hex and watch, and the GM's answers."""

from collections.abc import Iterator

from airship_gui.campaign.campaign import Campaign
from airship_gui.campaign.playing.happenings import Held, Moment, dice_for, held_happening, with_answer
from airship_gui.campaign.playing.recording import Recorder
from airship_gui.errors import Refusal
from airship_gui.rules.dice import Roller
from airship_gui.voyage.events import Event
from airship_gui.world.encounters.rolling import TableThrow
from airship_gui.world.encounters.tables import EncounterTable, table_named
from airship_gui.world.ships import Ship

# The `name` of an encounter that the GM passed over. The name of its table is its one source.
SKIPPED = "skipped"
_MOST_TEXT = 20_000


def meets_encounters(campaign: Campaign, ship: Ship) -> bool:
    """The GM's own ships would only stop play for encounters that nobody runs."""
    return ship.id in campaign.party_ids and not ship.scripted


def _encounter(table: str, text: str, occasion: str) -> Event:
    return Event("encounter", note=text[:_MOST_TEXT], sources=(table,), occasion=occasion, held=True, secret=True)


def _throw(campaign: Campaign, ship_dice: Roller, occasion: str) -> TableThrow:
    return TableThrow(dice_for(ship_dice, occasion), campaign.encounter_tables)


def notice_encounters(moment: Moment) -> Iterator[tuple[Recorder, Event]]:
    campaign, flight, state = moment.campaign, moment.flight, moment.step.state
    cause = next((event.kind for event in moment.step.events if event.kind in ("entered", "watch")), None)
    if not cause or not meets_encounters(campaign, flight.world.ship):
        return
    for table in campaign.encounter_tables:
        if not table.applies(flight.world, state.hex, state.clock, state.aloft):
            continue
        occasion = f"{table.name}:{cause}:{state.hex[0]},{state.hex[1]}:{int(state.clock)}"
        (face,), _ = dice_for(flight.dice, f"{occasion}:chance").roll(1, table.chance[1])
        throw = _throw(campaign, flight.dice, occasion)
        if face <= table.chance[0] and not (row := throw.row_of(table)).is_nothing:
            yield flight, _encounter(table.name, throw.filled(row.text), occasion)


def held_encounter(campaign: Campaign) -> Held | None:
    held = held_happening(campaign)
    return held if held and held.line.event.kind == "encounter" else None


def table_of(campaign: Campaign, event: Event) -> EncounterTable | None:
    """None if it has been deleted or renamed since."""
    return table_named(campaign.encounter_tables, "".join(event.sources))


def working_of(campaign: Campaign, held: Held) -> str:
    """How its dice fell. Empty if the GM chose it, or has changed the table since."""
    event, throw = held.line.event, _throw(campaign, held.line.dice, held.line.event.occasion)
    table = table_of(campaign, event)
    return throw.working if table and throw.result_of(table) == event.note else ""


def rolled_on(campaign: Campaign, table: EncounterTable, occasion: str) -> Event:
    """For the selected ship, whatever the table's chance and wherever it applies."""
    return _encounter(table.name, _throw(campaign, campaign.ship_dice, occasion).result_of(table), occasion)


def _next_occasion(held: Held) -> str:
    return f"again:{dice_for(held.line.dice, held.line.event.occasion).seed}"


def rerolled(campaign: Campaign, held: Held) -> Event:
    if not (table := table_of(campaign, held.line.event)):
        raise Refusal("Its table is gone. Pick another, or skip it.")
    return rolled_on(campaign, table, _next_occasion(held))


def picked(campaign: Campaign, held: Held, table: str, text: str) -> Event:
    """A row or the GM's own words, with their dice rolled."""
    if not text.strip():
        raise Refusal("Pick a row, or type what the ship meets.")
    occasion = _next_occasion(held)
    return _encounter(
        table, _throw(campaign, held.line.dice, occasion).filled(" ".join(text.split())[:_MOST_TEXT]), occasion
    )


def settled(event: Event, shown: bool) -> Event:
    return event._replace(held=False, secret=not shown, name="")


def skipped(event: Event) -> Event:
    return event._replace(held=False, secret=True, name=SKIPPED)


def with_shown(campaign: Campaign, at: int, shown: bool) -> Campaign:
    """Shows or hides the encounter at a line of the selected ship's log."""
    assert campaign.voyage
    line = Held(campaign.voyage, at)
    return with_answer(campaign, line, settled(line.line.event, shown))
