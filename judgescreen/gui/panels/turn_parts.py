"""The smaller parts of the Turn panel. Each redraws itself only when what it shows has changed."""

from functools import partial

from PySide6.QtWidgets import QWidget

from judgescreen import procedures
from judgescreen.core import fights, roster
from judgescreen.core.clock import plural
from judgescreen.core.combatant import Combatant
from judgescreen.core.forms import Option
from judgescreen.core.initiative import unrolled
from judgescreen.core.scene import Reminder
from judgescreen.gui import amending
from judgescreen.gui.desk import Desk
from judgescreen.gui.theme import BODY, SMALL
from judgescreen.gui.widgets.basics import Button, Card, Line, Text, clear_layout, column, row
from judgescreen.gui.widgets.chips import Chips
from judgescreen.gui.widgets.flow import Flow
from judgescreen.gui.widgets.ink import Span, muted

REMINDERS_SHOWN = 4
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
    label = reminder.title.lower() if act else "dismissing a reminder"
    desk.run(label, lambda play: procedures.settle_reminder(play, reminder.id, act))


class Reminders(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk
        self._shown: list[Reminder] = []
        self._cards = column()
        self.setLayout(self._cards)
        self.hide()

    def refresh(self) -> None:
        pending = self.desk.workspace.pending
        waiting = [
            one
            for one in self.desk.scene.reminders
            if not (pending and one.asks and pending.label == one.title)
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
        parts = row(Text(Span(reminder.title, BODY, True, "accent_text"), Span(reminder.text, SMALL)))
        if reminder.request:
            key = procedures.procedures(self.desk.rules).get(reminder.request.procedure)
            act = partial(settle_reminder, self.desk, reminder, True)
            parts.addWidget(
                Button(reminder.button or "Roll", act, key=(key and key.shortcut) or ("R" if first else ""))
            )
        parts.addWidget(Button("Dismiss", partial(settle_reminder, self.desk, reminder, False), look="quiet"))
        card = Card(parts)
        parts.setContentsMargins(12, 5, 8, 5)
        return card


class Specials(Card):
    """The special abilities and notes of whoever acts and of the target. A check in them is a button."""

    def __init__(self, desk: Desk) -> None:
        self.desk = desk
        self.words, self.checks = Text(), Flow()
        self._shown: list[tuple[str, str]] = []
        super().__init__(column(self.words, self.checks, spacing=4))
        self.hide()

    def _notes(self, who: Combatant) -> str:
        return "\n".join(filter(None, (self.desk.rules.specials(who).strip(), who.notes.strip())))[:1500]

    def refresh(self) -> None:
        desk = self.desk
        people = [who for who in (desk.scene.actor, *desk.aimed_at()[:1]) if who]
        notes = [(who.label, text) for who in people if (text := self._notes(who))]
        if notes == self._shown:
            return
        self._shown = notes
        self.words.set(*(Span(f"{name}: {text}", SMALL) for name, text in notes))
        checks = {
            words: (key, picks) for _, text in notes for words, key, picks in desk.rules.checks_in(text)
        }
        self.checks.set(
            [Button(words, partial(desk.window.open_procedure, *rest)) for words, rest in checks.items()]
        )
        self.checks.setVisible(bool(checks))
        self.setVisible(bool(notes))


class LastAction(QWidget):
    """What just happened, and its dice: clicking one changes it."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk
        self.words = Text()
        self.dice = Chips("Change a roll", follows=False)
        self.dice.picked.connect(lambda key: amending.ask_correction(desk, int(key)))
        layout = column(self.words, self.dice, spacing=4)
        layout.setContentsMargins(2, 2, 0, 0)
        self.setLayout(layout)

    def refresh(self) -> None:
        workspace = self.desk.workspace
        lines = workspace.last.lines if workspace.last and not workspace.pending else ()
        said = [line for line in lines if line.kind not in ("turn", "heading")]
        earlier = (
            [muted(f"{plural(len(said) - LINES_SHOWN, 'earlier line')} in the log")]
            if len(said) > LINES_SHOWN
            else []
        )
        self.words.set(
            *earlier, *(Span(line.text, BODY, False, LINE_COLOURS[line.kind]) for line in said[-LINES_SHOWN:])
        )
        self.dice.set(amending.answers(self.desk))
        self.dice.setVisible(bool(self.dice.options))


class BetweenFights(QWidget):
    """Before round 1: the aftermath of the last fight, and the steps to the next."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk
        self.words = Text()
        self.surprise = Chips("Surprised", follows=False)
        self.surprise.picked.connect(self._toggle_surprise)
        self.buttons = Flow()
        self._buttons: object = None
        self.setLayout(column(self.words, self.surprise, self.buttons, spacing=8))

    def _has_foes(self) -> bool:
        return any(not who.friendly for who in self.desk.scene.fighters)

    def title(self) -> str:
        scene = self.desk.scene
        if scene.fight.round:
            return "Nobody can act"
        if self._has_foes():
            return scene.fight.name or "Ready to fight"
        return "After the fight" if scene.aftermath else "Between fights"

    def refresh(self) -> None:
        scene = self.desk.scene
        self.setVisible(scene.actor is None)
        if scene.actor:
            return
        self.words.set(*self._advice())
        self.surprise.setVisible(self._has_foes() and not scene.fight.round)
        sides = {
            "party": "The party is surprised",
            "foes": "The foes are surprised",
            "selection": "The selection is",
        }
        options = [
            Option(key, label, "They skip round 1") for key, label in sides.items() if self._those(key)
        ]
        self.surprise.set(options, [one.key for one in options if self._surprised(one.key)])
        self._show_buttons()

    def _advice(self) -> list[Span]:
        scene = self.desk.scene
        if scene.fight.round:
            return [muted("N lets another round go by. Or end the fight.", BODY)]
        if self._has_foes():
            return [
                muted(
                    "Tick who is surprised, then roll initiative. The players see the foes once round 1 starts.",
                    BODY,
                )
            ]
        advice = []
        if after := scene.aftermath:
            beaten = f" Defeated: {', '.join(after.defeated)}." if after.defeated else ""
            advice.append(Span(f"{after.name or 'The fight'} took {plural(after.rounds, 'round')}.{beaten}"))
            advice += [Span(f"{what}: {count}") for what, count in after.tallies.items() if count]
        marching = [who.label for who in scene.fighters if who.state == "up"]
        if len(marching) > 1:
            advice.append(
                Span(f"In front: {marching[0]}. At the rear: {marching[-1]}. Drag to change the order.")
            )
        first = "Press A to add foes" if scene.party else "Press A to add the party and its foes"
        return [*advice, muted(f"{first}, or run an encounter from Prep (F6).", BODY)]

    def _show_buttons(self) -> None:
        desk, scene = self.desk, self.desk.scene
        state = (
            scene.fight.round,
            self._has_foes(),
            bool(unrolled(desk.stage)),
            [(f.name, f.round) for f in scene.paused],
        )
        if state == self._buttons:
            return
        self._buttons, button = state, desk.window.commands.button
        if scene.fight.round:
            buttons = [button("end-fight")]
        elif self._has_foes():
            rolled = not state[2]
            buttons = [
                button("initiative", primary=not rolled),
                button("next-turn", "Start round 1", primary=rolled),
            ]
        else:
            buttons = [button("add")]
        for index, fight in enumerate(scene.paused):
            resume = partial(desk.run, "resuming a fight", partial(fights.resume_fight, index=index))
            buttons.append(
                Button(f"Resume {fight.name or 'the paused fight'}, round {fight.round}", resume, icon="play")
            )
        self.buttons.set(buttons)

    def _those(self, key: str) -> list[int]:
        fighters = self.desk.scene.fighters
        if key == "selection":
            return [who.id for who in fighters if who.id in self.desk.selection]
        return [who.id for who in fighters if who.friendly == (key == "party")]

    def _surprised(self, key: str) -> bool:
        return all(self.desk.scene.fight.seats[who].surprised for who in self._those(key))

    def _toggle_surprise(self, key: str) -> None:
        ids, surprised = self._those(key), not self._surprised(key)
        self.desk.run("who is surprised", lambda play: roster.set_surprised(play, ids, surprised))
