"""Thirst and hunger. Whoever has the condition is going without, and saves as each of the clock's days ends."""

from judgescreen.core.engine.play import Play
from judgescreen.dice import d
from judgescreen.games.shatterlands import abilities, rolls
from judgescreen.games.shatterlands.sheet import Fighter, Sheet

BASE_DC = 12
LACKS = {"water": "dehydration", "food": "starvation"}


def next_dc(sheet: Sheet, lack: str) -> int:
    """The Fortitude DC for one more day without water or food."""
    return BASE_DC + ((sheet.days_thirsty + 1) ** 2 if lack == "water" else sheet.days_hungry + 1)


def end_the_day(play: Play[Sheet], who: Fighter) -> None:
    sheet, both = who.sheet, ("stamina", "strength")
    for lack in [lack for lack, key in LACKS.items() if who.has(key)]:
        dc, thirst = next_dc(sheet, lack), lack == "water"
        sheet.days_thirsty += thirst
        sheet.days_hungry += not thirst
        play.log(f"{who.label} has gone a day without {lack}")
        if not rolls.saves(play, who, "fort", dc):
            points = play.roll(d(3), f"Points lost to {'thirst' if thirst else 'hunger'}", by=who).total
            for ability in both if thirst else [rolls.at_random(play, "Stamina or Strength", both)]:
                abilities.lose(play, who, ability, points)
