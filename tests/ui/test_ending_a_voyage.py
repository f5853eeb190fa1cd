"""What the GM is offered when a voyage is over, or cannot start."""

from tests.builders import ACE, make_campaign


def test_plotting_on_says_that_the_voyage_went_to_the_journal(start):
    gm = start(make_campaign(crew=(ACE,)))
    gm.fly("Ctrl+End")
    gm.press("C")
    gm.click_hex((1, 0))
    assert len(gm.campaign.journal) == 1 and "journal" in gm.toast


def test_refuelling_in_port_is_no_reason_to_end_a_voyage(start):
    gm = start(make_campaign(crew=(ACE,)))
    gm.fly("Ctrl+End")
    gm.press("Return", "Shift+G", "Return")
    assert gm.card is None and gm.campaign.ship.fuel_oz == 300
    gm.press("Space")
    assert gm.toast.startswith("Plot a course first")
    gm.press("C")
    gm.click_hex((0, 0))
    gm.fly("Ctrl+End")
    assert gm.card.title.text() == "Arrived" and len(gm.campaign.journal) == 1


def test_a_card_offers_only_what_would_help(start):
    gm = start(make_campaign(crew=(ACE,), fuel_oz=1, tank_oz=9))
    gm.fly()
    assert list(gm.card.buttons) == ["End the voyage", "Refuel"]
