"""Refusing to apply a dialog or a card while one of its fields holds something that cannot be taken as it stands."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QScrollArea, QStackedWidget, QTabWidget, QWidget

from airship_gui.errors import Refusal


class Checked:
    """A field that keeps whatever is typed. Its `problem` ends a sentence that starts with the field's name."""

    @property
    def problem(self) -> str:
        raise NotImplementedError


def mark(field: QWidget, bad: bool) -> None:
    if bool(field.property("bad")) != bad:
        field.setProperty("bad", bad)
        field.style().polish(field)
        field.update()


def complaint(field: QWidget | None) -> str:
    if isinstance(field, Checked) and field.problem:
        return f"{field.accessibleName() or 'This'} {field.problem}."
    return ""


def _lineage(field: QWidget) -> list[QWidget]:
    parent = field.parentWidget()
    return [field] if parent is None or field.isWindow() else [field, *_lineage(parent)]


def _is_in_use(field: QWidget) -> bool:
    """One on a tab that is not in front counts. One that is greyed out or put away does not."""
    put_away = (each.isHidden() and not isinstance(each.parent(), QStackedWidget) for each in _lineage(field))
    return field.isEnabled() and not any(put_away)


def scroll_to(field: QWidget) -> None:
    for each in _lineage(field):
        if isinstance(each, QScrollArea):
            each.ensureWidgetVisible(field)


def go_to(field: QWidget) -> None:
    """Bring a field into view and select its text, so that typing replaces it."""
    lineage = _lineage(field)
    for each in lineage:
        if isinstance(each, QTabWidget):
            each.setCurrentIndex(max(map(each.indexOf, lineage)))
    scroll_to(field)
    field.setFocus(Qt.FocusReason.TabFocusReason)
    if select_all := getattr(field, "selectAll", None):
        select_all()


def check_fields(within: QWidget) -> None:
    """Raises a `Refusal` that names the first bad field, which then has the keyboard."""
    bad = [field for field in within.findChildren(QWidget) if complaint(field) and _is_in_use(field)]
    for field in bad:
        mark(field, True)
    if bad:
        go_to(bad[0])
        raise Refusal(complaint(bad[0]))
