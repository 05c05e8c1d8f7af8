"""Bringing people into the campaign and the fight, and numbering them."""

from collections.abc import Sequence

from judgescreen.core.engine.play import Play, World
from judgescreen.core.fight import initiative
from judgescreen.core.model.combatant import Combatant, Face, S
from judgescreen.core.model.encounter import Creature, Group
from judgescreen.core.model.scene import Fight
from judgescreen.dice import parse
from judgescreen.errors import Refusal

MAX_FIGHTERS = 500
MAX_NAME = 80


def clean_name(name: str) -> str:
    name = " ".join(name.split())
    if not name:
        raise Refusal("A name cannot be empty.")
    if len(name) > MAX_NAME:
        raise Refusal(f"A name may be {MAX_NAME} characters long at most.")
    return name


def roll_call(people: Sequence[Combatant[S]]) -> str:
    """Their names, with runs of namesakes shortened: `Raider 1–8, Vex`."""
    runs: list[list[Combatant[S]]] = []
    for who in sorted(people, key=lambda who: who.id):
        last = runs[-1][-1] if runs else None
        if last and last.number and (last.name, last.number + 1) == (who.name, who.number):
            runs[-1].append(who)
        else:
            runs.append([who])
    return ", ".join(run[0].label + (f"–{run[-1].number}" if len(run) > 1 else "") for run in runs)


def check_room(play: Play[S], more: int) -> None:
    if len(play.fight.seats) + more > MAX_FIGHTERS:
        raise Refusal(f"A fight holds {MAX_FIGHTERS} combatants at most.")


def enrol(play: Play[S], newcomers: Sequence[Combatant[S]]) -> None:
    """Give new people ids and numbers, and put characters in the party. They are in no fight yet."""
    for who in newcomers:
        who.id, who.name = play.scene.new_id(), clean_name(who.name)
        play.scene.people[who.id] = who
        if who.pc:
            play.scene.party.append(who.id)
    for name in dict.fromkeys(who.name for who in newcomers):
        number_namesakes(play, [who for who in newcomers if who.name == name])


def number_namesakes(play: Play[S], namesakes: Sequence[Combatant[S]]) -> None:
    """A lone one has no number, but uses up 1: a later namesake is 2, and nobody is ever renumbered."""
    key, new = namesakes[0].name.casefold(), {who.id for who in namesakes}
    present = [
        who.number or 1
        for who in play.scene.people.values()
        if who.id not in new and (who.pc or who.id in play.fight.seats) and who.name.casefold() == key
    ]
    used = max([play.fight.numbers.get(key, 0), *present])
    for number, who in enumerate(namesakes, start=used + 1):
        who.number = number if used or len(namesakes) > 1 else 0
    play.fight.numbers[key] = used + len(namesakes)


def renumber(play: Play[S], who: Combatant[S], name: str) -> None:
    """Give them a new name and a number for it. Their old number stays theirs, in case they are renamed back."""
    fight, old = play.fight, who.name.casefold()
    fight.numbers[old] = max(fight.numbers.get(old, 0), who.number or 1)
    fight.former_numbers[_held(who, old)], who.name = who.number, name
    if (number := fight.former_numbers.get(_held(who, name))) is None:
        number_namesakes(play, [who])
    else:
        who.number = number


def _held(who: Combatant[S], name: str) -> str:
    return f"{who.id} {name.casefold()}"


def join_fight(play: Play[S], arrivals: Sequence[Combatant[S]]) -> None:
    """Late arrivals roll at once; if their place has gone by, they wait for the next round."""
    fight = play.fight
    arrivals = [who for who in arrivals if who.id not in fight.seats]
    check_room(play, len(arrivals))
    slots = {slot.id: slot for slot in [initiative.seat(play, who) for who in arrivals]}
    if not fight.round or not arrivals:
        return
    play.log(f"Joining the fight: {roll_call(arrivals)}")
    initiative.roll_initiative(play, [slot for slot in slots.values() if slot.initiative is None])
    order = [slot.id for slot in fight.slots]
    passed = order[: order.index(fight.active) + 1] if fight.active in order else []
    for who in arrivals:
        slot = fight.slot_of(who.id)
        fight.seats[who.id].acted = fight.round if slot and slot.id in passed else fight.round - 1
    for upkeep in play.upkeep:
        upkeep.people_appear(play, arrivals)


