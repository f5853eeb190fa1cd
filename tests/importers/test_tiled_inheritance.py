import json

import pytest

from airship_gui.world.hex_map import Place
from tests.importers.samples import read, tile_layer, tiled_json, tmx


def flag(value="true", name="secret"):
    return f'<properties><property name="{name}" type="bool" value="{value}"/></properties>'


def icons(attributes=""):
    tiles = f'<tile id="0" type="grass"/><tile id="1" type="town">{flag()}</tile><tile id="2" type="castle"/>'
    return f'<tileset name="icons" {attributes}>{tiles}</tileset>'


ICONS = icons('firstgid="1"')


def thing(attributes="", inner=""):
    return f'<object x="16" y="14" {attributes}>{inner}</object>'


def with_objects(folder, *objects, tilesets=ICONS):
    return read(folder, tmx(tile_layer([1] * 6) + f"<objectgroup>{''.join(objects)}</objectgroup>", tilesets))


def facts(imported):
    return [(place.name, place.kind, place.hidden) for place in imported.places]


def test_a_template_gives_what_the_object_does_not_override(tmp_path):
    (tmp_path / "a.tx").write_text(f'<template><object name="Hideout" type="town">{flag()}<point/></object></template>')
    overrides = [("", ""), ('name="Smugglers Den"', flag(name="port")), ('class="ruin"', flag("false"))]
    imported = with_objects(tmp_path, *(thing(f'template="a.tx" {own}', inner) for own, inner in overrides))
    assert facts(imported) == [("Hideout", "town", True), ("Smugglers Den", "town", True), ("Hideout", "ruin", False)]


def test_json_templates_give_visibility_and_shape(tmp_path):
    line = {"name": "Run", "type": "road", "visible": False, "polyline": [{"x": 0, "y": 0}, {"x": 0, "y": 12}]}
    (tmp_path / "a.tj").write_text(json.dumps({"type": "template", "object": line}))
    document, use = json.loads(tiled_json()), {"template": "a.tj", "x": 7, "y": 4}
    document["layers"].append({"type": "objectgroup", "objects": [use, use | {"visible": True}]})
    ways = read(tmp_path, json.dumps(document)).ways
    assert [(way.name, way.kind, way.hidden) for way in ways] == [("Run", "road", True), ("Run", "road", False)]


@pytest.mark.parametrize(
    "template",
    [
        '<template><tileset firstgid="2" source="icons.tsx"/><object name="Den" gid="3"/></template>',
        json.dumps({"tileset": {"firstgid": 2, "source": "icons.tsx"}, "object": {"name": "Den", "gid": 3}}),
    ],
)
def test_a_templates_tile_is_in_its_own_tileset(tmp_path, template):
    (tmp_path / "parts").mkdir()
    (tmp_path / "parts/icons.tsx").write_text(icons())
    (tmp_path / "parts/a.tx").write_text(template)
    imported = with_objects(tmp_path, thing('template="parts/a.tx"'), thing('template="parts/a.tx" gid="3"'))
    assert facts(imported) == [("Den", "town", True), ("Den", "castle", False)]


def test_objects_inherit_from_tiles_and_tilesets(tmp_path):
    secret_set = f'<tileset firstgid="9">{flag()}<tile id="0" type="ruin">{flag("Barrow", "Name")}</tile></tileset>'
    objects = thing('gid="2"'), thing('gid="2"', flag("false")), thing('gid="9"')
    imported = with_objects(tmp_path, *objects, tilesets=ICONS + secret_set)
    assert facts(imported) == [("", "town", True), ("", "town", False), ("Barrow", "ruin", True)]


@pytest.mark.parametrize(
    ("content", "named"),
    [
        (None, "a.tx"),
        ("<template><object", "a.tx"),
        ("<template/>", "a.tx"),
        ("[]", "a.tx"),
        ('<template><object template="a.tx"/></template>', "a.tx"),
        ('<template><tileset firstgid="1" source="gone.tsx"/><object gid="1"/></template>', "gone.tsx"),
    ],
)
def test_an_object_is_hidden_if_what_it_inherits_cannot_be_read(tmp_path, content, named):
    if content:
        (tmp_path / "a.tx").write_text(content)
    imported = with_objects(tmp_path, thing('template="a.tx" name="Den"'))
    assert imported.places == (Place("Den", (0, 0), "landmark", hidden=True),)
    assert "are hidden" in imported.remarks[0] and named in imported.remarks[0]


def test_a_class_has_its_defaults_in_the_project(tmp_path):
    (maps := tmp_path / "maps").mkdir()
    lair = {"name": "Lair", "type": "class", "members": [{"name": "gmOnly", "type": "bool", "value": True}]}
    (project := tmp_path / "world.tiled-project").write_text(json.dumps({"propertyTypes": [lair]}))
    objects = thing('type="Lair" name="A"'), thing('type="Lair" name="B"', flag("false", "gmOnly"))
    assert [place.hidden for place in with_objects(maps, *objects).places] == [True, False]
    project.write_text("{")
    assert [place.hidden for place in with_objects(maps, *objects).places] == [True, True]


@pytest.mark.parametrize(
    ("attributes", "inner"),
    [
        ('class="GM note"', ""),
        ('opacity="0"', ""),
        ("", '<text color="#00ffffff">Trap</text>'),
        ("", f'<properties><property name="lore" type="class">{flag()}</property></properties>'),
    ],
)
def test_an_objects_own_marks(tmp_path, attributes, inner):
    assert [place.hidden for place in with_objects(tmp_path, thing(f'name="A" {attributes}', inner)).places] == [True]


@pytest.mark.parametrize(
    ("attributes", "inner", "secret"),
    [
        ('name="Game Master"', "", True),
        ('class="Spoilers"', "", True),
        ('visible="0"', "", True),
        ('opacity="0"', "", True),
        ('tintcolor="#00ff0000"', "", True),
        ("", flag(), True),
        ('name="Kingdom" class="Admin" opacity="0.3" tintcolor="#00ff00"', flag("false"), False),
    ],
)
def test_a_group_hides_the_objects_and_tiles_in_it(tmp_path, attributes, inner, secret):
    town = thing('name="A"', flag("false"))
    group = f"<group {attributes}>{inner}<group>{tile_layer([3] * 6)}<objectgroup>{town}</objectgroup></group></group>"
    imported = read(tmp_path, tmx(group + tile_layer([1, 1, 1, 1, 1, 0]), ICONS))
    assert imported.places[0].hidden == secret
    assert imported.counts == ({"grass": 5, "castle": 1} if secret else {"castle": 6})
    assert set(imported.secret) == ({(2, 1)} if secret else set())


def test_a_json_layers_class_is_not_its_type(tmp_path):
    assert len(read(tmp_path, tiled_json({"data": [1] * 6, "class": "Referee"})).secret) == 6


def test_secret_tiles_and_a_layer_of_fog_are_under_fog(tmp_path):
    layers = tile_layer([1, 2, 1, 1, 1, 1]) + tile_layer([0, 0, 0, 0, 0, 3], 'name="Fog of War"')
    assert set(read(tmp_path, tmx(layers, ICONS)).secret) == {(1, 0), (2, 1)}
