"""Saving keeps backups, notices other programs, and leaves the old file whole whatever fails."""

import errno
import os
import random
import subprocess
import sys
import time
from dataclasses import replace
from pathlib import Path

import pytest

from airship_gui.campaign.files import storage
from airship_gui.campaign.files.backups import backups_of
from airship_gui.campaign.files.document_file import changed_on_disk, open_campaign, save_campaign
from airship_gui.campaign.files.storage import load
from airship_gui.errors import Refusal
from tests.campaign.files import FORMAT_1

OLD = load(FORMAT_1)
NEW = replace(OLD, name="New")
KILLS = int(os.environ.get("AIRSHIP_KILLS", 4))
posix_only = pytest.mark.skipif(os.name != "posix", reason="Windows has no such permissions, links or folder syncs")


@pytest.fixture
def path(tmp_path):
    save_campaign(OLD, tmp_path / "game.airship")
    return tmp_path / "game.airship"


def litter(path):
    return list(path.parent.rglob("*.tmp"))


def fail(monkeypatch, owner, name, code, at_call):
    real, calls = getattr(owner, name), []

    def failing(*arguments):
        calls.append(arguments)
        if len(calls) == at_call:
            raise OSError(code, os.strerror(code))
        return real(*arguments)

    monkeypatch.setattr(owner, name, failing)


def test_a_change_by_another_program_is_told_by_content(path):
    campaign, stamp = open_campaign(path)
    times = path.stat()
    os.utime(path, (1e9, 1e9))
    assert campaign == OLD and not changed_on_disk(path, stamp)
    path.write_bytes(path.read_bytes().replace(b"Salt", b"Malt"))
    os.utime(path, ns=(times.st_atime_ns, times.st_mtime_ns))
    assert changed_on_disk(path, stamp)
    assert not changed_on_disk(path, save_campaign(NEW, path).stamp)
    assert load(backups_of(path)[0].path).name.startswith("The Malt")
    path.unlink()
    assert not changed_on_disk(path, stamp)


# A save syncs three times for its backup and then twice before it replaces the file.
@posix_only
@pytest.mark.parametrize(
    ("owner", "name", "code", "at_call", "cause"),
    [
        *((os, "fsync", errno.EIO, call, "the disk reported a fault") for call in (4, 5)),
        (os, "fsync", errno.ENOSPC, 4, "the disk is full"),
        (Path, "replace", errno.EROFS, 2, "the disk is read-only"),
    ],
)
def test_a_failure_leaves_the_old_file_whole(path, monkeypatch, owner, name, code, at_call, cause):
    fail(monkeypatch, owner, name, code, at_call)
    with pytest.raises(Refusal, match=f"game.airship was not saved: .*{cause}"):
        save_campaign(NEW, path)
    assert load(path) == OLD and not litter(path)


@posix_only
def test_a_disk_that_fills_in_mid_write_leaves_the_old_file_whole(path):
    import resource

    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    longer = replace(OLD, notes=(replace(OLD.notes[0], text="x" * 20_000),))
    resource.setrlimit(resource.RLIMIT_FSIZE, (path.stat().st_size + 1000, limits[1]))
    try:
        with pytest.raises(Refusal, match="was not saved"):
            save_campaign(longer, path)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert load(path) == OLD and not litter(path)


@posix_only
def test_a_sync_that_fails_after_the_rename_is_reported_and_the_backup_has_the_old_file(path, monkeypatch):
    fail(monkeypatch, os, "fsync", errno.EIO, 6)
    with pytest.raises(Refusal, match="did not confirm"):
        save_campaign(NEW, path)
    assert (load(path), load(backups_of(path)[0].path)) == (NEW, OLD)


@posix_only
def test_a_disk_that_cannot_sync_folders_still_saves(path, monkeypatch):
    fail(monkeypatch, os, "fsync", errno.EINVAL, 2)
    save_campaign(NEW, path)
    assert load(path) == NEW


