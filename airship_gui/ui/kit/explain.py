"""The pop-up that settles a rules challenge: a number's terms, and the rule behind each."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAction, QCursor, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QFrame, QWidget

from airship_gui.rules.figures import Figure
from airship_gui.rules.rulebook import Rulebook
from airship_gui.text.rules import explain
from airship_gui.ui.kit.widgets import Item, box, button, column, label, row, scrolled
from airship_gui.values import number_text

_WIDTH = 400
_Actions = Mapping[str, Callable[[], object]]


class Explainer(QFrame):
    def __init__(
        self,
        parent: QWidget,
        book: Rulebook,
        title: str,
        figures: Sequence[Figure],
        rules: Sequence[str],
        detail: str,
        actions: _Actions,
    ) -> None:
        super().__init__(parent, Qt.WindowType.Popup)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setProperty("look", "popup")
        self.setAccessibleName(f"Explanation of {title}")
        items: list[Item] = [label(title, "strong", wrap=True), *([label(detail, wrap=True)] if detail else [])]
        self.buttons = {name: button(name, partial(self._close_and, run)) for name, run in actions.items()}
        items += [row(*self.buttons.values(), 1)] if actions else []
        for figure in figures:
            items.append(row(label(figure.name, "strong"), 1, label(number_text(figure.total), "strong")))
            for at, term in enumerate(figure.terms):
                value = label(f"{'+' if at and term.value > 0 else ''}{number_text(term.value)}")
                value.setFixedWidth(44)
                value.setAlignment(Qt.AlignmentFlag.AlignRight)
                items.append(
                    row(value, label(term.label), 1, label(explain(book, term.rule).mark, "muted"), spacing=10)
                )
        for key in dict.fromkeys([*rules, *(term.rule for figure in figures for term in figure.terms)]):
            rule = explain(book, key)
            heading = label(f"{rule.title} · house rule" if rule.house_ruled else rule.title, "heading")
            heading.setContentsMargins(0, 6, 0, 0)
            parts = ("As printed: ", rule.printed), ("Our ruling: ", rule.ruling)
            items += [heading, *(label(mark + text, wrap=True) for mark, text in parts if text)]
        content = box(column(*items, spacing=4, margin=14))
        self.setLayout(column(scrolled(content), margin=1))
        self.resize(
            _WIDTH, min(content.heightForWidth(_WIDTH - 12) + 4, parent.screen().availableGeometry().height() - 60)
        )

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """A pop-up takes every key, so it hands on the window's own, such as those that save and rewind."""
        keys, window = QKeySequence(event.keyCombination()), self.parent()
        if window and event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            for action in window.findChildren(QAction):
                if keys in action.shortcuts():
                    self._close_and(action.trigger)
                    return
        super().keyPressEvent(event)

    def _close_and(self, run: Callable[[], object]) -> None:
        self.close()
        run()


def explain_at(
    widget: QWidget,
    book: Rulebook,
    title: str,
    figures: Sequence[Figure] = (),
    rules: Sequence[str] = (),
    detail: str = "",
    actions: _Actions | None = None,
) -> Explainer:
    """Beside `widget`, level with the pointer if that is over it."""
    popup = Explainer(widget.window(), book, title, figures, rules, detail, actions or {})
    screen, corner = widget.screen().availableGeometry(), widget.mapToGlobal(QPoint(0, 0))
    pointed = widget.rect().contains(widget.mapFromGlobal(QCursor.pos()))
    x, y = corner.x() - popup.width() - 8, (QCursor.pos().y() if pointed else corner.y()) - 20
    if x < screen.left():
        x = (QCursor.pos().x() if pointed else corner.x()) + 16
    popup.move(min(x, screen.right() - popup.width()), max(screen.top(), min(y, screen.bottom() - popup.height() - 8)))
    popup.show()
    return popup
