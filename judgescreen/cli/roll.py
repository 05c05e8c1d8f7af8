"""`judgescreen roll`"""

import argparse
from random import Random

from judgescreen.cli.output import report
from judgescreen.dice import distribution, parse


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("expression", nargs="+", metavar="EXPR", help="such as 3d6+2, d%% or 4d6kh3")
    parser.add_argument("--seed", type=int, metavar="N", help="repeat a roll")
    parser.add_argument("--odds", action="store_true", help="give the exact chance of every total")


def run(arguments: argparse.Namespace) -> None:
    dice = parse(" ".join(arguments.expression))
    if arguments.odds:
        odds = distribution(dice)
        text = "\n".join(f"{total:>6}  {chance:8.3%}" for total, chance in odds.items())
        report(arguments, {"odds": {str(total): chance for total, chance in odds.items()}}, text)
    else:
        faces = dice.throw(Random(arguments.seed))
        total = dice.total(faces)
        shown = f"  ({dice}: {' '.join(map(str, faces))})" if faces else ""
        report(arguments, {"total": total, "faces": faces}, f"{total}{shown}")
