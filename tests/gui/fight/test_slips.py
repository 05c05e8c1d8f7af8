"""Slips of a hurried hand, none of which may lose a die or a life."""

import pytest

from judgescreen.gui.shell.features import COMMANDS


@pytest.fixture
def attacking(demo):
    """Selka has hit Raider 2, who has 7 hit points, with a 17. The damage is being asked for."""
    demo.type("t\n17\n")
    demo.press("Esc")
    return demo


def write_a_note(judge):
    judge.click("Notes")
    judge.field("Scratchpad").setFocus()
    judge.type("owes us")
    judge.press("Esc")
    assert judge.desk.world.library.scratchpad.endswith("owes us")


def quick_entry(judge):
    judge.press("Ctrl+K")
    judge.type("garrick +2\n")
    assert judge.who("Garrick").sheet.hp == 9


def damage(judge):
    judge.select("Raider boss")
    judge.type("d3\n")
    assert judge.who("Raider boss").sheet.hp == 14


def condition(judge):
    judge.select("Garrick")
    judge.type("cpr\n")
    assert judge.who("Garrick").has("prone")


def dismiss(judge):
    assert judge.desk.scene.reminders
    judge.type("x")
    assert not judge.desk.scene.reminders


def reveal(judge):
    judge.select("Synth-hound")
    judge.type("V")
    assert not judge.who("Synth-hound").hidden


def curtain(judge):
    judge.type("B")
    assert judge.desk.scene.curtain


def add_a_foe(judge):
    judge.type("aGrub 4\nSlug 5\n")
    judge.press("Esc")
    assert {"Grub", "Slug"} < set(judge.order)


@pytest.mark.parametrize(
    "interrupt", [write_a_note, quick_entry, damage, condition, dismiss, reveal, curtain, add_a_foe]
)
def test_a_half_answered_attack_outlives_what_need_not_cancel_it(attacking, interrupt):
    interrupt(attacking)
    attacking.type("6\n")
    assert (attacking.who("Raider 2").sheet.hp, attacking.desk.asking) == (1, False)


def test_a_natural_twenty_outlives_damage_to_someone_else(demo):
    demo.type("t\n20\n")
    demo.press("Esc")
    damage(demo)
    assert demo.desk.workspace.exchanges[0][1].faces == (20,)
    assert "crit" in demo.reads("turn").lower()


def test_a_note_that_is_saved_in_mid_question_keeps_the_cursor(attacking, qtbot):
    attacking.click("Notes")
    attacking.field("Scratchpad").setFocus()
    attacking.type("12")
    qtbot.waitUntil(lambda: "12" in attacking.desk.world.library.scratchpad)
    assert attacking.field("Scratchpad").hasFocus()


def test_undo_takes_back_the_interruption_and_not_the_attack(attacking):
    damage(attacking)
    assert attacking.window.top_bar.undo.words == "Undo damage to Raider boss"
    attacking.press("Ctrl+Z")
    attacking.type("6\n")
    assert (attacking.who("Raider boss").sheet.hp, attacking.who("Raider 2").sheet.hp) == (17, 1)


@pytest.mark.parametrize("keys", [["N"], ["Del"], ["Shift+N"], ["Shift+E"]])
def test_what_must_cancel_it_warns_first(attacking, keys):
    before = attacking.desk.workspace.campaign
    attacking.press(*keys)
    assert "would drop Selka’s attack" in attacking.message
    assert (attacking.desk.workspace.campaign, attacking.desk.workspace.pending.label) == (
        before,
        "Selka’s attack",
    )
    attacking.press(*keys)
    assert "attack" not in getattr(attacking.desk.workspace.pending, "label", "")


@pytest.mark.parametrize("keys", ["6\n", "n"], ids=["answered", "dropped"])
def test_the_warning_goes_with_the_attack(attacking, keys):
    attacking.press("N")
    assert attacking.window.toast.isVisible()
    attacking.type(keys)
    assert not attacking.window.toast.isVisible()


def test_another_attack_warns_first(attacking):
    attacking.type("t")
    assert "would drop Selka’s attack" in attacking.message
    attacking.type("trb\n19\n2\n")
    assert (attacking.who("Raider boss").sheet.hp, attacking.who("Raider 2").sheet.hp) == (15, 7)


