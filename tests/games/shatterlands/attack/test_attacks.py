from collections import Counter
from itertools import product

import pytest

from judgescreen.core.engine.questions import Answer, Burn
from judgescreen.core.fight import turns
from judgescreen.core.fight.conditions import add_condition, inflict
from judgescreen.core.model.combatant import Condition
from judgescreen.core.model.tables import Effect, Row
from judgescreen.errors import Refusal
from judgescreen.games.shatterlands import rule_tables, stats
from judgescreen.games.shatterlands.sheet import Sheet, Weapon
from tests.games.shatterlands.cast import RIFLE, SHOTGUN, begin, foe, hero, own_table
from tests.support import ScriptedPlay

GRENADE = {"name": "Grenade", "kind": "grenade"}
ROCK = {"name": "Rock", "kind": "thrown"}


class Scripted(ScriptedPlay):
    """Once the script runs out, every die shows 1 and every choice is the last."""

    def _answer(self, question, roll=False):
        if self.script:
            return super()._answer(question, roll)
        return Answer(faces=(1,) * len(question.dice.sides), value=len(question.options) - 1)


@pytest.mark.parametrize(
    ("sheet", "ac", "picks", "dice"),
    [
        ({}, 13, {}, [20]),
        ({}, 30, {}, [20]),
        ({"attack_bonus": 15}, 5, {}, [20]),
        ({"action_dice": ["d24+1"]}, 18, {"situation": ["cover"]}, [24]),
        ({"action_dice": ["d30"]}, 25, {}, [30]),
        ({"threat": 18}, 25, {}, [20]),
        ({"threat": 14}, 17, {"situation": ["untrained"]}, [16]),
        ({"weapon": RIFLE}, 9, {"range": "long", "fire": "auto"}, [14]),
        ({"weapon": {"name": "Relic", "bonus_die": "d4"}}, 15, {}, [20, 4]),
        ({"weapon": ROCK, "strength": 13}, 8, {"range": "heave"}, [20, 14]),
    ],
)
def test_the_odds_shown_equal_an_enumeration_of_the_attack(sheet, ac, picks, dice):
    verdicts = Counter()
    outcomes = list(product(*(range(1, sides + 1) for sides in dice)))
    for faces in outcomes:
        play = Scripted()
        attacker, target = hero(play, **sheet), foe(play, ac=ac)
        preview = play.preview("attack", attacker, [target], **picks)
        falls_short = picks.get("range") == "heave" and faces[0] + 1 < 12
        play.given(*faces[: 1 if falls_short else None]).perform("attack", attacker, [target], **picks)
        verdicts.update(
            hit=target.sheet.hp < 20, crit="Crit table" in play.text, fumble="Fumble" in play.text
        )
    hit, crit, fumble = (verdicts[key] / len(outcomes) for key in ("hit", "crit", "fumble"))
    assert preview.chance == pytest.approx(hit)
    assert preview.other_odds == f"{crit:.0%} crit · {fumble:.0%} fumble"


@pytest.mark.parametrize(
    ("situation", "melee", "missile"),
    [
        ("invisible", "d20 + 2", "d20"),
        ("higher", "d20 + 1", "d20"),
        ("squeezing", "d16", "d16"),
        ("entangled", "d16", "d16"),
        ("untrained", "d16", "d16"),
        ("into-melee", "d20", "d20 − 1"),
        ("cover", "d20 − 2", "d20 − 2"),
        ("blinded", "d20 + 2", "d20 + 2"),
        ("target-entangled", "d24", "d24"),
        ("helpless", "d24", "d24"),
        ("prone", "d20 + 2", "d20 − 2"),
    ],
)
def test_each_row_applies_once_whether_picked_or_a_condition(play, situation, melee, missile):
    attackers, target = [hero(play), hero(play, weapon=RIFLE)], foe(play)

    def rolls(*picked):
        return [play.preview("attack", who, [target], situation=list(picked)).headline for who in attackers]

    assert rolls(situation) == [melee, missile]
    if (key := situation.removeprefix("target-")) in play.rules.conditions:
        for who in attackers if situation in ("invisible", "entangled") else [target]:
            inflict(play, who, key)
        assert rolls() == rolls(situation) == [melee, missile]


@pytest.mark.parametrize(
    ("condition", "roll", "speed", "reflex", "will", "skill"),
    [
        ("blinded", "d20 − 4", 15, "d20", "d20", "d20"),
        ("dazed", "d20 − 2", 30, "d20 − 2", "d20 − 2", "d20 − 2"),
        ("entangled", "d16", 0, "d20", "d20", "d20"),
        ("exhausted", "d16", 15, "d16", "d20", "d16"),
        ("fear", "d16", 30, "d20", "d20", "d16"),
        ("slowed", "d20 − 2", 15, "d20", "d20", "d20"),
        ("shock", "d20 − 4", 30, "d20 − 4", "d20 − 4", "d20 − 4"),
    ],
)
def test_what_conditions_do(play, condition, roll, speed, reflex, will, skill):
    who = hero(play)
    inflict(play, who, condition)
    assert (play.preview("attack", who, [foe(play)]).headline, stats.speed(who)) == (roll, speed)
    assert [play.preview("save", None, [who], save=save).headline for save in ("ref", "will")] == [
        reflex,
        will,
    ]
    assert play.preview("skill", None, [who], ability="strength").headline == skill


