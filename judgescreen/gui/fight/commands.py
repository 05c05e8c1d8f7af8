"""Running the fight."""

from functools import partial

from PySide6.QtWidgets import QApplication

from judgescreen.core.engine.play import Play
from judgescreen.core.fight import fights, initiative, turns
from judgescreen.core.fight.common_procedures import REVEAL
from judgescreen.core.model.scene import Reminder
from judgescreen.core.prep.sheets import Subject
from judgescreen.errors import Refusal
from judgescreen.gui.desk import amending
from judgescreen.gui.desk.command import AT_THE_TABLE, RUN, Command
from judgescreen.gui.desk.desk import Desk, Prompt
from judgescreen.gui.desk.portraits import holds_picture, paste_portrait
from judgescreen.gui.explore.moves import set_out_waiting
from judgescreen.gui.fight.add_box import add_pasted
from judgescreen.gui.fight.initiative import GROUPING_MENU, GROUPINGS, InitiativePanel
from judgescreen.gui.fight.survivors import SurvivorsDialog
from judgescreen.gui.fight.targeting import need_actor, next_to_interrupt
from judgescreen.gui.fight.turn import TurnPanel
from judgescreen.gui.fight.turn_parts import REVEAL_KEY, settle_reminder
from judgescreen.procedures import procedures
from judgescreen.system import key_names


def _next_turn(desk: Desk) -> None:
    if set_out_waiting(desk):
        return
    desk.run("next turn" if desk.scene.fight.round else "starting the fight", turns.next_turn)


def _initiative(desk: Desk) -> None:
    """For those who have none. When all have, the Judge says whose to roll again."""
    if set_out_waiting(desk) and desk.asking:
        return
    selected = list(desk.selection)

    def roll(play: Play) -> None:
        slots = initiative.unrolled(play)
        if not play.fight.slots:
            raise Refusal("Add someone to the fight first.")
        if not slots:
            theirs = [slot for slot in play.fight.slots if any(who in slot.members for who in selected)]
            choices = {"Everyone": play.fight.slots[:], "The selection": theirs, "Nobody": []}
            offered = [name for name in choices if theirs or name != "The selection"]
            slots = choices[play.choose("Roll initiative again for", offered)]
        if slots:
            initiative.roll_initiative(play, slots)

    desk.run("initiative", roll)


def _paste(desk: Desk) -> None:
    """A picture becomes the selection's portrait."""
    if holds_picture(QApplication.clipboard().mimeData()):
        paste_portrait(desk, [Subject("combatant", who) for who in desk.need_selection()])
    else:
        add_pasted(desk, QApplication.clipboard().text())


def _add(desk: Desk) -> None:
    panel = desk.shell.panel("initiative", InitiativePanel)
    panel.add_box.setFocus()
    panel.add_box.offer()


def _attack(desk: Desk, as_pack: bool) -> None:
    desk.workspace.make_way_for("another attack")
    desk.shell.panel("turn", TurnPanel).ask_attack(as_pack)


def _wait(desk: Desk, note: str = "") -> None:
    desk.prompt = None
    desk.workspace.run(f"{need_actor(desk).label}’s wait", partial(turns.wait, note=note))


def _wait_for(desk: Desk) -> None:
    title = f"{need_actor(desk).label} waits, for what?"
    desk.ask(
        Prompt(
            title, "Note", lambda text, _: _wait(desk, text), "Wait", "Only you see the note.", numeric=False
        )
    )


def _act_now(desk: Desk) -> None:
    who = next_to_interrupt(desk)
    if who is None:
        raise Refusal("Select who acts now.")
    desk.run(f"{who.label}’s acting now", partial(turns.act_now, who_id=who.id))


def _pick_member(desk: Desk, position: int) -> None:
    """The fallen keep their places, so that a key means the same member all fight."""
    slot = desk.scene.fight.active_slot
    if slot and position < len(slot.members) and not desk.scene.who(slot.members[position]).out:
        desk.run("who acts", partial(turns.pick_actor, who=slot.members[position]))


def _by_shortcut(desk: Desk, letter: str, missing: str) -> None:
    """The game's procedure for that key: its reminder if one is waiting, or else its form."""
    keys = [one.key for one in procedures(desk.rules).values() if one.shortcut == letter]
    if not keys:
        raise Refusal(f"{desk.rules.title} has no {missing}.")
    due = [one for one in desk.scene.reminders if one.request and one.request.procedure in keys]
    if due:
        settle_reminder(desk, due[0], act=True)
    else:
        desk.shell.open_procedure(keys[0], {})


def _first_reminder(desk: Desk, act: bool) -> None:
    if not desk.scene.reminders:
        raise Refusal("No reminder is waiting.")
    reminder = desk.scene.reminders[0]
    if act and _reveals(reminder):
        raise Refusal(f"That would show the players something. Press {REVEAL_KEY} if you mean it.")
    settle_reminder(desk, reminder, act)


def _reveals(reminder: Reminder) -> bool:
    return reminder.request is not None and reminder.request.procedure == REVEAL.key


def _reveal_attacker(desk: Desk) -> None:
    reminder = next(filter(_reveals, desk.scene.reminders), None)
    if reminder is None:
        raise Refusal(key_names("Nobody hidden has attacked. Shift+V shows the selection."))
    settle_reminder(desk, reminder, act=True)


def _change_last_roll(desk: Desk) -> None:
    given = amending.answers(desk)
    if not given:
        raise Refusal("The last action had no roll to change.")
    amending.ask_correction(desk, int(given[-1].key))


