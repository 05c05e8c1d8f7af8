"""What must hold of the rules in any scene that random play reaches, in all three games."""

from contextlib import suppress
from copy import deepcopy
from random import Random

import pytest

from judgescreen import procedures
from judgescreen.core.engine.auto_play import AutoPlay
from judgescreen.core.fight import attacks, conditions, fights, initiative, joining, turns
from judgescreen.core.fight.passing_time import pass_time
from judgescreen.core.model.clock import HOUR, TURN
from judgescreen.core.model.combatant import Combatant, Duration, Request
from judgescreen.demos import demo_campaign
from judgescreen.dice import parse
from judgescreen.errors import Refusal
from judgescreen.games import GAMES
from judgescreen.workspace import Workspace
from tests.test_state_machine import SEEDS, answer, random_action

STEPS = 150
EVERY = 15
ON_EACH_MEMBER = ("morale", "save", "check", "hazard-fear", "hazard-water", "hazard-fall", "fall")


class SameThrow(Random):
    """Every die of one size shows the same face, so it cannot matter who rolls first."""

    def __init__(self, share):
        super().__init__()
        self.share = share

    def random(self):
        return self.share


class OwnDice(AutoPlay):
    """A roll's faces depend on whose it is and what it is for, and not on the rolls before it."""

    def roll(self, dice, label, *, by=None, **rest):
        self.generator = Random(f"{self.seed} {by and by.id} {label}")
        return super().roll(dice, label, by=by, **rest)


def copy_of(world, dice, play=AutoPlay):
    return play(world.rules, deepcopy(world.scene), world.library, dice, procedures.UPKEEP)


def a_dose(world, random, kind=None):
    dose = (kind or random.choice(list(world.rules.conditions.values()))).condition()
    dose.damage, dose.penalty = random.choice(["", "", "1d3", "2d4"]), random.randint(0, 3)
    dose.defence_loss = random.randint(0, 2)
    timed = Duration("time", world.scene.clock + random.randint(1, 300) * 60)
    dose.duration = random.choice([Duration(), Duration("rounds", random.randint(1, 9)), timed])
    return dose


def bodies(play):
    """Everyone, less the ids that conditions get in the order that they are added."""
    people = deepcopy(play.scene.people)
    for who in people.values():
        for condition in who.conditions:
            condition.id = 0
    return people


def eight_hours_are_48_turns(world, random):
    start = copy_of(world, random)
    fights.pause_fight(start)
    start.scene.clock += random.randint(0, 20) * HOUR
    for who in start.scene.fighters:
        conditions.add_condition(start, who, a_dose(start, random))
    seed = random.random()
    at_once, by_turns = copy_of(start, Random(seed)), copy_of(start, Random(seed))
    pass_time(at_once, 8 * HOUR)
    for _ in range(48):
        pass_time(by_turns, TURN)
    assert at_once.scene == by_turns.scene


def a_pack_attacks_as_its_members_would(world, random):
    start = copy_of(world, random)
    fights.pause_fight(start)
    initiative.regroup(start, "individual")
    sheet = start.rules.new_sheet
    pack = [Combatant(name="Packling", sheet=sheet(8, False)) for _ in range(4)]
    victim = Combatant(name="Victim", sheet=sheet(12, True), side="ally")
    joining.add(start, [*pack, victim])
    for place, who in enumerate(pack):
        initiative.type_initiative(start, start.fight.slot_of(who.id).id, 99 - place)
    turns.next_turn(start)
    for who in random.sample(pack[1:], 2):
        conditions.add_condition(start, who, a_dose(start, random))
    ids, picks = [who.id for who in pack], {"situation": ["charge"]}
    together, alone = copy_of(start, None, OwnDice), copy_of(start, None, OwnDice)
    together.seed = alone.seed = random.random()
    attacks.attack_together(together, ids, "chosen", [victim.id], picks)
    while together.fight.actor in ids and together.fight.round == 1:
        turns.next_turn(together)
    while alone.fight.actor in ids and alone.fight.round == 1:
        if alone.rules.can_act(alone.scene.actor) and alone.scene.who(victim.id).state == "up":
            attacks.attack(alone, Request("attack", alone.fight.actor, (victim.id,), picks))
        turns.next_turn(alone)
    assert bodies(together) == bodies(alone)


