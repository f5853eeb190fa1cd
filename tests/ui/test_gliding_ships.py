"""Other ships glide on the players' map, and show nothing of where they are bound."""

from itertools import pairwise
from types import SimpleNamespace

import pytest

from airship_gui.campaign.players.view import players_campaign
from airship_gui.campaign.playing import play
from airship_gui.drawing.fleet_layer import other_ships
from airship_gui.ui.players import glides
from tests.campaign.fleets import open_sky, other


@pytest.fixture
def watch(qapp, monkeypatch):
    """Gives the Gull's pose at each frame of a flight at the usual pace, or None before it is seen to move."""

    def watch(campaign, minutes, flying=True):
        gliding, poses, start = glides.Glides(qapp), [], campaign.clock
        for clock in range(start, start + minutes, 2):
            monkeypatch.setattr(glides, "time", SimpleNamespace(monotonic=lambda clock=clock: clock / 80))
            campaign = play.run(campaign, "end", clock).campaign
            gliding.follow(players_campaign(campaign), flying)
            poses.append(gliding.poses().get("gull"))
        return poses

    return watch


def test_a_ship_crosses_each_hex_in_small_steps(watch):
    campaign = open_sky(other((2, 1), (2, 7)))
    poses = [pose for pose in watch(campaign, 200) if pose]
    steps = [after.position[1] - before.position[1] for before, after in pairwise(poses)]
    assert poses[0].position == campaign.map.grid.centre((2, 1))
    assert min(steps) > 0 and max(steps) < 0.05 and sum(steps) > 2
    assert {pose.bearing for pose in poses} == {150, 210}


def test_ships_bound_for_different_places_look_the_same_until_their_hexes_differ(watch):
    straight, turning = (watch(open_sky(other((2, 1), (2, 3), end)), 160) for end in ((2, 7), (8, 3)))
    # They turn after two hours, and are over the next border half an hour later.
    assert straight[:74] == turning[:74] and any(straight[:74])
    assert straight[-1] != turning[-1]


def test_a_ship_that_is_unseen_or_moved_by_an_edit_does_not_glide(watch):
    assert not any(watch(open_sky(other((2, 1), (2, 7), hidden=True)), 100))
    assert not any(watch(open_sky(other((2, 1), (2, 7))), 100, flying=False))


def test_in_the_window_a_ship_glides_on_to_its_hex_after_a_pause(start, qtbot):
    campaign = open_sky(other((20, 1), (20, 7)))
    gm = start(campaign)
    gm.push("Player window")
    players, centre = gm.window.players, campaign.map.grid.centre
    qtbot.waitExposed(players)
    gm.activate()

    def gull():
        return other_ships(players.map.scene)[0][1].position

    gm.press("Space")
    qtbot.waitUntil(lambda: gull() != centre((20, 1)), timeout=20_000)
    gm.press("Space")
    assert centre((20, 1))[1] < gull()[1] < centre((20, 2))[1]
    qtbot.waitUntil(lambda: gull() == centre((20, 2)), timeout=20_000)
