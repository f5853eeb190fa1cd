"""The left-hand column: the page of whichever tool is in hand."""

from PySide6.QtWidgets import QStackedWidget, QWidget

from airship_gui.ui.kit.widgets import scrolled
from airship_gui.ui.map.tools.tool import Tool


class ToolPanel(QStackedWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setMinimumWidth(236)
        self._pages: dict[Tool, QWidget] = {}

    def show_tool(self, tool: Tool) -> None:
        """A page is built when first needed, which keeps start-up short."""
        if tool not in self._pages:
            options = tool.options()
            options.setContentsMargins(10, 12, 10, 10)
            self._pages[tool] = scrolled(options)
            self.addWidget(self._pages[tool])
        self.setCurrentWidget(self._pages[tool])
