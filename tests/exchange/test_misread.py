"""One small input for each kind of fault that release 1 had. Only the keys in `expected.json` count."""

import json

import pytest

from tests.support import SAMPLES, read_json, within

EXPECTED = json.loads((SAMPLES / "misread" / "expected.json").read_text("utf-8"))


@pytest.mark.parametrize("name", EXPECTED)
def test_it_is_read_rightly(name):
    expected = {"creatures": [], "characters": []} | EXPECTED[name]
    if name.startswith("18"):  # Its expected values are of its tables alone, but it ends with a stat line.
        expected["creatures"] = [{"name": "Sump rat"}]
    assert within(read_json(SAMPLES / "misread" / name), expected) == expected
