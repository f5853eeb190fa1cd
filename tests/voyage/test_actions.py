"""The GM's actions, and the awkward moments at which they come."""

from fractions import Fraction
from functools import cache

import pytest

from airship_gui.campaign.files.file_format import decode, encode
from airship_gui.campaign.playing import play
from airship_gui.errors import Refusal
from airship_gui.rules.rulebook import Rules
from airship_gui.voyage import actions, steering
from airship_gui.voyage.ramming import collision, ram
from airship_gui.world.ships import Person
from tests.builders import (
    ACE,
    ICING,
    MAGE,
    START,
    STORM,
    acted,
    events,
    flown,
    log_text,
    make_campaign,
    make_field,
    make_ship,
    make_zone,
    scripted,
    summary,
    vortex,
)

HIT = collision(Rules().book, 60, 20, "head-on", "larger")
CREW = ACE, MAGE, Person("Cleo", piloting=25)


def voyage(land="....", *zones, **options):
    return make_campaign(land, zones, **{"crew": CREW, "cargo_lb": 100} | options)


def turned(campaign):
    return acted(campaign, steering.turn_back, campaign.voyage.track if campaign.voyage else [])


@cache
def moments():
    short = voyage("..", airfields=[make_field(1, 300)])
    return {
        "parked": voyage(),
        "takeoff roll": scripted(voyage()),
        "mid-hex": flown(voyage(), 80),
        "vortex roll": scripted(voyage("...", make_zone(vortex(0), 1)), "pass"),
        "damage roll": scripted(voyage("...", make_zone(STORM, 1)), "pass", "fail"),
        "blown": scripted(voyage("...", make_zone(vortex(0), 1)), "pass", "fail", 5),
        "falling": scripted(voyage("...", make_zone(ICING, 1), speed=45), "pass", "fail"),
        "day's end": scripted(voyage("." * 15), "pass"),
        "camp": flown(voyage("." * 15), 800),
        "abort or not": scripted(short, "pass", "miss"),
        "go-around": flown(scripted(short, "pass", "miss", "abort"), 61),
        "stuck": scripted(voyage(".~"), "pass"),
        "repair": flown(acted(voyage(needs_repair=True), actions.repair), 30),
        "ended": flown(voyage()),
    }


ALOFT = ("mid-hex", "vortex roll", "blown", "falling", "day's end")
ACTIONS = {
    "replot": ((steering.replot, [(0, 2)]), "replotted", ()),
    "wait": ((actions.hold, 90), "wait", ()),
    "fight": ((actions.fight_rounds, 3), "fight", ()),
    "boost": ((actions.set_boost, 20), "boost", ()),
    "damage": ((actions.damage, 5, True, [1]), "damaged", ()),
    "jettison": ((actions.change_cargo, -100), "cargo", ()),
    "swap pilots": ((actions.swap_pilot, 2), "pilot", ()),
    "set": ((actions.set_figure, "clock", 5000), "set", ()),
    "ram": ((ram, HIT, 10), "collision", ()),
    "refuel": ((actions.refuel,), "refuelled", ("parked", "repair")),
    "stop the engine": (
        (actions.set_engine, False),
        "engine",
        ("parked", "takeoff roll", "camp", "abort or not", "go-around", "stuck", "repair", "ended"),
    ),
}


@pytest.mark.parametrize("name", [*ACTIONS, "land here", "de-ice", "turn back"])
def test_each_action_at_each_moment_is_logged_saves_and_flies_on_or_is_refused(name):
    action, kind, refused = {
        **ACTIONS,
        "land here": ((steering.land_here,), "land_here", moments().keys() - ALOFT),
        "de-ice": ((actions.de_ice,), "deiced", moments().keys() - {"falling"}),
        "turn back": (None, "turned_back", ("parked", "takeoff roll", "damage roll", "repair")),
    }[name]
    refusals = set()
    for moment, campaign in moments().items():
        try:
            after = acted(campaign, *action) if action else turned(campaign)
        except Refusal:
            refusals.add(moment)
            continue
        assert len(events(after, kind)) == 1, moment
        assert decode(encode(after)) == after, moment
        assert summary(flown(after))[0], moment
    assert refusals == set(refused)


