"""The flight briefing."""

import pickle
import re
from dataclasses import replace

import pytest

from airship_gui.bundled import MAPS
from airship_gui.campaign.edits.ship_edits import plot
from airship_gui.campaign.files.storage import load
from airship_gui.campaign.playing import play
from airship_gui.exports.briefing import BriefingOptions, briefing, briefing_pdf
from airship_gui.exports.markup import Text, heading_row, row, table
from airship_gui.exports.pages import Drawings, Handout
from airship_gui.planning.odds.odds import find_odds
from airship_gui.rules.rulebook import Rules
from airship_gui.world.ships import Person, Wait
from tests.builders import PILOT, STORM, flown, make_campaign, make_field, make_table, make_zone, to_prompt, with_tables
from tests.exports.reading import page_texts
from tests.voyage.random_campaigns import random_campaign


def words(campaign, **order):
    return " ".join(page_texts(briefing(campaign, BriefingOptions(voyages=500, **order))))


def short_field():
    return make_campaign(airfields=[make_field(0), make_field(3, 320)])


def test_it_gives_the_plan_the_odds_and_both_runways():
    campaign = short_field()
    text, odds = words(campaign), find_odds(campaign.state, campaign.world, 500)
    assert "arrives at Field 3 (0401) on Day 1, 09:00" in text and "18 mi" in text and "Ada" in text
    assert f"Arrived {odds.share('arrived'):.0%} ±" in text and "From 500 unattended voyages" in text
    assert "Takeoff at Field 0 (0101)" in text and "Normal 400 ft: needs 80 more" in text
    # Piloting +9 reaches 25 on a 16 or more.
    assert "Routine DC: 10 Difficult DC: 25 Each try: 25% land" in text


@pytest.mark.parametrize(("paper", "points"), [("a4", (595, 842)), ("letter", (612, 792))])
def test_the_paper_is_the_one_asked_for(paper, points):
    pdf = briefing_pdf(short_field(), BriefingOptions(paper=paper, voyages=50))
    boxes = re.findall(rb"/MediaBox \[0 0 ([\d.]+) ([\d.]+)\]", pdf)
    assert {(float(width), float(height)) for width, height in boxes} == {points}


@pytest.mark.parametrize(("players", "header"), [(False, "GM'S COPY"), (True, "PLAYERS' COPY")])
def test_a_long_course_flows_over_pages_that_each_say_whose_they_are(players, header):
    campaign = make_campaign("." * 95, [make_zone(STORM, 40, 41)], night="fly")
    pages = page_texts(briefing(campaign, BriefingOptions(players, voyages=50)))
    assert len(pages) >= 3
    assert all(header in page and f"Page {at} of {len(pages)}" in page for at, page in enumerate(pages, 1))
    assert all("Fuel left" in page for page in pages if "090°" in page)
    rows = re.findall(r"(\d\d)01 090° (?:thunderstorm )?60 Day", " ".join(pages))
    assert [int(column) for column in rows] == list(range(2, 96))


def test_a_very_long_course_lists_only_the_hexes_that_matter():
    text = words(make_campaign("." * 400, [make_zone(STORM, 200)], night="fly", fuel_oz=2000))
    assert re.findall(r"(\d{3})001 090° (?:thunderstorm )?60 Day", text) == ["201", "202", "400"]


def test_a_stop_has_its_landing_and_its_takeoff():
    campaign = make_campaign(".....", airfields=[make_field(2)])
    text = words(campaign.with_ship(campaign.ship.plotted([(0, 0), (2, 0), (4, 0)], [(2, 0)])))
    calls = ["Takeoff at 0101", "Landing at Field 2", "Takeoff at Field 2", "Landing at 0501"]
    assert re.findall(r"(?:Takeoff|Landing) at (?:Field 2|\d+)", text) == calls


def test_the_main_risk_is_given_but_hidden_weather_is_no_part_of_the_players():
    campaign = make_campaign(zones=[make_zone(STORM, 2, hidden=True)], hull=3)
    assert "chance to arrive. Main risk: wrecked by the thunderstorm at 0301" in words(campaign)
    assert "100% chance to arrive." in words(campaign, players=True)
    assert words(campaign, players=True) == words(make_campaign(hull=3), players=True)


