"""What the navigator's hand-drawn widgets share: type, colours, outcome bars and their own keys."""

from collections.abc import Callable

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath
from PySide6.QtWidgets import QPushButton

from airship_gui.drawing.palette import mixed
from airship_gui.planning.odds.odds import Odds
from airship_gui.text.quantities import percent_text, title_of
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


def margin_text(odds: Odds, outcome: Outcome) -> str:
    points = odds.margin(outcome) * 100
    return f"±{points:.0f}" if points >= 0.95 else f"±{max(points, 0.1):.1f}"


def share_text(odds: Odds, outcome: Outcome) -> str:
    """A small share gets a decimal, once the sample is large enough to bear one."""
    share = odds.share(outcome)
    fine = 0.0005 <= share < 0.095 and odds.margin(outcome) < 0.0095
    return f"{f'{share:.1%}' if fine else percent_text(share)} {margin_text(odds, outcome)}"


def outcome_lines(odds: Odds) -> list[str]:
    met = (outcome for outcome, share in odds.shares.items() if share or outcome == "arrived")
    return [f"{title_of(outcome)} {share_text(odds, outcome)}" for outcome in met]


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
