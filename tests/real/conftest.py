"""These tests drive the source, or the built program if JUDGESCREEN_BINARY names it."""

import os
import shutil
import sys
import tempfile
from pathlib import Path

import pytest

from tests.real.rig import Program, Screens, Table


@pytest.fixture(scope="session")
def binary():
    """A copy in a read-only folder with an awkward name. Not under tmp_path, which only its owner can enter."""
    if not (named := os.environ.get("JUDGESCREEN_BINARY")):
        yield None
        return
    with tempfile.TemporaryDirectory(prefix="judgescreen-") as top:
        folder = Path(top, "Écran du Maître (clé USB)")
        shutil.copytree(Path(named).parent, folder, symlinks=True)
        for path in (*folder.rglob("*"), folder):
            path.chmod(path.stat().st_mode & 0o555)
        Path(top).chmod(0o755)
        yield folder / Path(named).name


@pytest.fixture
def program(binary):
    with tempfile.TemporaryDirectory(prefix="judgescreen-") as folder:
        program = Program(binary, Path(folder))
        yield program
        program.close()
    # A bare X server has no desktop to ask.
    assert [line for line in program.errors.splitlines() if "could not be kept awake" not in line] == []


@pytest.fixture
def screens(tmp_path):
    if sys.platform != "linux" or not all(map(shutil.which, ("Xvfb", "xdotool", "xrandr"))):
        pytest.skip("A real window needs Linux, with the packages xvfb, xdotool and x11-xserver-utils")
    screens = Screens(tmp_path)
    yield screens
    screens.close()


@pytest.fixture
def table(screens, program):
    return Table(program, screens)
