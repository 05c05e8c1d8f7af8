"""Damage each turn, small actions, rest and repairs."""

from collections.abc import Iterator

from msgspec.structs import replace

from judgescreen.core import conditions, fights
from judgescreen.core.clock import DAY, plural, time_of_day
from judgescreen.core.downtime import NIGHT, PASS_TIME, between_fights, living_party
from judgescreen.core.forms import Field, Option, Preview, Procedure, Setup
from judgescreen.core.play import Play, Stage
from judgescreen.dice import parse
from judgescreen.errors import Refusal
from judgescreen.games.scarterra import wounds
from judgescreen.games.scarterra.sheet import DESTROYED, MAX_LEVELS, Fighter, Sheet, Shield, Weapon
from judgescreen.games.scarterra.shields import shield_text


def _suffer(play: Play[Sheet], setup: Setup[Sheet]) -> None:
    for who in setup.targets:
        for condition in [condition for condition in who.conditions if condition.damage]:
            levels = play.roll(parse(condition.damage), f"Levels lost to {condition.name}").total
            play.log(f"{who.label} suffers from {condition.name}")
            wounds.wound(play, who, levels, "lethal")


ONGOING: Procedure[Sheet] = Procedure(key="ongoing", title="Ongoing damage", place="reminder", run=_suffer)


def turn_starts(play: Play[Sheet], who: Fighter) -> None:
    if who.conditions and who.sheet.levels_left and any(condition.damage for condition in who.conditions):
        ONGOING.falls_due(play, who, ONGOING.title)


def _dropped(who: Fighter) -> list[Weapon | Shield]:
    shield = who.sheet.shield
    weapons = [weapon for weapon in who.sheet.weapons if weapon.state == "dropped"]
    return [*weapons, *([shield] if shield and shield.dropped else [])]


def pick_up(play: Play[Sheet], who: Fighter) -> None:
    for thing in _dropped(who):
        if isinstance(thing, Shield):
            thing.dropped = False
        else:
            thing.state = "ready"
        play.log(f"{who.label} picks up: {thing.name}")


def _can_draw(stage: Stage[Sheet], who: Fighter | None) -> bool:
    return who is not None and sum(weapon.state == "ready" for weapon in who.sheet.weapons) > 1


def _draw_fields(setup: Setup[Sheet]) -> Iterator[Field]:
    sheet = setup.actor.sheet
    others = [
        (i, one) for i, one in enumerate(sheet.weapons) if one.state == "ready" and one is not sheet.wielded
    ]
    yield Field("weapon", "Weapon", options=[Option(str(index), one.name) for index, one in others])


def _draw(play: Play[Sheet], setup: Setup[Sheet]) -> None:
    who = setup.actor
    if not setup.text("weapon"):
        raise Refusal(f"{who.label} has no other weapon ready.")
    who.sheet.in_hand = int(setup.text("weapon"))
    if who.last_attack:
        who.last_attack = replace(who.last_attack, picks={"weapon": setup.text("weapon")})
    play.log(f"{who.label} takes up: {who.sheet.wielded.name}")


def _rest_fields(setup: Setup[Sheet]) -> Iterator[Field]:
    yield Field("nights", "Nights", "number", default=1, low=1, high=365)
    hint = "Lethal levels mended, and then aggravated ones"
    yield Field("levels", "Other levels healed", "number", low=0, high=MAX_LEVELS, hint=hint, beside=True)


def _rest_seconds(setup: Setup[Sheet]) -> int:
    between_fights(setup.stage)
    return NIGHT + (setup.number("nights") - 1) * DAY


def _mended(setup: Setup[Sheet], sheet: Sheet) -> int:
    return min(sheet.bashing + setup.number("levels"), sheet.damage)


