"""`airship export`. Qt is loaded only for what is drawn."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple

from typer import Option

from airship_gui.cli.options import OUTPUT, AsJson, File, Force, ShipName, check_range
from airship_gui.cli.terminal import say, say_json
from airship_gui.errors import Refusal
from airship_gui.text.quantities import count_text

if TYPE_CHECKING:
    from airship_gui.campaign.campaign import Campaign

_PICTURES, _LOGS = (".png", ".svg"), (".md", ".csv")
_SUFFIXES = *_PICTURES, ".pdf", *_LOGS
_MOST_VOYAGES = 1_000_000


class PaperName(StrEnum):
    a4 = "a4"
    letter = "letter"


class LayerName(StrEnum):
    ship = "ship"
    weather = "weather"
    names = "names"
    numbers = "numbers"
    grid = "grid"


class _Made(NamedTuple):
    data: bytes
    what: str
    facts: dict[str, object]
    remarks: list[str]


def _start_qt() -> None:
    try:
        from airship_gui.exports.headless import start_qt
    except ImportError as error:
        raise Refusal(f"Qt cannot be loaded: {error}. A log (.md or .csv) can be exported without it.") from None
    start_qt()


def _picture(
    campaign: "Campaign", suffix: str, players: bool, width: int | None, hex_px: int | None, without: list[Any]
) -> _Made:
    _start_qt()
    from airship_gui.drawing.scene import Scene
    from airship_gui.exports import frames
    from airship_gui.exports.pictures import PICTURE_FORMATS

    grid = campaign.map.grid
    if hex_px is None:
        frame = frames.frame_of_width(grid, frames.usual_width(grid) if width is None else width)
    else:
        frame = frames.frame_of_hexes(grid, hex_px)
    scene = frames.picture_scene(Scene(campaign), players, without, scale_bar=hex_px is None)
    facts: dict[str, object] = {"width": frame.width, "height": frame.height}
    made = _Made(PICTURE_FORMATS[suffix](scene, frame), f"map, {frame.width:,} × {frame.height:,} pixels", facts, [])
    if hex_px is None:
        return made
    tabletop = frames.TabletopGrid.of(grid, frame)
    return made._replace(facts=facts | {"grid": tabletop._asdict()}, remarks=tabletop.lines(campaign.map))


def _briefing(campaign: "Campaign", players: bool, paper: PaperName | None, voyages: int | None) -> _Made:
    _start_qt()
    from airship_gui.exports.briefing import BriefingOptions, briefing
    from airship_gui.planning.progress import no_progress

    handout = briefing(campaign, BriefingOptions(players, "letter" if paper is PaperName.letter else "a4", voyages))
    pages = handout.page_count
    what = f"briefing, {count_text(pages, 'page')} of {handout.paper.capitalize()}"
    return _Made(handout.pdf(no_progress), what, {"pages": pages, "paper": handout.paper}, [])


def _log(campaign: "Campaign", suffix: str, players: bool, named: bool, number: int | None, seed: int | None) -> _Made:
    from airship_gui.campaign.past import whole_voyage
    from airship_gui.exports.logs import log_file, logbook, trial_logbook
    from airship_gui.rules.dice import MOST_SEED

    check_range("--seed", seed or 0, 0, MOST_SEED)
    flown = [each for each in campaign.every_voyage if not named or each.ship_id == campaign.selected_ship]
    if number is not None and not 1 <= number <= len(flown):
        known = f"Give a number from 1 to {len(flown)}." if flown else "None has been flown yet."
        raise Refusal(f"There is no voyage {number}. {known}")
    if flown and seed is None:
        book, remarks = logbook(campaign, whole_voyage(flown[(number or 0) - 1]), players), []
    else:
        book = trial_logbook(campaign, players, seed or 0)
        remarks = (
            ["No voyage has been flown, so this is a trial flight. Add --seed N for another."] if seed is None else []
        )
    facts: dict[str, object] = {"lines": len(book.voyage.log), "trial_seed": book.trial_seed}
    return _Made(log_file(book, suffix), f"log of {book.title}", facts, remarks)


def _check_options(output: Path, given: dict[str, tuple[object, tuple[str, ...]]]) -> None:
    """`given` has each option's value, and the kinds of file that it is for."""
    if (suffix := output.suffix.lower()) not in _SUFFIXES:
        raise Refusal(f"“{output.name}” should end in .png or .svg (map), .pdf (briefing), or .md or .csv (log).")
    used = {name: suffixes for name, (value, suffixes) in given.items() if value is not None}
    for name, suffixes in used.items():
        # A width is harmless where there is no picture to size, so one command line can serve every format.
        if suffix not in suffixes and name != "--width":
            raise Refusal(f"{name} is for {' and '.join(suffixes)} files, not {suffix}.")
    for one, other in (("--width", "--hex-px"), ("--voyage", "--seed")):
        if one in used and other in used:
            raise Refusal(f"Give {one} or {other}, not both.")


