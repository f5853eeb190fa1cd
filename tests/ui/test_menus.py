"""A menu entry for each command, with keys of its own."""

import re
from collections import Counter

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu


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
