"""The battle as the players may see it, built field by field."""

from dataclasses import dataclass

from judgescreen.battle import champions, reports
from judgescreen.core.battle import Battle, Force, Phase, Result
from judgescreen.core.play import Stage


@dataclass(frozen=True)
class ChampionView:
    name: str
    skill: str
    mark: int
    """+1 for a new skill, −1 for a repeated one, 0 for none."""
    passed: bool | None
    out: bool
    health_checks: int


@dataclass(frozen=True)
class ForceView:
    name: str
    die: int
    rating: int | None
    total: int | None
    """The last battle roll."""
    champions: tuple[ChampionView, ...]


@dataclass(frozen=True)
class BattleView:
    name: str
    round: int
    phase: Phase
    ours: ForceView
    theirs: ForceView
    last_round: str
    chance: float | None
    result: Result
    summary: reports.Summary | None


def battle_view(stage: Stage) -> BattleView | None:
    """Nothing until the battle has begun: setting one up is the Judge's secret."""
    battle = stage.scene.battle
    if battle is None or battle.phase == "setup":
        return None
    settings, ours, theirs = stage.settings, battle.ours, battle.theirs
    our_total, their_total = (battle.history[-1].totals if battle.history else None) or (None, None)
    return BattleView(
        name=battle.name,
        round=battle.round,
        phase=battle.phase,
        ours=ForceView(ours.name, ours.die, ours.rating, our_total, _champions(stage, battle, ours)),
        theirs=ForceView(
            theirs.name,
            theirs.die,
            theirs.rating if settings.show_battle_odds else None,
            their_total if settings.show_foe_rolls else None,
            _champions(stage, battle, theirs) if settings.show_foe_rolls else (),
        ),
        last_round=reports.last_round(battle),
        chance=reports.chances(stage, battle).win if settings.show_battle_odds else None,
        result=battle.result,
        summary=reports.summary(stage, battle) if battle.phase == "over" else None,
    )


def _champions(stage: Stage, battle: Battle, force: Force) -> tuple[ChampionView, ...]:
    views = []
    for champion in force.champions:
        who = champions.character(stage, champion)
        if who is not None and who.hidden:
            continue
        standing = champions.standing(stage, champion)
        skill = champion.skill if standing and battle.phase == "skills" else ""
        views.append(
            ChampionView(
                name=who.public_label if who else champion.name,
                skill=skill,
                mark=champions.mark(champion, skill) if skill else 0,
                passed=champion.passed if skill else None,
                out=not standing,
                health_checks=sum(len(row.passed) for row in battle.health if row.champion == champion.id),
            )
        )
    return tuple(views)
