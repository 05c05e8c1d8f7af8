"""Between the fights."""

import os
import time

import pytest
from PySide6.QtWidgets import QFileDialog

from judgescreen.core.fight import roster
from judgescreen.games import GAMES
from judgescreen.gui.widgets.basics import Button
from tests.gui.prepping import dialog


@pytest.fixture
def after(demo):
    """The demo, with its fight over."""
    demo.select("Vex")
    demo.type("h5\n")
    demo.press("Shift+E")
    return demo


def test_the_room_outlasts_its_fight_with_its_notes_treasure_and_award(demo):
    demo.click("Notes")
    demo.field("The encounter's notes").setFocus()
    demo.type("Boss has a key. ")
    demo.press("Esc")
    demo.select("Vex")
    demo.type("h5\n")
    demo.press("Shift+E")
    assert "Boss has a key." in demo.reads("turn") and "dried goat" in demo.reads("turn")
    demo.click("Take", demo.panel("turn"))
    assert [(one.text, one.place) for one in demo.desk.world.library.treasure] == [
        ("Two days of dried goat", "1 · Overpass ambush")
    ]
    demo.click("Award experience")
    assert demo.panel("turn").chosen.key == "awards"


def test_a_room_without_creatures_shows_its_text_handout_and_check(after):
    after.press("Shift+G")
    assert "2 · The toll booth" in after.reads("turn") and "kettle" not in repr(after.players_see)
    after.click("Show", after.panel("turn"))
    assert "kettle" in after.desk.scene.showing.content
    after.click("Show Handout A")
    assert after.desk.scene.showing.content.startswith("WORK PERMIT")
    after.click("DC 12 Intelligence")
    assert after.panel("checks").form.picks["dc"] == 12
    after.press("Esc", "Shift+T", "Shift+G")
    assert after.desk.scene.showing.kind == "order" and len(after.order) == 4
    after.press("Shift+G")
    after.click("Disarm")
    assert after.panel("hazards").form.picks["action"] == "disarm"


def test_a_rooms_text_gives_way_to_the_order_as_its_fight_begins(after):
    after.press("Shift+G", "Shift+G", "Shift+T", "N")
    assert "culvert" in after.desk.scene.showing.content and len(after.order) > 4
    after.press("N", "Shift+Space")
    assert after.desk.scene.fight.round and after.desk.scene.showing.kind == "order"


def test_a_wandering_monster_reaches_initiative_in_two_presses_with_the_count_rolled(after):
    after.press("Shift+G", "G")
    after.app_rolls((1, 6), (2, 6), (3, 3), (2, 3))
    after.press("G")
    assert "5 × Tin rat" in after.reads("turn")
    after.press("I")
    assert sum(name.startswith("Tin rat") for name in after.order) == 5 and after.desk.asking
    assert "rat" not in repr(after.players_see).lower().replace("rating", "")


def test_any_tables_row_offers_its_fight(after):
    after.desk.shell.open_table("own-waterworks-strays")
    after.app_rolls((3, 6), (2, 3))
    after.click("Roll", after.panel("tables"))
    after.click("Fight 2 × Ditch scavenger")
    assert after.order[4:] == ["Ditch scavenger 1", "Ditch scavenger 2"]


@pytest.mark.parametrize("game", GAMES)
def test_every_game_explores_by_its_own_light(start, game):
    judge = start(game)
    clock = judge.desk.scene.clock
    judge.press("Shift+L")
    judge.type("flare 20 min\n")
    judge.press("G")
    assert judge.desk.scene.clock == clock + 600 and "Flare is failing" in judge.reads("turn")
    judge.press("G")
    assert "no light" in judge.reads("turn")


def test_g_does_nothing_in_a_fight(demo):
    clock = demo.desk.scene.clock
    demo.press("G")
    assert demo.desk.scene.clock == clock and "End or pause" in demo.message


def test_last_time_greets_only_after_some_hours(start, after, monkeypatch, tmp_path):
    after.click("Take", after.panel("turn"))
    path = after.desk.path
    after.window.close()
    soon = start(path=path)
    assert not soon.window.docks.all["recap"].in_view
    soon.window.close()
    os.utime(path, (time.time() - 5 * 3600,) * 2)
    judge = start(path=path)
    assert all(
        words in judge.reads("recap")
        for words in ("1 · Overpass ambush", "Raider boss", "dried goat", "Vex was saved")
    )
    assert judge.window.docks.all["turn"].height() > 400
    judge.click("Show the players")
    assert (
        "Masked raider" in judge.desk.scene.showing.content and "boss" not in judge.desk.scene.showing.content
    )
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "last.md"), ""))
    judge.click("Export")
    assert "## Finds\n\n- Two days of dried goat" in (tmp_path / "last.md").read_text("utf-8")
    judge.press("Esc")
    assert not judge.window.docks.all["recap"].in_view


def test_the_partys_treasure_is_added_to_and_spent(after):
    after.click("The party's treasure")
    shown = dialog(after)
    after.type("A spoon\nA fork\n")
    shown.list.setFocus()
    after.click("Remove", shown)
    assert [one.text for one in after.desk.world.library.treasure] == ["A spoon"]


def test_last_time_leaves_the_turn_panel_its_room(demo):
    turn = demo.window.docks.all["turn"]
    height = turn.height()
    demo.window.commands.trigger("last-time")
    demo.settle()
    assert "Vex: 0 / 9" in demo.reads("recap") and turn.height() == pytest.approx(height, abs=10)


def test_a_room_has_one_amber_step_and_no_button_for_the_last_rooms_prisoners(demo):
    raider = demo.who("Raider 2").id
    demo.desk.run("giving up", lambda play: roster.set_state(play, [raider], "surrendered"))
    demo.select("Vex")
    demo.type("h5\n")
    demo.press("Shift+E")
    assert any(one.words.startswith("Prisoners") for one in demo.visible(Button))
    demo.press("Shift+G", "Shift+G")
    assert not any(one.words.startswith("Prisoners") for one in demo.visible(Button))
    assert [one.words for one in demo.visible(Button) if one.look == "primary"] == ["Start the fight"]
