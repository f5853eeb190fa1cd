from dataclasses import replace

import pytest

from airship_gui.campaign.campaign import Campaign
from airship_gui.campaign.consistency import check
from airship_gui.campaign.edits.map_edits import new_airfield, paint_terrain, with_airfield, with_place, with_way
from airship_gui.campaign.edits.picture_edits import blank_campaign, side_effects, with_picture
from airship_gui.campaign.past import PastVoyage
from airship_gui.errors import Refusal
from airship_gui.hexes.grid import Grid
from airship_gui.hexes.region import Region
from airship_gui.rules.dice import Roller
from airship_gui.voyage.events import Event
from airship_gui.voyage.log import LogLine, Voyage
from airship_gui.world.hex_map import Place
from airship_gui.world.picture import Alignment, Picture
from airship_gui.world.sample_ships import sample_ships
from airship_gui.world.ships import Course

PICTURE = Picture("svg", Alignment(1, 2, 3, 4), "PHN2Zy8+")
BLANK = blank_campaign(Grid(8, 6, "odd-q"))


def on(campaign, *grid):
    return with_picture(campaign, PICTURE, Grid(*grid), campaign.map.numbering)


def flown(*waypoints, kept=()) -> Campaign:
    """With a voyage in the journal, and its ship since taken off the map."""
    ship = replace(sample_ships()[0], id="wren", alternatives=kept).plotted(waypoints)
    state = replace(BLANK, ships=(ship,)).state
    voyage = Voyage(state, (LogLine(Event("began"), state, Roller.fresh(), ship),))
    return replace(BLANK, ships=(replace(ship.plotted(()), alternatives=()),), journal=(PastVoyage.of(voyage),))


def test_a_larger_map_keeps_everything_and_a_smaller_one_says_what_it_cuts():
    campaign = paint_terrain(BLANK, Region.of([(1, 1), (7, 1), (7, 5)]), "water")
    campaign = with_way(with_place(campaign, None, Place("Far", (7, 0))), "road", [(4, 0), (4, 2), (7, 3)])
    assert side_effects(campaign, Grid(70, 6, "odd-q")) == []
    assert on(campaign, 70, 6, "odd-q").map.terrain.counts() == {"blank": 417, "water": 3}
    assert side_effects(campaign, Grid(6, 6, "odd-q")) == [
        "The map's new edge cuts off 2 painted hexes, 1 place, 1 river, road or border."
    ]
    check(cut := on(campaign, 6, 6, "odd-q"))
    assert (cut.map.terrain[1, 1], cut.map.places) == ("water", ())
    assert [way.hexes for way in cut.map.ways] == [((4, 0), (4, 1), (4, 2), (5, 2))]
    assert "change shape" in side_effects(campaign, Grid(8, 6, "odd-r"))[0]
    assert side_effects(BLANK, Grid(2, 2, "odd-r")) == []


@pytest.mark.parametrize(
    ("campaign", "grid", "reason"),
    [
        (with_airfield(BLANK, new_airfield(BLANK, (6, 2))), (6, 6, "odd-q"), "Field 0703.*7 columns and 3 rows"),
        (replace(BLANK, ships=(sample_ships()[0].plotted([(0, 0), (1, 5)]),)), (8, 5, "odd-q"), "A course of"),
        (flown((0, 2), (7, 2)), (7, 6, "odd-q"), "A logged voyage would be off"),
        (flown((0, 2), (2, 2), kept=(Course(((0, 2), (7, 2))),)), (7, 6, "odd-q"), "A course kept on a logged"),
        (flown((0, 2), (7, 2)), (8, 6, "even-q"), "voyages have been flown"),
    ],
)
def test_a_grid_that_would_strand_the_game_is_refused(campaign, grid, reason):
    with pytest.raises(Refusal, match=reason):
        on(campaign, *grid)
    assert on(campaign, 9, 7, "odd-q").map.picture == PICTURE
