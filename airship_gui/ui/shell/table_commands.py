"""The commands that edit encounter tables and paint their regions."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtWidgets import QWidget

from airship_gui.ui.map.tools.encounter_region import EncounterRegionTool
from airship_gui.ui.session.commands import Command

_TOOL = "encounter_region"


def table_commands(
    window: QWidget, tool: EncounterRegionTool, take_up: Callable[[str], None], holds: Callable[[str], bool]
) -> Iterator[Command]:
    def paint(table: str) -> None:
        take_up(_TOOL)
        tool.choose(table)

    def edit() -> None:
        from airship_gui.ui.editors.encounters.table_list import TableListDialog

        TableListDialog(window, tool.session, paint).open()

    def has_tables() -> object:
        return tool.session.campaign.encounter_tables

    yield Command("encounter_tables", "E&ncounter tables…", edit, "", "paw")
    take = partial(take_up, _TOOL)
    yield Command(_TOOL, "Encounter regions", take, icon="brush", checked=partial(holds, _TOOL), visible=has_tables)
