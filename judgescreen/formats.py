"""Each game's way of reading and writing records. It is loaded only to import or export."""

from typing import Any

from judgescreen.core.engine.play import Ruleset
from judgescreen.exchange.record_format import NamesAndNotes, RecordFormat
from judgescreen.games.shatterlands.exchange.record_format import FORMAT as SHATTERLANDS

_OWN: dict[str, RecordFormat[Any]] = {"shatterlands": SHATTERLANDS}


def record_format(rules: Ruleset) -> RecordFormat:
    return _OWN.get(rules.key) or NamesAndNotes(rules, SHATTERLANDS.reader)
