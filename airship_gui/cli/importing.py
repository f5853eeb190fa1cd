"""`airship import`."""

import math
from collections.abc import Iterable
from pathlib import Path

from airship_gui.campaign.storage import save
from airship_gui.cli.contents import contents_json, contents_lines
from airship_gui.cli.files import check_output, folded
from airship_gui.cli.terminal import say, say_json, table
from airship_gui.errors import Refusal
from airship_gui.importers.conversion import report, to_campaign
from airship_gui.importers.imported import ImportedMap
from airship_gui.importers.reading import read_map


def _as_spelt(name: str, known: Iterable[str]) -> str:
    """The one known name that was meant, whatever its case; else the name as given."""
    alike = [each for each in known if folded(each) == folded(name)]
    return alike[0] if len(alike) == 1 else name


def _mapping(imported: ImportedMap, pairs: list[str]) -> dict[str, str]:
    mapping = {}
    for pair in pairs:
        theirs, equals, ours = pair.rpartition("=")
        if not equals:
            raise Refusal(f"--terrain: “{pair}” should be the map's terrain and ours, as in “Dark Woods=forest”.")
        mapping[_as_spelt(theirs, imported.guesses)] = folded(ours)
    return mapping


def _read(source: Path, miles_across: float | None, layer: str | None) -> ImportedMap:
    if miles_across is not None and not 0 < miles_across < math.inf:
        raise Refusal("--miles-across should be a distance above zero.")
    imported = read_map(source, miles_across=miles_across)
    if layer is None:
        return imported
    if (name := _as_spelt(layer, imported.layers)) not in imported.layers:
        known = f"Its layers are {', '.join(imported.layers)}." if imported.layers else "Only Tiled maps have layers."
        raise Refusal(f"{source.name} has no layer called “{layer}”. {known}")
    return read_map(source, miles_across=miles_across, layer=imported.layers.index(name))


def import_map(
    source: Path,
    output: Path,
    terrains: list[str],
    miles_across: float | None,
    layer: str | None,
    force: bool,
    as_json: bool,
) -> None:
    check_output(output, source, force)
    imported = _read(source, miles_across, layer)
    mapping = _mapping(imported, terrains)
    campaign, remarks, chosen = to_campaign(imported, mapping), report(imported, mapping), imported.guesses | mapping
    save(campaign, output)
    if as_json:
        read = {"source_format": imported.format, "miles_across": imported.miles_across, "terrain_mapping": chosen}
        say_json(contents_json(campaign) | read | {"remarks": remarks})
        return
    rows = ((theirs, ours, f"{imported.counts[theirs]:,}") for theirs, ours in chosen.items())
    say(*contents_lines(campaign, ()), "", *table(rows, (f"In {imported.format}", "Here", "Hexes"), right=(2,)), "")
    say(*(f"! {remark}" for remark in remarks), f"Saved as {output}. To change a terrain, add --terrain THEIRS=OURS.")
