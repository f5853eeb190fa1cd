"""The log as Markdown, as CSV and for a chat."""

import csv
import io
from dataclasses import replace

import pytest
from PySide6.QtGui import QTextDocument

from airship_gui.campaign.archive import keep_result
from airship_gui.exports.logs import as_chat, as_csv, as_markdown, logbook, trial_logbook
from airship_gui.exports.text import for_chat, for_spreadsheet, in_order
from airship_gui.text.log import word
from airship_gui.world.ships import Person
from tests.builders import ACE, STORM, flown, make_campaign, make_zone, scripted
from tests.exports.reading import AWKWARD, HEBREW


def book_of(campaign):
    return logbook(campaign, campaign.voyage, players=False)


def rows_of(campaign):
    return list(csv.DictReader(io.StringIO(as_csv(book_of(campaign)).encode().decode("utf-8-sig"))))


def rendered(markdown):
    """The lines and table cells that a reader of it sees."""
    document = QTextDocument()
    document.setMarkdown(markdown)
    return document.toPlainText().replace("\u200b", "").split("\n")


def test_markdown_has_every_line_under_its_day():
    campaign = flown(make_campaign("." * 16, [make_zone(STORM, 2)], crew=(ACE,)))
    cells = rendered(as_markdown(book_of(campaign)))
    titles = [word(line, campaign.map, campaign.book).title for line in campaign.voyage.log]
    assert [cell for cell in cells if cell in titles] == titles
    assert cells[0] == "Wren: 0101 → 1601" and cells.index("Day 2") < cells.index("Broke camp")


@pytest.mark.parametrize("name", [AWKWARD, "[a](b) ![c](d) `e` _f_ ~~g~~ \\ &amp; #"])
def test_names_stay_text_in_markdown(name):
    campaign = flown(replace(make_campaign(name=name), name=name))
    markdown = as_markdown(book_of(campaign))
    assert {f"{name} is in 0101", f"GM's copy · {name}"} <= set(rendered(markdown))
    assert "@everyone" not in markdown


def test_csv_has_the_dice_in_columns_of_their_own():
    campaign = scripted(make_campaign(), "7")
    rows = rows_of(campaign)
    takeoff = next(row for row in rows if row["Dice"])
    assert len(rows) == len(campaign.voyage.log)
    assert [takeoff[key] for key in ("Day", "Time", "Where", "Dice", "Faces", "Total", "Result", "Fuel (oz)")] == [
        *("1", "06:00", "Hex 0101", "d20", "7", "16", "passed", "297")
    ]


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@SUM(A1)", " \t=1", '=A1,"x"\n=B2'])
def test_no_cell_is_a_formula(name):
    rows = rows_of(flown(make_campaign(name=name, crew=(Person(name, piloting=30),))))
    assert rows[0]["Event"] == f"'{' '.join(name.split())} is in 0101"
    assert not any(cell.lstrip().startswith(tuple("=+-@")) for row in rows for cell in row.values())


def test_a_chat_gets_the_story_without_the_routine():
    campaign = flown(make_campaign("........", [make_zone(STORM, 3, 4)], crew=(ACE,), name="@everyone *now*"))
    chat = as_chat(book_of(campaign))
    assert chat.startswith("Log of @\u200beveryone \\*now\\*: 0101 → 0801\nGM's copy: not for the players\n\nDay 1\n")
    assert [line[16:20] for line in chat.split("\n") if "Entering" in line] == ["0201", "0401", "0601"]
    assert chat.count("Lightning") == 2 and "Fuel paid" not in chat


def test_a_past_voyage_is_told_while_another_is_under_way():
    past = keep_result(flown(make_campaign(crew=(ACE,))))
    now = flown(past.with_ship(past.ship.plotted([(3, 0), (0, 2)])), 220)
    for players in (False, True):
        assert (
            logbook(now, now.journal[0].voyage, players).result == "Arrived: Day 1, 09:00 · 3 h · 9 oz · 0 hull damage"
        )
        assert logbook(now, now.voyage, players).result.startswith("So far: Day 1, 09:40")


def test_a_trial_flight_says_that_it_is_one():
    book = trial_logbook(make_campaign(), True, 7)
    assert all("Players' copy of a trial flight with seed 7" in write(book) for write in (as_markdown, as_csv))


def test_right_to_left_text_cannot_reorder_its_neighbours():
    assert in_order(f"{HEBREW}: 12 \u202eoz") == f"\u200e{HEBREW}\u200e: 12 oz"
    assert for_spreadsheet(f"{HEBREW} 🎈") == f"{HEBREW} 🎈" and for_chat("a\nb") == "a b"
