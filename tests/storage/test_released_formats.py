"""Campaigns as released versions saved them. These files are never edited or made again."""

import json
from pathlib import Path

import pytest

from judgescreen.core.fight import fights, turns
from judgescreen.games import GAMES
from judgescreen.player_view import player_view
from judgescreen.storage.format import read_campaign, write_new
from judgescreen.storage.migrations import FORMAT, migrate
from judgescreen.workspace import Workspace

FILES = sorted(Path(__file__).parent.glob("format-*/*.json"))
each_file = pytest.mark.parametrize("file", FILES, ids=lambda file: f"{file.parent.name}-{file.stem}")


def assert_kept(old, new, where):
    """Everything in the old is in the new, which may have more fields."""
    if isinstance(old, dict):
        for key, value in old.items():
            assert key in new, f"{where}.{key} is lost"
            assert_kept(value, new[key], f"{where}.{key}")
    elif isinstance(old, list):
        assert len(old) == len(new), where
        for index, pair in enumerate(zip(old, new, strict=True)):
            assert_kept(*pair, f"{where}[{index}]")
    else:
        assert old == new, where


def test_every_game_has_a_campaign_in_the_present_format():
    assert {file.stem for file in FILES if file.parent.name == f"format-{FORMAT}"} == set(GAMES)


@each_file
def test_it_opens_whole(file, tmp_path):
    old = json.loads(file.read_bytes())
    assert all(old[table] for table in ("bestiary", "encounters", "tables", "traps", "battles", "log"))
    migrate(old, old["campaign"]["1"].pop("format"))
    write_new(tmp_path / "again.json", read_campaign(file))
    assert_kept(old, json.loads((tmp_path / "again.json").read_bytes()), file.stem)


@each_file
def test_play_goes_on_from_it(file):
    workspace = Workspace(read_campaign(file))
    assert workspace.world.library.scratchpad == "Zoë owes 5 € to the <toll>"
    assert "Cursed" not in repr(player_view(workspace.world))
    acting = workspace.world.scene.actor.id
    workspace.run("next turn", turns.next_turn)
    assert workspace.world.scene.actor.id != acting
    workspace.run("resume", lambda play: fights.resume_fight(play, 0))
    assert (workspace.pending, workspace.last.label) == (None, "resume")
