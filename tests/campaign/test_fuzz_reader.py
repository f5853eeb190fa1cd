"""A mangled campaign is either refused in one clear line, or can be flown, read, rewound and saved.

FUZZ_SECONDS=600 runs for that long, from a random seed, in place of the quick seeded round.
"""

import json
import os
import random
import time
from contextlib import suppress
from dataclasses import replace
from itertools import count

import pytest

from airship_gui.campaign.archive import moment_of, with_clock
from airship_gui.campaign.files.file_format import decode, encode
from airship_gui.campaign.files.schema import json_schema
from airship_gui.campaign.past import whole_voyage
from airship_gui.campaign.players.view import players_campaign, players_record
from airship_gui.campaign.playing import play, rewinding
from airship_gui.errors import Refusal
from airship_gui.rules.dice import Roller
from airship_gui.rules.rulebook import default_entries
from airship_gui.text.log import word
from tests.campaign.files import FORMAT_1, lived_in, packed, unpacked

SECONDS = float(os.environ.get("FUZZ_SECONDS", 0))
QUICK_ROUNDS = 400
# A fuzzed wait can last for years; this much of a voyage is enough to meet what the file set up.
MOST_MINUTES = 20_000
NUMBERS = [0, 1, 2, 3, 5, 19, -1, 0.5, "1/3", 100, -100, 360, 10_000, 10**6, 6 * 10**7, 10**9, 10**400, 1e-300, 1e308]
ODDITIES = [None, True, False, "", " ", "\ud800", "\0", "{x}", "é" * 200, "100d100", "d1", float("nan"), [], {}, [[]]]
# Set by hand to its very ceiling, one of these has nowhere to count to, and the next save is rightly refused.
RUNNING_TOTALS = ("clock_hour: should be from 0 to 100,000,000", "fuel_used:", "position:", ".ice:", "kept_going:")
SHAPES = [json_schema(), *json_schema()["$defs"].values()]


def slots(tree):
    for key, item in tree.items() if isinstance(tree, dict) else enumerate(tree):
        yield tree, key
        if isinstance(item, dict | list):
            yield from slots(item)


def plausible(dice, shape):
    """A value that the schema allows or nearly does, since those get furthest."""
    shape = dice.choice(shape.get("anyOf", [shape]))
    if "$ref" in shape:
        shape = json_schema()["$defs"][shape["$ref"].rpartition("/")[2]]
        keys = [key for key in shape["properties"] if key in shape.get("required", ()) or dice.random() < 0.2]
        return {key: plausible(dice, shape["properties"][key]) for key in keys}
    if "prefixItems" in shape:
        return [dice.randrange(4) for _ in shape["prefixItems"]]
    if "items" in shape:
        return [plausible(dice, shape["items"]) for _ in range(dice.randrange(4))]
    if "minimum" in shape:
        return dice.choice([shape["minimum"], shape["maximum"], dice.choice(NUMBERS), dice.randrange(900)])
    return dice.choice(shape.get("enum") or ([True, False] if shape.get("type") == "boolean" else ODDITIES))


def mutate(dice, tree):
    voyages = tree.get("voyages") or [tree.get("voyage") or {}]
    roots = [tree, tree["ships"], tree["zones"], [tree["rules"]], [each.get("state") for each in voyages]]
    roots += [tree[key] for key in ("weather_kinds", "calendar", "journal", "past_weather") if key in tree]
    every = list(slots(dice.choice(roots))) or [(tree, "name")]
    parent, key = dice.choice(every)
    kind = dice.random()
    if kind < 0.1:
        del parent[key]
    elif kind < 0.2:
        other, other_key = dice.choice(every)
        parent[key] = json.loads(json.dumps(other[other_key]))
    elif kind < 0.35:
        parent[key] = json.loads(json.dumps(dice.choice(NUMBERS + ODDITIES)))
    elif kind < 0.5:
        rule, entry = dice.choice(list(default_entries().items()))
        value = dice.choice([*NUMBERS, "100d100", "d1"])
        is_table = isinstance(entry.value, dict)
        tree["rules"]["house"][rule] = {dice.choice(list(entry.value)): value} if is_table else value
    elif isinstance(parent, dict):
        keys = next((shape["properties"] for shape in SHAPES if parent.keys() <= shape["properties"].keys()), {})
        for key in dice.sample(list(keys), min(len(keys), dice.randint(1, 2))):
            parent[key] = json.loads(json.dumps(plausible(dice, keys[key])))


