"""Working something out once for each combatant, until they change."""

from collections.abc import Callable
from typing import Generic, TypeVar

from judgescreen.core.fight.joining import MAX_FIGHTERS
from judgescreen.core.model.combatant import Combatant

T = TypeVar("T")


class PerCombatant(Generic[T]):
    """An action changes one or two of them, and comparing the rest is far quicker than reading their sheets."""

    def __init__(self, work_out: Callable[[Combatant], T]) -> None:
        self._work_out = work_out
        self._known: dict[int, tuple[Combatant, T]] = {}

    def of(self, who: Combatant) -> T:
        known = self._known.get(who.id)
        if known is not None and known[0] is who:
            return known[1]
        if len(self._known) > 2 * MAX_FIGHTERS:
            self._known.clear()
        value = known[1] if known is not None and known[0] == who else self._work_out(who)
        self._known[who.id] = (who, value)
        return value
