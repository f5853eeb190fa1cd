"""Campaign files for the tests of reading and writing."""

import json
from pathlib import Path

import pytest

from airship_gui.campaign.files.file_format import decode, encode
from airship_gui.errors import Refusal

FORMAT_1 = Path(__file__).with_name("format-1.airship")
GONE = object()


def old_tree():
    return json.loads(FORMAT_1.read_bytes())


def full_tree():
    """The same campaign in today's format."""
    return json.loads(encode(decode(FORMAT_1.read_bytes())))


def changed(path, value, tree=None):
    """The full campaign's bytes, with the value at a path such as "ships.0.hull" replaced or `GONE`."""
    parent = tree = tree or full_tree()
    *steps, last = (int(step) if step.lstrip("-").isdigit() else step for step in path.split("."))
    for step in steps:
        parent = parent[step]
    if value is GONE:
        del parent[last]
    else:
        parent[last] = value
    return json.dumps(tree).encode()


def refusal_of(data):
    with pytest.raises(Refusal) as refused:
        decode(data)
    return str(refused.value)
