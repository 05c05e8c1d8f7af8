"""Conditions where they meet each other, armor, death and rest."""

import pytest

from judgescreen.core.fight import roster, turns
from judgescreen.core.fight.condition_entry import apply_condition, match_conditions, read_condition
from judgescreen.core.fight.conditions import add_condition, inflict, remaining
from judgescreen.core.model.combatant import Duration
from judgescreen.core.model.tables import Effect
from judgescreen.demos import starter_bestiary
from judgescreen.games import GAMES, load_game
from judgescreen.games.shatterlands import abilities, gear, rule_tables, stats
from judgescreen.games.shatterlands.sheet import Score
from tests.games.shatterlands.cast import begin, foe, hero, own_table
from tests.support import ScriptedPlay


def type_condition(play, who, text):
    entry = read_condition(play, text)
    apply_condition(play, [who.id], entry, match_conditions(play, entry.name)[0])


def keys(who):
    return [one.key for one in who.conditions]


@pytest.mark.parametrize(
    ("text", "key"), [("bl", "blinded"), ("bleed", "bleeding"), ("bleeding out", "bleeding")]
)
def test_no_typed_condition_drops_the_healthy(play, text, key):
    who = hero(play)
    type_condition(play, who, text)
    assert (who.state, who.sheet.hp, keys(who)) == ("up", 20, [key])


def test_a_failed_save_gives_the_open_wound(play):
    who = hero(play)
    play.given(1).perform("save", None, [who], condition="bleeding-out")
    assert (who.sheet.hp, who.condition("bleeding").damage) == (20, "1d3-1")


def test_bleeding_out_again_does_not_wind_the_clock_back(play):
    who, _ = hero(play, level=3), foe(play)
    begin(play)
    play.rules.damage(play, who, 20)
    turns.next_round(play)
    type_condition(play, who, "bleeding out")
    assert remaining(play, who, who.condition("bleeding-out")) == "through round 4"


@pytest.mark.parametrize("game", GAMES)
def test_a_second_dose_keeps_the_worse_figures_and_the_longer_time(game):
    play = ScriptedPlay(game)
    who = play.add("Grub")
    fire = play.rules.conditions["burning"].condition()
    fire.damage, fire.penalty, fire.numbers, fire.effect = "3d6", 2, {"dc": 16}, "Plasma"
    add_condition(play, who, fire)
    type_condition(play, who, "burning fight")
    (fire,) = who.conditions
    assert (fire.damage, fire.penalty, fire.numbers, fire.effect) == ("3d6", 2, {"dc": 16}, "Plasma")
    assert fire.duration == Duration()


@pytest.mark.parametrize(
    ("sheet", "before", "after"),
    [
        ({}, 10, 10),
        ({"agility": 16}, 12, 12),
        ({"armor_bonus": 1, "shield_bonus": 1}, 12, 11),
        ({"armor_bonus": 5}, 15, 11),
        ({"typed_ac": 13}, 13, 10),
        ({"typed_ac": 13, "armor_bonus": 2}, 13, 11),
        ({"typed_ac": 9}, 9, 9),
    ],
)
def test_armor_loses_at_most_what_it_gives(play, sheet, before, after):
    who, raider = hero(play, **sheet), foe(play)
    own_table(play, "crit-iii", Effect(kind="armor", dice="2"))
    assert stats.armor_class(who) == before
    for _ in range(2):
        play.given(20, 1, 1, "Apply").perform("attack", raider, [who])
    assert (stats.armor_class(who), who.has("corroded")) == (after, after < before)


def test_rest_does_not_end_exhaustion_that_waits_for_healing(play):
    who, raider = hero(play, hp=40), foe(play)
    tired = Effect(kind="condition", condition="exhausted", lasts="healed")
    own_table(play, "crit-iii", Effect(kind="damage", dice="18"), tired)
    play.given(20, 1, 1, "Apply").perform("attack", raider, [who])
    inflict(play, who, "exhausted")
    play.perform("rest")
    assert [remaining(play, who, one) for one in who.conditions] == ["until 17 hp heal"]
    play.rules.heal(play, who, 17)
    assert not who.conditions


