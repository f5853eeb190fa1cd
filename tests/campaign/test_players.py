"""What the players are shown, case by case."""

from dataclasses import replace

import pytest

from airship_gui.campaign.archive import keep_result
from airship_gui.campaign.campaign import Fog
from airship_gui.campaign.players.view import players_campaign, players_record
from airship_gui.campaign.table import Table
from airship_gui.hexes.region import Region
from airship_gui.rules.maneuvers import Orders
from airship_gui.rules.rulebook import Rules
from airship_gui.voyage import actions
from airship_gui.world.hex_map import Place, Way
from airship_gui.world.notes import Note
from airship_gui.world.route_limits import RouteLimits
from airship_gui.world.ships import Course
from airship_gui.world.zones import Drift
from tests.builders import (
    ACE,
    ICING,
    STORM,
    acted,
    events,
    flown,
    log_text,
    make_campaign,
    make_field,
    make_ship,
    make_zone,
    painted,
    scripted,
    vortex,
    wind,
)


def told(campaign):
    return "\n".join(log_text(players_campaign(campaign)))


def hidden(weather, *columns):
    return make_zone(weather, *columns, hidden=True, name="The secret")


def test_the_sky_is_todays_with_no_schedule():
    drifting = make_zone(STORM, -3, -1, 0, drift=Drift(90, 3), ends_hour=50, name="Squall")
    zones = drifting, make_zone(ICING, 2, starts_hour=7), make_zone(vortex(1), 3, ends_hour=6), make_zone(STORM, -9)
    (shown,) = players_campaign(make_campaign(zones=zones)).zones
    assert shown == make_zone(STORM, 1, 2, id=drifting.id, name="Squall")


def test_the_gms_preparations_are_left_out():
    campaign = make_campaign(airfields=[make_field(3, hidden=True)], alternatives=(Course(((0, 0), (1, 1))),))
    course = replace(campaign.ship.course, landing=Orders(speed=35, hazard="equipment_failure", runway=0))
    campaign = replace(campaign.with_ship(replace(campaign.ship, course=course)), route_limits=RouteLimits(most_ef=0))
    shown = players_campaign(flown(campaign, 30))
    assert (shown.dice, shown.route_limits, shown.ship.alternatives) == (None, RouteLimits(), ())
    assert shown.ship.course.landing == Orders(speed=35)
    assert "equipment_failure" not in repr(shown.voyage)
    assert len({line.dice for line in shown.voyage.log}) == 1


def test_choosing_a_hazard_in_flight_leaves_no_line():
    campaign = flown(make_campaign(), 30)
    course = replace(campaign.ship.course, landing=Orders(hazard="air_traffic"))
    ordered = acted(campaign, actions.refit, replace(campaign.ship, course=course))
    assert log_text(ordered)[-1] == "The GM changed the orders"
    assert players_campaign(ordered) == players_campaign(campaign)
    refitted = acted(campaign, actions.refit, replace(campaign.ship, speed=70))
    assert told(refitted).endswith("The GM changed the ship's details")


def test_fog_blanks_the_land_and_cuts_everything_to_what_is_seen():
    campaign = make_campaign("..ffff^^^^", [make_zone(STORM, 1, 2, 3, 4)], [make_field(1), make_field(4)])
    river = Way("river", tuple((column, 0) for column in range(10)))
    land = replace(campaign.map, places=(Place("Near", (1, 0)), Place("Far", (4, 0))), ways=(river,))
    others = make_ship((7, 0), (3, 2), id="seen"), make_ship((4, 0), id="unseen"), make_ship(id="unplaced")
    fog = Fog(True, 1, Region.of([(3, 0), (6, 0), (7, 0)]))
    shown = players_campaign(replace(campaign, map=land, fog=fog, ships=(*campaign.ships, *others)))
    assert "".join(shown.map.terrain[column, 0][0] for column in range(10)) == "ppbfbbmmbb"
    assert [way.hexes for way in shown.map.ways] == [((0, 0), (1, 0)), ((6, 0), (7, 0))]
    assert [thing.name for thing in (*shown.map.places, *shown.airfields)] == ["Near", "Field 1"]
    assert list(shown.zones[0].runs) == [(1, 0), (3, 0)]
    assert [(ship.id, ship.waypoints) for ship in shown.ships] == [("wren", ((0, 0), (9, 0))), ("seen", ((7, 0),))]
    assert shown.fog.revealed == fog.revealed | Region.of([(0, 0), (1, 0), (0, 1)])


def test_a_hidden_storms_damage_is_felt_without_its_cause():
    campaign = scripted(make_campaign(zones=[hidden(STORM, 1)]), "pass", 1, 17, "pass")
    assert "Damage: 17 to the ship and crew" in told(campaign)
    assert not any(sign in told(campaign).lower() for sign in ("lightning", "thunderstorm", "d12"))
    voyage = players_campaign(campaign).voyage
    assert (voyage.hull_damage, voyage.ship_at(len(voyage.log) - 1).hull) == (17, 183)
    assert voyage.track == campaign.voyage.track


