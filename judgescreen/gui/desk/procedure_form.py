"""Any `Procedure` as a form: its fields, its odds and its button."""

from collections.abc import Callable, Mapping, Sequence

from PySide6.QtCore import QEvent, QObject, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QSizePolicy, QWidget

from judgescreen.core.engine.procedure import Field, Preview, Procedure
from judgescreen.core.model.combatant import Pick, Request
from judgescreen.errors import Refusal
from judgescreen.gui.desk.desk import Desk
from judgescreen.gui.widgets.basics import STRETCH, Button, Card, column, row, scrolling
from judgescreen.gui.widgets.fields import FieldGrid, OddsBox
from judgescreen.gui.widgets.theme import px


class ProcedureForm(QWidget):
    """Its owner calls `show_form` at each refresh. A field whose key starts with @ is the owner's own."""

    picked = Signal(str, object)

    def __init__(
        self, desk: Desk, go: Callable[[], object], fills: bool = False, beside: Button | None = None
    ) -> None:
        """One that `fills` a panel scrolls its own fields, so that the odds and the button stay in view."""
        super().__init__()
        self.desk = desk
        self.picks: dict[str, Pick] = {}
        """What the Judge has chosen, whether or not the form has a field for it just now."""
        self.request = Request("")
        self._fills = fills
        self.grid, self.odds = FieldGrid(), OddsBox()
        self.button = Button("Roll", go, look="primary")
        self.grid.picked.connect(self._pick)
        self.grid.submitted.connect(go)
        buttons = row(beside, self.button) if beside else self.button
        # Beside the fields there is no width to spare, and a button above the odds stays put as they change.
        odds = Card(
            column(row(STRETCH, buttons), self.odds, spacing=2)
            if fills
            else row(self.odds, column(buttons, STRETCH), spacing=14)
        )
        odds.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Maximum)
        if fills:
            self.area = scrolling(column(self.grid, STRETCH))
            self.area.setMinimumHeight(px(40))
            self.grid.installEventFilter(self)
        self._halves = column(self.area if fills else self.grid, column(odds, STRETCH) if fills else odds)
        self.setLayout(self._halves)

    def reset(self, picks: Mapping[str, Pick]) -> None:
        self.picks.clear()
        self.picks.update(picks)

    def show_form(
        self,
        procedure: Procedure,
        actor: int | None,
        targets: Sequence[int],
        own: Sequence[Field] = (),
        own_at: int = 0,
    ) -> None:
        """`own` fields are put in at that position, and show their defaults."""
        self.request = Request(procedure.key, actor, tuple(targets), dict(self.picks))
        fields: list[Field] = []
        picks: dict[str, Pick] = {}
        try:
            filled = procedure.fill(self.desk.world, self.request)
            fields, picks = filled.fields, filled.picks
            preview = procedure.preview(filled) or Preview("", sources=procedure.help or procedure.title)
        except Refusal as refusal:
            preview = Preview("", warning=str(refusal))
        while own_at < len(fields) and fields[own_at].beside:
            own_at += 1
        fields[own_at:own_at] = own
        self.grid.set(fields, picks | {field.key: field.settle(None) for field in own})
        self.odds.set(preview)
        self.button.set_text(procedure.button)

    def take_cursor(self) -> None:
        self.button.setFocus()
        self.grid.focus_first()

    def _pick(self, key: str, pick: Pick) -> None:
        if not key.startswith("@"):
            self.picks[key] = pick
        self.picked.emit(key, pick)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._share_room()
        return False

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._fills:
            self._share_room()

    def _share_room(self) -> None:
        wide, direction = self.width() > px(560), QBoxLayout.Direction
        self._halves.setDirection(direction.LeftToRight if wide else direction.TopToBottom)
        self._halves.setStretch(0, 3 if wide else 100)
        self._halves.setStretch(1, 2 if wide else 1)
        self.area.setMaximumHeight(self.height() if wide else max(self.grid.height(), px(40)))
