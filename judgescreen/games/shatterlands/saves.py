"""Saving throws for one or many, with what a failure costs."""

from collections.abc import Iterator

from judgescreen.core.condition_entry import DURATION_HELP, read_lasting
from judgescreen.core.conditions import inflict
from judgescreen.core.forms import Field, Option, Preview, Procedure, Setup
from judgescreen.core.play import Play
from judgescreen.dice import parse
from judgescreen.errors import Refusal
from judgescreen.games.shatterlands import harm, rolls
from judgescreen.games.shatterlands.sheet import SAVE_NAMES, Fighter, Sheet
from judgescreen.games.shatterlands.statuses import STATUSES

SHARES = Option("half", "Half"), Option("none", "None"), Option("full", "Full")


def share_of(damage: int, share: str) -> int:
    return {"half": damage // 2, "none": 0, "full": damage}[share]


def selected(setup: Setup[Sheet]) -> list[Fighter]:
    """The living among the selection; with nobody selected, whoever is acting."""
    chosen = setup.targets or ([setup.maybe_actor] if setup.maybe_actor else [])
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


def _fields(setup: Setup[Sheet]) -> Iterator[Field]:
    yield Field("save", "Save", options=[Option(key, name) for key, name in SAVE_NAMES.items()])
    yield dc_field()
    yield modifier_field()
    yield Field("damage", "Damage", "text", hint="None, or dice rolled once for all")
    if setup.text("damage").strip():
        yield Field("saved", "If saved", options=SHARES, beside=True)
    named = sorted(STATUSES.values(), key=lambda status: status.name)
    conditions = [Option("", "No condition"), *(Option(status.key, status.name) for status in named)]
    yield Field("condition", "If failed", "menu", conditions, beside=True)
    if setup.text("condition"):
        yield Field("lasts", "Lasts", "text", hint=DURATION_HELP, beside=True)


def _checks(setup: Setup[Sheet]) -> list[tuple[Fighter, rolls.Check]]:
    kind, modifier = setup.text("save"), setup.number("modifier")
    return [(who, rolls.save(who, kind).plus(modifier, "situation")) for who in selected(setup)]


def _preview(setup: Setup[Sheet]) -> Preview:
    damage = setup.text("damage").strip()
    read_lasting(setup.stage, setup.text("lasts"))
    other = f"{parse(damage)} damage, {setup.text('saved')} if saved" if damage else ""
    return rolls.preview_checks(_checks(setup), setup.number("dc"), other)


def _run(play: Play[Sheet], setup: Setup[Sheet]) -> None:
    checks, dc, dice = _checks(setup), setup.number("dc"), setup.text("damage").strip()
    lasting, key, damage = read_lasting(play, setup.text("lasts")), setup.text("condition"), 0
    if dice:
        roll = play.roll(parse(dice), "Damage")
        play.log(f"Damage, {dice}: {roll}")
        damage = roll.total
    for who, check in checks:
        saved = rolls.attempt(play, who, check, dc).total >= dc
        if dice:
            harm.wound(play, who, share_of(damage, setup.text("saved")) if saved else damage)
        if key and not saved and who.state != "dead":
            inflict(play, who, key, lasting.duration(play, f"{STATUSES[key].name} on {who.label}"))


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
