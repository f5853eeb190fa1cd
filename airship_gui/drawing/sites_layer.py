"""What stands on the map: settlements, airfields with their badges, notes and parked ships."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeVar

import numpy as np

from airship_gui.drawing.caches import by_identity
from airship_gui.drawing.fleet_layer import liveries, other_ships
from airship_gui.drawing.lettering import Labels, Style, label
from airship_gui.drawing.palette import BRASS, FIT_COLORS, INK, PAPER
from airship_gui.drawing.scene import Scene
from airship_gui.drawing.ship_art import other_ship
from airship_gui.drawing.surface import Art, Surface, centres_of
from airship_gui.drawing.symbols import airfield_symbol, disc, note_pin, place_symbol
from airship_gui.hexes.grid import Floats, Grid
from airship_gui.rules.maneuvers import Fit, runway_fit
from airship_gui.rules.rulebook import ManeuverKind
from airship_gui.text.quantities import joined
from airship_gui.values import number_text
from airship_gui.world.airfields import Airfield
from airship_gui.world.hex_map import Place, PlaceKind, Way
from airship_gui.world.notes import Note

Site = TypeVar("Site", Airfield, Note)
_HIDDEN_INK = "#6d4f94"
_MOST_SITES, _MOST_NAMES = 110, 50


class _Rank(NamedTuple):
    least_scale: float
    size: float
    style: Style


# From the most important to the least.
_RANKS: dict[PlaceKind, _Rank] = {
    "city": _Rank(0, 1.3, Style(15, serif=True)),
    "town": _Rank(2.5, 1.05, Style(13, serif=True)),
    "castle": _Rank(5, 0.95, Style(12, serif=True)),
    "region": _Rank(1.5, 0, Style(14, "#5b5040", serif=True, italic=True, spacing=2.5)),
    "village": _Rank(9, 0.8, Style(12, serif=True, bold=False)),
    "ruin": _Rank(9, 0.85, Style(12, serif=True, bold=False, italic=True)),
    "landmark": _Rank(9, 0.85, Style(12, serif=True, bold=False, italic=True)),
}
_WAY_STYLE = Style(11, "#6b5236", serif=True, bold=False, italic=True)


class Caption(NamedTuple):
    """Labels to stack beside a symbol, or with no radius on the spot itself."""

    arts: list[Art]
    x: float
    y: float
    radius: float


@by_identity
def _ranked(places: tuple[Place, ...], grid: Grid) -> tuple[list[Place], Floats, Floats]:
    order = list(_RANKS)
    ranked = sorted(places, key=lambda place: order.index(place.kind))
    least = np.array([_RANKS[place.kind].least_scale for place in ranked], np.float64)
    return ranked, centres_of(grid, [place.hex for place in ranked]), least


@by_identity
def _named(ways: tuple[Way, ...], grid: Grid) -> tuple[list[Way], Floats]:
    named = [way for way in ways if way.name]
    return named, centres_of(grid, [way.hexes[len(way.hexes) // 2] for way in named])


def _on_screen(surface: Surface, scene: Scene, sites: Sequence[Site]) -> Iterator[tuple[Site, float, float]]:
    allowed = [site for site in sites if scene.may_show(site.hex, site.hidden)]
    centres = centres_of(scene.grid, [site.hex for site in allowed])
    for at in np.flatnonzero(surface.view.shows(centres, 20))[: _MOST_SITES * surface.view.screens].tolist():
        spot = surface.view.to_screen(centres[at])
        yield allowed[at], spot.x(), spot.y()


def _name(name: str, hidden: bool, style: Style, scale: float) -> Art:
    style = style._replace(size=style.size + (scale >= 36) + (scale >= 70) - (scale < 12))
    return label(f"{name} · hidden", style._replace(color=_HIDDEN_INK)) if hidden else label(name, style)


def field_badge(scene: Scene, field: Airfield) -> tuple[Fit, str] | None:
    """How the field's longest runway suits the ship in hand: for leaving if it stands there, else for landing."""
    campaign = scene.campaign
    if campaign.ship is None:
        return None
    world = campaign.world
    stands_here = campaign.is_placed and campaign.state.hex == field.hex and not campaign.state.aloft
    kind: ManeuverKind = "takeoff" if stands_here and not (campaign.voyage and not campaign.under_way) else "landing"
    longest = max(field.runways_for(world.ship.beam_ft(world.book)), key=lambda runway: runway.length_ft)
    fit = runway_fit(world.book, kind, world.airframe, longest)
    return fit, {"normal": f"✓ {number_text(longest.length_ft)} ft", "short": "! short field"}.get(fit, "× too short")


