"""Every worked example of the combat chapter."""

import pytest

from judgescreen.core.engine.questions import Answer, Burn
from judgescreen.core.fight import fights, initiative, roster, turns
from judgescreen.core.fight.conditions import inflict
from judgescreen.core.model.tables import Effect
from judgescreen.dice import step
from judgescreen.games.shatterlands import abilities, rule_tables, stats
from tests.games.shatterlands.cast import RIFLE, SHOTGUN, begin, foe, hero, own_table, press


def test_kael_sprints_and_brenna_lumbers(play):
    kael, brenna = hero(play, "Kael"), hero(play, "Brenna")
    play.perform("marching-order", who=str(brenna.id), **{f"load-{brenna.id}": 15})
    assert (stats.speed(kael), stats.speed(brenna)) == (30, 15)
    preview = play.preview("marching-order")
    assert preview.headline == "15 ft"
    assert [row[1] for row in preview.rows] == ["front, 30 ft", "rear, 15 ft"]


def test_four_rounds_become_one_turn(play):
    hero(play), foe(play)
    start = play.scene.clock
    begin(play)
    for _ in range(3):
        turns.next_round(play)
    fights.end_fight(play)
    assert (play.scene.aftermath.rounds, play.scene.clock - start) == (4, 600)
    assert [play.rules.fight_seconds(rounds) for rounds in (60, 61)] == [600, 1200]


def test_the_hounds_act_before_the_surprised_party(play):
    kael, hound = hero(play), foe(play, "Synth-hound")
    roster.set_surprised(play, [kael.id], True)
    begin(play)
    assert play.scene.actor is hound
    turns.next_turn(play)
    assert (play.fight.round, play.scene.actor) == (2, kael)


@pytest.mark.parametrize(("raider_rolls", "first"), [(18, "Raider"), (17, "Garrick")])
def test_garricks_initiative(play, raider_rolls, first):
    foe(play), hero(play, "Garrick", agility=16)
    initiative.roll_initiative(play.given(raider_rolls, 15), play.fight.slots[:])
    assert play.scene.fighters[0].name == first


def test_the_sentinel_attacks_with_the_d20_and_then_the_d16(play):
    sentinel, raider = hero(play, action_dice=["d20", "d16"]), foe(play)
    begin(play)
    play.perform("move", sentinel)
    for die in ("d20", "d16"):
        preview = play.preview("attack", sentinel, [raider])
        assert (preview.headline, preview.warning) == (die, "")
        play.given(2).perform("attack", sentinel, [raider])
    assert "no action left" in play.preview("attack", sentinel, [raider]).warning


def test_vesh_draws_as_she_moves_and_arlen_moves_and_fires(play):
    vesh, arlen, raider = hero(play, "Vesh"), hero(play, "Arlen", weapon=SHOTGUN), foe(play)
    begin(play)
    play.perform("other-action", vesh, activity="draw", cost="move")
    play.perform("move", arlen)
    play.given(2).perform("attack", arlen, [raider])
    assert (play.fight.seats[vesh.id].spent, play.fight.seats[arlen.id].spent) == ([], ["move", "die0"])


def test_jaro_adds_strength_to_damage_and_sera_does_not(play):
    jaro, sera, raider = (
        hero(play, "Jaro", strength=16),
        hero(play, "Sera", strength=16, weapon=RIFLE),
        foe(play),
    )
    play.given(15, 3).perform("attack", jaro, [raider])
    assert raider.sheet.hp == 15
    play.given(15, 3).perform("attack", sera, [raider])
    assert raider.sheet.hp == 12


@pytest.mark.parametrize(("strength", "feet"), [(6, 30), (8, 40), (9, 45), (10, 45), (18, 45)])
def test_thrown_range(play, strength, feet):
    thrower = hero(play, strength=strength)
    assert rule_tables.throwing_range(thrower.sheet) == feet
    assert (
        play.table("thrown-range").rows[play.rules.row_of("thrown-range", thrower)].cells[1] == f"{feet} ft"
    )


def test_karas_armor_class(play):
    kara = hero(play, "Kara", agility=16)
    assert stats.armor_class(kara) == 12
    kara.sheet.shield_bonus = 1
    assert stats.armor_class(kara) == 13
    inflict(play, kara, "restricted")
    assert stats.armor_class(kara) == 11


def test_clumsiness_lowers_ac_even_when_restricted(play):
    clumsy = hero(play, agility=5)
    inflict(play, clumsy, "restricted")
    assert stats.armor_class(clumsy) == 8


def test_a_d16_steps_down_to_a_d14(play):
    assert step(16, -1) == 14
    fighter = hero(play, action_dice=["d20", "d16"])
    assert play.preview("attack", fighter, [foe(play)], die="1", situation=["squeezing"]).headline == "d14"


def test_torrin_totals_18(play):
    play.given(15, 1).perform("attack", hero(play, "Torrin", strength=16, attack_bonus=1), [foe(play)])
    assert "Torrin rolled 15 + 3 = 18: hit" in play.text