def test_a_recovered_body_keeps_what_ailed_it(play):
    who = hero(play)
    for key in ("radiation", "disease", "blinded", "dazed", "burning"):
        inflict(play, who, key)
    play.rules.damage(play, who, 20)
    roster.set_state(play, [who.id], "dead")
    play.given(10, 1).perform("recover-body", None, [who])
    assert keys(who) == ["radiation", "disease", "blinded", "dazed", "shock"]
    assert [score.maximum for score in who.sheet.abilities.values()] == [9, 10, 10, 10, 10, 10]


def test_lethal_damage_finishes_off_the_knocked_out(play):
    who, raider, other = hero(play), foe(play), foe(play)
    for one in (who, raider, other):
        play.rules.damage(play, one, 20, "subdual")
        play.rules.damage(play, one, 5, "subdual")
    assert [one.state for one in (who, raider, other)] == ["down"] * 3
    play.given(*[1] * 10).perform("fall", None, [raider], feet=100)
    inflict(play, other, "burning")
    hero(play, "Last")
    begin(play.given(1))
    play.rules.damage(play, who, 1)
    assert (keys(who), raider.state, other.state) == (["bleeding-out"], "dead", "dead")


@pytest.mark.parametrize(
    ("ability", "die", "ac"),
    [("strength", "d24", 10), ("agility", "d24", 7), ("intelligence", "d20", 13), ("personality", "d20", 13)],
)
def test_a_score_of_zero_stops_them_acting(play, ability, die, ac):
    who, raider = hero(play, agility=16, shield_bonus=1), foe(play)
    abilities.lose(play, who, ability, 20)
    preview = play.preview("attack", raider, [who])
    assert (preview.headline, stats.armor_class(who), play.rules.can_act(who)) == (die, ac, False)
    assert play.preview("attack", who, [raider]).warning == f"Hero cannot act: {ability.title()} 0."
    who.sheet.abilities[ability] = Score(16, 16)
    assert (stats.armor_class(who), play.rules.can_act(who)) == (13, True)


def test_a_shield_counts_only_while_it_can_be_used(play):
    maul = {"name": "Maul", "two_handed": True}
    armed, typed = (hero(play, weapon=maul, shield_bonus=2, typed_ac=ac) for ac in (None, 12))
    netted, bound = hero(play, shield_bonus=2), hero(play, shield_bonus=2)
    inflict(play, netted, "restricted"), inflict(play, bound, "helpless"), inflict(play, armed, "shieldless")
    assert [stats.armor_class(who) for who in (armed, typed, netted, bound)] == [10, 12, 12, 10]
    assert "AC 10" in play.preview("attack", foe(play), [netted], situation=["helpless"]).aim


@pytest.mark.parametrize("game", GAMES)
def test_water_slows_them(game):
    play = ScriptedPlay(game)
    who = play.add("Ann", pc=True)
    play.perform("hazard-water", None, [who], depth="wade")
    assert play.rules.summary(who).endswith(" 7 ft")
    play.given("1" if game == "scarterra" else "=20").perform("hazard-water", None, [who], depth="swim")
    assert play.rules.summary(who).endswith(" 15 ft")
    play.perform("hazard-water", None, [who], depth="out")
    assert play.rules.summary(who).endswith(" 30 ft")


def test_the_shipped_axes_clubs_spears_and_daggers_can_subdue():
    subduing = {weapon.name for weapon in gear.weapons() if weapon.subdual}
    assert subduing >= {"Knife", "Club", "Hatchet", "Fire axe", "Rebar spear"}


def test_starter_creatures_in_armor_fumble_on_its_die():
    sheets = {one.name: one.sheet for one in starter_bestiary(load_game("shatterlands"))}
    names = ("Tin rat", "Road raider", "Toll baron", "Graft colonel")
    assert [rule_tables.fumble_die(sheets[name]).pretty for name in names] == ["d4", "d8", "d12", "d16"]
