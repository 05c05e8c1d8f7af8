"""What came of the fights so far, and what that means in plain words."""

from collections import Counter
from dataclasses import dataclass, field
from math import sqrt


@dataclass
class Risk:
    name: str
    dropped: int = 0
    """Fights in which they went down, or worse."""
    died: int = 0


@dataclass
class Tally:
    fights: int = 0
    wins: int = 0
    losses: int = 0
    deaths: int = 0
    """Fights in which any of the party died."""
    wipes: int = 0
    rounds: Counter[int] = field(default_factory=Counter)
    health_lost: Counter[int] = field(default_factory=Counter)
    risks: dict[int, Risk] = field(default_factory=dict)
    seconds: float = 0.0

    @property
    def undecided(self) -> int:
        return self.fights - self.wins - self.losses

    def share(self, count: int) -> float:
        return count / self.fights if self.fights else 0.0

    def mean(self, counts: Counter[int]) -> float:
        return self.share(sum(value * count for value, count in counts.items()))

    def margin(self, count: int) -> float:
        """Half the width of the 95% Wilson interval, which stays honest near 0% and 100%."""
        z, n, p = 1.96, max(self.fights, 1), self.share(count)
        return z * sqrt(p * (1 - p) / n + z * z / (4 * n * n)) / (1 + z * z / n)


def verdict(tally: Tally) -> tuple[str, str, str]:
    """A word or two, a sentence, and a tone."""
    win, death = tally.share(tally.wins), tally.share(tally.deaths)
    fallen = tally.share(sum(risk.died for risk in tally.risks.values()))
    toll = f"expect about {fallen:.0f} to die" if fallen >= 1.5 else "someone probably dies"
    if tally.share(tally.undecided) > 0.5:
        return "Stalemate", "Neither side can finish the other.", "plain"
    if win < 0.3:
        return "Overwhelming", "The party will probably lose. They should run.", "bad"
    if win < 0.4:
        return "Deadly", "The odds are against the party.", "bad"
    if win < 0.75:
        return "Deadly", "It could go either way.", "bad"
    if (wipe := tally.share(tally.wipes)) >= 0.1:
        return "Deadly", f"The party should win, but 1 time in {1 / wipe:.0f} they all die.", "bad"
    if death >= 0.5:
        return "Costly", f"The party should win, but {toll}.", "warn"
    if death >= 0.1 or win < 0.95:
        return "Dangerous", "The party should win, at a real risk.", "warn"
    if any(tally.share(risk.dropped) >= 0.05 for risk in tally.risks.values()):
        return "A fair fight", "The party wins, though someone may go down.", "good"
    return "Easy", "The party wins with little to fear.", "good"
