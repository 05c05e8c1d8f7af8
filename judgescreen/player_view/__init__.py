"""All that the players may see, built field by field. Their window is given this and nothing else."""

from judgescreen.core.engine.play import World
from judgescreen.core.explore.lights import burning
from judgescreen.core.fight.initiative import members
from judgescreen.core.model.clock import MINUTE, span, time_of_day
from judgescreen.core.model.combatant import Combatant, without_brackets
from judgescreen.core.model.scene import Slot
from judgescreen.core.model.tables import Table
from judgescreen.core.prep import adventures
from judgescreen.player_view.battle import battle_view
from judgescreen.player_view.handouts import see_handout
from judgescreen.player_view.marker import (
    begun_early,
    known,
    marked_turns,
    public_beat,
    seen_members,
    visible,
)
from judgescreen.player_view.moments import see_moment
from judgescreen.player_view.people import see, see_clocks, see_fallen
from judgescreen.player_view.seen import PlayerView, SeenLight, SeenMap, SeenRoll, SeenSlot

__all__ = ["PlayerView", "player_view", "public_beat"]


def player_view(world: World, shown_table: Table | None = None) -> PlayerView:
    """`shown_table` is the table that `scene.showing` names, if it names one."""
    if world.scene.curtain:
        return PlayerView(curtain=True)
    if world.scene.showing.kind == "battle" and (battle := battle_view(world)):
        return PlayerView(battle=battle)
    handout = see_handout(world.scene.showing, shown_table)
    # What is not drawn is not handed over either: no foe has been numbered behind a handout.
    if handout and (world.fight.round or handout.rows):
        return PlayerView(handout=handout)
    view = _at_the_table(world)
    return view if view.fighting else _exploring(world, view._replace(handout=handout))


def _exploring(world: World, view: PlayerView) -> PlayerView:
    adventure, chart = adventures.present_adventure(world), world.scene.expedition.map
    strokes = tuple(adventures.strokes_on(world, chart)) if chart else ()
    return view._replace(
        place=without_brackets(adventure.name) if adventure else "",
        light=_light(world),
        map=SeenMap(chart, strokes) if chart and strokes and not view.pictures else None,
    )


def _light(world: World) -> SeenLight | None:
    """The one that will last longest."""
    for light in burning(world):
        left = light.left(world.scene.clock)
        return SeenLight(
            f"{light.name}, {span(max(left - left % MINUTE, MINUTE))}", min(left / max(light.lasts, 1), 1)
        )
    return None


def _at_the_table(world: World) -> PlayerView:
    now = world.fight.round
    active, following = marked_turns(world)
    following = None if following is active else following
    seen = [(slot, here) for slot in world.fight.slots if (here := _in_the_order(world, slot))]
    standing = [who for _, here in seen for who in here if who.conditions and not who.out]
    clocks = [clock for who in standing for clock in see_clocks(world, who)]
    out = [who for who in world.scene.fighters if who.out and known(world, who)]
    begun = begun_early(world, active)
    return PlayerView(
        heading=f"Round {now}" if now else time_of_day(world.scene.clock).capitalize(),
        fighting=now > 0,
        slots=tuple(
            SeenSlot(
                _title(here),
                here[0].side,
                tuple(see(world, who, begun) for who in here),
                slot is active,
                slot is following,
            )
            for slot, here in seen
        ),
        up_next=_title(seen_members(world, following)) if following else "",
        clocks=tuple(sorted(clocks, key=lambda clock: clock.rounds)),
        roll=_roll(world, now),
        moment=see_moment(world),
        fallen=tuple(see_fallen(world, who) for who in out if who.friendly and who.state == "dead"),
        beaten=sum(who.side == "foe" for who in out),
    )


def _in_the_order(world: World, slot: Slot) -> list[Combatant]:
    """Whoever dies or flees keeps their place until the round ends."""
    fight = world.fight
    return [
        who
        for who in members(world, slot)
        if (
            known(world, who) and 0 < fight.round <= fight.seats[who.id].went_out
            if who.out
            else visible(world, who)
        )
    ]


def _title(here: list[Combatant]) -> str:
    """What the players call a slot. It is never the slot's own title, which may be a real name."""
    if len(here) == 1:
        return here[0].public_label
    players, names = {who.player for who in here}, {who.public_name for who in here}
    if here[0].friendly and len(players) == 1 and here[0].player:
        return here[0].player
    return names.pop() if len(names) == 1 else "The party" if here[0].friendly else "Foes"


def _roll(world: World, now: int) -> SeenRoll | None:
    roll, people = world.scene.last_roll, world.scene.people
    if roll is None or roll.round < now:
        return None
    for who in (roll.actor, roll.target):
        if who is not None and (who not in people or not visible(world, people[who])):
            return None
    actor = people[roll.actor].public_label if roll.actor else ""
    if roll.target:
        text = f"{actor} {roll.deed} {people[roll.target].public_label}".strip()
    else:
        text = f"{actor}: {roll.deed}" if actor else roll.deed
    return SeenRoll(text, roll.total, roll.verdict, roll.tone)
