import json
import threading

import pytest
from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtTest import QTest

from airship_gui.campaign.files.storage import save
from airship_gui.ui.editors.new_campaign import ready_to_play
from airship_gui.ui.importing import import_dialog
from airship_gui.ui.importing.import_dialog import ImportDialog
from airship_gui.ui.kit.dialog import Question
from tests.importers.samples import TILED_THINGS, azgaar, tile_layer, tmx
from tests.ui.driver import LEFT, PLAIN, SHIFT

UNNAMED = (
    '<tileset firstgid="1" name="art" tilewidth="8" tileheight="8" columns="4"><image source="art.png"/></tileset>'
)


@pytest.fixture
def importing(gm, shown, tmp_path):
    def importing(text, name="realm.txt"):
        (path := tmp_path / name).write_text(text, encoding="utf-8")
        gm.menu("File", "Import a map")
        gm.choose_file(path)
        return shown((ImportDialog, Question))

    return importing


def rows_of(table):
    model = table.model()
    return [tuple(model.index(row, column).data().strip() for column in range(3)) for row in range(model.rowCount())]


def click_cell(table, row, column, modifiers=PLAIN):
    QTest.mouseClick(table.viewport(), LEFT, modifiers, table.visualRect(table.model().index(row, column)).center())


def choose(table, terrain):
    assert table.menu.isVisible()
    action = next(each for each in table.menu.actions() if each.text() == terrain)
    QTest.mouseClick(table.menu, LEFT, pos=table.menu.actionGeometry(action).center())


def test_unknown_terrains_come_first_and_are_set_together(gm, importing):
    dialog = importing('0101 forest\n0102 forest\n0201 zorp "<b>x</b>"\n0202 blick\n0301 village\ninclude art.txt\n')
    assert rows_of(dialog.table) == [
        ("blick", "1", "Unknown: choose…"),
        ("zorp", "1", "Unknown: choose…"),
        ("forest", "2", "Forest"),
        ("village", "1", "Plains"),
    ]
    assert "“zorp”" in dialog.remarks.toPlainText() and "art.txt" in dialog.remarks.toPlainText()
    click_cell(dialog.table, 0, 0)
    click_cell(dialog.table, 1, 0, SHIFT)
    assert set(dialog.preview.scene.lit) == {(1, 0), (1, 1)}
    click_cell(dialog.table, 0, 2)
    choose(dialog.table, "Swamp")
    assert dialog.preview.scene.campaign.map.terrain[1, 1] == "swamp"
    assert "Unknown" not in dialog.remarks.toPlainText()
    gm.fill(dialog.name, "The Vale")
    gm.push("Import")
    assert gm.campaign.map.terrain.counts() == {"blank": 1, "plains": 1, "forest": 2, "swamp": 2}
    assert (gm.campaign.name, len(gm.campaign.ships), gm.window.document.unsaved) == ("The Vale", 1, True)


def test_a_click_on_the_preview_finds_the_row_and_the_keyboard_sets_it(gm, importing):
    dialog = importing("0101 forest\n0201 water\n0301 hill\n")
    at = dialog.preview.viewport.to_screen(dialog.preview.scene.grid.centre((1, 0))).toPoint()
    QTest.mouseClick(dialog.preview, LEFT, pos=at)
    gm.press("Space", "Down", "Return")
    assert dialog.table.chosen == {"water": "plains"}


def test_thousands_of_tiles_are_searched_and_set_at_once(gm, importing):
    dialog = importing(tmx(tile_layer(range(1, 2001)), UNNAMED, width=50, height=40), "big.tmx")
    assert "art.png" in dialog.remarks.toPlainText()
    gm.fill(dialog.search, "#19")
    click_cell(dialog.table, 0, 0)
    gm.press("Ctrl+A", "Space")
    choose(dialog.table, "Ice")
    gm.push("Import")
    assert gm.campaign.map.terrain.counts() == {"ice": 111, "blank": 1889}


def test_unnamed_tiles_are_guessed_from_their_pictures(gm, importing, tmp_path):
    sheet = QImage(32, 8, QImage.Format.Format_ARGB32)
    sheet.fill(Qt.GlobalColor.transparent)
    with QPainter(sheet) as painter:
        for at, fill in enumerate(("#2060d0", "#206020", "#d0a050")):
            painter.fillRect(QRect(8 * at + 2, 2, 4, 6), QColor(fill))
        painter.fillRect(QRect(18, 2, 4, 2), Qt.GlobalColor.white)
    sheet.save(str(tmp_path / "art.png"))
    dialog = importing(tmx(tile_layer([1, 2, 3, 4, 1, 1]), UNNAMED), "art.tmx")
    becomes = ["Unknown: choose…", "Water, by colour", "Forest, by colour", "Mountains, by colour"]
    assert [row[2] for row in rows_of(dialog.table)] == becomes
    assert not dialog.table.model().index(1, 0).data(Qt.ItemDataRole.DecorationRole).isNull()


