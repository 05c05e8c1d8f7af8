"""What must hold of every procedure, on the demo's people with its form filled in at random."""

from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from judgescreen import procedures
from judgescreen.core.engine.auto_play import AutoPlay
from judgescreen.core.engine.procedure import FilledForm
from judgescreen.core.engine.questions import Answer
from judgescreen.core.engine.table_play import TablePlay
from judgescreen.core.explore.news import note_fates
from judgescreen.core.fight import fights, turns
from judgescreen.core.fight.conditions import inflict
from judgescreen.core.fight.joining import introduce
from judgescreen.core.model.combatant import Request
from judgescreen.core.model.library import Campaign, Library, Settings
from judgescreen.core.model.scene import Scene
from judgescreen.core.model.shipped_tables import shipped_tables
from judgescreen.demos import demo_campaign
from judgescreen.errors import Refusal
from judgescreen.games.shatterlands import harm
from judgescreen.games.shatterlands.effects import Cause, apply_effects
from judgescreen.games.shatterlands.game import GAME
from judgescreen.games.shatterlands.sheet import Sheet
from judgescreen.workspace import Workspace

DEMO = msgspec.msgpack.encode(demo_campaign("shatterlands").scene)
TEXTS = {
    "lasts": "1d4",
    "name": "Static Veil",
    "ai": "Oracle",
    "key": "burning",
    "power": "",
    "supply": "",
    "also": "prone",
}


def demo_scene():
    return msgspec.msgpack.decode(DEMO, type=Scene[Sheet])


def troubled_scene(between_fights):
    """Something for every procedure to do."""
    play = AutoPlay(GAME, demo_scene(), Library(), Random(0))
    cast = {who.label: who for who in play.scene.fighters}
    harm.heal(play, cast["Vex"], 5), harm.die(play, cast["Garrick"])
    for key in ("burning", "pinned", "battle-rage", "concentrating", "corroded", "infected"):
        inflict(play, cast["Brenna"], key)
    cast["Selka"].sheet.weapons[1].state = "jammed"
    cast["Raider 2"].side, cast["Raider 2"].sheet.master = "ally", "Selka"
    cast["Selka"].sheet.powers.spent["bolt-action rifle"] = 2
    if between_fights:
        fights.end_fight(play)
    return play.scene


def any_request(procedure, world, random):
    people = world.scene.fighters
    actor, targets = random.choice(people), random.sample(people, random.randint(1, 2))
    form = FilledForm(world, actor, targets, {})
    for field in procedure.fields(form):
        keys = [option.key for option in field.options]
        pick = {
            "many": [key for key in keys if random.random() < 0.3],
            "number": random.choice([None, 2, 25 if field.key == "feet" else 3]),
            "text": TEXTS.get(field.key, "2d6"),
        }.get(field.kind, random.choice(keys or [""]))
        form.picks[field.key] = field.settle(pick)
    procedure.preview(form)
    return Request(procedure.key, actor.id, tuple(who.id for who in targets), form.picks)


def any_answer(question, random):
    if question.kind == "choice":
        return Answer(value=random.randrange(len(question.options)))
    if question.kind == "number":
        return Answer(value=min(question.low + 1, question.high))
    if question.label == "Attack" and random.random() < 0.4:
        return Answer(faces=(random.choice([1, question.dice.sides[0]]),))
    return Answer(faces=question.dice.throw(random))


class Straight(TablePlay):
    """Never pauses: it answers each question as it comes."""

    def _answer(self, question, roll=False):
        self.exchanges.append((question, any_answer(question, self.generator)))
        return self.exchanges[-1][1]


@pytest.mark.parametrize("procedure", GAME.procedures, ids=lambda procedure: procedure.key)
def test_pausing_equals_running_straight_through_and_undo_is_exact(procedure):
    library, ran = Library(settings=Settings(players_roll="faces", judge_rolls="faces")), 0
    for seed in range(60 if procedure.key == "attack" else 20):
        workspace = Workspace(Campaign(GAME.key, troubled_scene(procedure.place == "party"), library))
        before = msgspec.msgpack.encode(workspace.world.scene)
        straight = Straight(
            GAME, troubled_scene(procedure.place == "party"), library, Random(seed), upkeep=procedures.UPKEEP
        )
        try:
            request = any_request(procedure, workspace.world, Random(seed))
            procedure.perform(straight, request)
        except Refusal:
            continue
        note_fates(straight)
        introduce(straight)
        straight.scene.moments = tuple(straight.moments)
        assert msgspec.msgpack.encode(workspace.world.scene) == before, "a form or preview changed the scene"
        workspace.run(procedure.title, lambda play, request=request: procedure.perform(play, request))
        table = Random(seed)
        while workspace.question:
            workspace.answer(any_answer(workspace.question, table))
        assert (workspace.world.scene, workspace.log) == (straight.scene, straight.lines)
        workspace.undo()
        assert (msgspec.msgpack.encode(workspace.world.scene), workspace.log) == (before, [])
        ran += 1
    assert ran


def test_every_row_of_every_house_table_can_be_applied():
    tables = [
        table for key, table in shipped_tables(GAME.key).items() if key.startswith(("crit-", "fumbles"))
    ]
    assert len(tables) == 16
    for effect in {effect for table in tables for row in table.rows for effect in row.effects}:
        if effect.kind not in ("damage", "hit_self", "hit_ally"):
            play = AutoPlay(GAME, demo_scene(), Library(), Random(0))
            selka = play.scene.actor
            before = msgspec.msgpack.encode(selka)
            apply_effects(play, Cause("", hurt=3), [replace(effect, save="")], [selka])
            assert msgspec.msgpack.encode(selka) != before, effect


def test_an_unattended_attack_is_the_same_attack():
    class Narrated(AutoPlay):
        narrates = True

    for seed in range(100):
        states = []
        for kind in (AutoPlay, Narrated):
            play = kind(GAME, demo_scene(), Library(), Random(seed))
            GAME.attack.perform(play, play.scene.actor.last_attack)
            states.append([(who.sheet, who.state) for who in play.scene.fighters])
        assert states[0] == states[1]


def test_the_demo_opens_on_selkas_shot_and_outlasts_idle_rounds():
    workspace = Workspace(demo_campaign("shatterlands"), Random(1))
    scene = workspace.world.scene
    preview = GAME.attack.preview(GAME.attack.fill(workspace.world, scene.actor.last_attack))
    assert (scene.fight.round, scene.actor.name, [one.title for one in scene.reminders]) == (
        3,
        "Selka",
        ["Morale due"],
    )
    assert (preview.headline, preview.aim) == ("d20 − 1", "against AC 13, needs 14+")
    for _ in range(6):
        workspace.run("Next round", turns.next_round)
    assert {who.friendly for who in workspace.world.scene.fighters if who.state == "up"} == {True, False}
