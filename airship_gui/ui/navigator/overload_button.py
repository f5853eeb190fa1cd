"""The button beside the nav log's warning that a ship is too heavy to take off."""

from PySide6.QtWidgets import QPushButton, QWidget

from airship_gui.campaign.edits.crew_edits import fix_overload, overload_fix
from airship_gui.text.crew import fix_text
from airship_gui.ui.kit.widgets import button
from airship_gui.ui.session.session import Session


def overload_button(parent: QWidget, session: Session) -> QPushButton:
    """It shows only while there is something to fix, and says what it will do."""

    def refresh() -> None:
        if fixed := overload_fix(session.campaign):
            fixer.setText(fix_text(session.campaign.world.ship, fixed))
        fixer.setHidden(fixed is None)

    fixer: QPushButton = button("Fix the overload", lambda: session.attempt(fixer.text(), fix_overload), primary=True)
    fixer.setParent(parent)
    fixer.setStyleSheet("padding: 2px 10px")
    refresh()
    session.changed.connect(refresh)
    return fixer
