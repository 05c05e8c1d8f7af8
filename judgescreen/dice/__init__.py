"""Dice as immutable values: notation, the dice chain, rolling and exact odds."""

from judgescreen.dice.chain import CHAIN, step, step_dice
from judgescreen.dice.notation import MAX_DICE, MAX_SIDES, DiceError, dice_or_none, parse
from judgescreen.dice.odds import chance_at_least, distribution
from judgescreen.dice.values import Dice, Term, d, signed

__all__ = [
    "CHAIN",
    "MAX_DICE",
    "MAX_SIDES",
    "Dice",
    "DiceError",
    "Term",
    "chance_at_least",
    "d",
    "dice_or_none",
    "distribution",
    "parse",
    "signed",
    "step",
    "step_dice",
]
