"""Random play in all three games, with undo, redo and reopening, and the promises checked after every step."""

import os
from contextlib import suppress
from copy import deepcopy
from functools import partial
from random import Random

import pytest

from judgescreen import procedures
from judgescreen.battle import muster, rounds
from judgescreen.core.engine.questions import Answer, Burn
from judgescreen.core.fight import attacks, fights, initiative, joining, roster, turns
from judgescreen.core.fight.arrivals import Arrival, add_arrival
from judgescreen.core.fight.condition_entry import apply_condition, read_condition
from judgescreen.core.model.combatant import Combatant, Request
from judgescreen.core.model.scene import Showing
from judgescreen.demos import demo_campaign
from judgescreen.errors import Refusal
from judgescreen.games import GAMES
from judgescreen.player_view import player_view
from judgescreen.storage.database import CampaignDatabase
from judgescreen.storage.format import read_campaign
from judgescreen.workspace import Workspace

SEEDS = range(int(os.environ.get("JUDGESCREEN_SEEDS", 2)))
STEPS = 250


def add_lurker(play):
    """Its name, its notes and its curse are secrets, whether it is hidden or goes by its alias."""
    who = Combatant(
        name="SECRET lurker",
        alias="Shape",
        hidden=True,
        notes="SECRET plan",
        sheet=play.rules.new_sheet(None, False),
    )
    joining.add(play, [who])
    apply_condition(play, [who.id], read_condition(play, "SECRET curse 3 secret"), None)


def filled_in(world, random, procedure, actor, targets):
    """A request with random picks, made twice over since a pick may bring out more fields."""
    request = Request(procedure.key, actor, tuple(targets), {})
    for _ in range(2):
        for field in procedure.fill(world, request).fields:
            keys = [option.key for option in field.options]
            if field.key in request.picks or not field.label or random.random() < 0.5:
                continue
            if field.kind == "number":
                request.picks[field.key] = random.choice([field.low, 0, 1, 3, 12, 30])
            elif field.kind == "text":
                request.picks[field.key] = random.choice(["", "1d6", "4", "what?"])
            elif keys:
                request.picks[field.key] = (
                    random.sample(keys, min(2, len(keys))) if field.kind == "many" else random.choice(keys)
                )
    return request


def random_action(world, random):
    scene, pick = world.scene, random.choice
    people = [who.id for who in scene.fighters]
    some, slots = (
        random.sample(people, min(len(people), random.randint(1, 2))),
        [slot.id for slot in scene.fight.slots] or [0],
    )
    procedure = pick([one for one in procedures.procedures(world.rules).values() if one.place != "reminder"])
    actor = scene.fight.actor or pick(people or [None])
    lasting = pick(
        [
            "",
            " 2",
            " 1d4",
            " 10 min",
            " fight",
            " until its turn",
            *(f" end of {who.label}" for who in scene.fighters[:2]),
        ]
    )
    choices = [
        (22, "next turn", lambda: turns.next_turn),
        (3, "back", lambda: turns.back_one_turn),
        (3, "wait", lambda: turns.wait),
        (3, "act now", lambda: partial(turns.act_now, who_id=some[0] if some else 0)),
        (1, "next round", lambda: turns.next_round),
        (
            12,
            "procedure",
            lambda: partial(procedures.perform, request=filled_in(world, random, procedure, actor, some)),
        ),
        (
            8,
            "attack",
            lambda: partial(
                attacks.attack, request=filled_in(world, random, world.rules.attack, actor, some)
            ),
        ),
        (
            1,
            "pack",
            lambda: partial(attacks.attack_together, attackers=some, aim="random", chosen=[], picks={}),
        ),
        (4, "damage", lambda: partial(roster.damage, ids=some, amount=random.randint(0, 9))),
        (4, "heal", lambda: partial(roster.heal, ids=some, amount=random.randint(0, 9))),
        (
            5,
            "condition",
            lambda: partial(
                apply_condition,
                ids=some,
                entry=read_condition(world, f"x{lasting}"),
                kind=pick(list(world.rules.conditions.values())),
            ),
        ),
        (
            3,
            "add",
            lambda: partial(
                add_arrival,
                arrival=Arrival(pick(["Rat", "Ann"]), random.randint(1, 2), 4),
                side=pick(["foe", "party", "ally", "neutral"]),
            ),
        ),
        (1, "lurker", lambda: add_lurker),
        (2, "remove", lambda: partial(pick([roster.remove, roster.retire, roster.duplicate]), ids=some)),
        (2, "hide", lambda: partial(roster.set_hidden, ids=some, hidden=pick([True, False]))),
        (
            2,
            "state",
            lambda: partial(roster.set_state, ids=some, state=pick(["up", "up", "fled", "dead", "down"])),
        ),
        (3, "drag", lambda: partial(initiative.move_slot, slot_id=pick(slots), before=pick([*slots, None]))),
        (
            2,
            "overtype",
            lambda: partial(
                initiative.type_initiative, slot_id=pick(slots), initiative=random.randint(0, 25)
            ),
        ),
        (
            1,
            "regroup",
            lambda: partial(initiative.regroup, grouping=pick(["individual", "packs", "players", "sides"])),
        ),
        (
            3,
            "reminder",
            lambda: partial(
                procedures.settle_reminder, reminder_id=pick([r.id for r in scene.reminders] or [0]), act=True
            ),
        ),
        (
            1,
            "new fight",
            lambda: pick([fights.end_fight, fights.pause_fight, partial(fights.resume_fight, index=0)]),
        ),
        (
            1,
            "new fight",
            lambda: (
                partial(fights.run_encounter, encounter=pick(world.library.encounters))
                if world.library.encounters
                else fights.end_fight
            ),
        ),
        (
            3,
            "battle",
            lambda: pick(
                [
                    partial(muster.face_off, ours=("", 9), theirs=("", 9)),
                    muster.begin,
                    rounds.roll_round,
                    rounds.settle_health,
                ]
            ),
        ),
        (
            1,
            "show",
            lambda: partial(
                lambda play, kind: setattr(play.scene, "showing", Showing(kind)),
                kind=pick(["order", "battle"]),
            ),
        ),
    ]
    _, label, make = random.choices(choices, [choice[0] for choice in choices])[0]
    return label, make()