def mangled(dice, sample):
    if dice.random() < 0.15:
        at, other = dice.randrange(len(sample)), dice.randrange(len(sample))
        patch = dice.choice([b"", dice.randbytes(1), sample[other : other + 30]])
        return sample[:at] + patch + sample[at + dice.choice([0, 1, 30, len(sample)]) :]
    tree = json.loads(sample)
    if dice.random() < 0.4:
        del tree["voyage" if "voyage" in tree else "voyages"]
    past = [entry for entry in (*tree["journal"], *tree.get("past_weather", ())) if "packed" in entry]
    for entry in past:
        entry["packed"] = unpacked(entry["packed"])
    for _ in range(dice.randint(1, 3)):
        try:
            mutate(dice, tree)
        except (KeyError, TypeError, AttributeError, IndexError):
            break  # An earlier change took away the part that this one was for.
    for entry in past:
        if isinstance(entry.get("packed"), list):
            entry["packed"] = packed(json.dumps(entry["packed"]))
    return json.dumps(tree).encode()


def gone_back(campaign, dice):
    """Into the past, which is checked only as it is unpacked, and so may still be refused."""
    if campaign.voyage and dice.random() < 0.3:
        return rewinding.rewind(campaign, dice.randrange(len(campaign.voyage.log)))
    if campaign.voyages:
        return campaign
    return rewinding.reopen_last_voyage(campaign) if dice.random() < 0.5 else with_clock(campaign, 6)


def look_at(campaign, voyage, dice):
    assert all(word(line, campaign.map, campaign.book).tone for line in voyage.log)
    players_record(campaign, voyage)
    moment = moment_of(campaign, voyage, dice.randrange(len(voyage.log)))
    moment.state.speeds(moment.world)


def use(campaign, dice):
    assert decode(encode(campaign)) == campaign
    players_campaign(campaign)
    with suppress(Refusal):
        campaign = gone_back(campaign, dice)
    if campaign.is_placed:
        campaign = replace(campaign, dice=campaign.dice or Roller())
        campaign = play.run(campaign, "end", campaign.clock + MOST_MINUTES).campaign
    for voyage in campaign.every_voyage:
        with suppress(Refusal):
            look_at(campaign, whole_voyage(voyage), dice)
    try:
        data = encode(campaign)
    except Refusal as refusal:
        assert any(total in str(refusal) for total in RUNNING_TOTALS), refusal
    else:
        assert decode(data) == campaign


def seeds():
    if not SECONDS:
        yield from range(QUICK_ROUNDS)
    end, fresh = time.monotonic() + SECONDS, count(random.randrange(10**12))
    while time.monotonic() < end:
        yield next(fresh)


@pytest.mark.parametrize("make_sample", [FORMAT_1.read_bytes, lived_in], ids=["format 1", "format 2"])
def test_mangled_campaigns_are_refused_clearly_or_work(make_sample):
    sample, opened, refused = make_sample(), 0, 0
    for seed in seeds():
        dice = random.Random(seed)
        try:
            try:
                campaign = decode(mangled(dice, sample))
            except Refusal as refusal:
                message, refused = str(refusal), refused + 1
                assert message.isprintable() and message.endswith((".", "?")) and len(message) < 700, message
            else:
                opened += 1
                use(campaign, dice)
        except Exception as error:
            error.add_note(f"The fuzzer's seed was {seed}.")
            raise
    print(f"{opened:,} opened, {refused:,} refused")
    assert min(opened, refused) > (opened + refused) / 10