def the_order_of_a_group_changes_no_roll(world, random):
    share, group = random.uniform(0, 0.99), [who.id for who in world.scene.fighters]
    key = random.choice([key for key in ON_EACH_MEMBER if key in procedures.procedures(world.rules)])
    results = []
    for order in (1, -1):
        play = copy_of(world, SameThrow(share))
        initiative.regroup(play, "sides")
        for slot in play.fight.slots:
            slot.members = slot.members[::order]
        initiative.roll_initiative(play, play.fight.slots[:])
        with suppress(Refusal):
            procedures.perform(play, Request(key, None, tuple(group[::order])))
        results.append(([(slot.title, slot.initiative) for slot in play.fight.slots], bodies(play)))
    assert results[0] == results[1], key


def a_second_dose_never_helps(world, random):
    play, kind = copy_of(world, random), random.choice(list(world.rules.conditions.values()))
    for who in play.scene.fighters[:3]:
        first = deepcopy(conditions.add_condition(play, who, a_dose(play, random, kind)))
        conditions.add_condition(play, who, a_dose(play, random, kind))
        now = first and next((one for one in who.conditions if one.id == first.id), None)
        if first and who.state != "dead":
            assert now.penalty >= first.penalty and now.defence_loss >= first.defence_loss
            assert parse(now.damage or "0").high >= parse(first.damage or "0").high
            ends = [seconds_left(play, one.duration) for one in (first, now)]
            assert ends == sorted(ends, reverse=bool(first.clock))


def seconds_left(play, duration):
    if duration.kind == "time":
        return duration.count - play.scene.clock
    untimed = {"open": float("inf"), "fight": TURN - 1}
    return untimed.get(duration.kind, duration.count * play.rules.round_seconds)


def set_aside(scene):
    """Each paused fight, and those who are in it alone. A hold on them is the holder's to lose."""
    others = {*scene.party, *scene.fight.seats}
    foes = [deepcopy(scene.people[who]) for fight in scene.paused for who in fight.seats if who not in others]
    for who in foes:
        who.conditions = [one for one in who.conditions if one.source is None]
    return scene.paused, {who.id: who for who in foes}


def nothing_in_one_fight_changes_another(before, after):
    (fights_before, foes_before), (fights_after, foes_after) = set_aside(before), set_aside(after)
    if [fight.seats.keys() for fight in fights_before] == [fight.seats.keys() for fight in fights_after]:
        assert all(foes_after[who] == foe for who, foe in foes_before.items())
        assert fights_before == fights_after or before.fight.slots != after.fight.slots
    offered = {who for one in after.reminders if one.request for who in one.request.targets}
    assert offered.isdisjoint(foes_after)


ON_A_COPY = (
    eight_hours_are_48_turns,
    a_pack_attacks_as_its_members_would,
    the_order_of_a_group_changes_no_roll,
    a_second_dose_never_helps,
)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game", GAMES)
def test_random_play_keeps_the_rules_invariants(game, seed):
    random, workspace = Random(seed), Workspace(demo_campaign(game), Random(seed))
    for step in range(STEPS):
        before = workspace.world.scene
        with suppress(Refusal):
            label, rule = random_action(workspace.world, random)
            workspace.run(label, fights.pause_fight if step == STEPS // 3 else rule)
            while workspace.pending:
                answer(workspace, random)
        nothing_in_one_fight_changes_another(before, workspace.world.scene)
        for invariant in ON_A_COPY if step % EVERY == 0 else ():
            invariant(workspace.world, random)