def test_selka_at_medium_range(play):
    selka = hero(play, "Selka", agility=13, attack_bonus=2, weapon=RIFLE)
    preview = play.preview("attack", selka, [foe(play)], range="medium")
    assert (preview.headline, preview.sources) == ("d20 + 1", "+2 attack · +1 Agility · −2 medium range")


def test_garrick_fumbles_a_six_and_loses_the_next_round(play):
    garrick, raider = hero(play, "Garrick", luck=8, armor_category="light"), foe(play)
    begin(play)
    play.given(1, 5, "Apply").perform("attack", garrick, [raider])
    assert "Fumble, d8: 5 + 1 = 6" in play.text
    turns.next_round(play)
    assert "cannot act" in play.preview("attack", garrick, [raider]).warning
    turns.next_round(play)
    assert not play.preview("attack", garrick, [raider]).warning


def test_the_seven_hit_dice_predator_rolls_d12_on_bc_less_luck(play):
    predator, victim = foe(play, hit_dice="7d8", nature="creature"), hero(play, luck=16)
    play.given(20, 1, 9, "Skip").perform("attack", predator, [victim])
    assert "Crit table BC, d12: 9 − 2 = 7" in play.text


def test_vex_is_saved_in_the_second_round(play):
    foe(play)
    vex = hero(play, "Vex", level=2)
    begin(play)
    play.rules.damage(play, vex, 25)
    turns.next_round(play), turns.next_round(play)
    play.rules.heal(play, vex, 3)
    stamina = vex.sheet.abilities["stamina"]
    assert (vex.state, vex.sheet.hp, stamina.current, stamina.maximum) == ("up", 3, 9, 9)
    assert (len(vex.sheet.scars), vex.conditions) == (1, [])


def test_the_knee_heals_with_its_four_extra_damage(play):
    victim = hero(play)
    own_table(
        play, "crit-iii", Effect(kind="damage", dice="4"), Effect(kind="speed", dice="10", lasts="healed")
    )
    play.given(20, 5, 3, "Apply").perform("attack", foe(play), [victim])
    assert (victim.sheet.hp, stats.speed(victim)) == (11, 20)
    play.rules.heal(play, victim, 3)
    assert stats.speed(victim) == 20
    play.rules.heal(play, victim, 1)
    assert stats.speed(victim) == 30


def test_lysa_rests_two_days_in_bed(play):
    lysa = hero(play, "Lysa")
    play.rules.damage(play, lysa, 9)
    abilities.lose(play, lysa, "stamina", 2), abilities.burn_luck(play, lysa, 3)
    play.perform("rest", rest="bed", days=2)
    assert (lysa.sheet.hp, lysa.sheet.score("stamina"), lysa.sheet.score("luck")) == (15, 10, 7)


def test_the_collapsing_ruin(play):
    quick, synth = hero(play, saves={"ref": 3}), hero(play, "Synth")
    play.given(4, 3, 12, 6).perform(
        "save", None, [quick, synth], save="ref", dc=14, damage="2d6", saved="none"
    )
    assert (quick.sheet.hp, synth.sheet.hp) == (20, 13)


def test_the_raiders_break_on_a_ten(play):
    hero(play)
    leader, *gang = [foe(play, saves={"will": 1}) for _ in range(4)]
    play.rules.damage(play, leader, 20)
    press(play.given(9, "Flee"), "Morale due")
    assert "9 + 1 = 10 against DC 11: breaks" in play.text
    assert {who.state for who in gang} == {"fled"}


def test_burning_two_luck_on_the_walkway(play):
    leaper = hero(play, luck=12)
    play.given(Answer(faces=(13,), burn=Burn(2, leaper.id))).perform(
        "save", None, [leaper], save="ref", dc=15
    )
    assert "13 + 2 = 15 against DC 15: success" in play.text
    assert (leaper.sheet.score("luck"), leaper.sheet.modifier("luck")) == (10, 0)


def test_mara_withdraws(play):
    mara, raider = hero(play, "Mara"), foe(play)
    begin(play)
    play.given(4).perform("withdraw", mara, [raider])
    assert "Raider rolled 4: miss" in play.text
    assert play.fight.seats[raider.id].spent == []


@pytest.mark.parametrize(("level", "intelligence", "roll"), [(1, 14, "d20 + 2"), (3, 16, "d20 + 5")])
def test_invoke_prime_ai(play, level, intelligence, roll):
    user = hero(play, level=level, intelligence=intelligence)
    play.perform("learn-program", None, [user], name="Invoke Prime AI")
    assert play.preview("program", user).headline == roll


@pytest.mark.parametrize(
    ("total", "band"),
    [(5, "a glimpse"), (6, "partial"), (9, "partial"), (10, "success"), (15, "success"), (16, "exceptional")],
)
def test_spotting_an_ambush(play, total, band):
    play.given(total).perform("skill", None, [hero(play)], task="search", reading="scaled", dc=10)
    assert play.text.endswith(f"ScDC 10: {band}")


def test_the_sentinel_yanks_the_rifle(play):
    play.given(10, 11).perform("opposed", None, [hero(play, "Sentinel", strength=16), foe(play, "Forged")])
    assert play.text.endswith("Sentinel wins")
