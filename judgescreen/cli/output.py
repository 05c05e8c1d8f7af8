"""Printing for people or for programs."""

import argparse
import io
import json
import sys


def prepare_streams() -> None:
    """A pipe or a file gets UTF-8: Windows would choose a code page that has no minus sign, and few alphabets."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")


def report(arguments: argparse.Namespace, data: object, text: str) -> None:
    print(json.dumps(data, indent=2) if arguments.json else text)
