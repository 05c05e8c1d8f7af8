"""Ctrl+K, from the key to the painted list, with 3,000 creatures and 500 tables of 20 rows. Target: 16 ms."""

import os
import tempfile
from pathlib import Path
from random import Random
from statistics import median
from time import perf_counter, thread_time

from msgspec.structs import replace
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from judgescreen.core.model.library import Campaign
from judgescreen.core.model.shipped_tables import shipped_tables
from judgescreen.core.model.tables import Row, Table
from judgescreen.demos import demo_campaign
from judgescreen.gui.shell.app import Launch, open_window
from judgescreen.storage.format import write_new

TYPED = (
    "on fire",
    "run away",
    "grappeling",
    "the damage",
    "save or prone",
    "rust hound",
    "3d6+2",
    "vex +4",
    "raider 2 -7",
    "raider 1 prone 2",
    "crit III 14",
)


def crowded_campaign():
    """The made-up rows use the rules' own words, so that searches really do match thousands of them."""
    demo, chance = demo_campaign("shatterlands"), Random(1)
    tables = shipped_tables("shatterlands").values()
    words = [word for table in tables for one in (table, *table.rows) for word in one.text.split()]

    def phrase(length):
        return " ".join(chance.choices(words, k=length))

    starters = demo.library.bestiary
    bestiary = tuple(
        replace(one := chance.choice(starters), id=10_000 + n, name=f"{phrase(1)} {one.name} {n}")
        for n in range(3000)
    )
    own = tuple(
        Table(
            key=f"own-{n}",
            name=f"{phrase(2)} {n}",
            dice="1d20",
            rows=tuple(Row(low=face, high=face, text=phrase(10)) for face in range(1, 21)),
        )
        for n in range(500)
    )
    demo.scene.next_id = 20_000
    return Campaign(demo.game, demo.scene, replace(demo.library, bestiary=bestiary, tables=own))


def timed(action):
    """Milliseconds on the clock, and of the processor: on a busy machine the first includes waiting for a core."""
    start, used = perf_counter(), thread_time()
    action()
    QApplication.processEvents()
    return (perf_counter() - start) * 1000, (thread_time() - used) * 1000


def main():
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    application = QApplication.instance() or QApplication([])
    with tempfile.TemporaryDirectory() as folder:
        os.environ["JUDGESCREEN_HOME"] = folder
        write_new(Path(folder, "crowded.json"), crowded_campaign())
        window = open_window(Launch(Path(folder, "crowded.json"), size=(1366, 768)))
        window.activateWindow()
        QTest.qWaitForWindowActive(window)
        application.processEvents()
        box, times = window.top_bar.search, []
        first = timed(box.open)[0] + timed(lambda: None)[0]
        for text in TYPED:
            times += [timed(lambda letter=letter: QTest.keyClick(box, letter)) for letter in text]
            box.dismiss()
            application.processEvents()
        window.close()
    print(f"First Ctrl+K, which builds the indexes: {first:.0f} ms")
    for kind, taken in zip(("clock", "processor"), map(sorted, zip(*times, strict=True)), strict=True):
        print(
            f"Per keystroke ({kind}, {len(taken)} keys): median {median(taken):.1f} ms, "
            f"95th percentile {taken[len(taken) * 95 // 100]:.1f} ms, worst {taken[-1]:.1f} ms (target 16 ms)"
        )


if __name__ == "__main__":
    main()
