"""The sample monsters against the sample party, pasted in and run within the budgets for key presses."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from judgescreen.core.fight import initiative
from judgescreen.core.powers.supplies import what_is_left
from tests.support import SAMPLES


@pytest.fixture
def table(judge):
    for name in ("characters.txt", "powers.txt"):
        judge.paste((SAMPLES / name).read_text("utf-8"))
    return judge


def turn_of(judge, label):
    who = judge.who(label).id

    def first(play):
        for slot in play.fight.slots[:]:
            initiative.type_initiative(play, slot.id, 30 if who in slot.members else 1)

    judge.desk.run("initiative", first)
    judge.press("Esc", "N")
    assert judge.acting == label


def presses(judge, text):
    before = judge.presses
    judge.type(text)
    return judge.presses - before


def test_claw_claw_bite_in_two_presses(table):
    turn_of(table, "Vat Troll")
    table.select("Vesh")
    table.app_rolls((15, 20), (1, 4), (15, 20), (1, 4), (15, 20), (2, 8))
    assert presses(table, "t\n") == 2
    assert table.who("Vesh").sheet.hp == 18 - 3 - 3 - 4
    assert table.who("Vesh").has("pinned")


def test_a_poisoned_bite_takes_the_die_and_enter(table):
    turn_of(table, "Glow Spider 1")
    table.select("Vesh")
    table.app_rolls((15, 20), (2, 4), (3, 4), (2, 3))
    table.type("t\n")
    assert "Fortitude save against poison, DC 13" in table.reads("turn")
    table.type("5\n")
    vesh = table.who("Vesh")
    assert (vesh.sheet.hp, vesh.sheet.score("strength"), vesh.has("paralyzed")) == (16, 7, True)
    assert not table.desk.asking


def test_a_breath_on_three_with_luck_burned_for_the_row_in_hand(table):
    turn_of(table, "Slag Drake")
    table.select("Vesh", "Oriel", "Doc Marrow")
    table.app_rolls((4, 6), (4, 6), (3, 6))
    table.type("u\n")
    table.press("Down")
    table.type("11")
    assert "2 short: takes 11, and goes down" in table.reads("turn")
    table.click("Burn 2 Luck")
    table.type("3\n10\n")
    assert [table.who(name).sheet.hp for name in ("Vesh", "Oriel", "Doc Marrow")] == [18 - 5, 10 - 5, 12 - 11]
    assert table.who("Oriel").sheet.score("luck") == 7
    assert any(option.label == "Breath weapon ●○" for option in table.panel("turn").deeds.options)


def test_healing_in_four_presses_also_between_fights(table):
    table.select("Vesh")
    table.type("d9\n")
    turn_of(table, "Doc Marrow")
    table.select("Vesh")
    assert presses(table, "u\n3\n") == 4
    table.type("uu\n5\n")
    assert table.who("Vesh").sheet.hp == 17
    table.press("Shift+E")
    table.click("Doc Marrow: Medkit ●●○")
    table.select("Vesh")
    table.click("Use")
    table.type("1\n")
    assert table.who("Vesh").sheet.hp == 18


def test_an_empty_gun_is_reloaded_and_its_pips_corrected(table):
    turn_of(table, "Vesh")
    table.type("t\n2\n")
    roster = table.panel("roster")
    left = roster.model.index(roster.model.ids.index(table.who("Vesh").id), len(roster.model.titles) - 1)
    assert left.data().lower() == "revolver ●●●●●○ · shotgun ●●"
    table.click_at(roster.table, roster.table.visualRect(left).center())
    table.type("0\n")
    table.press("Ctrl+Shift+N")
    assert table.panel("turn").chosen.key == "reload"
    assert presses(table, "u\n") == 2
    assert left.data().lower().startswith("revolver ●●●●●●")


def test_defences_are_in_view_while_damage_is_typed(table):
    table.select("Slag Drake")
    table.type("d")
    assert "half damage from slashing and piercing; immune to fire" in table.reads("turn")
    table.type("7 fire\nd7 edged\nd6/2\nd2x2\nd3 str\n")
    drake = table.who("Slag Drake")
    assert (drake.sheet.hp, drake.sheet.score("strength")) == (28 - 0 - 3 - 3 - 4, 7)


def test_a_click_switches_a_power_off(table):
    turn_of(table, "Slag Drake")
    words = table.panel("turn").specials.words
    table.click_at(words, words.place_of("immune to fire").center())
    table.select("Slag Drake")
    table.type("d7 fire\n")
    assert table.who("Slag Drake").sheet.hp == 21


def test_a_program_stays_on_its_form(demo):
    demo.select("Vex")
    demo.type("h5\n")
    while demo.acting != "Vex":
        demo.press("N")
    demo.select("Raider boss")
    demo.app_rolls()
    demo.type("u\n8\n\n4\n")
    assert demo.who("Raider boss").sheet.hp == 17 - 4
    assert demo.panel("turn").chosen.key == "program"


def test_add_a_power_on_the_sheet(demo):
    demo.press("E")
    menu = demo.field("Add a power")
    menu.setFocus()
    demo.type("K")
    QTest.keyClick(menu.view(), Qt.Key.Key_Return)
    demo.settle()
    demo.fill("Flares, of 5", "2")
    assert what_is_left(demo.desk.rules, demo.who("Raider 2").sheet) == "Flares ●●○○○"
