"""Reading and working the navigator's panels."""

from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.ui.driver import LEFT

PATIENCE_MS = 60_000


def until(gm, condition):
    """Waits for the worker, and gives what `condition` then does."""
    gm.qtbot.waitUntil(lambda: bool(condition()), timeout=PATIENCE_MS)
    return condition()


def click_at(widget, point):
    QTest.mouseClick(widget, LEFT, pos=point)
    QApplication.processEvents()


def choose(gm, text):
    """From the menu that is open."""
    menu = gm.front
    click_at(menu, menu.actionGeometry(next(each for each in menu.actions() if each.text() == text)).center())


def click_cell(table, row, column):
    index = table.model().index(row, column)
    table.scrollTo(index)
    click_at(table.viewport(), table.visualRect(index).center())


def cells(table, row):
    model = table.model()
    return [model.index(row, column).data() for column in range(model.columnCount())]


def column_of(table, column):
    return [cells(table, row)[column] for row in range(table.model().rowCount())]


def turn_to(gm, title):
    tabs = gm.window.navigator.nav_log.tabs
    click_at(tabs, tabs.tabRect([tabs.tabText(at) for at in range(tabs.count())].index(title)).center())


def slide_to(strip, clock):
    start, end = (QPoint(strip.x_at(each), 10) for each in (strip.value(), clock))
    QTest.mousePress(strip, LEFT, pos=start)
    QTest.mouseMove(strip, end)
    QTest.mouseRelease(strip, LEFT, pos=end)
    QApplication.processEvents()