def export(
    file: File,
    output: Annotated[Path, Option(*OUTPUT, metavar="OUT", help="A .png, .svg, .pdf, .md or .csv.")],
    players: Annotated[bool, Option("--players", help="The players' version, with no secrets.")] = False,
    ship: ShipName = None,
    width: Annotated[int | None, Option(metavar="PX", help="Map: its width. By default 2400.")] = None,
    hex_px: Annotated[int | None, Option(metavar="PX", help="Map: a virtual tabletop's grid size.")] = None,
    without: Annotated[list[LayerName] | None, Option(case_sensitive=False, help="Map: leave out. Repeatable.")] = None,
    paper: Annotated[PaperName | None, Option(case_sensitive=False, help="Briefing: by default A4.")] = None,
    voyages: Annotated[
        int | None, Option(min=1, max=_MOST_VOYAGES, metavar="N", help="Briefing: how many to fly for the odds.")
    ] = None,
    voyage: Annotated[int | None, Option(metavar="N", help="Log: 1 is the oldest. By default the latest.")] = None,
    seed: Annotated[int | None, Option(metavar="N", help="Log: of a trial flight with this seed.")] = None,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """A map, a flight briefing or a voyage's log, by OUT's extension."""
    of_pictures = {"--width": (width, _PICTURES), "--hex-px": (hex_px, _PICTURES), "--without": (without, _PICTURES)}
    of_briefings = {"--paper": (paper, (".pdf",)), "--voyages": (voyages, (".pdf",))}
    _check_options(output, {**of_pictures, **of_briefings, "--voyage": (voyage, _LOGS), "--seed": (seed, _LOGS)})
    from airship_gui.campaign.files.storage import load
    from airship_gui.cli.files import check_output, with_ship_selected
    from airship_gui.exports.audience import copy_name
    from airship_gui.exports.files import check_target, write_export

    check_target(output)
    check_output(output, file, force)
    campaign, suffix = load(file), output.suffix.lower()
    # The players' copy keeps to the ship in their window, since the first may be a rival's, under the fog.
    if ship is not None or (not players and campaign.ships and campaign.ship is not campaign.ships[0]):
        campaign = with_ship_selected(campaign, ship)
    if suffix in _PICTURES:
        made = _picture(campaign, suffix, players, width, hex_px, without or [])
    elif suffix in _LOGS:
        made = _log(campaign, suffix, players, ship is not None, voyage, seed)
    else:
        made = _briefing(campaign, players, paper, voyages)
    write_export(output, made.data)
    if as_json:
        say_json(
            {"output": str(output), "format": suffix[1:], "players": players, "bytes": len(made.data)} | made.facts
        )
    else:
        secrets = [] if players else ["It shows the GM's secrets. For the players' copy, add --players."]
        say(f"{copy_name(players)} of the {made.what}, saved as {output}.", *made.remarks, *secrets)
