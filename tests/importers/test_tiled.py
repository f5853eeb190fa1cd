import json

import pytest

from airship_gui.errors import Refusal
from airship_gui.importers.imported import TileImage
from airship_gui.world.hex_map import Numbering, Place, Way
from tests.importers import samples
from tests.importers.samples import GIDS, TILE_NAMES, names, packed, read, tile_layer, tiled_json, tmx


@pytest.mark.parametrize("compression", samples.PACKERS)
def test_base64(tmp_path, compression):
    data = packed(GIDS, compression)
    xml = tmx(f'<layer><data encoding="base64" compression="{compression}">\n  {data}\n</data></layer>')
    assert names(read(tmp_path, xml)) == TILE_NAMES
    layer = {"data": data, "encoding": "base64", "compression": compression}
    assert names(read(tmp_path, tiled_json(layer))) == TILE_NAMES


def test_plain_encodings(tmp_path):
    tiles = "".join(f'<tile gid="{gid}"/>' if gid else "<tile/>" for gid in GIDS)
    old = tmx().replace("<map", '<!DOCTYPE map SYSTEM "map.dtd"><map')
    for text in (tmx(), tmx(orientation=" Hexagonal"), old, tmx(f"<layer><data>{tiles}</data></layer>"), tiled_json()):
        assert names(read(tmp_path, text)) == TILE_NAMES


@pytest.mark.parametrize(("axis", "left", "layout"), [("x", -3, "even-q"), ("x", -4, "odd-q"), ("y", -4, "even-r")])
def test_an_infinite_map_is_cut_to_its_tiles_and_keeps_its_stagger(tmp_path, axis, left, layout):
    chunks = [{"x": x, "y": -2, "width": 2, "height": 2, "data": [0, 0, 1, 0]} for x in (left, left + 2)]
    imported = read(tmp_path, tiled_json({"chunks": chunks}, infinite=True, staggeraxis=axis, width=9999))
    assert names(imported) == [["grass", None, "grass"]]
    assert (imported.grid.layout, imported.numbering) == (layout, Numbering(left, -1, ","))


def test_tilesets_are_read_beside_the_map_and_nowhere_else(tmp_path):
    (tmp_path / "my art").mkdir()
    (tmp_path / "my art/sheet.png").write_bytes(b"")
    tileset = {"name": "a", "image": "sheet.png", "columns": 1, "tilewidth": 8, "tileheight": 9, "spacing": 1}
    (tmp_path / "my art/a.tsj").write_text(json.dumps(tileset | {"tiles": [{"id": 0, "type": "bog"}]}))
    sources = {1: "my art\\a.tsj", 3: "gone.tsx", 4: f"/{tmp_path}/my art/a.tsj"}
    tilesets = "".join(f'<tileset firstgid="{first}" source="{source}"/>' for first, source in sources.items())
    imported = read(tmp_path, tmx(tile_layer([1, 2, 3, 4, 0, 0]), tilesets))
    assert imported.guesses == {"bog": "swamp", "a#1": "blank", "gone#0": "blank", "a#0": "blank"}
    assert imported.terrains[imported.cells[0, 1]].image == TileImage(tmp_path / "my art/sheet.png", (0, 10, 8, 9))
    assert "gone.tsx" in imported.remarks[0]


def test_other_layers_fill_gaps_and_hidden_ones_stay_secret(tmp_path):
    under = tile_layer([2] * 6, 'name="Under"')
    text = tmx(f'<group visible="0">{under}</group>{tile_layer()}')
    imported = read(tmp_path, text)
    assert names(imported)[0] == ["grass", "DeepSea", "DeepSea"]
    assert set(imported.secret) == {(2, 0)}
    assert "“Under” ×5" in imported.remarks[0]
    assert read(tmp_path, text, layer=imported.layers.index("Under")).counts == {"DeepSea": 6}


def test_objects(tmp_path):
    imported = read(tmp_path, tmx(tile_layer() + samples.TILED_THINGS))
    assert imported.places == (
        Place("Bree", (1, 0), "village"),
        Place("Vault", (0, 0), "landmark", hidden=True),
        Place("Mill", (2, 1), "landmark"),
        Place("Trap", (0, 1), "region", hidden=True),
    )
    assert imported.ways == (Way("river", ((0, 0), (1, 0), (2, 0)), "Ouse"),)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (tmx(orientation="orthogonal"), "square grid"),
        (tmx(orientation="Hex"), "the unknown grid “hex”"),
        (tmx(orientation="staggered"), "isometric"),
        (tmx(width=10**6), "limit is"),
        (tmx(tilewidth=0), "tilewidth"),
        (tmx(tile_layer([1, -1, 1, 1, 1, 1])), "does not hold 3×2"),
        (tiled_json({"data": packed([0] * 10**6, "zstd"), "encoding": "base64", "compression": "zstd"}), "not hold"),
        (tmx(tile_layer() * 17, width=2000, height=2000), "over 256 MB"),
        (samples.TILESET, "tileset"),
    ],
)
def test_refusals(tmp_path, text, reason):
    with pytest.raises(Refusal, match=reason):
        read(tmp_path, text)
