"""Losing and regaining ability points, and burning Luck."""

from judgescreen.core.engine.play import Play
from judgescreen.core.fight.conditions import cure, inflict, let_go
from judgescreen.dice import Dice, parse
from judgescreen.errors import Refusal
from judgescreen.games.shatterlands import morale
from judgescreen.games.shatterlands.condition_kinds import is_helpless
from judgescreen.games.shatterlands.rolls import AVERAGE_SCORE
from judgescreen.games.shatterlands.sheet import SAVES, Fighter, Score, Sheet, modifier_for

_AT_ZERO = {
    "strength": "helpless, and cannot move",
    "agility": "helpless, and cannot move",
    "stamina": "unconscious",
    "personality": "incoherent, and cannot act",
    "intelligence": "incoherent, and cannot act",
    "luck": "everything goes wrong for them",
}


def score_of(sheet: Sheet, ability: str) -> Score:
    """A sheet without that score gains an average one, so that monsters can be drained too."""
    return sheet.abilities.setdefault(ability, Score(AVERAGE_SCORE, AVERAGE_SCORE))


def ruin(sheet: Sheet, ability: str) -> str:
    """What so low a score means, if it is that low."""
    score = sheet.score(ability)
    if score == 0:
        return _AT_ZERO[ability]
    return "little more aware than an animal" if ability == "intelligence" and (score or 4) <= 3 else ""


def losses(who: Fighter) -> list[str]:
    """`Str −2` for each score that is down for now, and `Strength 0` for one that is gone. Luck has its own place."""
    return [
        f"{name[:3].title()} −{score.maximum - score.current}" if score.current else f"{name.title()} 0"
        for name, score in who.sheet.abilities.items()
        if name != "luck" and score.current < max(score.maximum, 1)
    ]


def lose(play: Play[Sheet], who: Fighter, ability: str, points: int, permanent: bool = False) -> int:
    """Returns how far the current score fell."""
    score = score_of(who.sheet, ability)
    lost = min(max(points, 0), score.current)
    score.current -= lost
    if permanent:
        _set_maximum(who.sheet, ability, max(score.maximum - points, score.current))
    if play.narrates:
        meaning = ruin(who.sheet, ability)
        text = f"{who.label} loses {points} {ability.title()}{' for good' if permanent else ''}"
        play.log(f"{text}: now {score.current}{f', {meaning}' if meaning else ''}", "bad")
    if ability == "stamina" and not score.current and who.state == "up":
        inflict(play, who, "unconscious")
    elif lost and not score.current and is_helpless(who):
        let_go(play, who)
        morale.after_harm(play, who)
    return lost


def regain(play: Play[Sheet], who: Fighter, ability: str, points: int, beyond: bool = False) -> int:
    """Up to the maximum, unless `beyond` raises that too. Returns the points regained."""
    score = score_of(who.sheet, ability)
    gained = max(points if beyond else min(points, score.maximum - score.current), 0)
    if gained:
        score.current += gained
        _set_maximum(who.sheet, ability, max(score.maximum, score.current))
        play.log(f"{who.label} gains {gained} {ability.title()}: now {score.current}", "good")
        if ability == "stamina" and score.current == gained and who.sheet.hp > 0:
            cure(play, who, "unconscious")
    return gained


def _set_maximum(sheet: Sheet, ability: str, maximum: int) -> None:
    """Written totals hold the maximum's modifier, so they move with it."""
    score = sheet.abilities[ability]
    change = modifier_for(maximum) - modifier_for(score.maximum)
    score.maximum = maximum
    if not change:
        return
    for save in sheet.saves:
        if SAVES.get(save) == ability:
            sheet.saves[save] += change
    if ability == "agility" and sheet.typed_ac is not None:
        sheet.typed_ac += change
    if ability == "agility" and sheet.typed_initiative is not None:
        sheet.typed_initiative += change
    for weapon in sheet.weapons:
        if weapon.totals and weapon.ability == ability:
            weapon.bonus += change
            if weapon.kind == "melee" and weapon.damage:
                weapon.damage = str(parse(weapon.damage) + change)


def burn_luck(play: Play[Sheet], who: Fighter, points: int) -> int:
    """A point adds 1, or a roll of the sheet's Luck die. The maximum stays, as the mark to recover to."""
    luck = who.sheet.abilities.get("luck")
    if luck is None or not 1 <= points <= luck.current:
        raise Refusal(f"{who.label} has {luck.current if luck else 'no'} Luck to burn.")
    luck.current -= points
    added = points
    if who.sheet.luck_die:
        added = play.roll(sum([parse(who.sheet.luck_die)] * points, Dice()), "Luck die", by=who).total
    play.log(f"{who.label} burns {points} Luck for +{added}: {luck.current} left")
    return added
