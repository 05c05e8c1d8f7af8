import pytest

from judgescreen.core.engine.questions import Answer, Question, read_answer
from judgescreen.core.fight.condition_entry import apply_condition, match_conditions, read_condition
from judgescreen.core.fight.entries import Arrival, match_people, read_arrival
from judgescreen.core.fight.fights import pass_time
from judgescreen.dice import d
from judgescreen.errors import Refusal
from tests.support import ScriptedPlay


@pytest.mark.parametrize(
    ("text", "arrival"),
    [
        ("Grub 7", Arrival("Grub", 1, 7)),
        ("3 raiders", Arrival("Raider", 3)),
        ("3 raiders 6 ac 13", Arrival("Raider", 3, 6, columns={"AC": "13"})),
        ("2 zombies, hp 9", Arrival("Zombie", 2, 9)),
        ("4x wolves 5 hp", Arrival("Wolf", 4, 5)),
        ("rat x12", Arrival("Rat", 12)),
        ("Vex 9 @Sam Lee", Arrival("Vex", 1, 9, "Sam Lee")),
        ("Unit 7 12", Arrival("Unit 7", 1, 12)),
        ("Moss", Arrival("Moss")),
    ],
)
def test_the_add_box(text, arrival):
    assert read_arrival(ScriptedPlay(), text) == arrival


@pytest.mark.parametrize(("text", "cause"), [("900 rats", "500"), ("Grub 0", "from 1"), ("@Sam", "name")])
def test_the_add_box_names_what_is_wrong(text, cause):
    with pytest.raises(Refusal, match=cause):
        read_arrival(ScriptedPlay(), text)


@pytest.mark.parametrize(
    ("text", "meant"), [("r2", "Raider 2"), ("rb", "Raider boss"), ("boss", "Raider boss"), ("VE", "Vex")]
)
def test_a_few_letters_pick_someone(text, meant):
    play = ScriptedPlay()
    people = [play.add(name) for name in ("Raider boss", "Raider", "Raider", "Vex")]
    assert match_people(people, text)[0].label == meant


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("prone", "until removed"),
        ("dazed 2", "2 rounds"),
        ("dazed for 1d4 rounds", "1d4 rounds"),
        ("dazed 3 turns", "30 min"),
        ("dazed 90s", "1 min"),
        ("dazed 2 days", "2 days"),
        ("dazed until vex", "until Vex’s turn starts"),
        ("dazed until the end of Vex's next turn", "until Vex’s turn ends"),
        ("dazed until its turn", "until their turn starts"),
        ("dazed fight", "this fight"),
    ],
)
def test_durations(text, words):
    play = ScriptedPlay()
    play.add("Vex")
    assert read_condition(play, text).lasting.words == words


def test_a_condition_in_game_time_ends_when_the_time_has_passed():
    play = ScriptedPlay()
    vex = play.add("Vex", pc=True)
    entry = read_condition(play, "on fire 1d4 hours secret")
    assert match_conditions(play, entry.name)[0].key == "burning"
    apply_condition(play.given(2), [vex.id], entry, None)
    pass_time(play, 7199)
    assert [(one.name, one.hidden) for one in vex.conditions] == [("On fire", True)]
    pass_time(play, 1)
    assert not vex.conditions


@pytest.mark.parametrize(
    ("dice", "wants", "text", "answer"),
    [
        (d(20), "natural", "17", Answer(faces=(17,))),
        (d(20), "natural", "=23", Answer(total=23)),
        (d(20), "total", "−1", Answer(total=-1)),
        (d(6, 3), "sum", "11", Answer(sum=11)),
        (d(6, 3), "faces", "6, 1 4", Answer(faces=(6, 1, 4))),
        (d(10, 3), "successes", "2", Answer(total=2)),
        (d(10, 3), "successes", "0 1 7", Answer(faces=(10, 1, 7))),
    ],
)
def test_typed_dice(dice, wants, text, answer):
    assert read_answer(Question("roll", "Test", dice=dice, wants=wants), text) == answer


@pytest.mark.parametrize(
    ("dice", "wants", "text", "cause"),
    [
        (d(20), "natural", "21", "cannot show 21"),
        (d(6, 3), "sum", "19", "3 and 18"),
        (d(6, 2), "faces", "7", "all 2 faces"),
        (d(6), "sum", "six", "six"),
    ],
)
def test_impossible_dice_are_refused(dice, wants, text, cause):
    with pytest.raises(Refusal, match=cause):
        read_answer(Question("roll", "Test", dice=dice, wants=wants), text)
