"""Autosaved copies never touch the GM's file, and are offered only once their window has gone."""

import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from airship_gui.campaign.files.recovery import Recovery, abandoned
from airship_gui.campaign.files.storage import load, save
from airship_gui.errors import Refusal
from tests.campaign.files import FORMAT_1

SAVED = load(FORMAT_1)
EDITED = replace(SAVED, name="Edited")
WINDOW = """
import sys
from pathlib import Path
from airship_gui.campaign.files.recovery import Recovery
from airship_gui.campaign.files.storage import load

state, path = map(Path, sys.argv[1:])
titled, untitled = Recovery(state), Recovery(state)
titled.write(load(path), path)
untitled.write(load(path), None)
print(flush=True)
input()
"""


@pytest.fixture
def state(tmp_path):
    return tmp_path / "state"


@pytest.fixture
def path(tmp_path):
    save(SAVED, tmp_path / "game.airship")
    return tmp_path / "game.airship"


def files(folder):
    return {each for each in folder.rglob("*") if each.is_file()}


def test_each_window_has_its_own_copy_beside_the_file(state, path):
    one, other = Recovery(state), Recovery(state)
    copies = one.write(EDITED, path), other.write(replace(SAVED, name="Other"), path)
    assert [(copy.parent, load(copy).name) for copy in copies] == [(path.parent, "Edited"), (path.parent, "Other")]
    assert load(path) == SAVED and abandoned(state) == []
    one.discard(), other.discard()
    assert files(path.parent) == {path}


def test_the_copy_follows_the_campaign_and_is_written_from_any_thread(state, path):
    recovery = Recovery(state)
    with ThreadPoolExecutor(1) as thread:
        untitled = thread.submit(recovery.write, EDITED, None).result()
    assert untitled.parent == state
    beside = recovery.write(EDITED, path)
    assert beside.parent == path.parent and not untitled.exists()
    assert recovery.write(EDITED, path.parent / "unplugged" / "game.airship").parent == state and not beside.exists()
    recovery.discard()
    assert load(recovery.write(EDITED, path)) == EDITED and abandoned(state) == []
    recovery.discard()
    assert files(path.parent) == {path}


def test_a_failed_autosave_keeps_the_last_copy(state, path):
    recovery = Recovery(state)
    copy = recovery.write(EDITED, path)
    with pytest.raises(Refusal, match="The recovery copy was not saved"):
        recovery.write(replace(EDITED, ships=()), path)
    assert load(copy) == EDITED
    recovery.discard()


def test_after_a_crash_the_copies_are_offered(state, path):
    command = [sys.executable, "-c", WINDOW, state, path]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as window:
        window.stdout.readline()
        assert abandoned(state) == []
        window.kill()
    left = abandoned(state)
    assert {(each.original, each.name) for each in left} == {(path, SAVED.name), (None, SAVED.name)}
    for each in left:
        assert load(each.copy) == SAVED
        each.discard()
    assert abandoned(state) == [] and files(path.parent) == {path}


def left_behind(state, path):
    recovery = Recovery(state)
    copy = recovery.write(EDITED, path)
    recovery._held.release()
    return copy, next(state.glob("*.recovery"))


def test_a_copy_that_something_else_has_written_is_never_replaced_or_removed(state, path):
    recovery = Recovery(state)
    save(SAVED, taken := recovery.write(EDITED, path))
    assert load(recovery.write(EDITED, path)) == EDITED
    recovery.discard()
    assert load(taken) == SAVED and files(path.parent) == {path, taken}


@pytest.mark.parametrize("note_has_version", [True, False])
def test_discarding_spares_a_copy_that_was_saved_into(state, path, note_has_version):
    copy, note = left_behind(state, path)
    if not note_has_version:
        note.write_text(json.dumps({"copy": str(copy), "original": str(path), "name": "Edited"}))
    save(SAVED, copy)
    abandoned(state)[0].discard()
    assert load(copy) == SAVED and abandoned(state) == []


def test_a_copy_whose_path_would_be_too_long_for_windows_goes_to_the_state_folder(state, tmp_path):
    recovery = Recovery(state)
    assert recovery.write(EDITED, tmp_path / f"{'a' * (241 - len(str(tmp_path)))}.airship").parent == state
    recovery.discard()


def test_with_no_state_folder_the_copy_is_still_kept_and_named(state, path):
    state.touch()
    with pytest.raises(Refusal, match="After a crash, open") as refusal:
        Recovery(state).write(EDITED, path)
    (copy,) = path.parent.glob("game (recovery*")
    assert load(copy) == EDITED and str(copy) in str(refusal.value) and abandoned(state) == []


@pytest.mark.parametrize(
    "text",
    ["", "{", "[]", "[" * 9999, '{"copy": 5, "name": [], "original": "/", "origin": "x"}', '{"copy": "\\u0000"}'],
    ids=lambda text: text[:12],
)
def test_untitled_work_is_offered_though_its_note_is_damaged(state, text):
    copy, note = left_behind(state, None)
    note.write_text(text)
    assert [(each.copy, each.name, each.original) for each in abandoned(state)] == [(copy, "Untitled", None)]


def test_a_missing_or_damaged_state_folder_offers_nothing(state):
    assert abandoned(state) == []
    (state / "b.recovery").mkdir(parents=True)
    (state / "a.recovery").write_text("{")
    (state / "c.recovery").write_text(json.dumps({"copy": str(state)}))
    (state / "d.recovery").write_text(json.dumps({"copy": "x" * 5000}))
    assert abandoned(state) == []
