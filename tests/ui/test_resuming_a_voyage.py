"""A whole arc at the table, with the clock and the fuel worked out here."""

from dataclasses import replace

from airship_gui.ui.flight.roll_card import RollCard
from tests.builders import PILOT, make_campaign, make_field, make_ship, make_zone, vortex


def test_a_voyage_is_saved_at_a_roll_resumed_rewound_and_followed_by_another(start, tmp_path):
    campaign = make_campaign("......", [make_zone(vortex(1), 2)], [make_field(0), make_field(5, 320)])
    gm = start(replace(campaign, ships=(make_ship((0, 0), (3, 0), fuel_oz=60, crew=(PILOT,)),)))

    def clock_and_fuel():
        return gm.window.flight_panel.clock.text(), gm.campaign.ship.fuel_oz

    # The first evening: the table rolls everything, and pirates come at minute 15.
    gm.press("Ctrl+D")
    gm.push("Ask for all")
    gm.push("OK")
    gm.hurry()
    gm.press("M")
    gm.answer("15")
    assert "Ada rolls d20 + 9" in gm.words(gm.card) and "5 − 2 for speed 60 = 3" in gm.words(gm.card)
    gm.enter("21")
    assert "A d20 has no 21" in gm.words(gm.card)
    gm.answer("11")
    assert clock_and_fuel() == ("Day 1, 06:15", 60 - 3)
    gm.press("Shift+B")
    gm.enter("20")
    assert clock_and_fuel() == ("Day 1, 06:15", 60 - 3 - 3)
    gm.press("Shift+F")
    gm.enter("50")
    assert clock_and_fuel() == ("Day 1, 06:20", 54), "50 rounds of 6 seconds, inside the paid hour"
    gm.press("Shift+B")
    gm.enter("0")
    # 45 minutes of the first hex are left, which crosses 07:00. The vortex check comes on entering the next.
    gm.fly()
    assert clock_and_fuel() == ("Day 1, 07:05", 51)
    gm.enter("5")
    assert "Vortex check: failed · Ada | d20: 5 + 9 = 14 vs DC 15" in gm.log
    gm.answer("4 6")
    assert gm.campaign.ship.hull == 190 and gm.campaign.ship.crew[0].damage == 10
    assert list(gm.card.buttons) == ["Try again", "Turn back", "Land here"]
    gm.answer()
    assert clock_and_fuel() == ("Day 1, 08:05", 48) and isinstance(gm.card, RollCard)
    gm.press("Ctrl+S")
    gm.choose_file(tmp_path / "arc.airship")
    gm.press("Ctrl+Q")

    # The second evening resumes at that very roll. The players forgot their inspiration, so it is rewound.
    gm = start(tmp_path / "arc.airship")
    gm.hurry()
    assert "Vortex check" in gm.words(gm.card) and clock_and_fuel() == ("Day 1, 08:05", 48)
    gm.enter("2")
    gm.enter("9 9")
    assert gm.campaign.ship.hull == 172
    failed = max(at for at, line in enumerate(gm.log) if line.startswith("Vortex check"))
    gm.click_row(gm.window.flight_panel.records.log, failed)
    assert "As printed: Check Piloting" in gm.words()
    gm.push("To before this roll")
    assert gm.campaign.ship.hull == 190 and len(gm.log) == failed
    gm.fly()
    assert clock_and_fuel() == ("Day 1, 08:05", 48)
    gm.type("a")
    gm.answer("2 17")
    # At half speed the hex takes two hours, with another check between them.
    assert clock_and_fuel() == ("Day 1, 09:05", 45)
    gm.type("p")
    gm.wait_for_pause()
    assert clock_and_fuel() == ("Day 1, 11:05", 39) and "Landing" in gm.words(gm.card)
    gm.answer("12")
    assert gm.card.title.text() == "Arrived"
    gm.press("Return")

    # The third evening: a new voyage from where the last one ended, to a short field.
    gm.press("Shift+W")
    gm.enter("20")
    assert clock_and_fuel() == ("Day 2, 07:05", 39)
    gm.press("C")
    gm.click_hex((5, 0))
    gm.fly()
    gm.answer("10")
    assert clock_and_fuel() == ("Day 2, 09:05", 33)
    assert "Difficult DC: 25" in gm.words(gm.card) and "25% pass · 50% miss · 25% crash" in gm.words(gm.card)
    assert gm.canvas.scene.inset.runway.length_ft == 320
    gm.answer("10")
    assert gm.card.title.text() == "Abort, or keep going?" and "Abort: 50% land · 50% crash" in gm.words(gm.card)
    gm.answer()
    gm.answer("3")
    # Going around for 3 + 1 minutes starts a third hour of fuel.
    assert clock_and_fuel() == ("Day 2, 09:09", 30)
    gm.answer("16")
    voyage = gm.campaign.voyage
    assert (voyage.state.outcome, voyage.state.elapsed, voyage.state.fuel_used) == ("arrived", 124, 9)
    assert gm.campaign.ship.hull == 190 and gm.campaign.ship.hex == (5, 0) and len(gm.campaign.journal) == 1
