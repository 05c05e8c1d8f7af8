"""The one preview that every import goes through."""

import re
from bisect import bisect_right
from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from time import monotonic
from typing import cast

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QKeyEvent, QTextCursor
from PySide6.QtWidgets import QBoxLayout, QPlainTextEdit

from judgescreen.core.engine.play import Play
from judgescreen.core.engine.procedure import Option
from judgescreen.core.model.tables import Table
from judgescreen.core.model.words import plural
from judgescreen.exchange import adventure_file, merge
from judgescreen.exchange.records import Problem, Record
from judgescreen.gui.desk.desk import Desk
from judgescreen.gui.desk.dialogs import Dialog
from judgescreen.gui.desk.open_encounter import open_adventure, show_adventure, show_encounter
from judgescreen.gui.desk.pictures import take_bytes
from judgescreen.gui.exchange.import_detail import DUPLICATE, ImportDetail
from judgescreen.gui.exchange.import_reading import Reading
from judgescreen.gui.exchange.import_rooms import RoomDetail, contents
from judgescreen.gui.widgets.basics import ENTER_KEYS, STRETCH, Button, Line, Text, column, holder, row
from judgescreen.gui.widgets.chips import Chips
from judgescreen.gui.widgets.entry import Entry
from judgescreen.gui.widgets.long_list import ListRow, LongList
from judgescreen.gui.widgets.painter import Span, muted
from judgescreen.gui.widgets.theme import BODY, SMALL, px
from judgescreen.system import key_names

_STRIPES = {"creature": "foe", "character": "party", "table": "neutral", "adventure": "select", "room": ""}
_AS_ENCOUNTER = [Option("encounter", "Also make them an encounter")]
_EXAMPLE = "A stat line can be as short as “Grub: AC 12; hp 7”, and a table's row as “1-3 Nothing happens”."


def _where(problem: Problem) -> str:
    return f"Line {problem.line}" if problem.line else "The file"


