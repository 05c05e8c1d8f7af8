"""Attacking, alone or with a whole pack in one action. The attack itself is the game's."""

from collections.abc import Sequence
from contextlib import nullcontext

from msgspec import Struct

from judgescreen.core.engine.game import game_of
from judgescreen.core.engine.play import Play, World
from judgescreen.core.engine.procedure import ATTACK_KEY
from judgescreen.core.fight.initiative import members
from judgescreen.core.fight.joining import roll_call
from judgescreen.core.fight.targets import Targeting, random_target, unluckiest
from judgescreen.core.fight.turns import hand_on, start_turn_of, takes_turns
from judgescreen.core.model.combatant import Combatant, Pick, Request, S
from judgescreen.core.model.scene import Reminder
from judgescreen.errors import Refusal


def attack(play: Play[S], request: Request) -> None:
    """The game's attack; a hidden attacker is then offered for revealing."""
    game_of(play).attack.perform(play, request)
    hand_on(play)
    attacker = play.scene.who(request.actor or 0)
    reveal = Request("reveal", targets=(attacker.id,))
    if attacker.hidden and not any(reminder.request == reveal for reminder in play.scene.reminders):
        text = f"{attacker.label} has attacked"
        play.remind(Reminder(title="Still hidden", text=text, button="Show to players", request=reveal))


def pack_of(world: World[S], actor: Combatant[S]) -> list[Combatant[S]]:
    """Of the actor, and their player's others or their namesakes, those who can still act and are as hidden."""
    slot = world.fight.slot_of(actor.id)
    if world.fight.interrupted is not None:
        return [actor]
    if actor.pc and slot:
        mates = members(world, slot)
    else:
        mates = [who for who in world.scene.fighters if who.name == actor.name and who.side == actor.side]
    ready = [who for who in mates if who.hidden == actor.hidden and _can_attack(world, who)]
    return sorted(ready, key=lambda who: who is not actor)


def _can_attack(world: World[S], who: Combatant[S]) -> bool:
    now = world.fight.round
    spent = world.fight.seats[who.id].refreshed >= now and world.rules.has_acted(world, who)
    return not spent and takes_turns(world, who, now) and world.rules.can_act(who)


def attack_together(
    play: Play[S], attackers: Sequence[int], aim: Targeting, chosen: Sequence[int], picks: dict[str, Pick]
) -> None:
    """Each attacks once, chosen targets being dealt out in turn. The actor's namesakes use the picks."""
    pack = [play.scene.who(who) for who in attackers]
    lead = play.scene.actor or next(iter(pack), None)
    common = _in_common(play, lead, picks) if lead and picks else {}
    attacks, before = (
        0,
        {who.id: play.rules.vitals(who.sheet).current for who in play.scene.fighters if who.state == "up"},
    )
    with play.gathering() if len(pack) > 1 else nullcontext():
        for attacker in pack:
            start_turn_of(play, attacker)
            if len(pack) > 1 and not _can_attack(play, attacker):
                continue
            standing = [who for who in map(play.scene.who, chosen) if who.state == "up"]
            if aim == "chosen":
                target = standing[attacks % len(standing)] if standing else None
            else:
                target = random_target(play, attacker) if aim == "random" else unluckiest(play, attacker)
            if target is not None and attacker.state == "up":
                own = attacker.last_attack.picks if attacker.last_attack else {}
                shared = picks if attacker is lead else common if lead and attacker.name == lead.name else own
                attack(play, Request(ATTACK_KEY, attacker.id, (target.id,), shared))
                attacks += 1
    if not attacks:
        raise Refusal("There is nobody standing to attack.")
    if attacks > 1:
        _sum_up(play, attacks, before)


def _in_common(play: Play[S], lead: Combatant[S], picks: dict[str, Pick]) -> dict[str, Pick]:
    """The picks less those that only follow from the lead's own state, such as their next action die."""
    fields = game_of(play).attack.fill(play, Request(ATTACK_KEY, lead.id, (), picks)).fields
    own = {one.key for one in fields if not one.remembered and picks.get(one.key) == one.default}
    return {key: pick for key, pick in picks.items() if key not in own}


def _sum_up(play: Play[S], attacks: int, health_before: dict[int, int]) -> None:
    people = [play.scene.people[who] for who in health_before if who in play.scene.people]
    hurt = [who for who in people if play.rules.vitals(who.sheet).current < health_before[who.id]]
    tolls = {
        "Dead": [who for who in people if who.state == "dead"],
        "Down": [who for who in people if who.state == "down"],
        "Hurt": [who for who in hurt if who.state == "up"],
    }
    toll = " ".join(f"{word}: {roll_call(those)}." for word, those in tolls.items() if those)
    play.log(f"{attacks} attacks. {toll or 'Nobody is hurt.'}", "bad" if toll else "plain")


class Attack(Struct, frozen=True):
    """One combatant's attack, as a rule that the Turn panel can recognise while it waits for dice."""

    request: Request

    def __call__(self, play: Play[S]) -> None:
        attack(play, self.request)
