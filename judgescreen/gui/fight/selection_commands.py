"""Choosing combatants, and what can be done to them."""

from collections.abc import Callable
from functools import partial
from typing import Any

from judgescreen.core.engine.procedure import Option
from judgescreen.core.fight import roster
from judgescreen.core.fight.damage_entry import read_amount, read_damage
from judgescreen.core.prep.sheets import Subject
from judgescreen.gui.desk.command import RUN, Command
from judgescreen.gui.desk.desk import Desk, Prompt
from judgescreen.gui.fight import targeting
from judgescreen.gui.fight.initiative import InitiativePanel
from judgescreen.gui.fight.order_list import OrderList

MENU = "Selection"


def _order(desk: Desk) -> OrderList:
    return desk.shell.panel("initiative", InitiativePanel).order


def _ask_damage(desk: Desk) -> None:
    ids, name, rules = desk.need_selection(), desk.selection_name, desk.rules

    def submit(text: str, kind: str) -> None:
        desk.workspace.run(f"damage to {name}", partial(read_damage(rules, text, kind).deal, ids=ids))

    defences = {words: kinds for who in desk.selected for words, kinds in rules.defences(who).items()}
    kinds = dict.fromkeys([*rules.damage_kinds, *(kind for named in defences.values() for kind in named)])
    options = [
        Option("", "As typed" if defences else "Ordinary"),
        *(Option(one, one.capitalize()) for one in kinds),
    ]
    examples = "".join(f" “7 {kind[0]}” is {kind}." for kind in rules.damage_kinds)
    hint = f"A number or dice. “6/2” is half and “6x2” double.{examples}{rules.damage_hint}"
    title = f"Damage to {name}" + (f": {'; '.join(defences)}" if defences else "")
    desk.ask(Prompt(title, "Damage", submit, hint=hint, options=options))


def _ask_healing(desk: Desk) -> None:
    ids, name = desk.need_selection(), desk.selection_name

    def submit(text: str, option: str) -> None:
        dice = read_amount(text)
        desk.workspace.run(
            f"healing {name}", lambda play: roster.heal(play, ids, max(play.roll(dice, "Healing").total, 0))
        )

    desk.ask(Prompt(f"Heal {name}", "Healing", submit, "Heal", "A number or dice."))


def _ask_condition(desk: Desk) -> None:
    desk.need_selection()
    desk.shell.go_to("conditions")


def _ask_player(desk: Desk) -> None:
    ids, name = desk.need_selection(), desk.selection_name

    def submit(text: str, option: str) -> None:
        desk.workspace.run(f"handing over {name}", lambda play: roster.set_player(play, ids, text))

    desk.ask(Prompt(f"Who plays {name}?", "Player", submit, text=desk.selected[0].player, numeric=False))


def _on_selection(label: str, rule: Callable[..., object], **arguments: Any) -> Callable[[Desk], object]:
    """`{}` in the label stands for their names."""
    return lambda desk: desk.run(
        label.format(desk.selection_name), partial(rule, ids=desk.need_selection(), **arguments)
    )


def _toggle_hidden(desk: Desk) -> None:
    hide = not all(who.hidden for who in desk.selected)
    _on_selection("hiding {}" if hide else "showing {}", roster.set_hidden, hidden=hide)(desk)


def _toggle_surprised(desk: Desk) -> None:
    seats = desk.scene.fight.seats
    already = all(seats[who].surprised for who in desk.selection if who in seats)
    _on_selection("the surprise of {}", roster.set_surprised, surprised=not already)(desk)


def _revive(desk: Desk) -> None:
    ids = desk.need_selection()
    fallen = [who.id for who in desk.selected if who.state in ("down", "dead")]
    stood = roster.last_stood(desk.rules, fallen, desk.workspace.earlier_scenes())
    desk.run(f"bringing back {desk.selection_name}", lambda play: roster.bring_back(play, ids, stood))


