"""Rolling up level-0 characters.

A mob takes hundreds of dice that nobody wants to be asked for, so they come from a generator. A rule may be
run again from the top: make the generator inside the rule, from a seed chosen outside it.
"""

from collections.abc import Collection, Sequence
from random import Random

from judgescreen.core.engine.play import Play
from judgescreen.core.fight import joining
from judgescreen.core.model.combatant import Combatant
from judgescreen.dice import d
from judgescreen.games.shatterlands import gear
from judgescreen.games.shatterlands.sheet import ABILITIES, SAVES, Fighter, Score, Sheet


def level_zero(play: Play[Sheet], player: str, generator: Random, taken: Collection[str] = ()) -> Fighter:
    """3d6 in order and 1d4 hit points, with a name that nobody in the party has. Not yet enrolled."""
    scores = [sum(d(6, 3).throw(generator)) for _ in ABILITIES]
    sheet = Sheet(level=0, abilities={name: Score(n, n) for name, n in zip(ABILITIES, scores, strict=True)})
    sheet.hp = sheet.max_hp = max(sum(d(4).throw(generator)) + sheet.modifier("stamina"), 1)
    sheet.saves = {save: sheet.modifier(ability) for save, ability in SAVES.items()}
    occupation = generator.choice(gear.occupations())
    weapon = next(weapon for weapon in gear.weapons() if weapon.name == occupation.like)
    weapon.name = occupation.tool
    sheet.weapons, sheet.character_class = [weapon], occupation.name
    used = {who.name for who in play.scene.characters}.union(taken)
    name = generator.choice([name for name in gear.names() if name not in used] or gear.names())
    notes = f"{occupation.name}, with {occupation.keepsake}."
    return Combatant(name=name, sheet=sheet, side="party", pc=True, player=player, notes=notes)


def roll_mob(play: Play[Sheet], players: Sequence[str], each: int, generator: Random) -> list[Fighter]:
    """Roll up `each` level-0 characters for every player. They are not enrolled yet."""
    joining.check_room(play, len(players) * each)
    mob: list[Fighter] = []
    for player in players:
        for _ in range(each):
            mob.append(level_zero(play, player, generator, [who.name for who in mob]))
    return mob
