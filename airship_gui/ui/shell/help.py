"""Help: the rules as this campaign plays them, the shortcuts, and the report of an unexpected error."""

from collections.abc import Iterator

from PySide6.QtGui import QAction, QGuiApplication, QKeySequence, QTextCursor
from PySide6.QtWidgets import QMenu, QMenuBar, QPlainTextEdit, QTextBrowser, QWidget

from airship_gui.ui.kit.dialog import Dialog
from airship_gui.ui.kit.widgets import label

_GESTURES = {
    "On the map": {
        "Pan": "right-drag, middle-drag, two fingers, arrow keys",
        "Zoom": "wheel, pinch, + and −",
        "Erase with a brush": "Shift-drag",
        "Deselect, start a new zone, or leave a field": "Esc",
    },
    "At a roll": {
        "Use the typed die, or let the app roll": "Enter",
        "Advantage, disadvantage, bonus": "A, D, B",
        "The number is the total": "T",
        "Rule it a pass, a fail": "P, X",
    },
    "At a decision": {"The first option": "Enter", "Any option": "1 to 9"},
}


def _leaves(menu: QMenu | QMenuBar) -> Iterator[QAction]:
    for action in menu.actions():
        yield from _leaves(inner) if isinstance(inner := QMenu.menuInAction(action), QMenu) else [action]


def shortcuts_markdown(bar: QMenuBar) -> str:
    sections = dict(_GESTURES)
    for heading in bar.actions():
        keyed = [action for action in _leaves(QMenu.menuInAction(heading)) if not action.shortcut().isEmpty()]
        native = QKeySequence.SequenceFormat.NativeText
        sections[heading.iconText()] = {
            action.iconText().partition(":")[0]: action.shortcut().toString(native) for action in keyed
        }
    return "\n".join(
        f"### {title}\n\n" + "".join(f"- {name}: **{keys}**\n" for name, keys in rows.items())
        for title, rows in sections.items()
        if rows
    )


class HelpDialog(Dialog):
    def __init__(self, parent: QWidget, title: str, markdown: str) -> None:
        super().__init__(parent, title, "Close", cancel="")
        self.page = QTextBrowser()
        self.page.setAccessibleName(title)
        self.page.setOpenLinks(False)
        self.page.setMarkdown(markdown)
        self._loosen()
        self.fill(self.page)
        self.resize(720, 600)

    def _loosen(self) -> None:
        """Qt sets Markdown with no space between paragraphs."""
        block = self.page.document().begin()
        while block.isValid():
            cursor, format = QTextCursor(block), block.blockFormat()
            if not cursor.currentTable():
                format.setTopMargin(18 if format.headingLevel() and block.position() else 0)
                format.setBottomMargin(6)
                cursor.setBlockFormat(format)
            block = block.next()


class ErrorDialog(Dialog):
    def __init__(self, parent: QWidget, kept: str, report: str) -> None:
        super().__init__(parent, "Something went wrong", "Carry on", cancel="")
        self.report = QPlainTextEdit(report)
        self.report.setAccessibleName("Report")
        self.report.setReadOnly(True)
        self.add_button("Copy the report", lambda: QGuiApplication.clipboard().setText(report))
        self.fill(
            label("Airship Navigator met an error that it did not expect.", "strong"),
            label(kept, wrap=True),
            self.report,
        )
        self.resize(720, 440)