def paint_sites(surface: Surface, scene: Scene, labels: Labels) -> tuple[list[Caption], list[Caption]]:
    """Draws the symbols. Gives the airfields' captions and the others, in the order in which they deserve room."""
    campaign, scale = scene.campaign, surface.scale
    size, captions = min(round(6 + scale * 0.19), 32), []
    field_size = min(size + 1, 14)

    def put(art: Art, size: float, x: float, y: float, selected: bool = False) -> None:
        if selected:
            surface.stamp(Art(disc, ("#99fff3a8", BRASS, 0.14)), size + 8, ((x, y),))
        surface.stamp(art, size, ((x, y),))
        labels.keep_clear(x, y, size - 2, size - 3)

    fields = list(_on_screen(surface, scene, campaign.airfields))
    for field, x, y in fields:
        badge = field_badge(scene, field)
        headings = tuple(float(runway.heading) for runway in field.runways[:3])
        rim = FIT_COLORS[badge[0]] if badge else PAPER
        put(Art(airfield_symbol, (headings, rim)), field_size, x, y, field.id == scene.selected)
        arts = [_name(field.name, field.hidden, Style(14, serif=True), scale)] if scene.labels else []
        if badge and (scale >= 5 or field.id == scene.selected):
            arts.append(label(badge[1], Style(10 + (scale >= 30), INK, badge=rim)))
        if arts:
            captions.append(Caption(arts, x, y, field_size))
    of_fields = len(captions)
    field_names = {field.hex: field.name for field, _, _ in fields}
    places, centres, least = _ranked(campaign.map.places, scene.grid)
    seen = np.flatnonzero(surface.view.shows(centres, 20) & (least <= scale)).tolist()
    for at in [at for at in seen if scene.may_show(places[at].hex, places[at].hidden)][
        : _MOST_SITES * surface.view.screens
    ]:
        place, spot = places[at], surface.view.to_screen(centres[at])
        rank, x, y = _RANKS[place.kind], spot.x(), spot.y()
        radius = round(size * rank.size)
        if place.hex in field_names and radius:
            x, y = x - (field_size + radius) * 0.85, y - field_size * 0.5
        elif radius and not labels.is_free(x, y, radius / 3, radius / 3):
            continue
        if radius:
            put(Art(place_symbol, (place.kind,)), radius, x, y)
        if scene.labels and place.name and place.name not in field_names.get(place.hex, ""):
            name = place.name if radius else place.name.upper()
            captions.append(Caption([_name(name, place.hidden, rank.style, scale)], x, y, radius))
    for note, x, y in _on_screen(surface, scene, campaign.notes):
        put(Art(note_pin, (note.hidden,)), field_size - 1, x + scale * 0.22, y - field_size, note.id == scene.selected)
    colors, of_sites = liveries(scene), len(captions)
    for ship, (position, bearing, aloft) in other_ships(scene):
        if not surface.view.rect.contains(spot := surface.view.to_screen(position)):
            continue
        x, y = spot.x(), spot.y()
        if not aloft:
            if not labels.is_free(x, y, 2, 2) or (scene.ship_pose and scene.ship_pose.position == position):
                # Beside what is there, and as far as may be inside its hex, where a click selects it.
                x, y = x + min(field_size * 2, max(field_size, scale * 0.35)), y - field_size * 0.6
            while not labels.is_free(x + 4, y, 2, 2) and y > spot.y() - 80:
                y -= field_size
        put(Art(other_ship, (bearing, colors[ship.id]), (1.3, 1.3)), field_size + (8 if aloft else 3), x, y)
        if scene.labels and (aloft or ship.orders or scale >= 24):
            name = joined(ship.name, ship.hidden and "hidden")
            captions.append(Caption([label(name, Style(11, colors[ship.id]))], x, y, field_size))
    captions[of_fields:] = captions[of_sites:] + captions[of_fields:of_sites]
    most = _MOST_NAMES * surface.view.screens
    return captions[:of_fields][:most], (captions[of_fields:] + _way_captions(surface, scene))[:most]


def _way_captions(surface: Surface, scene: Scene) -> list[Caption]:
    if not scene.labels or surface.scale < 22:
        return []
    ways, centres = _named(scene.campaign.map.ways, scene.grid)
    captions = []
    for at in np.flatnonzero(surface.view.shows(centres)).tolist():
        way, spot = ways[at], surface.view.to_screen(centres[at])
        if scene.may_show(way.hexes[len(way.hexes) // 2], way.hidden):
            style = _WAY_STYLE._replace(color="#2f6283") if way.kind == "river" else _WAY_STYLE
            captions.append(Caption([_name(way.name, way.hidden, style, surface.scale)], spot.x(), spot.y(), 3))
    return captions


def place_captions(labels: Labels, captions: list[Caption]) -> None:
    for arts, x, y, radius in captions:
        if radius or not labels.place(arts, [(x, y)]):
            labels.beside(arts, x, y, radius)
