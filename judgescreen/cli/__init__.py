"""The command line. It loads Qt only to open a window, and each command's module only when it runs."""

import argparse
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from judgescreen.cli.output import prepare_streams
from judgescreen.errors import Refusal
from judgescreen.system import reader_has_gone

COMMANDS = {
    "new": "write a new campaign file",
    "check": "validate and summarise a campaign",
    "roll": "roll dice, or give their exact odds",
    "table": "print a table, or its row for a total",
    "lookup": "search the rules and tables",
    "battle": "give the exact odds of a mass battle",
    "read": "show what an import would bring in",
    "forecast": "simulate a fight between two importable files",
}
"""Each is a module here with `add_arguments(parser)` and `run(arguments)`."""


def main(argv: Sequence[str] | None = None) -> int:
    if getattr(sys, "frozen", False):
        # The built program is also the forecast's process. No other start need wait for this to load.
        import multiprocessing

        try:
            multiprocessing.freeze_support()
        except (OSError, EOFError):
            # The window was killed while this was starting. Windows would put the traceback in a dialog.
            return 1
    words = list(sys.argv[1:] if argv is None else argv)
    prepare_streams()
    if words[:1] == ["--json"] and words[1:2] and words[1] in COMMANDS:
        words[:2] = words[1], words[0]
    if words and words[0] in COMMANDS:
        name = words.pop(0)
        parser = argparse.ArgumentParser(prog=f"judgescreen {name}", description=COMMANDS[name])
        parser.add_argument("--json", action="store_true", help="print JSON instead of text")
    else:
        name = "window"
        listing = "\n".join(f"  {command:<10}{purpose}" for command, purpose in COMMANDS.items())
        parser = argparse.ArgumentParser(
            prog="judgescreen",
            description="Open the Judge's Screen.",
            epilog=f"commands (each has its own --help):\n{listing}",
            formatter_class=argparse.RawDescriptionHelpFormatter,
        )
    command = import_module(f"{__name__}.{name}")
    command.add_arguments(parser)
    try:
        command.run(parser.parse_intermixed_args(words))
        if sys.stdout:
            sys.stdout.flush()
    except Refusal as refusal:
        print(f"judgescreen: {' '.join(str(refusal).split())}", file=sys.stderr)
        return 1
    except OSError as error:
        if not reader_has_gone(error):
            raise
        # The reader, such as `head`, has what it wanted. Keep Python from flushing into the pipe at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 0
