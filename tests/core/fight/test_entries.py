from itertools import permutations

import pytest
from msgspec.structs import replace

from judgescreen.core.engine.questions import Answer, Question, read_answer
from judgescreen.core.fight.arrivals import Arrival, read_arrival
from judgescreen.core.fight.condition_entry import apply_condition, match_conditions, read_condition
from judgescreen.core.fight.entries import match_people
from judgescreen.core.fight.passing_time import pass_time
from judgescreen.core.model.encounter import Creature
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
        ("Vex 9 @Sam ac 14", Arrival("Vex", 1, 9, "Sam", {"AC": "14"})),
        ("@Sam Vex 9", Arrival("Vex", 1, 9, "Sam")),
        ("Vex@Sam 9hp", Arrival("Vex", 1, 9, "Sam")),
        ("Will 9 will +2 @Will", Arrival("Will", 1, 9, "Will", {"Will": "+2"})),
        ("hidden 3 ghouls as strange fogs 9", Arrival("Ghoul", 3, 9, alias="Strange fog", hidden=True)),
        ("3 ghouls (hidden) 9", Arrival("Ghoul", 3, 9, hidden=True)),
        ("Wraith [Secret]", Arrival("Wraith", hidden=True)),
        ("Wraith secretly.", Arrival("Wraith", hidden=True)),
        (
            "Orrin lvl 4 AC15 will=+2 23",
            Arrival("Orrin", 1, 23, "", {"Level": "4", "AC": "15", "Will": "+2"}),
        ),
        ("23 Orrin @Lee", Arrival("Orrin", 1, 23, "Lee")),
        ("4 Peasants @Lee", Arrival("Peasant", 4, None, "Lee")),
        ("x4 Peasant @Lee", Arrival("Peasant", 4, None, "Lee")),
        ("Ghoul shown", Arrival("Ghoul", hidden=False)),
        ("2 mimics (posing as 2 chests) 30", Arrival("Mimic (posing as 2 chests)", 2, 30)),
        ("Giant attack dog 6", Arrival("Giant attack dog", 1, 6)),
        ("Speed demon 12 speed 90", Arrival("Speed demon", 1, 12, columns={"Speed": "90"})),
        ('"Hidden 7 as one" 5', Arrival("Hidden 7 as one", 1, 5)),
        ("Unit 7 hp 12", Arrival("Unit 7", 1, 12)),
    ],
)
def test_the_add_box(text, arrival):
    assert read_arrival(ScriptedPlay(), text) == arrival


def test_the_add_box_reads_its_words_in_any_order():
    play = ScriptedPlay()
    orrin = Arrival("Orrin", 1, 23, "Lee", {"Level": "4", "AC": "15"}, hidden=True)
    for parts in permutations(["Orrin", "hp 23", "level 4", "ac 15", "@Lee", "hidden"]):
        assert read_arrival(play, " ".join(parts)) == orrin, parts


@pytest.mark.parametrize(
    ("game", "text", "arrival"),
    [
        ("wasteland", "def 9 2 raiders d8", Arrival("Raider", 2, 8, columns={"Def": "9"})),
        (
            "scarterra",
            "Knight armor 3 hidden 8",
            Arrival("Knight", 1, 8, columns={"Armor": "3"}, hidden=True),
        ),
        ("scarterra", "Knight shield damaged", Arrival("Knight", columns={"Shield": "damaged"})),
        ("scarterra", "Shield maiden 7", Arrival("Shield maiden", 1, 7)),
    ],
)
def test_the_add_box_knows_each_games_figures(game, text, arrival):
    assert read_arrival(ScriptedPlay(game), text) == arrival


def test_a_name_from_the_bestiary_is_read_whole():
    play = ScriptedPlay()
    play.library = replace(play.library, bestiary=(Creature(name="Hidden stalker", sheet=None),))
    assert read_arrival(play, "2 hidden stalkers 9") == Arrival("Hidden stalker", 2, 9)
    assert read_arrival(play, "hidden stalker hidden") == Arrival("Hidden stalker", hidden=True)


@pytest.mark.parametrize(
    ("text", "name", "words"),
    [
        ("cursed secret 3", "cursed", "3 rounds"),
        ("secret cursed", "cursed", "until removed"),
        ("cursed (secret)", "cursed", "until removed"),
        ("cursed secretly", "cursed", "until removed"),
        ("Secretly cursed, 3", "cursed", "3 rounds"),
        ("cursed [HIDDEN] 10 min", "cursed", "10 min"),
        ("cursed 2, in secret", "cursed", "2 rounds"),
        ("cursed hidden from the players", "cursed", "until removed"),
        ("hidden 2", "hidden", "2 rounds"),
    ],
)
def test_a_word_for_secrecy_counts_wherever_it_stands(text, name, words):
    entry = read_condition(ScriptedPlay(), text)
    assert (entry.name, entry.lasting.words, entry.hidden) == (name, words, True)


def test_renewing_a_secret_condition_does_not_show_it():
    play = ScriptedPlay()
    vex = play.add("Vex", pc=True)
    for text in ("cursed secret 2", "cursed 5"):
        apply_condition(play, [vex.id], read_condition(play, text), None)
    assert [(one.duration.count, one.hidden) for one in vex.conditions] == [(5, True)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("900 rats", "500"),
        ("Grub 0", "from 1"),
        ("@Sam", "name"),
        ("Orrin 23 str 14", "Cannot read “str”"),
        ("Grub 7 ac 12 9", "Both 7 and 9"),
    ],
)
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