def _edit(desk: Desk) -> None:
    who = desk.selection[-1] if desk.selection else desk.scene.fight.actor or desk.need_selection()[0]
    desk.edit(Subject("combatant", who))


def _mark(state: str, title: str, words: str = "") -> Command:
    run = _on_selection("marking {}", roster.set_state, state=state)
    return Command(f"mark-{state}", title, f"{MENU}/Mark as", run, layouts=RUN, words=words)


def _side(side: str, title: str) -> Command:
    return Command(
        f"side-{side}",
        title,
        f"{MENU}/Side",
        _on_selection("the side of {}", roster.set_side, side=side),
        layouts=RUN,
    )


COMMANDS = [
    Command("damage", "Damage", MENU, _ask_damage, ["D"], RUN, "hurt wound"),
    Command("heal", "Heal", MENU, _ask_healing, ["H"], RUN, "rescue cure"),
    Command("condition", "Add a condition", MENU, _ask_condition, ["C"], RUN, "status effect"),
    Command("edit", "Edit the sheet", MENU, _edit, ["E"], RUN, "alias rename stats", starts_group=True),
    Command(
        "hide", "Hide from or show to players", MENU, _toggle_hidden, ["Shift+V"], RUN, "reveal invisible"
    ),
    Command("surprised", "Surprised, or not", MENU, _toggle_surprised, layouts=RUN, words="ambush"),
    _side("party", "On the party's side"),
    _side("ally", "An ally"),
    _side("neutral", "A bystander"),
    _side("foe", "A foe"),
    _mark("fled", "Fled", "run away"),
    _mark("surrendered", "Surrendered", "give up"),
    _mark("down", "Unconscious", "knocked out"),
    _mark("dead", "Dead", "kill"),
    Command(
        "revive",
        "Not dead after all",
        MENU,
        _revive,
        layouts=RUN,
        words="revive rally wake",
    ),
    Command("hand-over", "Hand to another player", MENU, _ask_player, layouts=RUN),
    Command(
        "duplicate",
        "Duplicate",
        MENU,
        _on_selection("duplicating {}", roster.duplicate),
        ["Ctrl+D"],
        RUN,
        "copy",
        starts_group=True,
    ),
    Command(
        "absent",
        "Absent tonight",
        MENU,
        _on_selection("the absence of {}", roster.set_absent, absent=True),
        layouts=RUN,
    ),
    Command(
        "remove",
        "Take out of the fight",
        MENU,
        _on_selection("removing {}", roster.remove),
        ["Del"],
        RUN,
        "delete remove",
    ),
    Command(
        "move-up",
        "Move up in the order",
        MENU,
        lambda desk: _order(desk).move_selection(-1),
        ["Alt+Up"],
        RUN,
        starts_group=True,
    ),
    Command(
        "move-down",
        "Move down in the order",
        MENU,
        lambda desk: _order(desk).move_selection(1),
        ["Alt+Down"],
        RUN,
    ),
    Command(
        "find",
        "Select by a few letters",
        f"{MENU}/Select",
        targeting.ask_selection,
        ["/"],
        RUN,
        "target random",
    ),
    Command(
        "select-next",
        "Select the next",
        f"{MENU}/Select",
        lambda desk: _order(desk).step_selection(1, False),
        ["J"],
        RUN,
        repeats=True,
    ),
    Command(
        "select-previous",
        "Select the previous",
        f"{MENU}/Select",
        lambda desk: _order(desk).step_selection(-1, False),
        ["K"],
        RUN,
        repeats=True,
    ),
    Command(
        "extend-next",
        "Also select the next",
        f"{MENU}/Select",
        lambda desk: _order(desk).step_selection(1, True),
        ["Shift+J"],
        RUN,
        repeats=True,
    ),
    Command(
        "extend-previous",
        "Also select the previous",
        f"{MENU}/Select",
        lambda desk: _order(desk).step_selection(-1, True),
        ["Shift+K"],
        RUN,
        repeats=True,
    ),
]
