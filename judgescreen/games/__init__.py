"""The games. This registry and its twin in `gui.sheet.games` are the only places that name them all."""

from functools import cache
from importlib import import_module

from judgescreen.core.engine.game import Game
from judgescreen.errors import Refusal

GAMES = {
    "shatterlands": "Shatterlands",
    "wasteland": "Wasteland",
    "scarterra": "Scarterra",
}
ABOUT = {
    "shatterlands": "Science fantasy in the ruins: a d20 against armor class, hit points, Luck, crits and funnels.",
    "wasteland": "After the fall: a training die and a Grit die, Health dice that wear down, hazards and mass battles.",
    "scarterra": "Fantasy with pools of d10: successes against a defence, soak, health levels and shields.",
}
DEFAULT_GAME = "shatterlands"


@cache
def load_game(game: str) -> Game:
    """A game's rules, loaded on first use so that a campaign pays only for its own."""
    if game not in GAMES:
        raise Refusal(f"There is no game called “{game}”. The games are {', '.join(GAMES)}.")
    rules: Game = import_module(f"{__name__}.{game}.game").GAME
    return rules
