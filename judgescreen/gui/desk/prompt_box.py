"""The one place where questions appear, with the cursor in them."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QSizePolicy

from judgescreen.core.engine.procedure import Option
from judgescreen.core.engine.questions import Answer, Question, read_answer
from judgescreen.core.engine.rolls import explain
from judgescreen.errors import Refusal
from judgescreen.gui.desk import amending
from judgescreen.gui.desk.desk import Desk, Prompt
from judgescreen.gui.desk.roll_grid import RollGrid
from judgescreen.gui.widgets.basics import STRETCH, Button, Card, Text, column, row
from judgescreen.gui.widgets.chips import Chips
from judgescreen.gui.widgets.entry import Entry
from judgescreen.gui.widgets.flow import Flow
from judgescreen.gui.widgets.painter import Span, muted
from judgescreen.gui.widgets.theme import BODY, SMALL, font, px

CONTEXT_LINES = 3


class PromptBox(Card):
    """Shows the window's own prompt if there is one, or else the pending rule's question. Call `refresh`."""

    def __init__(self, desk: Desk) -> None:
        self.desk = desk
        self._shown: object = None
        self._option = ""
        self.words, self.note = Text(), Text()
        self.entry = Entry("Answer")
        self.entry.setFont(font(17))
        self.entry.passes = self._passes
        self.entry.returnPressed.connect(self._submit)
        self.entry.textEdited.connect(self._typed)
        self.choices = Chips("Choices", follows=False, large=True)
        self.choices.picked.connect(
            lambda key: self._guard(lambda: desk.workspace.answer(Answer(value=int(key))))
        )
        self.options = Chips("Options")
        self.options.picked.connect(self._pick_option)
        self.options.submitted.connect(self._submit)
        self.apply = Button("Apply", self._submit, key="Enter", look="primary")
        self.roll = Button("Roll for me", lambda: self._guard(desk.workspace.roll_for_me), key="Space")
        self.rest = Button("Roll the rest", lambda: self._guard(self._roll_the_rest), key="Shift+Space")
        self.luck = Button("Burn Luck", lambda: self._guard(self._ask_luck), key="L")
        self.cancel = Button("Cancel", self._cancel, look="quiet")
        self.verdicts: list[Button] = []
        self.grid, self.ticks = RollGrid(desk, self._guard), Chips("Who", follows=False, large=True)
        self.ticks.picked.connect(
            lambda key: self.ticks.set(self.ticks.options, {*self.ticks.chosen} ^ {key})
        )
        self.ticks.submitted.connect(self._submit)
        self.controls = Flow(self.entry, self.roll, self.rest, self.luck)
        # The card grows upwards from the foot of its panel, so that Apply is always in the same place.
        # Cancel keeps to the head, where a hand that goes on clicking Apply cannot meet it.
        head = row(self.words, column(self.cancel, STRETCH, spacing=0))
        foot = row(self.controls, self.choices, column(STRETCH, self.apply, spacing=0))
        super().__init__(
            column(head, self.grid, self.ticks, self.options, self.note, foot, spacing=4), "card", "accent"
        )
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Maximum)
        self.hide()

    def refresh(self) -> None:
        desk = self.desk
        asked = desk.prompt or desk.workspace.pending
        if asked is self._shown:
            return
        self._shown = asked
        if asked is None:
            if self.isAncestorOf(self.window().focusWidget()):
                desk.shell.go_home()
            self.hide()
            return
        self.entry.clear()
        self.note.set()
        if desk.prompt:
            self._show_prompt(desk.prompt)
        elif desk.workspace.question:
            self._show_question(desk.workspace.question)
        self.controls.arrange()
        self.show()
        self.take_cursor()

    def take_cursor(self) -> None:
        if not self.grid.isHidden():
            self.grid.take_cursor()
        else:
            next(one for one in (self.choices, self.ticks, self.entry) if not one.isHidden()).setFocus()

    def _show_prompt(self, prompt: Prompt) -> None:
        self.words.set(Span(prompt.title, BODY, True))
        self._show_controls(prompt.label, wide=not prompt.numeric, button=prompt.button)
        self.options.setVisible(len(prompt.options) > 1)
        self._pick_option(prompt.options[0].key if prompt.options else "")
        self.entry.setText(prompt.text)
        self.entry.selectAll()
        self._typed(prompt.text)

    def _show_question(self, question: Question) -> None:
        workspace = self.desk.workspace
        assert workspace.pending
        said = [line.text for line in workspace.pending.lines if line.kind != "turn"][-CONTEXT_LINES:]
        who = self.desk.scene.people.get(question.actor or 0)
        label = (
            question.label
            if who is None or who.label in question.label or " for " in question.label
            else f"{who.label}: {question.label}"
        )
        rolls = question.kind == "roll"
        if question.grid:
            label = f"{question.label}, {question.against}" if question.against else question.label
        elif rolls:
            label += f", {(question.dice + question.bonus).spaced}" + (
                f" against {question.against}" if question.against else ""
            )
        self.words.set(*(Span(line) for line in said), Span(label, 14, True), Span(question.detail))
        self._show_controls(
            question.label, wide=len(question.dice.sides) > 2 and question.wants != "total", question=question
        )
        self.options.hide()
        if question.kind == "choice":
            numbered = [Option(str(i), f"{i + 1} · {option}") for i, option in enumerate(question.options)]
            self.choices.set(numbered, [str(question.default)])
            self.choices.put_cursor(question.default)
        elif question.kind == "choices":
            self.ticks.set(
                [Option(str(at), one) for at, one in enumerate(question.options)], {*map(str, question.usual)}
            )
        elif question.grid:
            self.grid.show_rows(question.grid.first)
            self.note.set(
                muted(
                    ""
                    if question.against
                    else "Type each total, or a name and a total in any order: “vex 17”."
                )
            )
        elif rolls:
            sources = explain(question.modifiers)
            adds = (
                ""
                if not sources
                else f", with {sources}"
                if question.wants == "total"
                else f". The app adds {sources}"
            )
            self.note.set(muted(f"Type {question.wanted}{adds}."))
        elif question.kind == "number":
            self.entry.setText(str(question.default))
            self.entry.selectAll()

    def _show_controls(
        self, name: str, wide: bool, button: str = "Apply", question: Question | None = None
    ) -> None:
        kind, in_grid = question.kind if question else "", bool(question and question.grid)
        self.choices.setVisible(kind == "choice")
        self.controls.setVisible(kind != "choice")
        self.grid.setVisible(in_grid)
        self.ticks.setVisible(kind == "choices")
        self.entry.setVisible(not in_grid and kind != "choices")
        self.entry.setAccessibleName(name)
        self.entry.setFixedSize(px(340 if kind == "words" else 112 if wide else 72), px(28))
        self.apply.set_text(button)
        self.roll.setVisible(kind == "roll")
        self.rest.setVisible(kind == "roll")
        self.luck.setVisible(question is not None and question.luck and bool(self.desk.workspace.burnable()))
        # Someone who calls faces has no use for verdicts, bar where a verdict is not a face's to give.
        verdicts = question.verdicts if question and question.wants in ("total", "successes") else ()
        self.verdicts = [self._verdict_button(verdict) for verdict in verdicts]
        self.controls.set([self.entry, *self.verdicts, self.roll, self.rest, self.luck])

    def _verdict_button(self, verdict: str) -> Button:
        def give() -> None:
            self._guard(lambda: self.desk.workspace.answer(Answer(verdict=verdict)))

        return Button(verdict.capitalize(), give, key=verdict[0].upper())

    def _pick_option(self, key: str) -> None:
        self._option = key
        self.options.set(self.desk.prompt.options if self.desk.prompt else (), [key])

    def _passes(self, event: QKeyEvent) -> bool:
        """N, L and Space keep their meanings in a number field."""
        prompt, letter = self.desk.prompt, event.text().lower()
        if prompt:
            return prompt.numeric and letter == "n" and not any(c.isalpha() for c in self.entry.text())
        if (question := self.desk.workspace.question) and question.kind == "words":
            return False
        return letter in ("n", "l") or (event.key() == Qt.Key.Key_Space and not self.entry.text())

    def _typed(self, text: str) -> None:
        prompt, question = self.desk.prompt, self.desk.workspace.question
        if prompt:
            self.note.set(muted(prompt.typed(text) if prompt.typed else prompt.hint))
        elif question and any(verdict[0] == text.lower() for verdict in question.verdicts):
            self._submit()

    def _submit(self) -> None:
        desk, text = self.desk, self.entry.text()
        prompt, question = desk.prompt, desk.workspace.question
        if prompt:
            self._submit_prompt(prompt, text)
        elif question and question.grid:
            self._guard(self.grid.submit)
        elif question and question.kind == "choice":
            self.choices.press(self.choices.under_cursor)
        elif question and question.kind == "choices":
            self._guard(
                lambda: desk.workspace.answer(Answer(values=tuple(sorted(map(int, self.ticks.chosen)))))
            )
        elif question:
            self._guard(lambda: desk.workspace.answer(read_answer(question, text)))

    def _submit_prompt(self, prompt: Prompt, text: str) -> None:
        """It is closed beforehand, so that the window is drawn once for the answer and not again for that."""
        desk, option = self.desk, self._option
        desk.prompt = None
        self._guard(lambda: prompt.submit(text, option))
        if self._shown is prompt and self.entry.property("wrong"):
            desk.prompt = prompt
        elif self._shown is prompt:
            desk.ask(desk.prompt)

    def _ask_luck(self) -> None:
        if self.grid.isHidden():
            amending.ask_luck(self.desk)
        else:
            self.grid.ask_luck()

    def _roll_the_rest(self) -> None:
        if not self.grid.isHidden():
            self.grid.keep_typed()
        self.desk.workspace.roll_the_rest()

    def _guard(self, action: Callable[[], object]) -> None:
        """A refusal is shown here, beside what was typed."""
        try:
            action()
            self.entry.mark_wrong(False)
        except Refusal as refusal:
            self.note.set(Span(str(refusal), SMALL, False, "bad"))
            self.entry.mark_wrong(True)
            self.entry.selectAll()

    def _cancel(self) -> None:
        if self.desk.prompt:
            self.desk.ask(None)
        else:
            self.desk.workspace.cancel()
