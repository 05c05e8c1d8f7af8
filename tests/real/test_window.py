"""The program as a process, in a real window, by real keys and a real mouse."""

import signal
import subprocess
from contextlib import suppress
from pathlib import Path

from tests.real.rig import DARK, FORECAST_CHART, PATIENCE, count_colour, eventually

PLAYERS, SECOND_MONITOR = "Players' display", (1920, 0, 1280, 720)
INITIATIVE = (0, 90, 340, 500)


def ready(table):
    table.open()
    eventually(lambda: table.shows(DARK["accent"], INITIATIVE), "the marker of the turn")
    return table


def test_a_mouse_drag_reorders_the_initiative(table, screens):
    before = ready(table).order
    window = screens.window(table.TITLE)
    # Rows are 50 pixels high, from 90: this takes the second to between the fourth and the fifth.
    moves = [("mousemove", "--window", window, 190, y) for y in (165, 190, 240, 290)]
    screens.tool("xdotool", *moves[0], "mousedown", 1, *moves[1], *moves[2], *moves[3], "mouseup", 1)
    eventually(lambda: table.order != before)
    assert table.order[:5] == ["Raider boss", "Selka", "Synth-hound", "Garrick", "Raider 1"]
    assert table.acting == "Selka"


def test_the_players_display_fills_the_second_monitor_and_survives_its_unplugging(table, screens):
    ready(table).press("F9")
    eventually(lambda: screens.place(PLAYERS) == SECOND_MONITOR, "the display")
    eventually(lambda: count_colour(screens.picture(), DARK["accent"], SECOND_MONITOR), "its picture")
    screens.unplug()
    eventually(lambda: not screens.window(PLAYERS), "the display to hide")
    table.press("n")
    eventually(lambda: table.acting == "Synth-hound")
    screens.plug()
    eventually(lambda: screens.place(PLAYERS) == SECOND_MONITOR, "the display to come back")


def test_after_a_kill_in_mid_round_play_resumes_on_the_same_turn(table, screens):
    ready(table).press("F9", "n")
    eventually(lambda: table.acting == "Synth-hound")
    table.process.kill()
    table.process.wait()
    eventually(lambda: not screens.window(table.TITLE))
    table.program.open(screens)
    eventually(lambda: screens.place(PLAYERS) == SECOND_MONITOR, "the display to come back")
    table.focus(table.TITLE)
    assert table.acting == "Synth-hound"
    table.press("shift+n")
    eventually(lambda: table.acting == "Selka")


def test_sigterm_saves_and_exits_cleanly(table):
    fourth_row = (0, 250, 30, 28)
    ready(table).press("n")
    eventually(lambda: table.shows(DARK["accent"], fourth_row), "the marker to move")
    table.process.send_signal(signal.SIGTERM)
    assert table.process.wait(PATIENCE) == 0
    assert table.acting == "Synth-hound"


def test_a_second_instance_cannot_write(table, screens):
    before = ready(table).path.read_bytes()
    second = table.program.open(screens, table.path)
    table.focus("^Judge's Screen$")
    table.press("Escape", "n", "n", "ctrl+q")
    assert second.wait(PATIENCE) == 0
    assert table.path.read_bytes() == before
    table.focus(table.TITLE)
    table.press("n")
    eventually(lambda: table.acting == "Synth-hound")


def living(parent=None):
    """Process ids, without those that have ended and only wait to be collected."""
    found = set()
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            state, its_parent = stat.read_text().rpartition(")")[2].split()[:2]
            if state != "Z" and parent in (None, int(its_parent)):
                found.add(int(stat.parent.name))
    return found


def test_the_forecast_is_drawn_and_its_process_ends_with_a_killed_parent(table):
    ready(table).press("F6")
    eventually(
        lambda: sum(table.shows(DARK[one], FORECAST_CHART) for one in ("accent", "bad")) > 1500,
        "the chart's bars",
    )
    children = living(table.process.pid)
    assert children
    table.process.kill()
    eventually(lambda: not children & living(), "the forecast's process to end")


def test_an_encounter_is_printed_to_pdf(table, screens):
    ready(table).press("F6", "ctrl+p")
    table.focus("^Export$")
    screens.tool("xdotool", "type", "page.pdf")
    table.press("Return")
    page = table.program.folder / "page.pdf"
    eventually(page.exists)
    assert page.read_bytes().startswith(b"%PDF") and b"/FontFile" in page.read_bytes()
    with suppress(FileNotFoundError):
        assert "Raider" in subprocess.check_output(["pdftotext", page, "-"], text=True)
