"""The Add box, and bringing back those who outlasted a fight."""

import pytest

from judgescreen.games import GAMES
from tests.gui.prepping import back, click_row, dialog, menu, titles


def test_words_come_in_any_order(judge):
    judge.type("aOrrin 23 level 4 ac 15 @Lee\nVex 9 @Sam ac 14\n")
    orrin, vex = judge.who("Orrin"), judge.who("Vex")
    assert (orrin.sheet.hp, orrin.sheet.level, orrin.player, vex.player) == (23, 4, "Lee", "Sam")
    armor_class = next(column for column in judge.desk.rules.columns if column.title == "AC")
    assert (armor_class.read(orrin), armor_class.read(vex)) == ("15", "14")


@pytest.mark.parametrize("game", GAMES)
def test_what_was_added_is_selected_and_keeps_its_name_when_renamed_back(start, game):
    judge = start(game)
    judge.type("a2 grubs 4\n")
    assert [who.label for who in judge.desk.selected] == ["Grub 1", "Grub 2"]
    judge.type("Vex 8 @Sam\n")
    judge.press("Esc", "F9", "E")
    for name in ("Vexa", "Vex"):
        judge.fill("Name", name, judge.panel("sheet"))
        assert judge.desk.selected[0].label == judge.players_see.slots[0].title == name


@pytest.fixture
def afterwards(demo):
    """Raider 1 has fled, and Raider 2 has surrendered with 5 of 7 hit points."""
    demo.type("d2\n")
    menu(demo, "mark-surrendered")
    demo.select("Raider 1")
    menu(demo, "mark-fled")
    demo.type("E\n\n3\n")  # Vex is healed in time, by the medkit.
    assert not demo.desk.asking
    return demo


def test_prisoners_and_the_fled_are_listed_as_such_and_outlast_a_restart(afterwards, start):
    assert "Prisoners: Raider" in afterwards.reads("turn") and "Fled: Raider" in afterwards.reads("turn")
    afterwards.window.close()
    judge = start(bare=True)
    judge.click("Prisoners and the fled")
    kept = dialog(judge)
    assert {"Raider 1", "Raider 2"} <= set(titles(kept.list))
    click_row(judge, kept.list, "Raider 1")
    judge.click("Let go", kept)
    assert "Raider 1" not in titles(kept.list)
    click_row(judge, kept.list, "Raider 2")
    judge.press("Return")
    back(judge)
    (prisoner,) = judge.desk.selected
    assert (prisoner.name, prisoner.sheet.hp, prisoner.state) == ("Raider", 5, "up")
