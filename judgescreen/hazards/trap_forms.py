"""The forms for meeting a trap and for building one."""

from collections.abc import Iterator

from msgspec.structs import replace

from judgescreen.core.engine.game import adapter_of
from judgescreen.core.engine.hazard_adapter import RESISTANCES, preview_of
from judgescreen.core.engine.play import Play
from judgescreen.core.engine.procedure import Field, FilledForm, Option, Preview, Procedure
from judgescreen.core.fight.joining import clean_name
from judgescreen.core.model.traps import MAX_FEET, MAX_WOUNDS, Poison, Trap
from judgescreen.hazards import traps
from judgescreen.hazards.common import exposed, step_field

PLACED = "placed-"
EXAMPLE = "DC 13 Ref or 2d6; find DC 15, disarm DC 12"
_ACTIONS = {"trigger": traps.spring, "spot": traps.spot, "disarm": traps.disarm}
ACTION_NAMES = {"trigger": "Spring", "spot": "Spot", "disarm": "Disarm"}


def _on_offer(form: FilledForm) -> dict[str, Trap]:
    placed = {f"{PLACED}{index}": trap for index, trap in enumerate(form.world.fight.traps)}
    return placed | {trap.key: trap for trap in traps.known_traps(form.world)}


def _menu(form: FilledForm, label: str) -> Field:
    options = [
        Option(key, f"{trap.name} (here, {trap.state})" if key.startswith(PLACED) else trap.name)
        for key, trap in _on_offer(form).items()
    ]
    return Field("trap", label, "menu", options)


class _Figures:
    """The chosen trap's figures as fields. Their keys hold the trap's, so another trap shows its own."""

    def __init__(self, form: FilledForm) -> None:
        self.form = form
        self.base = _on_offer(form)[form.text("trap")]
        self.written = traps.is_written(self.base, adapter_of(form.world))

    def sentence(self) -> Field:
        text = traps.describe(self.base, adapter_of(self.form.world))
        return Field(self.key("text"), "It does", "text", default=text, hint=EXAMPLE)

    def key(self, figure: str) -> str:
        return f"{self.form.text('trap')}.{figure}"

    def number(self, figure: str, label: str, default: int, high: int, low: int = 0) -> Field:
        return Field(self.key(figure), label, "number", default=default, low=low, high=high, beside=True)

    def step(self, figure: str, label: str, default: int) -> Field:
        return step_field(self.key(figure), label, default)

    def value(self, figure: str, default: int) -> int:
        pick = self.form.picks.get(self.key(figure), default)
        return default if isinstance(pick, list) else int(pick)

    def harm(self, everything: bool) -> Iterator[Field]:
        base, trap = self.base, self.trap
        if trap.avoided_by == "attack":
            yield self.number("bonus", "Attack bonus", base.attack_bonus, 30, low=-10)
        elif trap.avoided_by in RESISTANCES:
            yield self.step("step", "Difficulty", base.step)
        if everything or base.depth:
            yield self.number("depth", "Depth, ft", base.depth, MAX_FEET)
        if everything or base.wounds:
            yield self.number("wounds", "Wounds", base.wounds, MAX_WOUNDS)
        tags = [Option("poison", "Poison"), Option("heavy", "Heavy Weapon")]
        marked = ["poison"] * bool(base.poison) + ["heavy"] * base.heavy
        yield Field(self.key("tags"), "With", "many", tags, default=marked)
        if poison := self.trap.poison:
            yield self.step("poison", "Resist", poison.step)
            yield self.number("poison wounds", "Poison wounds", poison.wounds, MAX_WOUNDS)
            yield self.number("penalty", "Penalty", poison.penalty, 10)
            yield self.number("rounds", "Rounds", poison.rounds, 999)

    @property
    def trap(self) -> Trap:
        """The trap, with whatever the form has changed so far."""
        base, form, value = self.base, self.form, self.value
        if self.written:
            return replace(base, text=form.text(self.key("text")).strip() or base.text)
        usual = base.poison or Poison()
        poison = Poison(
            step=value("poison", usual.step),
            wounds=value("poison wounds", usual.wounds),
            penalty=value("penalty", usual.penalty),
            rounds=value("rounds", usual.rounds),
        )
        if self.key("tags") in form.picks:
            tags = form.many(self.key("tags"))
            base = replace(base, poison=poison if "poison" in tags else None, heavy="heavy" in tags)
        return replace(
            base,
            avoided_by=form.text(self.key("avoided")) or base.avoided_by,
            step=value("step", base.step),
            attack_bonus=value("bonus", base.attack_bonus),
            depth=value("depth", base.depth),
            wounds=value("wounds", base.wounds),
            spot=value("spot", base.spot),
            disarm=value("disarm", base.disarm),
        )


def _fields(form: FilledForm) -> Iterator[Field]:
    yield _menu(form, "Trap")
    yield Field("action", "Action", options=[Option(*one) for one in ACTION_NAMES.items()], beside=True)
    figures, action = _Figures(form), form.text("action")
    if figures.written:
        yield figures.sentence()
    elif action == "trigger":
        yield from figures.harm(everything=False)
    else:
        yield figures.step(
            action, "Difficulty", figures.base.spot if action == "spot" else figures.base.disarm
        )


def _unavoidable(harm: str, warning: str) -> Preview:
    return Preview(harm[0].upper() + harm[1:], "with no check to avoid it", warning=warning)


