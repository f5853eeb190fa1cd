"""An output that is full or closed gets one clear line, and a replaced campaign gets a backup."""

import json
import os
import subprocess
import sys

import pytest

from airship_gui.bundled import DEMO
from airship_gui.campaign.campaign import FORMAT
from airship_gui.campaign.files.backups import backups_of
from tests.campaign.files import FORMAT_1

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="It needs /dev/full and a shell")
COMMAND = sys.executable, "-m", "airship_gui"


@linux_only
@pytest.mark.parametrize(
    ("words", "redirection", "cause"),
    [
        (("fly", DEMO), ">/dev/full", "No space left on device"),
        (("info", DEMO, "--json"), ">/dev/full", "No space left on device"),
        (("--help",), ">/dev/full", "No space left on device"),
        (("--version",), ">&-", "it is closed"),
    ],
)
def test_a_full_or_closed_output_is_named(words, redirection, cause):
    ran = subprocess.run(["sh", "-c", f'"$@" {redirection}', "sh", *COMMAND, *words], capture_output=True, text=True)
    assert (ran.returncode, ran.stderr) == (1, f"airship: The output could not be written: {cause}.\n")


@linux_only
def test_a_reader_that_has_gone_is_left_in_silence():
    reading, writing = os.pipe()
    os.close(reading)
    ran = subprocess.run([*COMMAND, "--help"], stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (ran.returncode, ran.stderr) == (1, b"")


@linux_only
@pytest.mark.parametrize("redirection", ["2>/dev/full", "2>&-"])
def test_a_refusal_keeps_its_status_with_nowhere_to_say_it(redirection):
    ran = subprocess.run(["sh", "-c", f'"$@" {redirection}', "sh", *COMMAND, "nothing"], capture_output=True)
    assert (ran.returncode, ran.stdout) == (1, b"")


def test_force_keeps_an_older_campaign_for_good(airship, tmp_path):
    source, output, older = tmp_path / "copy.airship", tmp_path / "old.airship", FORMAT_1.read_bytes()
    for path in (source, output):
        path.write_bytes(older)
    assert airship("route", source, "-o", output, "--force").status == 0
    assert [(each.path.read_bytes(), each.permanent) for each in backups_of(output)] == [(older, True)]
    assert (json.loads(output.read_bytes())["format"], source.read_bytes()) == (FORMAT, older)
