"""Printing for people or for programs."""

import argparse
import json


def report(arguments: argparse.Namespace, data: object, text: str) -> None:
    print(json.dumps(data, indent=2) if arguments.json else text)
