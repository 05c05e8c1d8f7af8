"""The figures of the reference tables, from the same files that the look-up shows."""

from judgescreen.core.engine.rolls import Modifier
from judgescreen.core.model.shipped_tables import NamedRow, figures_of


class Training(NamedRow, frozen=True, kw_only=True):
    die: int
    bonus: int

    @property
    def level(self) -> int:
        """The training's rank, from 0 (Untrained) to 4 (Master)."""
        return _LEVELS[self.key]


class _Difficulty(NamedRow, frozen=True, kw_only=True):
    modifier: int


TRAINING = figures_of("wasteland", "checks", "wasteland-training", Training)
_LEVELS = {key: level for level, key in enumerate(TRAINING)}
DIFFICULTIES = [
    Modifier(row.modifier, row.name)
    for row in figures_of("wasteland", "checks", "wasteland-difficulty", _Difficulty).values()
]
