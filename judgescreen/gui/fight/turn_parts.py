"""The smaller parts of the Turn panel. Each redraws itself only when what it shows has changed."""

from functools import partial

from PySide6.QtWidgets import QSizePolicy, QWidget

from judgescreen import procedures
from judgescreen.core.fight.common_procedures import REVEAL
from judgescreen.core.model.library import LogLine
from judgescreen.core.model.scene import Reminder
from judgescreen.core.model.words import plural
from judgescreen.gui.desk import amending
from judgescreen.gui.desk.desk import Desk
from judgescreen.gui.widgets.basics import Button, Card, Line, Text, clear_layout, column, holder, row
from judgescreen.gui.widgets.chips import Chips
from judgescreen.gui.widgets.painter import Span, muted
from judgescreen.gui.widgets.theme import BODY

REVEAL_KEY = "Shift+H"
REMINDERS_SHOWN = 3
LINES_SHOWN = 5
LINE_COLOURS = {
    "plain": "text",
    "heading": "accent_text",
    "turn": "muted",
    "good": "good",
    "bad": "bad",
    "secret": "muted",
}


def settle_reminder(desk: Desk, reminder: Reminder, act: bool) -> None:
    label = reminder.title.lower().removesuffix(" due") if act else "dismissing a reminder"
    desk.run(label, procedures.SettleReminder(reminder.id, act))


class Reminders(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk
        self._shown: list[Reminder] = []
        self._cards = column(spacing=3)
        self.setLayout(self._cards)
        self.hide()

    def refresh(self) -> None:
        pending = self.desk.workspace.pending
        waiting = [
            one
            for one in self.desk.scene.reminders
            if not (pending and one.asks and pending.rule == procedures.SettleReminder(one.id))
        ]
        if waiting == self._shown:
            return
        self._shown = waiting
        clear_layout(self._cards)
        for index, reminder in enumerate(waiting[:REMINDERS_SHOWN]):
            self._cards.addWidget(self._card(reminder, first=not index))
        if len(waiting) > REMINDERS_SHOWN:
            self._cards.addWidget(Line(muted(f"and {len(waiting) - REMINDERS_SHOWN} more")))
        self.setVisible(bool(waiting))

    def _card(self, reminder: Reminder, first: bool) -> Card:
        parts = row(
            Line(Span(reminder.title, BODY, True, "accent_text"), hugs=True), Text(Span(reminder.text))
        )
        if reminder.request:
            procedure = procedures.procedures(self.desk.rules).get(reminder.request.procedure)
            key = (procedure and procedure.shortcut) or ("R" if first else "")
            if procedure is REVEAL:
                key = REVEAL_KEY if first else ""
            parts.addWidget(
                Button(
                    reminder.button or "Roll", partial(settle_reminder, self.desk, reminder, True), key=key
                )
            )
        parts.addWidget(Button("Dismiss", partial(settle_reminder, self.desk, reminder, False), look="quiet"))
        card = Card(parts)
        parts.setContentsMargins(12, 3, 6, 3)
        return card


class Nudge(Card):
    """The obvious next step, when there is one: ending a fight that is won, or mending a death."""

    def __init__(self, desk: Desk) -> None:
        self.desk = desk
        self.words = Line()
        self.buttons = {key: desk.shell.commands.button(key) for key in ("end-fight", "revive")}
        inside = row(self.words, *self.buttons.values())
        super().__init__(inside)
        inside.setContentsMargins(12, 3, 6, 3)
        self.hide()

    def refresh(self) -> None:
        desk, fight = self.desk, self.desk.scene.fight
        foes = [who for who in desk.scene.fighters if who.side == "foe"] if fight.actor else []
        key, words = "", ""
        if foes and not fight.reinforcements and all(who.state != "up" for who in foes):
            key, words = "end-fight", "No foe is standing."
        elif len(desk.selected) == 1 and desk.selected[0].pc and desk.selected[0].state == "dead":
            key, words = "revive", f"{desk.selection_name} is dead."
        self.setVisible(bool(key))
        self.words.set(Span(words))
        for one, button in self.buttons.items():
            button.setVisible(one == key)


def _most_telling(lines: list[LogLine]) -> list[LogLine]:
    """When a whole party has rolled, what went badly matters more than what came last."""
    if len(lines) <= LINES_SHOWN + 1:
        return lines
    ranked = sorted(
        range(len(lines)),
        key=lambda i: (i == len(lines) - 1, lines[i].kind == "bad", lines[i].kind == "good", i),
        reverse=True,
    )
    return [lines[index] for index in sorted(ranked[:LINES_SHOWN])]


class LastAction(Card):
    """What just happened, and its dice: clicking one changes it."""

    def __init__(self, desk: Desk) -> None:
        self.desk = desk
        self.words = Text()
        self.dice = Chips("Change a roll", follows=False)
        self.dice.picked.connect(lambda key: amending.ask_correction(desk, int(key)))
        self.amend = holder(row(Line(muted("Change"), hugs=True), self.dice))
        layout = column(self.words, self.amend, spacing=4)
        super().__init__(layout, "panel", "line")
        layout.setContentsMargins(12, 5, 12, 6)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Maximum)

    def refresh(self) -> None:
        workspace = self.desk.workspace
        lines = workspace.last.lines if workspace.last and not self.desk.asking else ()
        said = [line for line in lines if line.kind not in ("turn", "heading")]
        shown = _most_telling(said)
        rest = (
            [muted(f"{plural(len(said) - len(shown), 'more line')} in the log")]
            if len(shown) < len(said)
            else []
        )
        self.words.set(*rest, *(Span(line.text, BODY, False, LINE_COLOURS[line.kind]) for line in shown))
        self.dice.set(amending.answers(self.desk))
        self.amend.setVisible(bool(self.dice.options))
        self.setVisible(bool(said or (self.dice.options and not self.desk.prompt)))
