"""Reading a file for the command line, which speaks in Shatterlands stat blocks."""

from pathlib import Path
from typing import Any

from judgescreen.exchange import adventure_file
from judgescreen.exchange.findings import Findings, FoundAdventure, FoundRoom, FoundTable
from judgescreen.games import load_game
from judgescreen.games.shatterlands.exchange.record_format import FORMAT
from judgescreen.games.shatterlands.exchange.stat_block import StatBlock
from judgescreen.games.shatterlands.exchange.writing import to_record
from judgescreen.hazards.traps import describe


def read_file(name: str) -> Findings[StatBlock]:
    """A shared adventure reads as the module that it would be on paper."""
    if not adventure_file.is_one(path := Path(name)):
        return FORMAT.read_file(path)
    rules, findings = load_game("shatterlands"), Findings(FORMAT.reader)
    pack: adventure_file.Pack[Any] = adventure_file.read(path, rules)
    if pack.game != rules.key:
        findings.doubt(1, "It is for another game, so its creatures' figures are not given.")
    held = [[to_record(group) for group in room.groups] for room in pack.rooms]
    rooms = [
        FoundRoom(
            room.key,
            room.name,
            1,
            room.read_aloud,
            room.notes,
            room.treasure,
            [describe(trap, rules.hazard_adapter) for trap in room.traps],
            list(creatures),
        )
        for room, creatures in zip(pack.rooms, held, strict=True)
    ]
    findings.adventures = [FoundAdventure(pack.adventure.name, 1, rooms, pack.adventure.notes)]
    findings.records = [*(one for room in held for one in room), *map(to_record, pack.creatures)]
    findings.found_tables = [FoundTable(table, 1) for table in pack.tables]
    return findings
