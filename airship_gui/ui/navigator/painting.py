"""What the navigator's hand-drawn widgets share: type, colours, outcome bars and their own keys."""

from collections.abc import Callable

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath
from PySide6.QtWidgets import QPushButton

from airship_gui.drawing.palette import mixed
from airship_gui.planning.odds.odds import Odds
from airship_gui.ui.kit.theme import Role, color
from airship_gui.ui.kit.widgets import button
from airship_gui.voyage.state import Outcome

STALE_OPACITY = 0.35
LEFT, CENTRE, RIGHT = (
    int(side | Qt.AlignmentFlag.AlignVCenter) | int(Qt.TextFlag.TextSingleLine)
    for side in (Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignHCenter, Qt.AlignmentFlag.AlignRight)
)
_OUTCOME_ROLES: dict[Outcome, Role] = {
    "arrived": "good",
    "forced_down": "warning",
    "crashed": "bad",
    "grounded": "muted",
    "stuck": "info",
}


def set_type(painter: QPainter, pixels: int, bold: bool = False) -> None:
    font = painter.font()
    font.setPixelSize(pixels)
    font.setBold(bold)
    painter.setFont(font)


def write(painter: QPainter, rect: QRect, text: str, role: Role = "text", align: int = LEFT) -> int:
    """One line, cut short with … to fit. Gives the width that it took."""
    painter.setPen(color(role))
    shown = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, rect.width())
    return painter.drawText(rect, align, shown).width()


def advise(painter: QPainter, rect: QRect, text: str) -> None:
    set_type(painter, 12)
    painter.setPen(color("muted"))
    painter.drawText(rect.adjusted(12, 0, -12, 0), Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, text)


def rounded(rect: QRect | QRectF, radius: float) -> QPainterPath:
    path = QPainterPath()
    path.addRoundedRect(QRectF(rect), radius, radius)
    return path


def chance_role(chance: float) -> Role:
    return "good" if chance >= 0.75 else "warning" if chance >= 0.5 else "bad"


def outcome_color(outcome: Outcome) -> QColor:
    return (
        QColor(mixed(color("bad").name(), "#000000", 0.4)) if outcome == "wrecked" else color(_OUTCOME_ROLES[outcome])
    )


def paint_outcomes(painter: QPainter, rect: QRect, odds: Odds) -> None:
    """A bar split by outcome. The rarest still gets a sliver."""
    shares = {outcome: share for outcome, share in odds.shares.items() if share}
    left, room = float(rect.left()), rect.width() + 1 - 3 * len(shares)
    for outcome, share in shares.items():
        width = 2 + share * room
        painter.fillPath(rounded(QRectF(left, rect.top(), width, rect.height()), 2), outcome_color(outcome))
        left += width + 1


def small_button(text: str, clicked: Callable[[], object], icon_name: str = "", primary: bool = False) -> QPushButton:
    made = button(text, clicked, primary, icon_name)
    made.setStyleSheet("padding: 3px 8px; font-size: 12px")
    return made