@pytest.mark.parametrize(("night", "said"), [("camp", "Camps after"), ("dawn", "Camps from dusk"), ("fly", "Flies on")])
def test_it_says_how_nights_are_spent(night, said):
    assert f"Nights {said}" in words(make_campaign(night=night))


def test_a_doomed_course_is_warned_of():
    text = words(make_campaign("...~", fuel_oz=3))
    assert "Warnings" in text and "The tank runs dry" in text and "No voyage arrives" in text
    assert "No legal landing: it is water, with no airfield" in text


def test_under_way_it_starts_from_where_the_ship_is():
    text = words(flown(make_campaign("......", crew=(Person("Ace", piloting=30),)), 150))
    assert "Wren is under way on Day 1, 08:30" in text and "Takeoff at" not in text


@pytest.mark.parametrize("preset", ["5e", "modern"])
def test_every_preset_has_its_runways(preset):
    assert "Landing at Field 3" in words(replace(short_field(), rules=Rules(preset)))


def test_with_no_ship_or_no_course_it_says_so():
    campaign = make_campaign()
    assert "no ship in this campaign" in words(replace(campaign, ships=()))
    for waypoints in ([], [(1, 1)]):
        text = words(campaign.with_ship(campaign.ship.plotted(waypoints)))
        assert "Wren has no course plotted" in text and "Ada" in text and "Odds" not in text


def test_names_stay_text():
    name = '<b>x</b> =1+1 &amp; * </table> <img src="0">'
    campaign = make_campaign(crew=(PILOT, Person(name)))
    text = words(replace(campaign.with_ship(replace(campaign.ship, name=name)), name=name))
    assert f"{name} sets out" in text and f"Ship {name}" in text and f"{name} 0 lb" in text


def test_a_long_word_does_not_push_its_table_off_the_page():
    handout = briefing(make_campaign(crew=(PILOT, Person("W" * 200))), BriefingOptions(voyages=50))
    lines = re.findall("W{9,}[W\u200b]*", page_texts(handout)[0])
    assert "".join(lines).count("W") == 200 and max(map(len, lines)) < 70


@pytest.mark.parametrize("path", sorted(MAPS.glob("*.airship")), ids=lambda path: path.stem)
def test_the_shipped_campaigns_fit_their_pages(path):
    assert 2 <= briefing(load(path), BriefingOptions(paper="letter", voyages=100)).page_count <= 4


@pytest.mark.parametrize("repeated", [False, True])
def test_a_heading_is_never_left_at_the_foot_of_a_page(repeated):
    heading, first, found_on = heading_row("Heading", 1), row([Text("First")]), set()
    for height in range(900, 990, 3):
        drawings = Drawings()
        above = f"<p>{drawings.add(10, height, lambda painter: None)}</p>"
        section = table([first], heading) if repeated else table([heading, first])
        pages = page_texts(Handout("Title", False, "a4", above + section, drawings))
        assert all(("Heading" in page) == ("First" in page) for page in pages), height
        found_on |= {at for at, page in enumerate(pages) if "First" in page}
    assert found_on == {0, 1}


@pytest.mark.parametrize("seed", range(12))
def test_any_campaign_at_any_moment_has_a_briefing_that_another_process_can_make(seed):
    campaign = random_campaign(seed)
    campaign = play.run(campaign, "end", campaign.clock + 25 * seed).campaign if seed % 3 else to_prompt(campaign)
    sent = pickle.loads(pickle.dumps(replace(campaign)))
    assert campaign.ship.name in words(sent, players=bool(seed % 2))


@pytest.mark.parametrize("aloft", [False, True])
def test_a_wait_is_in_the_nav_log_and_one_on_the_ground_among_the_runways(aloft):
    campaign = make_campaign(airfields=[make_field(1, name="Mill")])
    text = words(plot(campaign, [(0, 0), (1, 0), (3, 0)], waits=[Wait((1, 0), 11, aloft)]))
    assert f"wait {'aloft' if aloft else 'on the ground'} until Day 1, 11:00" in text
    assert ("Landing at Mill (0201) Day 1, 07:00" in text) == ("Takeoff at Mill (0201) Day 1, 11:00" in text) != aloft


def test_only_the_gm_is_told_how_many_encounters_to_expect():
    campaign = with_tables(short_field(), make_table())
    assert "Expect about 3.0 encounters." in words(campaign)
    assert "encounter" not in words(campaign, players=True)
