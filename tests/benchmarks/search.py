"""Ctrl+K, from the key to the painted list, with 3,000 creatures and 500 tables of 20 rows. Target: 16 ms."""

import os
import tempfile
from pathlib import Path
from random import Random
from statistics import median
from time import perf_counter

from msgspec.structs import replace
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from judgescreen.core.library import Campaign
from judgescreen.core.tables import Row, Table, shipped_tables
from judgescreen.demos import demo_campaign
from judgescreen.gui.app import Launch, open_window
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
    start = perf_counter()
    action()
    QApplication.processEvents()
    return (perf_counter() - start) * 1000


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
        first = timed(box.open) + timed(lambda: None)
        for text in TYPED:
            times += [timed(lambda letter=letter: QTest.keyClick(box, letter)) for letter in text]
            box.dismiss()
            application.processEvents()
        window.close()
    times.sort()
    print(f"First Ctrl+K, which builds the indexes: {first:.0f} ms")
    print(
        f"Per keystroke, over {len(times)}: median {median(times):.1f} ms, "
        f"95th percentile {times[len(times) * 95 // 100]:.1f} ms, worst {times[-1]:.1f} ms (target 16 ms)"
    )


if __name__ == "__main__":
    main()
