"""Small invented maps in each format."""

import base64
import gzip
import json
import zlib

import numpy as np
import zstandard

from airship_gui.importers.imported import HOLE
from airship_gui.importers.reading import read_map

PACKERS = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstandard.compress}
GIDS = [1, 2, 0, 2 | 0x10000000, 3 | 0xE0000000, 1]
TILE_NAMES = [["grass", "DeepSea", None], ["DeepSea", "land#2", "grass"]]
TILESET = (
    '<tileset firstgid="1" name="land" tilewidth="32" tileheight="28" columns="2"><image source="land.png"/>'
    '<tile id="0" type="grass"><objectgroup><object name="collision" x="1" y="1"/></objectgroup></tile>'
    '<tile id="1"><properties><property name="Terrain" value="DeepSea"/></properties></tile></tileset>'
)
TEXT_MAP = """# The Vale
0101 light-green fir-forest village "Évreux"
0102 water
0201 hill “Old Tor” 20
0302 soil keep
0101-0302 road "King's Way" left 30%
hill attributes fill="#aa8"
"""


def read(folder, content, **options):
    path = folder / "realm.dat"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_map(path, **options)


def names(imported):
    return [[None if at == HOLE else imported.terrains[at].name for at in row] for row in imported.cells.tolist()]


def worldographer(extra="", orientation="COLUMNS", columns=None, size=(3, 2)):
    sea, hills, blank = "4\t-3\t0\t0\t0\tZ", "0\t2000\t0\t0\t5\t1\t2\t3\t4\t5\t6", "1\t1\t0\t0\t0\tZ\t0.1,0.2,0.3,1.0"
    columns = columns or [[sea, hills], [blank, sea], [hills, hills]]
    tiles = "".join("<tilerow>\n" + "\n".join(column) + "\n</tilerow>" for column in columns)
    return (
        f"<?xml version='1.1' encoding='utf-16'?>\n<map hexOrientation=\"{orientation}\">"
        '<gridandnumbering numberFirstCol="5" numberFirstRow="0" numberOrder="ROW_COL" numberSeparator="."/>'
        "<terrainmap>Classic/Water Sea\t4\tBlank\t1\tHills\t0</terrainmap>"
        f'<tiles viewLevel="WORLD" tilesWide="{size[0]}" tilesHigh="{size[1]}">{tiles}</tiles>{extra}</map>'
    )


WORLD_THINGS = """<maplayer name="Plots" isVisible="false"/><features>
<feature type="Classic/Settlement City" isGMOnly="false"><location viewLevel="WORLD" x="375" y="600"/>
<label isGMOnly="false"><location x="150" y="150"/>Port&#1;Amber</label></feature>
<feature type="Ruins" isGMOnly="true"><location x="150" y="150"/><label><location/>Lair</label></feature>
<feature type="Tower"><location x="600" y="150"/><label isGMOnly="true"><location/>Spies</label></feature>
<feature type="Village"><location viewLevel="KINGDOM" x="1" y="1"/></feature></features>
<labels><label mapLayer="Plots"><location x="600" y="450"/>The Reach</label></labels>
<shapes><shape tags="Amber river" isGMOnly="true"><p type="m" x="150" y="150"/>
<p type="c" cx1="300" cy1="300" cx2="450" cy2="300" x="600" y="150"/></shape>
<shape tags="road"><p type="m" x="150" y="150"/><p x="150" y="450"/><p type="m" x="600" y="150"/><p x="600" y="9000"/>
</shape><shape tags="cloud"><p x="1" y="1"/></shape></shapes>
<notes><note key="WORLD,150,450" title="Toll"><notetext><![CDATA[<p>2 &amp; 6</p>]]></notetext></note></notes>
<extraTerrain><mapLayer name="Up"><terrainAndLocation name="Flat Swamp" gmOnly="true" location="225,150"/>
<terrainAndLocation name="Flat Beach" location="0,0"/></mapLayer></extraTerrain>"""


def packed(gids, compression):
    return base64.b64encode(PACKERS[compression](np.array(gids, "<u4").tobytes())).decode()


def tile_layer(gids=GIDS, attributes='name="Ground"'):
    return f'<layer {attributes}><data encoding="csv">\n{",".join(map(str, gids))}\n</data></layer>'


def tmx(layers=None, tilesets=TILESET, **attributes):
    given = {"orientation": "hexagonal", "width": 3, "height": 2, "tilewidth": 32, "tileheight": 28}
    given |= {"hexsidelength": 16, "staggeraxis": "x", "staggerindex": "odd"} | attributes
    head = " ".join(f'{key}="{value}"' for key, value in given.items())
    return f'<?xml version="1.0"?>\n<map {head}>{tilesets}{layers or tile_layer()}</map>'


TILED_THINGS = """<group name="All" offsetx="24.5"><objectgroup name="Towns" offsety="14">
<object name="Bree" class="village" x="16" y="14"><point/></object>
<object name="Vault" x="-8" y="0" visible="0"/><object name="Mill" gid="3" x="24" y="42" width="32" height="28"/>
<object name="Ouse" type="river" x="-8" y="0"><polyline points="0,0 48,0"/></object></objectgroup></group>
<group name="GM only"><objectgroup><object x="0" y="30" width="30" height="20"><text>Trap</text></object></objectgroup>
</group>"""


def tiled_json(layer=None, **more):
    tiles = [{"id": 0, "class": "grass"}, {"id": 1, "image": "C:\\art\\DeepSea.png"}]
    head = {"orientation": "hexagonal", "width": 3, "height": 2, "tilewidth": 14, "tileheight": 12, "version": 1.2}
    layers = [{"type": "tilelayer", "width": 3, "height": 2} | (layer or {"data": GIDS})]
    return json.dumps(head | {"layers": layers, "tilesets": [{"firstgid": 1, "name": "land", "tiles": tiles}]} | more)


def azgaar():
    """Four square cells: sea and grassland in the north, taiga and a peak in the south."""
    facts = [([50, 50], 5, 0), ([150, 50], 25, 4), ([50, 150], 30, 9), ([150, 150], 80, 10)]
    pack = {
        "cells": [{"p": p, "h": h, "biome": biome} for p, h, biome in facts],
        "burgs": [0, {"i": 1, "name": "Ys", "x": 199, "y": 1, "capital": 1}, {"name": "Gone", "removed": True}],
        "markers": [{"i": 0, "type": "ruins", "x": 50, "y": 150}],
        "rivers": [{"name": "Aa", "cells": [3, 2, -1]}],
        "routes": [{"group": "roads", "points": [[150, 50, 1], [150, 150, 3]]}, {"group": "searoutes"}],
    }
    return {
        "info": {"mapName": "Ysland", "width": 200, "height": 200},
        "settings": {"distanceScale": "0.2", "distanceUnit": "lg"},
        "pack": pack,
        "notes": [{"id": "marker0", "name": "Old Fort", "legend": "<b>Haunted</b>"}],
    }


def azgaar_cells(unit=1):
    facts = [(0, 1, -990, 0), (1, 1, 400, 4), (0, 0, 100, 9), (1, 0, 4000, 10)]
    features = [
        {
            "geometry": {"type": "Polygon", "coordinates": [[[x, y], [x + 1, y], [x + 1, y + 1], [x, y + 1], [x, y]]]},
            "properties": {"height": height * unit, "biome": biome},
        }
        for x, y, height, biome in facts
    ]
    return {"type": "FeatureCollection", "features": features}
