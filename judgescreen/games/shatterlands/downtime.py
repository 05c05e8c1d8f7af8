"""Between fights: time, rest, thirst and hunger."""

from collections.abc import Iterator

from judgescreen.core.engine.play import Play
from judgescreen.core.engine.procedure import Field, FilledForm, Option, Preview, Procedure
from judgescreen.core.fight.conditions import cure, end_condition, inflict
from judgescreen.core.fight.downtime import WAKING, between_fights, company, first_night, time_preview
from judgescreen.core.fight.passing_time import pass_time
from judgescreen.core.model.clock import DAY, HOUR, TURN
from judgescreen.core.model.combatant import Request
from judgescreen.core.model.scene import Reminder
from judgescreen.core.model.words import plural
from judgescreen.core.powers import supplies
from judgescreen.games.shatterlands import abilities, harm, rolls
from judgescreen.games.shatterlands.privation import LACKS, next_dc
from judgescreen.games.shatterlands.sheet import Fighter, Sheet

INFECTION_DC = 12
MAX_DAYS = 365
_UNITS = {"turns": TURN, "hours": HOUR, "days": DAY}


def _privation_fields(form: FilledForm[Sheet]) -> Iterator[Field]:
    people = company(form)
    lacking = [lack for lack, key in LACKS.items() if any(who.has(key) for who in people)]
    yield Field("without", "Without", "many", [Option(lack, lack.title()) for lack in LACKS], lacking)
    for lack in form.many("without"):
        deprived = [who for who in people if who.has(LACKS[lack])] or people
        options = [Option(str(who.id), who.label) for who in people]
        yield Field(lack, f"No {lack}", "many", options, [str(who.id) for who in deprived])


def _share_out_supplies(play: Play[Sheet], form: FilledForm[Sheet]) -> None:
    for who in company(form):
        for lack, key in LACKS.items():
            if str(who.id) not in form.many(lack):
                cure(play, who, key)
            elif not who.has(key):
                inflict(play, who, key)


def _time_preview(form: FilledForm[Sheet], seconds: int, sources: str = "") -> Preview:
    people = company(form) if form.world.scene.clock % DAY + seconds >= DAY else []
    rows = [
        (who.label, f"no {lack}: Fortitude DC {dc}", rolls.save(who, "fort").chance(dc))
        for lack in LACKS
        for who in people
        if str(who.id) in form.many(lack) and (dc := next_dc(who.sheet, lack))
    ]
    return time_preview(form, seconds, sources, rows)


# Passing time


def _time_fields(form: FilledForm[Sheet]) -> Iterator[Field]:
    yield Field("count", "Pass", "number", default=1, low=1, high=MAX_DAYS)
    units = (
        Option("turns", "Turns of 10 min"),
        Option("hours", "Hours"),
        Option("days", "Days", "With no rest"),
    )
    yield Field("unit", "In", options=units, beside=True)
    yield from _privation_fields(form)


def _pass(play: Play[Sheet], form: FilledForm[Sheet]) -> None:
    between_fights(play)
    _share_out_supplies(play, form)
    pass_time(play, form.number("count") * _UNITS[form.text("unit")])


# Rest


def _rest_fields(form: FilledForm[Sheet]) -> Iterator[Field]:
    yield Field("rest", "Rest", options=(Option("night", "A night’s sleep"), Option("bed", "Bed rest")))
    yield Field(
        "days",
        "Days" if form.text("rest") == "bed" else "Nights",
        "number",
        default=1,
        low=1,
        high=MAX_DAYS,
        beside=True,
    )
    if form.text("rest") == "night":
        yield WAKING
    yield from _privation_fields(form)


def _rest_periods(form: FilledForm[Sheet]) -> list[int]:
    """The first night starts now; each further one ends a day later."""
    return [DAY if form.text("rest") == "bed" else first_night(form)] + [DAY] * (form.number("days") - 1)


def _rest_preview(form: FilledForm[Sheet]) -> Preview:
    points = form.number("days") * (2 if form.text("rest") == "bed" else 1)
    heals = f"Each heals up to {plural(points, 'hit point')} and {plural(points, 'ability point')}"
    return _time_preview(form, sum(_rest_periods(form)), heals)


def _rest(play: Play[Sheet], form: FilledForm[Sheet]) -> None:
    between_fights(play)
    _share_out_supplies(play, form)
    for seconds in _rest_periods(form):
        pass_time(play, seconds)
        for who in company(form):
            _recuperate(play, who, 2 if form.text("rest") == "bed" else 1)
    for who in company(form):
        request = Request(
            "save", None, (who.id,), {"save": "fort", "dc": INFECTION_DC, "condition": "disease"}
        )
        if who.has("infected") and all(one.request != request for one in play.scene.reminders):
            text = f"{who.label} risks disease"
            play.remind(
                Reminder(title="Infected wound", text=text, button=f"DC {INFECTION_DC} Fort", request=request)
            )


def _recuperate(play: Play[Sheet], who: Fighter, points: int) -> None:
    sheet = who.sheet
    for program in sheet.programs:
        program.lost = False
    for tired in [one for one in who.conditions if one.key == "exhausted" and one.duration.kind == "open"]:
        end_condition(play, who, tired)
    supplies.restore(play, who, "day")
    if sheet.luck_per_night and "luck" in sheet.abilities:
        abilities.regain(play, who, "luck", sheet.luck_per_night)
    if who.has("starvation"):
        return
    if sheet.hp < sheet.max_hp or any(one.duration.kind == "healed" for one in who.conditions):
        harm.heal(play, who, points)
    for _ in range(0 if who.has("dehydration") else points):
        if drained := _drained(who):
            ability = play.choose(f"{who.label} regains a point of", drained, by=who, name=str.title)
            abilities.regain(play, who, ability, 1)


def _drained(who: Fighter) -> list[str]:
    """The scores that rest can raise: not Luck, nor points that an injury holds until it heals."""
    held = [one.numbers for one in who.conditions if one.key == "injury"]
    return [
        name
        for name, score in who.sheet.abilities.items()
        if name != "luck" and score.current + sum(numbers.get(name, 0) for numbers in held) < score.maximum
    ]


DOWNTIME = (
    Procedure[Sheet](
        key="rest",
        title="Rest",
        place="party",
        fields=_rest_fields,
        preview=_rest_preview,
        run=_rest,
        button="Rest",
        help="A night's sleep or days in bed for the whole party, with or without water and food.",
        words=("sleep", "camp", "bed rest", "thirst", "hunger"),
    ),
    Procedure[Sheet](
        key="pass-time",
        title="Pass time",
        place="party",
        fields=_time_fields,
        preview=lambda form: _time_preview(form, form.number("count") * _UNITS[form.text("unit")]),
        run=_pass,
        button="Pass",
        help="Moves the clock on; timed effects run out.",
        words=("wait", "travel", "clock", "explore", "no water", "no food"),
    ),
)