@pytest.mark.parametrize(("name", "at_call"), [("read_bytes", 1), ("replace", 1), ("replace", 2)])
def test_a_save_outlasts_a_brief_lock(path, monkeypatch, name, at_call):
    fail(monkeypatch, Path, name, errno.EACCES, at_call)
    assert not save_campaign(NEW, path).warning
    assert (load(path), load(backups_of(path)[0].path)) == (NEW, OLD)


def test_a_lasting_lock_is_named_and_trying_again_adds_no_backup(path, monkeypatch):
    def locked(temporary, target):
        if target == path:
            raise PermissionError(errno.EACCES, "Access is denied")
        temporary.rename(target)

    monkeypatch.setattr(storage, "_LOCK_WAITS", (0, 0))
    monkeypatch.setattr(Path, "replace", locked)
    for _ in range(2):
        with pytest.raises(Refusal, match="another program is holding the file"):
            save_campaign(NEW, path)
    assert load(path) == OLD and len(backups_of(path)) == 1 and not litter(path)


def test_a_read_only_file_is_respected(path):
    path.chmod(0o444)
    with pytest.raises(Refusal, match="the file is read-only"):
        save_campaign(NEW, path)
    assert load(path) == OLD and not backups_of(path)


@pytest.mark.parametrize(("name", "cause"), [(".", "it is a folder"), ("no/game.airship", "folder does not exist")])
def test_what_is_not_a_place_for_a_file_is_refused(tmp_path, name, cause):
    with pytest.raises(Refusal, match=cause):
        save_campaign(NEW, tmp_path / name)


@posix_only
def test_links_and_permissions_are_kept(path):
    (link := path.with_name("link.airship")).symlink_to(path)
    path.chmod(0o640)
    save_campaign(NEW, link)
    assert link.is_symlink() and load(path) == NEW and backups_of(link) == backups_of(path)
    assert [each.stat().st_mode & 0o777 for each in (path, backups_of(path)[0].path)] == [0o640] * 2


def test_a_campaign_that_would_not_open_never_replaces_one_that_does(path):
    with pytest.raises(Refusal, match="would not open again"):
        save_campaign(replace(OLD, ships=()), path)
    assert load(path) == OLD


def test_what_a_killed_save_left_is_swept_once_it_is_stale(path):
    stale, busy = (path.with_name(f".airship-{digit * 8}.tmp") for digit in "ab")
    stale.touch(), busy.touch(), os.utime(stale, (1e9, 1e9))
    save_campaign(NEW, path)
    assert litter(path) == [busy]


SAVER = """
import itertools, sys
from dataclasses import replace
from pathlib import Path
from airship_gui.campaign.files.document_file import open_campaign, save_campaign

path = Path(sys.argv[1])
campaign, _ = open_campaign(path)
for number in itertools.count(int(campaign.name) + 1):
    save_campaign(replace(campaign, name=str(number)), path)
    print(number, flush=True)
"""


def test_killed_at_any_moment_the_old_or_the_new_campaign_opens_whole(path):
    """AIRSHIP_KILLS=200 is the long run. A large picture makes writing most of each save."""
    picture = replace(OLD.map.picture, base64=OLD.map.picture.base64[:-4] + "A" * 4_000_000)
    heavy, dice = replace(OLD, name="0", map=replace(OLD.map, picture=picture)), random.Random(1)
    save_campaign(heavy, path := path.with_name("heavy.airship"))
    for _ in range(KILLS):
        with subprocess.Popen([sys.executable, "-c", SAVER, path], stdout=subprocess.PIPE) as saver:
            confirmed = [saver.stdout.readline()]
            time.sleep(dice.uniform(0, 0.05))
            saver.kill()
            last = int([*confirmed, *saver.stdout][-1])
        assert load(path) in [replace(heavy, name=str(number)) for number in (last, last + 1)]
        assert load(backups_of(path)[0].path).map == heavy.map
