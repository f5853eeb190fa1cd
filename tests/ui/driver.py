"""A GM at the window: everything here goes through real mouse and key events."""

from itertools import pairwise

from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QDialog, QLabel, QLineEdit, QWidget
from shiboken6 import isValid

from airship_gui.ui.flight.flight import PACES

LEFT, RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton
PLAIN, SHIFT = Qt.KeyboardModifier.NoModifier, Qt.KeyboardModifier.ShiftModifier


class Gm:
    def __init__(self, qtbot, window):
        self.qtbot, self.window, self.session, self.canvas = qtbot, window, window.session, window.canvas
        QApplication.processEvents()
        self._keyboard()

    @property
    def campaign(self):
        return self.session.campaign

    @property
    def card(self):
        return self.window.flight_panel.card.content

    @property
    def toast(self):
        return self.window.toast.text.text() if self.window.toast.isVisible() else ""

    @property
    def log(self):
        return [f"{row.title} | {row.detail}" for row in self.window.flight_panel.records.log.rows]

    def activate(self, window=None):
        """By default the one in front. Offscreen there is no window manager to hand the keys to a dialog and back."""

        def is_active():
            # A real one ignores a window that is not mapped yet, and a dialog may close by itself meanwhile.
            wanted = window or QApplication.activeModalWidget() or self.window
            if QApplication.focusWindow() is not wanted.windowHandle():
                wanted.activateWindow()
                QApplication.processEvents()
            return isValid(wanted) and QApplication.focusWindow() is wanted.windowHandle()

        self.qtbot.waitUntil(is_active)

    def _keyboard(self):
        """Where a key would go."""
        if not QApplication.activePopupWidget():
            self.activate()
        # PySide disowns the parts of a popup that Qt made, once nothing in Python holds the popup.
        self._held = self.front
        return self._held.focusWidget() or self._held

    def press(self, *keys):
        for key in keys:
            combination = QKeySequence(key)[0]
            QTest.keyClick(self._keyboard(), combination.key(), combination.keyboardModifiers())
            QApplication.processEvents()

    def type(self, text):
        for letter in text:
            self.press("Tab") if letter == "\t" else QTest.keyClicks(self._keyboard(), letter)

    def enter(self, text=""):
        self.type(text)
        self.press("Return")

    def fill(self, field, text):
        field.setFocus()
        self.press("Ctrl+A", "Del")
        self.type(str(text))

    def pick(self, dropdown, text):
        """By the arrow keys, as someone on the keyboard would."""
        wanted = next(at for at in range(dropdown.count()) if text in dropdown.itemText(at))
        while dropdown.currentIndex() != wanted:
            QTest.keyClick(dropdown, Qt.Key.Key_Down if dropdown.currentIndex() < wanted else Qt.Key.Key_Up)

    def click(self, widget):
        assert widget.isVisible() and widget.isEnabled()
        QTest.mouseClick(widget, LEFT, pos=QPoint(8, widget.height() // 2))
        QApplication.processEvents()

    def named(self, name, within=None):
        """The visible button with this text, or else the control with this accessible name."""
        shown = [each for each in (within or self.front).findChildren(QWidget) if each.isVisible()]
        buttons = [each for each in shown if isinstance(each, QAbstractButton) and each.text().strip() == name]
        return (buttons or [each for each in shown if each.accessibleName() == name])[0]

    def push(self, name, within=None):
        self.click(self.named(name, within))

    def click_row(self, rows, at, switch=False):
        index = rows.model().index(at, 0)
        rows.scrollTo(index)
        rect = rows.visualRect(index)
        QTest.mouseClick(rows.viewport(), LEFT, pos=QPoint(rect.right() - 10 if switch else 60, rect.center().y()))
        QApplication.processEvents()

    def menu(self, *titles):
        menu = self.window.menuBar()
        for title in titles:
            action = next(each for each in menu.actions() if each.iconText().startswith(title))
            assert action.isEnabled(), title
            QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(action).center())
            if menu := action.menu():
                self.qtbot.waitUntil(menu.isVisible)
            QApplication.processEvents()

    def choose_ship(self, name):
        button = self.window.flight_panel.ships
        menu = button.menu()

        def choose():
            action = next(each for each in menu.actions() if each.text().partition("\t")[0] == name)
            QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(action).center())

        # The click returns only once the menu has closed.
        QTimer.singleShot(0, choose)
        self.click(button)

    @property
    def front(self):
        return QApplication.activePopupWidget() or QApplication.activeModalWidget() or self.window

    @property
    def dialog(self):
        self.qtbot.waitUntil(lambda: isinstance(QApplication.activeModalWidget(), QDialog))
        return QApplication.activeModalWidget()

    def words(self, within=None):
        return "\n".join(each.text() for each in (within or self.front).findChildren(QLabel) if each.isVisible())

    def choose_file(self, path):
        self.fill(self.dialog.findChild(QLineEdit, "fileNameEdit"), path)
        for _ in range(2):
            # The first Enter may only close the list of completions.
            if (dialog := QApplication.activeModalWidget()) and dialog.inherits("QFileDialog"):
                QTest.keyClick(dialog.findChild(QLineEdit, "fileNameEdit"), Qt.Key.Key_Return)
        self.settle_files()

    def settle_files(self):
        self.qtbot.waitUntil(lambda: not self.window.document.background.busy, timeout=20_000)

    def at(self, hex):
        point = self.canvas.viewport.to_screen(self.campaign.map.grid.centre(hex)).toPoint()
        assert self.canvas.rect().contains(point), f"{hex} is not on screen"
        return point

    def hover(self, hex):
        for nudge in (QPoint(1, 0), QPoint()):
            QTest.mouseMove(self.window.windowHandle(), self.canvas.mapTo(self.window, self.at(hex) + nudge))
        QApplication.processEvents()

    def click_hex(self, hex, button=LEFT):
        QTest.mouseClick(self.canvas, button, pos=self.at(hex))
        QApplication.processEvents()

    def double_click_hex(self, hex):
        self.click_hex(hex)
        QTest.mouseDClick(self.canvas, LEFT, pos=self.at(hex))
        QTest.mouseRelease(self.canvas, LEFT, pos=self.at(hex))

    def drag(self, *hexes, modifiers=PLAIN):
        points = [self.at(hex) for hex in hexes]
        QTest.mousePress(self.canvas, LEFT, modifiers, points[0])
        for start, end in pairwise(points):
            for point in ((start + end) / 2, end):
                QTest.mouseMove(self.canvas, point)
        QTest.mouseRelease(self.canvas, LEFT, modifiers, points[-1])
        QApplication.processEvents()

    def hurry(self):
        self.press(*"]" * len(PACES))

    def wait_for_pause(self):
        self.qtbot.waitUntil(lambda: not self.window.flight.playing, timeout=60_000)

    def fly(self, key="Space"):
        self.press(key)
        self.wait_for_pause()

    def answer(self, text=""):
        """Type at the waiting card, and let the ship go on until it stops again."""
        self.enter(text)
        self.wait_for_pause()
