"""`judgescreen read FILE`: what an import would bring in, changing nothing."""

import argparse
import re

from judgescreen.cli.files import read_file
from judgescreen.cli.output import report
from judgescreen.core.model.words import plural
from judgescreen.errors import Refusal
from judgescreen.exchange.findings import Findings, FoundRoom
from judgescreen.games.shatterlands.exchange import guesses
from judgescreen.games.shatterlands.exchange.sheets import to_sheet
from judgescreen.games.shatterlands.exchange.stat_block import Attack, StatBlock
from judgescreen.games.shatterlands.powers.sheet_powers import powers_of
from judgescreen.games.shatterlands.sheet import ABILITIES, SAVES


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", metavar="FILE", help="stat lines, characters, tables, a module or an adventure file"
    )


def run(arguments: argparse.Namespace) -> None:
    findings = read_file(arguments.file)
    if not findings:
        why = [f"Line {problem.line}: {problem.message}" for problem in findings.problems[:1]]
        raise Refusal(" ".join([f"No creature, character or table was found in {arguments.file}.", *why]))
    report(arguments, _data(findings), _text(findings))


def _attack(attack: Attack) -> dict[str, object]:
    return {
        "name": attack.name,
        "bonus": attack.bonus,
        "kind": attack.kind,
        "damage": attack.damage,
        "bonus_die": attack.bonus_die or None,
        "rider": attack.rider or None,
    }


def _record(record: StatBlock) -> dict[str, object]:
    actions = [re.split("(?=[+-])", die) for die in record.action_dice or ()]
    own: dict[str, object] = {"count": record.count, "count_dice": record.count_dice, "hd": record.hd}
    if record.pc:
        own = {"level": record.level, "abilities": {name: record.abilities.get(name) for name in ABILITIES}}
    nature, powers = guesses.nature(record).value, powers_of(to_sheet(record)).reading
    return {
        "name": record.name,
        **own,
        "init": record.init,
        "ac": record.ac,
        "hp": record.hp,
        "action_dice": [die for die, *_ in actions] or None,
        "action_bonuses": [sum(map(int, bonus)) for _, *bonus in actions] or None,
        "saves": {save: record.saves.get(save) for save in SAVES},
        "attacks": [_attack(attack) for attack in record.attacks],
        "special": record.special or None,
        "notes": record.notes or None,
        "nature": nature,
        "fearless": guesses.fearless(record).value or nature == "artificial",
        "threat": guesses.threat(record),
        "powers": [{"text": one.text, "reading": one.reading} for one in powers.clauses if one.reading],
        "left_to_judge": powers.left_to_judge(),
        "guesses": [guess._asdict() for guess in guesses.listed(record)],
    }


def _room(room: FoundRoom) -> dict[str, object]:
    texts = {
        name: getattr(room, name) for name in ("key", "name", "read_aloud", "notes", "treasure", "traps")
    }
    creatures = [
        {"name": one.name, "count": one.count, "count_dice": one.count_dice} for one in room.creatures
    ]
    return texts | {"creatures": creatures}


def _data(findings: Findings[StatBlock]) -> dict[str, object]:
    return {
        "creatures": [_record(record) for record in findings.creatures],
        "characters": [_record(record) for record in findings.characters],
        "tables": [
            {
                "name": table.name,
                "dice": table.dice,
                "rows": [{"low": row.low, "high": row.high, "text": row.text} for row in table.rows],
            }
            for table in findings.tables
        ],
        "adventures": [
            {"name": one.name, "notes": one.notes, "rooms": [_room(room) for room in one.rooms]}
            for one in findings.adventures
        ],
        "problems": [{"line": problem.line, "message": problem.message} for problem in findings.problems],
    }


def _text(findings: Findings[StatBlock]) -> str:
    from judgescreen.games.shatterlands.exchange.writing import stat_line

    lines = []
    for kind, records in (("creature", findings.creatures), ("character", findings.characters)):
        if records:
            lines += [plural(len(records), kind), *(f"  {stat_line(record)}" for record in records)]
    for table in findings.tables:
        lines += [f"{table.name} ({table.dice})", *(f"  {row.span:<10} {row.text}" for row in table.rows)]
    for adventure in findings.adventures:
        lines.append(f"{adventure.name or 'An adventure'}: {plural(len(adventure.rooms), 'room')}")
        lines += [f"  {room.key:<10} {room.name}" for room in adventure.rooms]
    return "\n".join(lines + [f"Line {problem.line}: {problem.message}" for problem in findings.problems])
