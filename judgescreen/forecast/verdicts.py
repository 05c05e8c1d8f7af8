"""What a tally means, in plain words."""

from typing import NamedTuple

from judgescreen.forecast.tally import Tally

WORDS = ("Easy", "A fair fight", "Dangerous", "Costly", "Deadly", "Overwhelming", "Stalemate")
"""From the mildest up. A verdict's `rank` is its place here."""
EASY, FAIR, DANGEROUS, COSTLY, DEADLY, OVERWHELMING, STALEMATE = range(len(WORDS))
_TONES = ("good", "good", "warn", "warn", "bad", "bad", "plain")


class Verdict(NamedTuple):
    rank: int
    sentence: str
    at_least: bool = False

    @property
    def word(self) -> str:
        return (
            f"At least {WORDS[self.rank].replace('A fair', 'a fair')}" if self.at_least else WORDS[self.rank]
        )

    @property
    def short(self) -> str:
        """For a list."""
        return "At least " * self.at_least + short_word(self.rank)

    @property
    def tone(self) -> str:
        return "warn" if self.at_least and self.rank <= FAIR else _TONES[self.rank]


def short_word(rank: int) -> str:
    return "Fair" if rank == FAIR else WORDS[rank]


def rank_of(tally: Tally, gloom: int = 0) -> int:
    """With a `gloom` of 1 each figure is taken at the worse end of its margin, and with −1 at the better."""
    death, wipe, undecided, not_won = (
        tally.share(count) + gloom * tally.margin(count)
        for count in (tally.deaths, tally.wipes, tally.undecided, tally.fights - tally.wins)
    )
    if undecided > 0.5:
        return STALEMATE
    if not_won > 0.7:
        return OVERWHELMING
    if not_won > 0.25 or wipe >= 0.1:
        return DEADLY
    if death >= 0.5:
        return COSTLY
    if death >= 0.1 or not_won > 0.05:
        return DANGEROUS
    return FAIR if death >= 0.01 or not_won >= 0.01 else EASY


def is_clear(tally: Tally) -> bool:
    """Whether more plays would hardly change the verdict."""
    return rank_of(tally, -1) == rank_of(tally, 1) or tally.is_settled()


def verdict(tally: Tally, at_least: bool = False) -> Verdict:
    rank = rank_of(tally)
    return Verdict(rank, _sentence(tally, rank), at_least and rank < OVERWHELMING)


def _sentence(tally: Tally, rank: int) -> str:
    win, wipe = tally.share(tally.wins), tally.share(tally.wipes)
    if rank == DEADLY and win >= 0.75:
        return f"The party should win, but 1 time in {1 / wipe:.0f} they all die."
    toll = f"expect about {tally.dead:.0f} to die" if tally.dead >= 1.5 else "someone probably dies"
    return (
        "The party wins, though someone may go down."
        if tally.down >= 0.1
        else "The party has little to fear.",
        "The party wins, at a small risk.",
        "The party should win, at a real risk.",
        f"The party should win, but {toll}.",
        "The odds are against the party." if win < 0.4 else "It could go either way.",
        "The party will probably lose. They should run.",
        "Neither side can finish the other.",
    )[rank]
