import os
from contextlib import chdir
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    max_examples=60,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

TESTS = Path(__file__).resolve().parent
os.environ["QT_QPA_PLATFORM"] = "offscreen"
# On Windows the offscreen platform knows of no fonts, and warns of that.
os.environ["QT_QPA_FONTDIR"] = str(TESTS.parent / "assets" / "fonts")


@pytest.fixture(scope="session")
def qapp():
    """With a laptop's screen and a projector. Qt splits its options at colons, so the path has no drive letter."""
    from judgescreen.gui.shell.app import Application

    with chdir(TESTS):
        return Application(["pytest", "-platform", "offscreen:configfile=screens.json"])


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    folder = tmp_path / "home"
    monkeypatch.setenv("JUDGESCREEN_HOME", str(folder))
    return folder
