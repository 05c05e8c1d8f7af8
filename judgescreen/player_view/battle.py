"""The battle as the players may see it, built field by field."""

from judgescreen.battle import champions, reports
from judgescreen.core.engine.play import World
from judgescreen.core.model.battle import Battle, Force
from judgescreen.core.model.emblems import guess_emblem
from judgescreen.player_view.people import see_face
from judgescreen.player_view.seen import BattleView, ChampionView, ForceView, SeenFace


def battle_view(world: World) -> BattleView | None:
    """What the players see of the battle. There is none until it has begun: setting up is the Judge's secret."""
    battle = world.scene.battle
    if battle is None or battle.phase == "setup":
        return None
    settings, ours, theirs = world.settings, battle.ours, battle.theirs
    our_total, their_total = (battle.history[-1].totals if battle.history else None) or (None, None)
    return BattleView(
        name=battle.name,
        round=battle.round,
        phase=battle.phase,
        ours=ForceView(ours.name, ours.die, ours.rating, our_total, _champions(world, battle, ours)),
        theirs=ForceView(
            theirs.name,
            theirs.die,
            theirs.rating if settings.show_battle_odds else None,
            their_total if settings.show_foe_rolls else None,
            _champions(world, battle, theirs) if settings.show_foe_rolls else (),
        ),
        last_round=reports.last_round(battle),
        chance=reports.chances(world, battle).win if settings.show_battle_odds else None,
        result=battle.result,
        summary=reports.summary(world, battle) if battle.phase == "over" else None,
    )


def _champions(world: World, battle: Battle, force: Force) -> tuple[ChampionView, ...]:
    views, ours = [], force is battle.ours
    for champion in force.champions:
        who = champions.character(world, champion)
        if who is not None and who.hidden:
            continue
        standing = champions.standing(world, champion)
        skill = champion.skill if standing and battle.phase == "skills" else ""
        views.append(
            ChampionView(
                name=who.public_label if who else champion.name,
                face=(
                    see_face(world, who)
                    if who
                    else SeenFace("", guess_emblem(champion.name, "", ours), "ally" if ours else "foe")
                ),
                skill=skill,
                mark=champions.mark(champion, skill) if skill else 0,
                passed=champion.passed if skill else None,
                out=not standing,
                health_checks=sum(len(row.passed) for row in battle.health if row.champion == champion.id),
            )
        )
    return tuple(views)
