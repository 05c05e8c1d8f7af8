"""What a screen reader finds, asked through Qt's own accessibility interfaces."""

from PySide6.QtGui import QAccessible

from judgescreen.gui.widgets.grid import Grid


def names(widget):
    face = QAccessible.queryAccessibleInterface(widget)
    children = [face.child(index) for index in range(face.childCount())]
    return [one.text(QAccessible.Text.Name) for one in children if one and not one.state().invisible]


def test_the_order_has_a_row_for_each_slot(demo):
    rows = names(demo.panel("initiative").order)
    assert "19. Garrick, 7 / 15, AC 14, Dazed 2" in rows
    assert "Acting now, 16. Selka, 11 / 11, AC 13" in rows
    assert "Out of the fight: Raider 3" in rows


def test_a_table_has_its_rows(demo):
    demo.window.open_table("fumble-dice")
    demo.settle()
    grid = next(one for one in demo.visible(Grid) if one.accessibleName() == "Rows of the table")
    assert "Powered, A frame or battlesuit, d20" in names(grid)


def test_chips_are_buttons_that_say_whether_they_are_chosen(demo):
    face = QAccessible.queryAccessibleInterface(demo.field("Range"))
    chips = [face.child(index) for index in range(face.childCount())]
    assert [one.text(QAccessible.Text.Name) for one in chips if one.state().checked] == ["Medium −2"]


def test_each_new_turn_is_announced(demo, monkeypatch):
    said = []
    monkeypatch.setattr(QAccessible, "updateAccessibility", lambda event: said.append(event.message()))
    demo.press("N", "Down", "N")
    assert said == ["Round 3: Synth-hound", "Round 3: Raider 1"]
