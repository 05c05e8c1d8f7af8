import pytest
from msgspec.structs import replace

from judgescreen.core.fight import fights, roster
from judgescreen.core.fight.conditions import cure, inflict
from judgescreen.core.fight.passing_time import pass_time
from judgescreen.core.model.clock import HOUR, MINUTE
from judgescreen.errors import Refusal
from judgescreen.games.shatterlands import abilities, harm, stats
from tests.games.shatterlands.cast import begin, foe, hero, own_table, press
from tests.support import ScriptedPlay

BOMB = {"name": "Bomb", "kind": "grenade", "damage": "2d6"}


@pytest.fixture
def crowd(play):
    return hero(play, weapon=BOMB), [foe(play, name) for name in ("Ash", "Bur", "Cob")]


def hit_points(people):
    return [who.sheet.hp for who in people]


@pytest.mark.parametrize(("share", "left"), [("half", 16), ("none", 20), ("full", 11)])
def test_a_grenade_rolls_damage_once_and_a_save_each(play, crowd, share, left):
    thrower, foes = crowd
    play.given(13, 4, 5, 11, 12).perform("attack", thrower, foes[:2], saved=share)
    assert hit_points(foes) == [11, left, 20]


@pytest.mark.parametrize(
    ("script", "left"),
    [(["Nobody"], [20, 20]), (["All but", 3, 3, 1], [20, 14]), (["All of", 3, 3, 1, 1], [14, 14])],
)
def test_the_judge_says_whom_a_stray_grenade_catches(play, crowd, script, left):
    thrower, foes = crowd
    play.given(12, *script).perform("attack", thrower, foes[:2])
    assert hit_points(foes[:2]) == left


def test_a_failed_heave_still_explodes(play, crowd):
    thrower, foes = crowd
    play.given(11, 2, "Ash", 1, 1, 1).perform("attack", thrower, foes[:1], range="heave")
    assert "10 ft short" in play.text
    assert foes[0].sheet.hp == 18


def test_a_grenades_crit_is_for_its_target_and_its_rider_for_all(play, crowd):
    thrower, foes = crowd
    thrower.sheet.weapons[0].rider = "DC 12 Ref or burning"
    own_table(play, "crit-g")
    play.given(20, 2, 2, 1, 1, 1, "Apply", 5, 12, 11).perform("attack", thrower, foes[:2])
    assert hit_points(foes) == [11, 16, 20]
    assert [who.has("burning") for who in foes] == [False, True, False]


@pytest.mark.parametrize(
    ("ruling", "ac", "against", "own"), [("dice", 10, "d24", "d16"), ("flat", 8, "d20", "d20 − 2")]
)
def test_entangled_is_the_same_in_the_roster_the_attack_and_the_chip(ruling, ac, against, own):
    play = ScriptedPlay(house={"entangled": ruling})
    kara, raider = hero(play, agility=16), foe(play)
    picked = play.preview("attack", raider, [kara], situation=["target-entangled"])
    inflict(play, kara, "entangled")
    inflict(play, kara, "entangled")
    other = "flat" if ruling == "dice" else "dice"
    play.library = replace(play.library, settings=replace(play.settings, house={"entangled": other}))
    for preview in (picked, play.preview("attack", raider, [kara])):
        assert (preview.headline, preview.aim.split(",")[0]) == (against, f"against AC {ac}")
    assert play.rules.defence(kara) == f"AC {ac}"
    assert play.preview("attack", kara, [raider]).headline == own
    cure(play, kara, "entangled")
    assert stats.armor_class(kara) == 12


@pytest.mark.parametrize(("agility", "ac"), [(16, 10), (5, 8)])
def test_the_helpless_chip_takes_a_bonus_and_leaves_a_penalty(play, agility, ac):
    preview = play.preview("attack", foe(play), [hero(play, agility=agility)], situation=["helpless"])
    assert preview.aim.startswith(f"against AC {ac},")


@pytest.mark.parametrize(("die", "crit"), [("d16", "0%"), ("d20", "30%"), ("d24", "42%")])
def test_a_wide_threat_range_needs_a_d20_or_more(play, die, crit):
    beast = foe(play, threat=15, action_dice=[die])
    assert play.preview("attack", beast, [hero(play)]).other_odds.startswith(f"{crit} crit")


def test_someone_marked_dead_can_be_recovered_within_the_hour(play):
    vex, _ = hero(play, "Vex"), foe(play)
    begin(play)
    inflict(play, vex, "concentrating")
    roster.set_state(play, [vex.id], "dead")
    fights.end_fight(play)
    press(play.given(10, 1), "Recover the body")
    assert (vex.state, vex.sheet.hp, [one.key for one in vex.conditions]) == ("up", 1, ["shock"])


def test_the_hour_runs_for_someone_marked_dead(play):
    vex = hero(play, "Vex")
    roster.set_state(play, [vex.id], "dead")
    pass_time(play, HOUR)
    assert play.preview("recover-body", targets=[vex]).rows
    pass_time(play, MINUTE)
    with pytest.raises(Refusal, match="hour is past"):
        play.preview("recover-body", targets=[vex])


def test_a_second_death_has_its_own_luck_check(play):
    vex = hero(play, "Vex")
    harm.die(play, vex)
    play.given(20).perform("recover-body", targets=[vex])
    roster.set_state(play, [vex.id], "up")
    roster.set_state(play, [vex.id], "dead")
    assert play.preview("recover-body", targets=[vex]).rows


def test_overtyped_hit_points_give_no_stamina(play):
    vex = hero(play, "Vex")
    abilities.lose(play, vex, "stamina", 10)
    play.rules.overtype_health(vex, "5")
    assert (vex.state, vex.sheet.hp, vex.sheet.score("stamina")) == ("down", 5, 0)


def test_overtyping_zero_kills_nobody_but_the_next_blow_does(play):
    raider = foe(play)
    play.rules.overtype_health(raider, "0")
    assert raider.state == "up"
    harm.wound(play, raider, 1)
    assert raider.state == "dead"


def test_nobody_wrestles_a_holder_who_was_marked_dead(play):
    vex, raider = hero(play, "Vex"), foe(play)
    inflict(play, vex, "pinned").source = raider.id
    roster.set_state(play, [raider.id], "dead")
    assert not vex.has("pinned")
