"""Files as Windows and macOS treat them, acted out so that any system can run these."""

import errno
import os
import threading
from pathlib import Path

import pytest

from judgescreen import system
from judgescreen.core.fight import turns
from judgescreen.demos import demo_campaign
from judgescreen.errors import Refusal
from judgescreen.storage import backups
from judgescreen.storage.atomic import write_atomically
from judgescreen.storage.campaign_file import CampaignFile
from judgescreen.storage.format import read_campaign, write_new
from judgescreen.storage.pictures import keep_picture
from judgescreen.storage.places import path_for
from judgescreen.workspace import Workspace


@pytest.fixture
def path(tmp_path):
    path = tmp_path.resolve() / "campaign.json"
    write_new(path, demo_campaign("shatterlands"))
    return path


@pytest.fixture
def scanner(monkeypatch):
    """`scanner(path, times)` has that file open for so many tries at replacing it."""

    def hold(path, times):
        replace, left = Path.replace, iter(range(times))

        def denied(spare, target):
            if target == path and next(left, None) is not None:
                raise PermissionError(errno.EACCES, "Access is denied")
            return replace(spare, target)

        monkeypatch.setattr(system, "WINDOWS", True)
        monkeypatch.setattr(Path, "replace", denied)

    return hold


def play_and_quit(path):
    file = CampaignFile(path)
    workspace = Workspace(file.opened)
    workspace.on_commit = file.save
    workspace.run("next", turns.next_turn)
    file.close()
    return file, workspace.campaign


def test_a_write_outwaits_a_scanner(path, scanner):
    scanner(path, 3)
    write_atomically(path, b"new")
    assert path.read_bytes() == b"new"


def test_quitting_tries_for_longer(path, scanner, monkeypatch):
    monkeypatch.setattr(system, "PATIENCE_SECONDS", -1)
    scanner(path, 3)
    file, played = play_and_quit(path)
    assert (file.status.problem, read_campaign(path)) == ("", played)


def test_a_file_that_stays_open_is_not_called_read_only_and_the_play_is_kept(path, scanner, monkeypatch):
    monkeypatch.setattr(system, "PATIENCE_SECONDS", 0.01)
    scanner(path, 10**9)
    file, played = play_and_quit(path)
    assert file.status.problem.startswith("another program has the file open")
    assert read_campaign(backups.unsaved_backup(path).path) == played


def test_quitting_while_a_reader_really_has_the_file_open(path):
    with path.open("rb") as reader:
        threading.Timer(1.5 if system.WINDOWS else 0, reader.close).start()
        file, played = play_and_quit(path)
    assert (file.status.problem, read_campaign(path)) == ("", played)


def test_an_old_backup_that_cannot_be_removed_does_not_fail_the_new_one(path, monkeypatch):
    def denied(path):
        raise PermissionError(errno.EACCES, "Access is denied")

    monkeypatch.setattr(Path, "unlink", denied)
    campaign = read_campaign(path)
    for _ in range(backups.NEWEST_KEPT + 2):
        assert read_campaign(backups.take_backup(path, campaign)) == campaign


@pytest.mark.parametrize(
    ("name", "stem"),
    [
        ("Con. of the Rings", "Con of the Rings"),
        ("Nul.2", "Nul 2"),
        ("aux .b.c", "aux b.c"),
        ("COM1", "COM1 campaign"),
        ("lpt².", "lpt² campaign"),
        ("CONIN$", "CONIN$ campaign"),
        ("Conan. The Return", "Conan. The Return"),
    ],
)
def test_no_campaign_is_named_as_a_device(name, stem):
    for expected in (f"{stem}.json", f"{stem} 2.json"):
        path = path_for(name)
        write_new(path, demo_campaign("wasteland"))
        assert path.name == expected


def test_no_picture_is_named_as_a_device(path, tmp_path):
    (source := tmp_path / "(con).png").write_bytes(b"picture")
    assert keep_picture(path, source, ".png") == "con picture.png"


def test_windows_refuses_a_device_name_that_was_typed(tmp_path, monkeypatch):
    monkeypatch.setattr(system, "WINDOWS", True)
    with pytest.raises(Refusal, match="keeps the name “Nul” for a device"):
        write_new(tmp_path / "Nul.2.json", demo_campaign("wasteland"))


@pytest.mark.parametrize("disk_can", [True, False])
def test_macos_flushes_the_drive_itself_where_it_can(tmp_path, monkeypatch, disk_can):
    fcntl = pytest.importorskip("fcntl", reason="Windows has no fcntl to stand in for that of macOS")
    calls = []

    def control(descriptor, command):
        if not disk_can:
            raise OSError(errno.ENOTSUP, "Operation not supported")
        calls.append(command)

    monkeypatch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr(fcntl, "fcntl", control)
    monkeypatch.setattr(os, "fsync", lambda descriptor: calls.append("fsync"))
    write_atomically(tmp_path / "file", b"data")
    assert calls == [51 if disk_can else "fsync"] * 2
