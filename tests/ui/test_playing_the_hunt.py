"""The fourth sample, played over two evenings."""

from dataclasses import replace

from airship_gui.campaign.players.view import players_campaign
from airship_gui.rules.dice import Roller
from tests.builders import events


def title(gm):
    return gm.card.title.text() if gm.card else ""


def play_until(gm, words):
    """Gives every other card its usual answer."""
    for _ in range(40):
        if words in title(gm):
            return
        gm.fly("Return" if gm.card else "Space")
    raise AssertionError(f"no card said “{words}”: {gm.log[-5:]}")


def ships_known(gm):
    return [ship.name for ship in players_campaign(gm.campaign).ships]


def test_the_party_is_caught_rewinds_and_gets_away(start, tmp_path):
    gm = start()
    gm.menu("File", "Open a sample", "The hunt")
    gm.settle_files()
    # A sample has fresh dice each time, and a test needs known ones.
    gm.session.open(replace(gm.campaign, dice=Roller(4)))
    gm.hurry()

    # The first evening ends with red sails astern.
    assert ships_known(gm) == ["Honest Penny"]
    play_until(gm, "Sighted Shrike")
    assert "It pursues Honest Penny." in gm.card.text.text() and ships_known(gm) == ["Honest Penny"]
    gm.push("Show and wait", gm.card)
    assert ships_known(gm) == ["Honest Penny", "Shrike"]
    sighted = gm.campaign
    gm.fly("H")
    gm.press("Ctrl+S")
    gm.choose_file(tmp_path / "hunt.airship")
    saved, log = gm.campaign, gm.log
    assert len(saved.moving) == 2 and saved.clock > sighted.clock
    gm.press("Ctrl+Q")

    # On the second they hold their course, and are caught.
    gm = start(tmp_path / "hunt.airship")
    gm.hurry()
    assert (gm.campaign, gm.log) == (saved, log)
    play_until(gm, "Met Shrike")
    gm.push("Fight", gm.card)
    gm.enter("10")
    assert [each.log[-1].event.other.name for each in gm.campaign.voyages] == ["Shrike", "Honest Penny"]

    # The GM lets them think again, and the silver goes over the side.
    gm.click_row(
        gm.window.flight_panel.records.log, next(at for at, row in enumerate(gm.log) if "Sighted Shrike" in row)
    )
    gm.push("Rewind to here")
    gm.wait_for_pause()
    assert (gm.campaign.clock, gm.campaign.ships, gm.campaign.voyages) == (
        sighted.clock,
        sighted.ships,
        sighted.voyages,
    )
    gm.press("Shift+J")
    gm.enter("200")
    assert gm.campaign.ship.cargo_lb == 0
    play_until(gm, "An encounter")
    met = events(gm.campaign, "encounter")[-1].note
    gm.fly("4")
    play_until(gm, "Arrived")
    assert gm.campaign.ship.hex == (30, 9) and not events(gm.campaign, "meeting")
    assert len(events(gm.campaign, "encounter")) > 1
    assert [event.note for event in events(players_campaign(gm.campaign), "encounter")] == [met]
