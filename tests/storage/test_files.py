"""A campaign file is never lost, and never written over when it is not ours to write."""

import errno
import json
import os
import shutil
import time
from datetime import datetime, timedelta
from pathlib import Path

import pytest
from msgspec.structs import replace
from tinydb import TinyDB

from judgescreen.core.fight import roster, turns
from judgescreen.demos import demo_campaign
from judgescreen.errors import Refusal
from judgescreen.games import GAMES
from judgescreen.storage import atomic, backups, campaign_file, database, migrations
from judgescreen.storage.campaign_file import CampaignFile, InUse
from judgescreen.storage.format import Unreadable, read_campaign, write_new
from judgescreen.storage.places import path_for
from judgescreen.storage.preferences import Preferences
from judgescreen.workspace import Workspace


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "stick" / "Ruß & Rost.json"
    write_new(path, demo_campaign("shatterlands"))
    return path


@pytest.fixture
def table(path, monkeypatch):
    """The open file, and a workspace that saves to it."""
    monkeypatch.setattr(campaign_file, "RETRY_SECONDS", 0.02)
    file = CampaignFile(path)
    workspace = Workspace(file.opened)
    workspace.on_commit = file.save
    yield file, workspace
    file.close()


def eventually(happened):
    deadline = time.monotonic() + 20
    while not happened():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def edit(path, change):
    tables = json.loads(path.read_bytes())
    change(tables)
    path.write_text(json.dumps(tables, indent=2))


@pytest.mark.parametrize("game", GAMES)
def test_what_is_written_is_read_back_whole_and_is_a_tinydb(tmp_path, game):
    path, campaign = tmp_path / "c.json", demo_campaign(game)
    write_new(path, campaign)
    assert read_campaign(path) == campaign
    with TinyDB(path, access_mode="r", encoding="utf-8") as database:
        assert database.table("campaign").all()[0]["format"] == 2
        assert len(database.table("bestiary")) == len(campaign.library.bestiary)


def test_every_change_and_every_undo_reaches_the_disk(table, path):
    file, workspace = table
    for change in (lambda: workspace.run("next", turns.next_turn), workspace.undo, workspace.redo):
        change()
        eventually(lambda: file.up_to_date)
        assert read_campaign(path) == workspace.campaign


def test_closing_saves_the_last_change(table, path):
    file, workspace = table
    workspace.run("next", turns.next_turn)
    file.close()
    assert read_campaign(path) == workspace.campaign


def test_a_long_log_is_rewritten_rightly_after_undo(table, path):
    file, workspace = table
    for word in ("first", "second"):
        workspace.run("talk", lambda play, word=word: [play.log(f"{word} {n}") for n in range(1200)])
        eventually(lambda: file.up_to_date)
        assert read_campaign(path).log == tuple(workspace.log)
        workspace.undo()


def test_a_second_instance_is_refused_even_from_another_home(table, path, tmp_path, monkeypatch):
    monkeypatch.setenv("JUDGESCREEN_HOME", str(tmp_path / "other"))
    with pytest.raises(InUse, match="open in another"):
        CampaignFile(path)


def test_a_lock_left_by_a_crash_means_nothing(path):
    path.with_name(f".{path.name}.lock").write_text("12345")
    file = CampaignFile(path)
    file.close()
    assert file.opened.scene.fight.round == 3


DAMAGE = {
    "is empty": lambda path: path.write_bytes(b""),
    "cut short": lambda path: path.write_bytes(path.read_bytes()[:5000]),
    "not a campaign": lambda path: path.write_bytes(b"\x89PNG\r\n\x1a\n\0\0\0\xff"),
    "not a Judge's Screen campaign": lambda path: path.write_text('{"_default": {"1": {"a": 1}}}'),
    "format 3, from a newer": lambda path: edit(path, lambda t: t["campaign"]["1"].update(format=3)),
    "no game called": lambda path: edit(path, lambda t: t["campaign"]["1"].update(game="chess")),
    "fight.round": lambda path: edit(path, lambda t: t["scene"]["1"]["fight"].update(round="three")),
    "not among the people": lambda path: edit(path, lambda t: t["scene"]["1"]["people"].popitem()),
    "“bestiary” table is missing": lambda path: edit(path, lambda t: t.pop("bestiary")),
    "far too large": lambda path: edit(path, lambda t: t["scene"]["1"].update(clock=10**30)),
    "Action dice": lambda path: edit(path, lambda t: t["bestiary"]["1"]["sheet"].update(action_dice=["dx"])),
}


@pytest.mark.parametrize("cause", DAMAGE)
def test_a_bad_file_is_named_left_alone_and_has_a_good_backup(path, cause):
    good = CampaignFile(path)
    good.close()
    DAMAGE[cause](path)
    damaged = path.read_bytes()
    with pytest.raises(Unreadable, match=cause):
        CampaignFile(path)
    assert path.read_bytes() == damaged
    assert backups.last_good_backup(path)[1] == good.opened


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_edited_by_hand_in_notepad_opens(path, encoding):
    tables = json.loads(path.read_bytes())
    tables["campaign"]["1"]["name"] = "Ruß"
    path.write_text(json.dumps(tables, indent=4, ensure_ascii=False), encoding=encoding, newline="\r\n")
    assert read_campaign(path).library.name == "Ruß"


def test_a_file_past_the_limit_is_refused_unread(path):
    os.truncate(path, 100_000_001)
    with pytest.raises(Unreadable, match="100 MB"):
        read_campaign(path)


def test_a_new_campaign_never_replaces_a_file(path):
    with pytest.raises(Refusal, match="already exists"):
        write_new(path, demo_campaign("wasteland"))


