"""Things laid out like words: left to right, wrapping."""

from collections.abc import Iterable, Sequence

from PySide6.QtCore import QEvent, QRect, QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget


def flow(sizes: Iterable[QSize], width: int, gap: int) -> list[QRect]:
    places, x, top, bottom = [], 0, 0, 0
    for size in sizes:
        if x and x + size.width() > width:
            x, top = 0, bottom + gap
        places.append(QRect(x, top, min(size.width(), width), size.height()))
        x, bottom = x + size.width() + gap, max(bottom, top + size.height())
    return places


def flow_height(places: Sequence[QRect]) -> int:
    return max((place.bottom() + 1 for place in places), default=0)


class Flow(QWidget):
    """Widgets that wrap. One whose horizontal policy is `Expanding` takes the rest of its line."""

    def __init__(self, *widgets: QWidget, gap: int = 6) -> None:
        super().__init__()
        self.widgets: list[QWidget] = []
        self._gap = gap
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.set(widgets)

    def set(self, widgets: Sequence[QWidget]) -> None:
        for old in self.widgets:
            if old not in widgets:
                old.hide()
                old.deleteLater()
        for widget in widgets:
            if widget.parent() is not self:
                widget.setParent(self)
                widget.show()
        self.widgets = list(widgets)
        self.arrange()

    def arrange(self) -> None:
        shown = [widget for widget in self.widgets if not widget.isHidden()]
        sizes = [one.sizeHint().expandedTo(one.minimumSize()).boundedTo(one.maximumSize()) for one in shown]
        places = flow(sizes, self.width(), self._gap)
        for index, (widget, place) in enumerate(zip(shown, places, strict=True)):
            ends_line = index + 1 == len(places) or places[index + 1].top() > place.top()
            if ends_line and widget.sizePolicy().horizontalPolicy() == QSizePolicy.Policy.Expanding:
                place.setRight(self.width() - 1)
            widget.setGeometry(place)
        self.setFixedHeight(flow_height(places))

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self.arrange()
        return super().event(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.arrange()
