"""What the hazards and the mass battle need to know of a game's characters."""

from typing import Generic

from judgescreen.core.combatant import S


class Hooks(Generic[S]):
    pass
