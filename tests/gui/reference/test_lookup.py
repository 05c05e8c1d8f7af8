"""Ctrl+K and the Dice panel."""

import subprocess
import sys

import pytest

from judgescreen.games import GAMES
from judgescreen.gui.shell.search_results import suggestions
from judgescreen.gui.widgets.grid import Grid, GridRow
from judgescreen.gui.widgets.painter import Span
from judgescreen.reference import all_tables, provenance
from judgescreen.reference.index import words_of


def search(judge, text):
    judge.press("Ctrl+K")
    judge.type(text)
    return judge.window.top_bar.search.suggestions


def natural_starts(table):
    """What someone who knows its name might type: starts of its words, its initials, or its game's letter."""
    for name in (table.name, *table.words):
        words = words_of(name)
        for length in (5, 4, 3, 2, 1):
            yield from (word[:length] for word in words)
        yield "".join(word[0] for word in words)[:5]
        yield from (f"{table.game[0]} {word[:length]}" for word in words for length in (3, 2))
        for length in (1, 2, 3):
            yield f"{words[0][:length]} {words[-1][: 4 - length]}"


def shortest_way(desk, table):
    for text in natural_starts(table):
        for downs, one in enumerate(
            suggestions(desk, desk.shell.top_bar.search.commands, text)[: max(6 - len(text), 0)]
        ):
            if one.title == table.name and one.tag in (
                f"{k} · {provenance(table)}" for k in ("Rule", "Table")
            ):
                return text, downs
    raise AssertionError(f"{table.name} is more than six presses away")


@pytest.mark.parametrize("game", GAMES)
def test_every_rule_and_table_is_six_presses_away(start, game):
    judge = start(game, demo=True)
    for table in all_tables(judge.desk.world).values():
        text, downs = shortest_way(judge.desk, table)
        judge.press("Ctrl+K")
        judge.presses = 0
        judge.type(text)
        judge.press(*["Down"] * downs, "Return")
        page = judge.panel("tables").page
        assert judge.presses <= 6
        assert (page.table.key, page.isVisible()) == (table.key, True)


def test_quick_entries_preview_apply_and_undo(demo):
    assert search(demo, "raider 2 -7")[0].detail == "Raider 2: 7 / 7 → 0 / 7, dead"
    assert demo.who("Raider 2").state == "up"
    demo.press("Return")
    assert demo.who("Raider 2").state == "dead"
    demo.press("Ctrl+Z")
    assert demo.who("Raider 2").sheet.hp == 7
    search(demo, "vex +4\n")
    assert (demo.who("Vex").state, demo.who("Vex").sheet.hp) == ("up", 4)
    search(demo, "raider 1 prone 2\n")
    assert demo.who("Raider 1").condition("prone").duration.count == 2
    search(demo, "-3\n")
    assert demo.who("Raider 2").sheet.hp == 4


def test_a_wrong_entry_explains_itself_and_does_nothing(demo):
    log = demo.log
    assert "1,000 dice" in search(demo, "2000d6\n")[0].detail
    assert demo.log == log


def test_a_table_and_a_total_show_the_row_and_leave_the_keys_working(demo):
    search(demo, "crit III 14\n")
    page = demo.panel("tables").page
    assert (page.table.key, page.table.rows[page.grid.current].holds(14)) == ("crit-iii", True)
    demo.press("N")
    assert demo.acting != "Selka"


def test_it_finds_people_commands_and_procedures(demo):
    search(demo, "brenna\n")
    assert demo.desk.selection == [demo.who("Brenna").id]
    search(demo, "curtian\n")
    assert demo.desk.scene.curtain
    found = search(demo, "run away")
    demo.press(*["Down"] * [(one.title, one.tag) for one in found].index(("Withdraw", "Action")), "Return")
    assert demo.panel("turn").chosen.title == "Withdraw"


