"""A disk that is really full or really read-only: a small tmpfs, where the system lets us mount one."""

import subprocess
import sys
from contextlib import suppress

import pytest

from judgescreen.core.fight import turns
from judgescreen.demos import demo_campaign
from judgescreen.gui.shell.app import Launch, open_window
from judgescreen.storage import campaign_file
from judgescreen.storage.backups import last_good_backup
from judgescreen.storage.campaign_file import CampaignFile, InUse
from judgescreen.storage.format import read_campaign, write_new
from judgescreen.workspace import Workspace
from tests.real.rig import eventually


def mount(*words):
    return subprocess.run(["mount", *words], capture_output=True).returncode == 0


@pytest.fixture
def path(tmp_path, monkeypatch):
    disk = tmp_path / "disk"
    disk.mkdir()
    if sys.platform != "linux" or not mount("-t", "tmpfs", "-o", "size=1m", "tmpfs", disk):
        pytest.skip("Mounting a tmpfs needs Linux and the right to mount")
    monkeypatch.setattr(campaign_file, "RETRY_SECONDS", 0.02)
    write_new(disk / "campaign.json", demo_campaign("shatterlands"))
    yield disk / "campaign.json"
    subprocess.run(["umount", "--lazy", disk], check=True)


def fill(disk):
    with suppress(OSError):
        (disk / "filler").write_bytes(bytes(2**21))


def pass_a_turn(file):
    workspace = Workspace(file.opened)
    workspace.on_commit = file.save
    workspace.run("next", turns.next_turn)
    return workspace.campaign


def test_a_full_disk_keeps_the_old_file_and_catches_up_when_there_is_room(path):
    fill(path.parent)
    file = CampaignFile(path)
    played = pass_a_turn(file)
    eventually(lambda: file.status.problem == "the disk is full")
    assert (read_campaign(path), last_good_backup(path)[1]) == (file.opened, played)
    (path.parent / "filler").unlink()
    file.close()
    assert read_campaign(path) == played


def test_a_read_only_disk_opens_is_locked_and_is_played_into_the_backups(path):
    assert mount("-o", "remount,ro", path.parent)
    file = CampaignFile(path)
    with pytest.raises(InUse):
        CampaignFile(path)
    played = pass_a_turn(file)
    file.close()
    assert "is read-only" in file.status.problem
    assert last_good_backup(path)[1] == played


def test_with_the_backups_on_the_same_full_disk_the_first_quit_is_refused(path, monkeypatch, qtbot):
    monkeypatch.setenv("JUDGESCREEN_HOME", str(path.parent / "home"))
    fill(path.parent)
    window = open_window(Launch(path))
    qtbot.addWidget(window)
    said = []
    window.desk.said.connect(lambda message, complaint: said.append(message))
    window.desk.run("next", turns.next_turn)
    qtbot.waitUntil(window.banner.isVisible, timeout=30_000)
    assert not window.close()
    assert "Backups are failing too" in said[-1]
    assert window.close()
