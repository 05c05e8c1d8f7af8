"""A grenade's blast: who is in it, and the Reflex save that each gets against its one damage roll."""

from collections.abc import Iterator, Sequence

from judgescreen.core.engine.play import Play
from judgescreen.core.engine.procedure import Field, FilledForm, Option
from judgescreen.games.shatterlands.effects import saving_throws, say_taken
from judgescreen.games.shatterlands.powers.defences import Kinds, half_of
from judgescreen.games.shatterlands.saves import SHARES
from judgescreen.games.shatterlands.sheet import Fighter, Sheet

DC = 12
"""The chapter gives none."""


def fields(form: FilledForm[Sheet]) -> Iterator[Field]:
    target = form.targets[0] if form.targets else None
    others = [who for who in form.world.scene.fighters if not who.out and who is not target]
    selected = [str(who.id) for who in form.targets[1:]]
    options = [Option(str(who.id), who.label, rare=not who.opposes(form.actor)) for who in others]
    if options:
        yield Field("blast", "Also caught", "many", options, selected, remembered=False)
    yield Field("blast-dc", "Reflex DC", "number", default=DC, low=1, high=99)
    yield Field("saved", "If saved", options=SHARES, beside=True)


def caught(play: Play[Sheet], form: FilledForm[Sheet], target: Fighter, hit: bool) -> list[Fighter]:
    """A grenade that misses still goes off, and only the Judge knows where."""
    others = [play.scene.who(int(pick)) for pick in form.many("blast")]
    if hit:
        return [target, *others]
    fates: dict[str, list[Fighter]] = {"Nobody": []}
    if others:
        fates[f"All but {target.label}"] = others
    fates["All of them" if others else target.label] = [target, *others]
    return fates[play.choose("It lands wide: who is caught?", list(fates))]


def after_saves(
    play: Play[Sheet], form: FilledForm[Sheet], victims: Sequence[Fighter], damage: int, kinds: Kinds
) -> list[int]:
    """The damage that each takes."""
    if_saved = {"full": damage, "none": 0}.get(form.text("saved"), half_of(damage))

    def stakes(who: Fighter, made: bool) -> str:
        return say_taken(who, if_saved if made else damage, kinds)

    dc = form.number("blast-dc") or DC
    saved = saving_throws(play, "ref", dc, victims if damage else (), f"{damage} damage", stakes)
    return [if_saved if who.id in saved else damage for who in victims]
