"""A packed voyage or batch of weather that is damaged is refused when it is wanted, and the rest still works."""

import json
import tracemalloc

import pytest

from airship_gui.campaign.archive import moment_of, with_clock
from airship_gui.campaign.files.file_format import decode, encode
from airship_gui.campaign.playing.rewinding import reopen_last_voyage
from airship_gui.errors import Refusal
from tests.campaign.files import GONE, changed, lived_in, packed, unpacked

AT_REST = json.dumps(json.loads(lived_in()) | {"voyages": []})


def with_packed(key, text):
    campaign = decode(changed(f"{key}.-1.packed", text, json.loads(AT_REST)))
    assert decode(encode(campaign)) == campaign
    return campaign


def changed_inside(key, path, value):
    return with_packed(key, packed(changed(path, value, unpacked(json.loads(AT_REST)[key][-1]["packed"])).decode()))


def test_a_sound_past_comes_back():
    campaign = decode(AT_REST.encode())
    assert not with_clock(campaign, 6).past_weather
    assert reopen_last_voyage(campaign).voyage == campaign.journal[-1].voyage


@pytest.mark.parametrize(
    ("path", "value"),
    [("0.zone.weather.kind", "hail"), ("0.zone.weather.strength", GONE), ("0.zone.starts_hour", True), ("0", GONE)],
)
def test_weather_that_could_not_be_flown_or_saved_stays_in_the_past(path, value):
    campaign = changed_inside("past_weather", path, value)
    with pytest.raises(Refusal, match="damaged"):
        with_clock(campaign, 6)


@pytest.mark.parametrize(
    ("path", "value"), [("0.log.3.state.hex", [99, 0]), ("0.log.0.ship.id", "other"), ("0.log", []), ("0", GONE)]
)
def test_a_voyage_that_makes_no_sense_is_neither_shown_nor_reopened(path, value):
    campaign = changed_inside("journal", path, value)
    with pytest.raises(Refusal, match="damaged"):
        moment_of(campaign, campaign.journal[-1].voyage, 0)
    with pytest.raises(Refusal, match="damaged"):
        reopen_last_voyage(campaign)


@pytest.mark.parametrize("text", ["", "no base64", "é" * 600, packed("[" * 100_000), packed("{}")], ids=len)
def test_text_that_holds_no_voyage(text):
    campaign = with_packed("journal", text)
    with pytest.raises(Refusal, match="damaged"):
        reopen_last_voyage(campaign)


@pytest.mark.parametrize("items", [500_000, 10_000_000])
def test_a_little_text_cannot_fill_the_memory(items):
    campaign = with_packed("journal", packed("[" + "{}," * items + "{}]"))
    tracemalloc.start()
    with pytest.raises(Refusal, match="damaged"):
        reopen_last_voyage(campaign)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 100 << 20
