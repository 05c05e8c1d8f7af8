"""The base of the features' dialogs, and one that asks for a few fields. None is modal."""

from collections.abc import Callable, Sequence

from PySide6.QtGui import QKeyEvent, QPaintEvent
from PySide6.QtWidgets import QDialog, QLayout

from judgescreen.core.engine.procedure import Field
from judgescreen.core.model.combatant import Pick
from judgescreen.errors import Refusal
from judgescreen.gui.desk.desk import Desk
from judgescreen.gui.widgets.basics import ENTER_KEYS, STRETCH, Button, Line, Text, column, row
from judgescreen.gui.widgets.fields import FieldGrid
from judgescreen.gui.widgets.painter import Painter, Span, muted
from judgescreen.gui.widgets.theme import BODY, colour, px


class Dialog(QDialog):
    """It shows a refusal itself, since the window's message could be hidden behind it."""

    def __init__(self, desk: Desk, title: str) -> None:
        super().__init__()
        self.desk = desk
        self.complaint = Text()
        self.cancel = Button("Cancel", self.close, key="Esc", look="quiet")
        self.setWindowTitle(title)

    def fill(self, layout: QLayout, width: int, height: int) -> None:
        layout.setContentsMargins(16, 12, 16, 12)
        self.setLayout(layout)
        self.resize(px(width), px(height))

    def paintEvent(self, event: QPaintEvent) -> None:
        with Painter(self) as painter:
            painter.qt.fillRect(event.rect(), colour("panel"))

    def attempt(self, action: Callable[[], object]) -> bool:
        try:
            action()
        except Refusal as refusal:
            self.complaint.set(Span(str(refusal), BODY, False, "bad"))
            return False
        self.complaint.set()
        return True

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in ENTER_KEYS:
            super().keyPressEvent(event)


class FormDialog(Dialog):
    """A few fields and a button. `submit` is given the picks, and may refuse them."""

    def __init__(
        self,
        desk: Desk,
        title: str,
        advice: str,
        fields: Sequence[Field],
        button: str,
        submit: Callable[[dict[str, Pick]], object],
    ) -> None:
        super().__init__(desk, title)
        self.fields, self.submit = {field.key: field for field in fields}, submit
        self.picks = {field.key: field.settle(None) for field in fields}
        self.grid = FieldGrid()
        self.grid.set(fields, self.picks)
        self.grid.picked.connect(self._pick)
        self.grid.submitted.connect(self._go)
        foot = row(STRETCH, Button(button, self._go, key="Enter", look="primary"), self.cancel)
        heading = Line(Span(title, 18, True))
        parts = column(
            heading, Text(muted(advice, BODY)), self.grid, self.complaint, STRETCH, foot, spacing=8
        )
        self.fill(parts, 520, 130 + 30 * len(fields))
        self.grid.focus_first()

    def _pick(self, key: str, pick: Pick) -> None:
        self.picks[key] = self.fields[key].settle(pick)
        self.grid.set(list(self.fields.values()), self.picks)

    def _go(self) -> None:
        if self.attempt(lambda: self.submit(self.picks)):
            self.close()


def comma_list(pick: Pick) -> list[str]:
    return list(dict.fromkeys(filter(None, (" ".join(part.split()) for part in str(pick).split(",")))))
