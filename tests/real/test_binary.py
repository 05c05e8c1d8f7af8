"""The built program does all that the source does."""

import os
import shutil
import subprocess
import sys

import openpyxl
import pytest
from PySide6.QtGui import QImage, QPdfWriter, QTextDocument

from judgescreen import __version__
from judgescreen.cli import COMMANDS
from judgescreen.games import GAMES
from tests.real.rig import DARK, ROOT, Program, count_colour

pytestmark = pytest.mark.skipif(
    not os.environ.get("JUDGESCREEN_BINARY"), reason="Set JUDGESCREEN_BINARY to dist/judgescreen/judgescreen"
)
CHARTS_FOOT = (1000, 660, 350, 75)
"""In Prep. It has an axis and its labels, however short the bars of an easy fight."""
BETWEEN_FORECASTS = (345, 0, 625, 768)
"""In Prep: the page, without the rooms' verdicts to its left or the chart to its right."""


def test_every_command_answers(program):
    book = openpyxl.Workbook()
    book.active.append(["Name", "AC", "HD", "HP"])
    book.active.append(["Rouillé", 14, "2d8", 9])
    book.save(program.folder / "foes.xlsx")
    for name in ("stat-lines.txt", "generator-characters.txt"):
        shutil.copy(ROOT / "tests" / "samples" / name, program.folder)
    calls = {
        "new": ["é.json", "--game", "scarterra", "--demo"],
        "check": ["é.json"],
        "roll": ["2d6", "--odds"],
        "table": ["crit-iii", "5"],
        "lookup": ["prone"],
        "battle": ["100", "100"],
        "read": ["foes.xlsx"],
        "forecast": ["generator-characters.txt", "stat-lines.txt", "--fights", "20"],
    }
    said = {command: program.ask(command, *calls[command]) for command in COMMANDS}
    assert said["check"]["game"] == "scarterra"
    assert said["roll"]["odds"]["7"] == pytest.approx(1 / 6, abs=1e-4)
    assert said["table"]["text"]
    assert said["lookup"]["results"][0]["title"] == "Prone"
    assert said["battle"]["win"] == pytest.approx(said["battle"]["loss"])
    assert [(one["name"], one["ac"]) for one in said["read"]["creatures"]] == [("Rouillé", 14)]
    assert said["forecast"]["fights"] == 20
    assert program.run("--version") == f"judgescreen {__version__}\n"


def test_it_has_the_libraries_that_read_pdf_and_yaml(program, qapp):
    page = QTextDocument("Rat: Init +1; Atk bite +1 melee (1d3); AC 11; HD 1d4; hp 3.")
    page.print_(QPdfWriter(str(program.folder / "rat.pdf")))
    note = shutil.copy(ROOT / "tests" / "samples" / "misread" / "04-obsidian-statblock.md", program.folder)
    assert [(one["name"], one["ac"]) for one in program.ask("read", "rat.pdf")["creatures"]] == [("Rat", 11)]
    assert program.ask("read", note)["creatures"][0]["ac"] == 14


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_it_tells_the_encodings_of_windows(program, encoding):
    line = "Rat rouillé: Init +1; Atk bite +1 melee (1d3); AC 11; HD 1d4; hp 3; SP l’écume."
    (program.folder / "rat.txt").write_text(line, encoding)
    assert program.ask("read", "rat.txt")["creatures"][0]["name"] == "Rat rouillé"


@pytest.mark.parametrize("layout", ["run", "prep", "battle"])
@pytest.mark.parametrize("game", GAMES)
def test_it_draws_what_the_source_draws(program, tmp_path, game, layout):
    """Pixel for pixel, which covers fonts, icons and charts. A forecast is caught at no fixed count."""
    source = Program(None, tmp_path)
    for one in (program, source):
        one.run("--demo", game, "--layout", layout, "--screenshot", "shots")
    for name in ("judge.png", "players.png"):
        built, expected = (QImage(str(one.folder / "shots" / name)) for one in (program, source))
        if (layout, name) == ("prep", "judge.png"):
            assert count_colour(built, DARK["panel"], CHARTS_FOOT) < CHARTS_FOOT[2] * CHARTS_FOOT[3] - 500
            built, expected = (image.copy(*BETWEEN_FORECASTS) for image in (built, expected))
        assert built == expected and not built.isNull()


@pytest.mark.skipif(
    sys.platform != "linux", reason="Only Linux has desktop entries and system libraries to credit"
)
def test_it_comes_with_its_notices_and_a_desktop_entry(binary, tmp_path):
    notices = (binary.parent / "THIRD-PARTY-NOTICES.txt").read_text("utf-8")
    for words in (
        "LESSER GENERAL PUBLIC",
        "PYTHON SOFTWARE",
        "Font Awesome",
        "Open Font",
        "numpy",
        "tinydb",
        "libxcb",
    ):
        assert words in notices
    subprocess.run(
        [binary.parent / "add-to-menu"], env={**os.environ, "XDG_DATA_HOME": str(tmp_path)}, check=True
    )
    entry = (tmp_path / "applications" / "judgescreen.desktop").read_text("utf-8")
    assert f'Exec="{binary}" %f' in entry
    assert QImage(entry.partition("Icon=")[2].strip()).width() == 256
