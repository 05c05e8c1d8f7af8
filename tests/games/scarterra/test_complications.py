"""A test for each paragraph of the combat complications, in their order."""

import pytest

from judgescreen.core.fight.conditions import inflict
from judgescreen.errors import Refusal

with_reach = pytest.mark.parametrize("duel", [{"scarterra-reach": "on"}], indirect=True)


def test_blind_fighting(duel):
    assert duel.pool("blind") == (6, 8)
    assert duel.pool("blind", weapon="unarmed") == (3, 8)
    for kind in ("ranged", "thrown"):
        duel.sword.kind = kind
        with pytest.raises(Refusal, match="impossible"):
            duel.pool("blind")
        duel.script.clear()


def test_blindness_and_invisibility_count_once_and_leave_defence_alone(duel):
    inflict(duel, duel.bo, "invisible")
    inflict(duel, duel.bo, "blinded")
    assert duel.attack("1, 1") == [("Attack", 6, 8), ("Parry", 4, 6)]
    inflict(duel, duel.ada, "blinded")
    assert duel.pool("blind") == (6, 8)


@pytest.mark.parametrize(
    ("sides", "stealth", "noticed", "difficulty", "dice"),
    [
        (["flank"], 0, 0, 6, 7),
        (["flank"], 0, 1, 6, 6),
        (["rear"], 3, 2, 8, 8),
        (["rear"], 3, 3, 8, 6),
        (["flank", "rear"], 0, "botch", 8, 8),
    ],
)
def test_blindsiding(duel, sides, stealth, noticed, difficulty, dice):
    duel.ada.sheet.traits["Stealth"] = stealth
    reflex, attack = duel.attack(f"{noticed}, 0", *sides)
    assert (reflex[1:], attack) == ((4, difficulty), ("Attack", dice, 6))


def test_the_unaware_get_no_reflexive_roll_and_no_defence(duel):
    assert duel.attack("1, 0", "rear", "unaware") == [("Attack", 8, 6), ("Lethal damage", 5, 6)]


def test_ordinary_blows_leave_a_shield_alone(duel):
    shield = duel.shield()
    assert duel.attack("2, 2") == [("Attack", 5, 6), ("Shield parry", 7, 6)]
    duel.attack("3, 1, 2")
    duel.attack("0, 0")
    assert shield.damage == 0


def test_a_sunder_rolls_the_hard_rating_against_automatic_soak(duel):
    shield = duel.shield()
    rolls = duel.attack("4, 1, 3", "sunder")
    assert rolls == [("Attack", 5, 7), ("Shield parry", 7, 6), ("Damage to the shield", 4, 6)]
    assert (shield.damage, duel.bo.sheet.damage) == (2, 0)
    duel.attack("1, 1", "sunder")
    duel.attack("1, 0, 0", "sunder")
    assert shield.damage == 2


def test_shield_levels(duel):
    states = [duel.shield(damage=damage).state for damage in range(8)]
    assert states == ["OK"] * 4 + ["Damaged"] * 2 + ["Useless", "Destroyed"]


@pytest.mark.parametrize(("damage", "attack", "parry"), [(3, 3, 7), (4, 4, 6), (5, 4, 6)])
def test_ok_is_whole_and_damaged_is_half_rounded_up(duel, damage, attack, parry):
    duel.shield(damage=damage).passive = 3
    assert duel.attack("1, 1") == [("Attack", attack, 6), ("Shield parry", parry, 6)]


def test_a_useless_shield_gives_nothing_until_repaired(duel):
    duel.shield(damage=6)
    assert duel.attack("1, 1", defence="shield") == [("Attack", 6, 6), ("Parry", 4, 6)]
    own = duel.shield(duel.ada, damage=6)
    duel.perform("repair")
    assert own.damage == 0


def test_a_destroyed_shield_can_only_be_replaced(duel):
    shield = duel.shield(duel.ada, damage=7)
    with pytest.raises(Refusal, match="must be replaced"):
        duel.perform("repair")
    duel.perform("repair", how="replace")
    assert shield.damage == 0


@pytest.mark.parametrize(
    ("edge", "answers", "state", "through", "wounds"),
    [
        ("piercing", "3", "Useless", ("Lethal damage", 3, 6), (0, 3)),
        ("slashing", "3, 1", "Destroyed", ("Bashing damage", 3, 6), (2, 0)),
        ("bludgeoning", "5, 1", "Destroyed", ("Bashing damage", 5, 6), (4, 0)),
    ],
)
def test_what_passes_through_a_destroyed_shield(duel, edge, answers, state, through, wounds):
    shield, duel.sword.edge = duel.shield(damage=4), edge
    assert duel.attack(f"3, 0, 4, {answers}", "sunder")[3] == through
    assert (shield.state, (duel.bo.sheet.bashing, duel.bo.sheet.lethal)) == (state, wounds)


def test_a_botched_parry(duel):
    shield = duel.shield()
    assert duel.attack("1, botch, 0")[-1] == ("Lethal damage", 5, 6)
    assert duel.attack("0, botch, 4")[-1] == ("Damage to the shield", 6, 6)
    assert shield.damage == 3


def test_a_botched_bash_meets_the_opponents_hard_rating(duel):
    shield = duel.shield(duel.ada)
    assert duel.attack("botch, 0, 3", weapon="bash")[-1] == ("Damage to the shield", 6, 6)
    duel.attack("0", weapon="bash")
    assert shield.damage == 2


