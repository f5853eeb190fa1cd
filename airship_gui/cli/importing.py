"""`airship import`."""

import math
from collections.abc import Iterable
from dataclasses import asdict, replace
from pathlib import Path

from airship_gui.campaign.edits.map_edits import with_scale
from airship_gui.cli.contents import contents_json, contents_lines
from airship_gui.cli.files import check_output, folded, save_output
from airship_gui.cli.terminal import say, say_json, table
from airship_gui.errors import Refusal
from airship_gui.importers.conversion import report, to_campaign
from airship_gui.importers.imported import ImportedMap
from airship_gui.importers.reading import read_map
from airship_gui.importers.suffixes import PICTURE_SUFFIXES
from airship_gui.importers.visibility import HEADINGS
from airship_gui.rules.rulebook import MOST_HEX_MILES, USUAL_HEX_MILES
from airship_gui.values import Exact, exact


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


def _read(source: Path, miles_across: float | None, layer: str | None, hex_miles: Exact) -> ImportedMap:
    imported = read_map(source, miles_across=miles_across, hex_miles=hex_miles)
    if layer is None:
        return imported
    if (name := _as_spelt(layer, imported.layers)) not in imported.layers:
        known = f"Its layers are {', '.join(imported.layers)}." if imported.layers else "Only Tiled maps have layers."
        raise Refusal(f"{source.name} has no layer called “{layer}”. {known}")
    return read_map(source, miles_across=miles_across, hex_miles=hex_miles, layer=imported.layers.index(name))


def _with_tile_colors(imported: ImportedMap) -> ImportedMap:
    # Qt is slow to load, so it is asked only if there is a tile to look at.
    if not any(terrain.image and not terrain.guess for terrain in imported.terrains):
        return imported
    from airship_gui.ui.importing.tile_pictures import thumbnails, with_color_guesses

    return with_color_guesses(imported, thumbnails(imported))


def _import_picture(source: Path, output: Path, miles_across: float | None, hex_miles: Exact, as_json: bool) -> None:
    from airship_gui.campaign.edits.picture_edits import blank_campaign, with_picture
    from airship_gui.exports.headless import start_qt
    from airship_gui.importers.pictures.grid_fit import fit_from_scale_bar
    from airship_gui.ui.importing.picture_file import BLANK_IS_FLAT, printed_grid, read_picture

    start_qt()
    read = read_picture(source)
    if miles_across:
        fit = fit_from_scale_bar(read.size, (0, 0), (read.size[0], 0), miles_across, hex_miles=hex_miles)
    elif not (found := printed_grid(read.picture)):
        raise Refusal(f"No printed hex grid was found on {source.name}. Give its width with --miles-across MILES.")
    else:
        fit = found
    blank, picture = with_scale(blank_campaign(fit.grid), hex_miles), replace(read.picture, alignment=fit.alignment)
    campaign = replace(with_picture(blank, picture, fit.grid, blank.map.numbering), name=read.name)
    save_output(campaign, output)
    remarks = [*read.remarks, BLANK_IS_FLAT]
    if as_json:
        facts = {"source_format": "Picture", "miles_across": miles_across, "alignment": asdict(fit.alignment)}
        say_json(contents_json(campaign, ()) | facts | {"remarks": remarks})
    else:
        say(*contents_lines(campaign, ()), "", *(f"! {remark}" for remark in remarks))
        say(f"Saved as {output}. To check the fit, open it and choose Map > Align the picture.")


def import_map(
    source: Path,
    output: Path,
    terrains: list[str],
    miles_across: float | None,
    hex_miles: float | None,
    layer: str | None,
    force: bool,
    as_json: bool,
) -> None:
    check_output(output, source, force)
    if miles_across is not None and not 0 < miles_across < math.inf:
        raise Refusal("--miles-across should be a distance above zero.")
    if hex_miles is not None and not 1 <= hex_miles <= MOST_HEX_MILES:
        raise Refusal(f"--hex-miles should be from 1 to {MOST_HEX_MILES}.")
    scale = exact(hex_miles or USUAL_HEX_MILES)
    if source.suffix.lower() in PICTURE_SUFFIXES:
        if terrains or layer is not None:
            raise Refusal("A picture has no terrains or layers, so --terrain and --layer do not apply.")
        _import_picture(source, output, miles_across, scale, as_json)
        return
    imported = _with_tile_colors(_read(source, miles_across, layer, scale))
    mapping = _mapping(imported, terrains)
    campaign, remarks, chosen = to_campaign(imported, mapping), report(imported, mapping), imported.guesses | mapping
    save_output(campaign, output)
    if as_json:
        read = {"source_format": imported.format, "miles_across": imported.miles_across, "terrain_mapping": chosen}
        layers = [
            {"layer": layer, "shown": shown.totals, "hidden": hidden.totals}
            for layer, shown, hidden in imported.visibility
        ]
        say_json(contents_json(campaign, ()) | read | {"visibility": layers, "remarks": remarks})
        return
    rows = ((theirs, ours, f"{imported.counts[theirs]:,}") for theirs, ours in chosen.items())
    say(*contents_lines(campaign, ()), "", *table(rows, (f"In {imported.format}", "Here", "Hexes"), right=(2,)), "")
    say(*table((layer.cells for layer in imported.visibility), HEADINGS), "")
    say(*(f"! {remark}" for remark in remarks), f"Saved as {output}. To change a terrain, add --terrain THEIRS=OURS.")
