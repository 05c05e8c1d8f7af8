"""A row of chips. It is one stop for Tab, so that a form of forty choices is still four."""

from collections.abc import Collection, Sequence
from itertools import zip_longest

from PySide6.QtCore import QEvent, QRect, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QSizePolicy, QWidget

from judgescreen.core.engine.procedure import Option
from judgescreen.gui.widgets.basics import ENTER_KEYS, plain_tip
from judgescreen.gui.widgets.flow import flow, flow_height
from judgescreen.gui.widgets.painter import Painter, Span
from judgescreen.gui.widgets.theme import BODY, SMALL, colour, px, text_width

_MORE = "\0more"


class _Chip(QAbstractButton):
    """A real button, so that a screen reader finds it and can press it. The row keeps the keyboard."""

    def __init__(self, row: "Chips", index: int) -> None:
        super().__init__(row)
        self.look: tuple[Option, bool, bool, bool] | None = None
        self._size = row.text_size
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setCheckable(True)
        self.clicked.connect(lambda: row.press(index))

    def show_as(self, option: Option, chosen: bool, struck: bool, under_cursor: bool) -> None:
        if (look := (option, chosen, struck, under_cursor)) != self.look:
            self.look = look
            self.setAccessibleName(option.label)
            self.setToolTip(plain_tip(option.tip))
            self.setChecked(chosen)
            self.update()

    def nextCheckState(self) -> None:
        """Whether it is chosen is for the row's owner to say."""

    def paintEvent(self, event: QPaintEvent) -> None:
        assert self.look is not None
        (option, chosen, struck, under_cursor), place = self.look, self.rect()
        words = Span(option.label, self._size, chosen, "muted" if struck and not chosen else "text")
        with Painter(self) as painter:
            painter.pill(place, words, "select_wash" if chosen else "chip", "select" if chosen else "")
            if struck:
                painter.qt.fillRect(7, place.center().y() + 1, place.width() - 14, 1, colour("muted"))
            if under_cursor:
                # Blue means chosen, so the cursor alone must not look it.
                ring = "select" if chosen else "muted"
                painter.box(place, border=ring, radius=place.height() / 2, weight=2 if chosen else 1)