@pytest.mark.parametrize(
    ("choice", "weapon", "damage", "dropped"),
    [
        ("Nothing", "ready", 0, False),
        ("Weapon and", "broken", 7, False),
        ("The shield drops", "dropped", 0, True),
    ],
)
def test_both_botch(duel, choice, weapon, damage, dropped):
    shield = duel.shield()
    duel.attack(f"botch, botch, {choice}")
    assert (duel.sword.state, shield.damage, shield.dropped) == (weapon, damage, dropped)
    duel.perform("pick-up", duel.bo)
    assert not shield.dropped


def test_shield_breakers(duel):
    shield, duel.sword.shield_breaker = duel.shield(), True
    assert duel.attack("2, 2, 3")[-1] == ("Damage to the shield", 4, 6)
    duel.attack("2, 2", defence="dodge")
    duel.attack("0, 3")
    assert shield.damage == 2
    assert duel.pool("sunder") == (5, 6)


def test_immobilized_targets(duel):
    assert (duel.pool("struggling"), duel.damage_dice("struggling")) == ((8, 6), 5)
    inflict(duel, duel.bo, "immobilized")
    assert (duel.odds().chance, duel.attack("0", "rear")) == (1, [("Lethal damage", 7, 6)])


@pytest.mark.parametrize(("armor", "immobile"), [("none", 7), ("light", 10)])
def test_daggers(duel, armor, immobile):
    duel.sword.dagger, duel.bo.sheet.armor = True, armor
    assert (duel.damage_dice(), duel.damage_dice("immobile")) == (5, immobile)
    assert (duel.pool("struggling"), duel.damage_dice("struggling")) == ((8, 6), 7)


def test_movement(duel):
    assert duel.pool("moving", movement=2) == (6, 8)
    assert (duel.pool("split"), duel.pool("split", share=2), duel.pool("split", share=9)) == (
        (3, 6),
        (2, 6),
        (6, 6),
    )


def test_off_hand(duel):
    assert duel.attack("1, 1", "off-hand", defence="off-hand-parry") == [
        ("Attack", 6, 7),
        ("Off-hand parry", 4, 7),
    ]
    for ambidextrous, light in ((True, False), (False, True)):
        for who in (duel.ada, duel.bo):
            who.sheet.ambidextrous, who.sheet.weapons[0].light = ambidextrous, light
        assert [roll[2] for roll in duel.attack("1, 1", "off-hand", defence="off-hand-parry")] == [6, 6]


def test_prone_targets(duel):
    inflict(duel, duel.bo, "prone")
    assert duel.pool() == (6, 5)
    duel.sword.kind = "ranged"
    assert duel.attack("1, 1") == [("Attack", 6, 7), ("Dodge", 3, 6)]
    duel.perform("stand-up", duel.bo)
    assert duel.pool() == (6, 6)


def test_size_is_the_judges_pick(duel):
    assert [duel.pool("size", size=size)[1] for size in ("-2", "-1", "0", "1")] == [4, 5, 6, 7]


@pytest.mark.parametrize(("size", "difficulty"), [("tiny", 7), ("small", 6), ("huge", 5), ("colossal", 4)])
def test_a_goblin_is_no_harder_to_hit_but_a_pixie_is(duel, size, difficulty):
    duel.bo.sheet.size = size
    assert duel.pool() == (6, difficulty)


@pytest.mark.parametrize(
    ("aim", "difficulty", "damage"), [("large", 6, 5), ("medium", 7, 5), ("small", 8, 6), ("tiny", 9, 7)]
)
def test_targeting(duel, aim, difficulty, damage):
    assert (duel.pool(aim=aim), duel.damage_dice(aim=aim)) == ((6, difficulty), damage)


def test_extra_successes_add_damage_without_targeting(duel):
    assert duel.attack("5, 2, 0")[-1] == ("Lethal damage", 7, 6)


def test_reach_is_off_until_chosen(duel):
    duel.bo.sheet.weapons[0].reach = True
    assert duel.pool() == (6, 6)


@with_reach
@pytest.mark.parametrize(
    ("hers", "his", "difficulties"), [(True, False, [6, 7]), (False, True, [7, 6]), (True, True, [6, 6])]
)
def test_reach(duel, hers, his, difficulties):
    duel.sword.reach, duel.bo.sheet.weapons[0].reach = hers, his
    assert [roll[2] for roll in duel.attack("1, 1")] == difficulties


@with_reach
def test_the_reach_of_a_much_larger_foe_costs_nothing_on_attack(duel):
    duel.bo.sheet.size, duel.bo.sheet.weapons[0].reach = "huge", True
    assert duel.pool() == (6, 6)
    duel.ada, duel.bo = duel.bo, duel.ada
    assert duel.attack("1, 1")[1] == ("Parry", 6, 7)


@with_reach
@pytest.mark.parametrize(("size", "weapon"), [("large", True), ("huge", False), ("huge", True)])
def test_a_big_foes_reach_hinders_defence_and_not_attack(duel, size, weapon):
    duel.bo.sheet.size, duel.bo.sheet.weapons[0].reach = size, weapon
    assert duel.pool() == (6, 6)
    duel.ada, duel.bo = duel.bo, duel.ada
    assert duel.attack("1, 1")[1] == ("Parry", 6, 7)


def test_the_struggling_still_defend(duel):
    free = duel.attack("1, 1")[1]
    inflict(duel, duel.bo, "struggling")
    assert duel.attack("1, 1")[1] == free
