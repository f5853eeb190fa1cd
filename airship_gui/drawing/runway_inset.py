"""A to-scale diagram of a takeoff or landing."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from airship_gui.hexes.grid import Hex, Point
from airship_gui.rules.maneuvers import Approach, Runway, needs_length, run_needed_ft
from airship_gui.rules.rulebook import ManeuverKind
from airship_gui.rules.weather import Weather
from airship_gui.values import Exact
from airship_gui.world.clearing import clear_runs
from airship_gui.world.world import World

Play: TypeAlias = Literal["none", "takeoff", "landing", "go_around", "abort", "crash"]


@dataclass(frozen=True)
class RunwayInset:
    """`normal_ft` and `short_ft` are None when length does not matter. `clearing` and `run` are in feet."""

    title: str
    subtitle: str
    kind: ManeuverKind
    runway: Runway | None
    normal_ft: Exact | None
    short_ft: Exact | None
    squares: Exact
    short_dc: int
    footer: str
    crosswind: Weather | None = None
    clearing: tuple[Point, ...] = ()
    run: tuple[Point, Point] | None = None
    play: Play = "none"
    progress: float = 0


def inset_for(world: World, approach: Approach, hex: Hex, footer: str = "") -> RunwayInset:
    book, frame, kind, runway = world.book, world.airframe, approach.kind, approach.runway
    field, measured = world.airfield_at.get(hex), needs_length(book, frame)
    outline: tuple[Point, ...] = ()
    run = None
    if field and field.clearing and runway and runway not in field.runways:
        outline = field.clearing.outline
        runs = clear_runs(outline, float(world.ship.beam_ft(book)))
        run = next(((each.start, each.end) for each in runs if each.heading == runway.heading), None)
    place = field.name if field else f"Hex {world.map.label(hex)}"
    return RunwayInset(
        title=f"{place} · {kind} on {runway.designator if runway else 'open ground'}",
        subtitle=world.ship.size.capitalize(),
        kind=kind,
        runway=runway,
        normal_ft=run_needed_ft(book, kind, frame.squares) if measured else None,
        short_ft=run_needed_ft(book, kind, frame.squares, short=True) if measured else None,
        squares=frame.squares,
        short_dc=book.short_field_dc + (0 if frame.proficient else book.unskilled_penalty),
        footer=footer,
        crosswind=approach.crosswind,
        clearing=outline,
        run=run,
    )


def paint_runway_inset(painter: QPainter, rect: QRectF, inset: RunwayInset, light: bool = False) -> None:
    painter.drawText(rect, inset.title)
