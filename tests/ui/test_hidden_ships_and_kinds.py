"""A hidden ship, and a hidden zone of the campaign's own weather, change nothing that the players are given."""

from dataclasses import replace

import pytest

from airship_gui.campaign.campaign import Fog
from airship_gui.campaign.edits.ship_edits import select_ship
from airship_gui.campaign.players.view import players_campaign
from airship_gui.campaign.table import Table
from airship_gui.exports.logs import as_chat, log_file, logbook
from airship_gui.rules.dice import Dice
from airship_gui.rules.weather import Weather
from airship_gui.rules.weather_kinds import Effect, WeatherCheck, WeatherKind
from tests.builders import ACE, flown, log_text, make_campaign, make_ship, make_zone, painted, to_prompt
from tests.campaign.test_several_ships import launched
from tests.exports.test_secrets import DRAWN, EXPORTS
from tests.ui.test_player_window import seen

HOSTILE = Effect(Dice(1, 4), speed_percent=50)


def plain(fog=False):
    return replace(make_campaign("." * 8, crew=(ACE,), speed=120), fog=Fog(fog, 1))


def with_raider(campaign, hidden=True):
    """It crosses the players' course."""
    raider = make_ship((3, 1), (2, 0), (7, 2), id="raider", name="Raider", crew=(ACE,), hidden=hidden)
    return launched(campaign, raider)


def with_miasma(campaign, *columns, id="miasma", hidden=True):
    check = WeatherCheck(every="hour", name=f"{id} check", skill="arcana", dc=15, fail=HOSTILE)
    kind = WeatherKind(kind=id, name=id, speed=-10, check=check, sight=-1, perception="disadvantage", no_camp=True)
    zone = make_zone(Weather(id), *columns, hidden=hidden)
    return painted(replace(campaign, weather_kinds=(kind,), table=Table(hidden_rolls=(id,))), zone)


def with_secrets(fog, hidden=True):
    return flown(with_raider(with_miasma(plain(fog), 5, 6, hidden=hidden), hidden), 70)


def players_files(campaign):
    book = logbook(campaign, campaign.voyage_of("wren"), True)
    logs = log_file(book, ".md"), log_file(book, ".csv"), as_chat(book)
    return [*logs, *(EXPORTS[kind](campaign, True) for kind in DRAWN)]


@pytest.mark.parametrize("fog", [False, True])
@pytest.mark.parametrize("selected", ["wren", "raider"])
def test_the_players_view_and_exports_are_as_if_they_were_not_there(qapp, fog, selected):
    without, secret = flown(plain(fog), 70), select_ship(with_secrets(fog), selected)
    assert players_campaign(secret) == players_campaign(without) != players_campaign(with_secrets(fog, hidden=False))
    # The first picture loads the fonts, which are traced a little differently that once.
    players_files(without)
    assert players_files(secret) == players_files(without)


@pytest.mark.parametrize("selected", ["wren", "raider"])
def test_so_is_the_player_window(start, selected):
    def shown(campaign):
        gm = start(campaign)
        gm.push("Player window")
        gm.qtbot.waitExposed(gm.window.players)
        gm.qtbot.waitUntil(lambda: bool(gm.window.players.arrival.text()))
        return seen(gm)

    without = shown(flown(plain(), 70))
    assert shown(select_ship(with_secrets(False), selected)) == without != shown(with_secrets(False, hidden=False))


def test_a_hidden_kind_that_the_ship_flies_through_is_felt_and_never_named():
    campaign = with_miasma(plain(), 1, 2)
    assert "miasma" not in repr(players_campaign(to_prompt(flown(campaign, 0))))
    for minutes in range(0, 300, 20):
        assert "miasma" not in repr(players_campaign(flown(campaign, minutes)))
    done = flown(campaign)
    assert "miasma" in repr(done.voyage)
    assert sum(line.startswith("Damage") for line in log_text(players_campaign(done))) >= 2
    assert players_campaign(done).clock == done.clock > flown(plain()).clock
