"""All that the players may see, built field by field. Their window is given this and nothing else."""

from collections.abc import Iterator
from typing import NamedTuple

from judgescreen.battle.public import BattleView, battle_view
from judgescreen.core.clock import time_of_day
from judgescreen.core.combatant import Combatant, Side
from judgescreen.core.conditions import deadline
from judgescreen.core.initiative import members
from judgescreen.core.play import Stage
from judgescreen.core.scene import Slot, Tone
from judgescreen.core.tables import Table
from judgescreen.core.turns import takes_turns


class Seen(NamedTuple):
    name: str
    health: str
    tone: Tone
    conditions: tuple[tuple[str, bool], ...]
    """Names, and whether each is a danger."""


class SeenSlot(NamedTuple):
    title: str
    side: Side
    members: tuple[Seen, ...]
    active: bool


class SeenClock(NamedTuple):
    name: str
    text: str
    rounds: int


class SeenRoll(NamedTuple):
    text: str
    total: int
    verdict: str
    tone: Tone


class Handout(NamedTuple):
    title: str = ""
    text: str = ""
    rows: tuple[tuple[str, ...], ...] = ()
    headed: bool = False
    picture: str = ""


class PlayerView(NamedTuple):
    curtain: bool = False
    heading: str = ""
    slots: tuple[SeenSlot, ...] = ()
    up_next: str = ""
    clocks: tuple[SeenClock, ...] = ()
    roll: SeenRoll | None = None
    fallen: tuple[str, ...] = ()
    """Of the party: the dead stay on the screen until the next fight."""
    beaten: int = 0
    handout: Handout | None = None
    battle: BattleView | None = None


def player_view(stage: Stage, shown_table: Table | None = None) -> PlayerView:
    """`shown_table` is the table that `scene.showing` names, if it names one."""
    if stage.scene.curtain:
        return PlayerView(curtain=True)
    turns = _visible_turns(stage)
    now, active = next(turns, (stage.fight.round, None))
    _, following = next(turns, (0, None))
    seen = [(slot, here) for slot in stage.fight.slots if (here := _seen_members(stage, slot))]
    clocks = [clock for _, here in seen for who in here if who.conditions for clock in _clocks(stage, who)]
    out = [who for who in stage.scene.fighters if who.out and _visible(stage, who)]
    return PlayerView(
        heading=f"Round {now}" if now else time_of_day(stage.scene.clock).capitalize(),
        slots=tuple(
            SeenSlot(_title(here), here[0].side, tuple(_see(stage, w) for w in here), slot is active)
            for slot, here in seen
        ),
        up_next=_title(_seen_members(stage, following)) if following and following is not active else "",
        clocks=tuple(sorted(clocks, key=lambda clock: clock.rounds)),
        roll=_roll(stage, now),
        fallen=tuple(who.public_label for who in out if who.friendly and who.state == "dead"),
        beaten=sum(who.side == "foe" and who.seen_as is not None for who in out),
        handout=_handout(stage, shown_table),
        battle=battle_view(stage) if stage.scene.showing.kind == "battle" else None,
    )


def _visible(stage: Stage, who: Combatant) -> bool:
    return not who.hidden and (stage.scene.fight.round > 0 or who.friendly)


def _seen_members(stage: Stage, slot: Slot) -> list[Combatant]:
    return [who for who in members(stage, slot) if _visible(stage, who) and not who.out]


def _visible_turns(stage: Stage) -> Iterator[tuple[int, Slot]]:
    """The present turn and those to come, as (round, slot), as if the hidden were not there."""
    fight = stage.fight
    if not fight.round:
        return
    active = fight.active_slot
    if active and any(takes_turns(stage, who, fight.round) for who in _seen_members(stage, active)):
        yield fight.round, active
    for now in (fight.round, fight.round + 1, fight.round + 2):
        for slot in fight.slots:
            waiting = [who for who in _seen_members(stage, slot) if fight.seats[who.id].acted < now]
            if any(takes_turns(stage, who, now) for who in waiting):
                yield now, slot


def _title(here: list[Combatant]) -> str:
    """Never the slot's own title, which may be a real name."""
    if len(here) == 1:
        return here[0].public_label
    players, names = {who.player for who in here}, {who.alias or who.name for who in here}
    if here[0].friendly and len(players) == 1 and here[0].player:
        return here[0].player
    return names.pop() if len(names) == 1 else "The party" if here[0].friendly else "Foes"


def _see(stage: Stage, who: Combatant) -> Seen:
    vitals, settings = stage.rules.vitals(who.sheet), stage.settings
    tone: Tone = "plain"
    if who.state == "down":
        health, tone = "Down", "bad"
    elif vitals.share <= 0.5:
        health, tone = "Bloodied", "warn"
    else:
        health = "Hurt" if vitals.share < 1 else "Unhurt"
    if who.pc and settings.party_health == "numbers":
        health, tone = vitals.text, "bad" if who.state == "down" else "plain"
    elif not who.pc and settings.foe_health == "nothing" and who.state != "down":
        health, tone = "", "plain"
    conditions = tuple((c.name, c.danger or bool(c.clock)) for c in who.conditions if not c.hidden)
    if who.pc and settings.party_health == "numbers":
        conditions += tuple((badge, False) for badge in stage.rules.badges(who))
    if stage.fight.round == 1 and stage.fight.seats[who.id].surprised:
        conditions += (("Surprised", False),)
    return Seen(who.public_label, health, tone, conditions)


def _clocks(stage: Stage, who: Combatant) -> Iterator[SeenClock]:
    for condition in who.conditions:
        if condition.clock and not condition.hidden:
            rounds = condition.duration.count if condition.duration.kind == "round_ends" else 0
            yield SeenClock(
                who.public_label, f"{condition.clock} {deadline(stage, condition)}".strip(), rounds
            )


def _roll(stage: Stage, now: int) -> SeenRoll | None:
    roll, people = stage.scene.last_roll, stage.scene.people
    if roll is None or roll.round < now:
        return None
    for who in (roll.actor, roll.target):
        if who is not None and (who not in people or not _visible(stage, people[who])):
            return None
    actor = people[roll.actor].public_label if roll.actor else ""
    if roll.target:
        text = f"{actor} {roll.deed} {people[roll.target].public_label}".strip()
    else:
        text = f"{actor}: {roll.deed}" if actor else roll.deed
    return SeenRoll(text, roll.total, roll.verdict, roll.tone)


def _handout(stage: Stage, table: Table | None) -> Handout | None:
    showing = stage.scene.showing
    if showing.kind == "note":
        return Handout(showing.title, showing.content)
    if showing.kind == "picture":
        return Handout(showing.title, picture=showing.content)
    if showing.kind == "table" and table:
        rows = tuple(row.cells or (row.span, row.text) for row in table.rows)
        heads = (table.columns,) if table.columns else ()
        return Handout(table.name, "" if rows else table.text, heads + rows, bool(heads))
    return None
