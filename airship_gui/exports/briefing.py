"""The flight briefing: the course on the map, the ship, the nav log, the odds and the runways."""

from collections.abc import Iterator
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from airship_gui.campaign.campaign import Campaign
from airship_gui.drawing.ground.near import NUMBERS_FROM_SCALE
from airship_gui.drawing.map_painter import MapPainter
from airship_gui.drawing.palette import FOG_OF_WAR, INK, PAPER
from airship_gui.drawing.scene import Scene
from airship_gui.drawing.surface import centres_of, placed, set_brush_and_pen
from airship_gui.drawing.viewport import Viewport
from airship_gui.exports.audience import known_to
from airship_gui.exports.briefing_course import nav_log_html, notes_html, warnings_html
from airship_gui.exports.briefing_odds import odds_html
from airship_gui.exports.briefing_runways import runways_html
from airship_gui.exports.briefing_ship import ship_html
from airship_gui.exports.markup import BAD, QUIET, TINT, Text, paragraph
from airship_gui.exports.pages import Drawings, Handout, Paper, text_width, write
from airship_gui.planning.odds.odds import Odds, find_odds, quick_odds
from airship_gui.planning.plan import Plan, make_plan
from airship_gui.planning.progress import Progress, no_progress, part_of
from airship_gui.text.dates import brief_clock_text, clock_text
from airship_gui.text.encounters import expected_text
from airship_gui.text.nav_log import verdict_text
from airship_gui.text.odds import chance_text, crew_harm_text
from airship_gui.text.places import place_name
from airship_gui.text.quantities import duration_text, joined, miles_text, percent_text
from airship_gui.values import number_text

# The map is drawn this much larger and printed smaller, since paper holds finer detail than a screen.
_MAP_DETAIL, _MOST_FINER, _MOST_MAP_SCALE = 1.35, 1.3, 64
_MAP_HEIGHT, _LONE_MAP_HEIGHT = 400, 520
_AS_KNOWN = (
    "Worked out from what the crew knows: the weather in view is taken to stay as it is, "
    "and unseen land to be open ground."
)


class BriefingOptions(NamedTuple):
    """What is asked of a briefing. With no number of `voyages` for the odds, it flies as many as it quickly can."""

    players: bool = False
    paper: Paper = "a4"
    voyages: int | None = None


def _map(scene: Scene, plan: Plan | None, width: float, drawings: Drawings) -> str:
    height, (left, top, right, bottom) = _MAP_HEIGHT if plan else _LONE_MAP_HEIGHT, scene.grid.bounds
    view = Viewport((0, 0), 1, round(width * _MAP_DETAIL), round(height * _MAP_DETAIL)).fitted(scene.grid.bounds)
    if plan:
        points = centres_of(scene.grid, plan.world.path)
        (x0, y0), (x1, y1) = (points.min(0) - 1).tolist(), (points.max(0) + 1).tolist()
        close = view.fitted((x0, y0, x1, y1), 56)
        scale = min(max(close.scale, view.scale), _MOST_MAP_SCALE)
        # Slid to show as little as can be of what is beyond the map's edge.
        x, y = (
            min(max(at, low + half), high - half) if high - low > 2 * half else (low + high) / 2
            for at, low, high, half in (
                (close.centre[0], left, right, view.width / 2 / scale),
                (close.centre[1], top, bottom, view.height / 2 / scale),
            )
        )
        view = Viewport((x, y), scale, view.width, view.height)
    # The nav log goes by hex numbers, so a map that nearly has room for them is drawn finer still.
    finer = NUMBERS_FROM_SCALE / view.scale if 1 < NUMBERS_FROM_SCALE / view.scale < _MOST_FINER else 1
    if finer > 1:
        view = Viewport(view.centre, NUMBERS_FROM_SCALE, round(view.width * finer), round(view.height * finer))

    def draw(painter: QPainter) -> None:
        with placed(painter, 0, 0, width / view.width):
            MapPainter().paint(painter, scene, view)
            set_brush_and_pen(painter, None, INK, 1.2)
            painter.drawRect(view.rect)

    return f"<p>{drawings.add(width, height + 2, draw)}</p>"


