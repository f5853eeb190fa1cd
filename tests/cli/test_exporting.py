"""`airship export`."""

import os
import subprocess
import sys
from dataclasses import replace

import pytest
from PySide6.QtGui import QImage

from airship_gui.campaign.archive import keep_result
from tests.builders import ACE, STORM, flown, make_campaign, make_ship, make_zone

STARTS = {"png": b"\x89PNG", "svg": b"<?xml", "pdf": b"%PDF", "md": b"# Wren", "csv": b"\xef\xbb\xbfDay,"}


@pytest.fixture
def game(saved, qapp):
    return saved(make_campaign(zones=[make_zone(STORM, 1, 2, row=1, hidden=True, name="Dragon")], crew=(ACE,)))


@pytest.mark.parametrize("format", STARTS)
def test_the_extension_picks_the_export(airship, game, format):
    before, output = game.read_bytes(), game.with_name(f"out.{format.upper()}")
    report = airship("export", game, "-o", output, "--width", 300, "--json").json
    assert output.read_bytes().startswith(STARTS[format]) and game.read_bytes() == before
    assert (report["format"], report["players"], report["bytes"]) == (format, False, output.stat().st_size)


def test_it_says_whose_copy_it_made(airship, game):
    output = game.with_name("map.svg")
    assert airship("export", game, "-o", output).out.startswith("GM's copy") and b"Dragon" in output.read_bytes()
    assert airship("export", game, "-o", output, "--players", "--force").out.startswith("Players' copy")
    assert b"Dragon" not in output.read_bytes()


def test_it_gives_a_tabletops_grid(airship, game):
    output = game.with_name("map.png")
    report = airship("export", game, "-o", output, "--hex-px", 100, "--without", "ship", "--json").json
    assert report["grid"] == {
        "layout": "odd-r",
        "hex_px": 100,
        "hex_width": 100,
        "hex_height": 115.47,
        "first_centre": [50, 58],
    }
    assert QImage(str(output)).size().toTuple() == (450, 289)


def test_with_no_voyage_flown_the_log_is_of_a_trial_flight(airship, game):
    output = game.with_name("log.md")
    assert "trial flight" in airship("export", game, "-o", output).out
    assert "trial flight with seed 0" in output.read_text("utf-8")


def test_a_voyage_is_picked_by_number_or_by_ship(airship, saved):
    first = keep_result(flown(make_campaign(crew=(ACE,))))
    other = make_ship((0, 2), (2, 2), id="kite", name="Kite", crew=(ACE,))
    game = saved(flown(replace(first.with_ship(other), selected_ship="kite")))

    def title(*options):
        return airship("export", game, "-o", game.with_name("log.md"), "--force", *options).out

    assert "Kite: 0103 → 0303" in title() and "Kite" in title("--voyage", 2)
    assert "Wren: 0101 → 0401" in title("--voyage", 1) and "Wren: 0101 → 0401" in title("--ship", "wren")


def test_the_gms_copy_is_of_the_first_ship_and_the_players_of_the_one_in_their_window(airship, saved):
    ours = make_ship((0, 2), (2, 2), id="kite", name="Kite", crew=(ACE,))
    game = saved(replace(make_campaign().with_ship(ours), selected_ship="kite"))
    assert "log of Wren" in airship("export", game, "-o", game.with_name("gm.md")).out
    assert "log of Kite" in airship("export", game, "-o", game.with_name("players.md"), "--players").out


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("out.jpg", "should end in .png"),
        ("out.airship", "should end in .png"),
        ("nowhere/out.png", "folder does not exist"),
        ("out.png --width 0", "at least 16"),
        ("out.png --width 1000000000", "too large"),
        ("out.png --width 500 --hex-px 50", "not both"),
        ("out.png --paper a4", "--paper is for .pdf"),
        ("out.pdf --ship Nobody", "no ship called"),
        ("out.md --voyage 3", "no voyage 3"),
        ("out.md --seed -1", "--seed should be"),
    ],
)
def test_bad_input_gets_one_message_and_no_file(airship, game, monkeypatch, words, cause):
    monkeypatch.chdir(game.parent)
    ran = airship("export", game, "-o", *words.split())
    assert (ran.status, ran.out, ran.error.count("\n")) == (1, "", 1) and cause in ran.error
    assert list(game.parent.iterdir()) == [game]


def test_a_file_is_replaced_only_with_force_and_a_campaign_never(airship, game):
    old, renamed, link = (game.with_name(name) for name in ("old.md", "renamed.md", "link.md"))
    old.write_text("old")
    renamed.write_bytes(before := b"\xef\xbb\xbf\r\n" + game.read_bytes())
    link.hardlink_to(game)
    assert "--force" in airship("export", game, "-o", old).error and old.read_text() == "old"
    for source, output in ((game, renamed), (game, link), (renamed, renamed)):
        assert "looks like a campaign" in airship("export", source, "-o", output, "--force").error
    assert renamed.read_bytes() == before and before.endswith(game.read_bytes())


def test_it_needs_no_display(game):
    bare = {key: value for key, value in os.environ.items() if "DISPLAY" not in key and not key.startswith("QT_")}
    command = [sys.executable, "-m", "airship_gui", "export", game, "-o", game.with_name("out.pdf")]
    ran = subprocess.run(command, env=bare, capture_output=True, check=False)
    assert (ran.returncode, ran.stderr) == (0, b"") and game.with_name("out.pdf").stat().st_size > 10_000
