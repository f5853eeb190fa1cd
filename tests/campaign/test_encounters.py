"""Encounter tables: rolling on them, where they apply, and what they leave alone."""

import json
import re
from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from airship_gui.campaign.edits.borrowing import borrow_tables
from airship_gui.campaign.edits.kind_edits import add_kind, delete_kind
from airship_gui.campaign.edits.ship_edits import select_ship
from airship_gui.campaign.edits.table_edits import delete_table, take_tables, with_table
from airship_gui.campaign.files.file_format import decode, encode
from airship_gui.campaign.players.view import players_campaign
from airship_gui.campaign.playing import encounters, play
from airship_gui.campaign.playing.happenings import held_happening
from airship_gui.campaign.playing.rewinding import rewind
from airship_gui.errors import Refusal
from airship_gui.exports.logs import as_chat, as_csv, as_markdown, logbook
from airship_gui.hexes.region import NOWHERE, Region
from airship_gui.planning.encounter_count import expected_encounters
from airship_gui.planning.plan import make_plan
from airship_gui.rules.dice import Roller
from airship_gui.rules.weather import Weather
from airship_gui.rules.weather_kinds import WeatherKind
from airship_gui.voyage.prompts import Choice
from airship_gui.world.encounters.rolling import TableThrow
from airship_gui.world.encounters.tables import sample_tables
from tests.builders import (
    ACE,
    START,
    STORM,
    events,
    flown,
    make_campaign,
    make_ship,
    make_table,
    make_zone,
    with_tables,
)
from tests.campaign.files import refusal_of

LONG = "." * 22


def met(campaign):
    return [line for line in flown(campaign).voyage.log if line.event.kind == "encounter"]


def results(text, *tables, count=600):
    return Counter(TableThrow(Roller(seed), tables).filled(text) for seed in range(count))


@pytest.mark.parametrize(
    ("text", "possible"),
    [
        ("2d4 harpies", {f"{count} harpies" for count in range(2, 9)}),
        ("1D2 + 1 orcs, d2-1 dogs", {f"{orcs} orcs, {dogs} dogs" for orcs in (2, 3) for dogs in (0, 1)}),
        ("d2 × 1,000 gp", {"1,000 gp", "2,000 gp"}),
        ("Sword2d4, 3d printers, d500 and [p. 12]", {"Sword2d4, 3d printers, d500 and [p. 12]"}),
        ("[ loot ] and [Loot]", {f"{one} gp and {other} gp" for one in (1, 2) for other in (1, 2)}),
    ],
)
def test_a_text_rolls_its_dice_and_calls(text, possible):
    assert set(results(text, make_table("d2 gp", name="Loot"))) == possible


@pytest.mark.parametrize("rows", ["1× A\n5× B", "2d6\n2–4 A\n5–12 B"])
def test_rows_come_up_as_often_as_their_weights_or_dice_say(rows):
    table = make_table(rows)
    assert table.shares == pytest.approx([1 / 6, 5 / 6])
    assert results("[Sky]", table, count=3000)["A"] == pytest.approx(500, abs=60)


@pytest.mark.parametrize(
    ("limits", "columns"),
    [
        ({}, [1, 2, 3, 4]),
        ({"terrain": ("hills", "water")}, [1, 3]),
        ({"weather": ("fog",)}, [2, 3]),
        ({"region": Region.of([(3, 0), (4, 0)])}, [3, 4]),
        ({"region": Region.of([(3, 0), (4, 0)]), "weather": ("fog",)}, [3]),
        ({"region": NOWHERE}, []),
        ({"hours": "night"}, []),
        ({"rolled": "camp"}, []),
        ({"rolled": "called"}, []),
        ({"chance": (0, 6)}, []),
    ],
)
def test_a_table_is_rolled_only_where_it_applies(limits, columns):
    campaign = make_campaign(".n.~.", [make_zone(Weather("fog"), 2, 3)], crew=(ACE,))
    assert [line.state.hex[0] for line in met(with_tables(campaign, make_table(**limits)))] == columns


