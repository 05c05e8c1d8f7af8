"""Whose turn it is. The next turn goes to the first in the order who has not had one this round."""

from judgescreen.core.engine.play import Play, World
from judgescreen.core.fight import conditions, initiative, passing_time
from judgescreen.core.fight.joining import call_reinforcements
from judgescreen.core.model.combatant import Combatant, S
from judgescreen.core.model.scene import Showing, Slot
from judgescreen.errors import Refusal

TRAIL_LENGTH = 120
"""How many turns can be stepped back."""


def takes_turns(world: World[S], who: Combatant[S], in_round: int) -> bool:
    return who.state == "up" and not (in_round == 1 and world.scene.fight.seats[who.id].surprised)


def next_turn(play: Play[S]) -> None:
    fight = play.scene.fight
    if not fight.slots:
        raise Refusal("Add someone to the fight first.")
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
    play.fight.actor = who


def hand_on(play: Play[S]) -> None:
    """Pass the turn within a mob, once the member who is up has acted."""
    slot, actor = play.fight.active_slot, play.scene.actor
    if slot and actor and play.rules.has_acted(play, actor):
        for who in initiative.members(play, slot):
            if takes_turns(play, who, play.fight.round) and not play.rules.has_acted(play, who):
                play.fight.actor = who.id
                return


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
    for slot in play.fight.slots:
        _end_turns_in(play, slot)


def _end_turns_in(play: Play[S], slot: Slot) -> None:
    fight = play.scene.fight
    for member in slot.members:
        seat = fight.seats[member]
        if seat.ended < seat.started <= fight.round:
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
