"""`judgescreen battle`: the exact odds of a mass battle."""

import argparse

from judgescreen.battle.odds import battle_odds, edge_of
from judgescreen.battle.rulings import MAX_BONUS, MAX_RATING, starting_dice, within
from judgescreen.cli.output import report
from judgescreen.dice import signed
from judgescreen.errors import Refusal


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("ours", metavar="RATING", help="the first side's Survival Rating")
    parser.add_argument("theirs", metavar="RATING", help="the second side's")
    parser.add_argument(
        "--bonus", nargs=2, default=("0", "0"), metavar=("A", "B"), help="added to each side's battle rolls"
    )


def _number(name: str, text: str, low: int, high: int) -> int:
    try:
        return within(name, int(text.replace("−", "-")), low, high)
    except ValueError:
        raise Refusal(f"{name} is a whole number, not “{text[:20]}”.") from None


def run(arguments: argparse.Namespace) -> None:
    ours, theirs = (_number("A rating", text, 1, MAX_RATING) for text in (arguments.ours, arguments.theirs))
    bonuses = [_number("A bonus", text, -MAX_BONUS, MAX_BONUS) for text in arguments.bonus]
    dice = starting_dice(ours, theirs)
    odds = battle_odds(*dice, edge_of(bonuses[0] - bonuses[1]))
    rolls = (f"d{die}{signed(bonus) if bonus else ''}" for die, bonus in zip(dice, bonuses, strict=True))
    text = (
        f"{' against '.join(rolls)}\n"
        f"Win {odds.win:.2%}, draw {odds.draw:.2%}, loss {odds.loss:.2%}, "
        f"in {odds.rounds:.2f} rounds on average.\n"
        "Health checks are left out."
    )
    report(arguments, {"dice": list(dice), **odds._asdict()}, text)
