"""All that the players may see, built field by field. Their window is given this and nothing else."""

from collections.abc import Iterator
from typing import NamedTuple

from judgescreen.battle.public import BattleView, battle_view
from judgescreen.core.engine.play import World
from judgescreen.core.fight.conditions import deadline
from judgescreen.core.fight.initiative import members
from judgescreen.core.fight.turns import takes_turns
from judgescreen.core.model.clock import time_of_day
from judgescreen.core.model.combatant import Combatant, Side
from judgescreen.core.model.scene import Slot, Tone
from judgescreen.core.model.tables import Table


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

    @property
    def pictures(self) -> tuple[str, ...]:
        """The names of all the pictures in it."""
        return (self.handout.picture,) if self.handout and self.handout.picture else ()


def player_view(world: World, shown_table: Table | None = None) -> PlayerView:
    """`shown_table` is the table that `scene.showing` names, if it names one."""
    if world.scene.curtain:
        return PlayerView(curtain=True)
    # What is not drawn is not handed over either: nobody has been numbered behind a handout.
    if handout := _handout(world, shown_table):
        return PlayerView(handout=handout)
    if world.scene.showing.kind == "battle" and (battle := battle_view(world)):
        return PlayerView(battle=battle)
    now = world.fight.round
    active, following = _marked_turns(world)
    seen = [(slot, here) for slot in world.fight.slots if (here := _seen_members(world, slot))]
    clocks = [clock for _, here in seen for who in here if who.conditions for clock in _clocks(world, who)]
    out = [who for who in world.scene.fighters if who.out and _visible(world, who)]
    begun = _begun_early(world, active)
    return PlayerView(
        heading=f"Round {now}" if now else time_of_day(world.scene.clock).capitalize(),
        slots=tuple(
            SeenSlot(_title(here), here[0].side, tuple(_see(world, w, begun) for w in here), slot is active)
            for slot, here in seen
        ),
        up_next=_title(_seen_members(world, following)) if following and following is not active else "",
        clocks=tuple(sorted(clocks, key=lambda clock: clock.rounds)),
        roll=_roll(world, now),
        fallen=tuple(who.public_label for who in out if who.friendly and who.state == "dead"),
        beaten=sum(who.side == "foe" and who.seen_as is not None for who in out),
    )


def public_beat(world: World) -> tuple[object, ...]:
    """What changes as the players see play move on, which takes a moment's card down. A hidden turn does not."""
    scene, (marked, _) = world.scene, _marked_turns(world)
    return scene.fight.round, marked and marked.id, scene.clock, scene.last_roll


def _visible(world: World, who: Combatant) -> bool:
    return not who.hidden and (world.scene.fight.round > 0 or who.friendly)


def _seen_members(world: World, slot: Slot) -> list[Combatant]:
    return [who for who in members(world, slot) if _visible(world, who) and not who.out]


def _marked_turns(world: World) -> tuple[Slot | None, Slot | None]:
    """Whose turn the players are shown, and who is next, as if the hidden were not there.

    The marker moves on past the hidden, but never into the next round: the round and its clocks turn together.
    """
    fight = world.fight
    if not fight.round:
        return None, None

    def acts(slot: Slot) -> bool:
        return any(takes_turns(world, who, fight.round) for who in _seen_members(world, slot))

    coming, active = _coming_turns(world), fight.active_slot
    in_round, following = next(coming, (0, None))
    if active and acts(active):
        return active, following
    if in_round == fight.round:
        return following, next(coming, (0, None))[1]
    # Only the hidden are left this round, so the marker stays with the last whom the players saw act.
    seen = {slot.id: slot for slot in fight.slots if any(_visible(world, w) for w in members(world, slot))}
    had = [slot for then, slot in (*fight.trail, (fight.round, fight.active)) if then == fight.round]
    last = next((seen[slot] for slot in reversed(had) if slot in seen), None)
    return last if last and acts(last) else None, following


def _coming_turns(world: World) -> Iterator[tuple[int, Slot]]:
    """The turns of the visible that have yet to begin, as (round, slot)."""
    fight = world.fight
    for now in (fight.round, fight.round + 1, fight.round + 2):
        for slot in fight.slots:
            waiting = [who for who in _seen_members(world, slot) if fight.seats[who.id].acted < now]
            if any(takes_turns(world, who, now) for who in waiting):
                yield now, slot


def _begun_early(world: World, marked: Slot | None) -> set[int]:
    """Those whose turn the players take to have begun, while someone hidden still acts."""
    fight = world.fight
    return {who for who in (marked.members if marked else ()) if fight.seats[who].started < fight.round}


def _title(here: list[Combatant]) -> str:
    """What the players call a slot. It is never the slot's own title, which may be a real name."""
    if len(here) == 1:
        return here[0].public_label
    players, names = {who.player for who in here}, {who.public_name for who in here}
    if here[0].friendly and len(players) == 1 and here[0].player:
        return here[0].player
    return names.pop() if len(names) == 1 else "The party" if here[0].friendly else "Foes"


def _see(world: World, who: Combatant, begun: set[int]) -> Seen:
    vitals, settings = world.rules.vitals(who.sheet), world.settings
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
    conditions = tuple(
        (one.name, one.danger or bool(one.clock))
        for one in who.conditions
        if not one.hidden
        and not (one.duration.kind == "turn_start" and (one.duration.anchor or who.id) in begun)
    )
    if who.pc and settings.party_health == "numbers":
        conditions += tuple((badge, False) for badge in world.rules.badges(who))
    if world.fight.round == 1 and world.fight.seats[who.id].surprised:
        conditions += (("Surprised", False),)
    if world.fight.seats[who.id].waiting is not None and who.state == "up":
        conditions += (("Waits", False),)
    return Seen(who.public_label, health, tone, conditions)


def _clocks(world: World, who: Combatant) -> Iterator[SeenClock]:
    """A foe's is left out: how long they last follows from their Hit Dice or their Stamina."""
    for condition in who.conditions if who.friendly else ():
        if condition.clock and not condition.hidden:
            rounds = condition.duration.count if condition.duration.kind == "round_ends" else 0
            yield SeenClock(
                who.public_label, f"{condition.clock} {deadline(world, condition)}".strip(), rounds
            )


def _roll(world: World, now: int) -> SeenRoll | None:
    roll, people = world.scene.last_roll, world.scene.people
    if roll is None or roll.round < now:
        return None
    for who in (roll.actor, roll.target):
        if who is not None and (who not in people or not _visible(world, people[who])):
            return None
    actor = people[roll.actor].public_label if roll.actor else ""
    if roll.target:
        text = f"{actor} {roll.deed} {people[roll.target].public_label}".strip()
    else:
        text = f"{actor}: {roll.deed}" if actor else roll.deed
    return SeenRoll(text, roll.total, roll.verdict, roll.tone)


def _handout(world: World, table: Table | None) -> Handout | None:
    showing = world.scene.showing
    if showing.kind == "note":
        return Handout(showing.title, showing.content)
    if showing.kind == "picture":
        return Handout(showing.title, picture=showing.content)
    if showing.kind == "table" and table:
        rows = tuple(row.cells or (row.span, row.text) for row in table.rows)
        heads = (table.columns,) if table.columns else ()
        return Handout(table.name, "" if rows else table.text, heads + rows, bool(heads))
    return None
