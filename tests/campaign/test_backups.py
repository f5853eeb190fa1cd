"""Where backups go, which are kept, and what a save does when one cannot be written."""

import os
from dataclasses import replace
from datetime import datetime, timedelta

import pytest

from airship_gui.campaign.campaign import FORMAT
from airship_gui.campaign.files.backups import FOLDER, backups_of
from airship_gui.campaign.files.document_file import save_campaign
from airship_gui.campaign.files.storage import load
from airship_gui.errors import Refusal
from tests.campaign.files import FORMAT_1

OLD = load(FORMAT_1)
NEW = replace(OLD, name="New")


@pytest.fixture
def path(tmp_path):
    save_campaign(OLD, tmp_path / "game.airship")
    return tmp_path / "game.airship"


def save_often(path):
    for number in range(8):
        save_campaign(replace(OLD, name=str(number)), path)


def make_older(path, encoding="utf-8"):
    text = path.read_text("utf-8").replace(f'"format": {FORMAT}', f'"format": {FORMAT - 1}')
    path.write_text(text, encoding)
    return path.read_bytes()


def test_backups_are_the_old_versions_newest_first(path):
    for name in "ABBCDEFGHIJKL":
        os.utime(path, (1e9, 1e9))
        save_campaign(replace(OLD, name=name), path)
    assert [load(backup.path).name for backup in backups_of(path)] == list("KJIHG")


def test_a_burst_of_saves_does_not_push_out_earlier_days(path):
    days = [datetime(2020, 3, 1, 20) + timedelta(days) for days in range(40)]
    for at, when in enumerate([*days, *(days[-1] + timedelta(minutes=minutes) for minutes in range(1, 20))]):
        os.utime(path, (when.timestamp(),) * 2)
        save_campaign(replace(OLD, name=str(at)), path)
        backups_of(path)[0].path.with_name("game of mine.airship").touch()
    assert [f"{backup.saved_at:%m-%d %M}" for backup in backups_of(path)] == [
        *(f"04-09 {minute}" for minute in range(19, 14, -1)),
        *(f"04-0{day} 00" for day in range(8, 2, -1)),
        "03-31 00",
    ]
    assert backups_of(path)[0].path.with_name("game of mine.airship").exists()


@pytest.mark.parametrize("name", ["game", "game.json", "game 2.airship", "g.me.airship"])
def test_campaigns_with_like_names_keep_their_own_backups(path, name):
    save_campaign(NEW, path)
    save_often(path.with_name(name))
    assert [load(backup.path) for backup in backups_of(path)] == [OLD]
    assert load(backups_of(path.with_name(name))[0].path).name == "6"


def test_backups_of_release_0_1_0_are_listed_and_left_alone(path):
    (early := path.parent / FOLDER / path.name / "2020-03-01 20.00.00.000001+0100.airship").parent.mkdir(parents=True)
    early.write_bytes(FORMAT_1.read_bytes())
    save_often(path)
    assert backups_of(path)[-1].path == early
    with pytest.raises(Refusal, match="belongs to a backup"):
        save_campaign(NEW, early)


def test_nothing_is_saved_where_it_would_be_thinned(path):
    save_campaign(NEW, path)
    backup = backups_of(path)[0].path
    for taken in (backup, backup.with_name("game 20200301-200000Z.airship")):
        with pytest.raises(Refusal, match="belongs to a backup"):
            save_campaign(NEW, taken)
    assert [load(each.path) for each in backups_of(path)] == [OLD]


@pytest.mark.parametrize(("length", "is_beside"), [(226, True), (227, False), (259, False)])
def test_a_backups_path_is_never_too_long_for_windows(tmp_path, length, is_beside):
    path = tmp_path / f"{'a' * (length - len(str(tmp_path)) - 9)}.airship"
    save_campaign(OLD, path)
    assert not save_campaign(NEW, path).warning
    (backup,) = backups_of(path)
    assert len(str(backup.path)) < 260 and backup.path.is_relative_to(tmp_path) == is_beside


def test_a_backup_that_cannot_be_beside_the_file_goes_to_the_data_folder(path, home):
    path.with_name(FOLDER).touch()
    assert save_campaign(NEW, path).warning == (
        f"game.airship was saved. Its backup could not be written in {path.with_name(FOLDER)} "
        f"(a file is in the way of the folder), so it is in {home / FOLDER}."
    )
    assert (load(path), load(backups_of(path)[0].path)) == (NEW, OLD)


def test_a_backup_that_can_be_nowhere_does_not_stop_the_save(path, home):
    path.with_name(FOLDER).touch(), (home / FOLDER).touch()
    warning = save_campaign(NEW, path).warning
    assert "was saved. But no backup" in warning and str(path.with_name(FOLDER)) in warning and str(home) in warning
    assert load(path) == NEW


@pytest.mark.parametrize(("encoding", "is_blocked"), [("utf-8", False), ("utf-16", False), ("utf-8-sig", True)])
def test_a_file_in_an_older_format_is_kept_for_good(path, encoding, is_blocked):
    older = make_older(path, encoding)
    if is_blocked:
        path.with_name(FOLDER).touch()
    save_often(path)
    assert [backup.path.read_bytes() for backup in backups_of(path) if backup.permanent] == [older]


def test_a_file_in_an_older_format_is_not_replaced_without_its_backup(path, home):
    older = make_older(path)
    path.with_name(FOLDER).touch(), (home / FOLDER).touch()
    with pytest.raises(Refusal, match="was not saved: no backup of the old file could be written"):
        save_campaign(NEW, path)
    assert path.read_bytes() == older