class Chips(QWidget):
    """← and → move (and pick, where `follows`); Space or a digit picks; Enter submits."""

    picked = Signal(str)
    submitted = Signal()

    def __init__(self, name: str, follows: bool = True, large: bool = False) -> None:
        """`follows`: exactly one is chosen, and the arrow keys choose. Otherwise they only move a cursor."""
        super().__init__()
        self.options: Sequence[Option] = ()
        self.chosen: Collection[str] = ()
        self.struck: Collection[str] = ()
        self.follows = follows
        self.text_size = BODY if large else SMALL
        self._chips: list[_Chip] = []
        self._height = 28 if large else 21
        self.shown: list[Option] = []
        self._offered: list[tuple[Option, QSize]] = []
        self._places: list[QRect] = []
        self._arranged_for: object = None
        self._cursor = 0
        self._expanded = False
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def set(
        self, options: Sequence[Option], chosen: Collection[str] = (), struck: Collection[str] = ()
    ) -> None:
        if (options, chosen, struck) == (self.options, self.chosen, self.struck):
            return
        self.options, self.chosen, self.struck = options, chosen, struck
        self._choose_shown()

    def _choose_shown(self) -> None:
        offered = [one for one in self.options if self._expanded or not one.rare or one.key in self.chosen]
        if any(one.rare and one.key not in self.chosen for one in self.options):
            offered.append(Option(_MORE, "Fewer" if self._expanded else "More…"))
        # Measured in bold, so that picking a chip does not move its neighbours.
        padding, height = px(self._height * 0.7), px(self._height)
        self._offered = [
            (one, QSize(text_width(one.label, self.text_size, True) + padding, height)) for one in offered
        ]
        self._arranged_for = None
        self.arrange()
        chosen = [index for index, one in enumerate(self.shown) if one.key in self.chosen]
        self._cursor = chosen[0] if self.follows and chosen and not self._on_more else self._cursor
        self.updateGeometry()
        if self.hasFocus():
            self._restyle()

    @property
    def _on_more(self) -> bool:
        return self.hasFocus() and self._cursor < len(self.shown) and self.shown[self._cursor].key == _MORE

    def arrange(self) -> None:
        """A row that has a "More…" anyway puts behind it whatever would need a second line."""
        if (self._offered, self.width()) == self._arranged_for:
            return
        self._arranged_for = (self._offered, self.width())
        fitted, gap = list(self._offered), px(4)
        if fitted and fitted[-1][0].key == _MORE and not self._expanded:
            spare = [pair for pair in fitted[2:-1] if pair[0].key not in self.chosen]
            while spare and sum(size.width() + gap for _, size in fitted) - gap > self.width():
                fitted.remove(spare.pop())
        self.shown = [option for option, _ in fitted]
        self._places = flow([size for _, size in fitted], self.width(), gap)
        self._cursor = min(self._cursor, max(len(fitted) - 1, 0))
        self.setFixedHeight(flow_height(self._places))
        self._chips += [_Chip(self, index) for index in range(len(self._chips), len(fitted))]
        for chip, place in zip_longest(self._chips, self._places):
            if place is not None:
                chip.setGeometry(place)
            if chip.isHidden() != (place is None):
                chip.setVisible(place is not None)
        self._restyle()

    def place_of(self, label: str) -> QRect:
        """Where the first chip whose label starts so is drawn."""
        return next(p for one, p in zip(self.shown, self._places, strict=True) if one.label.startswith(label))

    def sizeHint(self) -> QSize:
        return QSize(sum(size.width() + px(4) for _, size in self._offered), px(self._height))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.arrange()

    def _restyle(self) -> None:
        cursor = self._cursor if self.hasFocus() else None
        for index, (chip, option) in enumerate(zip(self._chips, self.shown, strict=False)):
            chip.show_as(option, option.key in self.chosen, option.key in self.struck, index == cursor)
        if cursor is not None and self.shown:
            self.setAccessibleDescription(self.shown[cursor].label)

    def press(self, index: int) -> None:
        self._cursor = index
        if self.shown[index].key == _MORE:
            self._expanded = not self._expanded
            self._choose_shown()
        else:
            self._restyle()
            self.picked.emit(self.shown[index].key)

    def _digit(self, event: QKeyEvent) -> int | None:
        text = event.text()
        return int(text) - 1 if text.isdecimal() and 1 <= int(text) <= len(self.shown) else None

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            if event.key() == Qt.Key.Key_Space or self._digit(event) is not None:
                event.accept()
                return True
        elif event.type() in (QEvent.Type.FocusIn, QEvent.Type.FocusOut):
            self._restyle()
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, digit = event.key(), self._digit(event)
        if not self.shown:
            event.ignore()
        elif key in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            self._cursor = (self._cursor + (1 if key == Qt.Key.Key_Right else -1)) % len(self.shown)
            self._restyle()
            if self.follows and self.shown[self._cursor].key != _MORE:
                self.press(self._cursor)
        elif key in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self.focusNextPrevChild(key == Qt.Key.Key_Down)
        elif key == Qt.Key.Key_Space or digit is not None:
            self.press(self._cursor if digit is None else digit)
        elif key in ENTER_KEYS and self.receivers("2submitted()") and self.shown[self._cursor].key != _MORE:
            self.submitted.emit()
        elif key in ENTER_KEYS:
            self.press(self._cursor)
        else:
            event.ignore()

    @property
    def under_cursor(self) -> int:
        return self._cursor

    def put_cursor(self, index: int) -> None:
        self._cursor = index
        self._restyle()
