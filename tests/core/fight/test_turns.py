"""The turn order, and the faults that other trackers have had in it."""

import pytest

from judgescreen.core.fight import fights, initiative, joining, roster, turns
from judgescreen.core.fight.arrivals import Arrival, add_arrival
from judgescreen.core.fight.conditions import inflict
from judgescreen.core.model.combatant import Duration
from judgescreen.core.model.encounter import Creature, Encounter, Group
from judgescreen.errors import Refusal
from judgescreen.games.shatterlands.sheet import Score, Sheet, Weapon
from tests.support import ScriptedPlay


@pytest.fixture
def play():
    """Ash, Bram, Cole and Dova in that order, on Ash's turn in round 1."""
    play = ScriptedPlay()
    for name in ("Ash", "Bram", "Cole", "Dova"):
        play.add(name, pc=name in ("Ash", "Cole"))
    turns.next_turn(play.given(20, 15, 10, 5))
    return play


def named(play, label):
    return next(who for who in play.scene.people.values() if who.label == label)


def slot(play, label):
    return play.fight.slot_of(named(play, label).id)


def order(play):
    return [who.label for who in play.scene.fighters]


def passing(play, count):
    seen = []
    for _ in range(count):
        turns.next_turn(play)
        seen.append(f"{play.scene.actor.label} {play.fight.round}")
    return seen


def test_killing_someone_skips_only_them(play):
    roster.damage(play, [named(play, "Bram").id], 99)
    assert passing(play, 4) == ["Cole 1", "Dova 1", "Ash 2", "Cole 2"]


@pytest.mark.parametrize(
    ("leaver", "acting", "then"),
    [
        ("Ash", "Bram", ["Cole 1", "Dova 1"]),
        ("Bram", "Cole", ["Dova 1", "Ash 2"]),
        ("Cole", "Bram", ["Dova 1", "Ash 2"]),
    ],
)
def test_removing_someone_neither_skips_nor_repeats(play, leaver, acting, then):
    turns.next_turn(play)
    roster.remove(play, [named(play, leaver).id])
    assert (play.scene.actor.label, passing(play, 2)) == (acting, then)


def test_editing_initiative_or_adding_someone_ticks_nothing(play):
    dazed = inflict(play, named(play, "Bram"), "dazed", Duration("rounds", 2))
    initiative.type_initiative(play, slot(play, "Bram").id, 1)
    play.given(12).add("Eli")
    assert (dazed.duration.count, play.scene.actor.label) == (2, "Ash")
    assert order(play) == ["Ash", "Eli", "Cole", "Dova", "Bram"]


def test_a_dragged_order_survives_deaths_and_arrivals_and_keeps_the_rolls(play):
    initiative.move_slot(play, slot(play, "Dova").id, slot(play, "Bram").id)
    roster.damage(play, [named(play, "Bram").id], 99)
    play.given(1).add("Eli")
    assert order(play) == ["Ash", "Dova", "Bram", "Cole", "Eli"]
    assert [one.initiative for one in play.fight.slots] == [20, 5, 15, 10, 1]


def test_a_drop_between_tied_rows_lands_there(play):
    for name in ("Bram", "Cole"):
        initiative.type_initiative(play, slot(play, name).id, 12)
    first, second = order(play)[1:3]
    initiative.move_slot(play, slot(play, "Dova").id, slot(play, second).id)
    assert order(play) == ["Ash", first, "Dova", second]


def test_dragging_the_active_one_down_robs_nobody(play):
    initiative.move_slot(play, slot(play, "Ash").id, slot(play, "Dova").id)
    assert passing(play, 5) == ["Bram 1", "Cole 1", "Dova 1", "Bram 2", "Cole 2"]


def test_stepping_back_stops_at_the_first_turn_and_ticks_nothing_twice(play):
    dazed = inflict(play, named(play, "Dova"), "dazed", Duration("rounds", 3))
    passing(play, 4)
    clock = play.scene.clock
    for _ in range(4):
        turns.back_one_turn(play)
    with pytest.raises(Refusal, match="no earlier turn"):
        turns.back_one_turn(play)
    assert (play.scene.actor.label, play.fight.round) == ("Ash", 1)
    assert passing(play, 4) == ["Bram 1", "Cole 1", "Dova 1", "Ash 2"]
    assert (named(play, "Dova").conditions, dazed.duration.count, play.scene.clock) == ([dazed], 2, clock)


def test_skipping_a_round_misses_no_expiry_and_no_burn(play):
    inflict(play, named(play, "Cole"), "dazed", Duration("rounds", 1))
    inflict(play, named(play, "Dova"), "burning")
    turns.next_round(play.given(4))
    assert (play.scene.actor.label, play.fight.round) == ("Ash", 2)
    assert (named(play, "Cole").conditions, named(play, "Dova").sheet.hp) == ([], 6)


def test_a_round_laid_on_oneself_lasts_through_the_next_turn(play):
    inflict(play, named(play, "Ash"), "dazed", Duration("rounds", 1))
    passing(play, 4)
    assert named(play, "Ash").has("dazed")
    passing(play, 1)
    assert not named(play, "Ash").has("dazed")


@pytest.mark.parametrize(("kind", "turns_left"), [("turn_start", 2), ("turn_end", 3)])
def test_until_the_start_or_end_of_a_turn(play, kind, turns_left):
    inflict(play, named(play, "Dova"), "blinded", Duration(kind, anchor=named(play, "Cole").id))
    passing(play, turns_left - 1)
    assert named(play, "Dova").has("blinded")
    passing(play, 1)
    assert not named(play, "Dova").has("blinded")


