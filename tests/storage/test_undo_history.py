"""Undo outlasts the program, and a bad history never costs the campaign anything."""

import os
from contextlib import closing, contextmanager
from random import Random

import pytest
from msgspec.structs import replace

from judgescreen.demos import demo_campaign
from judgescreen.games import GAMES
from judgescreen.storage.backups import backup_folder
from judgescreen.storage.campaign_file import CampaignFile
from judgescreen.storage.format import read_campaign, write_new
from judgescreen.workspace import Workspace


@contextmanager
def sitting(path):
    with closing(CampaignFile(path)) as file:
        workspace = Workspace(file.opened)
        workspace.on_commit = file.save
        yield workspace


def change(workspace, number):
    """Play, and now and then an edit of the library."""

    def rule(play):
        play.log(f"Step {number}")
        play.scene.clock += 1
        if number % 7 == 0:
            first, *rest = play.library.bestiary
            play.library = replace(play.library, bestiary=(*rest, replace(first, name=f"Beast {number}")))

    workspace.run(f"step {number}", rule)


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "campaign.json"
    write_new(path, demo_campaign("shatterlands"))
    with sitting(path) as workspace:
        for number in range(20):
            change(workspace, number)
    return path


@pytest.mark.parametrize("game", GAMES)
def test_250_steps_of_two_sittings_are_undone_in_a_third_and_redone_in_a_fourth(game, tmp_path):
    path, states = tmp_path / "campaign.json", []
    write_new(path, demo_campaign(game))
    for numbers in (range(125), range(125, 250)):
        with sitting(path) as workspace:
            for number in numbers:
                states.append(workspace.campaign)
                change(workspace, number)
    with sitting(path) as workspace:
        final = workspace.campaign
        for state in reversed(states):
            workspace.undo()
            assert workspace.campaign == state
    with sitting(path) as workspace:
        for state in (*states[1:], final):
            workspace.redo()
            assert workspace.campaign == state


def scrambled(contents):
    random = Random(1)
    return contents[:4096] + bytes(byte ^ (random.random() < 0.02) for byte in contents[4096:])


@pytest.mark.parametrize(
    "spoil", [lambda old: b"", lambda old: b"not a database", lambda old: old[: len(old) // 2], scrambled]
)
def test_a_damaged_history_is_dropped_and_a_new_one_begun(path, spoil):
    history = backup_folder(path) / "undo history.sqlite"
    history.write_bytes(spoil(history.read_bytes()))
    with sitting(path) as workspace:
        assert (workspace.last, workspace.campaign) == (None, read_campaign(path))
        change(workspace, 99)
    with sitting(path) as workspace:
        assert workspace.last.label == "step 99"


def test_the_history_of_another_version_of_the_file_is_dropped(path):
    path.write_bytes(path.read_bytes().replace(b"The Rust Road", b"The Dust Road"))
    with sitting(path) as workspace:
        assert (workspace.last, workspace.world.library.name) == (None, "The Dust Road")


def test_a_file_that_was_only_touched_keeps_its_history_and_makes_no_copy(path):
    with sitting(path) as workspace:
        os.utime(path, (1e9, 1e9))
        change(workspace, 99)
    os.utime(path, (2e9, 2e9))
    with sitting(path) as workspace:
        assert workspace.last.label == "step 99"
    assert list(path.parent.glob("*.json")) == [path]
