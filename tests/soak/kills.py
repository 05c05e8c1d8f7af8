"""Kill the program again and again in mid-play, and see how far behind the campaign file was.

python -m tests.soak.kills [--kills 200] [--megabytes 10] [--seed 1]
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path
from random import Random
from unittest import mock

import msgspec

from judgescreen.core.fight import turns
from judgescreen.core.model.library import LogLine
from judgescreen.demos import demo_campaign
from judgescreen.storage.campaign_file import CampaignFile
from judgescreen.storage.format import read_campaign, write_new
from judgescreen.timeline import UNDO_STEPS
from judgescreen.workspace import Workspace

ROOT = Path(__file__).resolve().parents[2]
PAUSE_MS = 30
"""Between actions: a key held down."""


def campaign_of(megabytes):
    """The demo, grown to that size: half by creatures, half by log."""
    campaign, half = demo_campaign("shatterlands"), int(megabytes * 500_000)
    starters = campaign.library.bestiary
    copies = half // len(msgspec.json.encode(starters))
    more = [msgspec.structs.replace(one, id=10_000 + n) for n, one in enumerate(starters * copies)]
    line = LogLine("Selka attacks Raider 2 with her rifle: 17 against AC 13, for 6 damage.")
    return replace(
        campaign,
        library=msgspec.structs.replace(campaign.library, bestiary=(*starters, *more)),
        log=campaign.log + (line,) * (half // len(msgspec.json.encode(line))),
    )


def play_until_killed(path):
    """In both windows. Each change is announced before it is saved, by the length of the log and the time."""
    from PySide6.QtCore import QTimer, qInstallMessageHandler
    from PySide6.QtWidgets import QApplication

    from judgescreen.gui.shell.app import Launch, open_window

    application = QApplication(["judgescreen", "-platform", "offscreen"])
    qInstallMessageHandler(lambda *message: None)  # The offscreen platform complains of every window.
    window = open_window(Launch(path, size=(1366, 768)))
    desk = window.desk
    if desk.file is None:
        sys.exit("The campaign did not open.")
    if not window.display.showing:
        window.display.toggle()
    application.processEvents()

    def announce(campaign):
        os.write(1, f"{len(campaign.log)} {time.time()}\n".encode())
        desk.file.save(campaign)

    def pass_the_turn(play):
        play.log("The turn passes.")
        turns.next_turn(play)

    def act():
        desk.workspace.roll_for_me() if desk.workspace.pending else desk.run("next turn", pass_the_turn)

    desk.workspace.on_commit = announce
    timer = QTimer(interval=PAUSE_MS, timeout=act)
    timer.start()
    application.exec()


def kill_once(path, after):
    """The age, in seconds, of the oldest change that was not in the file."""
    environment = {**os.environ, "JUDGESCREEN_HOME": str(path.parent / "home")}
    command = [sys.executable, "-m", "tests.soak.kills", "--play", path]
    with subprocess.Popen(command, cwd=ROOT, env=environment, stdout=subprocess.PIPE, text=True) as child:
        first = child.stdout.readline()
        time.sleep(after)
        assert child.poll() is None, "The program ended by itself"
        child.kill()
        killed = time.time()
        changes = [line.split() for line in (first, *child.stdout)]
    saved = len(read_campaign(path).log)
    check_undo(path, environment["JUDGESCREEN_HOME"], steps=len({n for n, _ in changes if int(n) <= saved}))
    return max([0, *(killed - float(when) for length, when in changes if int(length) > saved)])


def check_undo(path, home, steps):
    """Every step of that run that reached the file can be undone, and redone to just what the file holds."""
    with mock.patch.dict(os.environ, JUDGESCREEN_HOME=home):
        file = CampaignFile(path)
        file.close()
    workspace = Workspace(file.opened)
    steps = min(steps, UNDO_STEPS)
    for _ in range(steps):
        assert workspace.last, "The undo history was lost"
        workspace.undo()
    for _ in range(steps):
        workspace.redo()
    assert workspace.campaign == read_campaign(path)


def soak(path, kills, seed=1):
    generator = Random(seed)
    return [kill_once(path, generator.uniform(0.05, 0.8)) for _ in range(kills)]


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--megabytes", type=float, default=0, help="grow the demo campaign by this much")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--play", type=Path, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.play:
        return play_until_killed(arguments.play)
    with tempfile.TemporaryDirectory(prefix="judgescreen-") as folder:
        path = Path(folder, "campaign.json")
        write_new(path, campaign_of(arguments.megabytes))
        size, lags = path.stat().st_size, soak(path, arguments.kills, arguments.seed)
        return print(
            f"{len(lags)} kills, from {size / 1e6:.2f} to {path.stat().st_size / 1e6:.2f} MB; "
            "it opened every time, with its undo history. "
            f"Behind by {statistics.median(lags) * 1000:.0f} ms (median), {max(lags) * 1000:.0f} ms at worst; "
            f"{sum(lag > 0.25 for lag in lags)} over the target of 250 ms."
        )


if __name__ == "__main__":
    main()
