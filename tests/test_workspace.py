import pytest

from judgescreen.core.engine.questions import Answer, Burn
from judgescreen.core.fight import roster, turns
from judgescreen.core.fight.conditions import inflict
from judgescreen.dice import d
from judgescreen.errors import Refusal
from judgescreen.games.shatterlands.sheet import Score, Sheet
from tests.support import ScriptedPlay, workspace_of


@pytest.fixture
def workspace():
    play = ScriptedPlay(players_roll="faces")
    play.add("Vex", Sheet(hp=500, max_hp=500, level=1, abilities={"luck": Score(12, 12)}), pc=True)
    return workspace_of(play)


def vex(workspace):
    return workspace.world.scene.characters[0]


def gamble(play):
    """Hurts first, so that a half-applied rule would show."""
    who = play.scene.characters[0]
    roster.damage(play, [who.id], 1)
    sides = 6 if play.roll(d(20), "Dodge", by=who, luck=True).total < 15 else 4
    roster.damage(play, [who.id], play.roll(d(sides), "Damage", by=who).total)


def test_a_paused_rule_has_changed_nothing(workspace):
    workspace.run("gamble", gamble)
    workspace.answer(Answer(faces=(3,)))
    assert (vex(workspace).sheet.hp, workspace.log, str(workspace.question.dice)) == (500, [], "1d6")
    workspace.answer(Answer(faces=(5,)))
    assert (vex(workspace).sheet.hp, workspace.pending) == (494, None)


@pytest.mark.parametrize("error", [Refusal("no"), ZeroDivisionError()])
def test_a_failed_rule_has_changed_nothing(workspace, error):
    def spoil(play):
        roster.damage(play, play.scene.party, 9)
        raise error

    before = workspace.campaign
    with pytest.raises(type(error)):
        workspace.run("spoil", spoil)
    assert (workspace.campaign, vex(workspace).sheet.hp, workspace.last) == (before, 500, None)


def test_a_correction_keeps_later_answers_only_while_they_fit(workspace):
    workspace.run("gamble", gamble)
    workspace.answer(Answer(faces=(3,)))
    workspace.answer(Answer(faces=(5,)))
    workspace.correct(0, Answer(faces=(4,)))
    assert (vex(workspace).sheet.hp, workspace.pending) == (494, None)
    workspace.correct(0, Answer(faces=(18,)))
    assert (vex(workspace).sheet.hp, str(workspace.question.dice)) == (500, "1d4")


@pytest.mark.parametrize("before", [True, False])
def test_luck_is_burned_before_or_after_a_roll_and_once(workspace, before):
    workspace.run("gamble", gamble)
    if not before:
        workspace.answer(Answer(faces=(13,)))
    workspace.burn(0, Burn(2, vex(workspace).id))
    if before:
        workspace.answer(Answer(faces=(13,)))
    assert str(workspace.question.dice) == "1d4"
    workspace.answer(Answer(faces=(1,)))
    assert vex(workspace).sheet.score("luck") == 10
    with pytest.raises(Refusal, match="only once"):
        workspace.burn(0, Burn(1, vex(workspace).id))


def test_hundreds_of_named_steps_undo_and_redo_with_the_log(workspace):
    first = workspace.campaign
    for step in range(250):
        workspace.run(f"blow {step}", lambda play: roster.damage(play, play.scene.party, 1))
    last = workspace.campaign
    for step in reversed(range(250)):
        assert workspace.last.label == f"blow {step}"
        workspace.undo()
    assert workspace.campaign == first
    for _ in range(250):
        workspace.redo()
    assert (workspace.campaign, vex(workspace).sheet.hp) == (last, 250)


def test_typing_a_text_is_one_step(workspace):
    for text in ("a", "ab", "abc"):
        workspace.run("notes", lambda play, text=text: setattr(play.fight, "notes", text), continues=True)
    workspace.undo()
    assert (workspace.world.fight.notes, workspace.last) == ("", None)
    workspace.redo()
    assert workspace.world.fight.notes == "abc"


def test_a_question_at_a_turns_start_can_be_left_as_a_reminder(workspace):
    workspace.run("fire", lambda play: inflict(play, play.scene.characters[0], "burning"))
    workspace.run("next turn", turns.next_turn)
    workspace.answer(Answer(total=10))
    assert (workspace.world.fight.round, str(workspace.question.dice)) == (1, "1d6")
    workspace.run("next turn", turns.next_turn)
    assert (workspace.world.fight.round, len(workspace.world.scene.reminders)) == (2, 2)
    workspace.answer(Answer(faces=(2,)))
    workspace.answer(Answer(faces=(3,)))
    assert (vex(workspace).sheet.hp, workspace.world.scene.reminders) == (495, [])
