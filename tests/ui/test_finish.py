"""What every screen owes its users: names for screen readers, a menu entry for each command, and text as text."""

import re
from collections import Counter
from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence, QTextDocument
from PySide6.QtWidgets import QAbstractButton, QAbstractSpinBox, QComboBox, QLabel, QMenu, QWidget

from airship_gui.ui.kit.rows import RowList
from airship_gui.world.notes import Note
from airship_gui.world.ships import Person
from tests.builders import STORM, asking, make_campaign, make_field, make_zone

DIALOGS = [
    ("File", "New"),
    ("Edit", "Campaign"),
    ("Edit", "House rules"),
    ("Edit", "Dice at"),
    ("Map", "Generate"),
    ("Course", "Ship and crew"),
    ("Course", "Add a ship"),
    ("Help", "The rules"),
    ("Help", "Shortcuts"),
    ("Help", "About"),
]


def unnamed(window):
    def is_control(widget):
        inner = isinstance(widget.parent(), QAbstractSpinBox | QComboBox)
        return (
            widget.isVisible()
            and widget.focusPolicy() & Qt.FocusPolicy.TabFocus
            and not inner
            and not widget.focusProxy()
        )

    controls = filter(is_control, window.findChildren(QWidget))
    return [
        each
        for each in controls
        if not (each.accessibleName() or (isinstance(each, (QAbstractButton, QLabel)) and each.text()))
    ]


def test_every_control_has_a_name_and_room(gm):
    for key in "VTWAPCRX":
        gm.press(key)
        assert not unnamed(gm.window), key
    for path in DIALOGS:
        gm.menu(*path)
        assert not unnamed(gm.dialog), path
        gm.dialog.resize(1, 1)
        assert gm.dialog.layout().minimumSize().width() <= gm.dialog.width() <= 1366, path
        gm.press("Esc")


def test_every_command_is_in_a_menu_and_no_shortcut_is_shared(window):
    commands = window.findChildren(QAction, options=Qt.FindChildOption.FindDirectChildrenOnly)
    in_menus = {action for menu in window.menuBar().findChildren(QMenu) for action in menu.actions()}
    assert len(commands) > 70 and [action.text() for action in commands if action not in in_menus] == []
    keys = Counter(key.toString() for action in commands for key in action.shortcuts())
    assert [key for key, count in keys.items() if count > 1] == []


def test_menus_are_in_sentence_case_and_share_no_mnemonic(window):
    for menu in (window.menuBar(), *window.menuBar().findChildren(QMenu)):
        keys = Counter(QKeySequence.mnemonic(action.text()).toString() for action in menu.actions())
        assert [key for key, count in keys.items() if key and count > 1] == []
        assert [action.text() for action in menu.actions() if re.search(r" [A-Z][a-z]", action.iconText())] == []


def test_tab_goes_through_the_window_from_left_to_right(gm):
    gm.press("W")
    parts = gm.window.toolbar, gm.window.tool_panel, gm.canvas, gm.window.navigator.nav_log, gm.window.flight_panel
    gm.canvas.setFocus()
    visited = []
    while not visited or gm.window.focusWidget() is not gm.canvas:
        focused = gm.window.focusWidget()
        visited.append(next(at for at, part in enumerate(parts) if part is focused or part.isAncestorOf(focused)))
        gm.press("Tab")
        assert len(visited) < 200, focused
    assert [at for step, at in enumerate(visited) if not step or at != visited[step - 1]] == [2, 3, 4, 0, 1]


def test_the_window_fits_a_small_laptop(gm):
    for key in "VTWAPCRX":
        gm.press(key)
        least = gm.window.minimumSizeHint()
        assert least.width() <= 1366 and least.height() <= 700
    assert gm.window.toolbar.sizeHint().width() <= 1366


@pytest.mark.parametrize("name", ["<b>x</b> &amp; <img src=y>", "=1+1 🎈 שלום"])
def test_names_stay_text(start, name):
    zones, fields = [make_zone(STORM, 1, name=name)], [make_field(0, name=name)]
    campaign = make_campaign("....", zones, fields, name=name, crew=(Person(name, piloting=9),))
    gm = start(asking(replace(campaign, name=name, notes=(Note(id="n", hex=(1, 0), text=name),)), "maneuvers"))
    gm.fly()
    gm.hover((0, 0))
    assert name in gm.window.windowTitle() and name in gm.words(gm.card) and name in gm.window.status.readout.text()
    for label in gm.window.findChildren(QLabel):
        assert name not in QLabel.text(label) or label.textFormat() == Qt.TextFormat.PlainText
    tips = []
    for rows in gm.window.findChildren(RowList):
        for at in range(len(rows.rows)):
            shown = QTextDocument()
            shown.setHtml(rows.model().index(at, 0).data(Qt.ItemDataRole.ToolTipRole))
            tips.append(shown.toPlainText())
    assert sum(name in tip for tip in tips) >= 4
