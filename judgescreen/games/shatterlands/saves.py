"""Saving throws for one or many, with what a failure costs."""

from collections.abc import Iterator

from judgescreen.core.engine.play import Play
from judgescreen.core.engine.procedure import Field, FilledForm, Option, Preview, Procedure
from judgescreen.core.fight.condition_entry import DURATION_HELP, read_lasting
from judgescreen.core.fight.conditions import inflict
from judgescreen.dice import parse
from judgescreen.errors import Refusal
from judgescreen.games.shatterlands import harm, rolls
from judgescreen.games.shatterlands.condition_kinds import CONDITION_KINDS
from judgescreen.games.shatterlands.sheet import SAVE_NAMES, Fighter, Sheet

SHARES = Option("half", "Half"), Option("none", "None"), Option("full", "Full")


def share_of(damage: int, share: str) -> int:
    """Half rounds down, but not to nothing."""
    return {"half": max(damage // 2, min(damage, 1)), "none": 0, "full": damage}[share]


def selected(form: FilledForm[Sheet]) -> list[Fighter]:
    """The living among the selection; with nobody selected, whoever is acting."""
    chosen = form.targets or ([form.maybe_actor] if form.maybe_actor else [])
    if not chosen:
        raise Refusal("Select someone first.")
    living = [who for who in chosen if who.state != "dead"]
    if not living:
        raise Refusal("Select someone who is alive.")
    return living


def dc_field(default: int = 10, beside: bool = True) -> Field:
    return Field("dc", "DC", "number", default=default, low=1, high=999, beside=beside)


def modifier_field() -> Field:
    return Field("modifier", "Modifier", "number", default=0, high=99, beside=True)


def _fields(form: FilledForm[Sheet]) -> Iterator[Field]:
    yield Field("save", "Save", options=[Option(key, name) for key, name in SAVE_NAMES.items()])
    yield dc_field()
    yield modifier_field()
    yield Field("damage", "Damage", "text", hint="None, or dice rolled once for all")
    if form.text("damage").strip():
        yield Field("saved", "If saved", options=SHARES, beside=True)
    named = sorted(CONDITION_KINDS.values(), key=lambda condition_kind: condition_kind.name)
    conditions = [
        Option("", "No condition"),
        *(Option(condition_kind.key, condition_kind.name) for condition_kind in named),
    ]
    yield Field("condition", "If failed", "menu", conditions, beside=True)
    if form.text("condition"):
        yield Field("lasts", "Lasts", "text", hint=DURATION_HELP, beside=True)


def _checks(form: FilledForm[Sheet]) -> list[tuple[Fighter, rolls.Check]]:
    kind, modifier = form.text("save"), form.number("modifier")
    return [(who, rolls.save(who, kind).plus(modifier, "situation")) for who in selected(form)]


def _preview(form: FilledForm[Sheet]) -> Preview:
    damage = form.text("damage").strip()
    read_lasting(form.world, form.text("lasts"))
    other = f"{parse(damage)} damage, {form.text('saved')} if saved" if damage else ""
    return rolls.preview_checks(_checks(form), form.number("dc"), other)


def _run(play: Play[Sheet], form: FilledForm[Sheet]) -> None:
    checks, dc, dice = _checks(form), form.number("dc"), form.text("damage").strip()
    lasting, key, damage = read_lasting(play, form.text("lasts")), form.text("condition"), 0
    if dice:
        roll = play.roll(parse(dice), "Damage")
        play.log(f"Damage, {dice}: {roll}")
        damage = roll.total
    for who, check in checks:
        saved = rolls.attempt(play, who, check, dc).total >= dc
        if dice:
            harm.wound(play, who, share_of(damage, form.text("saved")) if saved else damage)
        if key and not saved and who.state != "dead":
            inflict(play, who, key, lasting.duration(play, f"{CONDITION_KINDS[key].name} on {who.label}"))


SAVE = Procedure[Sheet](
    key="save",
    title="Save",
    place="checks",
    fields=_fields,
    preview=_preview,
    run=_run,
    shortcut="S",
    help="A save for each of the selection. For a blast, give its damage: it is rolled once.",
    words=("saving throw", "fortitude", "reflex", "willpower", "grenade", "explosion", "area"),
)
