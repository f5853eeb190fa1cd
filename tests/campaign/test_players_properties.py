"""What the players are shown, over random campaigns: no secret changes it, and the caches never go stale."""

from dataclasses import replace
from random import Random

import pytest

from airship_gui.campaign.archive import keep_result
from airship_gui.campaign.campaign import Campaign, Fog, without_item
from airship_gui.campaign.players.view import PlayersView, players_campaign
from airship_gui.campaign.playing import play, rewinding
from airship_gui.campaign.table import Table
from airship_gui.hexes.areas import stroke
from airship_gui.hexes.grid import LAYOUTS
from airship_gui.hexes.region import Region
from airship_gui.rules.dice import Roller
from airship_gui.rules.weather import Weather
from airship_gui.world.hex_map import Place, Way
from airship_gui.world.notes import Note
from airship_gui.world.zones import Drift, Zone
from tests.builders import (
    ACE,
    GROUPS,
    ICING,
    MAGE,
    STORM,
    flown,
    log_text,
    make_field,
    make_map,
    make_ship,
    painted,
    vortex,
    wind,
)

WEATHERS = STORM, ICING, vortex(0), vortex(5), Weather("fog"), wind("average", 270), wind("strong", "cross")
SEEDS = range(30)
# Across the corner where four chunks of terrain meet.
NEAR = range(56, 72)


def some_hex(random):
    return random.choice(NEAR), random.choice(NEAR)


def some_patch(random, grid):
    return stroke(grid, some_hex(random), some_hex(random), random.randint(0, 2))


def some_zone(random, grid, id, hidden):
    starts = random.choice((0, 0, 8, 12))
    return Zone(
        id=id,
        name=f"{'SECRET' if hidden else 'Zone'} {id}",
        weather=random.choice(WEATHERS),
        runs=some_patch(random, grid),
        hidden=hidden,
        starts_hour=starts,
        ends_hour=random.choice((None, starts + 9)),
        drift=random.choice((None, Drift(random.randrange(360), random.choice((1, 3))))),
    )


def some_campaign(seed):
    random = Random(seed)
    land = make_map(*["".join(random.choices("...nsf~", k=72)) for _ in range(8)] * 9, layout=LAYOUTS[seed % 4])
    grid, (start, end) = land.grid, ((57, random.choice(NEAR)), (70, random.choice(NEAR)))
    on_course, names = grid.line(start, end)[1:-1], {True: "SECRET", False: "Open"}
    flags = [True, False] * 2
    land = replace(
        land,
        places=tuple(Place(names[flag], some_hex(random), hidden=flag) for flag in flags),
        ways=tuple(
            Way("road", tuple(grid.line(start, (71, row))), names[flag], flag) for row, flag in enumerate(flags, 60)
        ),
    )
    fields = zip((start, end), random.sample(flags, 2), strict=True)
    return Campaign(
        map=land,
        zones=tuple(some_zone(random, grid, f"zone-{at}", flag) for at, flag in enumerate(flags * 2)),
        airfields=tuple(make_field(hex[0], row=hex[1], name=names[flag], hidden=flag) for hex, flag in fields),
        notes=tuple(
            Note(id=f"note-{at}", hex=random.choice(on_course), text=names[flag], hidden=flag)
            for at, flag in enumerate(flags)
        ),
        ships=(make_ship(start, end, crew=(ACE, MAGE)), make_ship(some_hex(random), id="other")),
        table=Table(hidden_rolls=tuple(random.sample(list(GROUPS), random.choice((0, 0, 3))))),
        fog=Fog(seed % 3 > 0, random.randint(0, 2), some_patch(random, grid)),
        dice=Roller(seed),
    )


def afresh(campaign):
    return PlayersView()(campaign)


def moments(campaign):
    """Before the voyage, at each of its rolls, decisions and warnings, and once it is in the journal."""
    yield campaign
    for _ in range(60):
        prompt = play.pending_prompt(campaign)
        options = getattr(prompt, "options", None)
        campaign = play.choose(campaign, next(iter(options))) if options else play.run(campaign, "roll").campaign
        yield campaign
        if not campaign.under_way:
            yield keep_result(campaign)
            return


def with_other_secrets(campaign, random):
    """The same to the players: all that is hidden is renamed, and all under the fog is changed."""
    land, seen = campaign.map, afresh(campaign).fog.revealed

    def renamed(things, key="name"):
        return tuple(replace(thing, **{key: "Renamed"}) if thing.hidden else thing for thing in things)

    land = replace(land, places=renamed(land.places), ways=renamed(land.ways))
    zones = renamed(campaign.zones)
    if campaign.fog.enabled:
        unseen = stroke(land.grid, (60, 60), (66, 66), 12) - seen
        spot = random.choice(list(unseen))
        land = replace(
            land,
            terrain=land.terrain.painted(unseen, "volcano"),
            places=(*land.places, Place("New", spot)),
            ways=(*land.ways, Way("river", (spot, land.grid.neighbours(spot)[0]))),
        )
        grown = (zone if zone.drift else replace(zone, runs=zone.runs | unseen) for zone in zones)
        zones = (*grown, Zone(id="new", weather=STORM, runs=unseen))
    airfields, notes = renamed(campaign.airfields), renamed(campaign.notes, "text")
    return replace(campaign, map=land, zones=zones, airfields=airfields, notes=notes, dice=Roller(999))