def _rest_preview(setup: Setup[Sheet]) -> Preview:
    until = time_of_day(setup.stage.scene.clock + _rest_seconds(setup))
    rows = [
        (who.label, f"{who.sheet.levels_left} → {who.sheet.levels_left + _mended(setup, who.sheet)}", None)
        for who in living_party(setup)
        if who.sheet.damage
    ]
    effect = "Heals all bashing damage, and removes 1 Fatigue a night"
    return Preview(plural(setup.number("nights"), "night"), f"until {until}", effect, rows=rows)


def _rest(play: Play[Sheet], setup: Setup[Sheet]) -> None:
    seconds = _rest_seconds(setup)
    play.log(f"Rest: {plural(setup.number('nights'), 'night')}", "heading")
    fights.pass_time(play, seconds)
    for who in living_party(setup):
        who.sheet.fatigue = max(who.sheet.fatigue - setup.number("nights"), 0)
        if levels := _mended(setup, who.sheet):
            wounds.heal(play, who, levels)


def _battered(setup: Setup[Sheet]) -> dict[str, tuple[Fighter, Shield]]:
    shields = [(who, who.sheet.shield) for who in living_party(setup)]
    return {str(who.id): (who, shield) for who, shield in shields if shield and shield.damage}


def _repair_fields(setup: Setup[Sheet]) -> Iterator[Field]:
    options = (Option("repair", "An armor smith repairs"), Option("replace", "New shields"))
    yield Field("how", "How", options=options)
    whose = [
        Option(key, f"{who.label}: {shield_text(shield)}")
        for key, (who, shield) in _battered(setup).items()
        if shield.damage < DESTROYED or setup.text("how") == "replace"
    ]
    if whose:
        yield Field("whose", "Whose", "many", whose, default=[option.key for option in whose])


def _chosen_shields(setup: Setup[Sheet]) -> list[tuple[Fighter, Shield]]:
    battered = _battered(setup)
    if not setup.many("whose"):
        wrecked = any(shield.damage == DESTROYED for _, shield in battered.values())
        raise Refusal(
            "There is no shield to mend." + (" A destroyed one must be replaced." if wrecked else "")
        )
    return [battered[key] for key in setup.many("whose")]


def _repair(play: Play[Sheet], setup: Setup[Sheet]) -> None:
    for who, shield in _chosen_shields(setup):
        shield.damage, shield.dropped = 0, False
        play.log(
            f"{who.label}’s shield is {'replaced' if setup.text('how') == 'replace' else 'repaired'}", "good"
        )


PROCEDURES: tuple[Procedure[Sheet], ...] = (
    ONGOING,
    Procedure(
        key="stand-up",
        title="Stand up",
        place="turn",
        offered=lambda stage, who: who is not None and who.has("prone"),
        run=lambda play, setup: conditions.cure(play, setup.actor, "prone"),
        button="Stand up",
    ),
    Procedure(
        key="pick-up",
        title="Pick up",
        place="turn",
        offered=lambda stage, who: who is not None and bool(_dropped(who)),
        run=lambda play, setup: pick_up(play, setup.actor),
        button="Pick up",
        help="Take up a dropped weapon or shield.",
    ),
    Procedure(
        key="change-weapon",
        title="Change weapon",
        place="turn",
        offered=_can_draw,
        fields=_draw_fields,
        run=_draw,
        button="Take it up",
        help="The weapon in hand is the one that parries.",
        words=("draw", "wield", "switch"),
    ),
    Procedure(
        key="rest",
        title="Rest",
        place="party",
        fields=_rest_fields,
        preview=_rest_preview,
        run=_rest,
        button="Rest",
        words=("sleep", "camp", "night", "fatigue", "heal"),
    ),
    PASS_TIME,
    Procedure(
        key="repair",
        title="Repair shields",
        place="party",
        fields=_repair_fields,
        preview=lambda setup: Preview(plural(len(_chosen_shields(setup)), "shield"), "made whole"),
        run=_repair,
        button="Mend",
        words=("smith", "mend", "replace", "useless"),
    ),
)
