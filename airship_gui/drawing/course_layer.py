"""The course ahead, the track flown, and the marks along them."""

import math
from collections.abc import Sequence

import numpy as np

from airship_gui.drawing.caches import by_identity
from airship_gui.drawing.fleet_layer import paint_others_courses
from airship_gui.drawing.lettering import Labels, Style, label
from airship_gui.drawing.outlines import region_loops
from airship_gui.drawing.palette import BRASS, COURSE, DANGER, INK, PAPER, SPARK, faded, mixed
from airship_gui.drawing.scene import OfferedRoute, Scene
from airship_gui.drawing.surface import Art, Surface, centres_of, dashes
from airship_gui.drawing.symbols import camp_symbol, disc, mishap_symbol, stop_symbol, wait_symbol, warning_symbol
from airship_gui.hexes.grid import Floats, Grid, Hex
from airship_gui.hexes.region import Region
from airship_gui.text.dates import brief_clock_text
from airship_gui.text.quantities import percent_text
from airship_gui.text.rolls import is_strike
from airship_gui.voyage.log import LogLine, track_of
from airship_gui.voyage.steering import course_ahead
from airship_gui.voyage.waits import waits_ahead

_HARMLESS_CHECKS = ("thaw", "other_pilot", "repair", "perception")
_MOST_TROUBLE_FIGURES, _MOST_SPOTS = 8, 100


@by_identity
def _path_points(path: tuple[Hex, ...], grid: Grid) -> Floats:
    return centres_of(grid, path)


@by_identity
def _past_points(tracks: tuple[tuple[Hex, ...], ...], grid: Grid) -> list[Floats]:
    return [centres_of(grid, track) for track in tracks]


@by_identity
def _flown(log: tuple[LogLine, ...], grid: Grid) -> tuple[Floats, Floats, Floats]:
    """The track, where weather struck, and where checks failed."""
    failed = [line for line in log if (roll := line.event.roll) and roll.result != "pass"]
    rolls = [(line.state.hex, line.event.roll.kind, line.event.figures) for line in failed if line.event.roll]
    struck = sorted({hex for hex, kind, dcs in rolls if is_strike(kind, dcs)})
    missed = sorted({hex for hex, kind, dcs in rolls if dcs and kind not in _HARMLESS_CHECKS})
    return centres_of(grid, track_of(log)), centres_of(grid, struck), centres_of(grid, missed)


def _paint_line(
    surface: Surface, points: Floats, color: str, width: float, dashed: bool = False, cased: bool = True
) -> Floats:
    """Through hex centres. It is thinned from its end, so that it holds still while the ship eats its start."""
    step = math.ceil(9 / surface.scale)
    points = np.vstack((points[:1], points[:0:-step][::-1]))
    edges = np.hstack((points[:-1], points[1:]))
    edges = edges[surface.view.shows(edges, (step + 1) * surface.scale)]
    if cased:
        surface.lines(edges, PAPER, width + 2.4, step + 1)
    if dashed and surface.scale >= 12:
        surface.lines(dashes(edges, round(surface.scale / 17 + 0.3), 0.55), color, width, step + 1)
    else:
        surface.lines(edges, color, width, step + 1)
    return edges


def paint_highlights(surface: Surface, scene: Scene) -> None:
    if scene.trouble:
        worst = max(scene.trouble.values()) or 1
        centres, shares = centres_of(scene.grid, list(scene.trouble)), np.array(list(scene.trouble.values()))
        levels = np.ceil(shares / worst * 4)
        for level in range(1, 5):
            art = Art(disc, (f"#{30 + 25 * level:02x}{DANGER[1:]}", DANGER, 0.06))
            surface.mark(art, round(max(surface.scale, 14) * (0.26 + 0.07 * level)), centres[levels == level])
    if scene.lit:
        centres = centres_of(scene.grid, scene.lit)
        seen = surface.view.shows(centres, 2 * surface.scale)
        if surface.scale < 7:
            surface.mark(Art(disc, (SPARK, SPARK)), 4, centres)
        elif seen.any():
            loops = region_loops(
                scene.grid, Region.of(hex for hex, shows in zip(scene.lit, seen, strict=True) if shows)
            )
            surface.wash(surface.path(loops), faded("#fff3a8", 0.5))
            surface.lines(loops.edges, BRASS, 2.2)


@by_identity
def _course_points(waypoints: tuple[Hex, ...], grid: Grid) -> Floats:
    return centres_of(grid, grid.path(waypoints))


def _shifted(points: Floats, sideways: float) -> Floats:
    """So that routes through the same hexes lie side by side."""
    along = np.gradient(points, axis=0)
    along /= np.maximum(np.hypot(*along.T), 1e-9)[:, None]
    return np.asarray(points + along[:, ::-1] * (-sideways, sideways))


def _paint_offered(surface: Surface, scene: Scene, width: float) -> None:
    """The course in hand keeps to the hexes' centres. The route that is lit is painted last."""
    sides = iter((1, -1, 2))
    lines = [(route, 0 if route.in_hand else next(sides)) for route in scene.offered]
    is_any_lit = any(route.lit for route in scene.offered)
    for route, side in sorted(lines, key=lambda line: line[0].lit):
        points = _shifted(_course_points(route.waypoints, scene.grid), side * (width + 3) / surface.scale)
        color = mixed(route.color, PAPER, 0.5) if is_any_lit and not route.lit else route.color
        _paint_line(surface, points, color, width * (1.9 if route.lit else 1.1))