class ImportPreview(Dialog):
    def __init__(self, desk: Desk, source: str | Path, as_characters: bool = False) -> None:
        super().__init__(desk, "Import")
        self.as_characters = as_characters
        self.origin = source.name if isinstance(source, Path) else "pasted text"
        self.items: list[merge.Item] = []
        self.problems: list[Problem] = []
        self._doubts: dict[int, list[str]] = {}
        self._pictures: dict[str, str] = {}
        self._corrections, self._text_mended = 0, False
        """What would be lost by closing: changes to this reading's items, and to the text that was read."""
        self.heading, self.status = Line(), Text()
        self.mend = Button("Edit the text", self._toggle_text, icon="pen")
        self.text = QPlainTextEdit()
        self.text.setAccessibleName("The text to import")
        self.text.setTabChangesFocus(True)
        self.found = holder(self._lists())
        self.doubtful = LongList("Doubtful lines", self._describe_problem)
        self.doubtful.chosen.connect(self._go_to_problem)
        self.as_encounter = Chips("Encounter", follows=False, large=True)
        self.as_encounter.set(_AS_ENCOUNTER)
        self.as_encounter.setFixedWidth(self.as_encounter.sizeHint().width() + px(2))
        self.as_encounter.picked.connect(self._toggle_encounter)
        self.name = Entry("Name of the encounter", "Its name")
        self.name.setFixedWidth(px(220))
        self.name.returnPressed.connect(self._go)
        self.name.hide()
        self.go = Button("Import", self._go, key="Ctrl+Enter", look="primary")
        foot = row(self.as_encounter, self.name, STRETCH, self.go, self.cancel)
        self.room = holder(column(STRETCH))
        middle = (self.found, self.text, self.room, self.doubtful)
        parts = column(row(self.heading, self.mend), self.status, *middle, self.complaint, foot, spacing=8)
        self.fill(parts, 1040, 720)
        self._poll = QTimer(self, interval=100)
        self._poll.timeout.connect(self._wait)
        self.finished.connect(self._stop)
        self._start(source)

    def _lists(self) -> QBoxLayout:
        self.long_list = LongList("What was understood", self._describe)
        self.long_list.setFixedWidth(px(360))
        self.long_list.chosen.connect(self._show_selected)
        self.long_list.entered.connect(self._go)
        self.detail = ImportDetail(self, self._corrected)
        self.room_detail = RoomDetail(self, self._corrected, self._recut)
        self.every = Chips("All duplicates", follows=False)
        self.every.set(DUPLICATE)
        self.every.picked.connect(self._settle_duplicates)
        self.duplicates = holder(row(Line(muted("All duplicates"), hugs=True), self.every))
        self.duplicates.setFixedWidth(px(360))
        return row(column(self.long_list, self.duplicates), self.detail, self.room_detail, spacing=14)

    # Reading

    def _start(self, source: str | Path) -> None:
        self.reading, self._started = Reading(self.desk.world, source, self.as_characters), monotonic()
        for part in (self.found, self.text, self.doubtful, self.mend, self.as_encounter):
            part.hide()
        self.room.show()
        self.go.setEnabled(False)
        self.heading.set(Span(f"Reading {self.origin}…", 18, True))
        self.destroyed.connect(self.reading.cancel)
        self.reading.start()
        self._poll.start()
        self._wait()

    def _stop(self) -> None:
        self._poll.stop()
        self.reading.cancel()

    def _wait(self) -> None:
        if self.reading.done:
            self._poll.stop()
            self._show_reading()
        else:
            size, seconds = self.reading.size / 2**20, monotonic() - self._started
            extent = "Page {} of {}".format(*self.reading.pages) if self.reading.pages else f"{size:.1f} MB"
            self.status.set(muted(f"{extent}, {seconds:.0f} s so far. You can go on working.", BODY))

    def _show_reading(self) -> None:
        reading = self.reading
        self.doubtful.show_keys(())
        self.problems, self.room_detail.source = reading.problems, reading.source_text
        for item in reading.items:
            if item.kind == "adventure" and not reading.is_pack:
                item.twin = open_adventure(self.desk).id or None
        self._list(reading.items)
        self.doubtful.show_keys(range(len(self.problems)))
        self.doubtful.setFixedHeight(px(29) * min(len(self.problems), 3) + px(12) * (len(self.problems) > 3))
        self.doubtful.setVisible(bool(self.problems))
        self.status.set(
            Span(reading.refusal, BODY, False, "bad"),
            muted("" if self.items or reading.refusal else _EXAMPLE, BODY),
        )
        self.mend.setVisible(reading.text is not None)
        if self.text.toPlainText() != (reading.text or ""):
            self.text.setPlainText(reading.text or "")
        self.text.document().setModified(False)
        self._show_text(not self.items and reading.text is not None)
        if self.items:
            self.long_list.select([0])
            self._show_selected()

    def _list(self, items: list[merge.Item]) -> None:
        self.long_list.show_keys(())
        self.items, self._doubts = sorted(items, key=lambda item: item.line), defaultdict(list)
        for problem in self.problems:
            self._doubts[self._item_at(problem.line)].append(f"{_where(problem)}: {problem.message}")
        self.long_list.show_keys(range(len(self.items)))
        doubts = f" · {plural(len(self.problems), 'doubt')}, listed below" * bool(self.problems)
        title = merge.counted(self.items) or "Nothing to import"
        self.heading.set(Span(title, 18, True), muted(f"   from {self.origin}{doubts}", BODY))

    def _recut(self, items: list[merge.Item], chosen: merge.Item) -> None:
        self._list(items)
        self.long_list.select([self.items.index(chosen)])
        self._show_selected()
        self._corrected()

    def _show_text(self, mending: bool) -> None:
        self.text.setVisible(mending)
        self.found.setVisible(bool(self.items) and not mending)
        self.room.setVisible(not self.items and not mending)
        self.mend.set_text("Read it again" if mending else "Edit the text")
        self.mend.updateGeometry()
        (self.text if mending else self.long_list).setFocus()
        self._recount()

    def _toggle_text(self) -> None:
        if not self.text.document().isModified():
            self._show_text(self.text.isHidden() or not self.items)
        elif not self._corrections or self._warned("Reading it again would drop your other corrections."):
            self._corrections, self._text_mended = 0, True
            self._start(self.text.toPlainText())

    # The lists

    def _item_at(self, line: int) -> int:
        return bisect_right(self.items, line, key=lambda item: item.line) - 1 if line else 0

    def _describe(self, index: int) -> ListRow:
        item = self.items[index]
        if isinstance(item.thing, Table):
            facts = [item.thing.dice, plural(len(item.thing.rows), "row")]
        elif not isinstance(item.thing, Record):
            facts = [] if item.kind == "creature" else [contents(item, self.items)]
        else:
            texts = self.detail.formats.reader.field_texts(item.thing)
            labels = {"count": "×", "level": "Level", "ac": "AC", "hp": "hp"}
            facts = [f"{label} {texts[key]}" for key, label in labels.items() if texts[key]]
        plain = item.twin is None and item.action == "add"
        action = "New" if plain else next(one.label for one in DUPLICATE if one.key == item.action)
        if item.kind == "adventure" and item.action != "skip":
            plain, action = True, "New" if item.action == "add" else "Added"
        doubt = index in self._doubts or any(one.doubtful for one in merge.guesses(self.detail.formats, item))
        note = Span(
            "Check" if doubt and plain else "Check · " * doubt + action,
            SMALL,
            False,
            "accent_text" if doubt else "muted",
        )
        detail = " · ".join(filter(None, facts))
        title = getattr(item.thing, "title", "      " * bool(item.room) + item.thing.name)
        return ListRow(title, detail, note, _STRIPES[item.kind], faint=item.action == "skip")

    def _describe_problem(self, index: int) -> ListRow:
        return ListRow(_where(self.problems[index]), self.problems[index].message, stripe="accent")

    def _show_selected(self) -> None:
        for index in self.long_list.selected[:1]:
            item, doubts = self.items[index], self._doubts.get(index, ())
            is_page = item.kind in ("adventure", "room")
            self.detail.setVisible(not is_page)
            self.room_detail.setVisible(is_page)
            if is_page:
                self.room_detail.show_item(item, self.items, doubts)
            else:
                self.detail.show_item(item, doubts)

    def _go_to_problem(self) -> None:
        for index in self.doubtful.selected[:1]:
            line = self.problems[index].line
            self.long_list.select([max(self._item_at(line), 0)])
            self._show_selected()
            if (block := self.text.document().findBlockByNumber(line - 1)).isValid():
                cursor = QTextCursor(block)
                cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor)
                self.text.setTextCursor(cursor)

    def _settle_duplicates(self, action: str) -> None:
        for item in self.items:
            if item.twin is not None and item.twin not in self.detail.house and item.kind != "adventure":
                item.action = cast(merge.Action, action)
        self._show_selected()
        self._corrected()

    def _toggle_encounter(self) -> None:
        wanted = not self.as_encounter.chosen
        self.as_encounter.set(_AS_ENCOUNTER, ["encounter"] * wanted)
        self._recount()
        if wanted:
            first = next(item.thing.name for item in self.items if item.kind == "creature")
            self.name.setText(self.name.text() or first)
            self.name.setFocus()
            self.name.selectAll()

    def _recount(self) -> None:
        kinds = {item.kind for item in self.items}
        creatures = self.text.isHidden() and "creature" in kinds and "adventure" not in kinds
        self.as_encounter.setVisible(creatures)
        self.name.setVisible(creatures and bool(self.as_encounter.chosen))
        self.duplicates.setVisible(
            sum(item.twin is not None and item.kind != "adventure" for item in self.items) > 1
        )
        self.go.setEnabled(bool(self.items) and self.text.isHidden())
        self.long_list.viewport().update()

    # Corrections

    def _corrected(self) -> None:
        self._corrections += 1
        self._recount()

    def _warned(self, loss: str) -> bool:
        """Whether the Judge has been told of that loss since the last correction. If not, they are now."""
        risk = (self._started, loss, self._corrections, self.text.document().revision())
        return self.attempt(lambda: self.desk.warn_once(risk, f"{loss} Do that again to go on."))

    def reject(self) -> None:
        self.detail.finish_typing()
        self.room_detail.finish_typing()
        corrected = self._corrections or self._text_mended or self.text.document().isModified()
        if not corrected or self._warned("That would drop your corrections, which are not imported yet."):
            super().reject()
        elif self.text.isHidden():
            self.long_list.setFocus()

    # Importing

    def _go(self) -> None:
        if self.isHidden():  # A field passes its Ctrl+Enter on to the dialog, after acting on it.
            return
        self.complaint.set()
        self.detail.finish_typing()
        self.room_detail.finish_typing()
        if self.complaint.text():
            return
        items, name = self.items, None if self.name.isHidden() else self.name.text()
        wanted = merge.wanted(items)

        def bring_in(play: Play) -> None:
            if wanted or name is None:
                here = (
                    [
                        replace(one, thing=adventure_file.with_pictures(one.thing, self._pictures))
                        for one in items
                    ]
                    if self.reading.is_pack
                    else items
                )
                merge.apply(play, self.detail.formats, here)
            if name is not None:
                merge.make_encounter(play, self.detail.formats, items, name)

        self.complaint.set(muted("Importing…", BODY))
        self.repaint()
        words, first_new = merge.counted(wanted) or "an encounter", self.desk.scene.next_id
        if self.attempt(self._unpack) and self.attempt(
            lambda: self.desk.workspace.run(f"importing {words}", bring_in)
        ):
            self.accept()
            self.desk.say(f"Imported {words}. {key_names('Ctrl+Z')} undoes it.")
            kinds = {item.kind for item in wanted}
            if self.desk.shell.layout_key == "prep" and kinds & {"character", "creature"}:
                self.desk.shell.reveal("party" if "character" in kinds else "bestiary")
            self.desk.shell.point_out(first_new)
            if name is not None:
                show_encounter(self.desk, self.desk.world.library.encounters[-1].id)
                self.desk.shell.reveal("encounters")
            elif "adventure" in kinds:
                library = self.desk.world.library
                first = next((one for one in library.encounters if one.id >= first_new), None)
                show_adventure(self.desk, first.adventure if first else library.adventures[-1].id)
                show_encounter(self.desk, first.id if first else None)

    def _unpack(self) -> None:
        """An adventure file's pictures go beside the campaign, under names of our own making."""
        source = self.reading.source
        if isinstance(source, Path) and self.reading.is_pack:
            self._pictures = {
                name: take_bytes(
                    self.desk.path, "Shared " + re.sub(r"^\d+ (Shared )?|\.\w+$", "", name), data
                )
                for name, data in adventure_file.pictures(source, self.reading.pictures)
            }

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS and event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            (self.go if self.text.isHidden() else self.mend).click()
        else:
            super().keyPressEvent(event)
