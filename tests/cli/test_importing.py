import subprocess
import sys

import pytest
from PySide6.QtGui import QColor, QImage

from airship_gui.campaign.files.storage import load
from airship_gui.importers.pictures.grid_fit import GridFit
from tests.importers.pictures import error, land, placed, print_grid
from tests.importers.samples import tmx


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
