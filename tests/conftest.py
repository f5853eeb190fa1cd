import os

import pytest

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """Keeps every test away from the real settings and recovery copies."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("AIRSHIP_HOME", str(folder))
    return folder