def test_a_strike_is_not_betrayed_while_its_damage_waits_or_by_erasing_the_storm():
    struck = scripted(make_campaign(zones=[hidden(STORM, 1)]), "pass", 1)
    assert struck.state.harm
    assert "lightning" not in repr(players_campaign(struck).voyage)
    assert not events(players_campaign(scripted(replace(struck, zones=()), 17)), "damage")


def test_a_log_follows_whether_its_source_is_hidden_now():
    storm = hidden(STORM, 1)
    secretly = flown(make_campaign(zones=[storm]))
    openly = flown(make_campaign(zones=[replace(storm, hidden=False)]))
    assert "Lightning" not in told(secretly)
    assert "Lightning" in told(painted(secretly, replace(storm, hidden=False)))
    assert "Lightning" not in told(replace(secretly, zones=()))
    assert "Lightning" not in told(painted(openly, storm))
    assert "Lightning" in told(replace(openly, zones=()))


def test_a_hidden_wind_is_not_in_the_ground_speed():
    campaign = flown(make_campaign(zones=[replace(hidden(wind("strong", "head"), 1), ends_hour=7)], crew=(ACE,)))
    assert "The wind changes" in "".join(log_text(campaign))
    assert "wind" not in told(campaign)
    assert "Entering 0201 | Ground speed 60, 1 h a hex" in told(campaign)


@pytest.mark.parametrize("is_hidden", [True, False])
def test_a_vortex_is_in_the_state_only_if_it_is_shown(is_hidden):
    campaign = scripted(make_campaign(zones=[make_zone(vortex(1), 1, hidden=is_hidden)]), "pass", "fail", 5)
    state = players_campaign(campaign).state
    assert (state.is_pinned, state.reading is not None) == (not is_hidden, not is_hidden)


def test_ice_is_noticed_without_the_icing():
    campaign = flown(make_campaign(zones=[hidden(ICING, 1)], crew=(ACE,)))
    assert "Ice on the wings" in told(campaign)
    assert "icing" not in told(campaign).lower()


def test_a_landing_at_a_hidden_field_has_neither_its_name_nor_its_dc():
    campaign = flown(make_campaign(airfields=[make_field(3, 300, hidden=True)], crew=(ACE,)))
    assert "Landed at 0401" in told(campaign)
    assert "DC 25" in "".join(log_text(campaign))
    assert "DC 25" not in told(campaign)


def test_notes_are_private_and_one_revealed_later_has_only_its_new_words():
    note = Note(id="note", hex=(1, 0), text="The guide is a spy")
    campaign = acted(flown(replace(make_campaign(), notes=(note,)), 30), actions.damage, 3, note="sabotage")
    assert "3 to the hull" in told(campaign)
    assert not any(word in told(campaign) for word in ("spy", "sabotage", "note"))
    revealed = replace(campaign, notes=(replace(note, text="A guide waves", hidden=False),))
    assert "A note in 0201 | A guide waves" in told(revealed)


def test_hidden_rolls_leave_only_their_consequences():
    campaign = make_campaign(zones=[make_zone(STORM, 1)], rules=Rules(hazards=True))
    campaign = scripted(campaign, "crosswind", 14, 20, 1, 17)
    assert all(sign in told(campaign) for sign in ("Crosswind DC: 14", "DC 14", "3d12"))
    text = told(replace(campaign, table=Table(hidden_rolls=("hazards", "damage"))))
    assert not any(sign in text for sign in ("Crosswind", "DC 14", "3d12"))
    assert all(sign in text for sign in ("Takeoff: passed", "Lightning strikes", "Damage: 17"))


def test_the_journal_is_filtered_and_leaves_out_ships_under_the_fog():
    campaign = keep_result(flown(make_campaign("." * 9, [hidden(STORM, 1, 2)], crew=(ACE,))))
    voyage = campaign.journal[0].voyage
    _, past = players_record(campaign, voyage)
    assert "lightning" not in repr(past)
    assert past.track == voyage.track
    ours = make_ship((0, 2), id="ours")
    fogged = replace(campaign.with_ship(ours), selected_ship="ours", fog=Fog(True))
    assert not players_campaign(fogged).journal
    assert players_record(fogged, voyage) is None


def test_a_campaign_with_no_ship_shows_only_what_is_revealed():
    shown = players_campaign(replace(make_campaign(), ships=(), fog=Fog(True, 2, Region.of([(1, 1), (99, 1)]))))
    assert shown.map.terrain.counts() == {"blank": 11, "plains": 1}
