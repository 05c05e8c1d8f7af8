"""Rooms played in order, and the changes that are tried on them."""

import json
from contextlib import closing

import pytest
from msgspec.structs import replace

from judgescreen.cli import main
from judgescreen.core.engine.bot import Tactics
from judgescreen.core.model.adventure import Wandering
from judgescreen.core.model.encounter import Creature, Encounter, Group
from judgescreen.core.model.tables import Row, Table
from judgescreen.core.model.traps import Trap
from judgescreen.forecast import tuning
from judgescreen.forecast.crew import Crew, Order
from judgescreen.forecast.scenario import of_adventure, of_encounter
from judgescreen.forecast.simulation import Simulation
from judgescreen.forecast.tally import Tally
from judgescreen.forecast.verdicts import DANGEROUS, rank_of
from judgescreen.games.shatterlands.sheet import Sheet
from tests.forecast.test_simulation import fighter
from tests.support import SAMPLES, ScriptedPlay

POST = Group(creature=Creature(name="Post", sheet=Sheet(hp=1, max_hp=1, typed_ac=1, harmless=True)))


@pytest.fixture(scope="module")
def crew():
    with closing(Crew(2)) as crew:
        yield crew


def party(count=1, hp=1, level=0, **more):
    play = ScriptedPlay(read_from_book=("crit-i", "crit-iii", "fumbles"))
    for number in range(count):
        play.add(f"Hero {'ABCDEFGH'[number]}", fighter(hp, 30, level=level, **more), pc=True)
    return play


def trapped(text, count=1, **more):
    traps = (Trap(key="t", name="Blade", text=text),)
    return [Encounter(id=number, name=f"Room {number}", traps=traps, **more) for number in range(count)]


def played(scenario, count=1500):
    return Simulation(scenario, Tactics(), 1).run(count)


def test_the_dead_stay_dead_and_those_left_go_on():
    """Each room kills one with a chance of a half, so the number lost is binomial, and stops at two."""
    tally = played(of_adventure(party(2), trapped("DC 11 Ref or 1d6", 3)))
    assert [tally.share(one.reached) for one in tally.stages] == pytest.approx([1, 1, 0.75], abs=0.03)
    assert [tally.mean(one.alive) for one in tally.stages] == pytest.approx([1.5, 1, 0.625], abs=0.05)
    assert tally.share(tally.wins) == pytest.approx(0.5, abs=0.03)


@pytest.mark.parametrize(("rest", "wins"), [("none", 0), ("breather", 0), ("night", 20)])
def test_wounds_are_carried_and_a_night_heals_a_point(rest, wins):
    assert played(of_adventure(party(hp=4), trapped("2 damage", 2, rest=rest)), 20).wins == wins


def test_a_charge_that_is_used_is_gone_in_the_next_room():
    play = party(hp=1, level=1)
    play.add("Medic", fighter(99, level=1, special="medkit heals 1 (1 charge)"), pc=True)
    tally = played(of_adventure(play, trapped("1 damage to all", 2)), 600)
    assert tally.stages[0].lost == 0
    assert tally.share(tally.stages[1].lost) == pytest.approx(0.5, abs=0.06), "but for a Luck check of 10"
    assert tally.ran_out == {"Medic’s Medkit": 600}


def test_ammunition_is_carried():
    play = party(hp=9, level=1)
    play.scene.characters[0].sheet.weapons[0].rider = "3 arrows"
    rooms = [Encounter(id=number, name="Range", groups=(POST,)) for number in range(3)]
    assert list(played(of_adventure(play, rooms), 50).ran_out.values()) == [50]
    assert played(of_adventure(play, rooms[:1]), 50).ran_out.total() < 3


def test_wanderers_come_as_often_as_the_check_says():
    play = party()
    doom = Creature(name="Doom", sheet=replace(fighter(999, 30, "9", fearless=True), typed_ac=99))
    table = Table(
        key="strays",
        name="Strays",
        dice="1d2",
        rows=(Row(low=1, high=1, text="Wind"), Row(low=2, high=2, text="[Worse]")),
    )
    worse = Table(key="worse", name="Worse", dice="1d2", rows=(Row(low=1, high=2, text="2 dooms"),))
    play.library = replace(play.library, bestiary=(doom,), tables=(table, worse))
    rooms = [Encounter(id=number, name="Empty") for number in range(4)]
    tally = played(of_adventure(play, rooms, Wandering(chance=3, die=6, every=2, table="strays")))
    assert [tally.mean(one.alive) for one in tally.stages] == pytest.approx(
        [1, 0.75, 0.75, 0.5625], abs=0.035
    )


