import json
import re
import subprocess
import sys

import pytest
from PySide6.QtGui import QColor, QImage

from airship_gui.campaign.files.storage import load
from airship_gui.importers.pictures.grid_fit import GridFit
from tests.importers import samples
from tests.importers.pictures import error, land, placed, print_grid
from tests.importers.samples import tile_layer, tmx


def test_a_picture_is_fitted_to_its_grid(airship, tmp_path, qapp):
    printed = placed(10, 7, "even-q", 40, 70, 44, 48)
    print_grid(land((480, 400)), printed).save(str(source := tmp_path / "realm.webp"), quality=90)
    output = tmp_path / "realm.airship"
    assert airship("import", source, "-o", output, "--json").json["columns"] == 10
    map = load(output).map
    assert error(GridFit(map.grid, map.picture.alignment), printed) < 1


def test_a_picture_with_no_grid_needs_its_width(airship, tmp_path, qapp):
    land((480, 400)).save(str(source := tmp_path / "realm.png"))
    words = "import", source, "-o", (output := tmp_path / "realm.airship")
    assert "--miles-across" in airship(*words).error and not output.exists()
    assert "flat landing ground" in airship(*words, "--miles-across", 120).out
    assert load(output).map.picture.alignment.row_step == pytest.approx(24)


def test_unnamed_tiles_are_guessed_from_their_colours(airship, tmp_path):
    sheet = QImage(64, 56, QImage.Format.Format_RGB32)
    sheet.fill(QColor("#206020"))
    sheet.save(str(tmp_path / "land.png"))
    (source := tmp_path / "realm.tmx").write_text(tmx())
    answer = airship("import", source, "-o", tmp_path / "realm.airship", "--json").json
    assert answer["terrain_mapping"] == {"grass": "plains", "DeepSea": "water", "land#2": "forest"}
    assert "colour alone: “land#2”" in answer["remarks"][0]


def test_other_imports_do_without_qt(tmp_path):
    (source := tmp_path / "realm.tmx").write_text(tmx())
    script = "import sys; sys.modules['PySide6'] = None; from airship_gui.cli import main; main()"
    subprocess.run([sys.executable, "-c", script, "import", source, "-o", tmp_path / "realm.airship"], check=True)
    assert load(tmp_path / "realm.airship").map.columns == 3


def test_it_prints_what_the_players_will_see_by_layer(airship, tmp_path):
    (source := tmp_path / "realm.tmx").write_text(tmx(tile_layer() + samples.TILED_THINGS))
    words = "import", source, "-o", tmp_path / "realm.airship", "--force"
    rows = [re.split(r"\s{2,}", line.strip()) for line in airship(*words).out.splitlines()]
    assert ["All / Towns", "2 places, 1 line: Bree, Mill, Ouse", "1 place: Vault"] in rows
    nothing = {"hexes": 0, "places": 0, "lines": 0, "notes": 0}
    last = airship(*words, "--json").json["visibility"][-1]
    assert last == {"layer": "GM only", "shown": nothing, "hidden": nothing | {"places": 1}}


def with_a_hidden_burg():
    document = samples.azgaar()
    document["pack"]["burgs"].append({"i": 2, "name": "Lair", "x": 90, "y": 30, "hidden": True})
    return json.dumps(document)


SECRET_THINGS = (
    '<objectgroup><object template="lair.tx" x="16" y="14"/><object template="gone.tx" name="Den" x="40" y="28"/>'
    '</objectgroup><objectgroup name="G.M."><object name="Run" type="road" x="16" y="14">'
    '<polyline points="0,0 48,0"/></object></objectgroup>'
)
SECRET_ICON = '<feature type="City" tags="spoiler"><location x="150" y="150"/><label>Lair</label></feature>'
WITH_AND_WITHOUT_SECRETS = {
    "tiled objects": (tmx(tile_layer() + SECRET_THINGS), tmx()),
    "tiled terrain": tuple(tmx(tile_layer([gid] * 6, 'name="DMs notes"') + tile_layer()) for gid in (1, 2)),
    "worldographer": (samples.worldographer(f"<features>{SECRET_ICON}</features>"), samples.worldographer()),
    "text mapper": (samples.TEXT_MAP + '0201 gm volcano "Lair"\n0101-0201 secret-trail', samples.TEXT_MAP),
    "azgaar": (with_a_hidden_burg(), json.dumps(samples.azgaar())),
}


@pytest.mark.parametrize("case", WITH_AND_WITHOUT_SECRETS)
def test_secrets_change_the_gms_export_and_not_the_players(airship, tmp_path, qapp, case):
    (tmp_path / "lair.tx").write_text('<template><object name="Lair" type="town" visible="0"/></template>')
    source, campaign, picture = (tmp_path / name for name in ("realm.txt", "realm.airship", "realm.svg"))

    def exported(text, *options):
        source.write_text(text, encoding="utf-8")
        assert "Saved as" in airship("import", source, "-o", campaign, "--force").out
        airship("export", campaign, "-o", picture, "--force", "--width", 600, *options)
        return picture.read_bytes()

    secret, other = WITH_AND_WITHOUT_SECRETS[case]
    assert exported(secret) != exported(other)
    assert exported(secret, "--players") == exported(other, "--players")
