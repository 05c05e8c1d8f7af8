"""Falls, fear, traps and water, for any game's characters."""

from collections.abc import Sequence

from judgescreen.core.forms import Procedure
from judgescreen.core.ruleset import Ruleset, Upkeep

UPKEEP: Sequence[Upkeep] = ()


def procedures(rules: Ruleset) -> Sequence[Procedure]:
    return ()