def test_it_adds_from_the_bestiary_and_opens_encounters(demo):
    library, before = demo.desk.world.library, len(demo.order)
    name = library.bestiary[0].name
    found = [one.title for one in search(demo, name)]
    demo.press(*["Down"] * found.index(f"Add {name} to the fight"), "Return")
    assert len(demo.order) == before + 1
    search(demo, library.encounters[0].name + "\n")
    assert (demo.window.docks.layout, demo.desk.encounter_id) == ("prep", library.encounters[0].id)


def test_dice_are_rolled_charted_listed_and_undone(demo):
    demo.press("F9")
    demo.app_rolls((6, 6), (5, 6), (6, 6))
    search(demo, "3d6+2\n")
    assert demo.message == "Rolled 3d6+2: 19 (6, 5, 6)"
    assert demo.players_see.roll.total == 19
    demo.press("Ctrl+R")
    demo.type("3d6+2")
    # 17 or 18 on 3d6 is 4 ways in 216.
    assert "5 to 20 · average 12.5 · 19 or more: 1.9%" in demo.reads("dice")
    panel = demo.panel("dice")
    bars = panel.chart.plot.items[0].opts
    assert (bars["x"], bars["height"][0]) == (list(range(5, 21)), pytest.approx(1 / 216))
    demo.press("Up")
    assert panel.expression.text() == "3d7+2"
    demo.click("Secret", panel)
    demo.app_rolls((77, 100))
    demo.click("d100", panel)
    assert [(one.total, one.secret) for one in panel.throws] == [(77, True), (19, False)]
    assert demo.players_see.roll.total == 19
    demo.press("Ctrl+Z")
    assert [one.total for one in panel.throws] == [19]


def test_dice_past_the_limits(judge):
    judge.press("Ctrl+R")
    judge.type("1001d6\n")
    assert "more than 1,000 dice" in judge.message
    judge.press("Ctrl+A")
    judge.type("1000d1000\n")
    assert "would take too long" in judge.panel("dice").chart.accessibleDescription()
    assert 1000 <= judge.panel("dice").throws[0].total <= 1_000_000


def test_the_window_opens_without_the_search_or_the_charts(tmp_path):
    script = (
        "import sys, pathlib; from PySide6.QtWidgets import QApplication; app = QApplication([]);"
        "from judgescreen.gui.shell.app import Launch, open_window; from judgescreen.demos import demo_campaign;"
        "from judgescreen.storage.format import write_new; path = pathlib.Path(sys.argv[1]);"
        "write_new(path, demo_campaign('shatterlands')); window = open_window(Launch(path));"
        "app.processEvents(); window.close(); print(sorted({'rapidfuzz', 'pyqtgraph'} & set(sys.modules)))"
    )
    ran = subprocess.run([sys.executable, "-c", script, tmp_path / "c.json"], capture_output=True, check=True)
    assert ran.stdout.strip() == b"[]"


def test_the_start_of_a_long_command_finds_it_first(start):
    assert search(start("shatterlands", demo=True), "not dead")[0].title == "Not dead after all"


def test_a_table_looked_up_in_prep_leaves_prep_in_view(start):
    judge = start("shatterlands", demo=True)
    judge.press("F6")
    search(judge, "crit III 14")
    judge.press("Return")
    assert judge.window.docks.layout == "prep"
    docks = judge.window.docks.all
    assert docks["tables"].in_view and judge.panel("tables").page.table.key == "crit-iii"
    judge.click("Adventure")
    assert docks["encounter"].in_view and not docks["tables"].in_view
    judge.press("Ctrl+T")
    assert judge.window.docks.layout == "prep" and docks["tables"].in_view


def test_a_traps_name_opens_the_form_on_that_trap(start):
    judge = start("shatterlands", demo=True)
    search(judge, "pit trap")
    judge.press("Return")
    assert judge.field("Trap", judge.panel("hazards")).currentText() == "Pit trap"


def test_one_long_name_does_not_widen_its_column(start):
    start("shatterlands")
    grid, prose = Grid("Table"), Span("Words that run on for a line or two. " * 3)
    names = [*["Prone"] * 7, "Held in a net"]
    grid.set(("Name", "Effect"), [GridRow((Span(name), prose)) for name in names])
    assert grid._column_widths(300)[0][0] < Span("Held in a net").width
