"""What happens outside the engine: it is logged, holds play, and changes no flight."""

from dataclasses import replace

import pytest

from airship_gui.campaign.files.file_format import decode, encode
from airship_gui.campaign.players.view import players_campaign
from airship_gui.campaign.playing import play, scheduler
from airship_gui.campaign.playing.happenings import dice_for, held_happening
from airship_gui.campaign.playing.rewinding import rewind
from airship_gui.voyage.events import Event
from tests.builders import events, flown, make_campaign


def omens(moment):
    flight = moment.flight
    if any(event.kind == "entered" for event in moment.step.events):
        occasion = f"omen:{int(flight.state.clock)}"
        (face,), _ = dice_for(flight.dice, occasion).roll(1, 100)
        yield flight, Event("note", note=f"Omen {face}", occasion=occasion, held=True, secret=True)


@pytest.fixture(autouse=True)
def noticing(monkeypatch):
    monkeypatch.setattr(scheduler, "NOTICERS", [omens])


def test_a_happening_holds_play_until_it_is_answered():
    held = play.run(make_campaign()).campaign
    assert play.run(held).campaign.voyage == held.voyage
    answered = play.answer_happening(held, held_happening(held).line.event._replace(held=False))
    assert held_happening(answered) is None
    assert play.run(answered).campaign.clock == held.clock + 60


def test_split_time_and_saves_give_the_unattended_voyage():
    campaign = make_campaign()
    while not (campaign.voyage and campaign.voyage.state.outcome):
        if held := held_happening(campaign):
            campaign = play.answer_happening(campaign, held.line.event._replace(held=False))
        until = campaign.clock + 17
        campaign = decode(encode(play.run(campaign, until=until).campaign))
    assert len(events(campaign, "note")) == 3
    assert campaign.voyage == flown(make_campaign()).voyage


def test_the_flight_and_the_players_view_are_as_without_it(monkeypatch):
    noticed = flown(make_campaign())
    monkeypatch.setattr(scheduler, "NOTICERS", [])
    plain = flown(make_campaign())
    assert replace(noticed, voyages=plain.voyages) == plain
    assert players_campaign(noticed) == players_campaign(plain)


def test_the_players_read_one_that_is_shown():
    held = play.run(make_campaign()).campaign
    event = held_happening(held).line.event
    shown = play.answer_happening(held, event._replace(held=False, secret=False))
    assert events(players_campaign(shown), "note") == [Event("note", note=event.note)]


def test_a_rewind_takes_it_back_and_it_comes_again():
    ended = flown(make_campaign())
    back = rewind(ended, 0)
    assert not events(back, "note")
    assert events(flown(back), "note") == events(ended, "note")
