"""After a fight: salvage, awards, the party's pace, and an adventure's end."""

from collections.abc import Iterator

from msgspec.structs import replace

from judgescreen.core.engine.play import Play
from judgescreen.core.engine.procedure import Field, FilledForm, Option, Preview, Procedure
from judgescreen.core.fight.conditions import cure
from judgescreen.core.fight.downtime import company
from judgescreen.core.model.words import plural
from judgescreen.core.powers import supplies
from judgescreen.dice import d, signed
from judgescreen.errors import Refusal
from judgescreen.games.shatterlands import abilities, levels, morale, stats
from judgescreen.games.shatterlands.attack.resolving import MISSED_MISSILES
from judgescreen.games.shatterlands.sheet import Fighter, Sheet

FALLEN_ARMOR = "Suits of armor on the fallen"


def count_armor(play: Play[Sheet]) -> None:
    fallen = [who for who in play.scene.fighters if who.state in ("dead", "down") and not who.friendly]
    if suits := sum(bool(who.sheet.armor or who.sheet.armor_bonus) for who in fallen):
        play.fight.tallies[FALLEN_ARMOR] = suits


def _salvage_fields(form: FilledForm[Sheet]) -> Iterator[Field]:
    aftermath = form.world.scene.aftermath
    tallies = aftermath.tallies if aftermath else {}
    yield Field("armor", "Suits of armor", "number", default=tallies.get(FALLEN_ARMOR, 0), low=0, high=500)
    missed = tallies.get(MISSED_MISSILES, 0)
    yield Field("missiles", "Missiles that missed", "number", default=missed, low=0, high=500, beside=True)


def _salvage_preview(form: FilledForm[Sheet]) -> Preview:
    rows = [
        ("Each suit", "is fit to wear on 2–4 of a d4", 0.75),
        ("Each missile", "is whole on 4–6 of a d6", 0.5),
    ]
    return Preview("Salvage", sources="Armor fits only a similar body", rows=rows)


def _salvage(play: Play[Sheet], form: FilledForm[Sheet]) -> None:
    suits, missiles = form.number("armor"), form.number("missiles")
    if not suits and not missiles:
        raise Refusal("Say how many suits of armor or missiles there are to recover.")
    if suits:
        ruined = play.roll(d(4, suits), "Armor: each 1 needs repair", wants="faces").faces.count(1)
        repairs = f"; {ruined} to repair, at ¼ to ½ of the price" if ruined else ""
        play.log(f"Armor: {suits - ruined} of {suits} fit to wear{repairs}")
    if missiles:
        faces = play.roll(d(6, missiles), "Missiles: each 4 or more is whole", wants="faces").faces
        whole = sum(face > 3 for face in faces)
        play.log(f"Missiles: {whole} of {missiles} recovered")
        supplies.salvage_missiles(play, company(form), whole)
    if aftermath := play.scene.aftermath:
        left = {key: n for key, n in aftermath.tallies.items() if key not in (FALLEN_ARMOR, MISSED_MISSILES)}
        play.scene.aftermath = replace(aftermath, tallies=left)


def _award_fields(form: FilledForm[Sheet]) -> Iterator[Field]:
    options = [Option(str(who.id), who.label) for who in company(form) if who.pc]
    yield Field("who", "To", "many", options, [option.key for option in options])
    yield Field("experience", "Experience", "number", default=1, low=-999)
    yield Field("luck", "Luck", "number", default=0, low=-20, high=20, beside=True)


def _picked(form: FilledForm[Sheet]) -> list[Fighter]:
    if not form.many("who"):
        raise Refusal("Pick at least one character.")
    return [form.world.scene.who(int(pick)) for pick in form.many("who")]


def _award_preview(form: FilledForm[Sheet]) -> Preview:
    rows = [(who.label, levels.progress(form.world, who), None) for who in _picked(form)]
    return Preview(
        f"{signed(form.number('experience'))} XP, {signed(form.number('luck'))} Luck", "each", rows=rows
    )


def _award(play: Play[Sheet], form: FilledForm[Sheet]) -> None:
    experience, luck = form.number("experience"), form.number("luck")
    for who in _picked(form):
        if experience:
            who.sheet.experience = max(who.sheet.experience + experience, 0)
            play.log(f"{who.label}: {signed(experience)} XP, now {who.sheet.experience}", "good")
            levels.announce(play, who)
        if luck > 0:
            abilities.regain(play, who, "luck", luck, beyond=True)
        elif luck:
            abilities.lose(play, who, "luck", -luck)


