"""Whose turn it is. The next turn goes to the first in the order who has not had one this round."""

from judgescreen.core.engine.play import Play, World
from judgescreen.core.fight import conditions, initiative, passing_time
from judgescreen.core.fight.joining import call_reinforcements
from judgescreen.core.model.combatant import Combatant, S
from judgescreen.core.model.scene import Showing, Slot
from judgescreen.errors import Refusal

TRAIL_LENGTH = 120
"""How many turns can be stepped back."""
MAX_NOTE = 80


def takes_turns(world: World[S], who: Combatant[S], in_round: int) -> bool:
    return who.state == "up" and not (in_round == 1 and world.scene.fight.seats[who.id].surprised)


def next_turn(play: Play[S]) -> None:
    fight = play.scene.fight
    if not fight.slots:
        raise Refusal("Add someone to the fight first.")
    if fight.interrupted is not None and _end_interruption(play):
        return
    if fight.round:
        _end_turn(play)
    else:
        _start_fight(play)
    # With everyone down nobody's turn starts, and each press is one round of the clocks.
    if not _start_waiting_turn(play):
        _turn_the_round(play)
        _start_waiting_turn(play)


def next_round(play: Play[S]) -> None:
    """Pass every turn that is left, so that nothing due in them is missed."""
    this_round = play.fight.round
    while play.fight.round == this_round:
        next_turn(play)


def back_one_turn(play: Play[S]) -> None:
    """Move the marker back. Damage stays, and no timer is wound back or will tick again."""
    fight = play.fight
    if _end_interruption(play):
        return
    if not fight.trail:
        raise Refusal("There is no earlier turn to go back to.")
    leaving = fight.active_slot
    for member in leaving.members if leaving else ():
        fight.seats[member].acted = fight.round - 1
    fight.round, fight.active = fight.trail.pop()
    for seat in fight.seats.values():
        seat.acted = min(seat.acted, fight.round)
    slot = fight.active_slot
    assert slot is not None
    able = [who for who in initiative.members(play, slot) if who.state == "up"]
    fight.actor = able[0].id if able else slot.members[0]
    play.log(f"Back to {initiative.slot_name(play, slot)}", "turn")


def pick_actor(play: Play[S], who: int) -> None:
    slot = play.fight.active_slot
    if slot is None or who not in slot.members:
        raise Refusal(f"It is not {play.scene.who(who).label}’s turn.")
    _end_interruption(play)
    play.fight.actor = who


def hand_on(play: Play[S]) -> None:
    """Pass the turn within a mob, once the member who is up has acted."""
    slot, actor = play.fight.active_slot, play.scene.actor
    if slot and actor and play.fight.interrupted is None and play.rules.has_acted(play, actor):
        _next_in_mob(play, slot)


def _next_in_mob(play: Play[S], slot: Slot) -> bool:
    for who in initiative.members(play, slot):
        ready = takes_turns(play, who, play.fight.round) and play.fight.seats[who.id].waiting is None
        if ready and not play.rules.has_acted(play, who):
            play.fight.actor = who.id
            return True
    return False


def wait(play: Play[S], note: str = "") -> None:
    """The actor keeps their turn until their next place. It has begun, and it ends when it is taken or lost."""
    fight, who = play.fight, play.scene.actor
    if who is None:
        raise Refusal("It is nobody’s turn yet. Press N to start the fight.")
    seat = fight.seats[who.id]
    if fight.interrupted is not None and seat.ended >= seat.started:
        raise Refusal(f"{who.label} is acting out of order, and has no turn to keep. N goes back.")
    seat.waiting = " ".join(note.split())[:MAX_NOTE]
    play.log(f"{who.label} waits" + (f": {seat.waiting}" if seat.waiting else ""))
    slot = fight.active_slot
    if fight.interrupted is not None or slot is None or not _next_in_mob(play, slot):
        next_turn(play)


def act_now(play: Play[S], who_id: int) -> None:
    """Someone who has waited takes their turn, and anyone else just acts. The marker stays where it is."""
    fight, who = play.fight, play.scene.who(who_id)
    if fight.actor is None or who_id not in fight.seats:
        raise Refusal("Nobody can act out of order until the fight has begun.")
    if who_id == fight.actor or who.out:
        raise Refusal(
            f"{who.label} is {'out of the fight' if who.out else 'already acting'}. Select who acts now."
        )
    _end_interruption(play)
    seat, slot = fight.seats[who_id], fight.active_slot
    play.log(
        f"{who.label} {'acts out of order' if seat.waiting is None else 'takes the turn that they kept'}",
        "turn",
    )
    if not (slot and who_id in slot.members):
        fight.interrupted = fight.actor
    fight.actor, seat.waiting = who_id, None


def _end_interruption(play: Play[S]) -> bool:
    """Go back to whoever was interrupted, and say whether they are still there to go on."""
    fight, who = play.fight, play.scene.actor
    if fight.interrupted is None:
        return False
    seat, slot = fight.seats.get(fight.actor or 0), fight.active_slot
    # A turn that began early, with their pack's attack, still ends in its place.
    if who and seat and seat.waiting is None and seat.ended < seat.started <= seat.acted:
        _stop_waiting(play, who)
    resumes = fight.interrupted if fight.interrupted in fight.seats else slot.members[0] if slot else None
    fight.actor, fight.interrupted = resumes, None
    if resumes is None or play.scene.who(resumes).state != "up":
        return False
    play.log(f"Back to {play.scene.who(resumes).label}", "turn")
    return True


