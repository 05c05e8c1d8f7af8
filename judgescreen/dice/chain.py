"""The dice chain."""

from judgescreen.dice.values import Dice

CHAIN = (3, 4, 5, 6, 7, 8, 10, 12, 14, 16, 20, 24, 30)


def step(sides: int, steps: int) -> int:
    """The die that many steps along the chain, stopping at its ends.

    Add up all steps before calling: clamping after each would let +1d −1d turn a d30 into a d24.
    A die that is not on the chain takes its first step to the nearest one in that direction.
    """
    if steps > 0:
        ahead = [size for size in CHAIN if size > sides]
    else:
        ahead = [size for size in reversed(CHAIN) if size < sides]
    return ahead[min(abs(steps), len(ahead)) - 1] if steps and ahead else sides


def step_dice(dice: Dice, steps: int) -> Dice:
    """Every die of the expression, stepped."""
    if not steps:
        return dice
    return Dice(tuple(term._replace(sides=step(term.sides, steps)) for term in dice.terms), dice.bonus)