def _march_fields(form: FilledForm[Sheet]) -> Iterator[Field]:
    people = company(form)
    if not people:
        raise Refusal("There is nobody in the party.")
    yield Field("who", "Load of", "menu", [Option(str(who.id), who.label) for who in people])
    who = form.world.scene.who(int(form.text("who")))
    # A key of its own, so that one character's load does not carry over to the next.
    yield Field(f"load-{who.id}", "Costs feet", "number", default=who.sheet.encumbrance, low=0, beside=True)


def _march_preview(form: FilledForm[Sheet]) -> Preview:
    people = company(form)
    places = {len(people) - 1: "rear, ", 0: "front, "}
    rows = [(who.label, f"{places.get(i, '')}{stats.speed(who)} ft", None) for i, who in enumerate(people)]
    pace = min(map(stats.speed, people))
    return Preview(
        f"{pace} ft", "the pace of the slowest", "Drag the Initiative list to change the order", rows=rows
    )


def _set_load(play: Play[Sheet], form: FilledForm[Sheet]) -> None:
    who = play.scene.who(int(form.text("who")))
    who.sheet.encumbrance = form.number(f"load-{who.id}")
    play.log(f"{who.label} moves {stats.speed(who)} ft with their load")


def _damaged_gear(who: Fighter) -> list[str]:
    broken = [weapon.name for weapon in who.sheet.weapons if weapon.state == "broken"]
    return broken + (["armor"] if who.has("corroded") else [])


def _repair_fields(form: FilledForm[Sheet]) -> Iterator[Field]:
    options = [
        Option(str(w.id), f"{w.label}: {', '.join(gear)}")
        for w in company(form)
        if (gear := _damaged_gear(w))
    ]
    if not options:
        raise Refusal("Nobody has a broken weapon or damaged armor.")
    yield Field("who", "Repair", "many", options, [option.key for option in options])


def _repair(play: Play[Sheet], form: FilledForm[Sheet]) -> None:
    for who in _picked(form):
        play.log(f"Repaired for {who.label}: {', '.join(_damaged_gear(who))}")
        cure(play, who, "corroded")
        for weapon in who.sheet.weapons:
            weapon.state = "ready"


def _minions(form: FilledForm[Sheet]) -> list[Fighter]:
    minions = [who for who in company(form) if who.sheet.master]
    if not minions:
        raise Refusal("The party has no minions, so nobody’s morale is in question.")
    return minions


def _end_adventure(play: Play[Sheet], form: FilledForm[Sheet]) -> None:
    play.log("The adventure ends", "heading")
    for who in _minions(form):
        who.sheet.met_danger = False
        morale.remind(play, [who], f"{who.label} decides whether to stay on")


AFTERMATH = (
    levels.LEVEL_UP,
    Procedure[Sheet](
        key="awards",
        title="Award",
        place="party",
        fields=_award_fields,
        preview=_award_preview,
        run=_award,
        button="Award",
        help="Experience and Luck for the characters.",
        words=("xp", "experience", "luck", "reward"),
    ),
    Procedure[Sheet](
        key="salvage",
        title="Salvage",
        place="party",
        fields=_salvage_fields,
        preview=_salvage_preview,
        run=_salvage,
        help="Recovering armor from the fallen, and missiles that missed.",
        words=("loot", "arrows", "recover armor", "recover missiles"),
    ),
    Procedure[Sheet](
        key="marching-order",
        title="Pace and load",
        place="party",
        fields=_march_fields,
        preview=_march_preview,
        run=_set_load,
        button="Set load",
        help="Who is in front and at the rear, how fast they go, and what a load costs.",
        words=("marching order", "encumbrance", "speed"),
    ),
    Procedure[Sheet](
        key="repair",
        title="Repair",
        place="party",
        fields=_repair_fields,
        preview=lambda form: Preview("Repair", f"the gear of {plural(len(_picked(form)), 'character')}"),
        run=_repair,
        offered=lambda world, actor: any(who.friendly and _damaged_gear(who) for who in world.scene.fighters),
        button="Repair",
        words=("fix", "broken weapon", "corroded armor"),
    ),
    Procedure[Sheet](
        key="end-adventure",
        title="End adventure",
        place="party",
        preview=lambda form: Preview("Morale", f"falls due for {', '.join(w.label for w in _minions(form))}"),
        run=_end_adventure,
        offered=lambda world, actor: any(who.friendly and who.sheet.master for who in world.scene.fighters),
        button="End it",
        help="Minions check morale now, and again at the next adventure's first danger.",
        words=("minions", "retainers", "hirelings"),
    ),
)
