"""Packs, bands and shared initiative."""

import pytest

from judgescreen.core.fight import attacks, initiative, turns
from judgescreen.core.fight.conditions import inflict
from judgescreen.core.model.tables import Effect
from judgescreen.games.shatterlands import abilities, stats
from judgescreen.games.shatterlands.bands import band_of
from tests.games.shatterlands.cast import begin, foe, hero, own_table, press


def reasons(play):
    return [one.text for one in play.scene.reminders]


def test_a_packs_charge_and_fumble_last_into_the_next_round(play):
    first, second, third, who = foe(play), foe(play), foe(play), hero(play)
    own_table(play, "fumbles", Effect(kind="lose_actions"))
    begin(play)
    ids = [first.id, second.id, third.id]
    attacks.attack_together(
        play.given(2, 2, 1, 1, "Apply"), ids, "chosen", [who.id], {"situation": ["charge"]}
    )
    for _ in range(3):
        turns.next_turn(play)
    assert (play.scene.actor, [stats.armor_class(one) for one in (first, second, third)]) == (who, [11] * 3)
    for _ in range(3):
        turns.next_turn(play)
    assert (play.scene.actor, stats.armor_class(second), play.rules.can_act(third)) == (third, 13, False)
    turns.next_turn(play)
    assert play.rules.can_act(third)


def test_a_pack_leaves_out_the_spent_and_those_who_cannot_act(play):
    first, second, bound, who = foe(play), foe(play), foe(play), hero(play)
    inflict(play, bound, "helpless")
    begin(play)
    play.given(2).perform("attack", first, [who])
    assert attacks.pack_of(play, first) == [second]


def test_each_of_a_pack_uses_their_own_next_action_die(play):
    first, second = (foe(play, action_dice=["d20", "d14"]) for _ in range(2))
    who = hero(play)
    begin(play)
    play.given(2).perform("attack", first, [who], weapon="0")
    picks = {"weapon": "0", "die": "1"}
    attacks.attack_together(play.given(2, 2), [first.id, second.id], "chosen", [who.id], picks)
    assert [play.fight.seats[one.id].spent for one in (first, second)] == [["die0", "die1"], ["die0"]]


@pytest.mark.parametrize("dazed", range(3))
def test_one_members_daze_lowers_only_their_own_morale(play, dazed):
    gang = [foe(play) for _ in range(3)]
    inflict(play, gang[dazed], "dazed")
    play.given(11, "Flee").perform("morale", None, gang)
    assert [who for who in gang if who.state == "fled"] == [gang[dazed]]


def test_the_helpless_count_towards_half_and_the_held_surrender(play):
    gang = [foe(play) for _ in range(4)]
    inflict(play, gang[0], "helpless"), inflict(play, gang[1], "pinned")
    assert not reasons(play)
    abilities.lose(play, gang[2], "strength", 10)
    assert reasons(play) == ["half of the raiders are down"]
    press(play.given(1, "Flee"), "Morale due")
    assert [who.state for who in gang] == ["surrendered"] * 3 + ["fled"]


def test_a_lone_ogre_is_no_rat(play):
    ogre, rats = foe(play, "Ogre"), [foe(play, "Rat") for _ in range(3)]
    play.rules.damage(play, ogre, 10)
    assert reasons(play) == ["Ogre has lost half their hit points"]
    play.rules.damage(play, ogre, 10)
    assert not reasons(play)
    play.rules.damage(play, rats[0], 20)
    assert reasons(play) == ["the rats have lost their first member"]


@pytest.mark.parametrize(
    ("names", "band"),
    [
        (["Raider boss", "Raider", "Raider", "Dog", "Dog"], 3),
        (["Toll baron", "Road raider", "Road raider"], 3),
        (["Ash", "Bur", "Cob", "Rat", "Rat"], 3),
        (["Giant rat", "Giant rat", "Giant spider", "Giant spider"], 2),
        (["???", "???", "Rat", "Rat"], 2),
    ],
)
def test_who_makes_a_band(play, names, band):
    people = [foe(play, name) for name in names]
    assert band_of(play, people[0]) == people[:band]


def test_group_initiative_leaves_out_the_fallen_and_counts_a_bonus_die(play):
    quick = hero(play, "Quick", initiative_bonus=9)
    hero(play, "Maul", initiative_bonus=1, weapon={"name": "Maul", "two_handed": True})
    hero(play, "Scout", initiative_die="d6")
    for who in play.scene.fighters:
        who.player = "Sam"
    play.rules.damage(play, quick, 20)
    initiative.regroup(play, "players")
    initiative.roll_initiative(play.given(20, 6), play.fight.slots)
    assert play.fight.slots[0].initiative == 26


@pytest.mark.parametrize(
    ("name", "band"),
    [
        ("Wire thief", "wire thieves"),
        ("Lineman", "linemen"),
        ("Harpy", "harpies"),
        ("Human", "humans"),
        ("Leech", "leeches"),
        ("Mirefolk", "mirefolk"),
    ],
)
def test_a_band_is_named_in_the_plural(play, name, band):
    first, *_ = [foe(play, name) for _ in range(3)]
    play.rules.damage(play, first, 20)
    assert reasons(play) == [f"the {band} have lost their first member"]
