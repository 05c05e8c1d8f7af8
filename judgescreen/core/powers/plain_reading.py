"""The reader of a game whose abilities stay text: it finds uses, counters and ammunition, and no effects."""

from functools import lru_cache

from judgescreen.core.model.powers import Clause, Passage, PowerReading, Supply, Uses
from judgescreen.core.powers.clauses import LONGEST_CLAUSE, ClauseReader
from judgescreen.core.powers.phrases import normalised, titled
from judgescreen.core.powers.wording import Ammunition, find_counter, read_ammunition, read_counter, say_uses

Meaning = tuple[str, Uses] | Ammunition


class _PlainReader(ClauseReader[Meaning]):
    def __init__(self, of_weapon: bool) -> None:
        self.of_weapon = of_weapon

    def read(self, words: str) -> Meaning | None:
        return (self.of_weapon and read_ammunition(words)) or read_counter(words)


def counter_in(text: str) -> Supply | None:
    """The uses of an ability that is otherwise the Judge's to rule on."""
    found = find_counter(normalised(text[:LONGEST_CLAUSE]))
    return None if found is None else Supply(name=titled(found[0]), uses=found[1], text=text)


def _passage(weapon: str, text: str, supplies: list[Supply]) -> Passage:
    clauses = []
    for piece in _PlainReader(bool(weapon)).split(text):
        words, meaning, reading = text[piece.start : piece.end], piece.meaning, ""
        if isinstance(meaning, Ammunition):
            supplies.append(meaning.supply(weapon))
            reading = str(meaning)
        elif meaning:
            supplies.append(Supply(name=titled(meaning[0]), uses=meaning[1], text=words))
            reading = f"{titled(meaning[0])}: {say_uses(meaning[1])}"
        elif counter := counter_in(words):
            supplies.append(counter)
        clauses.append(Clause(piece.start, words, reading))
    return Passage(weapon, text, tuple(clauses))


@lru_cache(maxsize=1024)
def read_plainly(special: str, riders: tuple[tuple[str, str], ...]) -> PowerReading:
    """`riders` has each weapon's name, and what else it does."""
    supplies: list[Supply] = []
    passages = [_passage(weapon, text, supplies) for weapon, text in (("", special), *riders) if text]
    return PowerReading(tuple(passages), tuple({supply.key: supply for supply in supplies}.values()))
