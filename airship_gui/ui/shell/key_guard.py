"""Keeping the one-key shortcuts from firing while a list, a field or a button has the keyboard."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QAbstractButton, QComboBox, QWidget

from airship_gui.ui.kit.widgets import DELETE_KEYS

_COMMANDING = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier | Qt.KeyboardModifier.MetaModifier


class KeyGuard(QObject):
    """Before it fires a shortcut, Qt offers the key to the focused widget and then to its parents, up to the window.

    A card that has come up by itself took the keyboard unasked, so while `is_waiting` says that it holds it, the
    map's keys still work, but for those that delete. `held_back` tells of a shortcut that did not fire.
    """

    held_back = Signal()

    def __init__(self, window: QWidget, map: QWidget, is_waiting: Callable[[QWidget], bool]) -> None:
        super().__init__(window)
        self._window, self._map, self._is_waiting = window, map, is_waiting
        window.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.ShortcutOverride or not isinstance(event, QKeyEvent) or self._may_fire(event):
            return False
        if self._seems_meant_for_the_map(event):
            self.held_back.emit()
        event.accept()
        return True

    def _may_fire(self, event: QKeyEvent) -> bool:
        focused = self._window.focusWidget()
        if focused is None or focused is self._map:
            return True
        if event.modifiers() & _COMMANDING or Qt.Key.Key_F1 <= event.key() <= Qt.Key.Key_F35:
            return True
        return self._is_waiting(focused) and event.key() not in DELETE_KEYS

    def _seems_meant_for_the_map(self, event: QKeyEvent) -> bool:
        focused, pressed = self._window.focusWidget(), QKeySequence(event.keyCombination())
        presses_it = event.key() == Qt.Key.Key_Space and isinstance(focused, QAbstractButton)
        if presses_it or isinstance(focused, QComboBox) or event.key() in (Qt.Key.Key_Home, *DELETE_KEYS):
            return False
        return any(pressed in action.shortcuts() for action in self._window.actions())