def test_the_preview_lists_and_shows_what_the_players_will_see(gm, importing):
    dialog = importing(tmx(tile_layer() + tile_layer([2] * 6, 'name="Spoilers"') + TILED_THINGS), "two.tmx")
    assert rows_of(dialog.visibility) == [
        ("Ground", "5 hexes", "nothing"),
        ("Spoilers", "nothing", "1 hex"),
        ("All / Towns", "2 places, 1 line: Bree, Mill, Ouse", "1 place: Vault"),
        ("GM only", "nothing", "1 place: Trap"),
    ]
    gm.click(dialog.as_players)
    seen = dialog.preview.scene.campaign.map
    assert ([place.name for place in seen.places], seen.terrain[2, 0]) == (["Bree", "Mill"], "blank")
    gm.push("Import")
    assert (len(gm.campaign.map.places), gm.campaign.map.terrain[2, 0]) == (4, "water")


def test_another_ground_layer(gm, importing, qtbot):
    dialog = importing(tmx(tile_layer([1] * 6) + tile_layer([2] * 6, 'name="Flood"')), "two.tmx")
    gm.pick(dialog.layer, "Flood")
    qtbot.waitUntil(lambda: rows_of(dialog.table) == [("DeepSea", "6", "Water")])


def test_a_scale_typed_just_before_enter_is_used_and_an_impossible_one_is_refused(gm, importing, qtbot):
    document = azgaar()
    dialog = importing(json.dumps(document), "world.json")
    gm.fill(dialog.miles, 11_999)
    gm.press("Return")
    qtbot.waitUntil(lambda: "at most 2,000×2,000" in dialog.problem.text(), timeout=20_000)
    gm.fill(dialog.miles, 60)
    gm.press("Return")
    qtbot.waitUntil(lambda: gm.campaign.name == "Ysland", timeout=20_000)
    assert (gm.campaign.map.columns, gm.campaign.map.rows) == (12, 10)


def test_a_refusal_gives_its_reason_and_changes_nothing(gm, importing):
    before = gm.campaign
    importing(tmx(orientation="orthogonal"), "square.tmx")
    assert "a square grid" in gm.words()
    gm.push("OK")
    assert gm.campaign is before


def test_a_slow_read_can_be_cancelled(gm, monkeypatch, tmp_path, qtbot):
    (path := tmp_path / "slow.txt").write_text("0101 forest")
    read_map, may_go, gone = import_dialog.read_map, threading.Event(), threading.Event()

    def slowly(*args, **options):
        may_go.wait(20)
        gone.set()
        return read_map(*args, **options)

    monkeypatch.setattr(import_dialog, "read_map", slowly)
    gm.press("Ctrl+I")
    gm.choose_file(path)
    assert "Reading “slow.txt”" in gm.words()
    gm.push("Cancel")
    may_go.set()
    qtbot.waitUntil(gone.is_set)
    qtbot.wait(100)
    assert gm.front is gm.window


def test_dropped_files_open_or_import_and_addresses_are_not_taken(gm, drop, shown, tmp_path, qtbot):
    assert not drop("qrc:/realm.tmx")
    save(ready_to_play(gm.campaign, "Dropped"), path := tmp_path / "other.AIRSHIP")
    assert drop(path)
    qtbot.waitUntil(lambda: gm.campaign.name == "Dropped")
    (path := tmp_path / "realm.tmx").write_text(tmx())
    assert drop(path)
    assert shown(ImportDialog).name.text() == "realm"


def test_unsaved_work_is_asked_about_before_the_preview_and_not_again(gm, importing, shown):
    gm.press("W")
    gm.click_hex((25, 25))
    painted = gm.campaign
    for answer in ("Cancel", "Import"):
        assert isinstance(importing("0101 forest\n"), Question)
        gm.push("Don't save")
        shown(ImportDialog)
        assert gm.campaign is painted
        gm.push(answer)
    gm.qtbot.waitUntil(lambda: gm.campaign.name == "realm")
    assert gm.front is gm.window
