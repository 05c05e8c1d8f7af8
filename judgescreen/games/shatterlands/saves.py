"""Saving throws for one or many, with what a failure costs."""

from collections.abc import Iterator

from msgspec.structs import replace

from judgescreen.core.engine.play import Play
from judgescreen.core.engine.procedure import Field, FilledForm, Option, Preview, Procedure
from judgescreen.core.fight.condition_entry import DURATION_HELP, read_lasting
from judgescreen.core.fight.damage_entry import split_kind
from judgescreen.core.model.tables import Effect
from judgescreen.dice import parse
from judgescreen.errors import Refusal
from judgescreen.games.shatterlands import rolls
from judgescreen.games.shatterlands.condition_kinds import CONDITION_KINDS
from judgescreen.games.shatterlands.effects import Cause, apply_effects, save_against, saving_throws
from judgescreen.games.shatterlands.powers.kinds import kind_of
from judgescreen.games.shatterlands.powers.saying import say_effect
from judgescreen.games.shatterlands.powers.sentences import read_effects
from judgescreen.games.shatterlands.sheet import SAVE_NAMES, Fighter, Sheet

SHARES = Option("half", "Half"), Option("none", "None"), Option("full", "Full")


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
    yield Field("damage", "Damage", "text", hint="None, or as 3d6 fire")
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
    yield Field("also", "And", "text", hint="As in: loses 1d4 Strength", beside=True)


def _effects(form: FilledForm[Sheet]) -> list[Effect]:
    """Whatever the form names, behind its save."""
    also, key = read_effects(form.text("also")), form.text("condition")
    if also.left_to_judge or any(effect.save for effect in also.effects):
        words = (also.left_to_judge or [form.text("also")])[0]
        raise Refusal(
            f"“{words[:60]}” is not understood. Try “paralyzed 1d4 rounds” or “loses 1d4 Strength”."
        )
    effects = [Effect(kind="condition", condition=key)] * bool(key) + list(also.effects)
    effects = [replace(effect, save=form.text("save"), dc=form.number("dc")) for effect in effects]
    return [*_damage(form), *effects]


def _damage(form: FilledForm[Sheet]) -> list[Effect]:
    if not form.text("damage").strip():
        return []
    dice, kind = split_kind(form.text("damage"))
    if kind and not kind_of(kind):
        raise Refusal(f"“{kind}” is no kind of damage.")
    damage = Effect(kind="damage", dice=str(parse(dice)), damage_kind=kind and kind_of(kind))
    if form.text("saved") == "full":
        return [damage]
    return [replace(damage, save=form.text("save"), dc=form.number("dc"), half=form.text("saved") != "none")]


def _preview(form: FilledForm[Sheet]) -> Preview:
    read_lasting(form.world, form.text("lasts"))
    _effects(form)
    other = "".join(f"{say_effect(damage)}, {form.text('saved')} if saved" for damage in _damage(form))
    checks = [(who, save_against(who, form.text("save"), form.number("modifier"))) for who in selected(form)]
    return rolls.preview_checks(checks, form.number("dc"), other)


def _run(play: Play[Sheet], form: FilledForm[Sheet]) -> None:
    people, effects, modifier = selected(form), _effects(form), form.number("modifier")
    lasting = {form.text("condition"): read_lasting(play, form.text("lasts"))}
    kinds = frozenset({"area"} if len(people) > 1 else ())
    apply_effects(play, Cause("", kinds=kinds, modifier=modifier, lasting=lasting), effects, people)
    if not any(effect.save for effect in effects):
        living = [who for who in people if who.state != "dead"]
        saving_throws(play, form.text("save"), form.number("dc"), living, modifier=modifier)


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
