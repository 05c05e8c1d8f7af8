"""`judgescreen lookup`"""

import argparse
from functools import partial

from judgescreen.cli.output import report
from judgescreen.core.engine.play import World
from judgescreen.core.model.library import Library
from judgescreen.core.model.scene import Scene
from judgescreen.errors import Refusal
from judgescreen.games import DEFAULT_GAME, load_game
from judgescreen.reference.catalogue import provenance
from judgescreen.reference.lookup import search_rules, without_a_word
from judgescreen.reference.quick import table_totals

RESULTS = 10


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("words", nargs="+", metavar="WORDS", help="such as: on fire, or crit III 14")


def run(arguments: argparse.Namespace) -> None:
    text = " ".join(arguments.words)
    if not text.strip():
        raise Refusal("Give a word or two to look up.")
    search = partial(search_rules, game=DEFAULT_GAME, limit=RESULTS)
    rows = [hit for hit, _ in table_totals(World(load_game(DEFAULT_GAME), Scene(), Library()), text)]
    matches = search(text) or ([] if rows else without_a_word(search, text))
    exact, others = ([match.thing for match in matches if match.exact is wanted] for wanted in (True, False))
    hits = (exact + rows + others if rows else [match.thing for match in matches])[:RESULTS]
    results = [
        {"title": hit.title, "game": hit.table.game, "origin": hit.table.origin, "text": hit.text}
        for hit in hits
    ]
    found = "\n\n".join(f"{hit.title} ({provenance(hit.table)})\n  {hit.text}" for hit in hits)
    report(arguments, {"results": results}, found or f"Nothing matches “{text[:60]}”.")
