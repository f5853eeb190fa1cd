"""The commands and their options. The work is imported inside each, so that help and mistakes are answered at once."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Argument, BadParameter, Exit, Option, Typer

from airship_gui.cli.exporting import export
from airship_gui.cli.options import OUTPUT, AsJson, File, Force, ShipName

app = Typer(add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False, options_metavar="")
app.info.context_settings = {"help_option_names": ["-h", "--help"]}
app.info.subcommand_metavar = "[FILE] | COMMAND FILE [OPTIONS]"

ByHex = Annotated[bool, Option("--hexes", help="List every hex, not just the legs.")]


class GoalName(StrEnum):
    fastest = "fastest"
    safest = "safest"
    cheapest = "cheapest"


def command_names() -> list[str]:
    return [command.name or "" for command in app.registered_commands]


def _show_version(wanted: bool) -> None:
    if wanted:
        from airship_gui.bundled import version

        print(f"Airship Navigator {version()}")
        raise Exit


@app.callback()
def _airship(
    version: Annotated[
        bool, Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Paint weather on a hex map, plot a course and fly it by the rules.

    With no command it opens the window, on FILE if one is given. The commands need no display.
    """


@app.command("plan", options_metavar="[OPTIONS]")
def _plan(file: File, ship: ShipName = None, hexes: ByHex = False, as_json: AsJson = False) -> None:
    """The nav log, if all goes well."""
    from airship_gui.cli.navigating import show_plan

    show_plan(file, ship, hexes, as_json)


@app.command("fly", options_metavar="[OPTIONS]")
def _fly(
    file: File,
    ship: ShipName = None,
    seed: Annotated[
        int | None, Option(metavar="N", help="The same seed flies the same voyage. By default a new one.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """One unattended voyage, with its log."""
    from airship_gui.cli.flying import show_flight

    show_flight(file, ship, seed, as_json)


@app.command("odds", options_metavar="[OPTIONS]")
def _odds(
    file: File,
    ship: ShipName = None,
    voyages: Annotated[int, Option(metavar="N", help="How many to fly.")] = 10_000,
    seed: Annotated[int, Option(metavar="N", help="The same seed gives the same figures.")] = 0,
    as_json: AsJson = False,
) -> None:
    """The chance of each outcome, from many voyages."""
    from airship_gui.cli.flying import show_odds

    show_odds(file, ship, voyages, seed, as_json)


@app.command("route", options_metavar="[OPTIONS]")
def _route(
    file: File,
    ship: ShipName = None,
    goal: Annotated[
        GoalName | None, Option(case_sensitive=False, help="Earliest arrival (default), best odds, or least fuel.")
    ] = None,
    alternatives: Annotated[bool, Option("--alternatives", help="The best by each goal, side by side.")] = False,
    avoid: Annotated[list[str] | None, Option(metavar="HEX", help="A no-fly hex, by its number. Repeatable.")] = None,
    max_ef: Annotated[int | None, Option(min=0, max=5, metavar="N", help="No vortex stronger than this.")] = None,
    no_vortices: Annotated[bool, Option("--no-vortices", help="No vortex at all.")] = False,
    no_storms: Annotated[bool, Option("--no-storms", help="No thunderstorms.")] = False,
    no_icing: Annotated[bool, Option("--no-icing", help="No icing.")] = False,
    no_weather: Annotated[
        list[str] | None, Option(metavar="KIND", help="Keep out of this weather. Repeatable.")
    ] = None,
    impossible: Annotated[bool, Option("--allow-impossible", help="Allow checks that no roll can pass.")] = False,
    output: Annotated[Path | None, Option(*OUTPUT, metavar="OUT", help="Save the campaign with this course.")] = None,
    force: Force = False,
    hexes: ByHex = False,
    as_json: AsJson = False,
) -> None:
    """The best course to the last waypoint. Limits add to the campaign's own."""
    from airship_gui.cli.navigating import MoreLimits, show_alternatives, show_route

    named = [kind for kind, barred in (("thunderstorm", no_storms), ("icing", no_icing)) if barred]
    limits = MoreLimits(avoid or [], -1 if no_vortices else max_ef, [*named, *(no_weather or [])], impossible)
    if not alternatives:
        show_route(file, ship, (goal or GoalName.fastest).value, limits, output, force, hexes, as_json)
    elif goal or output or hexes:
        raise BadParameter("--alternatives cannot go with --goal, -o or --hexes, which are for one route.")
    else:
        show_alternatives(file, ship, limits, as_json)


@app.command("info", options_metavar="[OPTIONS]")
def _info(file: File, ship: ShipName = None, as_json: AsJson = False) -> None:
    """What a campaign holds."""
    from airship_gui.cli.contents import show_info

    show_info(file, ship, as_json)


@app.command("import", options_metavar="[OPTIONS]")
def _import(
    source: Annotated[Path, Argument(metavar="MAP", help="A picture, or another tool's map.")],
    output: Annotated[Path, Option(*OUTPUT, metavar="FILE", help="The campaign to write.")],
    terrain: Annotated[list[str] | None, Option(metavar="THEIRS=OURS", help="Map one terrain. Repeatable.")] = None,
    miles_across: Annotated[float | None, Option(metavar="MILES", help="For Azgaar, or a gridless picture.")] = None,
    hex_miles: Annotated[float | None, Option(metavar="MILES", help="Across one hex: 1 to 60. By default 6.")] = None,
    layer: Annotated[str | None, Option(metavar="NAME", help="The Tiled layer that is the ground.")] = None,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """A campaign from a picture, Worldographer, Tiled, Text Mapper or Azgaar."""
    from airship_gui.cli.importing import import_map

    import_map(source, output, terrain or [], miles_across, hex_miles, layer, force, as_json)


app.command("export", options_metavar="[OPTIONS]")(export)