def test_the_turbocharger_in_a_fight_at_minute_15():
    campaign = acted(acted(flown(voyage(), 15), actions.set_boost, 20), actions.fight_rounds, 10)
    assert (campaign.clock, campaign.state.fuel_used, campaign.state.left) == (START + 16, 3 + 3, 45 * 60)
    for bonus in (0, 30, 20):
        campaign = acted(campaign, actions.set_boost, bonus)
    assert [flown(campaign, minute).state.fuel_used for minute in (59, 60)] == [6, 6 + 6]
    assert flown(acted(flown(campaign, 59), actions.set_boost, 0), 60).state.fuel_used == 6 + 3
    assert summary(flown(campaign)) == ("arrived", 16 + Fraction(165 * 60, 80), 18)


def test_a_boost_that_cannot_be_paid_for_is_refused_or_cuts_out():
    with pytest.raises(Refusal, match="needs 3 oz"):
        acted(flown(voyage(fuel_oz=5), 15), actions.set_boost, 20)
    campaign = flown(acted(flown(voyage(fuel_oz=10), 15), actions.set_boost, 20), 61)
    assert (campaign.state.boost, campaign.ship.fuel_oz) == (0, 1)


def test_stopping_refunds_nothing_and_restarting_in_the_paid_hour_is_free():
    stopped = acted(flown(voyage(buoyant=True), 5), actions.set_engine, False)
    restarted = [acted(acted(stopped, actions.hold, wait), actions.set_engine, True).state for wait in (54, 65)]
    assert [(state.fuel_used, state.paid_until - START) for state in restarted] == [(3, 60), (6, 130)]
    assert play.pending_prompt(acted(flown(voyage(), 5), actions.set_engine, False)).reason == "stall"


def test_a_long_fight_in_a_vortex_has_a_check_each_hour():
    campaign = acted(flown(moments()["vortex roll"], 30), actions.hold, 180, fight=True)
    assert (campaign.clock, play.pending_prompt(campaign).kind) == (START + 60, "vortex")
    campaign = flown(acted(campaign, actions.hold, 30))
    assert [line.state.elapsed for line in campaign.voyage.log if line.event in events(campaign, "vortex")] == [
        *range(0, 330, 60)
    ]
    assert summary(campaign)[1] == 120 + 180 + 30 + 60


@pytest.mark.parametrize("moment", ["camp", "repair"])
def test_a_fight_is_part_of_a_camp_or_a_repair(moment):
    before = moments()[moment]
    after = acted(before, actions.hold, 10, fight=True)
    assert (after.clock, summary(flown(after))) == (before.clock + 10, summary(flown(before)))


def test_a_fight_declared_before_the_go_around_is_rolled_is_not_lost():
    campaign = acted(scripted(moments()["abort or not"], "abort"), actions.hold, 20, fight=True)
    assert scripted(campaign, "1").clock == START + 60 + 20


def test_a_ship_that_waits_over_water_until_it_runs_dry_falls():
    campaign = acted(scripted(voyage(".~", fuel_oz=6), "pass"), actions.hold, 600)
    assert (campaign.clock, play.pending_prompt(campaign).kind) == (START + 120, "falling")
    assert summary(flown(turned(acted(campaign, actions.set_figure, "fuel", 99)))) == ("arrived", 60 + 600 + 60, 36)


def test_a_parked_ship_waits_for_nothing_and_stays_down():
    campaign = acted(voyage(), actions.hold, 10**6)
    assert (campaign.clock, campaign.ship.fuel_oz, campaign.state.aloft) == (START + 10**6, 300, False)


@pytest.mark.parametrize(
    ("turns", "minutes", "columns"),
    [
        ([0], 0, [0]),
        ([20], 40, [0]),
        ([80], 160, [0, 1, 0]),
        ([20, 30], 80, [0, 1]),
        ([80, 90, 95], 170, [0, 1, 0]),
        ([140, 170], 180, [0, 1, 2]),
    ],
)
def test_turning_back_flies_the_way_covered_again(turns, minutes, columns):
    campaign = voyage()
    for minute in turns:
        campaign = turned(flown(campaign, minute))
    campaign = flown(campaign)
    assert (summary(campaign)[:2], campaign.voyage.track) == (("arrived", minutes), [(at, 0) for at in columns])


def test_turning_back_makes_no_entry_rolls():
    campaign = turned(flown(voyage("...", make_zone(STORM, 0, 1), hull=999), 20))
    assert len(events(flown(campaign), "lightning")) == 1


