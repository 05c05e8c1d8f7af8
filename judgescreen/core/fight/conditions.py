"""Adding and ending conditions, and making their durations tick. Only time moving forward ticks them."""

from collections.abc import Callable
from math import inf

from judgescreen.core.engine.play import Play, World
from judgescreen.core.model.clock import TURN, span
from judgescreen.core.model.combatant import Combatant, Condition, Duration, S
from judgescreen.core.model.words import plural
from judgescreen.dice import parse


def add_condition(play: Play[S], who: Combatant[S], condition: Condition) -> Condition | None:
    """Put it on them, stacking as its kind says. Returns the condition that then stands, if it took hold."""
    admitted = play.rules.admit_condition(play, who, condition)
    if admitted is None:
        return None
    condition = admitted
    restart(play, who, condition)
    old = _earlier_dose(play, who, condition)
    if old is None:
        condition.id = play.scene.new_id()
        who.conditions.append(condition)
    else:
        _merge(play, old, condition)
        who.conditions[who.conditions.index(old)] = condition
    if play.narrates:
        lasting = remaining(play, who, condition)
        play.log(f"{who.label}: {condition.name}" + (f", {lasting}" if lasting else ""))
    for upkeep in play.upkeep:
        upkeep.condition_added(play, who, condition)
    return condition


def restart(world: World[S], who: Combatant[S], condition: Condition) -> None:
    """Count its duration from now: a turn that is already under way does not use any of it up."""
    seat = world.fight.seats.get(condition.duration.anchor or who.id)
    condition.fresh = seat is not None and seat.started > seat.ended


def inflict(play: Play[S], who: Combatant[S], key: str, duration: Duration | None = None) -> Condition | None:
    """Add one of the game's own conditions."""
    condition = play.rules.conditions[key].condition()
    condition.duration = duration or Duration()
    return add_condition(play, who, condition)


def _stacking(world: World[S], condition: Condition) -> str:
    kind = world.rules.conditions.get(condition.key)
    return kind.stacking if kind else "longer"


def _earlier_dose(world: World[S], who: Combatant[S], new: Condition) -> Condition | None:
    """The one to merge with. Two holders' holds stand apart, as do doses that end by healing and by time."""
    for old in who.conditions:
        if (
            old.key == new.key
            and (old.source == new.source or None in (old.source, new.source))
            and (old.duration.kind == "healed") == (new.duration.kind == "healed")
        ):
            return None if _stacking(world, new) == "separate" else old
    return None


def _merge(world: World[S], old: Condition, new: Condition) -> None:
    """A second dose never helps: the worse of each figure stands."""
    kind = world.rules.conditions.get(new.key)
    if old.penalty > new.penalty or new.effect == (kind.effect if kind else ""):
        new.effect = old.effect
    new.id, new.source, new.clock = old.id, new.source or old.source, new.clock or old.clock
    new.damage = max(new.damage, old.damage, key=_mean_damage)
    new.damage_kind, new.escape = new.damage_kind or old.damage_kind, new.escape or old.escape
    new.penalty = _worse(old.penalty, new.penalty)
    new.defence_loss = _worse(old.defence_loss, new.defence_loss)
    new.numbers = {**old.numbers, **new.numbers}
    if "dc" in old.numbers:
        new.numbers["dc"] = max(old.numbers["dc"], new.numbers["dc"])
    was, offered = _length(world, old.duration), _length(world, new.duration)
    if _stacking(world, new) == "adds" and old.duration.kind == new.duration.kind == "rounds":
        new.duration, new.fresh = Duration("rounds", old.duration.count + new.duration.count), old.fresh
    elif was < offered if old.clock else was > offered:
        # On a countdown it is the sooner end that is worse.
        new.duration, new.fresh = old.duration, old.fresh


def _worse(old: int, new: int) -> int:
    """A dose that gives no figure leaves the other's, even if that is a bonus."""
    return max(old, new) if old and new else old or new


def _mean_damage(text: str) -> float:
    dice = parse(text or "0")
    return (dice.low + dice.high) / 2


def _length(world: World[S], duration: Duration) -> float:
    """What is left of a duration in seconds, near enough to tell the longer of two."""
    if duration.kind == "open":
        return inf
    if duration.kind == "fight":
        return TURN - 1
    if duration.kind == "time":
        return duration.count - world.scene.clock
    return (duration.count or 0.5) * world.rules.round_seconds


def end_condition(play: Play[S], who: Combatant[S], condition: Condition, expired: bool = False) -> None:
    # Ending one condition may already have ended another: the dead are rid of theirs.
    if condition not in who.conditions:
        return
    who.conditions.remove(condition)
    if not condition.clock:
        play.log(f"{who.label}: {condition.name} ends")
    for upkeep in play.upkeep:
        upkeep.condition_ends(play, who, condition, expired)


def cure(play: Play[S], who: Combatant[S], key: str) -> None:
    for condition in [condition for condition in who.conditions if condition.key == key]:
        end_condition(play, who, condition)


def let_go(play: Play[S], holder: Combatant[S]) -> None:
    """End every hold that they have on someone."""
    for who in play.scene.people.values():
        if who.conditions:
            for condition in [one for one in who.conditions if one.source == holder.id]:
                end_condition(play, who, condition)


def break_free(play: Play[S], who: Combatant[S]) -> None:
    """End every hold that someone has on them."""
    for condition in [one for one in who.conditions if one.source is not None]:
        end_condition(play, who, condition)


def last_round(world: World[S], condition: Condition) -> int:
    """The round at whose end a `round_ends` condition runs out."""
    return world.fight.rounds_ended + condition.duration.count