def test_night_falls_at_dusk():
    campaign = with_tables(make_campaign(LONG, night="fly", crew=(ACE,)), make_table(hours="night"))
    assert [line.state.clock / 60 for line in met(campaign)] == list(range(18, 27))


def test_a_camp_table_is_rolled_for_each_watch():
    campaign = with_tables(make_campaign(LONG, crew=(ACE,)), make_table(rolled="camp"))
    watches = [line.state for line in flown(campaign).voyage.log if line.event.kind == "watch"]
    assert len(watches) > 1
    assert [line.state for line in met(campaign)] == watches


def test_a_quiet_row_and_the_gms_own_ships_meet_nothing():
    assert not met(with_tables(make_campaign(), make_table("No encounter.")))
    assert not met(with_tables(make_campaign(hidden=True), make_table()))
    assert not met(with_tables(make_campaign(scripted=True), make_table()))


@pytest.mark.parametrize("minutes", [0, 90, 13 * 60 + 5])
def test_the_plan_expects_as_many_as_are_met(minutes):
    tables = make_table(rolled="both"), make_table(name="Dark", rolled="both", hours="night")
    campaign = flown(with_tables(make_campaign(LONG, crew=(ACE,)), *tables), minutes)
    to_come = len(met(campaign)) - len(events(campaign, "encounter"))
    assert expected_encounters(make_plan(campaign.state, campaign.world), tables) == to_come


def test_the_chance_and_the_quiet_rows_thin_them_out():
    table = make_table("1× Harpies\n1× Nothing", chance=(2, 3))
    campaigns = [with_tables(make_campaign("." * 7, seed=seed, crew=(ACE,)), table) for seed in range(100)]
    assert expected_encounters(make_plan(campaigns[0].state, campaigns[0].world), (table,)) == pytest.approx(2)
    assert sum(map(len, map(met, campaigns))) == pytest.approx(200, abs=30)


def stormy(seed):
    return make_campaign(LONG, [make_zone(STORM, 2, 3, 4)], seed=seed, crew=(ACE,), hull=2000)


@pytest.mark.parametrize("seed", range(3))
def test_a_table_changes_no_flight_and_no_other_table(seed):
    def flight(campaign):
        return [line for line in flown(campaign).voyage.log if line.event.kind not in ("encounter", "watch")]

    first = make_table("d100 harpies", chance=(1, 2))
    one, two = with_tables(stormy(seed), first), with_tables(stormy(seed), make_table(name="B", rolled="both"), first)
    assert flight(two) == flight(stormy(seed))
    assert [line for line in met(two) if line.event.sources == ("Sky",)] == met(one) != []


@pytest.mark.parametrize("seed", range(3))
def test_splitting_time_and_saving_change_nothing_for_two_ships(seed):
    campaign = with_tables(stormy(seed), make_table("d100 harpies", rolled="both", chance=(1, 2)))
    other = make_ship((0, 1), (21, 1), id="kite", name="Kite", speed=70, crew=(ACE,))
    campaign = flown(select_ship(campaign.with_ship(other), "kite"), 0)
    start = campaign = flown(select_ship(campaign, "wren"), 0)
    random, end = Random(seed), START + 20 * 60
    while campaign.clock < end:
        if held := encounters.held_encounter(campaign):
            campaign = play.answer_happening(campaign, encounters.settled(held.line.event, shown=False))
        elif sighting := held_happening(campaign):
            campaign = play.answer_happening(campaign, sighting.line.event._replace(held=False))
        elif isinstance(choice := play.pending_prompt(campaign), Choice):
            campaign = play.choose(campaign, next(iter(choice.options)))
        else:
            campaign = play.run(campaign, until=min(end, campaign.clock + random.randint(1, 300))).campaign
        campaign = decode(encode(campaign))
    assert all(any(line.event.kind == "encounter" for line in voyage.log) for voyage in campaign.voyages)
    assert flown(campaign, 21 * 60).voyages == flown(start, 21 * 60).voyages


