import pytest

from airship_gui.errors import Refusal
from airship_gui.importers.conversion import to_campaign
from airship_gui.world.hex_map import Place, Way
from tests.importers.samples import TEXT_MAP, names, read


def test_hexes_labels_and_paths(tmp_path):
    hex_map = to_campaign(read(tmp_path, TEXT_MAP)).map
    assert (hex_map.layout, hex_map.label((2, 1))) == ("odd-q", "03.02")
    assert [hex_map.terrain[column, row] for row in range(2) for column in range(3)] == [
        *("taiga", "hills", "blank"),
        *("water", "blank", "plains"),
    ]
    assert hex_map.places == (
        Place("Évreux", (0, 0), "village"),
        Place("Old Tor", (1, 0), "landmark"),
        Place("", (2, 1), "castle"),
    )
    assert hex_map.ways == (Way("road", ((0, 0), (1, 0), (2, 1)), "King's Way"),)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("end", ["\r\n", "\r", " \t\n\n  "])
def test_it_reads_the_same_however_it_is_saved(tmp_path, encoding, end):
    saved = TEXT_MAP.replace("\n", end).replace("0102 ", "0102\xa0").encode(encoding)
    assert to_campaign(read(tmp_path, saved)) == to_campaign(read(tmp_path, TEXT_MAP))


@pytest.mark.parametrize(
    ("options", "layout"),
    [
        ([], "odd-q"),
        (["swap-even-odd"], "even-q"),
        (["horizontal"], "odd-r"),
        (["horizontal", "swap-even-odd"], "even-r"),
    ],
)
def test_an_obsidian_note(tmp_path, options, layout):
    block = "".join(f"option {option}\n" for option in [*options, "coordinates-format {Y}-{X}"])
    note = f'[[Home]]\n1066 forest\n```text-mapper\n{block}0301 town "Places/Bree|Bree"\n```\n0909 sea'
    hex_map = to_campaign(read(tmp_path, note)).map
    assert (hex_map.columns, hex_map.layout, hex_map.label((0, 0))) == (1, layout, "01-03")
    assert hex_map.places == (Place("Bree", (0, 0), "town"),)


def test_other_ways_to_write_a_hex(tmp_path):
    lines = ['-0200 sea "x" rotate(30) name="Deep" a="b"', "-01.00 forest", "-0100 desert", "000001 cave"]
    imported = read(tmp_path, "\n".join([*lines, "New Hope 0000 A788899-C N Ri", "-0200--0100 river"]))
    assert names(imported) == [["sea", "forest desert", "starport-A"]]
    assert imported.guesses["forest desert"] == "desert"
    assert imported.grid.layout == "even-q"
    assert [place.name for place in imported.places] == ["Deep", "New Hope"]
    assert imported.ways[0].hexes == ((0, 0), (1, 0))
    assert "level 1" in " ".join(imported.remarks)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("0101 empty\ninclude gridmapper.txt", "square-grid"),
        ("include hexes.txt", "never fetched"),
        ("01.01 sea\n2002.01 sea", "limit is"),
        ("Minutes\n2019 was a good year\nfor all of us", "not a Worldographer"),
        (TEXT_MAP.encode("cp1252"), "line 2 is not UTF-8"),
    ],
)
def test_refusals(tmp_path, text, reason):
    with pytest.raises(Refusal, match=reason):
        read(tmp_path, text)