def test_the_judges_own_condition_counts(play):
    who = hero(play)
    add_condition(play, who, Condition(key="own:hexed", name="Hexed", penalty=3, defence_loss=2, damage="2"))
    assert (play.preview("attack", who, [foe(play)]).sources, stats.armor_class(who)) == ("−3 Hexed", 8)
    begin(play)
    assert who.sheet.hp == 18


def test_flat_entangled_and_dazed_damage_are_settings():
    play = ScriptedPlay(house={"entangled": "flat", "all-rolls": "damage"})
    who, target = hero(play), foe(play)
    inflict(play, who, "entangled"), inflict(play, target, "entangled"), inflict(play, who, "dazed")
    preview = play.preview("attack", who, [target])
    assert (preview.headline, preview.aim) == ("d20 − 4", "against AC 11, needs 15+")
    play.given(15, 5).perform("attack", who, [target])
    assert target.sheet.hp == 17


@pytest.mark.parametrize(("feet", "roll"), [(100, "d20"), (101, "d20 − 2"), (300, "d20 − 2"), (600, "d16")])
def test_range_from_a_distance(play, feet, roll):
    who, target = hero(play, weapon=RIFLE), foe(play)
    assert play.preview("attack", who, [target], range="feet", feet=feet).headline == roll
    with pytest.raises(Refusal, match="600 ft at most"):
        play.preview("attack", who, [target], range="feet", feet=601)


@pytest.mark.parametrize(
    ("picks", "face", "damage"),
    [
        ({"range": "point-blank"}, 10, 10),
        ({"range": "long"}, 7, 3),
        ({"range": "long"}, 1, 1),
        ({"range": "long", "ammo": "slug"}, 7, 7),
        ({"ammo": "exotic", "shell": "1d12"}, 12, 12),
    ],
)
def test_shotgun_damage(play, picks, face, damage):
    target = foe(play)
    play.given(15, face).perform("attack", hero(play, weapon=SHOTGUN), [target], **picks)
    assert target.sheet.hp == 20 - damage


def test_spread_is_one_roll_against_each_ac(play):
    who, first, second = hero(play, weapon=SHOTGUN), foe(play, ac=15), foe(play, ac=10)
    play.given(14, 5).perform("attack", who, [first, second], range="medium")
    play.given(17, 1, 2).perform("attack", who, [first, second], range="medium")
    play.given(17, 3).perform("attack", who, [first, second], range="medium", ammo="slug")
    assert (first.sheet.hp, second.sheet.hp) == (16, 13)
    assert play.preview("attack", who, [first], situation=["one-handed"]).headline == "d20 − 2"


def test_friendly_fire_cannot_crit(play):
    who, ally, other, target = hero(play, weapon=RIFLE), hero(play, "Ally"), hero(play, "Other"), foe(play)
    play.given(5, 51).perform("attack", who, [target], situation=["into-melee"])
    play.given(5, 50, 1, 20, 6).perform("attack", who, [target], situation=["into-melee"])
    assert (ally.sheet.hp, other.sheet.hp, target.sheet.hp) == (14, 20, 20)


def test_a_charge_is_not_remembered_and_costs_ac_until_the_next_turn(play):
    who, target = hero(play), foe(play)
    begin(play)
    play.given(13, 1).perform("attack", who, [target], situation=["charge", "cover"])
    assert (target.sheet.hp, stats.armor_class(who)) == (19, 8)
    assert who.last_attack.picks["situation"] == ["cover"]
    turns.next_round(play)
    assert stats.armor_class(who) == 10


def test_grappling_pinning_and_escape(play):
    who, friend, brute = hero(play, strength=16, agility=13), hero(play, "Friend"), foe(play, hit_dice="3d8")
    preview = play.preview("attack", who, [brute], weapon="grapple", size="-4")
    assert preview.chance == pytest.approx(sum(a + 2 > b + 7 for a in range(20) for b in range(20)) / 400)
    play.given(11, 10).perform("attack", who, [brute], weapon="grapple")
    assert not brute.has("pinned")
    play.given(12, 10).perform("attack", who, [brute], weapon="grapple")
    play.given(2, 50, 4).perform("attack", friend, [brute])
    assert (brute.has("pinned"), who.sheet.hp) == (True, 16)
    play.given(10, 10).perform("escape", brute)
    assert not brute.has("pinned")


def test_subdual_steps_down_and_knocks_out_and_a_hit_does_at_least_one(play):
    weak, target = hero(play, strength=3), foe(play, hp=3)
    play.given(19, 1).perform("attack", weak, [target], weapon="unarmed")
    assert (play.exchanges[-1][0].dice.sides, target.sheet.hp) == ((3,), 2)
    play.given(19, 5).perform("attack", weak, [target], situation=["subdual"])
    assert (play.exchanges[-1][0].dice.sides, target.state, target.has("unconscious")) == ((5,), "down", True)


