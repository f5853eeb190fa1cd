"""Encounters in the window: writing a table, painting its region, and the GM's card."""

import pytest
from PySide6.QtWidgets import QApplication

from airship_gui.campaign.files.file_format import encode
from airship_gui.campaign.playing import play
from tests.builders import ACE, events, make_campaign, make_table, with_tables
from tests.ui.test_player_window import seen


def with_sky(rows="1× d100 harpies\n1× d100 geese", **limits):
    return with_tables(make_campaign(".....", crew=(ACE,)), make_table(rows, **limits))


@pytest.fixture
def met(start):
    """A GM whose first encounter is waiting."""
    gm = start(with_sky())
    gm.hurry()
    gm.fly()
    return gm


def waiting(gm):
    return events(gm.campaign, "encounter")[-1]


def players_log(gm):
    return [row.title for row in gm.window.players.log.rows]


def test_a_pasted_table_is_added_once_its_gap_is_mended(start):
    gm = start(make_campaign(crew=(ACE,)))
    headline = gm.named("Show every hex").parent()
    assert "encounter" not in gm.words(headline) and not gm.window.commands["show_encounter"].isVisible()
    gm.menu("Edit", "Encounter tables")
    gm.push("New…")
    QApplication.clipboard().setText("High Air\nd100 Encounter\n01–05 Harpies\n06–99 Geese\n")
    gm.press("Ctrl+V")
    gm.push("Add")
    assert "no row has 100" in gm.dialog.problem.text()
    gm.type("00 A roc")
    gm.fill(gm.named("Out of"), 2)
    gm.push("Add")
    gm.push("Done")
    (table,) = gm.campaign.encounter_tables
    assert (table.name, table.dice, len(table.rows), table.chance) == ("High Air", "d100", 3, (1, 2))
    gm.qtbot.waitUntil(lambda: "about 1.5 encounters" in gm.words(headline))
    gm.press("Ctrl+Z")
    assert not gm.campaign.encounter_tables


def test_a_csv_is_opened_and_named_after_its_file(start, tmp_path):
    (tmp_path / "Marsh.csv").write_text("Weight;Encounter\n3;Herons\n1;A hag\n")
    gm = start(make_campaign())
    gm.menu("Edit", "Encounter tables")
    gm.push("New…")
    gm.push("Open a CSV…")
    gm.choose_file(tmp_path / "Marsh.csv")
    gm.push("Add")
    assert gm.campaign.encounter_tables == (make_table("3× Herons\nA hag", name="Marsh", chance=(1, 12)),)


def test_a_region_is_painted_with_the_brush(start):
    gm = start(with_sky())
    gm.menu("Edit", "Encounter tables")
    gm.push("Paint its region")
    gm.canvas.tool.size.setValue(0)
    gm.drag((2, 0), (3, 0))
    assert list(gm.campaign.encounter_tables[0].region) == [(2, 0), (3, 0)]
    gm.push("Apply it everywhere")
    assert gm.campaign.encounter_tables[0].region is None


def test_the_card_rerolls_and_shows_by_the_keyboard(met):
    met.window.toggle_players()
    met.activate(met.window)
    first = waiting(met)
    assert QApplication.activeModalWidget() is None and first.note in met.words(met.card)
    met.press("3")
    assert waiting(met).note != first.note and waiting(met).note in met.words(met.card)
    assert waiting(met).note not in players_log(met)
    met.press("4")
    assert players_log(met)[-1] == waiting(met).note
    assert met.window.players.encounter.text() == waiting(met).note
    assert waiting(met).note in met.words(met.card) and not met.window.flight.playing
    met.press("Ctrl+Z", "Ctrl+Z")
    assert waiting(met) == first and first.note in met.words(met.card)


def test_another_row_is_picked_and_its_dice_are_rolled(met):
    met.press("2", "Down", "Down", "Return")
    count, name = waiting(met).note.split()
    assert count.isdigit() and name == "geese" and waiting(met).held
    met.press("Return")
    assert waiting(met).secret and not waiting(met).held
    met.press("2")
    assert not waiting(met).secret and "Shown to the players" in met.words(met.card)


def test_a_long_result_scrolls_and_leaves_the_window_its_size(start):
    gm = start(with_sky("A roc. " * 280))
    size = gm.window.size()
    gm.hurry()
    gm.fly()
    assert gm.card.height() < 400 and gm.window.size() == size


def test_a_skip_flies_on_to_the_next(met):
    met.press("5")
    met.wait_for_pause()
    assert [(event.name, event.held) for event in events(met.campaign, "encounter")] == [("skipped", False), ("", True)]


def test_one_kept_secret_is_shown_later_from_the_log(met):
    met.press("Return")
    met.click_row(met.window.flight_panel.records.log, len(met.log) - 1)
    met.push("Show the players")
    assert not waiting(met).secret


def test_a_free_roll_takes_a_table_or_plain_dice(start):
    gm = start(with_sky("A roc", rolled="called"))
    gm.press("Ctrl+Shift+D", "Return")
    assert "A roc" in gm.words(gm.card)
    gm.press("Return", "Return")
    assert not gm.campaign.moving
    gm.press("Ctrl+Shift+D", "Down", "Tab")
    gm.enter("3d1+2")
    assert gm.toast.endswith("= 5")


def test_tables_are_taken_from_another_campaign(start, tmp_path):
    (tmp_path / "other.airship").write_bytes(encode(with_sky()))
    gm = start(make_campaign())
    gm.menu("File", "Take from another")
    gm.choose_file(tmp_path / "other.airship")
    gm.qtbot.waitUntil(lambda: "ENCOUNTER TABLES" in gm.words())
    gm.push("Take")
    assert gm.campaign.encounter_tables == with_sky().encounter_tables


def test_the_players_window_is_the_same_without_an_unshown_encounter(start):
    def showing(campaign):
        gm = start(play.run(campaign, until=campaign.clock).campaign)
        gm.window.toggle_players()
        gm.qtbot.waitExposed(gm.window.players)
        return seen(gm), gm.campaign

    (plain, _), (picture, held) = showing(with_tables(with_sky())), showing(with_sky())
    assert events(held, "encounter") and picture == plain
