"""The published JSON Schema is current, and agrees with the reader."""

import json
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

from airship_gui.bundled import MAPS
from airship_gui.campaign.files.file_format import decode, encode
from airship_gui.campaign.files.schema import json_schema
from tests.campaign.files import FORMAT_1, FORMAT_2, GONE, changed, full_tree, refusal_of

ROOT = Path(__file__).parents[2]
PUBLISHED = json.loads((ROOT / "docs/campaign.schema.json").read_bytes())
MANUAL = (ROOT / "docs/file-format.md").read_text(encoding="utf-8")
CAMPAIGNS = [FORMAT_1, FORMAT_2, ROOT / "tests/cases/grand-tour.airship", *sorted(MAPS.glob("*.airship"))]


def test_the_published_schema_is_current():
    Draft202012Validator.check_schema(PUBLISHED)
    assert json_schema() == PUBLISHED, "Run: python -m airship_gui.campaign.files.schema > docs/campaign.schema.json"


def test_the_manual_names_every_key():
    keys = {key for shape in (PUBLISHED, *PUBLISHED["$defs"].values()) for key in shape["properties"]}
    assert {key for key in keys if f"`{key}`" not in MANUAL} == set()


def test_the_manuals_example_opens_and_its_message_is_the_real_one():
    example = MANUAL.split("```json")[1].split("```")[0]
    assert decode(example.encode()).ship.waypoints == ((0, 0), (4, 0))
    assert refusal_of(example.replace("piloting", "pilotting").encode()) in MANUAL


@pytest.mark.parametrize("path", CAMPAIGNS, ids=lambda path: path.stem)
def test_campaigns_follow_it(path):
    assert list(Draft202012Validator(PUBLISHED).iter_errors(json.loads(encode(decode(path.read_bytes()))))) == []


@pytest.mark.parametrize(
    ("path", "value"), [("ships.0.sped", 1), ("ships.0.hull", -1), ("zones.0.weather.from", 361), ("format", GONE)]
)
def test_faults_break_it(path, value):
    assert Draft202012Validator(PUBLISHED).is_valid(full_tree())
    assert not Draft202012Validator(PUBLISHED).is_valid(json.loads(changed(path, value)))
