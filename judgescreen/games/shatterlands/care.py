"""Healing with dice, changing ability scores, recovering the body, falls and the dropped torch."""

from collections.abc import Iterator

from judgescreen.core.engine.play import Play, World
from judgescreen.core.engine.procedure import Field, FilledForm, Option, Preview, Procedure
from judgescreen.core.fight.conditions import cure, inflict
from judgescreen.core.fight.joining import join_fight
from judgescreen.core.model.clock import HOUR, span, time_of_day
from judgescreen.core.model.combatant import Duration, Request
from judgescreen.core.model.scene import Reminder
from judgescreen.dice import chance_at_least, d, parse
from judgescreen.errors import Refusal
from judgescreen.games.shatterlands import abilities, harm, house, rolls
from judgescreen.games.shatterlands.checks import ability_options
from judgescreen.games.shatterlands.saves import selected
from judgescreen.games.shatterlands.sheet import PHYSICAL, Fighter, Sheet

MAX_FALL = 2000

# Healing


def _heal_fields(form: FilledForm[Sheet]) -> Iterator[Field]:
    yield Field("dice", "Heals", "text", default="1d6", hint="Dice or a number")
    beyond = Option("beyond", "Past the maximum", "Artifacts, Bio-Glyph and other extraordinary means")
    yield Field("means", "And", "many", (beyond, Option("treats", "Treats infection")), beside=True)


def _heal_preview(form: FilledForm[Sheet]) -> Preview:
    people = selected(form)
    dying = [who.label for who in people if who.has("bleeding-out")]
    price = f"Saves {', '.join(dying)}, for 1 Stamina and a scar" if dying else ""
    return Preview(parse(form.text("dice")).pretty, f"for {', '.join(who.label for who in people)}", price)


def _heal(play: Play[Sheet], form: FilledForm[Sheet]) -> None:
    for who in selected(form):
        if "treats" in form.many("means"):
            cure(play, who, "infected")
        roll = play.roll(parse(form.text("dice")), f"Healing for {who.label}", by=form.maybe_actor or who)
        harm.heal(play, who, roll.total, "beyond" in form.many("means"))


# Ability scores

_CHANGES = (
    Option("lose", "Lose"),
    Option("permanent", "Lose for good", "Lowers the maximum too"),
    Option("restore", "Restore", "Up to the maximum"),
    Option("award", "Award", "Raises the maximum if need be"),
)


def _ability_fields(form: FilledForm[Sheet]) -> Iterator[Field]:
    yield Field("ability", "Ability", options=ability_options())
    yield Field("change", "Change", options=_CHANGES)
    yield Field("points", "Points", "text", default="1", hint="Dice or a number", beside=True)


def _ability_preview(form: FilledForm[Sheet]) -> Preview:
    ability, rows = form.text("ability"), []
    for who in selected(form):
        score = who.sheet.abilities.get(ability)
        rows.append((who.label, f"{score.current} / {score.maximum}" if score else "none, taken as 10", None))
    sign = "−" if form.text("change") in ("lose", "permanent") else "+"
    return Preview(f"{sign}{parse(form.text('points')).pretty} {ability.title()}", rows=rows)


def _change_ability(play: Play[Sheet], form: FilledForm[Sheet]) -> None:
    ability, change = form.text("ability"), form.text("change")
    for who in selected(form):
        points = max(play.roll(parse(form.text("points")), f"{ability.title()} of {who.label}").total, 0)
        if change in ("lose", "permanent"):
            abilities.lose(play, who, ability, points, permanent=change == "permanent")
        elif not abilities.regain(play, who, ability, points, beyond=change == "award"):
            play.log(f"{who.label}’s {ability.title()} is unchanged")


# Recovering the body


def past_hope(world: World[Sheet], who: Fighter) -> str:
    sheet = who.sheet
    if sheet.body_checked:
        return f"{who.label} has had their one Luck check."
    if sheet.level == 0 and world.house(house.RECOVERY) == "levelled":
        return f"{who.label} is level 0, for whom death is final."
    if sheet.died_at is not None and world.scene.clock > sheet.died_at + HOUR:
        return f"{who.label} died {span(world.scene.clock - sheet.died_at)} ago: the hour is past."
    return ""


def _fallen(world: World[Sheet]) -> list[Fighter]:
    """The dead of this fight, and then the characters who died in an earlier one."""
    earlier = [who for who in world.scene.characters if who.id not in world.fight.seats and not who.absent]
    return [
        who for who in world.scene.fighters + earlier if who.state == "dead" and harm.can_be_recovered(who)
    ]


def _bodies(form: FilledForm[Sheet]) -> list[Fighter]:
    """The dead among the selection, or else all the fallen."""
    dead = [who for who in form.targets if who.state == "dead"] or _fallen(form.world)
    hopeful = [who for who in dead if not past_hope(form.world, who)]
    if not hopeful:
        raise Refusal(past_hope(form.world, dead[0]) if dead else "Nobody has fallen.")
    return hopeful


def _deadline(who: Fighter) -> str:
    died = who.sheet.died_at
    return "within the hour" if died is None else f"by {time_of_day(died + HOUR)}"


