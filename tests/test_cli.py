import json
import os
import struct
import subprocess
import sys

import pytest
from PySide6.QtGui import QImage

from judgescreen import system
from judgescreen.cli import COMMANDS, main
from judgescreen.games import GAMES


def run(*words, **environment):
    env = {
        key: value
        for key, value in os.environ.items()
        if key not in ("DISPLAY", "QT_QPA_PLATFORM", "WAYLAND_DISPLAY")
    }
    return subprocess.run(
        [sys.executable, *words], capture_output=True, encoding="utf-8", env=env | environment, timeout=120
    )


def test_new_then_check(tmp_path, capsys):
    path = str(tmp_path / "c.json")
    assert main(["new", path, "--demo"]) == 0
    capsys.readouterr()
    assert main(["check", path, "--json"]) == 0
    summary = json.loads(capsys.readouterr().out)
    assert (summary["format"], summary["game"], summary["round"]) == (2, "shatterlands", 3)
    assert [one["name"] for one in summary["combatants"]][:3] == ["Raider boss", "Garrick", "Selka"]


@pytest.mark.parametrize("words", [["new", "{}"], ["check", "{}"], ["check", "{}.missing"], ["roll", "3d"]])
def test_unusable_input_is_one_line_and_status_one(tmp_path, capsys, words):
    (tmp_path / "notes").write_text("mine")
    assert main([word.format(tmp_path / "notes") for word in words]) == 1
    printed = capsys.readouterr()
    assert (printed.out, printed.err.count("\n"), (tmp_path / "notes").read_text()) == ("", 1, "mine")


@pytest.mark.parametrize("words", [["new"], ["--demo", "chess"], ["--size", "big"], ["c.json", "--demo"]])
def test_a_wrong_call_is_status_two(words):
    with pytest.raises(SystemExit) as stop:
        main(words)
    assert stop.value.code == 2


def test_commands_do_not_load_qt():
    code = f"import sys, {', '.join(f'judgescreen.cli.{name}' for name in COMMANDS)}; print('PySide6' in sys.modules)"
    assert run("-c", code).stdout == "False\n"


def test_piped_output_is_utf_8_whatever_the_code_page():
    done = run("-m", "judgescreen", "lookup", "prone", PYTHONIOENCODING="cp1252")
    assert "−1" in done.stdout


def test_a_reader_that_leaves_early_is_no_error():
    command = [sys.executable, "-m", "judgescreen", "roll", "100d100", "--odds", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as program:
        program.stdout.close()
        assert (program.stderr.read(), program.wait()) == (b"", 0)


def test_a_screenshot_has_the_tabs_of_tables_and_map(tmp_path):
    run("-m", "judgescreen", "--demo", "--layout", "run", "--screenshot", str(tmp_path))
    picture = QImage(str(tmp_path / "judge.png"))
    assert len({picture.pixel(x, y) for x in range(1030, 1150) for y in range(444, 466)}) > 10


@pytest.mark.parametrize("game", GAMES)
def test_screenshots_need_no_screen(tmp_path, game):
    done = run(
        "-m",
        "judgescreen",
        "--demo",
        game,
        "--screenshot",
        str(tmp_path / "a" / "b"),
        "--size",
        "1366x768",
        "--theme",
        "light",
        DISPLAY="a screen that must not be used",
    )
    assert (done.returncode, done.stderr) == (0, "")
    sizes = [
        struct.unpack(">II", (tmp_path / "a" / "b" / name).read_bytes()[16:24])
        for name in ("judge.png", "players.png")
    ]
    assert sizes == [(1366, 768), (1920, 1080)]


@pytest.mark.skipif(not sys.platform.startswith("linux"), reason="only Linux needs system libraries")
def test_a_missing_library_is_named_with_the_line_that_installs_it(monkeypatch, capsys):
    monkeypatch.setitem(system.LIBRARIES, "libabsent.so.9", "libabsent9")
    assert main(["--demo"]) == 1
    assert "sudo apt-get install libabsent9" in capsys.readouterr().err


@pytest.mark.parametrize("error", [OSError(22, "Invalid parameter"), EOFError()])
def test_a_built_forecast_process_that_finds_its_window_gone_ends_in_silence(monkeypatch, capsys, error):
    def take_up_the_pipe():
        raise error

    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setattr("multiprocessing.freeze_support", take_up_the_pipe)
    assert main(["--multiprocessing-fork"]) == 1
    assert capsys.readouterr() == ("", "")
