"""Changing who is in the fight, and as what."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from judgescreen.core.engine.play import Play, Ruleset
from judgescreen.core.fight import conditions, initiative, joining, turns
from judgescreen.core.fight.states import change_state
from judgescreen.core.model.combatant import Combatant, S, Side, State
from judgescreen.core.model.scene import Scene


def remove(play: Play[S], ids: Sequence[int]) -> bool:
    """Take them out of the fight, unless the Judge would rather play on. Characters stay in the party."""
    fight = play.fight
    characters = [who for who in map(play.scene.who, ids) if who.pc and who.id in fight.seats]
    if not all(upkeep.may_leave(play, characters) for upkeep in play.upkeep):
        return False
    for who in [play.scene.who(one) for one in ids]:
        if who.id in fight.seats:
            conditions.release_anchor(play, who)
            conditions.let_go(play, who)
            conditions.break_free(play, who)
            initiative.unseat(fight, who.id)
            play.log(f"{who.label} leaves the fight")
        if not any(who.id in paused.seats for paused in play.scene.paused) and not who.pc:
            forget(play, who)
    if (
        (slot := fight.active_slot)
        and (actor := play.scene.actor)
        and actor.state != "up"
        and fight.interrupted is None
    ):
        fight.actor = next((who.id for who in initiative.members(play, slot) if who.state == "up"), actor.id)
    if fight.round and fight.active is None and fight.slots:
        turns.next_turn(play)
    return True


def forget(play: Play[S], who: Combatant[S]) -> None:
    """Drop someone who is in no fight from the campaign, and the reminders that were only about them."""
    scene = play.scene
    conditions.release_anchor(play, who)
    conditions.let_go(play, who)
    del scene.people[who.id]
    scene.reminders = [
        reminder
        for reminder in scene.reminders
        if reminder.request is None
        or not reminder.request.targets
        or any(target in scene.people for target in reminder.request.targets)
    ]


def retire(play: Play[S], ids: Sequence[int]) -> None:
    """Delete characters from the party."""
    for who in [play.scene.who(one) for one in ids]:
        for paused in play.scene.paused:
            initiative.unseat(paused, who.id)
        set_pc(play, who, False)
    remove(play, ids)


def set_pc(play: Play[S], who: Combatant[S], pc: bool) -> None:
    if pc and not who.pc:
        play.scene.party.append(who.id)
    elif who.pc and not pc:
        play.scene.party.remove(who.id)
    who.pc = pc


def set_absent(play: Play[S], ids: Sequence[int], absent: bool) -> None:
    characters = [who for who in map(play.scene.who, ids) if who.pc]
    if absent and not remove(play, [who.id for who in characters]):
        return
    for who in characters:
        who.absent = absent
    if not absent:
        joining.join_fight(play, characters)


def set_player(play: Play[S], ids: Sequence[int], player: str) -> None:
    for who in map(play.scene.who, ids):
        who.player = " ".join(player.split())[: joining.MAX_NAME]
    reseat(play)


def set_side(play: Play[S], ids: Sequence[int], side: Side) -> None:
    for who in map(play.scene.who, ids):
        who.side = side
    reseat(play)


def reseat(play: Play[S]) -> None:
    """Regroup the order after a change of name, side or player, which decide who shares a slot."""
    if play.settings.grouping != "individual":
        initiative.regroup(play, play.settings.grouping)


def rename(play: Play[S], who: Combatant[S], name: str) -> None:
    name = joining.clean_name(name)
    if name not in (who.name, who.label):
        joining.renumber(play, who, name)


def set_hidden(play: Play[S], ids: Sequence[int], hidden: bool) -> None:
    people = [play.scene.who(one) for one in ids]
    for who in people:
        who.hidden = hidden
        play.log(f"{who.label} is {'hidden from' if hidden else 'shown to'} the players", "secret")
    for upkeep in play.upkeep if play.fight.round and not hidden else ():
        upkeep.people_appear(play, people)


def set_surprised(play: Play[S], ids: Sequence[int], surprised: bool) -> None:
    for who in ids:
        if who in play.fight.seats:
            play.fight.seats[who].surprised = surprised


def set_state(play: Play[S], ids: Sequence[int], state: State) -> None:
    """The Judge's say-so, with no rescue, scar or morale check."""
    for who in map(play.scene.who, ids):
        if state == "up" and who.state in ("down", "dead"):
            play.rules.revive(who)
        play.log(f"{who.label} is {'back in the fight' if state == 'up' else f'marked as {state}'}")
        change_state(play, who, state)


def duplicate(play: Play[S], ids: Sequence[int]) -> None:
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
                face=who.face,
                hidden=who.hidden,
                notes=who.notes,
            )
        )
    joining.add(play, copies)


def damage(play: Play[S], ids: Sequence[int], amount: int, kind: str = "") -> None:
    for who in map(play.scene.who, ids):
        play.rules.damage(play, who, amount, kind)


def heal(play: Play[S], ids: Sequence[int], amount: int) -> None:
    for who in map(play.scene.who, ids):
        play.rules.heal(play, who, amount)


def last_stood(rules: Ruleset[S], fallen: Collection[int], earlier: Iterable[Scene[S]]) -> dict[int, S]:
    """Each one's sheet in the latest of the earlier scenes in which they were up."""
    sheets: dict[int, S] = {}
    for scene in earlier:
        if len(sheets) == len(fallen):
            break
        for who in [scene.people[one] for one in fallen if one in scene.people]:
            if who.state == "up" and rules.vitals(who.sheet).current > 0:
                sheets.setdefault(who.id, who.sheet)
    return sheets


def bring_back(play: Play[S], ids: Sequence[int], stood: Mapping[int, S]) -> None:
    """Undo a death without undoing the turns since: they have the health with which they last stood."""
    set_state(play, ids, "up")
    for who, earlier in stood.items():
        play.rules.restore_health(play.scene.who(who).sheet, earlier)