def test_a_deed_die_adds_to_both_rolls(play):
    who, target = hero(play, weapon={"name": "Relic", "bonus_die": "d4", "bonus_die_damage": True}), foe(play)
    play.given(10, 3, 2).perform("attack", who, [target])
    assert target.sheet.hp == 15


def test_luck_changes_totals_and_never_naturals(play):
    who, target = hero(play), foe(play)
    play.given(Answer(faces=(18,), burn=Burn(2, who.id)), 3).perform("attack", who, [target])
    assert "= 20: hit" in play.text


def test_verdicts_and_totals_stand_in_for_the_die(play):
    who, target = hero(play), foe(play)
    play.given("h", 3).perform("attack", who, [target])
    play.given("=12").perform("attack", who, [target])
    play.given("c", 3, 1, "Skip").perform("attack", who, [target])
    assert target.sheet.hp == 14


def test_battle_rage(play):
    who, target = hero(play, luck=13), foe(play, hp=40)
    inflict(play, who, "battle-rage")
    play.given(20, 3, 2, "Skip", 2, "Intelligence", 7, 8).perform("attack", who, [target])
    assert (target.sheet.hp, who.sheet.score("intelligence")) == (22, 8)
    assert "Crit table I, d4: 2 + 1 = 3" in play.text


@pytest.mark.parametrize(
    ("sheet", "kind", "table", "die"),
    [
        ({"level": 0}, "melee", "I", "d4"),
        ({"level": 3, "crit_table": "III", "crit_die": "d12"}, "shotgun", "FIII", "d12"),
        ({"level": 0}, "grenade", "I", "d4"),
        ({"level": 0}, "firearm", "I", "d4"),
        ({"level": 1}, "grenade", "G", "d4"),
        ({"hit_dice": "1d8", "crit_table": "II"}, "firearm", "II", "d6"),
        ({"hit_dice": "1/2d6"}, "melee", "III", "d4"),
        ({"hit_dice": "14d8"}, "firearm", "V", "2d10"),
        ({"hit_dice": "25d8", "nature": "artificial"}, "firearm", "A", "d12"),
    ],
)
def test_which_crit_table(play, sheet, kind, table, die):
    name, dice = rule_tables.crit_table(Sheet(**sheet), Weapon(name="", kind=kind))
    assert (name, dice.pretty) == (table, die)
    assert play.table(f"crit-{name.lower()}").rows


def test_a_judges_table_may_have_gaps_bad_dice_and_bare_rows(play):
    who, target = hero(play), foe(play, hp=50)
    rows = (
        Row(low=9, high=9, text="Bare"),
        Row(low=1, high=1, text="Typo", effects=(Effect(kind="damage", dice="2dd"),)),
    )
    own_table(play, "crit-i", rows=rows)
    play.given(20, 1, 3, "Apply", 5).perform("attack", who, [target])
    play.given(20, 1, 3, "Next higher", "Apply", 7).perform("attack", who, [target])
    assert target.sheet.hp == 36


def test_reading_from_the_book_gives_only_the_total():
    play = ScriptedPlay(read_from_book=("crit-i", "fumbles"))
    who, target = hero(play), foe(play)
    play.given(20, 1, 3, 4).perform("attack", who, [target])
    play.given(1, 2).perform("attack", who, [target])
    assert (target.sheet.hp, play.scene.reminders[-1].text) == (15, "Hero: read 2 in your book")


def test_a_jam_is_cleared_with_an_action(play):
    who, target = hero(play, weapon=RIFLE), foe(play)
    own_table(play, "fumbles-firearms", Effect(kind="jam"), Effect(kind="hit_self", save="ref", dc=10))
    play.given(1, 2, "Apply", 9, 4).perform("attack", who, [target])
    assert (play.preview("attack", who, [target]).warning, who.sheet.hp) == ("Rifle is jammed.", 16)
    play.perform("ready-weapon", who)
    assert who.sheet.weapon.state == "ready"


def test_a_hit_leads_on_to_its_riders_save(play):
    victim = hero(play)
    drone = foe(play, weapon={"name": "Siren", "damage": "", "rider": "DC 12 Will save or dazed 1d4 rounds"})
    play.given(15, 11, 3).perform("attack", drone, [victim])
    assert (victim.sheet.hp, victim.condition("dazed").duration.count) == (20, 3)


@pytest.mark.parametrize(("nature", "state"), [("humanoid", "dropped"), ("creature", "ready")])
def test_a_beast_cannot_drop_its_weapon(play, nature, state):
    fumbler = foe(play, nature=nature)
    own_table(play, "fumbles", Effect(kind="drop"))
    play.given(1, 2, "Apply").perform("attack", fumbler, [hero(play)])
    assert fumbler.sheet.weapon.state == state
