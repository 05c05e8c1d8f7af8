"""The Tables panel and the table editor."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from judgescreen.core.model.shipped_tables import shipped_tables
from judgescreen.gui.reference.board import BoardWindow
from judgescreen.gui.reference.editor import TableEditor
from judgescreen.gui.widgets.grid import Grid, GridRow
from judgescreen.gui.widgets.painter import Span

CRITS = shipped_tables("shatterlands")["crit-iii"]


def look_up(judge, text):
    judge.press("Ctrl+K")
    judge.type(text + "\n")
    return judge.panel("tables").page


def from_menu(judge, page, title):
    judge.click("More for this table", page)
    item = next(action for action in page.menu.actions() if action.text() == title)
    QTest.mouseClick(page.menu, Qt.MouseButton.LeftButton, pos=page.menu.actionGeometry(item).center())
    judge.settle()


def dialog(judge, kind):
    (found,) = judge.visible(kind)
    QTest.qWaitForWindowActive(found)
    return found


def come_back(judge):
    judge.window.activateWindow()
    QTest.qWaitForWindowActive(judge.window)


def test_it_opens_on_the_selected_monsters_row(demo):
    page = demo.panel("tables").page
    assert page.table.rows[page.grid.marked].cells[:2] == ("1", "III / d6")
    assert "Shatterlands · book · row of Raider 2" in demo.reads("tables")
    demo.select("Selka")
    assert page.grid.marked is None


def test_the_total_and_the_row_come_from_one_roll(demo):
    demo.press("F9")
    page = look_up(demo, "crit iii")
    assert "house, not the book’s" in demo.reads("tables")
    demo.app_rolls((6, 8), (1, 8))
    demo.click("Public", page)
    assert (page.total.text(), CRITS.rows[page.grid.current].span) == ("6", "5–7")
    assert demo.log.endswith(f"Crit Table III, d8, in public: 6. {CRITS.row_for(6).text}")
    demo.click("Roll d8", page)
    assert (page.total.text(), demo.players_see.roll.total) == ("1", 6)
    demo.press("Ctrl+Z")
    assert page.total.text() == "6"
    demo.press("Ctrl+Z")
    assert page.grid.current is None


def test_other_dice_can_be_rolled_on_a_table(demo):
    page = look_up(demo, "crit iii")
    demo.app_rolls((12, 12))
    page.total.setFocus()
    demo.type("d12+1\n")
    assert CRITS.rows[page.grid.current].span == "11–14"
    assert "Rolled 13" in page.grid.text()


def test_browsing_typing_and_stepping_keep_a_pending_attack(demo):
    demo.press("T", "Return")
    pending = demo.desk.workspace.pending
    assert pending
    demo.press("Ctrl+T")
    demo.type("crit 3\n0\n")
    page = demo.panel("tables").page
    assert page.grid.current == 0
    demo.type("14")
    demo.click("Next lower", page)
    assert CRITS.rows[page.grid.current].span == "8–10"
    demo.press("Down", "Down")
    assert CRITS.rows[page.grid.current].span == "15–18"
    assert demo.desk.workspace.pending is pending


def test_another_games_table_is_browsed_to_and_shown(demo):
    demo.press("F9", "Ctrl+T")
    panel = demo.panel("tables")
    demo.click("Wasteland", panel)
    demo.click_at(
        panel.list.viewport(),
        panel.list.row_place(panel.places.index(("wasteland-strength-dice", None))).center(),
    )
    assert "Wasteland · book" in demo.reads("tables")
    look_up(demo, "tech dc")
    demo.click("Show players", panel)
    assert demo.players_see.handout.title == "Tech checks"
    demo.click("Show players", panel)
    assert demo.players_see.handout is None


def test_pinned_tables_stand_side_by_side(demo):
    demo.press("Ctrl+Shift+T")
    assert "Nothing is pinned" in demo.message
    for name in ("shotguns", "crit iii"):
        demo.click("Pin", look_up(demo, name))
    demo.click("Side by side")
    window = dialog(demo, BoardWindow)
    left, right = (page.mapTo(window, page.rect().topLeft()) for page in window.board.pages.values())
    assert (left.y(), left.x() < right.x()) == (right.y(), True)
    demo.click("Pin", window.board.pages["shotguns"])
    assert demo.desk.world.settings.pinned == tuple(window.board.pages) == ("crit-iii",)


def test_a_wide_panel_shows_the_pinned_beside_the_open_one(demo):
    demo.click("Pin", look_up(demo, "shotguns"))
    look_up(demo, "morale")
    dock = demo.window.docks.all["tables"]
    dock.setFloating(True)
    dock.resize(900, 500)
    demo.settle()
    assert demo.panel("tables").board.pages["shotguns"].isVisible()


def test_reading_from_the_book_gives_only_the_total(demo):
    page = look_up(demo, "crit iii")
    from_menu(demo, page, "I read from my book")
    demo.app_rolls((6, 8))
    demo.click("Roll d8", page)
    assert "Read 6 in your book" in page.grid.text()
    assert CRITS.row_for(6).text not in page.grid.text() + demo.log


def test_replacing_a_house_table_and_restoring_it(demo):
    page = look_up(demo, "crit iii")
    from_menu(demo, page, "Replace with my own")
    dialog(demo, TableEditor)
    demo.press("Ctrl+Home", "Return", "Up")
    demo.type("-5: Tickled {prone}")
    demo.press("Ctrl+Return")
    mine = demo.desk.world.table("crit-iii")
    assert (mine.origin, mine.rows[0].effects[0].condition, mine.rows[1:]) == ("own", "prone", CRITS.rows)
    come_back(demo)
    from_menu(demo, page, "Restore the house table")
    assert page.table == CRITS


def test_writing_rolling_and_undoing_a_table(judge):
    judge.click("Write a table")
    editor = dialog(judge, TableEditor)
    judge.type("<b>Salvage")
    judge.press("Tab", "Tab")
    judge.type("1-2 Wire\n4 2d6 bullets")
    assert editor.verdict.text() == "Gap: no row for 3."
    judge.type("\n3 Tape")
    assert "no gap or overlap" in editor.verdict.text()
    judge.click("Done", editor)
    come_back(judge)
    page = judge.panel("tables").page
    judge.app_rolls((4, 4), (2, 6), (3, 6))
    judge.click("Roll d4", page)
    assert "<b>Salvage" in judge.reads("tables")
    assert "Rolled 4: 5 (2d6) bullets" in page.grid.text()
    judge.window.go_home()
    judge.press("Ctrl+Z", "Ctrl+Z")
    assert (judge.desk.world.library.tables, page.table.origin) == ((), "book")


def test_closing_the_editor_keeps_the_table_and_discard_does_not(judge):
    for name, leave in (("Kept", lambda: judge.press("Esc")), ("Lost", lambda: judge.click("Discard"))):
        come_back(judge)
        judge.click("Write a table")
        dialog(judge, TableEditor)
        judge.type(name)
        leave()
    assert [table.name for table in judge.desk.world.library.tables] == ["Kept"]


def test_in_a_narrow_dock_columns_of_prose_fold_into_one(qtbot):
    grid = Grid("Test")
    qtbot.addWidget(grid)
    prose = Span("A sentence long enough to want a good deal of room for itself")
    grid.set(("Key", "One", "Two", "Three"), [GridRow((Span("a"), prose, prose, prose))])
    grid.show()
    heads = []
    for width in (300, 1300):
        grid.resize(width, 200)
        qtbot.wait(1)
        heads.append(len(grid._shown[0]))
    assert heads == [2, 4]
