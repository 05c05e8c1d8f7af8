"""The panels of the Run layout, the layouts themselves, and the look."""

import pytest
from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QAbstractItemView, QComboBox, QLineEdit, QPlainTextEdit

from judgescreen.core.fight.fights import run_encounter
from judgescreen.core.model.encounter import Creature, Encounter, Group
from judgescreen.core.model.traps import Trap
from judgescreen.gui.players.arranging import arrange
from judgescreen.gui.shell.features import COMMANDS
from judgescreen.gui.shell.layouts import LAYOUTS
from judgescreen.gui.shell.manual import keys_page
from judgescreen.gui.widgets.chips import Chips
from judgescreen.gui.widgets.theme import tokens
from judgescreen.resources import shipped
from tests.support import ScriptedPlay


def test_the_sheet_editor_applies_each_field_and_derives_ac(judge):
    judge.type("aKara 8 @Sam\n")
    judge.press("Esc", "Down", "E")
    judge.fill("Agility", "16")
    assert "AC 12" in judge.reads("sheet")
    judge.click("Armor and crits")
    judge.fill("Shield", "1")
    assert "AC 13" in judge.reads("sheet")
    judge.fill("Level", "two")
    assert "Level must be a whole number" in judge.message
    judge.fill("Action dice", "d20+d16")
    judge.fill("Players know them as", "The stranger")
    judge.field("Add to Weapons").setFocus()
    judge.press("Down", "Down", "Return", "Esc")
    kara = judge.who("Kara")
    assert (kara.sheet.level, kara.sheet.action_dice, kara.alias, len(kara.sheet.weapons)) == (
        1,
        ["d20", "d16"],
        "The stranger",
        1,
    )
    assert judge.window.docks.all["turn"].in_view


def test_an_absent_character_leaves_the_fight_and_comes_back_with_their_wounds(demo):
    demo.select("Garrick")
    demo.press("E")
    demo.click("More fields")
    demo.click("Absent tonight")
    demo.press("Esc")
    assert "Garrick" not in demo.order
    demo.type("agarrick\n7\n")
    assert ("Garrick" in demo.order, demo.who("Garrick").sheet.hp) == (True, 7)


def test_the_sheet_follows_the_selection(demo):
    demo.press("E")
    demo.select("Brenna")
    assert demo.field("Name").text() == "Brenna"


def test_the_roster_is_overtyped_in_place(demo):
    panel = demo.panel("roster")
    cell = panel.model.index(panel.model.ids.index(demo.who("Raider 1").id), panel.model.titles.index("AC"))
    demo.click_at(panel.table.viewport(), panel.table.visualRect(cell).center())
    demo.type("17\n")
    assert (demo.desk.selection_name, demo.desk.rules.defence(demo.who("Raider 1"))) == ("Raider 1", "AC 17")


def test_the_judges_own_condition_takes_figures_and_does_its_damage(demo):
    demo.select("Synth-hound")
    demo.type("cAcid spray 2\n")
    demo.fill("Damage", "3")
    demo.click("Apply", demo.panel("conditions"))
    demo.type("n")
    assert demo.who("Synth-hound").sheet.hp == 9
    cards = demo.panel("conditions").cards
    index = next(i for i, card in enumerate(cards.cards) if card.name == "Acid spray")
    assert (cards.cards[index].effect, cards.cards[index].lasts) == ("3 a round", "2 rounds")
    demo.click_at(cards, cards.button_place(index).center())
    assert not demo.who("Synth-hound").conditions


def test_the_clocks_heal_button_is_a_rescue(demo):
    cards, stamina = demo.panel("conditions").cards, demo.who("Vex").sheet.score("stamina")
    demo.click_at(cards, cards.button_place(0).center())
    demo.type("4\n")
    assert (demo.who("Vex").sheet.hp, demo.who("Vex").sheet.score("stamina")) == (4, stamina - 1)


def test_ending_a_fight_with_a_clock_running_asks(demo):
    demo.type("E")
    assert "Vex" in demo.reads("turn")
    demo.click("3")
    assert (demo.desk.scene.fight.round, demo.who("Vex").state) == (0, "dead")


def test_a_grenade_is_one_damage_roll_and_a_save_each(demo):
    demo.select("Raider boss", "Synth-hound")
    demo.type("s")
    demo.click("Reflex")
    demo.fill("DC", "12")
    demo.fill("Damage", "2d6")
    demo.app_rolls((4, 6), (4, 6), (19, 20), (2, 20))
    demo.click("Roll", demo.panel("checks"))
    assert (demo.who("Raider boss").sheet.hp, demo.who("Synth-hound").sheet.hp) == (13, 4)


def test_m_rolls_the_morale_that_is_due(demo):
    demo.app_rolls((2, 20))
    demo.type("m")
    if demo.desk.workspace.pending:
        demo.type("\n")
    assert (demo.who("Raider 2").state, demo.desk.scene.reminders) == ("fled", [])


