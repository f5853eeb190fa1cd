"""Damaged maps give a campaign that saves and loads, or a refusal. FUZZ_SECONDS=600 runs each for that long."""

import gzip
import itertools
import json
import os
import random
import re
import time

import pytest

from airship_gui.campaign.files.file_format import decode, encode
from airship_gui.errors import Refusal
from airship_gui.importers.conversion import report, to_campaign
from tests.importers import samples

SECONDS = float(os.environ.get("FUZZ_SECONDS", 0))
QUICK_ROUNDS = 150
CHUNKS = [{"x": -4, "y": 1, "width": 3, "height": 2, "data": samples.packed(samples.GIDS, "zstd")}]
INHERITING = (
    '<group opacity="0.5" tintcolor="#80ffffff"><objectgroup><object template="realm.dat" gid="1" x="9" y="9">'
    '<properties><property name="a"><properties><property name="gm" value="1"/></properties></property></properties>'
    "</object></objectgroup></group>"
)
SEEDS = {
    "worldographer": [samples.worldographer(samples.WORLD_THINGS)],
    "tiled": [
        samples.tmx(samples.tile_layer() + samples.TILED_THINGS),
        samples.tmx(tilesets='<tileset firstgid="1" source="realm.dat"/>'),
        samples.tmx(samples.tile_layer() + INHERITING),
        samples.tiled_json(),
        samples.tiled_json({"chunks": CHUNKS, "encoding": "base64", "compression": "zstd"}, infinite=True),
    ],
    "text_mapper": [samples.TEXT_MAP, f"```text-mapper\noption coordinates-format {{X}}.{{Y}}\n{samples.TEXT_MAP}```"],
    "azgaar": [json.dumps(samples.azgaar()), json.dumps(samples.azgaar_cells())],
}
ODD_VALUES = [
    *["0", "-1", "1", "2", "0.5", "1e-320", "2001", "99999999", "-99999999", "4294967296", "1e999", "NaN"],
    *["null", "true", "[]", "{}", "[[]]", "[0]", "٣", "²", "🐉"],
    *['""', '"x"', '"\\ud800"', "\\ud800", "\\u0000", "&#0;", "&#1;", "\x00", "", " ", "\n", "9" * 5000, "é" * 300],
]
TOKEN = re.compile(r'-?[\d.]+|"[^"<>]*"|\w+|\[[^\[\]]*\]|<[^<>]*/>')


def mutated(text, dice):
    for _ in range(dice.choice([1, 1, 1, 2, 4])):
        spans = [match.span() for match in TOKEN.finditer(text)] or [(0, 0)]
        (start, end), (other_start, other_end) = dice.choice(spans), dice.choice(spans)
        odd = dice.choice(ODD_VALUES)
        new = dice.choice([odd, odd, f'"{odd}"', text[other_start:other_end], text[start:end] * 2])
        text = text[:start] + new + text[end:]
    data = bytearray(gzip.compress(text.encode(), mtime=0) if dice.random() < 0.1 else text.encode())
    if data and dice.random() < 0.1:
        data[dice.randrange(len(data))] = dice.randrange(256)
    return bytes(data[: dice.randrange(len(data) + 1)] if dice.random() < 0.03 else data)


@pytest.mark.parametrize("reader", SEEDS)
def test_damaged_maps(tmp_path, reader):
    deadline, outcomes = time.monotonic() + SECONDS, set()
    for seed in itertools.takewhile(lambda seed: seed < QUICK_ROUNDS or time.monotonic() < deadline, itertools.count()):
        dice = random.Random(seed)
        try:
            imported = samples.read(tmp_path, mutated(dice.choice(SEEDS[reader]), dice))
        except Refusal as refusal:
            assert str(refusal).encode().endswith(b"."), seed
            outcomes.add("refused")
        else:
            campaign = to_campaign(imported)
            assert decode(encode(campaign)) == campaign, seed
            assert all(line.encode().endswith(b".") for line in report(imported)), seed
            outcomes.add("imported")
    assert outcomes == {"refused", "imported"}
