"""Labels, buttons and layouts. Qt guesses at markup, so everything here shows its text as plain text."""

import html
from collections.abc import Callable
from typing import Literal, TypeAlias

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from airship_gui.ui.kit.icons import icon

Look: TypeAlias = Literal["", "heading", "title", "clock", "strong", "muted", "bad", "warning"]
# A number is a stretch.
Item: TypeAlias = QWidget | QLayout | int
_BODY_PX = 12
ENTER_KEYS = Qt.Key.Key_Return, Qt.Key.Key_Enter
# The key that a Mac calls delete is Backspace.
DELETE_KEYS = Qt.Key.Key_Delete, Qt.Key.Key_Backspace


def tip(text: str) -> str:
    """For `setToolTip`, which would otherwise obey a name such as <b>x</b>."""
    return f"<p style='white-space:pre-wrap'>{html.escape(text)}</p>" if text else ""


def literal(text: str) -> str:
    """For the text of a button, action or tab, where & marks a shortcut."""
    return text.replace("&", "&&")


def label(text: str = "", look: Look = "", wrap: bool = False) -> QLabel:
    made = QLabel(text.upper() if look == "heading" else text)
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setProperty("look", look)
    made.setWordWrap(wrap)
    return made


def blank_pixmap(size: QSize, density: float) -> QPixmap:
    """See-through, and of that size in logical pixels."""
    pixmap = QPixmap(size * density)
    pixmap.setDevicePixelRatio(density)
    pixmap.fill(Qt.GlobalColor.transparent)
    return pixmap


class ElidedLabel(QLabel):
    """One line that ends in … rather than push its neighbours aside, and changes without a new layout."""

    def __init__(self, look: Look = "", right: bool = False) -> None:
        super().__init__(" ")
        self.setProperty("look", look)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._text = ""
        self._side = Qt.AlignmentFlag.AlignRight if right else Qt.AlignmentFlag.AlignLeft

    def text(self) -> str:
        return self._text

    def setText(self, text: str) -> None:
        if text != self._text:
            self._text = text
            self.setAccessibleName(text)
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            font, needed = self.font(), self.fontMetrics().horizontalAdvance(self._text)
            if needed > self.width() and font.pixelSize() > _BODY_PX:
                # Large type gets smaller before it is cut short.
                font.setPixelSize(max(_BODY_PX, font.pixelSize() * self.width() // needed))
                painter.setFont(font)
            shown = painter.fontMetrics().elidedText(self._text, Qt.TextElideMode.ElideRight, self.width())
            painter.drawText(
                self.rect(), self._side | Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine, shown
            )


def button(text: str, clicked: Callable[[], object], primary: bool = False, icon_name: str = "") -> QPushButton:
    made = QPushButton(literal(text))
    made.setProperty("look", "primary" if primary else "")
    # A click leaves the keyboard where it was; Tab and Enter still reach the button.
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    made.setAutoDefault(True)
    if icon_name:
        made.setIcon(icon(icon_name, "on_accent" if primary else "text"))
    made.clicked.connect(lambda: clicked())
    return made


def icon_button(icon_name: str, name: str, clicked: Callable[[], object]) -> QToolButton:
    made = QToolButton()
    made.setIcon(icon(icon_name))
    made.setIconSize(QSize(17, 17))
    made.setToolTip(tip(name))
    made.setAccessibleName(name)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    made.clicked.connect(lambda: clicked())
    return made


def action_button(action: QAction, with_text: bool = False) -> QToolButton:
    made = QToolButton()
    made.setDefaultAction(action)
    made.setIconSize(QSize(18, 18))
    made.setAccessibleName(action.iconText())
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    if with_text:
        made.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    return made


def _filled(layout: QBoxLayout, items: tuple[Item, ...], spacing: int, margin: int) -> QBoxLayout:
    layout.setSpacing(spacing)
    layout.setContentsMargins(margin, margin, margin, margin)
    for item in items:
        if isinstance(item, int):
            layout.addStretch(item)
        elif isinstance(item, QLayout):
            layout.addLayout(item)
        else:
            layout.addWidget(item, int(isinstance(item, ElidedLabel) and isinstance(layout, QHBoxLayout)))
    return layout


def row(*items: Item, spacing: int = 6, margin: int = 0) -> QBoxLayout:
    return _filled(QHBoxLayout(), items, spacing, margin)


def column(*items: Item, spacing: int = 8, margin: int = 0) -> QBoxLayout:
    return _filled(QVBoxLayout(), items, spacing, margin)


def box(layout: QLayout, look: Literal["", "card", "prompt"] = "") -> QFrame:
    frame = QFrame()
    frame.setProperty("look", look)
    frame.setLayout(layout)
    return frame


def scrolled(content: QWidget) -> QScrollArea:
    area = QScrollArea()
    area.setWidgetResizable(True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setWidget(content)
    return area


class Slot(QWidget):
    """Holds one replaceable widget, and takes no room while it is empty."""

    def __init__(self) -> None:
        super().__init__()
        self._layout = column()
        self.setLayout(self._layout)
        self.content: QWidget | None = None
        self.hide()

    def put(self, content: QWidget | None) -> None:
        if self.content:
            self._layout.removeWidget(self.content)
            self.content.hide()
            self.content.deleteLater()
        self.content = content
        if content:
            self._layout.addWidget(content)
            content.show()
        self.setVisible(content is not None)
