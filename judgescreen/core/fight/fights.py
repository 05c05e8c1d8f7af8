"""Starting, pausing and ending whole fights."""

from judgescreen.core.engine.play import Play, World
from judgescreen.core.fight import conditions, joining, roster, survivors
from judgescreen.core.fight.passing_time import pass_time
from judgescreen.core.fight.turns import end_open_turns
from judgescreen.core.model.combatant import Combatant, S
from judgescreen.core.model.encounter import Encounter, Reinforcement
from judgescreen.core.model.scene import Aftermath, Fight
from judgescreen.core.model.words import plural
from judgescreen.errors import Refusal


def end_fight(play: Play[S]) -> None:
    scene, fight = play.scene, play.fight
    if not fight.round:
        _clear_the_field(play)
        return
    if not all(upkeep.may_leave(play, scene.fighters) for upkeep in play.upkeep):
        return
    end_open_turns(play)
    rounds = max(fight.round, fight.rounds_ended + 1)
    play.log(f"{fight.name or 'The fight'} ends after {plural(rounds, 'round')}", "heading")
    scene.reminders = []
    for upkeep in play.upkeep:
        upkeep.fight_ends(play)
    conditions.expire_where(play, lambda one: one.duration.kind in ("fight", "turn_start", "turn_end"))
    foes = [who for who in scene.fighters if who.side == "foe"]
    scene.aftermath = Aftermath(
        name=fight.name,
        rounds=rounds,
        defeated=joining.roll_call([who for who in foes if who.state == "dead"]),
        prisoners=joining.roll_call([who for who in foes if who.state in ("down", "surrendered")]),
        fled=joining.roll_call([who for who in foes if who.state == "fled"]),
        tallies=fight.tallies,
        ended=scene.clock,
    )
    fighters = scene.fighters
    _clear_the_field(play)
    survivors.keep(play, [who for who in fighters if who.id not in scene.people], fight.name)
    # They are still there to be walked into, until another encounter is run.
    scene.fight.traps = [trap for trap in fight.traps if trap.state in ("armed", "spotted")]
    pass_time(play, play.rules.fight_seconds(rounds) - fight.rounds_ended * play.rules.round_seconds)


def _travelling(world: World[S]) -> list[Combatant[S]]:
    """The party that is present, and its living allies. The fallen come along, to be recovered or buried."""
    allies = [who for who in world.scene.fighters if who.friendly and not who.pc and not who.out]
    present = [who for who in world.scene.characters if not who.absent]
    return [who for who in present if who.state != "dead" or who.id in world.fight.seats] + allies


def _clear_the_field(play: Play[S]) -> None:
    scene, company = play.scene, _travelling(play)
    scene.fight, scene.last_roll = Fight(), None
    for who in company:
        if who.state in ("fled", "surrendered"):
            who.state = "up"
    joining.join_fight(play, company)
    kept = {who for fight in (scene.fight, *scene.paused) for who in fight.seats}
    for who in [who for who in scene.people.values() if not who.pc and who.id not in kept]:
        roster.forget(play, who)


def pause_fight(play: Play[S]) -> None:
    """Set the fight aside, if it has begun or has anyone in it but the travelling party."""
    company = _travelling(play)
    if play.fight.round or any(not who.friendly for who in play.scene.fighters):
        play.log(f"{play.fight.name or 'The fight'} is paused", "heading")
        _set_aside(play)
    play.scene.fight, play.scene.last_roll = Fight(), None
    joining.join_fight(play, company)


def _set_aside(play: Play[S]) -> None:
    """Its reminders go with it, and what lasts for this fight waits for it."""
    scene, fight, taken = play.scene, play.fight, conditions.lingering(play)
    fight.reminders, scene.reminders = scene.reminders, []
    fight.lingering = [
        one.id
        for who in scene.fighters
        for one in who.conditions
        if one.duration.kind == "fight" and one.id not in taken
    ]
    scene.paused.append(fight)


def resume_fight(play: Play[S], index: int) -> None:
    scene = play.scene
    if not 0 <= index < len(scene.paused):
        raise Refusal("That fight is no longer paused.")
    pause_fight(play)
    resumed = scene.paused.pop(index)
    scene.reminders, resumed.reminders, resumed.lingering = resumed.reminders + scene.reminders, [], []
    newcomers = [who for who in scene.fighters if not who.pc]
    scene.fight = resumed
    play.log(f"{resumed.name or 'The fight'} resumes", "heading")
    joining.join_fight(play, newcomers)


def run_encounter(play: Play[S], encounter: Encounter[S]) -> None:
    """Set it up, ready for initiative. The prepared version is not touched, and a fight under way is kept."""
    pause_fight(play)
    fight = play.fight
    fight.name, fight.notes, fight.traps = encounter.name, encounter.notes, list(encounter.traps)
    fight.read_aloud, fight.picture = encounter.read_aloud, next(iter(encounter.pictures), "")
    play.scene.aftermath = None
    roster.set_surprised(play, list(fight.seats), encounter.party_surprised)
    for group in encounter.groups:
        if group.arrives > 1:
            fight.reinforcements.append(Reinforcement(group.arrives, group))
        else:
            joining.add_group(play, group)
