from functools import partial
from random import Random

import pytest
from msgspec.structs import replace

from judgescreen import exploring, recap
from judgescreen.core.explore import lights, news, rooms
from judgescreen.core.explore.named import creatures_named
from judgescreen.core.fight import fights
from judgescreen.core.fight.passing_time import pass_time
from judgescreen.core.model.tables import Row, Table
from judgescreen.core.prep import adventures, encounters
from judgescreen.demos import demo_campaign
from judgescreen.errors import Refusal
from judgescreen.exchange.adventure_merge import as_adventure
from judgescreen.exchange.findings import FoundAdventure
from judgescreen.workspace import Workspace


@pytest.fixture
def table():
    """The demo, with its fight over."""
    workspace = Workspace(demo_campaign("shatterlands"), Random(3))
    vex = next(who.id for who in workspace.world.scene.characters if who.name == "Vex")
    workspace.run("heal", lambda play: play.rules.heal(play, play.scene.who(vex), 3))
    workspace.run("end", fights.end_fight)
    assert not workspace.pending and not workspace.world.fight.round
    return workspace


def room(table, key):
    return next(one for one in table.world.library.encounters if one.key == key)


def go(table, key):
    table.run("enter", partial(rooms.enter, room_id=room(table, key).id))


@pytest.mark.parametrize(
    ("text", "met"),
    [
        ("2d3 tin rats", "2d3 × Tin rat"),
        ("4 (2d3) tin rats pour out.", "4 × Tin rat"),
        ("Three hungry road raiders and a Slag Boar", "3 × Road raider, Slag boar"),
        (
            "A pair of glow moths, 1d4+1 raiders and the raider boss",
            "2 × Glow moth, 1d4+1 × Raider, Raider boss",
        ),
        ("Sump leeches (3)", "3 × Sump leech"),
        ("2 days later, a tin rat", "Tin rat"),
        ("A tin rat, 30 feet off", "Tin rat"),
        ("1d3 synth-hounds", "1d3 × Synth-hound"),
        ("0 (1d4-1) tin rats", ""),
        ("A tin of 3 peaches", ""),
    ],
)
def test_the_creatures_that_a_row_names(table, text, met):
    assert encounters.roll_of(creatures_named(table.world, text)) == met


def test_the_check_comes_every_third_turn_counting_the_fight_and_is_secret(table):
    due = []
    for _ in range(8):
        table.run("explore", exploring.explore)
        checks = [line for line in table.last.lines if "Wandering" in line.text]
        assert all(line.kind == "secret" for line in checks) and table.world.scene.last_roll is None
        due.append(len(checks))
    assert due == [0, 1, 0, 0, 1, 0, 0, 1]


def test_a_light_warns_then_fails_and_keeps_while_it_is_out(table):
    (torch,) = table.world.scene.expedition.lights
    table.run("out", partial(lights.toggle, light_id=torch.id))
    table.run("wait", partial(pass_time, seconds=7200))
    assert not lights.burning(table.world)
    table.run("lit", partial(lights.toggle, light_id=torch.id))
    said = []
    for _ in range(5):
        table.run("explore", exploring.explore)
        said.append("".join(line.text for line in table.last.lines if "Torch" in line.text))
    assert said == ["", "", "", "Torch is failing: 10 min left", "Torch goes out. The party has no light."]


@pytest.mark.parametrize(
    ("text", "light"),
    [("torch", ("Torch", 3600)), ("Glow rod 3 h", ("Glow rod", 10800)), ("flare, 2 turns", ("Flare", 1200))],
)
def test_a_light_is_typed(text, light):
    assert lights.read_light(text) == light
    with pytest.raises(Refusal, match="how long"):
        lights.read_light("Glow rod")


def test_a_trap_stays_as_it_was_left_until_the_room_is_reset(table):
    go(table, "4")
    table.run(
        "disarm", lambda play: play.fight.traps.append(replace(play.fight.traps.pop(), state="disarmed"))
    )
    go(table, "5")
    assert not table.world.fight.traps
    go(table, "4")
    assert [trap.state for trap in table.world.fight.traps] == ["disarmed"]
    table.run("reset", partial(rooms.reset, ids=[room(table, "4").id]))
    go(table, "4")
    assert [trap.state for trap in table.world.fight.traps] == ["armed"]


def test_the_way_on_is_the_next_room_that_is_not_played(table):
    go(table, "3")
    go(table, "2")
    assert [one.key for one in rooms.way_on(table.world)] == ["4", "5", "6", "3", "1"]


def test_last_time_keeps_the_secrets_and_only_the_last_sitting(table):
    table.run(
        "take", partial(rooms.take, room_id=room(table, "1").id, lines=["A ring (cursed). It whispers."])
    )
    table.run_outside_undo(lambda play: news.begin_sitting(play.scene.expedition))
    own, public = (repr(recap.sections(table.world, public)) for public in (False, True))
    for secret in ("Raider boss", "Synth-hound", "cursed", "whispers", "Overpass ambush"):
        assert secret in own and secret not in public
    for known in ("Masked raider", "A ring", "Vex was saved", "Garrick: 7 / 15", "The Waterworks"):
        assert known in public
    table.run_outside_undo(lambda play: news.begin_sitting(play.scene.expedition))
    assert repr(recap.sections(table.world)) == own
    table.run("take", partial(rooms.add_find, text="A spoon"))
    table.run_outside_undo(lambda play: news.begin_sitting(play.scene.expedition))
    later = dict(recap.sections(table.world))
    assert later["Finds"] == ["A spoon"] and "Fights" not in later


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("B2. The kiln", ("B2", "The kiln")),
        ("Area 1-3 – Nave", ("1-3", "Nave")),
        ("7 Crypt", ("7", "Crypt")),
        ("3 raiders at the gate", ("", "3 raiders at the gate")),
    ],
)
def test_a_typed_room_may_have_a_key(text, title):
    assert adventures.read_title(text) == title


@pytest.mark.parametrize(
    ("words", "check"),
    [
        ("Check for wandering monsters every 2 turns; one comes on a 1-2 on 1d8.", "2 in 8, every 2 turns"),
        ("There is a 1-in-4 chance of a random encounter each hour.", "1 in 4, every 6 turns"),
        ("Nothing is said.", "1 in 6, every 3 turns"),
    ],
)
def test_a_modules_wandering_check_is_read(words, check):
    strays = Table(key="strays", name="Wandering Monsters", dice="1d4", rows=(Row(text="Rats"),))
    adventure = as_adventure(
        FoundAdventure("Abbey", 1, notes=f"{words}\n\nHandout A: A letter\nCome soon."), [strays]
    )
    assert (adventure.wandering.words, adventure.wandering.table, adventure.notes) == (check, "strays", words)
    assert [(one.name, one.text) for one in adventure.handouts] == [("Handout A: A letter", "Come soon.")]


def test_resuming_a_fight_takes_the_party_back_and_pausing_one_leaves_the_traps():
    table = Workspace(demo_campaign("shatterlands"))
    go(table, "4")
    table.run("round 1", lambda play: setattr(play.fight, "round", 1))
    table.run("pause", fights.pause_fight)
    assert [trap.name for trap in table.world.fight.traps] == ["Steam vent"]
    table.run("resume", partial(fights.resume_fight, index=0))
    assert (adventures.present_room(table.world).key, table.world.fight.traps) == ("1", [])
