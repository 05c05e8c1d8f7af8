"""Damage, soak, the health track and healing."""

from collections.abc import Sequence

from judgescreen.core.engine.play import Play, World
from judgescreen.core.engine.rolls import Modifier
from judgescreen.core.fight.states import change_state
from judgescreen.core.model.words import plural
from judgescreen.errors import Refusal
from judgescreen.games.scarterra.house import LETHAL_SOAK
from judgescreen.games.scarterra.pools import Pool
from judgescreen.games.scarterra.rule_tables import ARMOR
from judgescreen.games.scarterra.sheet import HARMS, Fighter, Harm, Sheet


def health_text(sheet: Sheet) -> str:
    return f"{sheet.levels_left} / {sheet.levels}"


def soak_of(world: World[Sheet], who: Fighter, harm: Harm, armored: bool = True) -> Pool:
    sheet = who.sheet
    armor = ARMOR[sheet.armor].soak if armored else 0
    parts = [Modifier(armor, "armor"), Modifier(sheet.extra_soak, "magic or hide")]
    protected = armor or sheet.extra_soak
    if HARMS.index(harm) <= HARMS.index(sheet.stamina_soaks) or (
        protected and world.house(LETHAL_SOAK) == "stamina"
    ):
        parts.insert(0, Modifier(sheet.dots("Stamina"), "Stamina"))
    return Pool("Soak", parts, can_botch=False)


def roll_damage(
    play: Play[Sheet],
    by: Fighter | None,
    victim: Fighter,
    dice: Sequence[Modifier],
    harm: Harm,
    armored: bool = True,
) -> int:
    """Damage dice, then soak. Returns the levels lost."""
    damage = Pool(f"{harm.capitalize()} damage", dice, can_botch=False)
    dealt = damage.roll(play, by)
    if play.narrates:
        play.log(f"{damage.name} to {victim.label}: {damage.told(dealt)}")
    if not dealt.successes:
        return 0
    soak = soak_of(play, victim, harm, armored)
    soaked = soak.roll(play, victim)
    if play.narrates and soak.dice:
        play.log(f"{victim.label} soaks: {soak.told(soaked)}")
    levels = max(dealt.successes - soaked.successes, 0)
    wound(play, victim, levels, harm)
    return levels


def wound(play: Play[Sheet], who: Fighter, levels: int, harm: Harm) -> None:
    sheet = who.sheet
    if levels <= 0:
        play.log(f"{who.label} is unharmed")
        return
    beyond = levels - sheet.levels_left
    sheet.mark(harm, levels)
    if play.narrates:
        penalty = f", −{sheet.wound_penalty} to pools" if sheet.wound_penalty and beyond < 0 else ""
        spilled = f", and {beyond} past the end of the track" if beyond > 0 else ""
        lost = plural(levels, f"{harm} level")
        play.log(f"{who.label} loses {lost}: {health_text(sheet)}{penalty}{spilled}", "bad")
    if not sheet.levels_left and who.state == "up":
        change_state(play, who, "down")
        play.log(f"{who.label} is Incapacitated", "bad")


def heal(play: Play[Sheet], who: Fighter, levels: int) -> None:
    if who.state == "dead":
        raise Refusal(f"{who.label} is dead. Use “Not dead after all” if that is a mistake.")
    sheet = who.sheet
    before = sheet.levels_left
    sheet.mend(levels)
    play.log(f"{who.label} heals {plural(sheet.levels_left - before, 'level')}: {health_text(sheet)}", "good")
    if not before and sheet.levels_left and who.state == "down":
        who.state = "up"
        play.log(f"{who.label} comes round", "good")
        play.moment("rescue", who)
