"""The Conditions panel: every condition with its effect in view, and the clocks above them all."""

from functools import partial

from judgescreen.core.engine.play import Play
from judgescreen.core.fight.common_procedures import EDIT_CONDITION
from judgescreen.core.fight.condition_entry import (
    DURATION_HELP,
    ConditionEntry,
    apply_condition,
    match_conditions,
    read_condition,
)
from judgescreen.core.fight.conditions import cure
from judgescreen.core.model.combatant import ConditionKind, Pick, Request
from judgescreen.core.model.words import plural
from judgescreen.errors import Refusal
from judgescreen.gui.desk.desk import Desk
from judgescreen.gui.desk.panel import Panel
from judgescreen.gui.fight.condition_cards import ConditionCards
from judgescreen.gui.widgets.basics import STRETCH, Button, Line, Text, column, holder, row, scrolling
from judgescreen.gui.widgets.fields import FieldGrid
from judgescreen.gui.widgets.painter import Span, muted
from judgescreen.gui.widgets.suggest import SuggestBox, Suggestion


class ConditionsPanel(Panel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.cards = ConditionCards(desk)
        self.cards.opened.connect(self.edit)
        self.empty = Text()
        self.box = SuggestBox("Add a condition", "Add a condition to the selection", "C", self._suggest)
        self.box.taken.connect(desk.shell.go_home)
        self._editing: Request | None = None
        self._edited_in: int | None = None
        """Whose turn it was: the editor closes when that ends, so that it never hides a clock for long."""
        self.title, self.grid = Line(), FieldGrid()
        self.grid.picked.connect(self._pick)
        self.grid.submitted.connect(self._apply)
        buttons = row(
            Button("Apply", self._apply, key="Enter", look="primary"),
            Button("Close", self._close, look="quiet"),
            STRETCH,
        )
        self.editor = holder(column(self.title, self.grid, buttons))
        self.area = scrolling(column(self.editor, self.empty, self.cards, STRETCH))
        self.fill(column(self.area, self.box))
        self.setFocusProxy(self.box)

    def refresh(self) -> None:
        self.cards.refresh()
        advice = muted(
            "No conditions. Select someone, press C and type a few letters, with a duration if you like: “dazed 2”.",
            13,
        )
        self.empty.set(*([] if self.cards.cards else [advice]))
        self._show_editor()

    def take_cursor(self) -> None:
        self.box.setFocus()
        self.box.offer()

    def caption(self) -> str:
        clocks = sum(card.clock for card in self.cards.cards)
        return plural(clocks, "clock") if clocks > 1 else ""

    # Adding

    def _suggest(self, text: str) -> list[Suggestion]:
        desk = self.desk
        desk.need_selection()
        entry = read_condition(desk.world, text)
        lasting = entry.lasting.words if entry.lasting.kind != "open" else ""
        lasting = " · ".join(filter(None, (lasting, "secret" * entry.hidden)))
        found = []
        for kind in match_conditions(desk.world, entry.name):
            add = Suggestion(kind.name, kind.in_full, partial(self._add, entry, kind), lasting)
            end = Suggestion(f"End {kind.name}", f"on {desk.selection_name}", partial(self._end, kind))
            has_it = all(who.has(kind.key) for who in desk.selected)
            found += [add, end] if has_it else [add]
        if entry.name:
            hint = f"Your own condition. Durations: {DURATION_HELP}"
            found.append(Suggestion(f"“{entry.name}”", hint, partial(self._add, entry, None), lasting))
        return found

    def _add(self, entry: ConditionEntry, kind: ConditionKind | None) -> bool:
        desk, ids = self.desk, list(self.desk.selection)
        label = f"{kind.name if kind else entry.name} on {desk.selection_name}"
        if not desk.run(label, lambda play: apply_condition(play, ids, entry, kind)):
            return False
        # One with no figures of its own, such as Poisoned, wants the Judge's. The cursor stays for the fight.
        who = desk.scene.people.get(ids[0])
        doses = [one.id for one in (who.conditions if who else ()) if kind is None or one.key == kind.key]
        if doses and not desk.asking and (kind is None or (kind.asks and not kind.damage)):
            self.edit(ids[0], max(doses), focus=False)
        return True

    def _end(self, kind: ConditionKind) -> bool:
        ids = list(self.desk.selection)

        def end(play: Play) -> None:
            for who in ids:
                cure(play, play.scene.who(who), kind.key)

        return self.desk.run(f"ending {kind.name}", end)

    # Changing

    def edit(self, who: int, condition: int, focus: bool = True) -> None:
        self._editing = Request(EDIT_CONDITION.key, None, (who,), {"condition": condition})
        self._edited_in = self.desk.scene.fight.actor
        self._show_editor()
        self.area.verticalScrollBar().setValue(0)
        if focus:
            self.grid.focus_first()

    def _show_editor(self) -> None:
        try:
            if self._editing and self._edited_in == self.desk.scene.fight.actor:
                filled = EDIT_CONDITION.fill(self.desk.world, self._editing)
                name = next(
                    one.name for one in filled.target.conditions if one.id == filled.number("condition")
                )
                self.title.set(Span(filled.target.label, bold=True), Span(f" · {name}"))
                self.grid.set(filled.fields, filled.picks)
            else:
                self._editing = None
        except Refusal:
            self._editing = None
        self.editor.setVisible(self._editing is not None)

    def _pick(self, key: str, pick: Pick) -> None:
        if self._editing:
            self._editing.picks[key] = pick
            self._show_editor()

    def _apply(self) -> None:
        if self._editing and self.desk.perform(self._editing):
            self._close()

    def _close(self) -> None:
        self._editing = None
        if not self.desk.asking:
            self.desk.shell.go_home()
        self._show_editor()