def test_how_many_must_set_out(crew):
    """Each dies with a chance of a half: one of four is kept 15 times in 16, and one of three only 7 in 8."""
    scenario = of_adventure(party(2), trapped("DC 11 Ref or 1d6 to all"))
    each, chance = tuning.mob_needed(crew, Order(scenario, Tactics(), 1, 2000), 2)
    assert (each, chance) == (4, pytest.approx(15 / 16, abs=0.02))


def test_the_power_that_does_the_harm_costs_the_most(crew):
    sheet = fighter(
        2, -30, fearless=True, typed_initiative=50, special="immune to cold, breath (9d6 fire to all)"
    )
    room = Encounter(name="Lair", groups=(Group(creature=Creature(name="Drake", sheet=sheet)), POST))
    *_, costs = tuning.costs(crew, Order(of_encounter(party(3, hp=6), room), Tactics(), 1, 100), room)
    assert {one.label: one.tally.wins for one in costs} == {
        "Without Drake": 100,
        "Without “breath” (Drake)": 100,
        "Without Post": 0,
        "Without “immune to cold” (Drake)": 0,
    }
    assert costs[-1].tally.wins == 0 and not sheet.powers.off


def test_what_is_offered_gives_the_verdict_when_it_is_played_anew(crew):
    play = party(4, hp=8, damage="1d6")
    rats = Group(creature=Creature(name="Rat", sheet=fighter(3, 0, "1d4", fearless=True)), count="3")
    room = Encounter(name="Nest", groups=(rats,))
    order = Order(of_encounter(play, room), Tactics(), 1, 500, Tally.is_settled)
    count, health = tuning.offers(crew, order, room, DANGEROUS)
    assert int(count.room.groups[0].count) > 3 and health.room.groups[0].health > (3,)
    for offer in (count, health):
        assert rank_of(played(of_encounter(play, offer.room), 500)) == DANGEROUS


def test_a_mixed_room_that_no_one_group_can_tame_is_offered_less_health_all_round(crew):
    kinds = [Creature(name=name, sheet=fighter(30, 0, "1d6", fearless=True)) for name in ("Ox", "Elk", "Yak")]
    room = Encounter(name="Herd", groups=tuple(Group(creature=one) for one in kinds))
    order = Order(of_encounter(party(3, hp=6, damage="1d6"), room), Tactics(), 1, 200)
    (offer,) = tuning.offers(crew, order, room, DANGEROUS)
    assert len({group.health for group in offer.room.groups}) == 1 and offer.label.startswith("All at")


MODULE = """The Mill

Area 1 - The yard: Mud and straw.
Posts (2): Init +0; Atk none; AC 1; hp 1; SV Fort +0, Ref +0, Will +0

Area 2 - The wheel: It turns.
Ogre: Init +9; Atk club +30 melee (50d6); AC 40; hp 900; SV Fort +0, Ref +0, Will +30

Area 3 - The loft: Sacks.
"""


def test_the_command_plays_a_modules_rooms_alike_with_any_number_of_workers(tmp_path, capsys):
    (tmp_path / "mill.txt").write_text(MODULE, encoding="utf-8")
    words = ["forecast", str(SAMPLES / "generator-characters.txt"), str(tmp_path / "mill.txt"), "--rooms"]
    results = []
    for workers in "12":
        assert main([*words, "--fights", "120", "--seed", "1", "--json", "--workers", workers]) == 0
        results.append(json.loads(capsys.readouterr().out) | {"seconds": 0})
    result = results[0]
    assert result == results[1]
    assert result["verdict"] == "Overwhelming" and result["wipe"] > 0.9
    reached = [(one["key"], one["reached"]) for one in result["rooms"]]
    assert reached == [("1", 1), ("2", 1), ("3", result["win"])]
    assert [round(one["alive"]) for one in result["rooms"]] == [2, 0, 0]
    assert main([*words[:2], words[1], "--rooms"]) == main([*words, "--workers", "0"]) == 1