def add(play: Play[S], newcomers: Sequence[Combatant[S]]) -> None:
    """Enrol people and seat them. A character who is absent only joins the party."""
    check_room(play, len(newcomers))
    enrol(play, newcomers)
    if not play.fight.round and newcomers:
        play.log(f"Added {roll_call(newcomers)}")
    join_fight(play, [who for who in newcomers if not who.absent])


def spawn(play: Play[S], group: Group[S]) -> list[Combatant[S]]:
    """Fresh combatants, each with a sheet of its own, who are not in the campaign yet."""
    creature = group.creature
    count = max(play.roll(parse(group.count), f"How many: {creature.name}").total, 0)
    check_room(play, count)
    newcomers, face = [], _face_of(play, creature)
    for index in range(count):
        sheet = play.rules.copy_sheet(creature.sheet)
        health = group.health[min(index, len(group.health) - 1)] if group.health else None
        play.rules.freshen(play, sheet, health, group.roll_health)
        newcomers.append(
            Combatant(
                name=creature.name,
                sheet=sheet,
                side=group.side,
                alias=group.alias,
                face=face,
                hidden=group.hidden,
                notes=creature.notes,
            )
        )
    return newcomers


def _face_of(play: Play[S], creature: Creature[S]) -> Face:
    """A group holds an old copy of its creature, which may have been given a face since."""
    kept = (one.face for one in play.library.bestiary if one.name == creature.name and one.face != Face())
    return next(kept, creature.face) if play.narrates else creature.face


def add_group(play: Play[S], group: Group[S]) -> list[Combatant[S]]:
    newcomers = spawn(play, group)
    add(play, newcomers)
    for who in newcomers:
        play.fight.seats[who.id].surprised = group.surprised
    return newcomers


def call_reinforcements(play: Play[S]) -> None:
    fight = play.fight
    if fight.reinforcements:
        due = [coming for coming in fight.reinforcements if coming.round <= fight.round]
        fight.reinforcements = [coming for coming in fight.reinforcements if coming.round > fight.round]
        for coming in due:
            add_group(play, coming.group)


def introduce(world: World[S]) -> bool:
    """Give public names to those whom the players now see for the first time, and say whether there were any.

    Nobody is numbered behind the curtain or a handout, since one who left or hid there would leave a gap.
    """
    scene, fight = world.scene, world.fight
    strangers: dict[str, list[Combatant[S]]] = {}
    for who in scene.fighters if scene.order_in_view else ():
        name = who.public_name
        if who.pc and not who.alias:
            who.seen_as = (name, who.number)
        elif (
            (who.seen_as or ("",))[0] != name
            and not (who.hidden or who.out)
            and (fight.round or who.friendly)
        ):
            strangers.setdefault(name, []).append(who)
    for name, namesakes in strangers.items():
        _number_in_public(fight, name, sorted(namesakes, key=lambda who: who.id), scene.fighters)
    return bool(strangers)


def _number_in_public(
    fight: Fight[S], name: str, namesakes: Sequence[Combatant[S]], fighters: Sequence[Combatant[S]]
) -> None:
    former, key = fight.former_public_numbers, name.casefold()
    # An ally keeps the number from an earlier fight, of which this one has no record.
    worn = [who.seen_as[1] or 1 for who in fighters if not who.pc and who.seen_as and who.seen_as[0] == name]
    used = max([fight.public_numbers.get(key, 0), *worn])
    alone = not used and len(namesakes) == 1
    for who in namesakes:
        if who.seen_as:
            former[_held(who, who.seen_as[0])] = who.seen_as[1]
        number = former.get(_held(who, name))
        if number is None:
            used += 1
            number = 0 if alone else used
        who.seen_as = (name, number)
    fight.public_numbers[key] = used
