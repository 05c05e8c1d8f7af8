"""Fighting a battle: skills, the roll, Health checks, and the rout."""

from collections.abc import Iterator
from contextlib import contextmanager

from msgspec.structs import replace

from judgescreen.battle import champions, reports
from judgescreen.battle.rulings import (
    EXTRA_STEPS,
    LAST_HEALTH,
    MAX_BONUS,
    current,
    health_checks,
    stepped,
    within,
)
from judgescreen.core.engine.game import adapter_of
from judgescreen.core.engine.play import Play
from judgescreen.core.engine.rolls import Roll
from judgescreen.core.fight.joining import clean_name
from judgescreen.core.model.battle import (
    ROUTED,
    STRENGTH_DICE,
    Battle,
    BattleRound,
    Champion,
    Force,
    HealthRow,
    Which,
)
from judgescreen.dice import d, signed
from judgescreen.errors import Refusal


@contextmanager
def _rolled_by_app(play: Play, wanted: bool) -> Iterator[None]:
    """Inside, nobody is asked for real dice."""
    library = play.library
    if wanted:
        settings = replace(library.settings, players_roll="app", by_player={}, judge_rolls="app")
        play.library = replace(library, settings=settings)
    try:
        yield
    finally:
        play.library = library


# Skills


def _able(play: Play, champion_id: int) -> tuple[Force, Champion]:
    current(play, "skills")
    force, champion = champions.find(play, champion_id)
    if not champions.standing(play, champion):
        raise Refusal(f"{champions.name_of(play, champion)} is out of the battle.")
    return force, champion


def pick_skill(play: Play, champion_id: int, skill: str) -> None:
    """Any skill by name, or none to sit the round out. It replaces the pick of the same player's others."""
    force, champion = _able(play, champion_id)
    skill = clean_name(skill) if skill.strip() else ""
    known = {one.casefold(): one for one in adapter_of(play).battle_skills}
    team = next(team for team in champions.teams(play, force) if champion in team)
    for other in team if skill else [champion]:
        other.skill, other.passed = "", None
    champion.skill = known.get(skill.casefold(), skill)


def _picked(play: Play, champion_id: int) -> Champion:
    force, champion = _able(play, champion_id)
    if not champion.skill:
        raise Refusal(f"Pick a skill for {champions.name_of(play, champion)} first.")
    force.typed_successes = None
    return champion


def type_check(play: Play, champion_id: int, passed: bool | None) -> None:
    """The table's word for one check; `None` leaves it to be rolled."""
    _picked(play, champion_id).passed = passed


def roll_check(play: Play, champion_id: int, by_app: bool = False) -> None:
    with _rolled_by_app(play, by_app):
        _check(play, _picked(play, champion_id))


def roll_checks(play: Play, by_app: bool = False) -> None:
    """Every check that is still open, except on a side whose successes are typed."""
    with _rolled_by_app(play, by_app):
        for force in current(play, "skills").forces:
            for champion in champions.acting(play, force):
                if champion.passed is None and force.typed_successes is None:
                    _check(play, champion)


def _check(play: Play, champion: Champion) -> None:
    check = champions.check_of(play, champion, champion.skill)
    champion.passed = adapter_of(play).check(play, champions.roller(play, champion), check).passed


def type_successes(play: Play, which: Which, successes: int | None) -> None:
    """Set this round's successes in place of the side's checks; `None` goes back to the checks."""
    typed = None if successes is None else within("Successes", successes, 0, MAX_BONUS)
    current(play, "skills").force(which).typed_successes = typed


# The Judge's hand


def set_bonus(play: Play, which: Which, bonus: int) -> None:
    force = current(play).force(which)
    if force.bonus != within("A bonus", bonus, -MAX_BONUS, MAX_BONUS):
        force.bonus = bonus
        play.log(f"{force.name}: {signed(bonus)} on the battle roll")


def step_die(play: Play, which: Which, steps: int) -> None:
    """Up for positive steps. Down to d2 is a rout, and back up from it reopens the battle."""
    battle = current(play, "skills", "health", "over")
    _step(play, battle.force(which), steps)
    if battle.phase == "over" or (battle.phase == "skills" and ROUTED in battle.dice):
        carry_on(play, battle)
    else:
        _record(play, battle)


def _step(play: Play, force: Force, steps: int) -> None:
    die = stepped(force.die, steps)
    if die != force.die:
        play.log(f"{force.name}: d{force.die} → d{die}")
        force.die = die


# The roll


