"""Weather can be hidden from the players as it is made."""

from tests.builders import make_campaign


def test_a_secret_storm_is_secret_from_its_first_hex(start):
    gm = start(make_campaign("." * 8))
    gm.press("W")
    gm.click_hex((1, 0))
    gm.push("Hidden from the players")
    gm.drag((5, 0), (6, 0))
    assert [zone.hidden for zone in gm.campaign.zones] == [False, True]


def test_generated_weather_can_be_secret(gm):
    painted = gm.campaign.zones
    gm.press("Ctrl+G")
    gm.push("Hidden from the players")
    gm.push("Generate")
    assert {zone.hidden for zone in gm.campaign.zones if zone not in painted} == {True}
