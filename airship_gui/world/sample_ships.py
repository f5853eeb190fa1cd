"""The invented ships that a GM can start from."""

from functools import cache

from pydantic import TypeAdapter

from airship_gui.bundled import read_table
from airship_gui.values import FILE_CONFIG
from airship_gui.world.ships import Ship


@cache
def sample_ships() -> tuple[Ship, ...]:
    """With no id and no place on a map."""
    return TypeAdapter(tuple[Ship, ...], config=FILE_CONFIG).validate_python(read_table("ships")["ships"])