def test_landing_here_uses_the_nearer_hex_and_the_ship_may_go_on():
    campaign = scripted(acted(flown(voyage(".n.."), 40), steering.land_here))
    assert play.pending_prompt(campaign).dcs[0].total == 15
    assert summary(flown(scripted(campaign, "pass", "take_off"))) == ("arrived", 180, 9)
    assert scripted(campaign, "pass", "end").ship.hex == (1, 0)
    with pytest.raises(Refusal, match="nowhere to land in 0201"):
        acted(flown(voyage(".~."), 40), steering.land_here)


def test_a_stalled_ship_that_lands_here_cannot_go_around():
    assert not acted(moments()["falling"], steering.land_here).state.maneuver.may_abort


@pytest.mark.parametrize("rescue", [(actions.de_ice,), (actions.set_boost, 10), (actions.set_figure, "speed", 50)])
def test_the_gm_can_save_a_falling_ship(rescue):
    assert summary(flown(acted(moments()["falling"], *rescue)))[0] == "arrived"


def test_a_replot_finishes_the_step_and_may_end_there():
    campaign = moments()["mid-hex"]
    assert summary(flown(acted(campaign, steering.replot, [(2, 0), (2, 2)])))[1] == 240
    assert summary(flown(acted(campaign, steering.replot, []))) == ("arrived", 120, 6)


def test_a_replot_keeps_the_stop_in_the_hex_being_entered():
    campaign = voyage(airfields=[make_field(1)])
    campaign = flown(campaign.with_ship(make_ship((0, 0), (1, 0), (3, 0), stops=((1, 0),), crew=CREW)), 30)
    for end in (3, 2):
        campaign = acted(campaign, steering.replot, [(end, 0)])
    assert (summary(flown(campaign)), len(events(flown(campaign), "refuelled"))) == (("arrived", 180, 6), 1)
    assert summary(flown(acted(campaign, steering.replot, [(2, 0)], ())))[1] == 120


def test_repairs_take_2d4_hours_a_try_and_parts_are_bought_once():
    campaign = voyage(needs_repair=True, price_gp=10_000, purchase_dc=40)
    campaign = scripted(acted(campaign, actions.repair), "1 2", 19)
    assert (campaign.clock, campaign.ship.needs_repair) == (START + 180, True)
    campaign = scripted(acted(campaign, actions.repair), "4 4", 20)
    assert (campaign.clock, campaign.ship.needs_repair, campaign.ship.parts_bought) == (START + 660, False, False)
    assert [line for line in log_text(campaign) if "Parts" in line] == ["Parts bought | 2,500 gp, Purchase DC 35"]


def test_damage_healing_and_ramming():
    campaign = acted(moments()["mid-hex"], actions.damage, 30, crew=[1])
    assert (campaign.ship.hull, [person.damage for person in campaign.ship.crew]) == (170, [0, 30, 0])
    assert acted(campaign, actions.damage, -99, crew=[1]).ship == moments()["mid-hex"].ship
    rammed = acted(campaign, ram, HIT, 25)
    assert (rammed.ship.hull, events(rammed, "collision")[0].amount) == (120, 25)
    assert summary(acted(campaign, ram, HIT, 85))[0] == "wrecked"


@pytest.mark.parametrize(
    ("action", "complaint"),
    [
        ((actions.hold, 0), "above zero"),
        ((actions.hold, 10**6), "at most 30 days"),
        ((actions.hold, 5, False, "x" * 20_001), "A note"),
        ((steering.replot, [(9, 9)]), "leaves the map"),
        ((steering.replot, [(0, 0), (3, 0)] * 2000), "the limit is 10,000"),
        ((actions.swap_pilot, 1), "Bram has no Piloting"),
        ((actions.swap_pilot, 3), "not aboard"),
        ((actions.damage, 5, True, [-1]), "not aboard"),
        ((actions.change_cargo, -101), "only 100 lb"),
        ((actions.set_figure, "clock", START), "cannot be set back"),
        ((actions.set_figure, "hull", Fraction(1, 2)), "whole number"),
        ((actions.repair,), "no equipment failure"),
        ((ram, HIT, -1), "between 0 and"),
    ],
)
def test_a_refusal_says_why(action, complaint):
    with pytest.raises(Refusal, match=complaint):
        acted(moments()["mid-hex"], *action)
