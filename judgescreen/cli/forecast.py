"""`judgescreen forecast`"""

import argparse
from pathlib import Path
from random import Random

from msgspec.structs import replace

from judgescreen.cli.output import report
from judgescreen.core.engine.auto_play import AutoPlay
from judgescreen.core.engine.bot import Tactics
from judgescreen.core.fight import joining
from judgescreen.core.model.combatant import Side
from judgescreen.core.model.encounter import Group
from judgescreen.core.model.library import Library
from judgescreen.core.model.scene import Scene
from judgescreen.errors import Refusal
from judgescreen.forecast.scenario import with_groups
from judgescreen.forecast.simulation import Simulation
from judgescreen.forecast.tally import verdict
from judgescreen.formats import record_format
from judgescreen.games import DEFAULT_GAME, load_game

MAX_FIGHTS = 1_000_000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("party", type=Path, metavar="PARTY")
    parser.add_argument("foes", type=Path, metavar="FOES")
    parser.add_argument("--fights", type=int, default=2000, metavar="N", help="default: 2000")
    parser.add_argument("--seed", type=int, metavar="N", help="repeat a result")
    parser.add_argument("--no-morale", action="store_true", help="nobody flees or surrenders")


def _enlist(play: AutoPlay, path: Path, side: Side) -> list[Group]:
    findings = record_format(play.rules).read_file(path)
    if not findings.creatures and not findings.characters:
        raise Refusal(f"{path.name} holds no character or creature.")
    characters = record_format(play.rules).characters(findings)
    for who in characters:
        who.side = side
        play.rules.freshen(play, who.sheet, None, False)
    joining.add(play, characters)
    return [replace(group, side=side) for group in record_format(play.rules).groups(findings)]


def run(arguments: argparse.Namespace) -> None:
    if not 1 <= arguments.fights <= MAX_FIGHTS:
        raise Refusal(f"--fights must be from 1 to {MAX_FIGHTS:,}.")
    play: AutoPlay = AutoPlay(load_game(DEFAULT_GAME), Scene(), Library(), Random(0))
    scenario = with_groups(
        play, _enlist(play, arguments.party, "party") + _enlist(play, arguments.foes, "foe")
    )
    seed = Random().getrandbits(32) if arguments.seed is None else arguments.seed
    tally = Simulation(scenario, Tactics(morale=not arguments.no_morale), seed).run(arguments.fights)
    win, loss, undecided = map(tally.share, (tally.wins, tally.losses, tally.undecided))
    rounds, (word, sentence, _) = tally.mean(tally.rounds), verdict(tally)
    lines = [
        f"{word}. {sentence}",
        f"{tally.fights:,} fights of {rounds:.1f} rounds: win {win:.1%}, loss {loss:.1%}, undecided {undecided:.1%}.",
        f"On the first side someone dies in {tally.share(tally.deaths):.1%}, all in {tally.share(tally.wipes):.1%}.",
        *(f"Not simulated: {words}" for words in scenario.left_out),
    ]
    figures = {
        "win": win,
        "loss": loss,
        "undecided": undecided,
        "rounds": rounds,
        "seconds": tally.seconds,
        "not_simulated": list(scenario.left_out),
    }
    report(arguments, {"fights": tally.fights, **figures}, "\n".join(lines))
