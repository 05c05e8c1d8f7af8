"""What came of the plays so far."""

from collections import Counter
from dataclasses import dataclass, field, fields
from math import sqrt

MARGIN = 0.02
FEWEST = 500
"""Fewer plays could not tell 99% from 100%, on which a verdict turns."""


@dataclass
class Risk:
    name: str
    dropped: int = 0
    """Plays in which they went down, or worse."""
    died: int = 0

    def __add__(self, other: "Risk") -> "Risk":
        return Risk(self.name, self.dropped + other.dropped, self.died + other.died)


@dataclass
class Stage:
    """One room of an adventure."""

    reached: int = 0
    alive: Counter[int] = field(default_factory=Counter)
    """Plays by the number alive after it. One that ended earlier keeps the number that it ended with."""
    lost: int = 0

    def __add__(self, other: "Stage") -> "Stage":
        return Stage(self.reached + other.reached, self.alive + other.alive, self.lost + other.lost)

    def quantile(self, share: float) -> int:
        ordered = sorted(self.alive.elements())
        return ordered[min(int(share * len(ordered)), len(ordered) - 1)]


@dataclass
class Tally:
    fights: int = 0
    """Plays of the scenario, be it a fight or a whole adventure."""
    wins: int = 0
    losses: int = 0
    retreats: int = 0
    """These are among the losses."""
    deaths: int = 0
    """Plays in which any of the party died."""
    wipes: int = 0
    rounds: Counter[int] = field(default_factory=Counter)
    health_lost: Counter[int] = field(default_factory=Counter)
    risks: dict[int, Risk] = field(default_factory=dict)
    stages: list[Stage] = field(default_factory=list)
    ran_out: Counter[str] = field(default_factory=Counter)
    players: int = 0
    kept_one: int = 0
    """Of the players in all the plays of an adventure, those who ended it with a character."""
    seconds: float = field(default=0.0, compare=False)

    def __add__(self, other: "Tally") -> "Tally":
        if not self.fights:
            return other
        plain = [one.name for one in fields(self) if one.name not in ("risks", "stages")]
        return Tally(
            **{name: getattr(self, name) + getattr(other, name) for name in plain},
            risks={who: risk + other.risks[who] for who, risk in self.risks.items()},
            stages=[ours + theirs for ours, theirs in zip(self.stages, other.stages, strict=True)],
        )

    @property
    def undecided(self) -> int:
        return self.fights - self.wins - self.losses

    @property
    def dead(self) -> float:
        """How many of the party die, on average."""
        return self.share(sum(risk.died for risk in self.risks.values()))

    @property
    def down(self) -> float:
        return self.share(sum(risk.dropped for risk in self.risks.values()))

    def share(self, count: int) -> float:
        return count / self.fights if self.fights else 0.0

    def mean(self, counts: Counter[int]) -> float:
        return self.share(sum(value * count for value, count in counts.items()))

    def margin(self, count: int) -> float:
        """Half the width of the 95% Wilson interval, which stays honest near 0% and 100%."""
        z, n, p = 1.96, max(self.fights, 1), self.share(count)
        return z * sqrt(p * (1 - p) / n + z * z / (4 * n * n)) / (1 + z * z / n)

    def is_settled(self) -> bool:
        counts = (self.wins, self.losses, self.deaths, self.wipes)
        return self.fights >= FEWEST and max(map(self.margin, counts)) <= MARGIN