def test_the_log_follows_undo(demo):
    demo.click("Log")
    view = demo.panel("log").view
    before = view.toPlainText()
    demo.type("d3\n")
    assert view.toPlainText().startswith(before) and "Raider 2" in view.toPlainText().removeprefix(before)
    demo.press("Ctrl+Z")
    assert view.toPlainText() == before


def test_a_note_is_kept_as_it_is_typed_and_shown_only_when_asked(demo, qtbot):
    demo.press("F9")
    demo.click("Notes")
    demo.fill("Text for the players", "<b>Turn back</b>")
    assert demo.players_see.handout is None
    demo.click("Show", demo.panel("notes"))
    assert demo.players_see.handout.text == "<b>Turn back</b>"
    demo.field("Scratchpad").setFocus()
    demo.type("Owes 5")
    qtbot.waitUntil(lambda: demo.desk.world.library.scratchpad.startswith("Owes 5"))


def test_another_games_table_can_be_shown_to_the_players(demo):
    demo.press("F9", "Ctrl+K")
    demo.type("shield levels\n")
    page = demo.panel("tables").page
    demo.click_at(page.players, page.players.rect().center())
    assert "Destroyed" in repr(demo.players_see.handout)


def _funnel(grouping):
    play = ScriptedPlay(grouping=grouping)
    for player in range(6):
        for number in range(4):
            play.add(f"Digger {player}{number}", health=3, pc=True, player=f"Player {player}")
    for _ in range(16):
        play.add("Raider")
    return play


def test_a_funnel_fits_a_small_laptop_without_scrolling(start):
    judge = start(play=_funnel("players"))
    judge.type("n")
    panel = judge.panel("initiative")
    assert (judge.window.width(), judge.window.height(), len(panel.order.rows)) == (1366, 768, 7)
    assert panel.order.places[-1].bottom() < panel.order.viewport().height()


def test_both_windows_keep_the_turn_in_view_with_forty(start):
    judge = start(play=_funnel("individual"))
    judge.press("F9")
    panel = judge.panel("initiative")
    for _ in range(41):
        judge.type("n")
        assert panel.order.visibleRegion().contains(
            panel.order.place_of(judge.desk.scene.fight.actor).center()
        )
        places = arrange(judge.players_see.slots, QRect(0, 0, 480, 400)).places
        assert len(places) < 40 and any(slot.active for slot, _ in places)


def test_a_layout_is_remembered_and_can_be_reset(start):
    judge = start(demo=True)
    judge.window.docks.all["conditions"].close()
    judge.press("F6", "F5")
    judge.window.close()
    judge = start(bare=True)
    assert not judge.window.docks.all["conditions"].in_view
    judge.window.commands.actions["reset-layout"].trigger()
    assert judge.window.docks.all["conditions"].in_view


def test_the_theme_and_text_size_change_in_mid_question(demo):
    demo.type("t\n")
    demo.window.commands.actions["theme"].trigger()
    demo.press("Ctrl++")
    demo.type("17\n6\n")
    assert demo.who("Raider 2").sheet.hp == 1
    assert demo.window.grab().toImage().pixelColor(2, demo.window.height() - 3) == QColor(
        tokens("light")["window"]
    )


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_control_has_an_accessible_name(demo, layout):
    demo.window.show_layout(layout)
    for _, stacks in LAYOUTS[layout].columns:
        for key in (key for stack in stacks for key in stack.panels):
            panel = demo.window.reveal(key)
            for kind in (QAbstractButton, QLineEdit, QComboBox, QPlainTextEdit, QAbstractItemView, Chips):
                unnamed = [
                    one
                    for one in demo.visible(kind, panel)
                    if one.focusPolicy() != Qt.FocusPolicy.NoFocus and not one.accessibleName()
                ]
                assert not unnamed, key


def _luminance(colour):
    channels = [int(colour[i : i + 2], 16) / 255 for i in (1, 3, 5)]
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


@pytest.mark.parametrize("theme", ["dark", "light"])
def test_text_has_a_contrast_of_four_and_a_half(theme):
    colours = tokens(theme)
    grounds = ("window", "panel", "card", "button", "field", "accent_wash", "select_wash", "danger_wash")
    pairs = [
        (painter, ground)
        for painter in ("text", "muted", "accent_text", "good", "bad", "select")
        for ground in grounds
    ]
    pairs += [
        ("text", "chip"),
        ("muted", "chip"),
        ("on_accent", "accent"),
        ("danger_text", "danger_chip"),
        ("danger_text", "danger_wash"),
    ]
    for painter, ground in pairs:
        darker, lighter = sorted((_luminance(colours[painter]), _luminance(colours[ground])))
        assert (lighter + 0.05) / (darker + 0.05) >= 4.5, (painter, ground)
    assert colours.keys() == tokens("dark").keys()


