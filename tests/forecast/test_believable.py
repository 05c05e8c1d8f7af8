"""Rescues, what follows a victory, retreat, and what the verdict owns up to."""

import pytest

from judgescreen.core.engine.bot import Tactics
from judgescreen.core.fight import turns
from judgescreen.core.model.encounter import Creature, Encounter, Group
from judgescreen.core.model.traps import Trap
from judgescreen.forecast.assumptions import assumptions_of
from judgescreen.forecast.scenario import of_encounter, of_fight
from judgescreen.forecast.simulation import Simulation
from judgescreen.forecast.tally import Tally
from judgescreen.forecast.verdicts import verdict
from judgescreen.games.shatterlands import harm
from judgescreen.games.shatterlands.sheet import Score, Sheet, Weapon
from tests.forecast.test_simulation import fighter
from tests.support import ScriptedPlay

PLAIN = ("crit-i", "crit-ii", "crit-iii", "fumbles")


def one_down(kit="", fallen=1):
    """The last foe is harmless and about to fall, and friends with 8 Luck have just begun to bleed out."""
    play = ScriptedPlay(read_from_book=PLAIN)
    play.add("Ash", fighter(20, 30, level=3, special=kit), pc=True)
    scores = {"luck": Score(8, 8)}
    friends = [
        play.add(f"Bo{n}", fighter(5, level=3, abilities=dict(scores)), pc=True) for n in range(fallen)
    ]
    play.add("Post", Sheet(hp=1, max_hp=1, harmless=True))
    turns.next_turn(play.given(20, *[1] * (fallen + 1)))
    for who in friends:
        harm.drop(play, who)
    return of_fight(play)


@pytest.mark.parametrize(
    ("kit", "rescues", "death"),
    [
        ("", "healers", 0.6),
        ("", "always", 0),
        ("medkit heals 1d6 (1 charge)", "healers", 0),
        ("medkit heals 1d6 (1 charge)", "never", 0.6),
    ],
)
def test_whoever_is_not_healed_after_a_victory_dies_unless_their_luck_check_finds_them_alive(
    kit, rescues, death
):
    scenario = one_down(kit)
    tally = Simulation(scenario, Tactics(rescues=rescues), 1).run(1200)
    assert tally.share(tally.deaths) == pytest.approx(death, abs=0.04)
    assert tally.wins == 1200 and tally.down == 1
    assert assumptions_of(scenario).no_healer == (not kit)


def test_one_charge_saves_one():
    tally = Simulation(one_down("medkit heals 1d6 (1 charge)", fallen=2), Tactics(), 1).run(1200)
    assert tally.dead == pytest.approx(0.6, abs=0.04)


def test_a_healed_party_does_not_get_its_luck_back():
    play = ScriptedPlay()
    ash = play.add(
        "Ash", fighter(9, level=1, abilities={"luck": Score(4, 12), "strength": Score(4, 12)}), pc=True
    )
    ash.sheet.hp = 2
    sheet = of_encounter(play, Encounter(name="Empty"), healed=True).play().scene.people[ash.id].sheet
    assert (sheet.hp, sheet.score("strength"), sheet.score("luck")) == (9, 12, 4)


@pytest.mark.parametrize(("kind", "escapes"), [("melee", 0.5), ("missile", 1)])
def test_a_retreat_draws_a_free_attack_from_a_foe_in_melee(kind, escapes):
    """The ogre goes first, hits on 11 or more, and kills with any hit. So half are dead before they can run."""
    play = ScriptedPlay(read_from_book=PLAIN)
    play.add("Ash", fighter(8, level=0), pc=True).sheet.hp = 1
    weapons = [Weapon(name="Club", damage="9", kind=kind)]
    play.add("Ogre", Sheet(hp=99, max_hp=99, typed_initiative=50, weapons=weapons))
    tally = Simulation(of_fight(play), Tactics(retreats=True), 1).run(2000)
    assert tally.share(tally.retreats) == pytest.approx(0.5 * escapes, abs=0.03)
    assert tally.losses == 2000 and tally.deaths == 2000 - tally.retreats


def test_a_fight_that_nobody_survives_is_a_loss():
    play = ScriptedPlay(read_from_book=PLAIN)
    play.add("Ash", fighter(1, 30, level=0), pc=True)
    play.add("Bomb", Sheet(hp=1, max_hp=1, harmless=True, special="bursts when slain (9d6 to all)"))
    tally = Simulation(of_fight(play), Tactics(), 1).run(50)
    assert tally.losses == tally.wipes == 50


@pytest.mark.parametrize(
    ("special", "trap", "at_least"),
    [
        ("hoards brass", "", False),
        ("breath (2d6 fire, DC 12 Ref for half)", "", False),
        ("its song ages listeners 2d6 years", "", True),
        ("lures the unwary to the edge on a failed DC14 test of nerve", "", True),
        ("", "DC 13 Ref or 2d6", False),
        ("", "floods the room 1d4 feet deeper each time it is touched", True),
    ],
)
def test_only_dice_or_a_dc_that_is_left_out_makes_it_at_least(special, trap, at_least):
    play = ScriptedPlay()
    play.add("Ash", fighter(8, level=1), pc=True)
    room = Encounter(
        name="Hall",
        groups=(Group(creature=Creature(name="Idol", sheet=fighter(3, special=special))),),
        traps=(Trap(key="t", name="Sluice", text=trap),) * bool(trap),
    )
    assert assumptions_of(of_encounter(play, room)).at_least == at_least


def test_nothing_is_worse_than_overwhelming():
    assert verdict(Tally(fights=100, losses=100, wipes=100, deaths=100), at_least=True).word == "Overwhelming"
