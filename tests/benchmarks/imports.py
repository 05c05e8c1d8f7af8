"""Time the importer: python -m tests.benchmarks.imports [megabytes]

Each input is read at a quarter of the size too. Linear growth makes the ratio 4.
"""

import json
import sys
import tempfile
import textwrap
from pathlib import Path
from time import process_time

from judgescreen.core.fight.joining import MAX_FIGHTERS
from judgescreen.errors import Refusal
from judgescreen.exchange import merge
from judgescreen.formats import record_format
from judgescreen.games.shatterlands.game import GAME
from tests.exchange.pdf_pages import MODULE, in_columns, pdf
from tests.support import SAMPLES, ScriptedPlay, read_file, read_text

STATS = (
    "Init +2; Atk bite +3 melee (1d6+1); AC 14; HD 2d8; hp 9; MV 40'; Act 1d20; SV Fort +2, Ref +3, Will -1"
)
PROSE = "It waits under the bridge for the carts to slow. " * 23
CHARACTERS = (SAMPLES / "generator-characters.txt").read_text("utf-8").partition("\n\n")[2]
FOUNDRY = json.dumps({"name": "T", "formula": "1d2", "results": [{"range": [1, 2], "text": PROSE}]})

ROOM = textwrap.fill(PROSE * 10, 70) + f"\nHound: {STATS}.\nTreasure: 4 gp.\n\n"

INPUTS = {
    "stat lines": ("", lambda n: f"Hound no{n}: {STATS}; SP {PROSE}\n\n"),
    "one creature, much prose": (f"Hound: {STATS}.\n\n", lambda n: f"{PROSE[:98]}\n\n"),
    "one endless stat line": ("Hound: Init +1; AC 12; ", lambda n: "Odd 4; "),
    "CSV": ("Name,AC,HP,Attack,Notes\n", lambda n: f"Rat no{n},12,3,bite +1 (1d4),{PROSE}\n"),
    "generated characters": ("", lambda n: f"{CHARACTERS}\nLanguages: {PROSE * 2}\n\n"),
    "one endless character": (CHARACTERS, lambda n: f"Pocket {n}: {PROSE[:30]}\n"),
    "one endless CSV row": ("Name,AC,HP\nRat,12,3", lambda n: f",{PROSE[:98]}"),
    "Markdown table": ("| d100 | Find |\n|---|---|\n", lambda n: f"| {n + 1} | {PROSE[:110]} |\n"),
    "plain table": ("Finds\n", lambda n: f"{n + 1} {PROSE[:110]}\n"),
    "one endless row": ("Finds\n1 a\n2 b\n", lambda n: f"{PROSE[:60].lower()}\n"),
    "Foundry tables": ("", lambda n: f"{FOUNDRY}\n"),
    "module": ("", lambda n: f"Area {n // 50}-{n % 50}: Cell\n{ROOM}"),
    "one endless room": ("Area 1: Cell\n", lambda n: f"{PROSE[:97]}\n"),
    "prose": ("", lambda n: f"{PROSE[:98]}\n"),
    "one line of brackets": ("Hound: Init +1; AC 12; Atk ", lambda n: "(a: 1, "),
}


def text_of(head, piece, size):
    parts, length = [head], len(head)
    while length < size:
        parts.append(piece(len(parts) - 1))
        length += len(parts[-1])
    return "".join(parts)


def seconds(text):
    """To read and to merge, and what came of it."""
    play, started = ScriptedPlay(), process_time()
    try:
        findings = read_text(text)
        if findings and len(findings.characters) <= MAX_FIGHTERS:
            merge.apply(
                play, record_format(play.rules), merge.plan(play, record_format(play.rules), findings)
            )
        outcome = f"{len(findings):,} records"
    except Refusal as refusal:
        outcome = f"refused: {refusal}"
    return process_time() - started, outcome


def pdf_seconds(pages):
    """Two full columns a page, with a room on each."""
    page = f"Area 1-1: Cell\n{MODULE.replace('Area', 'In area') * 3}".splitlines()[:120]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "book.pdf")
        path.write_bytes(pdf(in_columns("\n".join(page * pages), 60)))
        started = process_time()
        read_file(path)
        return process_time() - started


def power_share(count=3000):
    """What reading every creature's powers adds to importing them, each with abilities of its own."""
    special = "SP poison (DC {} Fort or lose 1d4 Strength), breath {}/day (3d6 fire, DC 14 Ref for half), has {} keys"
    text = "\n".join(
        f"Hound no{n}: {STATS}; {special.format(8 + n % 12, 1 + n // 12, n)}." for n in range(count)
    )
    importing, _ = seconds(text)
    sheets = [group.creature.sheet for group in record_format(GAME).groups(read_text(text))]
    started = process_time()
    for sheet in sheets:
        GAME.read_powers(sheet)
    return importing, process_time() - started


def main(megabytes=1):
    seconds(f"Warm: {STATS}")
    importing, reading = power_share()
    print(
        f"{'3,000 creatures':26}{importing:6.1f} s to import; {reading:.1f} s to read all their powers afterwards"
    )
    for name, (head, piece) in INPUTS.items():
        quarter, _ = seconds(text_of(head, piece, megabytes * 2**20 / 4))
        whole, outcome = seconds(text_of(head, piece, megabytes * 2**20))
        print(f"{name:26}{whole:6.1f} s, {whole / quarter:4.1f} times a quarter; {outcome}", flush=True)
    tenth, whole = pdf_seconds(60), pdf_seconds(600)
    print(f"{'PDF of 600 pages':26}{whole:6.1f} s, {whole / tenth:4.1f} times a tenth")


if __name__ == "__main__":
    main(*map(float, sys.argv[1:]))
