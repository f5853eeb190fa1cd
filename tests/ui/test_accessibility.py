"""Names for screen readers, the order of Tab, and room on a small screen."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QAbstractSpinBox, QComboBox, QLabel, QWidget

DIALOGS = [
    ("File", "New"),
    ("Edit", "Campaign"),
    ("Edit", "House rules"),
    ("Edit", "Dice and"),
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
