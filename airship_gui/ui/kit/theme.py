"""The light and dark themes."""

from typing import Literal, TypeAlias

from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication

from airship_gui.bundled import RESOURCES, read_table

ThemeName: TypeAlias = Literal["dark", "light"]
Role: TypeAlias = Literal[
    "window",
    "panel",
    "raised",
    "hover",
    "line",
    "text",
    "muted",
    "accent",
    "on_accent",
    "good",
    "warning",
    "bad",
    "info",
    "backdrop",
]
_THEMES = read_table("themes")
_PALETTE_ROLES: dict[Role, tuple[QPalette.ColorRole, ...]] = {
    "window": (QPalette.ColorRole.Window, QPalette.ColorRole.Base),
    "panel": (QPalette.ColorRole.AlternateBase, QPalette.ColorRole.ToolTipBase),
    "raised": (QPalette.ColorRole.Button,),
    "text": (
        QPalette.ColorRole.WindowText,
        QPalette.ColorRole.Text,
        QPalette.ColorRole.ButtonText,
        QPalette.ColorRole.ToolTipText,
    ),
    "muted": (QPalette.ColorRole.PlaceholderText,),
    "accent": (QPalette.ColorRole.Highlight, QPalette.ColorRole.Accent, QPalette.ColorRole.Link),
    "on_accent": (QPalette.ColorRole.HighlightedText,),
}
_applied: list[ThemeName] = []


def current_theme() -> ThemeName:
    return _applied[0] if _applied else "dark"


def color(role: Role) -> QColor:
    """A role's colour in the current theme. Ask at paint time, so that a change of theme needs only a repaint."""
    return QColor(_THEMES[current_theme()][role])


def apply_theme(name: ThemeName) -> None:
    application = QApplication.instance()
    if _applied == [name] or not isinstance(application, QApplication):
        return
    if not _applied:
        application.setStyle("Fusion")
        font = application.font()
        font.setPixelSize(13)
        application.setFont(font)
    _applied[:] = [name]
    palette = QPalette(color("raised"), color("window"))
    for role, qt_roles in _PALETTE_ROLES.items():
        for qt_role in qt_roles:
            palette.setColor(qt_role, color(role))
    for qt_role in _PALETTE_ROLES["text"]:
        palette.setColor(QPalette.ColorGroup.Disabled, qt_role, color("muted"))
    application.setPalette(palette)
    sheet = (RESOURCES / "style.qss").read_text(encoding="utf-8")
    for key, value in sorted((_THEMES[name] | {"art": (RESOURCES / "art").as_posix()}).items(), reverse=True):
        sheet = sheet.replace(f"${key}", value)
    application.setStyleSheet(sheet)
