"""Campaigns to start from: an empty one, and each game's demo."""

from random import Random

import msgspec

from judgescreen import procedures
from judgescreen.core.engine.game import game_of
from judgescreen.core.engine.play import Ruleset
from judgescreen.core.engine.table_play import TablePlay
from judgescreen.core.fight.joining import introduce
from judgescreen.core.model.encounter import Creature
from judgescreen.core.model.library import Campaign, Library, Settings
from judgescreen.core.model.scene import Scene
from judgescreen.games import load_game
from judgescreen.resources import shipped


def starter_bestiary(rules: Ruleset) -> tuple[Creature, ...]:
    """The `[[creature]]` entries of `assets/<game>/bestiary.toml`, without ids."""
    file = shipped("assets", rules.key, "bestiary.toml")
    if not file.exists():
        return ()
    entries = msgspec.toml.decode(file.read_bytes())["creature"]
    creatures: tuple[Creature, ...] = msgspec.convert(entries, tuple[Creature[rules.sheet_type], ...])  # type: ignore[name-defined]
    return creatures


def new_campaign(game: str, name: str) -> Campaign:
    scene: Scene = Scene()
    creatures = starter_bestiary(load_game(game))
    bestiary = tuple(msgspec.structs.replace(creature, id=scene.new_id()) for creature in creatures)
    return Campaign(game, scene, Library(name=name, bestiary=bestiary))


def demo_campaign(game: str) -> Campaign:
    """Played up to its opening moment by the real rules, from a fixed seed."""
    empty = new_campaign(game, "Demo")
    library = msgspec.structs.replace(empty.library, settings=Settings(players_roll="app"))
    play = TablePlay(load_game(game), empty.scene, library, Random(1), upkeep=procedures.UPKEEP)
    game_of(play).set_up_demo(play)
    introduce(play)
    settings = msgspec.structs.replace(play.settings, players_roll="faces")
    return Campaign(
        game, play.scene, msgspec.structs.replace(play.library, settings=settings), tuple(play.lines)
    )
