"""Turns an imported map, with the GM's choice of terrains, into a campaign."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from airship_gui.campaign.campaign import Campaign, Fog
from airship_gui.errors import Refusal
from airship_gui.hexes.region import Region
from airship_gui.importers.findings import counted
from airship_gui.importers.imported import ImportedMap
from airship_gui.world.hex_map import HexMap
from airship_gui.world.terrain import TERRAIN_CODES, Terrain


def to_campaign(imported: ImportedMap, mapping: Mapping[str, str] | None = None) -> Campaign:
    """`mapping` goes from source terrains' names to ours. Those that it omits keep their guesses."""
    chosen = imported.guesses
    for source, ours in (mapping or {}).items():
        if source not in chosen:
            raise Refusal(f"The map has no terrain called “{source}”.")
        if ours not in TERRAIN_CODES:
            raise Refusal(f"“{ours}” is not a terrain; use one of {', '.join(TERRAIN_CODES)}.")
        chosen[source] = ours
    # The last entry is where the index of a hole points.
    codes = np.array([TERRAIN_CODES[ours] for ours in (*chosen.values(), "blank")], np.uint8)
    grid, terrain = imported.grid, Terrain.of(codes[imported.cells])
    hex_map = HexMap(grid.columns, grid.rows, grid.layout, terrain, imported.numbering, imported.places, imported.ways)
    hex_map = replace(hex_map, hex_miles=imported.hex_miles)
    fog = Fog()
    if imported.secret:
        fog = Fog(enabled=True, revealed=Region.of_mask(~imported.secret.mask(0, 0, grid.columns, grid.rows)))
    return Campaign(name=imported.name, map=hex_map, notes=imported.notes, fog=fog)


def report(imported: ImportedMap, mapping: Mapping[str, str] | None = None) -> list[str]:
    """Sentences on everything unknown, hidden, assumed or left out. A terrain that `mapping` names is not unknown."""
    unmapped = [each for each in imported.terrains if each.name not in (mapping or {})]
    lines = []
    if unknown := Counter({each.name: imported.counts[each.name] for each in unmapped if not each.guess}):
        lines.append(f"Unknown terrain, left blank: {counted(unknown)}.")
    if colored := Counter({each.name: imported.counts[each.name] for each in unmapped if each.guessed_by_color}):
        lines.append(f"Guessed from the tile's colour alone: {counted(colored)}.")
    if imported.secret:
        lines.append(f"GM-only terrain is under fog of war, in {len(imported.secret):,} of the hexes.")
    return [*lines, *imported.remarks]
