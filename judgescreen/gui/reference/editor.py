"""Writing a table: a line of text for each row, with the result and its faults in view."""

from msgspec.structs import replace
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QBoxLayout, QDialog, QPlainTextEdit, QWidget

from judgescreen.core.engine.play import Play
from judgescreen.core.model.tables import Table
from judgescreen.core.model.words import plural
from judgescreen.core.prep.table_drafts import fitting_dice
from judgescreen.dice import parse
from judgescreen.errors import Refusal
from judgescreen.exchange.ranges import RANGE, span_of
from judgescreen.exchange.ranges import Span as Range
from judgescreen.gui.desk.desk import Desk
from judgescreen.gui.reference.table_rows import grid_rows
from judgescreen.gui.widgets.basics import Button, Card, Line, Text, column, row
from judgescreen.gui.widgets.entry import Entry, TypingTimer
from judgescreen.gui.widgets.grid import Grid, GridRow
from judgescreen.gui.widgets.painter import Span, muted
from judgescreen.gui.widgets.theme import BODY, SMALL, px
from judgescreen.reference import editing
from judgescreen.system import key_names

FAULTS_SHOWN = 4
_EXAMPLE = "1-3 Wire\n4 2d6 bullets\n5 A box holding [Salvage]\n6+ Something that bites"
_HELP = (
    "A row a line: its range (3, 4-6, 0 or less, 12+), then its text. A line with no range takes the next number. "
    "Dice in a row are rolled, and [Name] rolls on that table.",
    "A crit or fumble applies the effects in braces at the end of its line: "
    "{damage 1d6; prone, ref 12; dazed, 1d4 rounds; speed 10, healed; ability agility 1, permanent; drop}",
)
_DASHES = str.maketrans("−–—\t\xa0", "---  ")


def split_range(line: str) -> tuple[Range, str] | None:
    """Ranges are read just as in an imported table."""
    if line.startswith("any:"):
        return (None, None), line.removeprefix("any:")
    match = RANGE.match(line.translate(_DASHES))
    return (span_of(match), line[match.end() :]) if match else None


def _labelled(label: str, widget: QWidget) -> QBoxLayout:
    return column(Line(muted(label, 11.5)), widget, spacing=2)