@pytest.mark.parametrize("seed", SEEDS)
def test_no_secret_is_in_it_or_changes_it_at_any_moment_of_a_voyage(seed):
    random = Random(seed)
    for at, campaign in enumerate(moments(some_campaign(seed))):
        shown = players_campaign(campaign)
        if at % 3 and campaign.under_way:
            continue
        assert shown == afresh(campaign)
        assert shown == afresh(with_other_secrets(campaign, random))
        text = repr(shown)
        secret_ids = [thing.id for thing in (*campaign.zones, *campaign.airfields, *campaign.notes) if thing.hidden]
        assert not [secret for secret in ("SECRET", *secret_ids) if secret in text]


@pytest.mark.parametrize("seed", SEEDS)
def test_a_hidden_zone_ahead_on_the_course_changes_nothing(seed):
    random, campaign = Random(seed), some_campaign(seed)
    minutes = random.randrange(400)
    without = flown(campaign, minutes)
    ahead = Region.of(campaign.world.path[without.voyage.state.path_index + 1 :])
    trap = Zone(id="trap", weather=random.choice(WEATHERS), runs=ahead, hidden=True)
    assert afresh(flown(replace(campaign, zones=(*campaign.zones, trap)), minutes)) == afresh(without)


@pytest.mark.parametrize("seed", SEEDS)
def test_what_the_crew_must_notice_is_all_there(seed):
    campaign = flown(some_campaign(seed))
    shown = players_campaign(campaign)
    true, told = campaign.voyage, shown.voyage
    assert (told.track, told.hull_damage, told.state.outcome) == (true.track, true.hull_damage, true.state.outcome)
    assert told.ship_at(len(told.log) - 1).hull == shown.world.ship.hull == campaign.ship.hull
    assert (shown.state.hex, shown.state.fuel, shown.clock) == (campaign.state.hex, campaign.state.fuel, campaign.clock)
    plain = "entered", "fuel", "iced", "thawed", "took_off", "landed", "camp", "forced", "ended"
    assert [(line.event.kind, line.state.clock) for line in told.log if line.event.kind in plain] == [
        (line.event.kind, line.state.clock) for line in true.log if line.event.kind in plain
    ]
    assert len(log_text(shown)) == len(told.log)


def edited(campaign, random):
    land, fog, patch = campaign.map, campaign.fog, some_patch(random, campaign.map.grid)
    zone = random.choice(campaign.zones)
    edits = (
        lambda: replace(campaign, fog=replace(fog, revealed=fog.revealed ^ patch)),
        lambda: replace(campaign, fog=replace(fog, enabled=not fog.enabled)),
        lambda: replace(campaign, map=replace(land, terrain=land.terrain.painted(patch, "ice"))),
        lambda: painted(campaign, replace(zone, hidden=not zone.hidden)),
        lambda: painted(campaign, replace(zone, runs=patch)),
        lambda: replace(campaign, zones=without_item(campaign.zones, zone.id) or (zone,)),
        lambda: replace(campaign, table=Table(hidden_rolls=(random.choice(list(GROUPS)),))),
        lambda: play.run(campaign, "end", campaign.clock + random.randrange(200)).campaign,
        lambda: play.run(campaign, "end", campaign.clock + random.randrange(200)).campaign,
        lambda: rewinding.rewind(campaign, random.randrange(len(campaign.voyage.log))) if campaign.voyage else campaign,
    )
    return random.choice(edits)()


@pytest.mark.parametrize("seed", range(12))
def test_the_cached_answer_is_the_fresh_one_through_edits_flights_and_undos(seed):
    random, history = Random(seed), [some_campaign(seed)]
    for _ in range(50):
        campaign = random.choice(history) if random.random() < 0.15 else edited(history[-1], random)
        history.append(campaign)
        shown, grid = players_campaign(campaign), campaign.map.grid
        assert shown == afresh(campaign)
        seen = shown.fog.revealed if campaign.fog.enabled else stroke(grid, (36, 36), (36, 36), 80)
        visible = (zone for zone in campaign.zones if not zone.hidden and zone.holds_at(campaign.clock))
        cuts = (zone.region_at(grid, campaign.clock) & seen for zone in visible)
        assert [zone.runs for zone in shown.zones] == [cut for cut in cuts if cut]


def test_a_frame_of_flight_keeps_every_other_part_the_same_object():
    campaign = flown(some_campaign(1), 6)
    before, after = players_campaign(campaign), players_campaign(flown(campaign, 7))
    assert after.clock == before.clock + 1
    for part in ("map", "zones", "airfields", "notes", "ships", "fog", "journal"):
        assert getattr(after, part) is getattr(before, part), part
    assert after.voyage.log is before.voyage.log


def test_an_edit_that_the_players_cannot_see_gives_the_very_same_object():
    campaign = flown(some_campaign(1), 200)
    assert players_campaign(campaign) is players_campaign(with_other_secrets(campaign, Random(1)))


def test_lifting_fog_touches_only_the_chunk_under_the_brush():
    campaign = some_campaign(1)
    lifted = replace(campaign.fog, revealed=campaign.fog.revealed | Region.of([(3, 68)]))
    before, after = players_campaign(campaign), players_campaign(replace(campaign, fog=lifted))
    old, new = before.map.terrain.chunks, after.map.terrain.chunks
    assert [key for key in new if new[key] is not old[key]] == [(0, 1)]
    assert after.zones is before.zones
    assert after.map.ways is before.map.ways
