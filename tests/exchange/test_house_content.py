from random import Random

from judgescreen.demos import starter_bestiary
from judgescreen.games import load_game
from judgescreen.games.shatterlands import funnel, gear
from judgescreen.games.shatterlands.sheet import Sheet
from tests.support import ScriptedPlay

GAME = load_game("shatterlands")


def test_the_bestiary_spans_the_hit_dice_and_the_natures():
    creatures = starter_bestiary(GAME)
    ranks = [creature.sheet.rank for creature in creatures]
    assert len({creature.name for creature in creatures}) == 30 and min(ranks) < 1 and max(ranks) == 20
    assert {creature.sheet.nature for creature in creatures} == {"humanoid", "creature", "artificial"}
    for creature in creatures:
        GAME.check_sheet(creature.sheet)
        assert (
            "house" in creature.tags and creature.notes and creature.sheet.special and creature.sheet.weapons
        )


def test_gear_is_usable_and_not_shared():
    GAME.check_sheet(Sheet(weapons=list(gear.weapons())))
    gear.weapons()[0].state = "broken"
    assert gear.weapons()[0].state == "ready"
    assert {job.like for job in gear.occupations()} <= {weapon.name for weapon in gear.weapons()}
    assert {armor.category for armor in gear.armors()} == {"light", "medium", "heavy", "powered"}


def test_a_mob_is_rolled_in_order_without_asking():
    play = ScriptedPlay(players_roll="faces")
    mob = funnel.roll_mob(play, ["Ann", "Bo"], 4, Random(5))
    twin = Random(5)
    expected = [sum(int(twin.random() * 6) + 1 for _ in range(3)) for _ in range(6)]
    assert [score.maximum for score in mob[0].sheet.abilities.values()] == expected
    assert [who.player for who in mob] == ["Ann"] * 4 + ["Bo"] * 4
    assert len({who.name for who in mob}) == 8
    assert all(who.sheet.level == 0 and 1 <= who.sheet.hp <= 7 for who in mob)
