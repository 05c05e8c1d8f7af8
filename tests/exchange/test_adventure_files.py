"""Shared adventures. The files in `adventure-format-*` are as releases wrote them, and are never made again."""

import json
import zipfile
from pathlib import Path

import pytest

from judgescreen import cli
from judgescreen.demos import new_campaign
from judgescreen.errors import Refusal
from judgescreen.exchange import adventure_file, merge
from judgescreen.formats import record_format
from judgescreen.games import GAMES, load_game
from judgescreen.sharing import gather
from judgescreen.workspace import Workspace
from tests.support import read_json

CANNERY = Path(__file__).parent / "adventure-format-1" / "cannery.adventure"
RULES = load_game("shatterlands")


def imported(path, workspace=None):
    workspace = workspace or Workspace(new_campaign("shatterlands", "Test"))
    formats = record_format(workspace.rules)
    items = merge.plan_pack(workspace.world, formats, adventure_file.read(path, workspace.rules))
    workspace.run("import", lambda play: merge.apply(play, formats, items))
    return workspace


def altered(tmp_path, change=lambda contents: None, more=()):
    with zipfile.ZipFile(CANNERY) as source:
        contents = json.loads(source.read("adventure.json"))
    change(contents)
    with zipfile.ZipFile(path := tmp_path / "altered.adventure", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("adventure.json", json.dumps(contents))
        for name, data in more:
            archive.writestr(name, data)
    return path


def test_the_first_format_imports_whole():
    world = imported(CANNERY).world
    (adventure,), (dock, cold) = world.library.adventures, world.library.encounters
    assert (adventure.name, adventure.notes) == ("The Cannery", "Nobody has worked here for years.")
    assert (dock.title, dock.read_aloud, dock.party_surprised) == (
        "A1 · The loading dock",
        "Rain drums on a tin roof.",
        True,
    )
    assert dock.notes.startswith("Zoë’s <crate>") and dock.finds == ["12 € in tokens", "A hand crank"]
    assert [
        (one.creature.name, one.count, one.health, one.alias, one.hidden, one.arrives) for one in dock.groups
    ] == [
        ("Dock rat", "2d3", (), "Scurrying thing", True, 0),
        ("Road raider", "2", (9, 7), "", False, 2),
    ]
    assert (cold.rest, len(cold.traps), cold.traps[0].name) == ("night", 2, "Falling carcass")
    (chart,), (handout,) = adventure.maps, adventure.handouts
    assert [(pin.room, pin.x, pin.y) for pin in chart.pins] == [(dock.id, 40, 50), (cold.id, 160, 50)]
    assert [(area.room, area.shape.radius) for area in chart.areas] == [(dock.id, 0), (cold.id, 20)]
    assert (handout.text, adventure.wandering.words) == ("Back in five minutes.", "2 in 8, every 2 turns")
    assert world.table(adventure.wandering.table).name == "Cannery noises"
    assert world.library.bestiary[-1].name == "Label eater" and not world.library.fog
    pack = adventure_file.read(CANNERY, RULES)
    assert [data[:4] for _, data in adventure_file.pictures(CANNERY, pack.pictures)] == [b"\x89PNG"] * 4


def test_it_is_gathered_again_with_the_tables_and_creatures_that_it_needs():
    world = imported(CANNERY, imported(CANNERY)).world
    assert [one.name for one in world.library.adventures] == ["The Cannery", "The Cannery, copy 2"]
    assert len(world.library.tables) == 2
    pack = gather(world, world.library.adventures[1])
    assert [one.name for one in (*pack.tables, *pack.creatures)] == ["Cannery noises", "Tins", "Label eater"]


@pytest.mark.parametrize("game", [game for game in GAMES if game != "shatterlands"])
def test_another_game_gets_the_rooms_with_plain_sheets(game):
    workspace = imported(CANNERY, Workspace(new_campaign(game, "Test")))
    rats = workspace.world.library.encounters[0].groups[0]
    assert (rats.creature.name, rats.count) == ("Dock rat", "2d3")
    assert isinstance(rats.creature.sheet, workspace.rules.sheet_type)


def test_the_command_line_reads_it():
    (adventure,) = (found := read_json(CANNERY))["adventures"]
    assert [(room["key"], len(room["traps"])) for room in adventure["rooms"]] == [("A1", 0), ("A2", 2)]
    assert [(one["name"], one["hp"]) for one in found["creatures"]][1] == ("Road raider", [9, 7])


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda one: one.update(rooms=[{"name": "Cell"}] * 1001), "1,000 rooms"),
        (lambda one: one.update(format=2), "newer"),
        (lambda one: one.update(application="other"), "not a Judge"),
        (lambda one: one["rooms"][0].update(name=7), "rooms"),
        (lambda one: one["rooms"][0]["groups"][0].update(count="999d999"), "In A1"),
        (lambda one: one["rooms"][0]["groups"][0].update(arrives=10**30), "too large"),
        (lambda one: one["tables"][0].update(dice="lots"), "In Cannery noises"),
        (lambda one: one["adventure"]["maps"][0]["pins"][0].update(x=10**9), "pins"),
    ],
)
def test_a_bad_one_is_refused_with_its_cause(tmp_path, change, cause):
    with pytest.raises(Refusal, match=cause):
        imported(altered(tmp_path, change))


def test_it_is_measured_before_anything_is_unpacked(tmp_path):
    assert (
        len(imported(altered(tmp_path, more=[(f"{at}", "") for at in range(1999)])).world.library.encounters)
        == 2
    )
    with pytest.raises(Refusal, match="2,000 entries"):
        imported(altered(tmp_path, more=[(f"{at}", "") for at in range(2000)]))
    with zipfile.ZipFile(path := altered(tmp_path), "a") as archive:
        archive.writestr("pictures/big.png", "x")
        archive.getinfo("pictures/big.png").file_size = 501 * 10**6
    with pytest.raises(Refusal, match="500 MB"):
        imported(path)


@pytest.mark.parametrize("length", [0, 100, -30])
def test_one_that_is_cut_short_says_so(tmp_path, length):
    (path := tmp_path / "cut.adventure").write_bytes(CANNERY.read_bytes()[:length])
    with pytest.raises(Refusal, match="cut short"):
        imported(path)


def test_one_that_was_unpacked_and_zipped_again_reads_the_same(tmp_path):
    with zipfile.ZipFile(CANNERY) as source, zipfile.ZipFile(path := tmp_path / "again.zip", "w") as archive:
        archive.writestr("__MACOSX/Cannery/._adventure.json", "")
        for name in source.namelist():
            archive.writestr(f"Cannery/{name}", source.read(name))
    pack = adventure_file.read(path, RULES)
    assert adventure_file.is_one(path) and pack == adventure_file.read(CANNERY, RULES)
    assert not adventure_file.missing_pictures(path, pack)


def test_the_command_line_forecasts_it(capsys):
    party = Path(__file__).parents[1] / "samples" / "characters.txt"
    options = ["--rooms", "--fights", "20", "--workers", "1", "--json"]
    assert cli.main(["forecast", str(party), str(CANNERY), *options]) == 0
    assert [room["key"] for room in json.loads(capsys.readouterr().out)["rooms"]] == ["A1", "A2"]