@pytest.mark.parametrize(
    ("number", "cause"), [(errno.ENOSPC, "the disk is full"), (errno.EROFS, "the disk is read-only")]
)
def test_a_failed_save_leaves_the_old_file_and_is_retried(table, path, monkeypatch, number, cause):
    file, workspace = table
    before, sync = path.read_bytes(), atomic.flush_to_disk

    def failing(descriptor):
        if path.with_name(f".{path.name}.saving").exists():
            raise OSError(number, "failed")
        sync(descriptor)

    monkeypatch.setattr(atomic, "flush_to_disk", failing)
    workspace.run("next", turns.next_turn)
    eventually(lambda: file.status.problem == cause)
    assert path.read_bytes() == before
    monkeypatch.setattr(atomic, "flush_to_disk", sync)
    eventually(lambda: not file.status.problem)
    assert read_campaign(path) == workspace.campaign


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot move a folder that holds an open lock")
def test_with_the_stick_pulled_play_goes_on_into_the_backups(table, path, tmp_path):
    file, workspace = table
    shutil.move(path.parent, tmp_path / "pocket")
    workspace.run("next", turns.next_turn)
    eventually(lambda: file.status.problem == "its folder is gone")
    eventually(lambda: backups.last_good_backup(path)[1] == workspace.campaign)
    assert not path.parent.exists()
    shutil.move(tmp_path / "pocket", path.parent)
    eventually(lambda: file.up_to_date)
    assert read_campaign(path) == workspace.campaign


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot move a folder that holds an open lock")
def test_an_evening_that_ended_with_the_stick_pulled_is_brought_back_once(table, path, tmp_path):
    file, workspace = table
    shutil.move(path.parent, tmp_path / "pocket")
    workspace.run("next", turns.next_turn)
    file.close()
    shutil.move(tmp_path / "pocket", path.parent)
    notices = []
    for _ in range(2):
        again = CampaignFile(path)
        notices.append(again.status.notice)
        again.close()
    assert "could not be saved" in notices[0] and not notices[1]
    assert read_campaign(path.with_stem(f"{path.stem} (unsaved play)")) == workspace.campaign


def test_a_campaign_is_never_written_too_large_to_open(table, path, monkeypatch):
    file, workspace = table
    monkeypatch.setattr(database, "MAX_BYTES", path.stat().st_size + 1000)
    workspace.run("talk", lambda play: play.log("word " * 1000))
    eventually(lambda: "grown past" in file.status.problem)
    assert file.at_risk and "Backups are failing" in file.status.warning
    assert read_campaign(path) == file.opened
    workspace.undo()
    eventually(lambda: not file.status.problem)


def test_half_a_character_does_not_stop_the_saving(table, path):
    file, workspace = table

    def paste(play):
        play.log("Ruß \ud83d")
        creature = replace(play.library.bestiary[0], name="Rat \ud83d")
        play.library = replace(play.library, scratchpad="\udcff!", bestiary=(creature,))

    workspace.run("paste", paste)
    file.close()
    saved = read_campaign(path)
    assert (saved.log[-1].text, saved.library.scratchpad) == ("Ruß ?", "?!")
    assert saved.library.bestiary[0].name == "Rat ?"
    assert path_for("Rat \ud83d").name == "Rat.json"


def test_a_home_that_cannot_be_written_costs_only_backups_and_settings(path, home):
    home.write_text("a file where the folder should be")
    file = CampaignFile(path)
    workspace = Workspace(file.opened)
    workspace.on_commit = file.save
    Preferences.load().remember(path)
    workspace.run("next", turns.next_turn)
    file.close()
    assert read_campaign(path) == workspace.campaign
    assert backups.last_good_backup(path) is None


@pytest.mark.skipif(os.name == "nt", reason="Links need a privilege on Windows")
def test_a_path_that_leads_nowhere_is_refused(tmp_path):
    (tmp_path / "loop.json").symlink_to("loop.json")
    for name in ("loop.json", "long" * 100):
        with pytest.raises(Refusal, match="Cannot read"):
            CampaignFile(tmp_path / name)


def test_a_version_from_a_sync_tool_is_kept_beside_ours(table, path):
    file, workspace = table
    edit(path, lambda tables: tables["campaign"]["1"].update(name="From the desktop"))
    workspace.run("hurt", lambda play: roster.damage(play, play.scene.party[:1], 1))
    eventually(lambda: file.status.notice)
    assert read_campaign(path) == workspace.campaign
    assert (
        read_campaign(path.with_stem(f"{path.stem} (changed elsewhere)")).library.name == "From the desktop"
    )


def test_backups_thin_out_with_age():
    now = datetime(2026, 6, 30, 23, 59)
    year = [backups.Backup(now - timedelta(minutes=5 * n), Path(str(n))) for n in range(288 * 120)]
    kept = sorted(set(year) - set(backups.surplus(year, now)), reverse=True)
    assert kept[:10] == year[:10]
    assert len({one.taken.hour for one in kept if one.taken.date() == now.date()}) == 24
    assert [one.taken.month for one in kept if one.taken.month < 5] == [4, 3]
    assert len(kept) < 70


def test_an_older_file_goes_through_each_migration_in_turn(path, monkeypatch):
    def rename(suffix):
        return lambda tables: tables["campaign"]["1"].update(name=tables["campaign"]["1"]["name"] + suffix)

    monkeypatch.setattr(migrations, "FORMAT", 4)
    monkeypatch.setattr(migrations, "MIGRATIONS", {2: [rename(" 2")], 3: [rename(" 3")]})
    before = path.read_bytes()
    assert read_campaign(path).library.name == "The Rust Road 2 3"
    assert path.read_bytes() == before
