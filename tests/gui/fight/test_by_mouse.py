"""An evening with only the pointer and the number keys, in a window where nothing moves under the pointer."""

from importlib import import_module

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QApplication

from judgescreen.games import GAMES
from judgescreen.gui.desk.prompt_box import PromptBox
from judgescreen.gui.widgets.chips import Chips
from judgescreen.gui.widgets.theme import px
from tests.games.shatterlands.cast import begin, foe, hero
from tests.support import ScriptedPlay


def call(judge, number, button="Apply"):
    judge.type(str(number))
    judge.click(button)


def pick_condition(judge, name):
    box = judge.panel("conditions").box
    listing, wanted = box._list, [one.title for one in box.suggestions].index(name)
    while wanted >= listing.first + 9:
        notch = (QPoint(), QPoint(0, -120), Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier)
        QApplication.sendEvent(
            listing, QWheelEvent(QPointF(), QPointF(), *notch, Qt.ScrollPhase.NoScrollPhase, False)
        )
    judge.click_at(listing, QPoint(20, (wanted - listing.first) * px(40) + 20))


def test_an_evening(start):
    play = ScriptedPlay(players_roll="faces")
    hero(play, "Vex", hp=12).sheet.experience = 49
    foe(play, "Rat", hp=9, ac=10)
    judge = start(play=play)
    judge.app_rolls((2, 20))
    judge.click("Roll initiative")
    call(judge, 18)
    judge.click("Start fight")
    judge.select("Rat")
    judge.click("Attack", judge.panel("turn").form)
    call(judge, 15)
    call(judge, 4)
    assert judge.who("Rat").sheet.hp == 5

    judge.click("Condition")
    pick_condition(judge, "Prone")
    assert judge.who("Rat").has("prone")
    judge.click("Next turn")
    judge.click("Wait")
    judge.select("Vex")
    judge.click("− Damage")
    call(judge, 7)
    judge.click("+ Heal")
    call(judge, 2, "Heal")
    assert (judge.acting, judge.who("Vex").sheet.hp) == ("Vex", 7)

    judge.select("Rat")
    judge.click("Attack", judge.panel("turn").form)
    judge.app_rolls((15, 20), (6, 6))
    judge.click("Roll the rest")
    judge.click("End fight")
    judge.click("Award")
    judge.click("Award", judge.panel("turn").form)
    assert "Vex has reached level 2" in judge.reads("turn")
    judge.click("Level up", judge.panel("turn").reminders)
    judge.click("3 · d8")
    judge.click("1 · Roll")
    call(judge, 6)
    vex = judge.who("Vex").sheet
    assert (vex.level, vex.hp, vex.max_hp, judge.desk.scene.reminders) == (2, 13, 18, [])
    assert "Vex is level 2: 6 more hit points, 18 in all" in judge.log


@pytest.mark.parametrize("game", GAMES)
def test_clicking_the_condition_box_lists_the_conditions(start, game):
    judge = start(game, demo=True)
    judge.select(judge.acting)
    box = judge.panel("conditions").box
    judge.click_at(box, box.rect().center())
    assert {kind.name for kind in judge.desk.rules.conditions.values()} <= {
        one.title for one in box.suggestions
    }


@pytest.mark.parametrize("game", GAMES)
def test_no_form_moves_its_own_tabs_or_its_button(start, game):
    judge = start(game, demo=True)
    judge.click("Hazards")
    panel, places = judge.panel("hazards"), set()
    for option in list(panel.kinds.shown):
        judge.click(option.label, panel)
        corners = (panel.kinds.rect().topLeft(), panel.form.button.rect().topRight())
        places.add(
            (panel.kinds.mapTo(judge.window, corners[0]), panel.form.button.mapTo(judge.window, corners[1]))
        )
    assert len(places) == 1


def test_the_caption_opens_its_menu_and_a_closed_panel_says_how_to_come_back(demo):
    dock, commands = demo.window.docks.all["initiative"], demo.window.commands
    demo.click_at(dock.bar, QPoint(dock.bar.width() - 20, 14))
    assert dock.in_view and QApplication.activePopupWidget() is commands.menus["Fight/Who shares a turn"]
    QApplication.activePopupWidget().close()
    demo.click_at(dock.bar, dock.bar._close_place().center())
    assert "View › Panels" in demo.message
    commands.menus["View/Panels"].aboutToShow.emit()
    assert [commands.actions[f"panel-{key}"].isChecked() for key in ("initiative", "turn")] == [False, True]
    commands.actions["panel-initiative"].trigger()
    assert dock.in_view


def test_a_menu_of_another_layout_works_and_its_key_does_not(demo):
    demo.press("F6", "N")
    assert demo.acting == "Selka"
    demo.window.commands.actions["next-turn"].trigger()
    assert (demo.window.layout_key, demo.acting) == ("run", "Synth-hound")


def test_a_new_theme_keeps_the_open_table(demo):
    demo.press("Ctrl+K")
    demo.type("grappling\n")
    demo.window.commands.trigger("theme")
    demo.settle()
    assert demo.panel("tables").page.table.name == "Grappling"


def test_apply_keeps_its_place_through_a_critical_hit(start):
    play = ScriptedPlay(players_roll="faces")
    hero(play, "Vex", luck=12), foe(play, "Rat", hp=90, ac=10)
    begin(play)
    judge = start(play=play)
    judge.click("Attack", judge.panel("turn").form)
    (box,) = judge.visible(PromptBox)
    place, entries = box.apply.mapTo(judge.window, box.apply.rect().center()), set()
    for face in ("20", "3", "3", "", "1"):
        if face:
            entries.add(box.entry.mapTo(judge.window, QPoint()))
        judge.type(face)
        assert judge.window.childAt(place) is box.apply
        judge.click("Apply", box)
    assert len(entries) == 1 and not judge.desk.asking and judge.who("Rat").sheet.hp < 90


@pytest.mark.parametrize("game", GAMES)
def test_ammunition_is_on_its_weapon_and_takes_no_line_of_its_own(start, game):
    play = ScriptedPlay(game)
    gun = import_module(f"judgescreen.games.{game}.sheet").Weapon(name="Revolver", rider="6 shots")
    play.add("Vex", pc=True).sheet.weapons = [gun]
    judge = start(play=play)
    judge.type("aRat 5\n")
    judge.press("Esc", "N")
    if judge.acting != "Vex":
        judge.press("N")
    chips = [one.label for row in judge.visible(Chips, judge.panel("turn")) for one in row.shown]
    assert sum("●●●●●●" in label for label in chips) == 1 and "6 shots" not in judge.reads("turn")
