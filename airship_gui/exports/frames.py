"""What a picture of the map shows, and how large it is."""

import math
from collections.abc import Collection
from dataclasses import replace
from typing import Literal, NamedTuple, TypeAlias

from airship_gui.drawing.palette import FOG_OF_WAR, PAPER
from airship_gui.drawing.scene import Scene
from airship_gui.drawing.viewport import Viewport
from airship_gui.errors import Refusal
from airship_gui.exports.audience import known_to
from airship_gui.hexes.grid import CORNER_RADIUS, Grid
from airship_gui.world.hex_map import HexMap

Layer: TypeAlias = Literal["ship", "weather", "names", "numbers", "grid"]
USUAL_WIDTH, LEAST_WIDTH, LEAST_HEX_PX = 2400, 16, 8
# Qt cannot paint beyond 32,767 pixels, and a hundred megapixels take 400 MB.
MOST_SIDE, MOST_PIXELS = 32_000, 100 * 10**6
# On larger hexes, the lettering and symbols are enlarged with them.
_ROOMIEST_SCALE = 56


class Frame(NamedTuple):
    """A picture of `width` × `height` pixels, with `ratio` of them to each of the view's."""

    view: Viewport
    ratio: float
    width: int
    height: int


def screen_frame(view: Viewport, ratio: float) -> Frame:
    return Frame(view, ratio, round(view.width * ratio), round(view.height * ratio))


def _too_large(grid: Grid) -> Refusal:
    left, top, right, bottom = grid.bounds
    across, down = right - left, bottom - top
    most = min(MOST_SIDE / max(across, down), math.sqrt(MOST_PIXELS / (across * down))) * 0.9998
    by_hex = f"{int(most):,} a hex" if most >= LEAST_HEX_PX else "too few a hex for a tabletop"
    return Refusal(
        f"That picture would be too large. The limit is {MOST_SIDE:,} pixels a side and {MOST_PIXELS // 10**6} "
        f"megapixels, which for this map is {int(most * across):,} pixels wide, or {by_hex}."
    )


def _whole_map(grid: Grid, hex_px: float, width: int | None = None) -> Frame:
    left, top, right, bottom = grid.bounds
    width, height = width or round((right - left) * hex_px), max(1, round((bottom - top) * hex_px))
    if max(width, height) > MOST_SIDE or width * height > MOST_PIXELS:
        raise _too_large(grid)
    ratio = max(1, hex_px / _ROOMIEST_SCALE)
    size = math.ceil(width / ratio), math.ceil(height / ratio)
    # The ground is drawn from a whole pixel, so everything else starts from one too.
    x, y = ((side * ratio / 2 - round(-edge * hex_px)) / hex_px for side, edge in zip(size, (left, top), strict=True))
    return Frame(Viewport((x, y), hex_px / ratio, *size), ratio, width, height)


def _check(grid: Grid, what: str, pixels: int, least: int) -> None:
    if pixels < least:
        raise Refusal(f"{what} should be at least {least} pixels.")
    if pixels > MOST_SIDE:
        raise _too_large(grid)


def frame_of_width(grid: Grid, width: int) -> Frame:
    _check(grid, "The picture's width", width, LEAST_WIDTH)
    left, _, right, _ = grid.bounds
    return _whole_map(grid, width / (right - left), width)


def usual_width(grid: Grid) -> int:
    """A picture's default width, which is narrower for a tall map."""
    left, top, right, bottom = grid.bounds
    return max(LEAST_WIDTH, round(USUAL_WIDTH * min(1, 1.5 * (right - left) / (bottom - top))))


def frame_of_hexes(grid: Grid, hex_px: int) -> Frame:
    """The whole map's frame, with exactly `hex_px` from each centre to its neighbours'."""
    _check(grid, "The size of a hex", hex_px, LEAST_HEX_PX)
    return _whole_map(grid, hex_px)


class TabletopGrid(NamedTuple):
    """What to enter in a virtual tabletop. `first_centre` is of hex [0, 0], from the picture's top left corner."""

    layout: str
    hex_px: int
    hex_width: float
    hex_height: float
    first_centre: tuple[int, int]

    @classmethod
    def of(cls, grid: Grid, frame: Frame) -> "TabletopGrid":
        pitch, (x, y) = round(frame.view.scale * frame.ratio), frame.view.origin
        sides = round(pitch * 2 * CORNER_RADIUS, 2), pitch
        width, height = sides if grid.flat_topped else sides[::-1]
        return cls(grid.layout, pitch, width, height, (round(x * frame.ratio), round(y * frame.ratio)))

    def lines(self, map: HexMap) -> list[str]:
        kind = "hex columns (flat tops)" if map.grid.flat_topped else "hex rows (pointy tops)"
        return [
            f"Grid type: {kind}, {self.layout.partition('-')[0]}",
            f"Grid size: {self.hex_px} px; a hex is {self.hex_width:g} wide, {self.hex_height:g} high",
            "Offset: the centre of hex {} is at x {}, y {}".format(map.label((0, 0)), *self.first_centre),
        ]


def left_out(scene: Scene) -> set[Layer]:
    shown: dict[Layer, bool] = {"weather": scene.weather, "names": scene.labels}
    shown |= {"numbers": scene.numbers, "grid": scene.grid_lines}
    return {layer for layer, is_shown in shown.items() if not is_shown}


def picture_scene(
    scene: Scene, players: bool, without: Collection[Layer] = (), as_on_screen: bool = False, scale_bar: bool = True
) -> Scene:
    """The scene to export. Only the GM's picture of the screen keeps the window's marks, such as selections."""
    known = known_to(scene.campaign, players)
    if players or not as_on_screen:
        backdrop = scene.backdrop if as_on_screen else FOG_OF_WAR if players and known.fog.enabled else PAPER
        scene = Scene(known, None if players else scene.clock, for_players=players, handles=False, backdrop=backdrop)
    if "ship" in without:
        known, scene = (
            replace(known, ships=(), voyages=()),
            replace(scene, pose=None, camps=(), warnings=(), offered=()),
        )
    return replace(
        scene,
        campaign=known,
        weather="weather" not in without,
        labels="names" not in without,
        numbers="numbers" not in without,
        grid_lines="grid" not in without,
        scale_bar=scale_bar,
    )
