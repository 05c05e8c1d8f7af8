"""Shatterlands characters in the Wasteland's hazards and mass battles."""

from judgescreen.core.hooks import Hooks
from judgescreen.games.shatterlands.sheet import Sheet


class ShatterlandsHooks(Hooks[Sheet]):
    pass
