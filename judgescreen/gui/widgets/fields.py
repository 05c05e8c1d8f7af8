"""The fields of a form, and the odds that go with it."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import QEvent, QRect, QSize, Signal
from PySide6.QtGui import QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from judgescreen.core.engine.procedure import Field, Preview
from judgescreen.core.model.combatant import Pick
from judgescreen.core.model.numbers import whole_number
from judgescreen.gui.widgets.basics import chain_tabs, plain_tip
from judgescreen.gui.widgets.chips import Chips
from judgescreen.gui.widgets.entry import Entry, Menu, NumberEntry
from judgescreen.gui.widgets.flow import flow, flow_height
from judgescreen.gui.widgets.painter import Painter, Span, muted
from judgescreen.gui.widgets.theme import BODY, SMALL, px, text_width

_PADDING = 12


class FieldGrid(QWidget):
    """A card of labelled fields. Controls are kept from one form to the next, so that a redraw is cheap."""

    picked = Signal(str, object)
    submitted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.fields: Sequence[Field] = ()
        self.picks: Mapping[str, Pick] = {}
        self._controls: dict[tuple[str, str], QWidget] = {}
        self._labels: list[tuple[QRect, Span]] = []
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def control(self, key: str) -> QWidget:
        return next(self._controls[one.key, one.kind] for one in self.fields if one.key == key)

    def focus_first(self) -> None:
        """Passing over an owner's own row, such as who rolls, which is already chosen."""
        if own := [field for field in self.fields if not field.key.startswith("@")]:
            self.control(own[0].key).setFocus()

    def set(self, fields: Sequence[Field], picks: Mapping[str, Pick]) -> None:
        fields = [one for one in fields if one.label and (one.options or one.kind in ("number", "text"))]
        if (fields, picks) == (self.fields, self.picks):
            return
        before, after = ([(one.key, one.kind) for one in some] for some in (self.fields, fields))
        self.fields, self.picks = fields, dict(picks)
        for field in fields:
            self._show(field, picks[field.key])
        if before != after:
            for key, control in self._controls.items():
                control.setVisible(key in after)
            chain_tabs([self, *(self._controls[key] for key in after)])
        self._arrange()

    def _show(self, field: Field, pick: Pick) -> None:
        control = self._controls.get((field.key, field.kind)) or self._make(field)
        control.setAccessibleName(field.label)
        if isinstance(control, Chips):
            control.set(field.options, pick if isinstance(pick, list) else [str(pick)])
        elif isinstance(control, Menu):
            control.set(field.options, str(pick))
        elif isinstance(control, Entry):
            control.show_text(str(pick))
            control.setPlaceholderText(field.hint if field.kind == "text" else "")
            control.setToolTip(plain_tip(field.hint))

    def _make(self, field: Field) -> QWidget:
        key = field.key
        control: Chips | Menu | Entry
        if field.kind in ("one", "many"):
            control = Chips(field.label, follows=field.kind == "one")
            control.picked.connect(lambda option: self._toggle(key, option))
            control.submitted.connect(self.submitted)
        elif field.kind == "menu":
            control = Menu(field.label)
            control.picked.connect(lambda option: self.picked.emit(key, option))
            control.submitted.connect(self.submitted)
        else:
            numeric = field.kind == "number"
            entry = control = NumberEntry(field.label) if numeric else Entry(field.label)
            entry.textEdited.connect(
                lambda text: self.picked.emit(key, (whole_number(text) or 0) if numeric else text)
            )
            entry.editingFinished.connect(lambda: self._settle(entry, key))
            entry.returnPressed.connect(self.submitted)
        control.setParent(self)
        self._controls[key, field.kind] = control
        return control

    def _settle(self, entry: Entry, key: str) -> None:
        """Show the value that is really in force, which may have been brought within its limits."""
        entry.setModified(False)
        if key in self.picks:
            entry.show_text(str(self.picks[key]))

    def _toggle(self, key: str, option: str) -> None:
        pick = self.picks[key]
        if isinstance(pick, list):
            self.picked.emit(
                key, [one for one in pick if one != option] if option in pick else [*pick, option]
            )
        else:
            self.picked.emit(key, option)

    def _arrange(self) -> None:
        self._labels = []
        labels = [muted(field.label, BODY) for field in self.fields]
        widest = max(
            (one.width for one, field in zip(labels, self.fields, strict=True) if not field.beside), default=0
        )
        indent, right = min(widest, self.width() // 3) + px(14), self.width() - _PADDING
        x, top, bottom = right, 0, 3
        for field, label in zip(self.fields, labels, strict=True):
            control = self._controls[field.key, field.kind]
            wanted = {
                "number": px(54),
                "text": min(max(text_width(field.hint) + px(22), px(110)), px(240)),
            }.get(field.kind) or control.sizeHint().width()
            room = label.width + px(8)
            if not field.beside or x + room + wanted > right:
                x, top, room = _PADDING, bottom + px(5), max(indent, room if field.beside else 0)
            spare = max(right - x - room, 20)
            stretches = field.kind in ("text", "one", "many") and not self._shares_line(field)
            width = spare if stretches else min(wanted, spare)
            if isinstance(control, Chips):
                control.setGeometry(x + room, top, width, control.height())
                control.arrange()
            else:
                # It is taller than the chips that may share its line.
                control.setGeometry(x + room, top - px(2), width, px(25))
            self._labels.append((QRect(x, top, room - 4, px(21)), label))
            x, bottom = x + room + width + px(14), max(bottom, top + control.height())
        self.setFixedHeight(bottom + 8 if self.fields else 0)
        self.update()

    def _shares_line(self, field: Field) -> bool:
        return any(after.beside for after in self.fields[self.fields.index(field) + 1 :][:1])

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self._arrange()
        return super().event(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.oldSize().width() != self.width():
            self._arrange()

    def paintEvent(self, event: QPaintEvent) -> None:
        with Painter(self) as painter:
            painter.box(self.rect(), "card")
            for place, label in self._labels:
                painter.text(place, label)


def percent(chance: float) -> str:
    """A chance as a percentage, never rounding a possibility to 0% or a risk to 100%."""
    if 0 < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 - 1e-9 else f"{chance:.0%}"


class OddsBox(QWidget):
    """A `Preview`: the roll and its sources on the left, the chances on the right, a line for each of several."""

    def __init__(self) -> None:
        super().__init__()
        self.preview = Preview("")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def set(self, preview: Preview) -> None:
        if preview != self.preview:
            self.preview = preview
            self.setAccessibleName(self.text())
            self._fit()
            self.update()

    def text(self) -> str:
        one = self.preview
        chance = "" if one.chance is None else f"{percent(one.chance)} {one.chance_of}"
        parts = (one.headline, one.aim, chance, one.sources, one.other_odds, one.warning)
        return " ".join(filter(None, [*parts, *(f"{name} {roll}" for name, roll, _ in one.rows)]))

    def _plan(self) -> tuple[list[tuple[QRect, tuple[Span, ...], bool]], list[tuple[QRect, Span]]]:
        """Lines (with whether they are set right) and paragraphs. What does not fit beside goes beneath."""
        one, width = self.preview, self.width()
        head = (Span(one.headline, 18, True), Span(f" {one.aim}" if one.headline else one.aim, BODY))
        chance = (
            ()
            if one.chance is None
            else (Span(percent(one.chance), 18, True), muted(f" {one.chance_of}", BODY))
        )
        room = width - sum(span.width for span in chance) - 8
        notes = [muted(one.sources), muted(one.other_odds), Span(one.warning, SMALL, False, "accent_text")]
        if head[0].width + head[1].width > room:
            head, notes = (
                (head[0]._replace(size=18 if head[0].width < room else 14), Span("")),
                [Span(one.aim), *notes],
            )
        top = px(24) if one.headline or chance or head[1].text else 0
        lines: list[tuple[QRect, tuple[Span, ...], bool]] = [
            (QRect(0, 0, room, top), head, False),
            (QRect(0, 0, width, top), chance, True),
        ]
        if notes[-3].width + notes[-2].width + 16 < width and notes[-3].text and len(notes) == 3:
            lines.append((QRect(0, top, width, px(15)), (notes.pop(-2),), True))
        paragraphs = []
        for note in (note for note in notes if note.text):
            paragraphs.append((QRect(0, top, width, note.height(width)), note))
            top += note.height(width) + 1
        several = [
            (
                Span(f"{name} ", SMALL, True),
                muted(roll),
                Span("" if odds is None else f" {percent(odds)}", SMALL),
            )
            for name, roll, odds in one.rows
        ]
        sizes = [QSize(sum(span.width for span in spans) + px(14), px(16)) for spans in several]
        places = flow(sizes, width, 1)
        lines += [
            (place.translated(0, top + 2), spans, False) for place, spans in zip(places, several, strict=True)
        ]
        return lines, paragraphs

    def _fit(self) -> None:
        lines, paragraphs = self._plan()
        self.setFixedHeight(flow_height([line[0] for line in lines] + [place for place, _ in paragraphs]))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def paintEvent(self, event: QPaintEvent) -> None:
        lines, paragraphs = self._plan()
        with Painter(self) as painter:
            for place, spans, right in lines:
                painter.spans(place, spans, right)
            for place, span in paragraphs:
                painter.paragraph(place, span)
