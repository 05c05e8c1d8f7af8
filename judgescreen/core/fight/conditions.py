"""Adding and ending conditions, and making their durations tick. Only time moving forward ticks them."""

from collections.abc import Callable
from math import inf

from judgescreen.core.engine.play import Play, World
from judgescreen.core.model.clock import span
from judgescreen.core.model.combatant import Combatant, Condition, Duration, S
from judgescreen.core.model.words import plural


def add_condition(play: Play[S], who: Combatant[S], condition: Condition) -> Condition:
    """Put it on them, stacking as its kind says. Returns the condition that then stands."""
    kind = play.rules.conditions.get(condition.key)
    stacking = kind.stacking if kind else "longer"
    restart(play, who, condition)
    old = None if stacking == "separate" else who.condition(condition.key)
    if old is None:
        condition.id = play.scene.new_id()
        who.conditions.append(condition)
    else:
        _merge(play, old, condition, adds=stacking == "adds")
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


def inflict(play: Play[S], who: Combatant[S], key: str, duration: Duration | None = None) -> Condition:
    """Add one of the game's own conditions."""
    condition = play.rules.conditions[key].condition()
    condition.duration = duration or Duration()
    return add_condition(play, who, condition)


def _merge(world: World[S], old: Condition, new: Condition, adds: bool) -> None:
    new.id = old.id
    if adds and old.duration.kind == new.duration.kind == "rounds":
        new.duration, new.fresh = Duration("rounds", old.duration.count + new.duration.count), old.fresh
    elif _seconds_left(world, old.duration) > _seconds_left(world, new.duration):
        new.duration, new.fresh = old.duration, old.fresh


def _seconds_left(world: World[S], duration: Duration) -> float:
    if duration.kind in ("open", "fight"):
        return inf
    if duration.kind == "time":
        return duration.count - world.scene.clock
    return max(duration.count, 1) * world.rules.round_seconds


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
    return "this fight" if duration.kind == "fight" else ""


def tick_turn_start(play: Play[S], whose: Combatant[S]) -> None:
    for who in play.scene.people.values():
        if who.conditions:
            for condition in who.conditions[:]:
                duration = condition.duration
                if duration.kind == "turn_start" and (duration.anchor or who.id) == whose.id:
                    end_condition(play, who, condition, expired=True)


def tick_turn_end(play: Play[S], whose: Combatant[S]) -> None:
    for who in play.scene.people.values():
        if who.conditions:
            for condition in who.conditions[:]:
                kind = condition.duration.kind
                if kind not in ("rounds", "turn_end") or (condition.duration.anchor or who.id) != whose.id:
                    continue
                if condition.fresh:
                    condition.fresh = False
                else:
                    _count_down(play, who, condition, 1)


def tick_round_end(play: Play[S]) -> None:
    seats = play.fight.seats
    for who in _in_play(play):
        for condition in who.conditions[:]:
            duration = condition.duration
            if duration.kind == "round_ends" or (duration.kind == "rounds" and who.id not in seats):
                _count_down(play, who, condition, 1)
            elif duration.kind == "time" and duration.count <= play.scene.clock:
                end_condition(play, who, condition, expired=True)


def tick_time(play: Play[S], seconds: int) -> None:
    """Time outside the rounds: whatever would have run out in it does."""
    rounds = seconds // play.rules.round_seconds
    for who in _in_play(play):
        for condition in who.conditions[:]:
            duration = condition.duration
            if duration.kind == "time":
                if duration.count <= play.scene.clock:
                    end_condition(play, who, condition, expired=True)
            elif duration.kind not in ("open", "fight") and rounds:
                _count_down(play, who, condition, rounds)


def expire_where(play: Play[S], due: Callable[[Duration], bool]) -> None:
    for who in _in_play(play):
        for condition in who.conditions[:]:
            if due(condition.duration):
                end_condition(play, who, condition, expired=True)


def release_anchor(play: Play[S], leaving: Combatant[S]) -> None:
    """Durations tied to someone who leaves end with the round in which that turn would have come."""
    seat = play.fight.seats.get(leaving.id)
    has_acted = seat is not None and seat.started > play.fight.rounds_ended
    for who in play.scene.people.values():
        for condition in who.conditions:
            if condition.duration.anchor == leaving.id:
                condition.duration = Duration("round_ends", 2 if has_acted else 1)


def _count_down(play: Play[S], who: Combatant[S], condition: Condition, rounds: int) -> None:
    duration = condition.duration
    if duration.count > rounds:
        condition.duration = Duration(duration.kind, duration.count - rounds, duration.anchor)
    else:
        end_condition(play, who, condition, expired=True)


def _in_play(world: World[S]) -> list[Combatant[S]]:
    """Those with conditions for whom time passes: not the foes of a paused fight."""
    seats = world.fight.seats
    return [who for who in world.scene.people.values() if who.conditions and (who.pc or who.id in seats)]
