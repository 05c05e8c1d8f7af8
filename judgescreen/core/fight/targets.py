"""Whom an attack is aimed at, when the Judge has not said or leaves it to chance."""

from collections.abc import Sequence
from random import Random
from typing import Literal

from judgescreen.core.engine.play import Play, World
from judgescreen.core.engine.procedure import Variant
from judgescreen.core.model.combatant import Combatant, S
from judgescreen.dice import d

Targeting = Literal["chosen", "random", "lowest luck"]


def opponents(world: World[S], who: Combatant[S]) -> list[Combatant[S]]:
    """Those on the other side who are still standing."""
    friendly = who.friendly
    return [other for other in world.scene.fighters if other.state == "up" and other.friendly != friendly]


def _candidates(world: World[S], attacker: Combatant[S]) -> list[Combatant[S]]:
    """Chance does not pick a bystander, or someone whom the players have yet to see."""
    return [
        who
        for who in opponents(world, attacker)
        if who.side != "neutral" and not (who.hidden and attacker.friendly)
    ]


def unluckiest(world: World[S], attacker: Combatant[S]) -> Combatant[S] | None:
    return _least_lucky(world, _candidates(world, attacker))


def _least_lucky(world: World[S], among: Sequence[Combatant[S]]) -> Combatant[S] | None:
    lucks = [(luck, who) for who in among if (luck := world.rules.luck(who)) is not None]
    return min(lucks, key=lambda pair: pair[0])[1] if lucks else None


def random_target(play: Play[S], attacker: Combatant[S]) -> Combatant[S] | None:
    candidates = _candidates(play, attacker)
    if len(candidates) < 2:
        return candidates[0] if candidates else None
    total = play.roll(d(len(candidates)), f"Random target for {attacker.label}", wants="faces").total
    return candidates[total - 1]


def last_targets(world: World[S]) -> list[Combatant[S]]:
    """Those still standing whom the actor last attacked."""
    scene = world.scene
    last = scene.actor.last_attack if scene.actor else None
    seated = [scene.people[who] for who in (last.targets if last else ()) if who in scene.fight.seats]
    return [who for who in seated if who.state == "up"]


def default_targets(world: World[S], selected: Sequence[Combatant[S]], fresh: bool) -> list[Combatant[S]]:
    """The selection, unless it is left over from something else (not `fresh`) and makes no sense as a target."""
    actor = world.scene.actor
    if actor is None:
        return list(selected)
    chosen = [who for who in selected if who is not actor and not who.out]
    if not fresh:
        chosen = [who for who in chosen if actor.opposes(who) and who.state == "up"][:1]
    # One whom the players can see, if there is one.
    return chosen or last_targets(world) or sorted(opponents(world, actor), key=lambda who: who.hidden)[:1]


def pick_blindly(world: World[S], aim: Targeting, generator: Random) -> Combatant[S] | None:
    """For the selection: among those whom the actor could attack, or between fights among everyone."""
    actor = world.scene.actor
    among = _candidates(world, actor) if actor else world.scene.fighters
    if aim == "random":
        return generator.choice(among) if among else None
    return _least_lucky(world, among)


def allies_of(world: World[S], who: Combatant[S]) -> list[Combatant[S]]:
    return [
        other
        for other in world.scene.fighters
        if other is not who and other.state == "up" and other.side != "neutral" and not other.opposes(who)
    ]


def targets_for(
    world: World[S], variant: Variant, selected: Sequence[Combatant[S]], fresh: bool
) -> list[Combatant[S]]:
    """Whom a power falls on: the selection, if that makes sense, or else whom it is most likely meant for."""
    actor = world.scene.who(variant.actor)
    if variant.aim == "nobody":
        return []
    if variant.aim == "friend":
        chosen = [who for who in selected if who.state != "dead" and (fresh or not actor.opposes(who))]
        friends = [who for who in world.scene.fighters if not who.out and not actor.opposes(who)]
        return chosen or sorted(friends, key=lambda who: world.rules.vitals(who.sheet).share)[:1]
    if variant.aim == "all foes" and not (fresh and selected):
        return [who for who in opponents(world, actor) if who.side != "neutral"]
    return default_targets(world, selected, fresh)
