import json

import pytest

from airship_gui.errors import Refusal
from airship_gui.importers.conversion import to_campaign
from tests.importers.samples import azgaar, azgaar_cells, read

PACK_CELLS = {"info": azgaar()["info"], "cells": azgaar()["pack"]}


@pytest.mark.parametrize("document", [azgaar(), PACK_CELLS, azgaar_cells(), azgaar_cells(unit=3.281)])
def test_cells_are_sampled_north_up_at_the_chosen_scale(tmp_path, document):
    hex_map = to_campaign(read(tmp_path, json.dumps(document), miles_across=60)).map
    assert (hex_map.columns, hex_map.rows) == (12, 10)
    assert [hex_map.terrain[x, y] for y in (0, 9) for x in (0, 11)] == ["water", "plains", "taiga", "mountains"]
    assert set(hex_map.terrain.counts().values()) == {30}


def test_a_port_is_ashore_though_its_hex_is_centred_at_sea(tmp_path):
    document = azgaar()
    document["pack"]["burgs"] = [{"i": 1, "name": "Quay", "x": 99, "y": 30}]
    hex_map = to_campaign(read(tmp_path, json.dumps(document), miles_across=60)).map
    (column, row) = hex_map.places[0].hex
    assert [hex_map.terrain[column, row + down] for down in (-1, 0, 1)] == ["water", "plains", "water"]


def test_names_ways_and_scale(tmp_path):
    imported = read(tmp_path, json.dumps(azgaar()))
    assert (imported.name, imported.miles_across) == ("Ysland", pytest.approx(120))
    assert [(place.name, place.kind) for place in imported.places] == [("Ys", "city"), ("Old Fort", "ruin")]
    assert imported.places[0].hex == (22, 0)
    assert [(way.kind, way.name) for way in imported.ways] == [("river", "Aa"), ("road", "")]
    assert [(note.text, note.hidden) for note in imported.notes] == [("Old Fort\nHaunted", True)]
    assert "searoutes" in imported.remarks[0]


@pytest.mark.parametrize("unit", ["lg.", " Leagues", "\uff4c\uff47"])
def test_a_unit_may_be_typed(tmp_path, unit):
    document = azgaar() | {"settings": {"distanceScale": 0.2, "distanceUnit": unit}}
    assert read(tmp_path, json.dumps(document)).miles_across == pytest.approx(120)


def test_a_useless_scale_is_replaced_and_reported(tmp_path):
    imported = read(tmp_path, json.dumps(azgaar() | {"settings": {"distanceScale": 0.01, "distanceUnit": "mi"}}))
    assert imported.remarks[0] == "The file's scale makes it 2 miles across, so it is taken as 100 miles across."


@pytest.mark.parametrize(
    ("document", "miles", "reason"),
    [
        (azgaar(), 1e6, "at most 2,000×2,000"),
        (azgaar(), float("nan"), "miles across"),
        (azgaar() | {"pack": {"burgs": []}}, None, "no cells"),
        (azgaar() | {"info": {"width": float("nan")}}, None, "NaN"),
        ({"type": "FeatureCollection", "features": [{"properties": {"name": "Aa"}}]}, None, "no cells"),
    ],
)
def test_refusals(tmp_path, document, miles, reason):
    with pytest.raises(Refusal, match=reason):
        read(tmp_path, json.dumps(document), miles_across=miles)
