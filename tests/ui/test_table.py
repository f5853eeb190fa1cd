"""Prompts, the GM's actions, ships and house rules, through the window."""

from dataclasses import replace

from airship_gui.rules.rulebook import Rules
from airship_gui.world.ships import Person
from tests.builders import ACE, ICING, MAGE, STORM, asking, make_campaign, make_field, make_zone, to_prompt, vortex


def hurried(start, campaign):
    gm = start(campaign)
    gm.hurry()
    return gm


def test_run_to_the_next_hex_hour_roll_and_the_end(start):
    gm = hurried(start, make_campaign("......", [make_zone(STORM, 3)], crew=(ACE,), speed=80))
    gm.fly("N")
    assert (gm.campaign.state.hex, gm.campaign.clock) == ((1, 0), 360 + 45)
    gm.fly("H")
    assert gm.campaign.clock == 420
    gm.fly("L")
    assert "Lightning" in gm.words(gm.card) and "83% miss · 17% strike" in gm.words(gm.card)
    gm.fly("Ctrl+End")
    assert (gm.campaign.voyage.state.outcome, gm.campaign.clock) == ("arrived", 360 + 5 * 45)


def test_pause_holds_the_clock_and_a_run_is_one_undo_step(start, qtbot):
    gm = start(make_campaign("." * 12, crew=(ACE,)))
    before = gm.campaign
    gm.press("Space")
    qtbot.waitUntil(lambda: gm.campaign.clock > 365)
    assert gm.window.toolbar.fly.text() == "Pause"
    gm.press("Space")
    paused = gm.campaign
    qtbot.wait(60)
    assert gm.campaign is paused and gm.window.toolbar.fly.text() == "Fly"
    gm.press("Ctrl+Z")
    assert gm.campaign is before


def test_undo_does_not_reroll_but_flying_again_does(start):
    gm = hurried(start, make_campaign("." * 9, [make_zone(STORM, *range(9))], crew=(ACE,), hull=900))
    gm.fly("Ctrl+End")
    first = gm.log
    gm.press("Ctrl+Z")
    gm.fly("Ctrl+End")
    assert gm.log == first
    gm.push("Fly again")
    gm.wait_for_pause()
    assert gm.log != first and gm.log[0] == first[0] and not gm.campaign.journal


def test_lethal_damage_waits_for_the_gm_and_can_be_edited(start):
    gm = hurried(start, asking(make_campaign("...", [make_zone(STORM, 1)], crew=(ACE,), hull=3), "lightning"))
    gm.fly()
    gm.answer("1")
    assert "That wrecks the ship" in gm.words(gm.card) and gm.campaign.ship.hull == 3
    gm.answer("2")
    assert (gm.campaign.voyage.state.outcome, gm.campaign.ship.hull) == ("arrived", 1)


def test_a_prompt_takes_a_total_a_bonus_or_a_ruling(start):
    gm = hurried(start, asking(make_campaign("....", rules=Rules(), crew=(ACE,)), "hazards", "maneuvers"))
    gm.fly()
    gm.answer("00")
    assert "Hazard: Equipment failure | d100: 100" in gm.log
    gm.press("Ctrl+Z")
    gm.answer("50")
    gm.type("db")
    gm.enter("4")
    gm.answer("18 3")
    assert "d20: 18 and 3 (disadvantage) + 30 + 4 bonus = 37" in "".join(gm.log)
    gm.fly()
    gm.answer("1")
    gm.type("t")
    gm.answer("9")
    assert gm.campaign.voyage.state.outcome == "crashed"


def test_a_stall_waits_and_a_boost_saves_the_ship(start):
    gm = hurried(start, make_campaign("....", [make_zone(ICING, 1, 2)], crew=(ACE,)))
    gm.fly()
    assert gm.card.title.text() == "Close to stalling"
    gm.answer()
    assert gm.card.title.text() == "The ship is coming down"
    gm.push("Boost", gm.card)
    gm.enter("20")
    assert "ice 2" in gm.window.flight_panel.gauges.conditions.reading and gm.card is None
    gm.press("Shift+I")
    gm.fly()
    assert gm.campaign.voyage.state.outcome == "arrived"


def test_turning_back_from_a_vortex(start):
    gm = hurried(
        start, make_campaign("....", [make_zone(vortex(5), 2)], [make_field(0)], crew=(Person("Ada", piloting=10),))
    )
    gm.fly()
    assert list(gm.card.buttons) == ["Fly on"], "Ada is hurt, which pauses play"
    gm.answer()
    gm.press("2")
    gm.fly()
    state = gm.campaign.voyage.state
    assert (state.outcome, state.hex, state.elapsed) == ("arrived", (0, 0), 180), "turning does not end the lost hour"


