import gzip

import pytest

from airship_gui.errors import Refusal
from airship_gui.importers.conversion import report, to_campaign
from airship_gui.world.hex_map import Place, Way
from tests.importers.samples import WORLD_THINGS, names, read, worldographer

SEA = "Classic/Water Sea"


@pytest.mark.parametrize(("orientation", "layout"), [("COLUMNS", "odd-q"), ("ROWS", "odd-r")])
@pytest.mark.parametrize("encoding", ["utf-16-be", "utf-16-le", "utf-8"])
@pytest.mark.parametrize("pack", [gzip.compress, bytes])
def test_each_tilerow_is_a_column(tmp_path, orientation, layout, encoding, pack):
    text = "\ufeff" + worldographer(orientation=orientation).replace("\n", "\r\n")
    imported = read(tmp_path, pack(text.encode(encoding)))
    assert names(imported) == [[SEA, "Blank", "Hills"], ["Hills", SEA, "Hills"]]
    assert imported.grid.layout == layout
    assert to_campaign(imported).map.label((2, 1)) == "01.07"


@pytest.mark.parametrize("extra_field", ["", "0.75\t"])
def test_icy_and_gm_only_tiles(tmp_path, extra_field):
    column = [f"4\t0\t{extra_field}{icy}\t{secret}\t0\tZ" for icy, secret in ((1, 0), (0, 1), (0, 0))]
    campaign = to_campaign(read(tmp_path, worldographer(columns=[column], size=(1, 3))))
    assert [campaign.map.terrain[0, row] for row in range(3)] == ["ice", "water", "water"]
    assert campaign.fog.enabled
    assert set(campaign.fog.revealed) == {(0, 0), (0, 2)}


def test_features_shapes_and_notes_keep_their_secrets(tmp_path):
    imported = read(tmp_path, worldographer(WORLD_THINGS))
    assert imported.places == (
        Place("Port Amber", (1, 1), "city"),
        Place("Lair", (0, 0), "ruin", hidden=True),
        Place("Spies", (2, 0), "castle", hidden=True),
        Place("The Reach", (2, 1), "region", hidden=True),
    )
    assert imported.ways == (
        Way("river", ((0, 0), (1, 0), (2, 0)), "Amber river", hidden=True),
        Way("road", ((0, 0), (0, 1))),
        Way("road", ((2, 0), (2, 1))),
    )
    assert [(note.hex, note.text, note.hidden) for note in imported.notes] == [((0, 1), "Toll\n2 & 6", True)]
    assert names(imported)[0][:2] == [SEA, "Flat Swamp"]
    assert set(imported.secret) == {(1, 0)}
    assert all(word in " ".join(report(imported)) for word in ("Flat Beach", "Village", "cloud", "fog"))


def test_a_rare_icon_is_a_marker_and_a_common_one_is_scenery(tmp_path):
    icons = "".join(f'<feature type="{each}"><location x="600" y="375"/></feature>' for each in ["Star"] + ["Elm"] * 30)
    imported = read(tmp_path, worldographer(f"<features>{icons}</features>", "ROWS"))
    assert imported.places == (Place("Star", (1, 1), "landmark"),)
    assert "“Elm” ×30" in imported.remarks[0]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (worldographer(orientation="SQUARE"), "square grid"),
        (worldographer(size=(2001, 2)), "limit is 2,000×2,000"),
        (worldographer(size=(3, 3)), "column 0 should have 3"),
        (worldographer(WORLD_THINGS.replace('x="375"', 'x="NaN"')), "not “NaN”"),
        (worldographer(WORLD_THINGS.replace('"9000"', '"1e9"')), "sensible size"),
    ],
)
def test_refusals(tmp_path, text, reason):
    with pytest.raises(Refusal, match=reason):
        read(tmp_path, text)