def test_no_two_commands_share_a_key_in_a_layout():
    for layout in LAYOUTS:
        keys = [key for command in COMMANDS if layout in command.layouts for key in command.keys]
        assert len(keys) == len(set(keys))


def test_f1_opens_the_keys_and_the_manual(demo):
    demo.press("F1")
    manual = next(one for one in demo.visible() if one.windowTitle() == "Keys and manual")
    assert "Next turn" in manual.page.toPlainText()
    QTest.keyClick(manual.contents, Qt.Key.Key_Down)
    assert manual.page.toPlainText().startswith(manual.contents.item(1).text())


def test_the_page_of_keys_is_the_command_list():
    assert shipped("docs", "keys.md").read_text(encoding="utf-8") == keys_page(COMMANDS)


def test_reminders_stay_in_view_under_a_tall_result(demo):
    demo.type("t\n17\n9\n")
    reminders = demo.panel("turn").reminders
    assert "Morale due" in demo.reads("turn")
    assert reminders.visibleRegion().boundingRect().height() == reminders.height()


def test_the_pinned_open_on_escape_and_their_card_says_who_holds_them(demo):
    demo.select("Synth-hound")
    demo.click("Grapple")
    demo.app_rolls((1, 20))
    demo.type("t\n20\nn")
    assert demo.panel("turn").chosen.key == "escape"
    assert any(card.effect.endswith("by Selka") for card in demo.panel("conditions").cards.cards)


def test_luck_says_how_far_short_the_roll_fell(demo):
    demo.type("t\n11\nl")
    assert "3 short of AC 13" in demo.reads("turn")


def test_a_partys_swim_is_one_card_and_ends_when_time_passes(judge):
    judge.type("aAl 5 @A\nBo 5 @B\nCy 5 @C\n")
    judge.press("Esc")
    for words in ("Hazards", "Water", "The party", "Roll"):
        judge.click(words, None if words == "Hazards" else judge.panel("hazards"))
    judge.type("20\n20\n20\n")
    assert [card.bearer for card in judge.panel("conditions").cards.cards] == ["3 of them"]
    judge.click("Pass time")
    judge.click_at(judge.panel("turn").form.button, judge.panel("turn").form.button.rect().center())
    assert not judge.panel("conditions").cards.cards


def test_a_prepared_trap_and_reinforcements_are_in_view_and_the_trap_outlasts_the_fight(start):
    play = ScriptedPlay()
    play.add("Vex", pc=True)
    rats = Creature(name="Rat", sheet=play.rules.new_sheet(3, False))
    groups = (Group(creature=rats), Group(creature=rats, count="2", arrives=3))
    run_encounter(
        play, Encounter(name="Cellar", groups=groups, traps=(Trap(key="pit", name="Old pit", wounds=1),))
    )
    judge = start(play=play)
    assert "Coming: 2 × Rat in round 3" in judge.reads("turn")
    judge.type("nE")
    judge.click("Old pit")
    assert judge.field("Trap").currentText() == "Old pit (here, armed)"


def test_a_long_form_borrows_room_until_the_turn_passes(demo, qtbot):
    dock = demo.window.docks.all["hazards"]
    demo.click("Hazards")
    usual, panel = dock.height(), demo.panel("hazards")
    demo.click("Trap", panel)
    demo.click("The party", panel)
    assert sorted(who.label for who in demo.desk.selected) == ["Brenna", "Garrick", "Selka", "Vex"]
    qtbot.waitUntil(lambda: panel.form.area.verticalScrollBar().maximum() == 0)
    demo.type("n")
    assert abs(dock.height() - usual) <= 1


def test_the_log_keeps_to_its_end_through_a_change_of_layout_until_it_is_scrolled(demo):
    demo.click("Log")
    demo.press("F7")
    view = demo.panel("log").view
    bar = view.verticalScrollBar()
    assert bar.value() == bar.maximum() > 0
    view.setFocus()
    demo.press("PgUp")
    read_at = bar.value()
    demo.press("Ctrl+K")
    demo.type("3d6\n")
    assert bar.value() == read_at < bar.maximum()


def test_a_card_gives_the_dice_and_the_dc_of_a_fire(demo):
    (fire,) = [card for card in demo.panel("conditions").cards.cards if card.name == "Burning"]
    assert fire.effect.endswith("DC 10 · 1d6 a round")


def test_a_passing_message_stays_in_a_window_that_shrinks(judge):
    judge.window.resize(1900, 1050)
    judge.settle()
    judge.desk.say("The ferry lists to port. " * 12)
    judge.window.resize(1280, 720)
    judge.settle()
    assert judge.window.rect().contains(judge.window.toast.geometry())
