"""`judgescreen new`"""

import argparse
from pathlib import Path

from judgescreen.cli.output import report
from judgescreen.demos import demo_campaign, new_campaign
from judgescreen.games import DEFAULT_GAME, GAMES
from judgescreen.storage.format import write_new


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE")
    parser.add_argument("--game", choices=GAMES, default=DEFAULT_GAME, type=str.lower)
    parser.add_argument("--demo", action="store_true", help="write that game's demo campaign")


def run(arguments: argparse.Namespace) -> None:
    path, game = arguments.file, arguments.game
    name = path.stem.encode(errors="replace").decode()
    write_new(path, demo_campaign(game) if arguments.demo else new_campaign(game, name))
    report(arguments, {"file": str(path), "game": game}, f"Wrote a {GAMES[game]} campaign to {path}")
