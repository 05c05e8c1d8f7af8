"""The boxes of a sheet, drawn. Each change is handed over as it is made: there is nothing to save."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import QRect, QSize
from PySide6.QtGui import QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from judgescreen.core.engine.procedure import Option
from judgescreen.gui.sheet.spec import Box
from judgescreen.gui.widgets.basics import plain_tip
from judgescreen.gui.widgets.chips import Chips
from judgescreen.gui.widgets.entry import Entry, Menu, NoteEdit
from judgescreen.gui.widgets.flow import Flow
from judgescreen.gui.widgets.painter import Painter, muted
from judgescreen.gui.widgets.theme import px
from judgescreen.gui.widgets.track import Track

Writer = Callable[[Box, str], bool]
"""Applies a change, and says whether it was taken."""


class BoxWidget(QWidget):
    """A small label over its control."""

    def __init__(self, box: Box, write: Writer) -> None:
        super().__init__()
        self.box, self._write, self._value = box, write, ""
        self.label = muted(box.label, 11.5)
        self.control: Entry | Menu | Chips | NoteEdit | Track
        if box.kind == "menu":
            self.control = Menu(box.label)
            self.control.picked.connect(lambda key: write(box, key))
        elif box.kind == "flags":
            self.control = Chips(box.label or "Traits", follows=False)
            self.control.picked.connect(lambda key: write(box, " ".join(set(self._value.split()) ^ {key})))
        elif box.kind in ("track", "dots"):
            self.control = Track(box.label, box.options, dots=box.kind == "dots")
            self.control.changed.connect(lambda marks: write(box, marks))
        elif box.kind == "long":
            self.control = NoteEdit(box.label)
            self.control.written.connect(lambda text: write(box, text))
        else:
            self.control = Entry(box.label)
            self.control.editingFinished.connect(self._typed)
        self.control.setParent(self)
        self.setToolTip(plain_tip(box.tip))
        wide = box.kind == "long" or (box.kind == "text" and box.width >= 140)
        self.setSizePolicy(
            QSizePolicy.Policy.Expanding if wide else QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed
        )

    def _typed(self) -> None:
        entry = self.control
        if isinstance(entry, Entry) and entry.isModified():
            entry.setModified(False)
            typed = entry.text()
            taken = self._write(self.box, typed)
            entry.mark_wrong(not taken)
            if not taken:
                entry.setText(typed)

    def follow(self, owner: Any) -> None:
        box, control = self.box, self.control
        self._value = box.read(owner)
        options = [Option(*option) for option in box.options.items()]
        if isinstance(control, Menu):
            unlisted = [Option(self._value, self._value)] * bool(
                box.options_from and self._value not in box.options
            )
            control.set(options + unlisted, self._value)
        elif isinstance(control, Chips):
            control.set(options, self._value.split())
        elif isinstance(control, Track):
            control.set(box.captions(owner), self._value)
        else:
            control.show_text(self._value)
            control.setPlaceholderText(box.hint(owner))
            if isinstance(control, Entry):
                control.mark_wrong(False)

    def sizeHint(self) -> QSize:
        if self.box.kind == "long":
            return QSize(9999, px(17 + 62))
        room = parent.width() if (parent := self.parentWidget()) else 9999
        if isinstance(self.control, Track):
            size = self.control.size_within(room)
            return QSize(max(size.width(), px(self.box.width), self.label.width + 2), px(17) + size.height())
        if self.box.kind == "flags":
            self.control.resize(min(self.control.sizeHint().width(), room), self.control.height())
            return QSize(self.control.width(), px(17) + max(self.control.height() + px(4), px(26)))
        least = (
            self.control.minimumSizeHint() if isinstance(self.control, Menu) else self.control.minimumSize()
        )
        width = max(px(self.box.width), self.label.width + 2, least.width())
        return QSize(width, px(17 + 26))

    def resizeEvent(self, event: QResizeEvent) -> None:
        top = px(19 if self.box.kind == "flags" else 17)
        self.control.setGeometry(0, top, self.width(), self.height() - top)
        if isinstance(self.control, Menu):
            # Left alone, a menu shrinks to its words and leaves a gap in the row.
            self.control.setFixedSize(self.width(), self.height() - top)

    def paintEvent(self, event: QPaintEvent) -> None:
        with Painter(self) as painter:
            painter.text(QRect(1, 0, self.width(), px(16)), self.label)


class Boxes(Flow):
    def __init__(self, boxes: Sequence[Box], write: Writer, *after: QWidget) -> None:
        self.boxes = [BoxWidget(box, write) for box in boxes]
        super().__init__(*self.boxes, *after)

    def follow(self, owner: Any) -> None:
        for widget in self.boxes:
            widget.setVisible(widget.box.shown(owner))
            widget.follow(owner)
        self.arrange()
