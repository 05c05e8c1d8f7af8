"""Abstract mass battle, for any game's characters.

`muster` sets one up, `rounds` fights it, `champions` and `reports` read it, and `public` is what players see.
"""

from collections.abc import Sequence

from judgescreen.battle import rulings
from judgescreen.core.model.library import HouseRule

HOUSE_RULES: Sequence[HouseRule] = (
    rulings.WEAKER_DIE,
    rulings.WHO_CHECKS,
    rulings.NOVELTY,
    rulings.EXTRA_STEPS,
    rulings.LAST_HEALTH,
)
