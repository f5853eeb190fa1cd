"""A voyage's log as Markdown, as CSV, and as text for a chat."""

import csv
import io
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import groupby

from airship_gui.campaign.campaign import Campaign
from airship_gui.campaign.players.view import players_record
from airship_gui.campaign.playing import play
from airship_gui.errors import Refusal
from airship_gui.exports.audience import copy_name, known_to
from airship_gui.exports.text import for_chat, for_markdown, for_spreadsheet
from airship_gui.planning.progress import Progress, no_progress
from airship_gui.rules.calendar import day_of
from airship_gui.rules.dice import Roller
from airship_gui.rules.weather import Weather
from airship_gui.text.dates import clock_text, full_day_text, time_of_day
from airship_gui.text.log import Wording, word
from airship_gui.text.places import place_name
from airship_gui.text.quantities import duration_text, title_of
from airship_gui.text.rolls import dcs_text, result_text
from airship_gui.values import number_text
from airship_gui.voyage.log import LogLine, Voyage, hull_lost

_CSV_HEADS = ("Day", "Time", "Where", "Event", "Detail", "Fuel (oz)", "Hull lost", "Dice", "Faces", "Total", "DC")


@dataclass(frozen=True)
class Logbook:
    """A voyage to export, holding only what its reader may know. A `trial_seed` marks a voyage never played."""

    campaign: Campaign
    voyage: Voyage
    players: bool
    trial_seed: int | None = None
    most_lines: int | None = None

    @property
    def lines(self) -> tuple[LogLine, ...]:
        return self.voyage.log[: self.most_lines]

    def word(self, line: LogLine) -> Wording:
        return word(line, self.campaign.map, self.campaign.book)

    def heading(self, day: int) -> str:
        return full_day_text(day, self.campaign.calendar)

    @property
    def title(self) -> str:
        ship = self.voyage.ship_at(0)
        world, ends = self.campaign.world_for(ship), (self.voyage.track[0], self.voyage.state.hex)
        return f"{ship.name}: {' → '.join(place_name(world, hex) for hex in ends)}"

    @property
    def label(self) -> str:
        trial = "" if self.trial_seed is None else f" of a trial flight with seed {self.trial_seed}"
        return copy_name(self.players) + trial

    @property
    def result(self) -> str:
        end = self.voyage.state
        spent = duration_text(end.elapsed), f"{number_text(end.fuel_used)} oz", f"{self.voyage.hull_damage} hull damage"
        return " · ".join(
            (f"{title_of(end.outcome or 'so far')}: {clock_text(end.clock, self.campaign.calendar)}", *spent)
        )


def logbook(campaign: Campaign, voyage: Voyage, players: bool) -> Logbook:
    """The logbook of one of the campaign's own voyages."""
    if not players:
        return Logbook(known_to(campaign, players), voyage, players)
    if not (record := players_record(campaign, voyage)):
        raise Refusal(f"The players cannot see {voyage.ship_name}, so they have no log of its voyage.")
    return Logbook(replace(record[0]), record[1], players)


def trial_logbook(campaign: Campaign, players: bool, seed: int) -> Logbook:
    """The logbook of a voyage flown now, unattended. The players' meets only what they know, so it tells no secret."""
    flown = play.fly_alone(known_to(campaign, players), Roller(seed))
    assert flown.voyage
    return replace(logbook(flown, flown.voyage, players), trial_seed=seed)


def _days(lines: Iterable[LogLine]) -> Iterator[tuple[int, Iterator[LogLine]]]:
    return groupby(lines, lambda line: day_of(line.state.clock))


def as_markdown(book: Logbook) -> str:
    map = book.campaign.map
    text = [f"# {for_markdown(book.title)}", "", f"**{book.label}** · {for_markdown(book.campaign.name)}", ""]
    text.append(book.result)
    for day, lines in _days(book.lines):
        text += [
            "",
            f"## {for_markdown(book.heading(day))}",
            "",
            "| Time | Hex | Event | Detail |",
            "|---|---|---|---|",
        ]
        for line in lines:
            title, detail, tone, _ = book.word(line)
            event = f"**{for_markdown(title)}**" if tone in ("warning", "bad") else for_markdown(title)
            cells = time_of_day(line.state.clock), for_markdown(map.label(line.state.hex)), event, for_markdown(detail)
            text.append(f"| {' | '.join(cells)} |")
    return "\n".join(text) + "\n"


def _roll_cells(line: LogLine) -> tuple[object, ...]:
    if not (roll := line.event.roll):
        return ("",) * 5
    dcs = dcs_text(line.event.figures)
    words = roll.dice, " ".join(map(str, roll.faces)), dcs, result_text(roll.kind, roll.result, line.event.figures)
    dice, faces, against, result = map(for_spreadsheet, words)
    return dice, faces, roll.total, against, result


def as_csv(book: Logbook) -> str:
    """The log as CSV. It starts with a byte order mark, without which Excel misreads accents."""
    file, map = io.StringIO(), book.campaign.map
    table = csv.writer(file)
    has_dates = book.campaign.calendar.has_names
    table.writerow((*(["Date"] if has_dates else []), *_CSV_HEADS, "Result", "Copy"))
    for line in book.lines:
        state, (title, detail, _, _) = line.state, book.word(line)
        # A bare 0102 would be read as the number 102, and 01-02 as a date.
        words = (for_spreadsheet(each) for each in (f"Hex {map.label(state.hex)}", title, detail))
        amounts = (f"{float(each):.10g}" for each in (state.fuel, hull_lost(line.event)))
        day = day_of(state.clock)
        date = [for_spreadsheet(book.heading(day))] if has_dates else []
        table.writerow((*date, day, time_of_day(state.clock), *words, *amounts, *_roll_cells(line), book.label))
    return "\ufeff" + file.getvalue()


def _worth_telling(log: tuple[LogLine, ...]) -> Iterator[LogLine]:
    """All but the hourly fuel and the hexes whose weather is the same as the last one's."""
    sky: tuple[Weather, ...] | None = None
    for line in log:
        event = line.event
        routine = event.kind == "fuel" or (event.kind == "entered" and sky == (sky := event.weathers))
        if not routine or event.note:
            yield line


def as_chat(book: Logbook) -> str:
    text = [f"Log of {for_chat(book.title)}"]
    if not book.players:
        text.append(f"{book.label}: not for the players")
    for day, lines in _days(_worth_telling(book.lines)):
        text += ["", for_chat(book.heading(day))]
        for line in lines:
            title, detail, _, _ = book.word(line)
            text.append(f"{time_of_day(line.state.clock)}  {for_chat(' — '.join(filter(None, (title, detail))))}")
    return "\n".join([*text, "", book.result])


def log_file(book: Logbook, suffix: str, progress: Progress = no_progress) -> bytes:
    return {".md": as_markdown, ".csv": as_csv}[suffix](book).encode()