def _grouping(key: str, title: str) -> Command:
    return Command(
        f"grouping-{key}",
        f"Initiative: {title.lower()}",
        GROUPING_MENU,
        lambda desk: desk.run("the change of initiative", partial(initiative.regroup, grouping=key)),  # type: ignore[arg-type]
        words="mob funnel",
        checked=lambda desk: desk.world.settings.grouping == key,
    )


def _asks_for_dice(desk: Desk) -> bool:
    question = desk.workspace.question
    return desk.prompt is None and question is not None and question.kind == "roll"


def _under_way(desk: Desk) -> bool:
    return desk.scene.fight.round > 0


COMMANDS = [
    Command("next-turn", "Next turn", "Fight", _next_turn, ["N"], RUN, "start fight begin pass"),
    Command(
        "back",
        "Back one turn",
        "Fight",
        lambda desk: desk.run("back one turn", turns.back_one_turn),
        ["Shift+N"],
        RUN,
        "previous",
    ),
    Command(
        "next-round",
        "Next round",
        "Fight",
        lambda desk: desk.run("next round", turns.next_round),
        ["Ctrl+Shift+N"],
        RUN,
        "skip",
    ),
    Command(
        "wait", "Wait: keep the turn for later", "Fight", _wait, ["Y"], RUN, "delay ready hold overwatch"
    ),
    Command("wait-note", "Wait, with a note", "Fight", _wait_for, ["Shift+Y"], RUN, "delay ready hold"),
    Command(
        "act-now",
        "The selection acts now",
        "Fight",
        _act_now,
        ["O"],
        RUN,
        "interrupt out of order reaction readied",
    ),
    Command(
        "add", "Add a combatant", "Fight", _add, ["A"], RUN, "monster character paste", starts_group=True
    ),
    Command(
        "paste-in",
        "Paste stat lines into the fight",
        "Fight",
        _paste,
        ["Ctrl+V"],
        RUN,
    ),
    Command(
        "paste-hidden",
        "Paste stat lines into the fight, hidden",
        "Fight",
        lambda desk: add_pasted(desk, QApplication.clipboard().text(), hidden=True),
        ["Ctrl+Shift+V"],
        RUN,
    ),
    Command(
        "survivors",
        "Prisoners and the fled…",
        "Fight",
        lambda desk: desk.shell.show_dialog(SurvivorsDialog(desk)),
        layouts=RUN,
        words="captives surrendered escaped return",
    ),
    Command("initiative", "Roll initiative", "Fight", _initiative, ["I"], RUN, "order reroll"),
    *(_grouping(key, title) for key, title in GROUPINGS.items()),
    Command(
        "attack",
        "Attack",
        "Fight",
        partial(_attack, as_pack=False),
        ["T"],
        RUN,
        "hit shoot",
        starts_group=True,
    ),
    Command(
        "pack-attack",
        "The whole pack attacks",
        "Fight",
        partial(_attack, as_pack=True),
        ["P"],
        RUN,
        "group mob",
    ),
    Command(
        "power",
        "Use a power",
        "Fight",
        lambda desk: desk.shell.panel("turn", TurnPanel).use_power(),
        ["U"],
        RUN,
        "special ability breath medkit program reload",
    ),
    Command(
        "turn-form",
        "Change weapon, situation or action",
        "Fight",
        lambda desk: desk.shell.go_to("turn"),
        ["W"],
        RUN,
    ),
    Command(
        "check", "Save or check", "Fight", partial(_by_shortcut, letter="S", missing="checks"), ["S"], RUN
    ),
    Command(
        "morale", "Morale", "Fight", partial(_by_shortcut, letter="M", missing="morale checks"), ["M"], RUN
    ),
    Command("reminder", "Do the first reminder", "Fight", partial(_first_reminder, act=True), ["R"], RUN),
    Command(
        "reminder-reveal",
        "Show the players the hidden one who attacked",
        "Fight",
        _reveal_attacker,
        [REVEAL_KEY],
        RUN,
    ),
    Command(
        "dismiss", "Dismiss the first reminder", "Fight", partial(_first_reminder, act=False), ["X"], RUN
    ),
    Command(
        "roll-for-me",
        "Let the app roll this die",
        "Edit",
        lambda desk: desk.workspace.roll_for_me(),
        ["Space"],
        enabled=_asks_for_dice,
        starts_group=True,
    ),
    Command(
        "roll-the-rest",
        "Let the app roll the rest of this action",
        "Edit",
        lambda desk: desk.workspace.roll_the_rest(),
        ["Shift+Space"],
        enabled=_asks_for_dice,
    ),
    Command(
        "change-roll",
        "Change the last roll",
        "Edit",
        _change_last_roll,
        ["Backspace"],
        AT_THE_TABLE,
        "correct retype",
    ),
    Command("luck", "Burn Luck on this or the last roll", "Edit", amending.ask_luck, ["L"], AT_THE_TABLE),
    Command(
        "forecast-fight",
        "Forecast this fight",
        "Fight",
        lambda desk: desk.shell.go_to("forecast"),
        ["F"],
        RUN,
        "deadly odds simulate",
    ),
    Command(
        "pause-fight",
        "Set the fight aside",
        "Fight",
        lambda desk: desk.run("pausing the fight", fights.pause_fight),
        layouts=RUN,
        words="pause",
        enabled=_under_way,
        starts_group=True,
    ),
    Command(
        "end-fight",
        "End the fight",
        "Fight",
        lambda desk: desk.run("ending the fight", fights.end_fight),
        ["Shift+E"],
        RUN,
        "finish clear aftermath",
    ),
    *(
        Command(
            f"member-{number}",
            f"Member {number} of the mob acts",
            "",
            partial(_pick_member, position=number - 1),
            [str(number)],
            RUN,
            enabled=lambda desk: not desk.asking,
        )
        for number in range(1, 10)
    ),
]
