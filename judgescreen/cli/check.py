"""`judgescreen check`"""

import argparse
from pathlib import Path

from judgescreen.battle import reports
from judgescreen.cli.output import report
from judgescreen.core.engine.play import World
from judgescreen.core.model.clock import time_of_day
from judgescreen.core.model.words import plural
from judgescreen.games import load_game
from judgescreen.storage.format import read_campaign


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE")


def run(arguments: argparse.Namespace) -> None:
    campaign = read_campaign(arguments.file)
    rules, scene, library = load_game(campaign.game), campaign.scene, campaign.library
    battle, victory = scene.battle, None
    if battle and battle.phase in ("skills", "health"):
        victory = reports.chances(World(rules, scene, library), battle).win
    rows = [
        {
            "name": who.label,
            "active": who is scene.actor,
            "state": who.state,
            "health": rules.vitals(who.sheet).text,
        }
        for who in scene.fighters
    ]
    lines = [
        f"{library.name}: a sound {rules.title} campaign, {time_of_day(scene.clock)}",
        f"{plural(len(scene.party), 'character')}, {plural(len(library.bestiary), 'creature')}, "
        f"{plural(len(library.encounters), 'encounter')}, {plural(len(campaign.log), 'log line')}",
        f"Round {scene.fight.round}" if scene.fight.round else "No fight under way",
        *(
            f"{'>' if row['active'] else ' '} {row['name']:<24} {row['health']:>9}  {row['state']}"
            for row in rows
        ),
    ]
    if victory is not None:
        lines.append(f"A battle is under way, with a {victory:.0%} chance of victory")
    summary = {
        "format": campaign.read_in_format,
        "game": campaign.game,
        "round": scene.fight.round,
        "combatants": rows,
        "battle": None if victory is None else {"win": victory},
    }
    report(arguments, summary, "\n".join(lines))
