from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from airship_gui.bundled import DEMO
from airship_gui.campaign.files.storage import load
from airship_gui.drawing.lettering import Labels, Style, label
from airship_gui.drawing.overlays import inset_rect, scale_bar_miles
from airship_gui.drawing.runway_inset import inset_for, needed_runs, paint_printed_inset, ship_in_play
from airship_gui.drawing.scene import Flash, Pose, Scene, pose_of
from airship_gui.drawing.sites_layer import field_badge
from airship_gui.drawing.surface import Surface
from airship_gui.drawing.viewport import LEAST_SCALE, MOST_SCALE, Viewport
from airship_gui.world.airfields import Clearing
from tests.builders import STORM, flown, make_campaign, make_field, make_zone, scripted
from tests.drawing.rendering import patch, pixels_of, plain_image, render, view_of


def landing_inset(field):
    world = make_campaign(airfields=[field]).world
    return inset_for(world, world.approaches("landing", field.hex, 0, 60)[6 if field.clearing else 0], field.hex, "")


def test_the_ship_glides_between_centres():
    campaign = flown(make_campaign(), 75)
    assert pose_of(campaign.state, campaign.world) == Pose((1.25, 0), 90, True)
    assert Scene(make_campaign()).ship_pose == Pose((0, 0), 90, False)


@pytest.mark.parametrize(
    ("feet", "badge"),
    [(1200, ("normal", "✓ 1,200 ft")), (320, ("short", "! short field")), (90, ("too short", "× too short"))],
)
def test_a_field_is_badged_for_the_ship_in_hand(feet, badge):
    field = make_field(3, feet)
    assert field_badge(Scene(make_campaign(airfields=[field])), field) == badge


@pytest.mark.parametrize(
    "extra",
    [
        {"camps": ((2, 1),)},
        {"warnings": ((2, 1),)},
        {"lit": ((2, 1),)},
        {"trouble": {(2, 1): 0.2}},
        {"other_courses": (((0, 1), (3, 1)),)},
        {"tracks": (((1, 1), (2, 1), (3, 1)),)},
        {"pose": Pose((2.5, 0.87), 30)},
        *({"flashes": (Flash((2, 1), kind, 0.3, "17"),)} for kind in ("lightning", "failed", "crash")),
    ],
)
def test_each_mark_shows_on_its_hex(extra):
    scene = Scene(make_campaign())
    view, point = view_of(scene, 50), scene.grid.centre((2, 1))
    assert not np.array_equal(*(patch(render(each, view), view, point) for each in (scene, replace(scene, **extra))))


def test_a_strike_leaves_a_mark_on_the_track():
    campaign = make_campaign(zones=[make_zone(STORM, 1)])
    view = view_of(Scene(campaign), 60)
    struck, spared = (flown(scripted(campaign, "pass", roll)) for roll in (1, 6))
    marks = [patch(render(Scene(each, weather=False), view), view, (1, 0)) for each in (struck, spared)]
    assert marks[0][..., 1].mean() < marks[1][..., 1].mean() - 15


@pytest.mark.parametrize("scale", [LEAST_SCALE, 2, 7.9, 8, 14, MOST_SCALE])
def test_the_demo_is_the_same_picture_twice_at_every_zoom(scale):
    first, second = (render(scene := Scene(load(DEMO)), view_of(scene, scale)) for _ in range(2))
    assert np.array_equal(first, second) and first.std() > 5


def test_labels_never_overlap_or_leave_the_view():
    image, view = plain_image(300, 200, "white"), Viewport((0, 0), 10, 300, 200)
    with QPainter(image) as painter:
        labels = Labels(Surface(painter, view))
        for x, y in np.random.default_rng(1).random((80, 2)) * (300, 200):
            labels.beside([label("Highport", Style(12))], x, y, 5)
    boxes = [QRectF(x - art.reach[0] + 3, y - 5, 2 * art.reach[0] - 6, 10) for art, (x, y) in labels.placed]
    assert len(boxes) > 12 and all(view.rect.contains(box) for box in boxes)
    assert not any(first.intersects(second) for first, second in combinations(boxes, 2))


@pytest.mark.parametrize(("scale", "miles"), [(300, 3), (100, 6), (25, 30), (1, 600)])
def test_the_scale_bar_is_a_round_length(scale, miles):
    assert scale_bar_miles(scale, 6) == miles


@pytest.mark.parametrize("x", [-8, 8])
def test_the_inset_keeps_off_the_ship(x):
    view = Viewport((0, 0), 50, 1200, 700)
    rect = inset_rect(Scene(make_campaign(), pose=Pose((x, 5), 0)), view)
    assert view.rect.contains(rect) and not rect.contains(view.to_screen((x, 5)))


def test_the_inset_tells_what_each_run_needs():
    inset = landing_inset(make_field(3, 320))
    assert inset.title == "Field 3 · landing on 09"
    assert needed_runs(inset) == [
        (400, "too short", "Normal 400 ft: needs 80 more"),
        (300, "short", "Short field 300 ft: DC 25"),
    ]


def test_a_landing_stops_on_the_runway_and_a_go_around_climbs_past_it():
    inset = replace(landing_inset(make_field(3, 320)), progress=1)
    (stop, down, _), (past, up, _) = (ship_in_play(replace(inset, play=play)) for play in ("landing", "go_around"))
    assert stop < 320 < past and (down, up) == (0, 1)


@pytest.mark.parametrize(
    "field",
    [
        make_field(3, 0),
        make_field(3, 1_000_000),
        make_field(3, runways=(), clearing=Clearing(((0, 0), (600, 0), (600, 200), (0, 200)))),
    ],
)
def test_every_play_is_its_own_picture_on_any_field(field):
    inset, pictures = landing_inset(field), set()
    assert bool(inset.run) == bool(field.clearing)
    for play in ("takeoff", "landing", "go_around", "crash"):
        image = plain_image(390, 204, "white")
        with QPainter(image) as painter:
            paint_printed_inset(painter, QRectF(image.rect()), replace(inset, play=play, progress=0.7))
        pictures.add(pixels_of(image).tobytes())
    assert len(pictures) == 4