def test_a_rewind_brings_the_same_encounter_again():
    held = play.run(with_tables(make_campaign(), make_table("d100 harpies"))).campaign
    again = play.run(rewind(flown(held), 0)).campaign
    assert encounters.held_encounter(again).line == encounters.held_encounter(held).line


def test_the_players_get_nothing_of_one_that_is_not_shown():
    def known(campaign):
        book = logbook(campaign, campaign.voyage, players=True)
        return encode(players_campaign(campaign)), as_markdown(book), as_csv(book), as_chat(book)

    held = play.run(with_tables(make_campaign(LONG), make_table(rolled="both"))).campaign
    event = encounters.held_encounter(held).line.event
    plain = flown(make_campaign(LONG), 0)
    assert known(held) == known(plain) == known(play.answer_happening(held, encounters.skipped(event)))
    assert known(flown(held)) == known(flown(plain))
    for text in known(play.answer_happening(held, encounters.settled(event, shown=True)))[1:]:
        assert "Harpies" in text and "Sky" not in text


@pytest.mark.parametrize(
    ("rows", "complaint"),
    [
        ({"A": "[a]"}, "A → A"),
        ({"A": "[B]", "B": "[C]", "C": "x [A]"}, "A → B → C → A"),
        ({"A": "[B]" * 4, "B": "[C]" * 4, "C": "[D]" * 4, "D": "x"}, "“A” could call 84 tables"),
    ],
)
def test_runaway_nesting_is_refused_in_an_edit_and_in_a_file(rows, complaint):
    *others, last = (make_table(text, name=name) for name, text in rows.items())
    campaign = with_tables(make_campaign(), *others)
    with pytest.raises(Refusal, match=complaint):
        with_table(campaign, last)
    tree = json.loads(encode(campaign))
    tree["encounter_tables"] = [{"name": name, "rows": [{"text": text}]} for name, text in rows.items()]
    assert complaint in refusal_of(json.dumps(tree).encode())


def test_callers_follow_a_new_name_and_keep_a_table_from_being_deleted():
    loot = make_table("Gold", name="Loot")
    campaign = with_tables(make_campaign(), make_table("A wreck with [loot]"), loot)
    with pytest.raises(Refusal, match="“Sky” calls this table"):
        delete_table(campaign, loot)
    assert with_table(campaign, replace(loot, name="Cargo"), loot).encounter_tables[0].rows[0].text.endswith("[Cargo]")


def test_a_table_taken_from_another_campaign_brings_what_it_needs():
    sky = make_table("[Loot]", weather=("sand",), region=Region.of([(1, 0)]))
    source = add_kind(make_campaign(), WeatherKind(kind="sand", name="Sand"))
    source = with_tables(source, sky, make_table("Gold", name="Loot"))
    here = add_kind(make_campaign(), WeatherKind(kind="sand", name="Sand", speed=-10))
    taken = decode(encode(borrow_tables(with_tables(here, make_table("Tin", name="Loot")), source, (sky,))))
    assert [(table.name, table.rows[0].text) for table in taken.encounter_tables] == [
        ("Loot", "Tin"),
        ("Sky", "[Loot 2]"),
        ("Loot 2", "Gold"),
    ]
    sand = taken.weather_kinds[1].kind
    assert (taken.encounter_tables[1].weather, taken.encounter_tables[1].region) == ((sand,), NOWHERE)
    assert delete_kind(taken, sand).encounter_tables[1].rolled == "called"


def test_every_sample_row_rolls_all_its_dice_and_calls():
    tables = decode(encode(take_tables(make_campaign(), sample_tables(), sample_tables()))).encounter_tables
    assert tables == sample_tables()
    for row in (row for table in tables for row in table.rows):
        assert not re.search(r"\[|d[0-9]|×", TableThrow(Roller(1), tables).filled(row.text))
