from dataclasses import replace

import pytest

from airship_gui.campaign.archive import keep_result, past_zones, with_clock
from airship_gui.campaign.edits.borrowing import borrow
from airship_gui.campaign.edits.kind_edits import add_kind, change_kind, delete_kind, swap_with_next
from airship_gui.campaign.files.storage import load, save
from airship_gui.campaign.playing.rewinding import reopen_last_voyage, rewind
from airship_gui.campaign.table import roll_groups
from airship_gui.errors import Refusal
from airship_gui.exports.logs import as_markdown, logbook
from airship_gui.rules.dice import Dice
from airship_gui.rules.weather import Weather
from airship_gui.rules.weather_kinds import MOST_KINDS, Effect, WeatherCheck, WeatherKind
from airship_gui.text.rules import explain
from airship_gui.voyage import actions
from airship_gui.world.route_limits import RouteLimits
from tests.builders import ACE, acted, asking, events, flown, log_text, make_campaign, make_zone, to_prompt

HURT = Effect(Dice(1, 4), 50)
SAND = WeatherKind(
    kind="sand",
    name="Sand",
    speed=-10,
    reaches_ground=True,
    has_ef=True,
    check=WeatherCheck(skill="piloting", dc=99, every="hour", fail=HURT),
)
MANA = WeatherKind(kind="mana", name="Mana", check=WeatherCheck(die=Dice(1, 6), fails_on=6, fail=HURT))
EDITS = {
    "deleted": lambda campaign: delete_kind(campaign, "sand"),
    "harmless": lambda campaign: change_kind(campaign, WeatherKind(kind="sand", name="Haze")),
    "a wind": lambda campaign: change_kind(campaign, replace(MANA, kind="sand", name="Sand", blows=True)),
}


def sandy():
    zones = make_zone(Weather("sand", ef=1), 1, 2, ends_hour=20), make_zone(Weather("mana"), 1)
    campaign = make_campaign("....", zones, crew=(ACE,))
    return replace(campaign, weather_kinds=(SAND, MANA), route_limits=RouteLimits(avoid=("sand", "mana")))


def lines_under_way(campaign):
    return [at for at, line in enumerate(campaign.voyage.log) if not line.state.outcome]


def reopened(campaign, folder):
    save(campaign, path := folder / "game.airship")
    return load(path)


@pytest.mark.parametrize("edit", EDITS.values(), ids=EDITS)
def test_a_kind_can_be_edited_at_any_line_of_a_voyage(edit, tmp_path):
    whole = flown(sandy())
    assert events(whole, "sand") and events(whole, "damage")
    for line in lines_under_way(whole):
        edited = reopened(edit(rewind(whole, line)), tmp_path)
        ended = flown(edited)
        assert ended.voyage.state.outcome == "arrived"
        assert len(events(ended, "mana")) == len(events(whole, "mana"))
        assert all(log_text(ended))
        assert "Wren" in as_markdown(logbook(ended, ended.voyage, players=True))


@pytest.mark.parametrize("edit", EDITS.values(), ids=EDITS)
@pytest.mark.parametrize("kept", [False, True])
def test_a_voyage_flown_before_an_edit_rewinds_to_any_line(edit, kept, tmp_path):
    whole = flown(sandy())
    edited = reopened(edit(keep_result(whole) if kept else whole), tmp_path)
    edited = reopen_last_voyage(edited) if kept else edited
    for line in lines_under_way(whole):
        ended = flown(reopened(rewind(edited, line), tmp_path))
        assert ended.voyage.state.outcome == "arrived"
        assert len(events(ended, "mana")) == len(events(whole, "mana"))


@pytest.mark.parametrize("edit", EDITS.values(), ids=EDITS)
def test_a_kind_can_be_edited_while_it_threatens_a_ship_on_the_ground(edit, tmp_path):
    campaign = replace(sandy(), zones=(make_zone(Weather("sand", ef=1), 0),))
    waiting = to_prompt(acted(campaign, actions.hold, 60))
    assert waiting.voyage.state.threat
    assert flown(reopened(edit(waiting), tmp_path)).voyage.state.outcome == "arrived"


def test_deleting_a_kind_takes_it_from_past_weather_limits_and_dice(tmp_path):
    later = with_clock(asking(sandy(), "sand", "damage"), 30)
    assert [zone.weather.kind for zone in past_zones(later)] == ["sand"]
    deleted = with_clock(reopened(delete_kind(later, "sand"), tmp_path), 6)
    assert [zone.weather.kind for zone in deleted.zones] == ["mana"]
    assert (deleted.route_limits.avoid, deleted.table.asks) == (("mana",), ("damage",))


def test_past_zones_gain_the_wind_that_their_kind_gains(tmp_path):
    edited = with_clock(EDITS["a wind"](with_clock(sandy(), 30)), 6)
    assert reopened(edited, tmp_path).zones[0].weather == Weather("sand", "average", 270)


def test_a_new_kind_never_takes_over_a_deleted_one_in_the_log():
    again = add_kind(delete_kind(flown(sandy()), "sand"), replace(MANA, name="Sand"))
    assert again.weather_kinds[-1].kind == "sand_2"
    assert explain(again.book, "weather:sand").title == "Sand"


def test_a_table_that_rolls_every_weather_check_rolls_a_new_one():
    campaign = make_campaign()
    assert "mana" in add_kind(asking(campaign, *roll_groups(campaign.book.kinds)), MANA).table.asks
    assert add_kind(asking(campaign, "lightning"), MANA).table.asks == ("lightning",)


@pytest.mark.parametrize("swaps", [1, 2, 3])
def test_each_check_is_made_once_wherever_the_kinds_are_reordered(swaps, tmp_path):
    def checks(campaign):
        return len(events(campaign, "sand")), len(events(campaign, "mana"))

    assert swap_with_next(sandy(), 0).weather_kinds == (MANA, SAND)
    swapped = whole = flown(sandy())
    for _ in range(swaps):
        swapped = swap_with_next(swapped, 0)
    for line in lines_under_way(whole):
        assert checks(flown(rewind(reopened(swapped, tmp_path), line))) == checks(whole)


def test_borrowed_kinds_keep_clear_of_names_in_use_and_come_only_once(tmp_path):
    theirs = replace(SAND, speed=-30), MANA, replace(MANA, kind="x", name="Fog")
    taken = reopened(borrow(sandy(), theirs), tmp_path)
    named = [(kind.name, kind.speed) for kind in taken.weather_kinds]
    assert named == [("Sand", -10), ("Mana", 0), ("Sand 2", -30), ("Fog 2", 0)]
    assert borrow(taken, theirs).weather_kinds == taken.weather_kinds


def test_borrowing_past_the_limit_is_refused():
    with pytest.raises(Refusal, match="at most 50"):
        borrow(sandy(), [replace(MANA, name=f"Mana {number}x") for number in range(MOST_KINDS)])
