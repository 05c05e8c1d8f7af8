"""Experience and levels. The chapter has neither, so the thresholds are a table that the Judge can replace."""

import re
from collections.abc import Iterator
from math import ceil

from judgescreen.core.engine.play import Play, World
from judgescreen.core.engine.procedure import Field, FilledForm, Option, Preview, Procedure
from judgescreen.core.engine.rolls import Modifier
from judgescreen.core.fight.downtime import company
from judgescreen.core.model.combatant import Request
from judgescreen.core.model.scene import Reminder
from judgescreen.core.model.words import plural
from judgescreen.dice import d, signed
from judgescreen.errors import Refusal
from judgescreen.games.shatterlands.sheet import Fighter, Sheet, modifier_for

THRESHOLDS = "experience-levels"
HIT_DICE = (4, 6, 8, 10, 12)


def threshold(world: World[Sheet], level: int) -> int | None:
    """The experience at which the row that names this level starts."""
    table = world.table(THRESHOLDS)
    for row in table.rows if table else ():
        if (named := re.search(r"\d+", row.text)) and named[0] == str(level):
            return row.low or 0
    return None


def is_due(world: World[Sheet], who: Fighter) -> bool:
    needed = None if who.sheet.level is None else threshold(world, who.sheet.level + 1)
    return needed is not None and who.sheet.experience >= needed


def progress(world: World[Sheet], who: Fighter) -> str:
    level = (who.sheet.level or 0) + 1
    needed = threshold(world, level)
    return f"has {who.sheet.experience} XP" + ("" if needed is None else f", of {needed} for level {level}")


def announce(play: Play[Sheet], who: Fighter) -> None:
    """Say so if they have the experience for a level that they have not taken."""
    request = Request(LEVEL_UP.key, targets=(who.id,), picks={"who": str(who.id)})
    if is_due(play, who) and all(one.request != request for one in play.scene.reminders):
        text = f"{who.label} has reached level {(who.sheet.level or 0) + 1}"
        play.log(text, "good")
        play.remind(Reminder(title="A new level", text=text, button="Level up", request=request))


def _fields(form: FilledForm[Sheet]) -> Iterator[Field]:
    people = [who for who in company(form) if who.sheet.level is not None]
    if not people:
        raise Refusal("Nobody in the party has a level.")
    people.sort(key=lambda who: not is_due(form.world, who))
    yield Field("who", "Who", "menu", [Option(str(who.id), who.label) for who in people])


def _stamina(sheet: Sheet) -> int:
    """A passing loss of Stamina does not follow them for life."""
    return modifier_for(sheet.abilities["stamina"].maximum) if "stamina" in sheet.abilities else 0


def _preview(form: FilledForm[Sheet]) -> Preview:
    who = form.world.scene.who(int(form.text("who")))
    return Preview(
        f"Level {(who.sheet.level or 0) + 1}",
        f"{who.label} {progress(form.world, who)}",
        f"A hit die, rolled or taken, {signed(_stamina(who.sheet))} Stamina",
        warning="" if is_due(form.world, who) else "They have not reached it by the table.",
    )


def _new_hit_points(play: Play[Sheet], who: Fighter) -> int:
    sheet = who.sheet
    own = re.search(r"d(\d+)", sheet.hit_dice)
    faces = int(own[1]) if own else 6
    sizes = sorted({*HIT_DICE, faces})
    faces = play.choose(f"{who.label}’s hit die", sizes, default=sizes.index(faces), name="d{}".format)
    sheet.hit_dice = f"{max(sheet.level or 0, 1)}d{faces}"
    stamina, average = _stamina(sheet), ceil((faces + 1) / 2)
    ways = {f"Roll the d{faces}": 0, f"Take {average}": average, f"Take {faces}": faces}
    if taken := ways[play.choose("New hit points", list(ways))]:
        return max(taken + stamina, 1)
    modifiers = [Modifier(stamina, "Stamina")] * bool(stamina)
    return max(play.roll(d(faces), "Hit points", by=who, modifiers=modifiers).total, 1)


def _level_up(play: Play[Sheet], form: FilledForm[Sheet]) -> None:
    who = play.scene.who(int(form.text("who")))
    if form.targets and who not in form.targets:
        raise Refusal(f"{form.target.label} is not with the party now.")
    sheet = who.sheet
    sheet.level = (sheet.level or 0) + 1
    gained = _new_hit_points(play, who)
    sheet.max_hp += gained
    sheet.hp += gained * (who.state == "up")
    play.log(
        f"{who.label} is level {sheet.level}: {plural(gained, 'more hit point')}, {sheet.max_hp} in all",
        "good",
    )
    play.log(f"Put their class’s new attack bonus, saves and crit die on {who.label}’s sheet")
    play.moment("level", who, f"Level {sheet.level}")
    play.scene.reminders = [
        one
        for one in play.scene.reminders
        if not (one.request and one.request.procedure == LEVEL_UP.key and one.request.targets == (who.id,))
    ]
    announce(play, who)


LEVEL_UP = Procedure[Sheet](
    key="level-up",
    title="Level up",
    place="party",
    fields=_fields,
    preview=_preview,
    run=_level_up,
    offered=lambda world, actor: any(
        who.pc and not who.out and is_due(world, who) for who in world.scene.fighters
    ),
    button="Level up",
    help="The next level, with its new hit points rolled or taken.",
    words=("gain a level", "advance", "hit die"),
)
