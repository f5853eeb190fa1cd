"""What long stretches of time do to the ships that nobody is flying: patrols, pursuers and parked crews."""

from dataclasses import replace
from functools import cache

from airship_gui.campaign.archive import with_clock
from airship_gui.campaign.days_ahead import with_climate
from airship_gui.campaign.edits.ship_edits import plot
from airship_gui.campaign.files.file_format import decode, encode
from airship_gui.campaign.playing import play, rewinding
from airship_gui.campaign.playing.ashore import pass_days
from airship_gui.rules.calendar import DAY
from airship_gui.rules.dice import Roller
from airship_gui.world.climate import Climate
from tests.builders import ACE, START, flown, make_table, with_tables
from tests.campaign.fleets import PATROL, PURSUE, lines_of, lookout, open_sky, other

HURT = replace(ACE, hit_points=20, damage=20)


def patrolled():
    cutter = other((2, 1), (20, 1), orders=PATROL, night="camp")
    return with_climate(open_sky(cutter), Climate(name="temperate", seed=1))


@cache
def after_weeks(*stretches):
    campaign = flown(patrolled(), 30)
    for weeks in stretches:
        campaign = pass_days(campaign, weeks * 7 * DAY, (4, 8))
    return campaign


def test_a_patrol_keeps_only_its_last_weeks_and_loses_no_line():
    campaign = after_weeks(4, 6)
    patrol = campaign.voyage_of("gull")
    assert 14 * DAY <= campaign.clock - patrol.began <= 29 * DAY
    assert decode(encode(campaign)) == campaign
    parts = [*(entry.voyage for entry in campaign.journal), patrol]
    track = [line.state.hex for part in parts for line in part.log if line.event.kind == "entered"]
    assert len(track) > 400 and track == [(2 + 18 - abs(18 - at % 36), 1) for at in range(1, len(track) + 1)]
    assert patrol == after_weeks(10).voyage_of("gull")


def test_a_patrol_lets_past_weather_be_filed():
    campaign = replace(patrolled(), selected_ship="gull")
    for _ in range(6):
        campaign = play.run(campaign, "end").campaign
    assert campaign.clock == START + 60 * DAY and campaign.past_weather
    assert min(zone.ends_hour for zone in campaign.zones) * 60 > campaign.clock - 30 * DAY


def test_a_rewind_takes_a_patrols_early_weeks_back_out_of_the_journal():
    then = after_weeks(1)
    back = rewinding.rewind(after_weeks(1, 9), len(then.voyage.log) - 1)
    assert (back.journal, back.ships, back.voyage_of("gull")) == ((), then.ships, then.voyage_of("gull"))


def test_a_reset_of_a_long_patrol_leaves_it_where_its_log_opens():
    campaign = replace(after_weeks(10), selected_ship="gull")
    opening = campaign.voyage.log[0].state
    assert opening.path_index and rewinding.reset(campaign, Roller(2)).state.hex == opening.hex


def test_a_pursuer_does_not_meet_its_quarry_anew_when_its_log_is_filed():
    campaign = open_sky(other((3, 4), orders=PURSUE, night="camp"))
    campaign = replace(campaign.with_ship(campaign.ship.plotted([(4, 4)])), selected_ship="gull")
    campaign = decode(encode(flown(campaign, 30 * DAY)))
    assert campaign.journal and not lines_of(flown(campaign, 31 * DAY), "gull", "sighting", "meeting")


def test_while_days_pass_a_pursuer_makes_for_where_the_ship_was():
    campaign = open_sky(other((0, 0), orders=PURSUE, hidden=True), crew=(ACE, lookout(50)))
    later = pass_days(campaign, 3 * DAY, (20, 4))
    assert later.hex_of(later.ships[1]) == (4, 4)
    assert not any(line.event.sighting for voyage in later.voyages for line in voyage.log)
    chased = flown(later, 3 * DAY + 180)
    assert chased.hex_of(chased.ships[1]) == (7, 4)


def test_a_pursuer_that_waits_beside_its_quarry_keeps_each_watch_once():
    campaign = with_tables(open_sky(other((3, 4), orders=PURSUE, night="dawn")), make_table(rolled="camp"))
    campaign = replace(campaign.with_ship(campaign.ship.plotted([(4, 4)])), selected_ship="gull")
    watches = [line.event.total for line in lines_of(flown(campaign, 2 * DAY), "gull", "watch")]
    assert watches == list(range(1, 11)), "from dusk, and the tenth begins 36 hours later"


def test_a_rewind_to_before_a_tow_leaves_out_the_course_plotted_after_it():
    campaign = open_sky()
    back = rewinding.rewind(plot(pass_days(campaign, DAY, (9, 8)), [(9, 8), (2, 2)], []), 0)
    assert back.ship.waypoints == campaign.ship.waypoints and decode(encode(back)) == back


def parked(**rules):
    campaign = open_sky(other((0, 0), orders=None, scripted=False, crew=(HURT,)), end=(23, 4))
    return replace(campaign, rules=replace(campaign.rules, house=rules), clock_hour=8)


def damage(campaign):
    return campaign.ships[1].crew[0].damage


def test_a_parked_crew_rests_when_the_clock_is_set_forward():
    campaign = parked(rest_heals_percent=25)
    assert [damage(with_clock(campaign, hour)) for hour in (2, 15, 16, 24, 500)] == [20, 20, 15, 10, 0]


def test_a_parked_crew_rests_while_another_ship_flies_and_a_rewind_takes_that_back():
    campaign = parked(rest_heals_percent=25)
    whole = flown(campaign)
    assert [line.state.clock for line in lines_of(whole, "gull", "rested")] == [16 * 60, 24 * 60]
    assert damage(whole) == 10 and decode(encode(whole)) == whole
    assert flown(flown(flown(campaign, 601), 700)) == whole
    at_hours = (
        next(at for at, line in enumerate(whole.voyage.log) if line.state.clock >= hour * 60) for hour in (9, 17)
    )
    assert [damage(rewinding.rewind(whole, at)) for at in at_hours] == [20, 15]


def test_the_crew_of_a_ship_that_has_arrived_rests_while_another_flies_on():
    crew = (ACE, replace(HURT, name="Bram"))
    later = flown(open_sky(other((0, 0), (2, 0), scripted=False, crew=crew), end=(23, 4)))
    (arrival,) = later.journal
    assert [line.state.clock for line in lines_of(later, "gull", "rested")] == [arrival.state.clock + 8 * 60]
    assert rewinding.rewind(later, 4).ships[1].crew[1].damage == 20