def test_undoing_what_dropped_it_brings_it_back(attacking):
    attacking.type("nn")
    assert (attacking.acting, attacking.who("Raider 2").sheet.hp) == ("Synth-hound", 7)
    attacking.press("Ctrl+Z")
    attacking.type("6\n")
    assert attacking.who("Raider 2").sheet.hp == 1


@pytest.mark.parametrize("cancel", ["Esc", "Ctrl+Z"])
def test_redo_brings_back_one_that_was_cancelled(attacking, cancel):
    attacking.press(cancel)
    assert not attacking.desk.asking
    attacking.press("Ctrl+Shift+Z")
    attacking.type("6\n")
    assert attacking.who("Raider 2").sheet.hp == 1


# Held keys


def test_a_held_n_passes_one_turn(demo):
    demo.hold("N")
    assert (demo.desk.scene.fight.round, demo.acting) == (3, "Synth-hound")


def test_a_held_del_deletes_one_creature(demo):
    creatures = len(demo.desk.world.library.bestiary)
    demo.press("F6", "B")
    demo.type("rat")
    demo.press("Esc")
    demo.hold("Del")
    assert len(demo.desk.world.library.bestiary) == creatures - 1


def test_a_held_letter_does_not_fill_the_field_that_it_opens(demo):
    demo.hold("D")
    demo.type("2\n")
    assert demo.who("Raider 2").sheet.hp == 5


def test_a_held_enter_rolls_once_and_a_held_escape_cancels_nothing(demo):
    demo.press("Ctrl+R")
    demo.type("d6")
    demo.hold("Return")
    assert demo.log.count("Rolled d6") == 1
    demo.press("Esc")
    demo.type("t\n17\n")
    demo.hold("Esc")
    assert demo.desk.workspace.pending


def test_moving_the_selection_and_undo_do_repeat(demo):
    demo.select(demo.order[0])
    demo.hold("Down", 1)
    demo.hold("J", 1)
    assert demo.desk.selection == [demo.who(demo.order[4]).id]
    demo.type("d1\nd1\nd1\n")
    demo.hold("Ctrl+Z", 2)
    assert demo.desk.workspace.last is None
    repeating = {command.key for command in COMMANDS if command.repeats}
    assert repeating == {"undo", "redo", "select-next", "select-previous", "extend-next", "extend-previous"}


# Clocks


@pytest.fixture
def dying(judge):
    """Vex is bleeding out and has this round left, in which only Grub acts."""
    judge.type("aVex 4 @Sam\nGrub 9\n")
    judge.press("Esc")
    judge.desk.run("level", lambda play: setattr(play.scene.characters[0].sheet, "level", 1))
    judge.type("n0\n/vex\nd9\n")
    while "after this round" not in judge.panel("conditions").cards.cards[0].effect:
        judge.type("n")
    return judge


@pytest.mark.parametrize("key", ["N", "Ctrl+Shift+N"])
def test_the_key_that_would_end_a_bleed_out_clock_says_so_once(dying, key):
    dying.press(key)
    assert ("Vex dies" in dying.message, dying.who("Vex").state) == (True, "down")
    dying.press(key)
    assert dying.who("Vex").state == "dead"


# Keys that reveal


def test_no_key_that_reveals_has_another_meaning():
    revealing = {"hide", "reminder-reveal", "battle-show", "curtain", "show-order", "players"}
    for command in (one for one in COMMANDS if one.key in revealing):
        assert [other.key for other in COMMANDS if set(other.keys) & set(command.keys)] == [command.key]


def test_a_hidden_attacker_is_shown_by_its_own_key_alone(demo):
    demo.app_rolls((2, 20))
    demo.type("xnt\n")
    demo.type("rRR")
    assert demo.who("Synth-hound").hidden
    demo.type("H")
    assert not demo.who("Synth-hound").hidden


@pytest.mark.parametrize("game", ["shatterlands", "wasteland", "scarterra"])
def test_the_lowest_luck_is_offered_only_in_the_game_that_has_luck(start, game):
    judge = start(game, demo=True)
    judge.type("t")
    assert "random target" in judge.reads("turn")
    assert ("lowest Luck" in judge.reads("turn")) == (game == "shatterlands")