def roll_round(play: Play, by_app: bool = False, faces: tuple[int | None, int | None] = (None, None)) -> None:
    """Any open checks, then both Strength Dice. `faces` are dice already rolled at the table."""
    battle = current(play, "skills")
    if champions.wiped_out(play, battle.ours):
        carry_on(play, battle)
        return
    roll_checks(play, by_app)
    with _rolled_by_app(play, by_app):
        ours, theirs = (_strength(play, *pair) for pair in zip(battle.forces, faces, strict=True))
    for force, roll in zip(battle.forces, (ours, theirs), strict=True):
        play.log(f"{force.name}, d{force.die}: {roll}")
    for force in battle.forces:
        for champion in champions.acting(play, force):
            champion.used.append(champion.skill)
            champion.successes += champion.passed is True
        force.typed_successes = None
    if ours.total <= theirs.total:
        _step(play, battle.ours, -1)
    if theirs.total <= ours.total:
        _step(play, battle.theirs, -1)
    battle.history.append(
        BattleRound(number=battle.round, dice=battle.dice, totals=(ours.total, theirs.total))
    )
    battle.health = _health_due(play, battle) if ours.total < theirs.total else []
    if battle.health:
        battle.phase = "health"
        for force in battle.forces:
            champions.suggest_skills(play, force)
        _record(play, battle)
    else:
        carry_on(play, battle)


def _strength(play: Play, force: Force, face: int | None) -> Roll:
    modifiers = champions.roll_modifiers(play, force)
    if face is not None:
        within(f"The d{force.die} of {force.name}", face, 1, force.die)
        return Roll(face + sum(modifier.value for modifier in modifiers), (face,))
    # The players' die is theirs to roll, in whatever way the first of them rolls.
    people = (champions.character(play, one) for one in force.champions if champions.standing(play, one))
    by = next(filter(None, people), None)
    return play.roll(d(force.die), f"Strength Die ({force.name})", by=by, modifiers=modifiers)


# Health checks


def _health_due(play: Play, battle: Battle) -> list[HealthRow]:
    if ROUTED in battle.dice and play.house(LAST_HEALTH) == "none":
        return []
    return [
        HealthRow(champion.id, [None] * health_checks(*battle.dice))
        for champion in battle.ours.champions
        if champion.character is not None and champions.standing(play, champion)
    ]


def type_health(play: Play, champion_id: int, index: int, passed: bool | None) -> None:
    """One cell of the grid. Nothing reaches a sheet until `settle_health`."""
    for row in current(play, "health").health:
        if row.champion == champion_id and 0 <= index < len(row.passed):
            row.passed[index] = passed
            return
    raise Refusal("No such Health check is due.")


def settle_health(play: Play, by_app: bool = True) -> None:
    """Apply the grid, rolling its empty cells: by the app, or else by whoever rolls for each character."""
    battle = current(play, "health")
    with _rolled_by_app(play, by_app):
        hurt = sum(_suffer(play, row) for row in battle.health)
    if hurt and battle.ours.die != ROUTED:
        before = STRENGTH_DICE.index(battle.ours.die)
        play.log(f"Their wounds cost {battle.ours.name} more ground", "bad")
        _step(play, battle.ours, -hurt if play.house(EXTRA_STEPS) == "each" else -1)
        battle.history[-1].extra_steps = STRENGTH_DICE.index(battle.ours.die) - before
    battle.health = []
    carry_on(play, battle)


def _suffer(play: Play, row: HealthRow) -> bool:
    """Whether they lost any Health."""
    adapter, (_, champion) = adapter_of(play), champions.find(play, row.champion)
    who, before = champions.character(play, champion), champion.health_lost
    if who is None or not champions.standing(play, champion):
        return False
    for passed in row.passed:
        if not (adapter.health_check(play, who) if passed is None else passed):
            champion.health_lost += 1
            adapter.lose_health(play, who)
        if who.state != "up":
            champion.fell = True
            play.log(f"{who.label} is carried from the battle, unconscious but stable", "bad")
            adapter.add_fatigue(play, who)
            break
    return champion.health_lost > before


# The next round, or the end


def carry_on(play: Play, battle: Battle) -> None:
    fought = battle.history[-1].number
    if ROUTED not in battle.dice and champions.wiped_out(play, battle.ours):
        play.log(f"{battle.ours.name} has nobody left standing", "bad")
        battle.ours.die = ROUTED
    if ROUTED in battle.dice:
        ours, theirs = battle.dice
        battle.phase, battle.round = "over", fought
        battle.result = "draw" if ours == theirs else "victory" if ours > theirs else "defeat"
        if play.narrates:
            summary = reports.summary(play, battle)
            play.log(f"{summary.title}: {summary.text}", "heading")
    else:
        battle.phase, battle.round, battle.result = "skills", fought + 1, ""
        play.log(f"Battle round {battle.round}", "turn")
        for force in battle.forces:
            champions.suggest_skills(play, force)
    _record(play, battle)


def _record(play: Play, battle: Battle) -> None:
    latest = battle.history[-1]
    latest.dice = battle.dice
    if play.narrates:
        latest.chance = reports.chances(play, battle).win
