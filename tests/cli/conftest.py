import json
from typing import NamedTuple

import pytest

from airship_gui.campaign.files.storage import save
from airship_gui.cli import main


class Ran(NamedTuple):
    status: int
    out: str
    error: str

    @property
    def json(self):
        assert (self.status, self.error) == (0, "")
        return json.loads(self.out)


@pytest.fixture
def airship(capsys):
    def run(*words):
        with pytest.raises(SystemExit) as stopped:
            main([str(word) for word in words])
        return Ran(stopped.value.code, *capsys.readouterr())

    return run


@pytest.fixture
def saved(tmp_path):
    def write(campaign):
        save(campaign, path := tmp_path / "game.airship")
        return path

    return write
