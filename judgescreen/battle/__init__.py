"""Abstract mass battle, for any game's characters."""

from collections.abc import Sequence

from judgescreen.core.library import HouseRule

HOUSE_RULES: Sequence[HouseRule] = ()