def paint_courses(surface: Surface, scene: Scene, labels: Labels) -> None:
    campaign, grid, width = scene.campaign, scene.grid, min(1.9 + surface.scale * 0.025, 3.4)
    for track in _past_points(scene.tracks, grid):
        _paint_line(surface, track, "#7b7266", width * 0.6, cased=False)
    for waypoints in scene.other_courses:
        _paint_line(surface, centres_of(grid, grid.path(waypoints)), "#8d6fa8", width * 0.7, dashed=True, cased=False)
    paint_others_courses(surface, scene)
    if not campaign.is_placed or scene.ship_pose is None:
        return
    state, world, here = campaign.state, campaign.world, np.array([scene.ship_pose.position])
    ahead, drawn = _path_points(world.path, grid)[state.path_index :], []
    if campaign.voyage:
        track = _flown(campaign.voyage.log, grid)[0]
        # The two lines meet under the ship, unless it is shown somewhere else, as by a forecast.
        if campaign.under_way and len(track) > 1 and len(ahead) and _lies_between(here[0], track[-2], track[-1]):
            track, ahead = np.vstack((track[:-1], here)), np.vstack((here, ahead))
        drawn.append(_paint_line(surface, track, INK, width * 0.85))
    drawn.append(_paint_line(surface, ahead, COURSE, width, dashed=True))
    _paint_offered(surface, scene, width)
    edges = np.vstack(drawn)
    for x, y in surface.on_screen(dashes(edges, 1, 0.5).reshape(-1, 2)[:: len(edges) // 60 + 1]).tolist():
        labels.keep_clear(x, y, 4, 4, if_possible=True)


def _lies_between(point: Floats, start: Floats, end: Floats) -> bool:
    return math.dist(start, point) + math.dist(point, end) < math.dist(start, end) + 0.2


def paint_course_marks(surface: Surface, scene: Scene, labels: Labels) -> None:
    campaign, grid, size = scene.campaign, scene.grid, min(round(6.5 + surface.scale * 0.09), 12)
    fields = {field.hex for field in campaign.airfields}

    def mark(art: Art, size: float, points: Floats, corner: Sequence[float] = (0, 0)) -> None:
        if not len(points):
            return
        for x, y in surface.mark(art, size, points + np.multiply(corner, size / surface.scale)):
            labels.keep_clear(x, y, size - 1, size - 1)

    if campaign.voyage:
        _, struck, missed = _flown(campaign.voyage.log, grid)
        mark(Art(mishap_symbol, (True,)), size - 1, struck)
        mark(Art(mishap_symbol, (False,)), size - 1, missed, (1.3, 1))
    if campaign.is_placed:
        waypoints = course_ahead(campaign.state, campaign.world)[1:]
        if scene.handles:
            handles = centres_of(grid, [hex for hex in waypoints if hex not in fields])
            mark(Art(disc, ("#ffffff", COURSE, 0.42)), size * 0.62, handles)
        stops = [hex for hex in campaign.world.ship.course.stops if hex in waypoints]
        mark(Art(stop_symbol), size - 1, centres_of(grid, stops), (-1.4, -1.3))
        waits = [wait.hex for wait in waits_ahead(campaign.state, campaign.world).values()]
        mark(Art(wait_symbol), size - 1, centres_of(grid, waits), (-1.9, 0.6))
    mark(Art(camp_symbol), size, centres_of(grid, scene.camps))
    mark(Art(warning_symbol), size, centres_of(grid, scene.warnings), (1.3, -1.4))


def _label_spots(surface: Surface, scene: Scene, route: OfferedRoute) -> Floats:
    """Points of the route that are on screen: first those furthest from the other routes, then from its ends."""

    def thinned(each: OfferedRoute) -> Floats:
        points = _course_points(each.waypoints, scene.grid)
        points = points[surface.view.shows(points, 0)]
        return points[:: len(points) // _MOST_SPOTS + 1]

    points, others = thinned(route), [thinned(each) for each in scene.offered if each is not route]
    rest = np.vstack([np.empty((0, 2)), *others])
    apart = np.linalg.norm(points[:, None] - rest, axis=2).min(axis=1, initial=1e6)
    off_centre = np.abs(np.arange(len(points)) - len(points) / 2)
    return points[np.lexsort((off_centre, -apart.round()))]


def label_offered(surface: Surface, scene: Scene, labels: Labels) -> None:
    for route in scene.offered:
        art = label(route.name, Style(11, "#ffffff", badge=route.color))
        for x, y in surface.on_screen(_label_spots(surface, scene, route)).tolist():
            if labels.beside([art], x, y, 7):
                break


def label_waits(surface: Surface, scene: Scene, labels: Labels) -> None:
    campaign = scene.campaign
    if not (campaign.is_placed and scene.labels):
        return
    for wait in waits_ahead(campaign.state, campaign.world).values():
        at = surface.view.to_screen(scene.grid.centre(wait.hex))
        art = label(f"until {brief_clock_text(wait.until, campaign.calendar)}", Style(10, "#ffffff", badge=COURSE))
        if not labels.beside([art], at.x(), at.y(), 18):
            labels.beside([art], at.x(), at.y(), 32)


def label_trouble(surface: Surface, scene: Scene, labels: Labels) -> None:
    for hex in sorted(scene.trouble, key=lambda hex: -scene.trouble[hex])[:_MOST_TROUBLE_FIGURES]:
        if scene.trouble[hex] >= 0.005:
            at = surface.view.to_screen(scene.grid.centre(hex))
            art = label(percent_text(scene.trouble[hex]), Style(10, "#ffffff", badge=DANGER))
            labels.beside([art], at.x(), at.y(), max(surface.scale * 0.4, 9))
