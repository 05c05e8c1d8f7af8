"""Spread, stray shots, grenades, throws and pins, where another rule bears on them."""

import pytest

from judgescreen.core.fight import roster
from judgescreen.core.fight.conditions import inflict
from judgescreen.games.shatterlands import abilities
from tests.games.shatterlands.cast import RIFLE, SHOTGUN, begin, foe, hero
from tests.support import ScriptedPlay

BOMB = {"name": "Bomb", "kind": "grenade", "damage": "1d6"}


def test_spread_leaves_the_first_targets_cover_and_posture_with_them(play):
    who, first, second = hero(play, weapon=SHOTGUN), foe(play), foe(play)
    inflict(play, first, "prone")
    picks = {"range": "medium", "situation": ["cover"]}
    assert play.preview("attack", who, [first, second], **picks).rows == [
        ("Raider 2", "d20 − 2 against AC 13", 0.3)
    ]
    play.given(15, 4).perform("attack", who, [first, second], **picks)
    assert (first.sheet.hp, second.sheet.hp) == (20, 16)


def test_spread_gives_the_second_target_their_own(play):
    who, first, second = hero(play, weapon=SHOTGUN), foe(play), foe(play)
    inflict(play, second, "prone")
    picks = {"range": "medium", "spread-situation": ["cover"]}
    play.given(18, 1).perform("attack", who, [first, second], **picks)
    play.given(19, 1, 4).perform("attack", who, [first, second], **picks)
    play.given("h", 1, "Miss").perform("attack", who, [first, second], **picks)
    play.given("m").perform("attack", who, [first, second], **picks)
    assert (first.sheet.hp, second.sheet.hp) == (17, 16)


@pytest.mark.parametrize(("bonus", "script", "left"), [(15, [1], 20), (-15, [20, 3], 17)])
def test_a_stray_shot_misses_on_a_1_and_hits_on_a_20(play, bonus, script, left):
    who, ally = hero(play, weapon=RIFLE, attack_bonus=bonus), hero(play, "Ally")
    play.given(2, 50, *script).perform("attack", who, [foe(play, ac=30)], situation=["into-melee"])
    assert ally.sheet.hp == left


@pytest.mark.parametrize(("share", "left"), [("half", [19, 19]), ("none", [19, 20])])
def test_a_grenade_that_hits_deals_at_least_1(play, share, left):
    foes = [foe(play), foe(play)]
    play.given(15, 1, 20, 20).perform("attack", hero(play, weapon=BOMB), foes, saved=share)
    assert [who.sheet.hp for who in foes] == left


def test_the_bound_cannot_dive_from_a_grenade(play):
    target = foe(play)
    inflict(play, target, "helpless")
    play.given(15, 6).perform("attack", hero(play, weapon=BOMB), [target])
    assert target.sheet.hp == 14


@pytest.mark.parametrize(("feet", "warning"), [(30, ""), (31, "Even a heave takes Hero’s throw only 30 ft.")])
def test_a_throw_past_a_heaves_reach_is_warned_of(play, feet, warning):
    who = hero(play, weapon=BOMB, strength=3)
    assert play.preview("attack", who, [foe(play)], range="feet", feet=feet).warning == warning


@pytest.mark.parametrize(("ruling", "tables"), [("levelled", ("I", "III")), ("everyone", ("FI", "FIII"))])
def test_who_crits_on_the_firearm_tables(ruling, tables):
    play = ScriptedPlay(house={"gun-crits": ruling})
    peasant, raider = hero(play, level=0, weapon=RIFLE), foe(play, weapon=RIFLE)
    for attacker, target, table in zip((peasant, raider), (raider, peasant), tables, strict=True):
        play.given(20, 1, 1, "Skip").perform("attack", attacker, [target])
        assert f"Crit table {table}," in play.text


@pytest.mark.parametrize(
    "befalls",
    [
        lambda play, holder: play.perform("withdraw", holder, foes=[], then="flees"),
        lambda play, holder: roster.set_state(play, [holder.id], "fled"),
        lambda play, holder: roster.set_state(play, [holder.id], "dead"),
        lambda play, holder: roster.remove(play, [holder.id]),
        lambda play, holder: inflict(play, holder, "helpless"),
        lambda play, holder: abilities.lose(play, holder, "strength", 10),
    ],
)
def test_a_pin_ends_with_its_holders_grip_and_another_holders_stands(play, befalls):
    who, first, second = hero(play), foe(play), foe(play)
    for holder in (first, second):
        play.given(20, 1).perform("attack", holder, [who], weapon="grapple")
    befalls(play, second)
    assert [one.source for one in who.conditions] == [first.id]
    befalls(play, first)
    assert not who.conditions


def test_the_unconscious_are_pinned_with_no_roll(play):
    who, raider = hero(play), foe(play)
    play.rules.damage(play, raider, 20, "subdual")
    assert play.preview("attack", who, [raider], weapon="grapple").chance == 1
    play.perform("attack", who, [raider], weapon="grapple")
    assert raider.has("pinned")


def test_a_surprised_foe_gets_no_parting_blow(play):
    who, ready, surprised = hero(play), foe(play), foe(play)
    roster.set_surprised(play, [surprised.id], True)
    begin(play)
    assert [row[0] for row in play.preview("withdraw", who, [ready, surprised]).rows] == ["Raider"]