def test_each_action_is_logged_and_undone(start):
    crew = (ACE, replace(MAGE, piloting=2))
    gm = hurried(start, make_campaign("......", crew=crew, cargo_lb=300))
    gm.fly("N")
    before = gm.campaign
    for key, typed, line in (
        ("Shift+D", "7", "Damage: 7 to the hull"),
        ("Shift+J", "100", "Jettisoned 100 lb"),
        ("Shift+P", "", "Bram takes the helm"),
        ("Shift+G", "2", "Refuelled | 2 oz, 296 aboard"),
        ("Shift+S", "\t50", "Fuel set to 50"),
        ("Shift+C", "30", "Collision"),
    ):
        gm.press(key)
        gm.enter(typed)
        assert any(each.startswith(line) for each in gm.log[len(before.voyage.log) :]), gm.log[-2:]
        gm.press("Ctrl+Z")
        assert gm.campaign is before
    gm.press("Shift+J")
    gm.enter("301")
    assert "only 300 lb" in gm.words(gm.card)
    gm.press("Esc", "Shift+E")
    assert "engine off" in gm.window.flight_panel.gauges.conditions.reading
    gm.press("Shift+E")
    gm.fly("Shift+L")
    assert gm.card.title.text() == "On the ground"


def test_a_grounded_ship_is_repaired_with_its_parts_logged(start):
    gm = hurried(start, asking(make_campaign(crew=(ACE, MAGE), needs_repair=True, price_gp=8000), "repair", "time"))
    gm.fly()
    assert "equipment failure" in gm.words(gm.card)
    gm.push("Repair", gm.card)
    gm.answer("2 3")
    gm.answer("16")
    assert "Parts bought | 2,000 gp" in gm.log and not gm.campaign.ship.needs_repair
    assert gm.campaign.voyage.log[-1].state.clock >= 360 + 5 * 60


def test_the_ship_editor_adds_up_as_the_gm_types(start):
    gm = start(make_campaign(speed=70))
    gm.press("Ctrl+E")
    dialog = gm.dialog
    gm.fill(dialog.cargo, 160)
    gm.push("Add a person")
    assert dialog.sum.text() == "Airspeed 70 − 10 for load = 60"
    gm.push("OK")
    assert gm.window.flight_panel.gauges.speed.reading == "70 − 10 for load = 60"
    gm.click(gm.window.flight_panel.gauges.speed)
    assert "printed, with a ruling" in gm.words() and "Our ruling: Only whole steps count" in gm.words()


def test_an_editor_left_alone_changes_nothing(gm):
    before = gm.campaign
    for at in range(len(before.zones)):
        gm.click_row(gm.named("Zones"), at)
        gm.press("F2")
        gm.push("OK")
    for at in range(len(before.airfields)):
        gm.click_row(gm.named("Airfields"), at)
        gm.press("F2")
        gm.push("OK")
    for path in (("Course", "Ship and crew"), ("Edit", "House rules"), ("Edit", "Dice and"), ("Edit", "Campaign")):
        gm.menu(*path)
        gm.push("OK")
    assert gm.campaign is before


def test_a_ship_added_in_mid_voyage_leaves_the_other_under_way(start):
    gm = hurried(start, make_campaign(crew=(ACE,)))
    gm.fly("N")
    gm.menu("Course", "Add a ship")
    gm.press("Down", "Return")
    gm.push("Add ship")
    wren, added = gm.campaign.ships
    assert gm.campaign.ship == added and [voyage.ship_id for voyage in gm.campaign.moving] == [wren.id]
    gm.choose_ship("Wren")
    gm.menu("Course", "Delete the ship")
    assert "is under way" in gm.toast and len(gm.campaign.ships) == 2


def test_house_rules_reject_nonsense_show_differences_and_change_the_voyage(start):
    gm = start(make_campaign(crew=(ACE,)))
    gm.menu("Edit", "House rules")
    dialog = gm.dialog
    gm.fill(dialog.search, "d%")
    gm.fill(gm.named("d% row: uneventful"), "1-50")
    gm.push("OK")
    assert dialog.isVisible() and "gap at 51" in dialog.problem.text() and "usually 1–75" in gm.words()
    gm.push("Reset all")
    gm.fill(dialog.search, "hex takes")
    gm.fill(gm.named("Minutes a hex takes, times ground speed"), 1800)
    gm.push("OK")
    assert gm.campaign.rules.house == {"hex_effort": 1800}
    gm.fly("Ctrl+End")
    assert gm.campaign.voyage.state.elapsed == 90


def test_a_waiting_roll_follows_the_gms_edits(start):
    gm = start(to_prompt(make_campaign(crew=(ACE, replace(MAGE, piloting=2)))))
    assert "Ada rolls d20 + 30" in gm.words(gm.card)
    gm.press("Shift+P", "Return")
    assert "Bram rolls d20 + 2" in gm.words(gm.card)


def test_generated_weather_goes_beneath_the_gms_own(gm):
    own = gm.campaign.zones
    gm.press("Ctrl+G", "Return")
    assert len(gm.campaign.zones) > len(own) and gm.campaign.zones[-len(own) :] == own


def test_the_journal_shows_a_past_voyage_with_its_track(start):
    gm = hurried(start, make_campaign(crew=(ACE,)))
    gm.fly("Ctrl+End")
    log = gm.log
    gm.press("Return")
    records = gm.window.flight_panel.records
    records.tabBar().setFocus()
    gm.press("Right", "Right")
    gm.click_row(records.journal.voyages.list, 0)
    assert gm.canvas.scene.tracks == (((0, 0), (1, 0), (2, 0), (3, 0)),)
    assert [f"{row.title} | {row.detail}" for row in records.journal.log.rows] == log
