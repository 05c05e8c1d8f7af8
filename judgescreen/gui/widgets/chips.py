"""A row of chips: one widget, so that a form of forty choices is still four stops for Tab and quick to redraw."""

from collections.abc import Collection, Sequence

from PySide6.QtCore import QEvent, QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import QHelpEvent, QKeyEvent, QMouseEvent, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QToolTip, QWidget

from judgescreen.core.engine.procedure import Option
from judgescreen.gui.widgets.basics import ENTER_KEYS, plain_tip
from judgescreen.gui.widgets.flow import flow, flow_height
from judgescreen.gui.widgets.painter import Painter, Span
from judgescreen.gui.widgets.theme import BODY, SMALL, colour, px, text_width

_MORE = "\0more"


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
        self._size = BODY if large else SMALL
        self._height = 28 if large else 21
        self.shown: list[Option] = []
        self._offered: list[tuple[Option, QSize]] = []
        self._places: list[QRect] = []
        self._cursor = 0
        self._expanded = False
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def set(
        self, options: Sequence[Option], chosen: Collection[str] = (), struck: Collection[str] = ()
    ) -> None:
        if (options, chosen, struck) == (self.options, self.chosen, self.struck):
            return
        self.options, self.chosen, self.struck = options, chosen, struck
        self.setAccessibleDescription(
            ", ".join(one.label + (" (chosen)" if one.key in chosen else "") for one in options[:40])
        )
        self._choose_shown()

    def _choose_shown(self) -> None:
        offered = [one for one in self.options if self._expanded or not one.rare or one.key in self.chosen]
        if any(one.rare and one.key not in self.chosen for one in self.options):
            offered.append(Option(_MORE, "Fewer" if self._expanded else "More…"))
        # Measured in bold, so that picking a chip does not move its neighbours.
        padding, height = px(self._height * 0.7), px(self._height)
        self._offered = [
            (one, QSize(text_width(one.label, self._size, True) + padding, height)) for one in offered
        ]
        self.arrange()
        chosen = [index for index, one in enumerate(self.shown) if one.key in self.chosen]
        self._cursor = chosen[0] if self.follows and chosen and not self._on_more else self._cursor
        self.updateGeometry()
        self.update()

    @property
    def _on_more(self) -> bool:
        return self.hasFocus() and self._cursor < len(self.shown) and self.shown[self._cursor].key == _MORE

    def arrange(self) -> None:
        """A row that has a "More…" anyway puts behind it whatever would need a second line."""
        fitted, gap = list(self._offered), px(4)
        if fitted and fitted[-1][0].key == _MORE and not self._expanded:
            spare = [pair for pair in fitted[2:-1] if pair[0].key not in self.chosen]
            while spare and sum(size.width() + gap for _, size in fitted) - gap > self.width():
                fitted.remove(spare.pop())
        self.shown = [option for option, _ in fitted]
        self._places = flow([size for _, size in fitted], self.width(), gap)
        self._cursor = min(self._cursor, max(len(fitted) - 1, 0))
        self.setFixedHeight(flow_height(self._places))

    def place_of(self, label: str) -> QRect:
        """Where the first chip whose label starts so is drawn."""
        return next(p for one, p in zip(self.shown, self._places, strict=True) if one.label.startswith(label))

    def sizeHint(self) -> QSize:
        return QSize(sum(size.width() + px(4) for _, size in self._offered), px(self._height))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.arrange()

    def paintEvent(self, event: QPaintEvent) -> None:
        with Painter(self) as painter:
            for index, (option, place) in enumerate(zip(self.shown, self._places, strict=True)):
                on = option.key in self.chosen
                token = "on_accent" if on else "muted" if option.key in self.struck else "text"
                painter.pill(place, Span(option.label, self._size, on, token), "accent" if on else "chip")
                if option.key in self.struck:
                    painter.qt.fillRect(
                        place.left() + 7, place.center().y() + 1, place.width() - 14, 1, colour("muted")
                    )
                if index == self._cursor and self.hasFocus():
                    painter.box(place, border="select", radius=place.height() / 2, weight=2)

    def _index_at(self, point: QPoint) -> int | None:
        return next((index for index, place in enumerate(self._places) if place.contains(point)), None)

    def _press(self, index: int) -> None:
        self._cursor = index
        if self.shown[index].key == _MORE:
            self._expanded = not self._expanded
            self._choose_shown()
        else:
            self.update()
            self.picked.emit(self.shown[index].key)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        index = self._index_at(event.position().toPoint())
        if index is not None and event.button() == Qt.MouseButton.LeftButton:
            self._press(index)

    def _digit(self, event: QKeyEvent) -> int | None:
        text = event.text()
        return int(text) - 1 if text.isdecimal() and 1 <= int(text) <= len(self.shown) else None

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            if event.key() == Qt.Key.Key_Space or self._digit(event) is not None:
                event.accept()
                return True
        elif event.type() == QEvent.Type.ToolTip and isinstance(event, QHelpEvent):
            index = self._index_at(event.pos())
            QToolTip.showText(
                event.globalPos(), "" if index is None else plain_tip(self.shown[index].tip), self
            )
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, digit = event.key(), self._digit(event)
        if not self.shown:
            event.ignore()
        elif key in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            self._cursor = (self._cursor + (1 if key == Qt.Key.Key_Right else -1)) % len(self.shown)
            self.update()
            if self.follows and self.shown[self._cursor].key != _MORE:
                self._press(self._cursor)
        elif key in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self.focusNextPrevChild(key == Qt.Key.Key_Down)
        elif key == Qt.Key.Key_Space or digit is not None:
            self._press(self._cursor if digit is None else digit)
        elif key in ENTER_KEYS and self.receivers("2submitted()") and self.shown[self._cursor].key != _MORE:
            self.submitted.emit()
        elif key in ENTER_KEYS:
            self._press(self._cursor)
        else:
            event.ignore()

    def put_cursor(self, index: int) -> None:
        self._cursor = index
        self.update()
