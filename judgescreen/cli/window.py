"""`judgescreen [CAMPAIGN]`: open the window."""

import argparse
import gc
import re
from pathlib import Path

from judgescreen import __version__
from judgescreen.games import DEFAULT_GAME, GAMES
from judgescreen.system import prepare_for_qt


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("campaign", nargs="?", type=Path, metavar="CAMPAIGN", help="default: the last one")
    parser.add_argument(
        "--demo",
        nargs="?",
        const=DEFAULT_GAME,
        choices=GAMES,
        type=str.lower,
        help="open your copy of a demo",
    )
    parser.add_argument(
        "--screenshot", type=Path, metavar="DIR", help="write judge.png and players.png, and exit"
    )
    parser.add_argument("--layout", choices=("run", "prep", "battle"))
    parser.add_argument("--size", type=_size, metavar="1366x768")
    parser.add_argument("--theme", choices=("dark", "light"))
    parser.add_argument("--version", action="version", version=f"judgescreen {__version__}")
    parser.set_defaults(wrong_call=parser.error)


def _size(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"([0-9]{3,4})[x×]([0-9]{3,4})", text.lower())
    if not match or not all(480 <= int(side) <= 7680 for side in match.groups()):
        raise argparse.ArgumentTypeError("give a size like 1366x768, each side from 480 to 7680")
    return int(match[1]), int(match[2])


def run(arguments: argparse.Namespace) -> None:
    if arguments.campaign and arguments.demo:
        arguments.wrong_call("give a campaign or --demo, not both")
    prepare_for_qt(needs_screen=arguments.screenshot is None)
    gc.disable()  # Importing makes no garbage worth looking for. `launch` starts the collector again.
    from judgescreen.gui.shell.app import Launch, launch

    launch(
        Launch(
            arguments.campaign,
            arguments.demo,
            arguments.screenshot,
            arguments.layout,
            arguments.size,
            arguments.theme,
        )
    )
