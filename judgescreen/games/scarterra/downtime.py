"""Between fights: time, rest and repairs."""

from collections.abc import Iterator

from judgescreen.core.engine.play import Play
from judgescreen.core.engine.procedure import Field, FilledForm, Option, Preview, Procedure
from judgescreen.core.fight.downtime import (
    PASS_TIME,
    WAKING,
    between_fights,
    company,
    first_night,
    time_preview,
)
from judgescreen.core.fight.passing_time import pass_time
from judgescreen.core.model.clock import DAY
from judgescreen.core.model.words import plural
from judgescreen.core.powers import supplies
from judgescreen.errors import Refusal
from judgescreen.games.scarterra import harm
from judgescreen.games.scarterra.sheet import DESTROYED, MAX_LEVELS, Fighter, Sheet, Shield
from judgescreen.games.scarterra.shields import shield_text


def _rest_fields(form: FilledForm[Sheet]) -> Iterator[Field]:
    yield Field("nights", "Nights", "number", default=1, low=1, high=365)
    hint = "Lethal levels mended, and then aggravated ones"
    yield Field("levels", "Other levels healed", "number", low=0, high=MAX_LEVELS, hint=hint, beside=True)
    yield WAKING


def _rest_seconds(form: FilledForm[Sheet]) -> int:
    between_fights(form.world)
    return first_night(form) + (form.number("nights") - 1) * DAY


def _mended(form: FilledForm[Sheet], sheet: Sheet) -> int:
    return min(sheet.bashing + form.number("levels"), sheet.damage)


def _rest_preview(form: FilledForm[Sheet]) -> Preview:
    rows = [
        (who.label, f"{who.sheet.levels_left} → {who.sheet.levels_left + _mended(form, who.sheet)}", None)
        for who in company(form)
        if who.sheet.damage
    ]
    effect = "Heals all bashing damage, and removes 1 Fatigue a night"
    return time_preview(form, _rest_seconds(form), effect, rows)


def _rest(play: Play[Sheet], form: FilledForm[Sheet]) -> None:
    seconds = _rest_seconds(form)
    play.log(f"Rest: {plural(form.number('nights'), 'night')}", "heading")
    pass_time(play, seconds)
    for who in company(form):
        supplies.restore(play, who, "day")
        who.sheet.fatigue = max(who.sheet.fatigue - form.number("nights"), 0)
        if levels := _mended(form, who.sheet):
            harm.heal(play, who, levels)


def _battered(form: FilledForm[Sheet]) -> dict[str, tuple[Fighter, Shield]]:
    shields = [(who, who.sheet.shield) for who in company(form)]
    return {str(who.id): (who, shield) for who, shield in shields if shield and shield.damage}


def _repair_fields(form: FilledForm[Sheet]) -> Iterator[Field]:
    options = (Option("repair", "An armor smith repairs"), Option("replace", "New shields"))
    yield Field("how", "How", options=options)
    whose = [
        Option(key, f"{who.label}: {shield_text(shield)}")
        for key, (who, shield) in _battered(form).items()
        if shield.damage < DESTROYED or form.text("how") == "replace"
    ]
    if whose:
        yield Field("whose", "Whose", "many", whose, default=[option.key for option in whose])


def _chosen_shields(form: FilledForm[Sheet]) -> list[tuple[Fighter, Shield]]:
    battered = _battered(form)
    if not form.many("whose"):
        wrecked = any(shield.damage == DESTROYED for _, shield in battered.values())
        raise Refusal(
            "There is no shield to mend." + (" A destroyed one must be replaced." if wrecked else "")
        )
    return [battered[key] for key in form.many("whose")]


def _repair(play: Play[Sheet], form: FilledForm[Sheet]) -> None:
    for who, shield in _chosen_shields(form):
        shield.damage, shield.dropped = 0, False
        play.log(
            f"{who.label}’s shield is {'replaced' if form.text('how') == 'replace' else 'repaired'}", "good"
        )


DOWNTIME: tuple[Procedure[Sheet], ...] = (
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
        preview=lambda form: Preview(plural(len(_chosen_shields(form)), "shield"), "made whole"),
        run=_repair,
        button="Mend",
        words=("smith", "mend", "replace", "useless"),
    ),
)