def deadline(world: World[S], condition: Condition) -> str:
    """When a clock runs out: `after round 4`, `after this round`; nothing for one with no count."""
    if condition.duration.kind != "round_ends":
        return ""
    if not world.fight.round:
        return f"in {plural(condition.duration.count, 'round')}"
    last = last_round(world, condition)
    return "after this round" if last == world.fight.round else f"after round {last}"


def remaining(world: World[S], who: Combatant[S], condition: Condition) -> str:
    """`2 rounds`, `until its turn`; nothing for an open one."""
    duration = condition.duration
    if duration.kind == "rounds":
        return plural(duration.count, "round")
    if duration.kind == "round_ends":
        if not world.fight.round:
            return plural(duration.count, "round")
        return f"through round {last_round(world, condition)}"
    if duration.kind == "time":
        return span(max(duration.count - world.scene.clock, 0))
    if duration.kind in ("turn_start", "turn_end"):
        anchor = world.scene.people.get(duration.anchor or who.id, who)
        whose = "their" if anchor is who else f"{anchor.label}’s"
        return f"until {whose} turn" + (" ends" if duration.kind == "turn_end" else "")
    if duration.kind == "healed":
        return f"until {duration.count} hp heal"
    return "this fight" if duration.kind == "fight" else ""


def tick_turn_start(play: Play[S], whose: Combatant[S]) -> None:
    # Every turn comes through here and below, so they walk the people without building `in_play`.
    for who in play.scene.people.values():
        if who.conditions:
            for condition in who.conditions[:]:
                if condition.duration.kind == "turn_start" and _goes_by(play, who, condition, whose):
                    end_condition(play, who, condition, expired=True)


def tick_turn_end(play: Play[S], whose: Combatant[S]) -> None:
    for who in play.scene.people.values():
        if who.conditions:
            for condition in who.conditions[:]:
                if condition.duration.kind in ("rounds", "turn_end") and _goes_by(
                    play, who, condition, whose
                ):
                    if condition.fresh:
                        condition.fresh = False
                    else:
                        _count_down(play, who, condition, 1)


def _goes_by(world: World[S], who: Combatant[S], condition: Condition, whose: Combatant[S]) -> bool:
    """Whether it is this one's turns that count for the condition."""
    return (condition.duration.anchor or who.id) == whose.id and (who.pc or who.id in world.fight.seats)


def tick_round_end(play: Play[S]) -> None:
    seats = play.fight.seats
    for who in in_play(play):
        for condition in who.conditions[:]:
            duration = condition.duration
            if duration.kind == "round_ends" or (duration.kind == "rounds" and who.id not in seats):
                _count_down(play, who, condition, 1)
            elif duration.kind == "time" and duration.count <= play.scene.clock:
                end_condition(play, who, condition, expired=True)


def _timed(world: World[S]) -> list[tuple[Combatant[S], Condition]]:
    return [(who, one) for who in in_play(world) for one in who.conditions if one.duration.timed]


def until_next_end(world: World[S], at_most: int) -> int:
    """The seconds until the next condition runs out, if nobody takes a turn meanwhile."""
    clock, a_round = world.scene.clock, world.rules.round_seconds
    waits = [
        duration.count - clock
        if duration.kind == "time"
        else max(duration.count, 1) * a_round - clock % a_round
        for duration in [one.duration for _, one in _timed(world)]
    ]
    return max(min([at_most, *waits]), 0)


def tick_time(play: Play[S], seconds: int) -> None:
    """Count off the time, outside the rounds, that the clock has just moved on by."""
    clock, a_round = play.scene.clock, play.rules.round_seconds
    rounds = clock // a_round - (clock - seconds) // a_round
    for who, condition in _timed(play):
        if condition.duration.kind == "time":
            if condition.duration.count <= clock:
                end_condition(play, who, condition, expired=True)
        elif rounds:
            condition.fresh = False
            _count_down(play, who, condition, rounds)


def tick_healing(play: Play[S], who: Combatant[S], healed: int) -> None:
    """Count healing off their injuries. Whoever is whole again has none left."""
    whole = play.rules.vitals(who.sheet).share >= 1
    for condition in [one for one in who.conditions if one.duration.kind == "healed"]:
        _count_down(play, who, condition, condition.duration.count if whole else healed)


def lingering(world: World[S]) -> set[int]:
    """The ids of the conditions that last until a paused fight ends."""
    return {condition for fight in world.scene.paused for condition in fight.lingering}


def expire_where(play: Play[S], due: Callable[[Condition], bool]) -> None:
    """End the conditions that are due, unless they wait for a paused fight."""
    waiting = lingering(play)
    for who in in_play(play):
        for condition in who.conditions[:]:
            if due(condition) and condition.id not in waiting:
                end_condition(play, who, condition, expired=True)


def release_anchor(play: Play[S], leaving: Combatant[S]) -> None:
    """Durations tied to someone who leaves end with the round in which that turn would have come."""
    seat = play.fight.seats.get(leaving.id)
    has_acted = seat is not None and seat.started > play.fight.rounds_ended
    for who in in_play(play) if seat else play.scene.people.values():
        for condition in who.conditions:
            if condition.duration.anchor == leaving.id:
                condition.duration = Duration("round_ends", 2 if has_acted else 1)


def _count_down(play: Play[S], who: Combatant[S], condition: Condition, rounds: int) -> None:
    duration = condition.duration
    if duration.count > rounds:
        condition.duration = Duration(duration.kind, duration.count - rounds, duration.anchor)
    else:
        end_condition(play, who, condition, expired=True)


def in_play(world: World[S]) -> list[Combatant[S]]:
    """Those with conditions for whom time passes: not the foes of a paused fight."""
    seats = world.fight.seats
    return [who for who in world.scene.people.values() if who.conditions and (who.pc or who.id in seats)]
