"""Changing who is in the fight, and as what."""

from collections.abc import Sequence

from judgescreen.core.engine.play import Play
from judgescreen.core.fight import conditions, initiative, joining, turns
from judgescreen.core.model.combatant import Combatant, Side, State


def remove(play: Play, ids: Sequence[int]) -> None:
    """Take them out of the fight. Characters stay in the party."""
    fight = play.fight
    for who in [play.scene.who(one) for one in ids]:
        if who.id in fight.seats:
            conditions.release_anchor(play, who)
            initiative.unseat(fight, who.id)
            play.log(f"{who.label} leaves the fight")
        if not any(who.id in paused.seats for paused in play.scene.paused) and not who.pc:
            forget(play, who)
    if (slot := fight.active_slot) and (actor := play.scene.actor) and actor.state != "up":
        fight.actor = next((who.id for who in initiative.members(play, slot) if who.state == "up"), actor.id)
    if fight.round and fight.active is None and fight.slots:
        turns.next_turn(play)


def forget(play: Play, who: Combatant) -> None:
    """Drop someone who is in no fight from the campaign, and the reminders that were only about them."""
    scene = play.scene
    conditions.release_anchor(play, who)
    del scene.people[who.id]
    scene.reminders = [
        reminder
        for reminder in scene.reminders
        if reminder.request is None
        or not reminder.request.targets
        or any(target in scene.people for target in reminder.request.targets)
    ]


def retire(play: Play, ids: Sequence[int]) -> None:
    """Delete characters from the party."""
    for who in [play.scene.who(one) for one in ids]:
        for paused in play.scene.paused:
            initiative.unseat(paused, who.id)
        set_pc(play, who, False)
    remove(play, ids)


def set_pc(play: Play, who: Combatant, pc: bool) -> None:
    if pc and not who.pc:
        play.scene.party.append(who.id)
    elif who.pc and not pc:
        play.scene.party.remove(who.id)
    who.pc = pc


def set_absent(play: Play, ids: Sequence[int], absent: bool) -> None:
    characters = [who for who in map(play.scene.who, ids) if who.pc]
    for who in characters:
        who.absent = absent
    if absent:
        remove(play, [who.id for who in characters])
    else:
        joining.join_fight(play, characters)


def set_player(play: Play, ids: Sequence[int], player: str) -> None:
    for who in map(play.scene.who, ids):
        who.player = " ".join(player.split())[: joining.MAX_NAME]
    reseat(play)


def set_side(play: Play, ids: Sequence[int], side: Side) -> None:
    for who in map(play.scene.who, ids):
        who.side = side
    reseat(play)


def reseat(play: Play) -> None:
    """After a change of name, side or player, which decide who shares a slot."""
    if play.settings.grouping != "individual":
        initiative.regroup(play, play.settings.grouping)


def rename(play: Play, who: Combatant, name: str) -> None:
    name = joining.clean_name(name)
    if name not in (who.name, who.label):
        who.name = name
        joining.number_namesakes(play, [who])


def set_hidden(play: Play, ids: Sequence[int], hidden: bool) -> None:
    for who in map(play.scene.who, ids):
        who.hidden = hidden
        play.log(f"{who.label} is {'hidden from' if hidden else 'shown to'} the players", "secret")


def set_surprised(play: Play, ids: Sequence[int], surprised: bool) -> None:
    for who in ids:
        if who in play.fight.seats:
            play.fight.seats[who].surprised = surprised


def set_state(play: Play, ids: Sequence[int], state: State) -> None:
    """The Judge's say-so, with no side effects."""
    for who in map(play.scene.who, ids):
        if state == "up" and who.state in ("down", "dead"):
            play.rules.revive(who)
        who.state = state
        if state == "dead":
            who.conditions = [condition for condition in who.conditions if not condition.clock]
        play.log(f"{who.label} is {'back in the fight' if state == 'up' else f'marked as {state}'}")


def duplicate(play: Play, ids: Sequence[int]) -> None:
    copies = []
    for who in map(play.scene.who, ids):
        sheet = play.rules.copy_sheet(who.sheet)
        play.rules.freshen(play, sheet, None, False)
        copies.append(
            Combatant(
                name=who.name,
                sheet=sheet,
                side=who.side,
                pc=who.pc,
                player=who.player,
                alias=who.alias,
                hidden=who.hidden,
                notes=who.notes,
            )
        )
    joining.add(play, copies)


def damage(play: Play, ids: Sequence[int], amount: int, kind: str = "") -> None:
    for who in map(play.scene.who, ids):
        play.rules.damage(play, who, amount, kind)


def heal(play: Play, ids: Sequence[int], amount: int) -> None:
    for who in map(play.scene.who, ids):
        play.rules.heal(play, who, amount)