def test_a_duration_tied_to_someone_who_leaves_still_ends(play):
    inflict(play, named(play, "Cole"), "blinded", Duration("turn_start", anchor=named(play, "Dova").id))
    roster.remove(play, [named(play, "Dova").id])
    assert passing(play, 3)[-1] == "Ash 2"
    assert not named(play, "Cole").conditions


def test_a_late_arrival_whose_place_has_gone_by_waits(play):
    passing(play, 2)
    play.given(18).add("Early")
    play.given(7).add("Late")
    assert passing(play, 4) == ["Late 1", "Dova 1", "Ash 2", "Early 2"]


def test_with_everyone_down_each_press_is_one_round_of_the_clocks(play):
    roster.damage(play, [who.id for who in play.scene.fighters], 99)
    turns.next_turn(play)
    assert (play.fight.round, named(play, "Cole").state) == (2, "down")
    turns.next_turn(play)
    assert named(play, "Cole").state == "dead"


def test_the_surprised_skip_round_one():
    play = ScriptedPlay()
    ash, _ = play.add("Ash", pc=True), play.add("Hound")
    roster.set_surprised(play, [ash.id], True)
    play.given(20, 1)
    assert passing(play, 3) == ["Hound 1", "Ash 2", "Hound 2"]


def test_numbers_never_change_or_return():
    play = ScriptedPlay()
    add_arrival(play, Arrival("Raider", 3, 6), "foe")
    add_arrival(play, Arrival("Ogre", 1, 20), "foe")
    assert order(play) == ["Raider 1", "Raider 2", "Raider 3", "Ogre"]
    roster.remove(play, [named(play, "Raider 3").id, named(play, "Raider 1").id])
    add_arrival(play, Arrival("Raider", 1, 6), "foe")
    roster.duplicate(play, [named(play, "Ogre").id])
    assert order(play) == ["Raider 2", "Ogre", "Raider 4", "Ogre 2"]


def _sheet(agility, level=1, **more):
    return Sheet(hp=5, max_hp=5, level=level, abilities={"agility": Score(agility, agility)}, **more)


def test_ties_go_to_agility_then_level_then_the_existing_order():
    play = ScriptedPlay()
    for name, sheet in (("A", _sheet(9)), ("B", _sheet(9)), ("C", _sheet(9, 2)), ("D", _sheet(12))):
        play.add(name, sheet)
    turns.next_turn(play.given(10, 10, 10, 10))
    assert order(play) == ["D", "C", "A", "B"]


def test_a_player_rolls_once_with_the_best_modifier_and_that_characters_die():
    play = ScriptedPlay(grouping="players")
    play.add("Slow", _sheet(5), pc=True, player="Sam")
    play.add("Quick", _sheet(16, weapons=[Weapon(name="Maul", two_handed=True)]), pc=True, player="Sam")
    play.add("Rat")
    play.add("Bat")
    turns.next_turn(play.given(16, 17))
    assert [str(question.dice) for question, _ in play.exchanges] == ["1d16", "1d20"]
    assert [(one.title, one.initiative) for one in play.fight.slots] == [("Sam", 18), ("Foes", 17)]
    assert passing(play, 2) == ["Rat 1", "Slow 2"]


def test_with_two_slots_the_best_player_stands_for_the_party():
    play = ScriptedPlay(grouping="sides")
    play.add("Ash", pc=True, player="Sam")
    play.add("Cole", pc=True, player="Ana")
    play.add("Rat")
    turns.next_turn(play.given(3, 14, 9))
    assert [(one.title, one.initiative) for one in play.fight.slots] == [("The party", 14), ("Foes", 9)]


def test_running_an_encounter_keeps_the_paused_fight_and_the_wounds(play):
    roster.damage(play, [named(play, "Ash").id, named(play, "Bram").id], 3)
    passing(play, 1)
    rats = Group(creature=Creature(name="Rat", sheet=Sheet(hit_dice="1d6")), count="2")
    encounter = Encounter(name="Cellar", groups=(rats,))
    fights.run_encounter(play.given(5, 2), encounter)
    assert [(who.label, who.sheet.hp, who.sheet.max_hp) for who in play.scene.fighters] == [
        ("Ash", 7, 10), ("Cole", 10, 10), ("Rat 1", 5, 5), ("Rat 2", 2, 2),
    ]  # fmt: skip
    assert rats.creature.sheet.max_hp == 0
    fights.end_fight(play)
    fights.resume_fight(play, 0)
    assert (order(play), play.scene.actor.label) == (["Ash", "Bram", "Cole", "Dova"], "Bram")
    assert named(play, "Bram").sheet.hp == 7


def test_reinforcements_come_in_their_round():
    play = ScriptedPlay()
    play.add("Ash", pc=True)
    late = Group(creature=Creature(name="Rat", sheet=Sheet(max_hp=3)), arrives=2)
    fights.run_encounter(play, Encounter(name="Cellar", groups=(late,)))
    play.given(10, 19)
    assert passing(play, 3) == ["Ash 1", "Rat 2", "Ash 2"]


def test_a_fight_holds_five_hundred(play):
    with pytest.raises(Refusal, match="500"):
        joining.add_group(play, Group(creature=Creature(name="Rat", sheet=Sheet(max_hp=1)), count="497"))
