"""The demo: toll collectors at a ford, in the second round."""

import msgspec
from msgspec.structs import replace

from judgescreen.core.engine.play import Play
from judgescreen.core.explore import rooms
from judgescreen.core.fight import attacks, conditions, joining, turns
from judgescreen.core.model.clock import DAY, HOUR
from judgescreen.core.model.combatant import Duration, Request
from judgescreen.core.model.encounter import Encounter, Group
from judgescreen.games.scarterra import harm, shields
from judgescreen.games.scarterra.sheet import Fighter, Sheet
from judgescreen.resources import shipped


def set_up_demo(play: Play[Sheet]) -> None:
    data = shipped("assets", "scarterra", "demo.toml").read_bytes()
    party = msgspec.toml.decode(data, type=dict[str, list[Fighter]])["character"]
    play.scene.clock = DAY + 17 * HOUR
    joining.add(play, party)
    encounters = _encounters(play)
    play.library = replace(
        play.library,
        name="The Alder Road",
        encounters=encounters,
        settings=replace(play.settings, pinned=("scarterra-complications",)),
    )
    rooms.start_fight(play, encounters[0].id)
    _first_round(play)


def _encounters(play: Play[Sheet]) -> tuple[Encounter[Sheet], ...]:
    """A fair fight, a deadly one and an easy one."""
    creatures = {creature.name: creature for creature in play.library.bestiary}
    ford = Encounter(
        id=play.scene.new_id(),
        name="The toll at Alder Ford",
        groups=(
            Group(creature=creatures["Ford bandit"], count="2"),
            Group(creature=creatures["Bandit reeve"]),
            Group(creature=creatures["Millstone ogre"]),
            Group(creature=creatures["Thistle imp"], alias="A rustle in the reeds", hidden=True),
        ),
        notes="The stepping stones are slick: Dexterity + Athletics, difficulty 7, or fall prone.",
        read_aloud="A chain hangs across the ford. What you took for the toll house stands up.",
    )
    barrow = Encounter(
        id=play.scene.new_id(),
        name="The unlit barrow",
        groups=(
            Group(creature=creatures["Barrow warden"], count="2"),
            Group(creature=creatures["Slateback"], count="3"),
        ),
        notes="The wardens snuff any flame in the first round, and everyone else then fights blind.",
    )
    hedge = Encounter(
        id=play.scene.new_id(),
        name="Arrows from the hedge",
        groups=(
            Group(creature=creatures["Hedge poacher"], count="1d2"),
            Group(creature=creatures["Ford bandit"], arrives=2),
        ),
        party_surprised=True,
        notes="Whoever leads may see the snare first: Perception + Alertness, difficulty 7.",
        read_aloud="The lane narrows between two hedges, and the birds in both have gone quiet.",
    )
    return ford, barrow, hedge


def _first_round(play: Play[Sheet]) -> None:
    people = {who.label: who for who in play.scene.fighters}
    hero, reeve = people["Hesper"], people["Bandit reeve"]
    turns.next_turn(play)
    harm.wound(play, hero, 2, "lethal")
    harm.wound(play, hero, 2, "bashing")
    shields.dent(play, hero, 2)
    shields.dent(play, reeve, 4)
    harm.wound(play, people["Ford bandit 1"], 2, "lethal")
    attacks.attack(play, Request("attack", people["Wren"].id, (people["Millstone ogre"].id,)))
    while play.fight.round < 2 or play.scene.actor is not hero:
        turns.next_turn(play)
    conditions.inflict(play, people["Ford bandit 2"], "prone")
    conditions.inflict(play, people["Tamsin"], "blinded", Duration("rounds", 2))
    hero.last_attack = Request("attack", hero.id, (reeve.id,), {"weapon": "0", "situation": ["flank"]})
