"""The boxes of a sheet, drawn. Each change is handed over as it is made: there is nothing to save."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from judgescreen.core.engine.procedure import Option
from judgescreen.gui.sheet.spec import Box
from judgescreen.gui.widgets.basics import Button, chain_tabs, column, holder, plain_tip
from judgescreen.gui.widgets.chips import Chips
from judgescreen.gui.widgets.entry import Entry, Menu, NoteEdit
from judgescreen.gui.widgets.flow import Flow
from judgescreen.gui.widgets.painter import Painter, Span, muted
from judgescreen.gui.widgets.theme import font, px
from judgescreen.gui.widgets.track import Track

FIGURES_ACROSS = 6
GAP = 6
Writer = Callable[[Box, str], bool]
"""Applies a change, and says whether it was taken."""


class BoxWidget(QWidget):
    """A small label over its control."""

    def __init__(self, box: Box, write: Writer) -> None:
        super().__init__()
        self.box, self._write, self._value = box, write, ""
        self.label, self.beside = muted(box.label, 11.5), Span("")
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
            if box.kind == "figure":
                self.control.setFont(font(19, True))
                self.control.setAlignment(Qt.AlignmentFlag.AlignCenter)
                self.control.setProperty("figure", True)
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
        if (beside := Span(box.beside(owner), 11.5, True)) != self.beside:
            self.beside = beside
            self.update()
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
        if self.box.kind == "figure":
            across = FIGURES_ACROSS if room > FIGURES_ACROSS * px(self.box.width) else FIGURES_ACROSS // 2
            return QSize((room + GAP) // across - GAP, px(17 + 32))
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
            spans = (self.label, self.beside)
            spare = self.width() - self.label.width - self.beside.width
            left = max(spare // 2, 0) if self.box.kind == "figure" else 1
            painter.spans(QRect(left, 0, self.width() - left + 1, px(16)), spans)


class Boxes(Flow):
    def __init__(self, boxes: Sequence[Box], write: Writer) -> None:
        self.boxes = [BoxWidget(box, write) for box in boxes]
        self._owner: Any = None
        self.more = Button(
            "", lambda: self.follow(self._owner), look="quiet", icon="ellipsis", tip="More fields"
        )
        self.more.setCheckable(True)
        usual, rare = ([one for one in self.boxes if one.box.rare is wanted] for wanted in (False, True))
        # It keeps its place as the rare boxes come and go, and lines up with the controls beside it.
        self._more_place = holder(column(self.more))
        self._more_place.setContentsMargins(0, px(16), 0, 0)
        super().__init__(*usual, *[self._more_place] * bool(rare), *rare, gap=GAP)
        chain_tabs(self.stops())

    def follow(self, owner: Any) -> None:
        self._owner = owner
        for widget in self.boxes:
            widget.setVisible(widget.box.shown(owner) and (self.more.isChecked() or not widget.box.rare))
            widget.follow(owner)
        self.arrange()

    def stops(self) -> list[QWidget]:
        """For Tab, in reading order."""
        return [one.control if isinstance(one, BoxWidget) else self.more for one in self.widgets]
