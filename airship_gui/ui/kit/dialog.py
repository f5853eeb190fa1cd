"""The frame of every dialog: content, a line for what is wrong, and buttons."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QLayout, QPushButton, QWidget

from airship_gui.errors import Refusal
from airship_gui.ui.kit.checks import check_fields
from airship_gui.ui.kit.widgets import Item, button, column, label


class Dialog(QDialog):
    """Show it with `open()`.

    It stays open, with the reason, if a field is bad or `apply` raises a `Refusal` or a `ValueError`.
    """

    def __init__(self, parent: QWidget, title: str, verb: str = "OK", cancel: str = "Cancel") -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(400)
        self.problem = label(look="bad", wrap=True)
        self.problem.hide()
        self.buttons = QDialogButtonBox()
        self.confirm = self.add_button(verb, self._confirmed, QDialogButtonBox.ButtonRole.AcceptRole)
        if cancel:
            self.add_button(cancel, self.reject, QDialogButtonBox.ButtonRole.RejectRole)

    def add_button(
        self,
        text: str,
        clicked: Callable[[], object],
        role: QDialogButtonBox.ButtonRole = QDialogButtonBox.ButtonRole.ResetRole,
    ) -> QPushButton:
        made = button(text, clicked, primary=role == QDialogButtonBox.ButtonRole.AcceptRole)
        self.buttons.addButton(made, role)
        return made

    def fill(self, *items: Item) -> None:
        self.setLayout(layout := column(*items, self.problem, self.buttons, spacing=12, margin=16))
        # A width that is set replaces the layout's own, and a small screen would then squeeze the fields.
        self.setMinimumWidth(max(self.minimumWidth(), layout.minimumSize().width()))
        self.confirm.setDefault(True)

    def complain(self, problem: object) -> None:
        text = str(problem)
        self.problem.setText(text[:1].upper() + text[1:])
        self.problem.setVisible(bool(text))

    def apply(self) -> None:
        """What the main button does."""

    def _confirmed(self) -> None:
        try:
            check_fields(self)
        except Refusal as refusal:
            self.complain(refusal)
        else:
            self.accept()

    def accept(self) -> None:
        try:
            self.apply()
        except (Refusal, ValueError) as problem:
            self.complain(problem)
        else:
            super().accept()


class Question(Dialog):
    """A message with a button for each answer, the main one first. An answer runs after the dialog has closed."""

    def __init__(
        self,
        parent: QWidget,
        title: str,
        text: str,
        answers: Mapping[str, Callable[[], object]] | None = None,
        cancel: str = "Cancel",
    ) -> None:
        (verb, self._main), *others = (answers or {"OK": lambda: None}).items()
        super().__init__(parent, title, verb, cancel if answers else "")
        for name, answer in others:
            self.add_button(name, self._closing(answer), QDialogButtonBox.ButtonRole.DestructiveRole)
        self.message = label(text, wrap=True)
        self.message.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.fill(label(title, "strong", wrap=True), self.message)
        self.setMinimumWidth(460)
        if layout := self.layout():
            layout.setSizeConstraint(QLayout.SizeConstraint.SetMinimumSize)
        self.confirm.setFocus()

    def _closing(self, answer: Callable[[], object]) -> Callable[[], None]:
        def close_and_answer() -> None:
            self.done(QDialog.DialogCode.Accepted)
            answer()

        return close_and_answer

    def accept(self) -> None:
        self._closing(self._main)()
