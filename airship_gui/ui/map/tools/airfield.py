"""Placing airfields, and looking over their runways."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from airship_gui.campaign.edits.map_edits import airfield_at, new_airfield
from airship_gui.ui.editors.selection import edit_airfield
from airship_gui.ui.kit.widgets import box, column
from airship_gui.ui.map.panels.airfield_list import AirfieldList
from airship_gui.ui.map.panels.runway_picker import RunwayPicker
from airship_gui.ui.map.tools.select import SelectTool
from airship_gui.ui.map.tools.tool import Pointer


class AirfieldTool(SelectTool):
    cursor = Qt.CursorShape.CrossCursor
    hint = "Click an empty hex to add an airfield · click a field for its runways · click the inset to draw a clearing"

    def options(self) -> QWidget:
        self.airfields, self.runways = AirfieldList(self.session), RunwayPicker(self.session)
        page = column()
        page.addWidget(self.airfields, 1)
        page.addWidget(self.runways, 2)
        return box(page)

    def press(self, pointer: Pointer) -> bool:
        return airfield_at(self.session.campaign, pointer.hex) is not None and super().press(pointer)

    def click(self, pointer: Pointer) -> None:
        if airfield := airfield_at(self.session.campaign, pointer.hex):
            self.session.select(airfield.id)
        elif pointer.on_map:
            edit_airfield(self.window, self.session, new_airfield(self.session.campaign, pointer.hex))
