"""The demo: a battle for a pumping station, and a skirmish in its pump hall."""

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from judgescreen.core.engine.play import Play
from judgescreen.core.explore import rooms
from judgescreen.core.fight import conditions, joining, turns
from judgescreen.core.model.battle import Battle, Champion, Troops
from judgescreen.core.model.clock import DAY, HOUR
from judgescreen.core.model.combatant import Duration
from judgescreen.core.model.encounter import Encounter, Group
from judgescreen.core.model.scene import Showing
from judgescreen.core.model.traps import Trap
from judgescreen.games.wasteland.sheet import Fighter, Sheet
from judgescreen.resources import shipped


class _Demo(Struct):
    character: list[Fighter]
    trap: list[Trap]
    battle: Battle
    skills: dict[str, list[str]]
    """By name: the skills of the rounds already fought, and then this round's."""


def set_up_demo(play: Play[Sheet]) -> None:
    demo = msgspec.toml.decode(shipped("assets", "wasteland", "demo.toml").read_bytes(), type=_Demo)
    play.scene.clock = 2 * DAY + 6 * HOUR
    play.library = replace(play.library, name="The Last Pump")
    joining.add(play, demo.character)
    _skirmish(play, demo)
    _battle(play, demo)
    play.library = replace(play.library, encounters=(*play.library.encounters, *_later_encounters(play)))


def _skirmish(play: Play[Sheet], demo: _Demo) -> None:
    creatures = {creature.name: creature for creature in play.library.bestiary}
    encounter = Encounter(
        id=play.scene.new_id(),
        name="The pump hall",
        groups=(
            Group(creature=creatures["Toll reaver"], count="4"),
            Group(creature=creatures["Cinder dog"], count="3"),
            Group(creature=creatures["Sump lurker"], alias="Something in the water", hidden=True),
        ),
        traps=tuple(demo.trap),
        notes="The catwalk is 20 ft above a flooded sump. Running on it takes Moderate Athletics.",
        read_aloud="The great pump still turns. Under the catwalk, the black water turns the other way.",
    )
    play.library = replace(play.library, encounters=(encounter,))
    rooms.start_fight(play, encounter.id)
    turns.next_turn(play)
    while play.scene.actor is None or not play.scene.actor.pc:
        turns.next_turn(play)
    reaver = next(who for who in play.scene.fighters if who.name == "Toll reaver")
    conditions.inflict(play, reaver, "prone", Duration("rounds", 2))


def _battle(play: Play[Sheet], demo: _Demo) -> None:
    battle, new_id = demo.battle, play.scene.new_id
    creatures = {creature.name: creature for creature in play.library.bestiary}
    chief = creatures["Reaver chief"]
    battle.id = new_id()
    battle.ours.champions = [
        Champion(name=who.name, character=who.id, rating=who.sheet.survival_rating) for who in demo.character
    ]
    battle.theirs.champions = [
        Champion(name=chief.name, creature=chief.id, rating=chief.sheet.survival_rating)
    ]
    battle.theirs.troops = [
        Troops(name=name, count=count, rating=creatures[name].sheet.survival_rating)
        for name, count in (("Toll reaver", 12), ("Cinder dog", 6), ("Tithe walker", 1))
    ]
    for force in battle.forces:
        for troops in force.troops:
            troops.id = new_id()
        for champion in force.champions:
            champion.id = new_id()
            *champion.used, champion.skill = demo.skills[champion.name]
        force.rating = sum(one.rating for one in force.champions)
        force.rating += sum(one.rating * one.count for one in force.troops)
    play.scene.battle, play.scene.showing = battle, Showing("battle")
    play.log(f"{battle.name}: round {battle.round}", "heading")


def _later_encounters(play: Play[Sheet]) -> tuple[Encounter[Sheet], ...]:
    """An easy one and a deadly one."""
    creatures = {creature.name: creature for creature in play.library.bestiary}
    mast = Encounter(
        id=play.scene.new_id(),
        name="Under the radio mast",
        groups=(
            Group(creature=creatures["Scrap picker"], count="1d3+1"),
            Group(creature=creatures["Mast sniper"], alias="A glint, high up", hidden=True),
            Group(creature=creatures["Cinder dog"], count="2", arrives=3),
        ),
        notes="The shots bring dogs in round 3. The nest is 40 ft up, and the ladder takes Moderate Athletics.",
        read_aloud="The pickers stop sorting their heap, and every one of them takes care not to look up.",
    )
    gullet = Encounter(
        id=play.scene.new_id(),
        name="The hollow in the dunes",
        groups=(
            Group(creature=creatures["Dune gullet"], count="2"),
            Group(creature=creatures["Glass tick swarm"], count="4"),
        ),
        party_surprised=True,
        notes="Best avoided: Hard Perception sees the slope breathe. For anyone swallowed, use Breath in Hazards.",
        read_aloud="A water can lies at the bottom of a smooth bowl of sand. No tracks lead away from it.",
    )
    return mast, gullet