def _figures(plan: Plan, odds: Odds, width: float, drawings: Drawings) -> str:
    camps, arrives = len(plan.camps), plan.outcome == "arrived"
    camped = "1 camp" if camps == 1 else f"{camps or 'no'} camps"
    figures = (
        ("Distance", miles_text(plan.miles), f"{len(plan.world.path) - 1 - plan.start.path_index:,} hexes to go"),
        ("Time", duration_text(plan.minutes), f"{duration_text(plan.minutes_aloft)} aloft"),
        ("Fuel", f"{number_text(plan.fuel_oz)} oz", f"{number_text(plan.end.fuel)} oz left at the end"),
        (
            "Arrival" if arrives else "Ends",
            brief_clock_text(plan.end.clock, plan.world.book.calendar),
            camped,
        ),
        ("Odds", percent_text(odds.share("arrived")), "of voyages arrive"),
    )
    step = (width + 6) / len(figures)

    def draw(painter: QPainter) -> None:
        for name, figure, aside in figures:
            set_brush_and_pen(painter, TINT)
            painter.drawRoundedRect(QRectF(0, 0, step - 6, 56), 4, 4)
            write(painter, Text(name.upper(), 8, QUIET, bold=True), 9, 7, step - 20)
            write(painter, Text(figure, 15 if len(figure) < 13 else 12, bold=True), 9, 19, step - 18)
            write(painter, Text(aside, 8, QUIET), 9, 40, step - 18)
            painter.translate(step, 0)

    return f"<div>{drawings.add(width, 58, draw)}</div>"


def _opening(known: Campaign, plan: Plan | None, odds: Odds | None) -> Iterator[str]:
    title, ship = known.name, known.ship
    line = f"{ship.name} has no course plotted." if ship else "There is no ship in this campaign yet."
    if plan:
        start, end = (place_name(plan.world, hex) for hex in (plan.start.hex, plan.world.path[-1]))
        title, verdict = f"{start} to {end}", verdict_text(plan)
        now = (
            f"{plan.world.ship.name} {'is under way' if known.under_way else 'sets out'} "
            f"on {clock_text(known.clock, known.calendar)}."
        )
        if plan.outcome != "arrived":
            verdict = f"With every roll passed: {verdict[0].lower()}{verdict[1:]}"
        line = f"{now} {verdict}"
        if expected := expected_text(known, plan):
            line = f"{line} Expect {expected}."
    size = 25 if len(title) < 54 else 19
    yield paragraph(Text(title, size, bold=True, serif=True))
    color = BAD if plan and plan.outcome != "arrived" else QUIET
    yield paragraph(Text(line, 11, color))
    if plan and odds:
        chance = joined(chance_text(odds, plan.world), crew_harm_text(odds), by=" ")
        yield paragraph(Text(chance, 11, BAD if odds.share("arrived") < 0.5 else INK, bold=True))


def _odds(known: Campaign, voyages: int | None, progress: Progress) -> Odds:
    state, world, so_far = known.trip
    if voyages:
        return find_odds(state, world, voyages, damage_so_far=so_far, progress=progress)
    return quick_odds(state, world, so_far, progress=progress)


def _sections(known: Campaign, options: BriefingOptions, drawings: Drawings, progress: Progress) -> Iterator[str]:
    width = text_width(options.paper)
    has_course = known.has_course
    plan = make_plan(known.state, known.world) if has_course else None
    scene = Scene(
        known,
        camps=plan.camps if plan else (),
        warnings=tuple(warning.hex for warning in plan.warnings) if plan else (),
        for_players=options.players,
        backdrop=FOG_OF_WAR if options.players and known.fog.enabled else PAPER,
    )
    odds = _odds(known, options.voyages, progress) if plan else None
    yield from _opening(known, plan, odds)
    yield _map(scene, plan, width, drawings)
    if plan is None or odds is None:
        yield ship_html(known)
        return
    yield _figures(plan, odds, width, drawings)
    if options.players:
        yield paragraph(Text(_AS_KNOWN, 9, QUIET))
    yield from warnings_html(plan)
    yield ship_html(known)
    yield nav_log_html(plan)
    yield notes_html(plan)
    yield from odds_html(odds, plan.world, width, drawings)
    yield runways_html(plan, drawings)


def briefing(campaign: Campaign, options: BriefingOptions, progress: Progress = no_progress) -> Handout:
    known, drawings = known_to(campaign, options.players), Drawings()
    html = "".join(_sections(known, options, drawings, progress))
    return Handout(f"Flight briefing · {known.name}", options.players, options.paper, html, drawings)


def briefing_pdf(campaign: Campaign, options: BriefingOptions, progress: Progress = no_progress) -> bytes:
    return briefing(campaign, options, part_of(progress, 0, 2)).pdf(part_of(progress, 1, 2))
