"""What the Judge reads of a battle: its odds, its chart and its summary."""

from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from judgescreen.battle import champions
from judgescreen.battle.odds import BattleOdds, Edge, edge_of, round_odds
from judgescreen.battle.outlook import Outlook
from judgescreen.core.engine.play import World
from judgescreen.core.model.battle import Battle, Force
from judgescreen.core.model.words import plural

ASSUMED = (
    "The chance counts Health checks, the steps and the people that they cost, and skills turning from new to "
    "repeated. It assumes that everyone takes the suggested skill in later rounds."
)

_latest: dict[bytes, BattleOdds] = {}
"""The odds last worked out, by everything that they depend on: after one action, four places ask for them."""


class ChartPoint(NamedTuple):
    round: int
    ours: int
    theirs: int
    chance: float


class Summary(NamedTuple):
    title: str
    text: str
    lines: tuple[str, ...]
    """One for each character."""


def _contribution(world: World, force: Force) -> tuple[int, list[float]]:
    """This round's flat bonus, and the chances of the checks that may still add to it."""
    acting = champions.acting(world, force) if force.typed_successes is None else []
    open_checks = [champions.odds_of(world, one, one.skill).success for one in acting if one.passed is None]
    return sum(modifier.value for modifier in champions.roll_modifiers(world, force)), open_checks


def expected_bonus(world: World, force: Force) -> float:
    """The bonus that the side can expect on this round's battle roll."""
    flat, open_checks = _contribution(world, force)
    return flat + sum(open_checks)


def _edge(world: World, battle: Battle) -> Edge:
    (ours, our_checks), (theirs, their_checks) = (_contribution(world, force) for force in battle.forces)
    return edge_of(ours - theirs, our_checks, their_checks)


def chances(world: World, battle: Battle) -> BattleOdds:
    """Of a battle that has begun. Checks already settled this round count as they fell."""
    rollers = [champions.roller(world, one) for force in battle.forces for one in force.champions]
    key = msgspec.msgpack.encode(
        (world.rules.key, world.settings.house, replace(battle, history=[]), rollers)
    )
    if (odds := _latest.get(key)) is None:
        this_round = _edge(world, battle) if battle.phase == "skills" else None
        _latest.clear()
        odds = _latest[key] = Outlook(world, battle, this_round).odds(*battle.dice)
    return odds


def round_chances(world: World, battle: Battle) -> tuple[float, float, float]:
    """The chances of winning, tying and losing the coming roll."""
    return round_odds(*battle.dice, _edge(world, battle))


def chart(world: World, battle: Battle) -> list[ChartPoint]:
    """A point for the start and for each round since. The last follows the picks as they change."""
    points = []
    for past in battle.history:
        if past is battle.history[-1]:
            chance = chances(world, battle).win
        elif past.chance is None:
            chance = Outlook(world, replace(battle, health=[]), None).odds(*past.dice).win
        else:
            chance = past.chance
        points.append(ChartPoint(past.number, *past.dice, chance))
    return points


def last_round(battle: Battle) -> str:
    """`The party took round 2`; nothing before the first roll."""
    latest = battle.history[-1] if battle.history else None
    if latest is None or latest.totals is None:
        return ""
    ours, theirs = latest.totals
    if ours == theirs:
        return f"Round {latest.number} is tied: both sides give ground"
    winner = battle.ours if ours > theirs else battle.theirs
    return f"{winner.name} took round {latest.number}" + (", and wounds cost more" * bool(latest.extra_steps))


def summary(world: World, battle: Battle) -> Summary:
    """The account of a battle that is over. It holds nothing that the players may not see."""
    after = f"after {plural(battle.round, 'round')}"
    text = {
        "victory": f"{battle.theirs.name} routed {after}. The field is yours to search.",
        "defeat": f"{battle.ours.name} routed {after}. The enemy holds the ground: flee, hide or surrender.",
        "draw": f"Both sides routed {after}. Nobody holds the field.",
    }.get(battle.result, "")
    lines = []
    for champion in battle.ours.champions:
        who = champions.character(world, champion)
        if who is not None and not who.hidden:
            parts = (
                f"{champion.successes} {'success' if champion.successes == 1 else 'successes'}",
                f"{plural(champion.health_lost, 'Health check')} failed"
                if champion.health_lost
                else "unhurt",
                "unconscious but stable, with Fatigue" * champion.fell,
            )
            lines.append(f"{who.public_label}: {', '.join(filter(None, parts))}")
    return Summary(battle.result.capitalize(), text, tuple(lines))
