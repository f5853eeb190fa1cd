"""House rules, and the explanations that follow them."""

import re
from pathlib import Path

import pytest

from airship_gui.bundled import read_table
from airship_gui.rules.rulebook import Rules, default_entries
from airship_gui.text.rules import explain, rules_markdown
from airship_gui.world.terrain import TERRAIN_CODES

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize(
    ("house", "complaint"),
    [
        ({"hazard_table": {"uneventful": [1, 50]}}, "gap at 51"),
        ({"hazard_table": {"uneventful": [1, 76]}}, "overlap at 76"),
        ({"hazard_table": {"crosswind": [90, 76]}}, "should run upward"),
        ({"vortex_dcs": 3}, "vortex_dcs"),
        ({"wind_speed": {"gale": 50}}, "gale"),
        ({"wind_speed": 50}, "wind_speed"),
        ({"wind_angles": {"half_tail": 110}}, "should rise"),
        ({"lightning_damage": "lots"}, "should be dice"),
        ({"load_step_lb": 0}, "load_step_lb"),
        ({"icing_dc": float("nan")}, "icing_dc"),
        ({"hex_effort": 10**9}, "hex_effort"),
        ({"short_run": {"landing": 9}}, "longer than a normal one"),
        ({"brisk_over": 70}, "below fast ones"),
        ({"difficult_crash_miss": 20}, "difficult_crash_miss"),
        ({"terrain_ground": {"water": "wet"}}, "terrain_ground.water"),
    ],
)
def test_nonsense_is_rejected_by_name(house, complaint):
    with pytest.raises(ValueError, match=complaint):
        Rules(house=house)


def test_a_table_may_give_only_the_rows_that_differ():
    assert Rules(house={"wind_speed": {"weak": 5}}).book.wind_speed == {"weak": 5, "average": 20, "strong": 30}
    assert Rules().book.wind_speed["weak"] == 10


def test_every_terrain_has_its_open_ground():
    assert Rules().book.terrain_ground.keys() == TERRAIN_CODES.keys()


def test_a_rule_is_marked_as_printed_a_ruling_or_a_house_rule():
    book = Rules(house={"icing_dc": 14, "terrain_ground": {"water": "flat"}}).book
    marks = [explain(book, rule).mark for rule in ("wind", "load", "buoyant", "icing", "open_ground")]
    assert marks == ["printed", "printed, with a ruling", "ruling", "house rule", "house rule"]
    assert "### Icing (house rule)\n\nArcana against DC 14" in rules_markdown(book)


def test_every_figure_is_explained_and_every_note_is_shown():
    sources = [ROOT / "resources/rule_notes.toml", ROOT / "airship_gui/text/rule_tables.py"]
    mentioned = set(re.findall(r"(?:\{|book\.)(\w+)", "".join(path.read_text("utf-8") for path in sources)))
    assert default_entries().keys() - mentioned == {"hex_effort"} and "step_effort" in mentioned
    assert rules_markdown(Rules().book).count("\n### ") == len(read_table("rule_notes"))


def test_the_manuals_rules_page_is_current():
    """To renew it, write `rules_markdown(Rules().book)` to the file."""
    assert (ROOT / "docs/rules.md").read_text("utf-8") == rules_markdown(Rules().book)