class TableEditor(QDialog):
    """What is written is kept as it is typed, as one step to undo. Only Discard throws it away."""

    def __init__(self, desk: Desk, table: Table | None = None, copy: bool = False) -> None:
        super().__init__()
        self.desk, self._copy, self._settled = desk, copy, False
        table = table or Table(key="", name="")
        if table.origin == "house":
            table = replace(table, text="")
        if copy:
            table = replace(table, key="", name=f"{table.name} (copy)", topic="", words=(), game="")
        self.base = replace(table, origin="own", game=table.game or desk.rules.key)
        self.setWindowTitle("My table")
        self.name, self.dice, self.notes = Entry("Name", "Salvage"), Entry("Dice"), QPlainTextEdit(table.text)
        self.name.setMaxLength(200)
        self.name.setText(table.name)
        self.dice.setText(table.dice)
        self.lines = QPlainTextEdit(editing.write_rows(table))
        self.lines.setPlaceholderText(_EXAMPLE)
        self.notes.setFixedHeight(px(48))
        for name, box in (("Rows", self.lines), ("Notes", self.notes)):
            box.setAccessibleName(name)
            box.setTabChangesFocus(True)
        self.preview, self.verdict = Grid("The table as it will be"), Text(muted(" "))
        self._arrange()
        self._kept, self._key = self._typed(), self.base.key
        """What the campaign has of the typing, and under which key."""
        self._before = desk.world.library
        self._label, self._written = f"writing {table.name or 'a table'}", False
        self._timer = TypingTimer(self, lambda: desk.attempt(self._keep))
        for field in (self.name, self.dice, self.lines):
            field.textChanged.connect(self._review)
        for field in (self.name, self.dice, self.lines, self.notes):
            field.textChanged.connect(self._timer.typed)
        QShortcut(QKeySequence("Ctrl+Return"), self, self.accept)
        self._review()
        (self.lines if table.name else self.name).setFocus()

    def _arrange(self) -> None:
        top = row(_labelled("Name", self.name), _labelled("Dice", self.dice))
        top.setStretch(0, 3)
        top.setStretch(1, 1)
        writing = column(
            top,
            _labelled("Rows", self.lines),
            _labelled("Notes", self.notes),
            Text(*map(muted, _HELP)),
            spacing=8,
        )
        writing.setStretch(1, 1)
        halves = row(
            writing, column(Card(column(self.preview), "panel"), Card(column(self.verdict))), spacing=14
        )
        halves.setStretch(0, 3)
        halves.setStretch(1, 2)
        foot = row(
            Line(muted(key_names("It is saved as you type. Once this is closed, Ctrl+Z undoes all of it."))),
            Button("Done", self.accept, key="Ctrl+Enter", look="primary"),
            Button("Discard", self._discard, look="quiet"),
        )
        parts = column(halves, foot, spacing=10)
        parts.setContentsMargins(14, 12, 14, 12)
        self.setLayout(parts)
        self.resize(px(1000), px(620))

    def _typed(self) -> tuple[str, ...]:
        return self.name.text(), self.dice.text(), self.lines.toPlainText(), self.notes.toPlainText()

    def _draft(self) -> tuple[Table, list[str]]:
        world = self.desk.world
        name, typed_dice, lines, notes = (text.strip() for text in self._typed())
        rows, complaints = editing.read_rows(world, lines, split_range)
        # A table that is only looked up, such as experience, stays so.
        dice = fitting_dice(rows) if rows and (self.base.dice or not self.base.rows) else ""
        self.dice.setPlaceholderText(dice or "To fit the rows")
        try:
            dice = str(parse(typed_dice)) if typed_dice and rows else dice
        except Refusal as refusal:
            complaints.insert(0, f"{refusal} Until then it rolls {dice}.")
        name = " ".join(name.split()) or "My table"
        key = self.base.key or editing.new_key(world, name, ours=self._key)
        return replace(self.base, key=key, name=name, dice=dice, text=notes, rows=rows), complaints

    def _review(self) -> None:
        try:
            table, faults = self._draft()
        except Refusal as refusal:
            self.verdict.set(Span(str(refusal), BODY, False, "bad"))
            return
        faults += editing.faults(self.desk.world, table)
        rows = grid_rows(replace(table, text=""))
        self.preview.set(
            (), rows or [GridRow((muted("The rows appear here as you type them.", BODY),), False)]
        )
        more = [muted(f"and {len(faults) - FAULTS_SHOWN} more")] if len(faults) > FAULTS_SHOWN else []
        if faults:
            self.verdict.set(*(Span(fault, SMALL, False, "bad") for fault in faults[:FAULTS_SHOWN]), *more)
        elif rows:
            self.verdict.set(
                Span(f"✓ {plural(len(rows), 'row')}, with no gap or overlap", SMALL, False, "good")
            )
        else:
            self.verdict.set(muted("With notes and no rows, it is a rule card."))

    def _discard(self) -> None:
        self._timer.stop()
        self._settled = True
        if self._written:
            self.desk.type_into(self._label, self._put_back)
        self.reject()

    def _put_back(self, play: Play) -> None:
        if earlier := next((one for one in self._before.tables if one.key == self._key), None):
            editing.keep_table(play, earlier)
        else:
            editing.drop_table(play, self._key)
        if self._key in self._before.settings.read_from_book:
            settings = replace(play.settings, read_from_book=self._before.settings.read_from_book)
            play.library = replace(play.library, settings=settings)

    def done(self, result: int) -> None:
        self._timer.stop()
        accepted = result == QDialog.DialogCode.Accepted
        if not self._settled and not self.desk.attempt(lambda: self._keep(accepted and self._copy)):
            return
        if accepted and self._written and not self._settled:
            self.desk.shell.open_table(self._key)
        self._settled = True
        super().done(result)

    def _keep(self, always: bool = False) -> None:
        typed, old_key = self._typed(), self._key
        if typed == self._kept and not always:
            return
        table, _ = self._draft()

        def keep(play: Play) -> None:
            # A new table's key follows its name for as long as it is being written.
            if old_key and old_key != table.key:
                editing.drop_table(play, old_key)
            editing.keep_table(play, table)

        self.desk.workspace.run(self._label, keep, continues=self._written)
        self._kept, self._key, self._written = typed, table.key, True
