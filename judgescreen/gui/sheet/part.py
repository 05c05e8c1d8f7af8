"""One section or list of a sheet, for any editor that holds a sheet."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QWidget

from judgescreen.core.engine.procedure import Option
from judgescreen.gui.desk.desk import Desk
from judgescreen.gui.sheet.boxes import Boxes
from judgescreen.gui.sheet.power_box import PowerBox
from judgescreen.gui.sheet.spec import Box, Section, SheetList
from judgescreen.gui.widgets.basics import (
    Button,
    Card,
    Line,
    bring_into_view,
    clear_layout,
    column,
    holder,
    row,
)
from judgescreen.gui.widgets.entry import Entry, Menu
from judgescreen.gui.widgets.painter import muted

Change = Callable[[Any], None]
"""Given the sheet."""


class SheetPart(QWidget):
    """A titled part of the sheet that folds away. Its boxes are made only when it is open."""

    rebuilt = Signal()

    def __init__(
        self, desk: Desk, spec: Section | SheetList, edit: Callable[[str, Change, bool], bool]
    ) -> None:
        super().__init__()
        self.desk, self.spec, self.edit = desk, spec, edit
        self._boxes = list(spec.boxes)
        self.rows: list[Boxes] = []
        self._removers: dict[Boxes, list[Button]] = {}
        self._sheet: Any = None
        self.fold = Button(
            spec.title, self._toggle, look="quiet", icon="caret-right" if spec.folded else "caret-down"
        )
        self.note = Line()
        self._cards = column(spacing=3)
        self.body = holder(self._cards)
        head = row(self.fold, self.note)
        if isinstance(spec, SheetList):
            self.adder = Menu(f"Add to {spec.title}", acts=True)
            self.adder.set([Option("", "Add…"), *(Option(name, name) for name in spec.presets())], "")
            self.adder.picked.connect(self._add)
            head.addWidget(self.adder)
        self.powers = PowerBox(desk, spec.powers, edit) if isinstance(spec, Section) and spec.powers else None
        if self.powers:
            head.addWidget(self.powers.adder)
        self.setLayout(column(head, self.body, *filter(None, [self.powers]), spacing=2))
        self.body.setVisible(not spec.folded)
        self.fold.setVisible(bool(spec.title))
        self.note.setVisible(bool(spec.title))
        # Someone who tabs through a sheet stops at an open part's boxes, and not at its title.
        self.fold.setFocusPolicy(Qt.FocusPolicy.TabFocus if spec.folded else Qt.FocusPolicy.NoFocus)

    def stops(self) -> list[QWidget]:
        """For Tab, in reading order."""
        adders = [self.adder] if isinstance(self.spec, SheetList) else []
        boxes = [stop for one in self.rows for stop in (*one.stops(), *self._removers.get(one, ()))]
        powers = [self.powers.adder, *self.powers.left.stops()] if self.powers else []
        return [self.fold, *adders, *boxes, *powers]

    def _toggle(self) -> None:
        self.body.setVisible(self.body.isHidden())
        self.fold.icon_name = "caret-right" if self.body.isHidden() else "caret-down"
        self.follow(self._sheet)

    def follow(self, sheet: Any) -> None:
        self._sheet = sheet
        self.note.set(muted(self.spec.note(sheet)))
        if self.powers:
            self.powers.follow(sheet)
        if self.body.isHidden():
            return
        world = self.desk.world
        listed = [
            replace(box, options=box.options_from(world)) if box.options_from else box
            for box in self.spec.boxes
        ]
        owners = getattr(sheet, self.spec.attribute) if isinstance(self.spec, SheetList) else [sheet]
        if len(owners) != len(self.rows) or listed != self._boxes:
            self._boxes = listed
            clear_layout(self._cards)
            self._removers = {}
            self.rows = [self._make_row(index) for index in range(len(owners))]
            self.rebuilt.emit()
        for boxes, owner in zip(self.rows, owners, strict=True):
            boxes.follow(owner)

    def _make_row(self, index: int) -> Boxes:
        boxes = Boxes(self._boxes, partial(self._write, index))
        inside = row(boxes, spacing=2)
        if isinstance(self.spec, SheetList):
            remover = Button("", partial(self._remove, index), look="quiet", icon="xmark", tip="Remove")
            self._removers[boxes] = [remover]
            inside.addLayout(column(remover, None))
        self._cards.addWidget(Card(inside))
        inside.setContentsMargins(10, 5, 10, 7)
        return boxes

    def _write(self, index: int, box: Box, text: str) -> bool:
        spec = self.spec

        def change(sheet: Any) -> None:
            box.write(getattr(sheet, spec.attribute)[index] if isinstance(spec, SheetList) else sheet, text)

        return self.edit(box.label or spec.title, change, box.kind == "long")

    def _add(self, name: str) -> None:
        spec = self.spec
        self.adder.setCurrentIndex(0)
        if name and isinstance(spec, SheetList):
            if self.body.isHidden():
                self._toggle()
            if self.edit(
                spec.title, lambda sheet: getattr(sheet, spec.attribute).append(spec.presets()[name]()), False
            ):
                QTimer.singleShot(0, self, self._go_to_newest)

    def _go_to_newest(self) -> None:
        if self.rows:
            first = self.rows[-1].boxes[0].control
            first.setFocus()
            if isinstance(first, Entry):
                first.selectAll()
            bring_into_view(self.rows[-1])

    def _remove(self, index: int) -> None:
        spec = self.spec
        assert isinstance(spec, SheetList)

        def remove(sheet: Any) -> None:
            del getattr(sheet, spec.attribute)[index]
            spec.removed(sheet, index)

        self.edit(spec.title, remove, False)