def _unread(form: FilledForm, trap: Trap) -> str:
    written = adapter_of(form.world).read_trap(trap)
    return (
        f"Yours to rule on: {'; '.join(written.left_to_judge)}" if written and written.left_to_judge else ""
    )


def _preview(form: FilledForm) -> Preview:
    world, trap, action = form.world, _Figures(form).trap, form.text("action")
    adapter, people = adapter_of(world), exposed(form)
    warning = f"It is already {trap.state}." if trap.state in ("disarmed", "sprung") else ""
    harm = traps.consequences(trap, adapter)
    if action == "spot":
        check, chance_of, stakes = traps.spotting(trap, adapter), "to spot it", ""
    elif action == "disarm":
        check, chance_of, stakes = (
            traps.disarming(trap, adapter),
            "to disarm it",
            "A critical failure springs it",
        )
    elif traps.is_written(trap, adapter):
        return replace(adapter.preview_trap(world, trap, people), warning=warning or _unread(form, trap))
    elif trap.avoided_by == "attack":
        odds = [(who, adapter.trap_odds(world, who, trap.attack_bonus)) for who in people]
        return preview_of(odds, "The trap attacks", "to hit", f"A hit: {harm}", warning)
    elif trap.avoided_by in RESISTANCES:
        check, chance_of, stakes = traps.avoiding(trap), "to escape it", f"Failure: {harm}"
        if helpless := ", ".join(who.label for who in people if not traps.can_avoid(world, trap, who)):
            warning = f"{warning} {helpless} cannot avoid it.".strip()
        people = [who for who in people if traps.can_avoid(world, trap, who)]
        if not people:
            return _unavoidable(harm, warning)
    elif trap.poison:
        check, chance_of, stakes = traps.resisting(trap.poison), "to resist the poison", ""
    else:
        return _unavoidable(harm, warning)
    if action != "trigger" and trap.text and not check.dc and adapter.read_trap(trap):
        warning = warning or f"No DC {chance_of} was read in its words, so this is the usual one."
    odds = [(who, adapter.check_odds(world, who, check)) for who in people]
    return preview_of(odds, adapter.name_check(check), chance_of, stakes, warning)


def _run(play: Play, form: FilledForm) -> None:
    trap, key = _Figures(form).trap, form.text("trap")
    state = _ACTIONS[form.text("action")](play, trap, exposed(form))
    if key.startswith(PLACED):
        play.fight.traps[int(key.removeprefix(PLACED))] = replace(trap, state=state)


def _figure_fields(figures: _Figures) -> Iterator[Field]:
    base = figures.base
    ways = [Option("attack", "Its attack roll"), *(Option(one, one) for one in RESISTANCES)]
    ways.append(Option("nothing", "Nothing"))
    yield Field(figures.key("avoided"), "Decided by", "menu", ways, default=base.avoided_by)
    yield from figures.harm(everything=True)
    yield step_field(figures.key("spot"), "Spot", base.spot, beside=False)
    yield figures.step("disarm", "Disarm", base.disarm)


def _build_fields(form: FilledForm) -> Iterator[Field]:
    yield _menu(form, "Start from")
    figures = _Figures(form)
    base = figures.base
    yield Field(figures.key("name"), "Name", "text", default=base.name, beside=True)
    yield from [figures.sentence()] if figures.written else _figure_fields(figures)
    yield Field(figures.key("notes"), "Notes", "text", default=base.notes, beside=True)
    deeds = [Option("save", "Save as my own"), Option("place", "Place in this fight")]
    if form.text("trap").startswith(PLACED) or base in form.world.library.traps:
        deeds.append(Option("delete", "Delete it"))
    yield Field("deed", "Then", options=deeds)


def _built(form: FilledForm) -> Trap:
    figures = _Figures(form)
    name, notes = clean_name(form.text(figures.key("name"))), form.text(figures.key("notes"))
    return replace(figures.trap, name=name, notes=notes, state="armed")


def _build_preview(form: FilledForm) -> Preview:
    trap = _built(form)
    adapter = adapter_of(form.world)
    written = adapter.read_trap(trap)
    reading = written.reading if written else traps.describe(trap, adapter)
    return Preview(trap.name, sources=reading, warning=_unread(form, trap))


def _build(play: Play, form: FilledForm) -> None:
    deed, key = form.text("deed"), form.text("trap")
    if deed == "save":
        traps.save_trap(play, _built(form))
    elif deed == "place":
        play.fight.traps.append(_built(form))
        play.log(f"Trap placed: {play.fight.traps[-1].name}", "secret")
    elif key.startswith(PLACED):
        del play.fight.traps[int(key.removeprefix(PLACED))]
    else:
        traps.delete_trap(play, key)


TRAP: Procedure = Procedure(
    key="hazard-trap",
    title="Trap",
    place="hazards",
    fields=_fields,
    preview=_preview,
    run=_run,
    help="Spot, disarm or spring a trap. Those placed in this fight come first.",
    words=("pit", "spikes", "darts", "needle", "poison", "spot", "disarm"),
)
BUILD: Procedure = Procedure(
    key="build-trap",
    title="Build a trap",
    place="hazards",
    fields=_build_fields,
    preview=_build_preview,
    run=_build,
    button="Apply",
    help="Make a trap of your own, to keep or to place in this fight.",
    words=("custom trap", "own trap", "new trap"),
)
