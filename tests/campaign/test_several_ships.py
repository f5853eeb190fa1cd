"""Several ships on one clock: each flies as it would alone, however time is cut up, saved or taken back."""

from dataclasses import replace
from fractions import Fraction
from random import Random

import pytest

from airship_gui.campaign.archive import keep_result
from airship_gui.campaign.campaign import Fog
from airship_gui.campaign.edits.ship_edits import add_ship, delete_ship, select_ship
from airship_gui.campaign.files.file_format import decode, encode
from airship_gui.campaign.past import whole_voyage
from airship_gui.campaign.playing import play
from airship_gui.campaign.playing.rewinding import reopen_last_voyage, rewind
from airship_gui.voyage import actions
from airship_gui.world.notes import Note
from tests.builders import ACE, GROUPS, START, STORM, acted, asking, flown, make_campaign, make_ship, make_zone
from tests.campaign.fleets import answered
from tests.voyage.random_campaigns import random_campaign

SEEDS = range(12)


def launched(campaign, *ships):
    """With the selected ship and these all setting out at this minute."""
    first = campaign.ship.id
    for ship in (campaign.ship, *ships):
        campaign = play.run(add_ship(campaign, ship), "roll", campaign.clock).campaign
    return select_ship(campaign, first)


def fleet(seed, size=5):
    campaign, pick = replace(random_campaign(seed), fog=Fog(True, 1)), Random(seed).choice
    ships = [
        make_ship(
            *pick([[(0, 0), (7, 0), (0, 0)], [(7, 1), (0, 0)], [(0, 0), (7, 1)]]),
            id=f"ship-{number}",
            speed=pick([45, 55, 70, 95]),
            night=pick(["dawn", "camp", "fly"]),
            crew=(ACE,),
            hidden=number == 2,
        )
        for number in range(1, size)
    ]
    return launched(campaign, *ships)


def played_out(campaign, advance=flown):
    while campaign.moving:
        if not campaign.under_way:
            campaign = replace(campaign, selected_ship=campaign.moving[0].ship_id)
        campaign = advance(campaign)
    return campaign


def logs(campaign):
    """Without the fog, since two ships may come within sight of a hex in the same minute."""
    voyages = map(whole_voyage, campaign.every_voyage)
    return {voyage.ship_id: [line._replace(lifted=None) for line in voyage.log] for voyage in voyages}


def result(campaign):
    return logs(campaign), campaign.ships, campaign.clock, campaign.fog


@pytest.mark.parametrize("seed", SEEDS)
def test_adding_ships_changes_no_others_flight(seed):
    def flights(size):
        logged = logs(played_out(fleet(seed, size))).items()
        return {id: [line for line in log if not line.event.sighting] for id, log in logged}

    five = flights(5)
    assert len(five) == 5
    for size in (1, 3):
        assert flights(size).items() <= five.items()


def test_twins_have_dice_of_their_own_and_keep_them_when_the_first_ship_goes():
    def faces(campaign, id):
        return [line.event.roll.faces for line in logs(campaign)[id] if line.event.roll]

    campaign = make_campaign("." * 8, [make_zone(STORM, *range(8))], crew=(ACE,))
    twin = replace(campaign.ship, id="twin")
    both = played_out(launched(campaign, twin))
    assert faces(both, "wren") != faces(both, "twin")
    assert faces(flown(delete_ship(campaign.with_ship(twin))), "twin") == faces(both, "twin")


@pytest.mark.parametrize("seed", SEEDS)
def test_splitting_time_at_random_minutes_changes_nothing(seed):
    random = Random(seed)

    def a_little(campaign):
        return play.run(campaign, "end", campaign.clock + Fraction(random.randint(1, 700), 7)).campaign

    assert result(played_out(fleet(seed), a_little)) == result(played_out(fleet(seed)))


@pytest.mark.parametrize("seed", range(4))
def test_saving_at_every_prompt_changes_nothing(seed):
    def to_the_next_prompt(campaign):
        campaign = play.run(campaign).campaign
        assert {voyage.state.clock for voyage in campaign.moving} <= {campaign.clock}
        return answered(decode(encode(campaign)))

    assert result(played_out(asking(fleet(seed), *GROUPS), to_the_next_prompt)) == result(played_out(fleet(seed)))


@pytest.mark.parametrize("seed", SEEDS)
def test_a_rewind_restores_every_ship_and_replays_the_same(seed):
    start = select_ship(fleet(seed), "ship-1")
    end = replace(played_out(start), selected_ship="ship-1")
    for line in range(2, len(end.voyage.log) - 1, 5):
        back = rewind(end, line)
        assert decode(encode(back)) == back
        assert result(played_out(back)) == result(end)
        for id, log in logs(back).items():
            if id != "ship-1":
                assert log == [each for each in logs(end)[id] if each.state.clock <= back.clock]
        assert {voyage.state.clock for voyage in back.moving} <= {back.clock}


def two_ships(**other):
    """Wren has seven hours to fly, and Kite two."""
    kite = make_ship((0, 1), (2, 1), **{"id": "kite", "name": "Kite", "crew": (ACE,)} | other)
    return launched(make_campaign("." * 8, crew=(ACE,)), kite)


def test_a_rewind_takes_another_ships_voyage_back_out_of_the_journal():
    kept = select_ship(keep_result(select_ship(flown(two_ships(), 200), "kite")), "wren")
    assert [entry.ship_id for entry in kept.journal] == ["kite"]
    back = rewind(kept, next(at for at, line in enumerate(kept.voyage.log) if line.state.clock == START + 60))
    assert (back.journal, len(back.moving), back.ships[1].fuel_oz) == ((), 2, 294)


def test_a_kept_voyage_can_be_reopened_while_another_ship_flies():
    arrived = select_ship(flown(two_ships(), 200), "kite")
    assert reopen_last_voyage(keep_result(arrived)) == arrived


def test_a_ship_that_needs_the_table_is_selected_with_every_ship_at_that_minute():
    stopped = play.run(replace(two_ships(speed=90), notes=(Note(id="n", hex=(2, 1), text="Smoke"),)))
    campaign = stopped.campaign
    assert (campaign.ship.name, stopped.warning.kind, campaign.clock - START) == ("Kite", "note", 40)
    wren = select_ship(campaign, "wren")
    assert wren.state.progress(wren.world) == pytest.approx(2 / 3)


def test_a_hidden_ship_never_stops_play_unless_it_is_selected():
    stopped = play.run(replace(two_ships(hidden=True), notes=(Note(id="n", hex=(2, 1), text="Smoke"),))).campaign
    assert [voyage.state.outcome for voyage in stopped.voyages] == ["arrived", "arrived"]


def test_the_others_fly_on_while_one_ship_waits():
    waited = acted(flown(two_ships(), 10), actions.hold, 80)
    kite = select_ship(waited, "kite")
    assert (waited.clock - START, kite.state.hex, kite.state.progress(kite.world)) == (90, (2, 1), 0.5)


def test_selecting_another_ship_leaves_a_finished_voyage_to_be_kept_or_flown_again():
    done = flown(two_ships())
    assert select_ship(select_ship(done, "kite"), "wren") == done
