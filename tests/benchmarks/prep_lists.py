"""Time Prep with 3,000 creatures and 300 encounters: python -m tests.benchmarks.prep_lists"""

import os
from pathlib import Path
from tempfile import TemporaryDirectory
from time import thread_time

from msgspec.structs import replace
from PySide6.QtWidgets import QApplication

from judgescreen.core.model.encounter import Encounter, Group
from judgescreen.core.model.library import Campaign
from judgescreen.demos import new_campaign
from judgescreen.gui.shell.app import Launch, open_window
from judgescreen.storage.format import write_new
from tests.gui.judge import Judge


def large_campaign():
    small = new_campaign("shatterlands", "Large")
    starters = small.library.bestiary * 100
    creatures = tuple(replace(one, id=at + 1, name=f"{one.name} no{at}") for at, one in enumerate(starters))
    encounters = tuple(
        Encounter(
            id=5000 + at, name=f"Room {at}", groups=tuple(Group(creature=c) for c in creatures[at : at + 4])
        )
        for at in range(300)
    )
    return Campaign(
        small.game, small.scene, replace(small.library, bestiary=creatures, encounters=encounters)
    )


def main():
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    application = QApplication([])
    with TemporaryDirectory() as home:
        os.environ["JUDGESCREEN_HOME"] = home
        write_new(path := Path(home, "large.json"), large_campaign())
        judge = Judge(open_window(Launch(path, size=(1366, 768))))
        for deed, key in (
            ("open Prep", "F6"),
            ("next encounter", "Down"),
            ("go to the search", "B"),
            ("a letter of a search", "R"),
            ("another letter", "A"),
            ("add to the encounter", "Return"),
            ("leave the search", "Esc"),
            ("duplicate a creature", "Ctrl+D"),
            ("next creature", "Down"),
            ("undo", "Ctrl+Z"),
        ):
            started = thread_time()
            judge.press(key)
            print(f"{deed:24}{1000 * (thread_time() - started):6.0f} ms of the window's thread")
        judge.window.close()
    application.quit()


if __name__ == "__main__":
    main()