def answer(workspace, random):
    question, burnable = workspace.question, workspace.burnable()
    if burnable and random.random() < 0.1:
        workspace.burn(burnable[0], Burn(1, workspace.exchanges[burnable[0]][0].actor))
    elif question.kind == "choice":
        workspace.answer(Answer(value=random.randrange(len(question.options))))
    elif question.kind == "number":
        workspace.answer(Answer(value=question.default))
    elif question.verdicts and random.random() < 0.2:
        workspace.answer(Answer(verdict=random.choice(question.verdicts)))
    elif question.wants != "faces" and random.random() < 0.3:
        workspace.answer(
            Answer(total=random.randint(0, len(question.dice.sides) if question.wants == "successes" else 25))
        )
    else:
        workspace.roll_for_me()


def undoable(campaign):
    """Less what is on the display, and the numbers that the players have seen there."""
    scene = deepcopy(campaign.scene)
    scene.showing = Showing()
    for who in scene.people.values():
        who.seen_as = None
    for fight in (scene.fight, *scene.paused):
        fight.public_numbers = {}
    return scene, campaign.library, campaign.log


def turns_taken(before, after, label, had):
    """Who has had a turn this round, and who has been able to all round; unknown after a step back or a reshuffle."""
    was, now = before.scene.fight, after.scene.fight
    able = {
        who.id
        for who in after.scene.fighters
        if who.state == "up" and not (now.round == 1 and now.seats[who.id].surprised)
    }
    acting = set(now.active_slot.members) if now.active_slot else set()
    if label in ("back", "regroup", "new fight", "next round"):
        return None
    if now.round != was.round:
        if had and was.round:
            assert had[1] & able <= had[0], "someone was robbed of their turn"
        return acting, able
    if had is None:
        return None
    if now.active != was.active and now.actor is not None:
        assert now.actor not in had[0], "someone acts twice"
    return had[0] | acting, had[1] & able


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game", GAMES)
def test_random_play_keeps_every_promise(game, seed, tmp_path):
    random, path = Random(seed), tmp_path / "c.json"
    database = CampaignDatabase(path)
    workspace = Workspace(demo_campaign(game), Random(seed))
    known, had, kept = {id(None): (workspace.campaign, None)}, None, []
    label = ""
    for _ in range(STEPS):
        before, chance = workspace.campaign, random.random()
        with suppress(Refusal):
            if workspace.pending and chance < 0.9:
                answer(workspace, random)
            elif chance < 0.08:
                workspace.undo()
            elif chance < 0.12:
                workspace.redo()
            elif chance < 0.13 and path.exists():
                workspace = Workspace(read_campaign(path), Random(seed))
                known = {id(None): (workspace.campaign, had)}
            else:
                label, rule = random_action(workspace.world, random)
                workspace.run(label, rule)
        last, campaign = workspace.last, workspace.campaign
        if id(last) in known:
            assert undoable(campaign) == undoable(known[id(last)][0]), (
                "undo, a pause or a refusal changed something"
            )
            had = known[id(last)][1]
        else:
            # A reminder that falls due may follow the action at once, as a step of its own.
            had = turns_taken(before, campaign, label, had)
            known[id(last)] = (campaign, had)
            kept.append(last)
        database.save(campaign)
        assert read_campaign(path) == campaign
        view = player_view(workspace.world)
        assert "SECRET" not in repr(view)
        shown = [
            who
            for who in campaign.scene.fighters
            if not who.hidden and not who.out and (who.friendly or campaign.scene.fight.round)
        ]
        assert sum(not who.out for slot in view.slots for who in slot.members) == (
            0 if view.battle else len(shown)
        )
