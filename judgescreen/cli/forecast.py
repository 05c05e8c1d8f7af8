"""`judgescreen forecast`"""

import argparse
import time
from contextlib import closing
from pathlib import Path
from random import Random
from typing import Any

from msgspec.structs import replace

from judgescreen.cli.output import report
from judgescreen.core.engine.auto_play import AutoPlay
from judgescreen.core.engine.bot import Tactics
from judgescreen.core.fight import joining
from judgescreen.core.model.combatant import Side
from judgescreen.core.model.encounter import Encounter, Group
from judgescreen.core.model.library import Library
from judgescreen.core.model.scene import Scene
from judgescreen.errors import Refusal
from judgescreen.exchange import adventure_file
from judgescreen.exchange.adventure_merge import as_adventure, as_rooms
from judgescreen.forecast.assumptions import assumptions_of
from judgescreen.forecast.crew import CHECKPOINT, MOST_WORKERS, Crew, Order, cores
from judgescreen.forecast.scenario import Scenario, of_adventure, of_encounter
from judgescreen.forecast.simulation import Simulation
from judgescreen.forecast.tally import Tally
from judgescreen.forecast.verdicts import verdict
from judgescreen.formats import record_format
from judgescreen.games import DEFAULT_GAME, load_game

MAX_FIGHTS = 1_000_000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("party", type=Path, metavar="PARTY")
    parser.add_argument(
        "foes", type=Path, metavar="FOES", help="creatures or characters; with --rooms, a module"
    )
    parser.add_argument("--rooms", action="store_true", help="play the module's rooms in order")
    parser.add_argument("--fights", type=int, default=2000, metavar="N", help="default: 2000")
    parser.add_argument("--seed", type=int, metavar="N", help="repeat a result")
    parser.add_argument("--no-morale", action="store_true", help="nobody flees or surrenders")
    parser.add_argument(
        "--workers", type=int, default=cores(), metavar="N", help="default: one for each core"
    )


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


def _scenario(arguments: argparse.Namespace) -> Scenario:
    play: AutoPlay = AutoPlay(load_game(DEFAULT_GAME), Scene(), Library(), Random(0))
    groups = _enlist(play, arguments.party, "party")
    if not arguments.rooms:
        groups += _enlist(play, arguments.foes, "foe")
        return of_encounter(play, Encounter(name="The fight", groups=tuple(groups)))
    for group in groups:
        joining.add_group(play, group)
    return _adventure(play, arguments.foes)


def _adventure(play: AutoPlay, path: Path) -> Scenario:
    if adventure_file.is_one(path):
        pack = adventure_file.read(path, play.rules)
        if pack.game != play.rules.key:
            raise Refusal(f"{path.name} is for another game. Import it, and forecast it in the window.")
        play.library = Library(bestiary=pack.creatures, encounters=pack.rooms, tables=pack.tables)
        return of_adventure(play, pack.rooms, pack.adventure.wandering)
    formats = record_format(play.rules)
    findings = formats.read_file(path)
    found = [one for one in findings.adventures if one.rooms]
    if len(found) != 1:
        raise Refusal(f"--rooms plays one adventure, and {path.name} holds {len(found) or 'no rooms'}.")
    creatures = tuple(group.creature for group in formats.groups(findings))
    tables = tuple(replace(table, key=f"own-{n}") for n, table in enumerate(findings.tables))
    wandering = as_adventure(found[0], tables).wandering
    if wandering:
        play.library = Library(bestiary=creatures, tables=tables)
    return of_adventure(play, as_rooms(formats, found[0]), wandering)


def _rooms(scenario: Scenario, tally: Tally) -> list[dict[str, Any]]:
    return [
        {
            "key": room.key,
            "name": room.name,
            "reached": tally.share(stage.reached),
            "alive": tally.mean(stage.alive),
        }
        for room, stage in zip(scenario.rooms, tally.stages, strict=True)
    ]


def _room_lines(scenario: Scenario, tally: Tally) -> list[str]:
    return [
        f"{'Room':<40}Reached  Alive after",
        *(
            f"{room.title[:38]:<40}{tally.share(stage.reached):>7.0%}{tally.mean(stage.alive):>13.1f}"
            for room, stage in zip(scenario.rooms, tally.stages, strict=True)
        ),
        *(f"{name} runs out in {tally.share(count):.0%}." for name, count in tally.ran_out.most_common(5)),
    ]


def _played(order: Order, workers: int) -> tuple[Tally, float]:
    """The tally, and the seconds by the clock from the first fight to the last."""
    if workers == 1 or order.most <= CHECKPOINT:
        tally = Simulation(order.scenario, order.tactics, order.seed).run(order.most)
        return tally, tally.seconds
    with closing(Crew(workers)) as crew:
        crew.await_first()
        start = time.perf_counter()
        return crew.result(order), time.perf_counter() - start


def run(arguments: argparse.Namespace) -> None:
    if not 1 <= arguments.fights <= MAX_FIGHTS:
        raise Refusal(f"--fights must be from 1 to {MAX_FIGHTS:,}.")
    if not 1 <= arguments.workers <= MOST_WORKERS:
        raise Refusal(f"--workers must be from 1 to {MOST_WORKERS}.")
    scenario = _scenario(arguments)
    assumed = assumptions_of(scenario)
    seed = Random().getrandbits(32) if arguments.seed is None else arguments.seed
    order = Order(scenario, Tactics(morale=not arguments.no_morale), seed, arguments.fights)
    tally, seconds = _played(order, arguments.workers)
    win, loss, undecided, death, wipe = map(
        tally.share, (tally.wins, tally.losses, tally.undecided, tally.deaths, tally.wipes)
    )
    rounds, found = tally.mean(tally.rounds), verdict(tally, assumed.at_least)
    figures: dict[str, object] = {
        "fights": tally.fights,
        "win": win,
        "loss": loss,
        "undecided": undecided,
        "rounds": rounds,
        "seconds": seconds,
        "verdict": found.word,
        "death": death,
        "wipe": wipe,
        "not_simulated": list(assumed.left_out),
    }
    if scenario.whole:
        figures["rooms"] = _rooms(scenario, tally)
    played = "plays" if scenario.whole else "fights"
    lines = [
        f"{found.word}. {found.sentence}",
        f"{tally.fights:,} {played} of {rounds:.1f} rounds: win {win:.1%}, loss {loss:.1%}, undecided {undecided:.1%}.",
        f"On the first side someone dies in {death:.1%}, all in {wipe:.1%}.",
        *(_room_lines(scenario, tally) if scenario.whole else ()),
        *["Nobody on it has any healing, so nobody is rescued."] * assumed.no_healer,
        *(f"Not simulated: {words}" for words in assumed.left_out),
    ]
    report(arguments, figures, "\n".join(lines))
