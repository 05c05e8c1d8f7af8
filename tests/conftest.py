import json
import os
import tempfile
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


def _two_screens():
    """A laptop and a projector, for Qt's offscreen platform."""
    common = {"y": 0, "logicalDpi": 96, "logicalBaseDpi": 96, "dpr": 1}
    screens = [
        {"name": "judge", "x": 0, "width": 1920, "height": 1080, **common},
        {"name": "players", "x": 1920, "width": 1280, "height": 720, **common},
    ]
    file = Path(tempfile.mkdtemp(prefix="judgescreen-")) / "screens.json"
    file.write_text(json.dumps({"screens": screens}))
    # Qt splits its options at colons, so a Windows drive letter cannot be in the path.
    return os.path.splitdrive(file)[1]


os.environ["QT_QPA_PLATFORM"] = f"offscreen:configfile={_two_screens()}"


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    folder = tmp_path / "home"
    monkeypatch.setenv("JUDGESCREEN_HOME", str(folder))
    return folder
