"""The initiative list: selecting, dragging and overtyping."""

from collections.abc import Callable
from functools import lru_cache, partial

from PySide6.QtCore import QEvent, QPoint, QRect, Qt
from PySide6.QtGui import (
    QContextMenuEvent,
    QDragMoveEvent,
    QDropEvent,
    QFocusEvent,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QApplication, QToolTip

from judgescreen.core.engine.play import Play
from judgescreen.core.fight import initiative, turns
from judgescreen.core.fight.joining import roll_call
from judgescreen.core.model.numbers import whole_number
from judgescreen.core.prep.sheets import Subject
from judgescreen.errors import Refusal
from judgescreen.gui.desk.desk import Desk
from judgescreen.gui.desk.per_combatant import PerCombatant
from judgescreen.gui.desk.portraits import holds_picture, likeness, take_portrait
from judgescreen.gui.fight import order_rows
from judgescreen.gui.fight.order_rows import Member, OrderRow
from judgescreen.gui.widgets.basics import plain_tip
from judgescreen.gui.widgets.entry import Entry
from judgescreen.gui.widgets.painter import Painter, muted
from judgescreen.gui.widgets.row_view import RowView
from judgescreen.gui.widgets.theme import BODY, colour, px

_GAP = 3
_PICTURES_KEPT = 64
"""Scrolling draws every row in view again, and copying a row is far quicker than drawing it."""


def _reorder(play: Play, slot: int, move: Callable[[Play, int], None]) -> None:
    move(play, slot)
    turns.follow_move(play, slot)


class OrderList(RowView):
    """A row for each slot; then a line for those who are out of the fight, and under it, unfolded, their chips."""

    def __init__(self, desk: Desk) -> None:
        super().__init__("Turn order")
        self.desk = desk
        self.rows: list[OrderRow] = []
        """Those in the fight; then, when unfolded, those who are out of it."""
        self._members_known = self._afresh()
        self._looked_at: tuple[object, ...] = ()
        self._round: object = None
        self._picture = lru_cache(maxsize=_PICTURES_KEPT)(order_rows.picture_of)
        self._selected_rows: list[int] = []
        self._fighting = 0
        self._fallen = ""
        self._unfolded = False
        self._pressed: tuple[QPoint, int] | None = None
        self._drop: int | None = None
        self._overtype: Callable[[str], None] | None = None
        self.editor = Entry("New value")
        self.editor.setParent(self.viewport())
        self.editor.hide()
        self.editor.editingFinished.connect(self._finish_overtyping)
        self.setAutoScroll(False)
        self.setAcceptDrops(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def _afresh(self) -> PerCombatant[Member]:
        return PerCombatant(lambda who: order_rows.member_of(self.desk.world, who, likeness(self.desk, who)))

    def refresh(self) -> None:
        world = self.desk.world
        aimed_at = self.desk.aimed_at() if world.fight.actor else []
        marks = order_rows.Marks(self.desk.selection, [who.id for who in aimed_at])
        if (world, marks, self._unfolded) == self._looked_at:
            return
        self._looked_at, fight = (world, marks, self._unfolded), world.fight
        # A row's tags also depend on the round, on who waits, and at first on who is surprised.
        waits = {who: seat.waiting for who, seat in fight.seats.items() if seat.waiting is not None}
        now = (fight.round, fight.rounds_ended, waits, fight.interrupted and fight.actor)
        if fight.round <= 1 or now != self._round:
            self._round, self._members_known = now, self._afresh()
        rows, fallen, people = [], [], world.scene.people
        for slot in fight.slots:
            shown = []
            for member in slot.members:
                if people[member].out and member != fight.actor:
                    fallen.append((slot, people[member]))
                else:
                    shown.append(people[member])
            if shown:
                # The fallen of a mob keep their places, so that no chip moves under the pointer.
                shown = initiative.members(world, slot)
                rows.append(order_rows.order_row(world, slot, shown, marks, self._members_known))
        if initiative.marching(world):
            rows = order_rows.as_marching_order(rows)
        self._fighting, names = len(rows), roll_call([who for _, who in fallen])
        for friendly, title in ((True, "Of the party"), (False, "Of the foes")) if self._unfolded else ():
            those = [
                order_rows.order_row(world, slot, [who], marks, self._members_known)
                for slot, who in fallen
                if who.friendly == friendly
            ]
            if those:
                rows.append(
                    OrderRow(
                        0,
                        "",
                        title,
                        those[0].side,
                        False,
                        tuple(one.members[0]._replace(key="") for one in those),
                    )
                )
        if (rows, names) != (self.rows, self._fallen):
            self._show(rows, names)

    def _show(self, rows: list[OrderRow], fallen: str) -> None:
        old_rows, old_fallen = self.rows, self._fallen
        self.rows, self._fallen = rows, fallen
        self.arrange()
        if len(rows) != len(old_rows) or fallen != old_fallen:
            self._selected_rows = []
            self.viewport().update()
        else:
            for index, (row, old) in enumerate(zip(rows, old_rows, strict=True)):
                if row != old:
                    self.viewport().update(self.place_at(index))
        chosen = [self._item(at) for at, row in enumerate(rows) if any(one.selected for one in row.members)]
        if chosen != self._selected_rows:
            self._selected_rows = chosen
            self.mark_selected(chosen, chosen[-1] if chosen else None)
        selected = [member.id for row in old_rows for member in row.members if member.selected]
        turn_moved = [row.slot for row in rows if row.active] != [row.slot for row in old_rows if row.active]
        if turn_moved or set(selected) != set(self.desk.selection):
            self.bring_into_view(self.desk.scene.fight.actor if turn_moved else None)

    def bring_into_view(self, who: int | None) -> None:
        for one in [who] if who else self.desk.selection[-1:]:
            self._scroll_to(self.place_of(one))

    def _scroll_to(self, place: QRect) -> None:
        if place.isNull():
            return
        bar, room = self.verticalScrollBar(), self.viewport().height()
        margin = min(px(40), max(room - place.height(), 0) // 2)
        bar.setValue(bar.value() + min(place.top() - margin, max(place.bottom() + margin - room, 0)))

    def arrange(self) -> None:
        """Rows close up when they would not all be in view."""
        width, room = self.viewport().width(), self.height()
        heights = [order_rows.row_height(row, width, True) + _GAP for row in self.rows]
        if sum(heights) < room:
            roomy = [order_rows.row_height(row, width, False) + _GAP for row in self.rows]
            heights = roomy if sum(roomy) + px(28) <= room else heights
        if self._fallen:
            heights.insert(self._fighting, px(26) + _GAP)
        self.set_heights(heights)

    def _item(self, index: int) -> int:
        """The view's row for one of `rows`: the line of the fallen lies among them."""
        return index + (index >= self._fighting)

    def _row(self, item: int) -> OrderRow | None:
        return None if item == self._fighting else self.rows[item - (item > self._fighting)]

    def place_at(self, index: int) -> QRect:
        return self.row_place(self._item(index)).adjusted(0, 0, 0, -_GAP)

    @property
    def places(self) -> list[QRect]:
        return [self.place_at(index) for index in range(len(self.rows))]

    def _members(self) -> list[tuple[Member, QRect]]:
        pairs = zip(self.rows, self.places, strict=True)
        return [
            pair
            for row, at in pairs
            for pair in zip(row.members, order_rows.member_places(row, at), strict=True)
        ]

    def place_of(self, who: int) -> QRect:
        """Where a combatant is drawn, in the viewport."""
        for at, row in enumerate(self.rows):
            for index, member in enumerate(row.members):
                if member.id == who:
                    return order_rows.member_places(row, self.place_at(at))[index]
        return QRect()

    def _member_at(self, point: QPoint) -> Member | None:
        return next((member for member, place in self._members() if place.contains(point)), None)

    def _row_at(self, point: QPoint) -> int | None:
        return next((index for index, place in enumerate(self.places) if place.contains(point)), None)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.arrange()

    def row_words(self, row: int) -> str:
        shown = self._row(row)
        return order_rows.in_words(shown) if shown else f"Out of the fight: {self._fallen}"

    def paint_row(self, painter: Painter, row: int, place: QRect) -> None:
        place = place.adjusted(0, 0, 0, -_GAP)
        if shown := self._row(row):
            size, density = (place.width(), place.height()), self.devicePixelRatioF()
            painter.qt.drawImage(place.topLeft(), self._picture(shown, size, density))
        else:
            arrow = QRect(px(10), place.top(), px(12), place.height())
            painter.icon(arrow, "caret-down" if self._unfolded else "caret-right", "muted", 11)
            painter.text(place.adjusted(px(26), 0, -8, 0), muted(self.row_words(row), BODY))
        if self._drop is not None and row == max(self._drop - 1, 0):
            y = place.bottom() + 1 if self._drop else place.top()
            painter.qt.fillRect(0, y, place.width(), _GAP, colour("accent"))

    def focusInEvent(self, event: QFocusEvent) -> None:
        """It looks the same with the cursor or without, so every question need not repaint it twice."""

    focusOutEvent = focusInEvent

    def dragEnterEvent(self, event: QDragMoveEvent) -> None:
        event.setAccepted(holds_picture(event.mimeData()))

    dragMoveEvent = dragEnterEvent

    def dropEvent(self, event: QDropEvent) -> None:
        if member := self._member_at(event.position().toPoint()):
            self.desk.attempt(
                lambda: take_portrait(self.desk, [Subject("combatant", member.id)], event.mimeData())
            )

    # Selecting and dragging

    def step_selection(self, step: int, extend: bool) -> None:
        ids = [
            one.id
            for at, row in enumerate(self.rows)
            for one in row.members
            if not one.out or one.acting or at >= self._fighting
        ]
        selection = self.desk.selection
        start = selection[-1] if selection else self.desk.scene.fight.actor
        if not ids:
            return
        if start not in ids:
            self.desk.select([ids[0 if step > 0 else -1]])
            return
        to = ids[min(max(ids.index(start) + step, 0), len(ids) - 1)]
        if not extend:
            self.desk.select([to])
        elif selection[-2:-1] == [to]:
            self.desk.select(selection[:-1])
        else:
            self.desk.select([*(who for who in selection if who != to), to])

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        index, member = self._row_at(point), self._member_at(point)
        if self._fallen and self.rowAt(point.y()) == self._fighting:
            self._unfolded = not self._unfolded
            self.refresh()
        elif index is not None:
            clicked = [member.id] if member else [one.id for one in self.rows[index].members]
            if event.button() == Qt.MouseButton.LeftButton:
                self._pressed = (point, self.rows[index].slot) if index < self._fighting else None
                self._click(clicked, event.modifiers())
            elif clicked[0] not in self.desk.selection:
                self.desk.select(clicked)

    def _click(self, clicked: list[int], modifiers: Qt.KeyboardModifier) -> None:
        selection, ids = self.desk.selection, [member.id for member, _ in self._members()]
        if modifiers & Qt.KeyboardModifier.ControlModifier:
            clicked = [w for w in selection if w not in clicked] + [w for w in clicked if w not in selection]
        elif modifiers & Qt.KeyboardModifier.ShiftModifier and selection and selection[0] in ids:
            first, last = ids.index(selection[0]), ids.index(clicked[-1])
            clicked = ids[first : last + 1] if first <= last else ids[last : first + 1][::-1]
        self.desk.select(clicked)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        if not self._pressed:
            return
        if (
            self._drop is not None
            or (point - self._pressed[0]).manhattanLength() >= QApplication.startDragDistance()
        ):
            self._drop = sum(place.center().y() < point.y() for place in self.places[: self._fighting])
            self.setCursor(Qt.CursorShape.ClosedHandCursor)
            self._scroll_to(QRect(point, point))
            self.viewport().update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pressed, drop = self._pressed, self._drop
        self._stop_dragging()
        if pressed and drop is not None:
            self._move(pressed[1], drop)

    def _stop_dragging(self) -> None:
        self._pressed = self._drop = None
        self.unsetCursor()
        self.viewport().update()

    def _move(self, slot: int, gap: int) -> None:
        before = self.rows[gap].slot if gap < self._fighting else None
        self.desk.run(
            "the move in the order",
            partial(_reorder, slot=slot, move=partial(initiative.move_slot, before=before)),
        )

    def move_selection(self, step: int) -> None:
        who = self.desk.need_selection()[-1]
        for index, row in enumerate(self.rows[: self._fighting]):
            if any(member.id == who for member in row.members) and 0 <= index + step < self._fighting:
                self._move(row.slot, index - 1 if step < 0 else index + 2)
                self.bring_into_view(who)
                return

    # Overtyping

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        index, member = self._row_at(point), self._member_at(point)
        if index is None:
            self.mousePressEvent(event)
            return
        row, place = self.rows[index], self.place_at(index)
        head = QRect(place.left(), place.top(), place.width(), px(23)) if row.title else place
        if index < self._fighting and order_rows.number_place(head).contains(point):
            self._open_editor(
                order_rows.number_place(head),
                row.initiative,
                lambda text: self._set_initiative(row.slot, text),
            )
        elif member and (row.title or order_rows.health_place(place).contains(point)):
            at = self.place_of(member.id) if row.title else order_rows.health_place(place)
            self._open_editor(
                at, member.vitals.text.replace(" ", ""), lambda text: self._set_health(member, text)
            )
        elif member:
            self.desk.edit(Subject("combatant", member.id))

    def _open_editor(self, place: QRect, text: str, overtype: Callable[[str], None]) -> None:
        self._overtype = overtype
        self.editor.setGeometry(place.left() - 6, place.center().y() - px(13), place.width() + 18, px(27))
        self.editor.setText(text)
        self.editor.selectAll()
        self.editor.show()
        self.editor.setFocus()

    def _finish_overtyping(self) -> None:
        overtype, self._overtype = self._overtype, None
        if self.editor.hasFocus():
            self.setFocus()
        self.editor.hide()
        if overtype and self.editor.isModified():
            self.desk.attempt(lambda: overtype(self.editor.text()))

    def _set_initiative(self, slot: int, text: str) -> None:
        number = whole_number(text)
        if number is None or abs(number) > 999:
            raise Refusal(f"Initiative is a whole number up to 999, not “{text}”.")
        self.desk.run(
            "the change of initiative",
            partial(_reorder, slot=slot, move=partial(initiative.type_initiative, initiative=number)),
        )

    def _set_health(self, member: Member, text: str) -> None:
        label = f"the correction to {member.label}"
        self.desk.run(label, lambda play: play.rules.overtype_health(play.scene.who(member.id), text))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and (self._overtype or self._pressed):
            self._overtype = None
            self._finish_overtyping()
            self._stop_dragging()
        elif event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            extend = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
            self.step_selection(1 if event.key() == Qt.Key.Key_Down else -1, extend)
        else:
            event.ignore()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if self.desk.selection:
            self.desk.shell.commands.menus["Selection"].popup(event.globalPos())

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip and isinstance(event, QHelpEvent):
            member, words = self._member_at(event.pos()), ""
            if member:
                summary = self.desk.rules.summary(self.desk.scene.who(member.id))
                words = "\n".join(
                    [f"{member.label}: {member.vitals.text}", summary, *(tag.text for tag in member.tags)]
                )
            QToolTip.showText(event.globalPos(), plain_tip(words), self)
            return True
        return super().viewportEvent(event)