def _stop_waiting(play: Play[S], who: Combatant[S]) -> None:
    seat = play.fight.seats[who.id]
    seat.waiting, seat.ended = None, seat.started
    conditions.tick_turn_end(play, who)


def follow_move(play: Play[S], slot_id: int) -> None:
    """After a slot has moved in the order: if it was to act, and has done nothing, it acts in its new place."""
    fight, slot = play.fight, play.fight.active_slot
    if slot is None or slot.id != slot_id or fight.interrupted is not None:
        return
    earlier = [
        who for other in fight.slots[: fight.slots.index(slot)] for who in initiative.members(play, other)
    ]
    passed = any(
        fight.seats[who.id].acted < fight.round and takes_turns(play, who, fight.round) for who in earlier
    )
    if passed and not any(fight.seats[member].spent for member in slot.members):
        for member in slot.members:
            fight.seats[member].acted = fight.round - 1
        fight.active = fight.actor = None
        _start_waiting_turn(play)


def toggle_spent(play: Play[S], who: int, pip: str) -> None:
    spent = play.fight.seats[who].spent
    if pip in spent:
        spent.remove(pip)
    else:
        spent.append(pip)


def _start_fight(play: Play[S]) -> None:
    fight = play.fight
    # The dead of an earlier fight were carried along, to be recovered; this one is none of theirs.
    for who in play.scene.fighters:
        if who.pc and who.state == "dead":
            initiative.unseat(fight, who.id)
    initiative.roll_initiative(play, initiative.unrolled(play))
    fight.round = 1
    play.scene.aftermath, play.scene.last_roll, play.scene.showing = None, None, Showing()
    play.log(f"{fight.name or 'The fight'} begins: round 1", "heading")
    for upkeep in play.upkeep:
        upkeep.fight_starts(play)


def _start_waiting_turn(play: Play[S]) -> bool:
    """Walk the order to the first slot that can act. Timers tick for those passed over too."""
    fight, people = play.scene.fight, play.scene.people
    seats, now = fight.seats, fight.round
    for slot in fight.slots:
        for member in slot.members:
            if seats[member].acted < now:
                break
        else:
            continue
        if play.narrates and any(takes_turns(play, who, now) for who in initiative.members(play, slot)):
            play.log(initiative.slot_name(play, slot), "turn")
        for member in slot.members:
            seat = seats[member]
            if seat.acted < now:
                who, seat.acted = people[member], now
                start_turn_of(play, who)
                if fight.actor is None and takes_turns(play, who, now):
                    fight.active, fight.actor = slot.id, member
        if fight.actor is not None:
            return True
        _end_turns_in(play, slot)
    return False


def start_turn_of(play: Play[S], who: Combatant[S]) -> None:
    """Once a round: as their place comes, or before it if they attack with their pack. It ends in its place."""
    fight = play.scene.fight
    seat = fight.seats[who.id]
    if seat.started >= fight.round:
        return
    if seat.waiting is not None:
        _stop_waiting(play, who)
        if who.state == "up":
            play.log(f"{who.label} has let their turn go by")
    seat.started = fight.round
    seat.refresh(fight.round)
    conditions.tick_turn_start(play, who)
    play.rules.powers_at_turn_start(play, who)
    if who.conditions and not who.out:
        for upkeep in play.upkeep:
            upkeep.turn_starts(play, who)


def _end_turn(play: Play[S]) -> None:
    fight = play.scene.fight
    slot = fight.active_slot
    if slot is not None:
        _end_turns_in(play, slot)
        if play.narrates:
            fight.trail = [*fight.trail[1 - TRAIL_LENGTH :], (fight.round, slot.id)]
    fight.active = fight.actor = None


def end_open_turns(play: Play[S]) -> None:
    for seat in play.fight.seats.values():
        seat.waiting = None
    for slot in play.fight.slots:
        _end_turns_in(play, slot)


def _end_turns_in(play: Play[S], slot: Slot) -> None:
    fight = play.scene.fight
    for member in slot.members:
        seat = fight.seats[member]
        if seat.ended < seat.started <= fight.round and seat.waiting is None:
            seat.ended = seat.started
            conditions.tick_turn_end(play, play.scene.people[member])


def _turn_the_round(play: Play[S]) -> None:
    fight = play.fight
    first_time = fight.rounds_ended < fight.round
    if first_time:
        for upkeep in play.upkeep:
            upkeep.round_ends(play)
        away = [who for who in conditions.in_play(play) if who.id not in fight.seats]
        passing_time.play_a_round(play, away, play.rules.round_seconds)
        play.scene.clock += play.rules.round_seconds
        conditions.tick_round_end(play)
        passing_time.mark_midnight(play, play.rules.round_seconds)
        fight.rounds_ended = fight.round
        if scene_reminders := play.scene.reminders:
            play.scene.reminders = [one for one in scene_reminders if not 0 < one.last_round <= fight.round]
    fight.round += 1
    play.log(f"Round {fight.round}", "heading")
    if first_time:
        if play.rules.rerolls_initiative(play):
            initiative.roll_initiative(play, fight.slots[:])
        call_reinforcements(play)