def _body_preview(form: FilledForm[Sheet]) -> Preview:
    rows = [
        (who.label, f"{rolls.luck_needed(who)} or under, {_deadline(who)}", rolls.luck_chance(who))
        for who in _bodies(form)
    ]
    return Preview(
        "Luck check", "to be alive after all", "1 hp · −4 for an hour · −1 to a physical score", rows=rows
    )


def _recover(play: Play[Sheet], form: FilledForm[Sheet]) -> None:
    for who in _bodies(form):
        who.sheet.body_checked = True
        play.scene.reminders = [one for one in play.scene.reminders if one.request != _recovery_of(who)]
        if not rolls.luck_check(play, who):
            play.log(f"{who.label} is truly dead", "bad")
            continue
        # Someone who drowned gets their breath back with their life.
        lost, who.sheet.breath_lost = who.sheet.breath_lost, 0
        if lost:
            abilities.regain(play, who, "stamina", lost)
        harm.revive(who)
        who.sheet.hp, who.conditions = 1, [one for one in who.conditions if not harm.ends_at_death(one)]
        play.log(f"{who.label} was only unconscious: 1 hit point", "good")
        play.moment("rescue", who, "Left for dead, and breathing after all.")
        join_fight(play, [] if who.absent else [who])
        inflict(play, who, "shock", Duration("time", play.scene.clock + HOUR))
        ability = rolls.at_random(play, "Strength, Agility or Stamina", PHYSICAL)
        abilities.lose(play, who, ability, 1, permanent=True)


def _recovery_of(who: Fighter) -> Request:
    return Request("recover-body", targets=(who.id,))


def remind_of_bodies(play: Play[Sheet]) -> None:
    for who in _fallen(play):
        if who.pc and not past_hope(play, who):
            text = f"reach {who.label} {_deadline(who)}"
            play.remind(
                Reminder(title="Recover the body", text=text, button="Luck check", request=_recovery_of(who))
            )


def forget_cold_bodies(play: Play[Sheet]) -> None:
    cold = [_recovery_of(who) for who in play.scene.characters if who.state != "dead" or past_hope(play, who)]
    play.scene.reminders = [one for one in play.scene.reminders if one.request not in cold]


# Falling


def _fall_fields(form: FilledForm[Sheet]) -> Iterator[Field]:
    yield Field("feet", "Feet", "number", default=10, low=0, high=MAX_FALL)
    soft = Option("soft", "Soft", "Sand or muck: no bones break")
    yield Field("landing", "Landing", options=(Option("hard", "Hard"), soft), beside=True)


def _fall_preview(form: FilledForm[Sheet]) -> Preview:
    count, people = form.number("feet") // 10, selected(form)
    if not count:
        return Preview("No damage", "from less than 10 ft")
    dice, bones = d(6, count), 0 if form.text("landing") == "soft" else 1 - (5 / 6) ** count
    odds = [(who.label, f"{who.sheet.hp} hp", chance_at_least(dice, who.sheet.hp)) for who in people]
    other = f"{rolls.percent(bones)} to break a bone"
    if len(odds) > 1:
        return Preview(str(dice), "damage each, and the chance of 0 hp", other_odds=other, rows=odds)
    return Preview(str(dice), f"damage, against {odds[0][1]}", "", odds[0][2], "to reach 0 hp", other)


def _fall(play: Play[Sheet], form: FilledForm[Sheet]) -> None:
    for who in selected(form):
        harm.fall(play, who, form.number("feet"), soft=form.text("landing") == "soft")


RECOVER_BODY = Procedure[Sheet](
    key="recover-body",
    title="Recover body",
    place="checks",
    preview=_body_preview,
    run=_recover,
    help="One Luck check for a character who is reached within an hour of their death.",
    words=("roll the body", "corpse", "not dead"),
)
CARE = (
    Procedure[Sheet](
        key="healing",
        title="Healing",
        place="checks",
        fields=_heal_fields,
        preview=_heal_preview,
        run=_heal,
        button="Heal",
        help="Healing that is rolled, passes the maximum or treats an infected wound.",
        words=("medkit", "stim", "first aid", "overheal", "extraordinary healing"),
    ),
    Procedure[Sheet](
        key="ability",
        title="Ability loss",
        place="checks",
        fields=_ability_fields,
        preview=_ability_preview,
        run=_change_ability,
        button="Apply",
        help="Drain, restore or award ability points, Luck included.",
        words=("drain", "stat damage", "restore luck", "award luck", "radiation"),
    ),
    RECOVER_BODY,
    Procedure[Sheet](
        key="fall",
        title="Fall",
        place="hazards",
        fields=_fall_fields,
        preview=_fall_preview,
        run=_fall,
        help="1d6 for each 10 ft; every 6 breaks a bone.",
        words=("falling", "drop", "broken bone"),
    ),
    Procedure[Sheet](
        key="torch",
        title="Dropped torch",
        place="hazards",
        preview=lambda form: Preview("d100", "goes out on 50 or less", chance=0.5, chance_of="to go out"),
        run=lambda play, form: rolls.percent_chance(play, "The dropped torch goes out", 50),
        words=("light", "lantern"),
    ),
)
