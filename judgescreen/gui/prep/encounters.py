"""The Adventure panel: its rooms in order, under any fights that were set aside."""

from functools import partial

from PySide6.QtCore import QPoint
from PySide6.QtGui import QKeySequence, QPaintEvent
from PySide6.QtWidgets import QApplication, QMenu

from judgescreen.core.engine.play import Play
from judgescreen.core.explore import rooms
from judgescreen.core.fight import fights
from judgescreen.core.model.adventure import LOOSE, Adventure
from judgescreen.core.model.encounter import Encounter, Group
from judgescreen.core.model.scene import Fight
from judgescreen.core.model.words import named, plural
from judgescreen.core.prep import adventures, encounters
from judgescreen.errors import Refusal
from judgescreen.gui.desk.desk import Desk
from judgescreen.gui.desk.open_encounter import open_adventure, open_encounter, show_adventure, show_encounter
from judgescreen.gui.exchange.importing import is_stat_block
from judgescreen.gui.prep.common import commanding, go_to_the_fight, select_typed
from judgescreen.gui.prep.encounter import EncounterPanel
from judgescreen.gui.prep.lists import ListPanel
from judgescreen.gui.prep.room_list import RoomList
from judgescreen.gui.widgets.basics import STRETCH, Button, chain_tabs, menu_text, row
from judgescreen.gui.widgets.entry import Entry
from judgescreen.gui.widgets.long_list import ListRow
from judgescreen.gui.widgets.painter import Painter, Span
from judgescreen.gui.widgets.theme import SMALL, px
from judgescreen.reference.catalogue import find_table
from judgescreen.system import key_names

_SEARCHED_FROM = 10
"""Rooms. Fewer all fit, and need no search box."""
_RESTS = {"none": "", "breather": "a place for a breather", "night": "a safe place to sleep"}


def _paused_key(index: int) -> int:
    """Below the ids of rooms. It also turns a key back into the index."""
    return -1 - index


def _contents(room: Encounter, adventure: Adventure) -> str:
    parts = [
        encounters.line_up(room),
        *(f"trap: {trap.name.lower()}" if trap.name != "Trap" else "trap" for trap in room.traps[:2]),
        "treasure" * bool(room.treasure),
        "handout" * bool(room.pictures or adventures.handouts_in(adventure, room)),
        _RESTS[room.rest],
    ]
    words = " · ".join(filter(None, parts)) or "No creatures"
    return words[0].upper() + words[1:]


class _Heading(Button):
    def _spans(self) -> tuple[Span, ...]:
        return Span(self.words, 16, True), Span("  ▼", 9)

    def _padding(self) -> int:
        return px(2)

    def paintEvent(self, event: QPaintEvent) -> None:
        """A long name gives way, but never the arrow that says that this is a menu."""
        name, arrow = self._spans()
        with Painter(self) as painter:
            painter.box(self.rect(), "chip" * self.underMouse(), "select" * self.hasFocus())
            used = painter.text(self.rect().adjusted(2, 0, -arrow.width, 0), name)
            painter.text(self.rect().adjusted(2 + used, 0, 2, 0), arrow)


class EncountersPanel(ListPanel):
    noun, search_key, new_command = "rooms", "/", "new-encounter"
    list_kind = RoomList
    long_list: RoomList
    menu_commands = (
        *("run-encounter", "prep-edit", "prep-duplicate", "prep-delete", "", "room-played", "room-reset", ""),
        *("print-encounter", "export-encounter"),
    )
    orders = {"In order": lambda panel, one: isinstance(one, Encounter)}  # noqa: RUF012

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._basis: tuple[object, object] = (None, None)
        self._open: int | None = None
        self.adventure = open_adventure(desk)
        self.heading = _Heading(
            "", self._offer_adventures, look="quiet", tip="Choose an adventure, or make one"
        )
        self.choices, self.moving = QMenu(self), QMenu("Move to", self)
        self.menu.insertMenu(desk.shell.commands.actions["prep-delete"], self.moving)
        self.moving.aboutToShow.connect(self._offer_moves)
        share = Button("Share", commanding(desk, "share-adventure"), tip="Save the adventure as one file")
        paper = Button("Print", commanding(desk, "print-adventure"), tip="The whole adventure, as a PDF")
        self.front = Button(
            "", self._open_front_page, icon="book-open", tip="Notes, handouts and the wandering check"
        )
        self.adder = Entry("Add a room", "Add a room, or paste a module")
        self.adder.setAcceptDrops(False)
        self.adder.passes = lambda event: (
            event.matches(QKeySequence.StandardKey.Paste) and is_stat_block(QApplication.clipboard().text())
        )
        self.adder.returnPressed.connect(self._add_typed)
        self.order.hide()
        self.parts.insertLayout(0, row(self.heading, STRETCH, share, paper, spacing=5))
        self.parts.addWidget(self.front)
        self.parts.addLayout(row(self.adder, self.new, self.more, spacing=5))
        chain_tabs(
            [
                self.heading,
                share,
                paper,
                self.search,
                self.long_list,
                self.front,
                self.adder,
                self.new,
                self.more,
            ]
        )
        self.long_list.entered.connect(self.edit)
        self.long_list.acted.connect(self.resume_selected)
        self.long_list.moved.connect(self._move)
        desk.verdicts_changed.connect(self.long_list.viewport().update)

    def refresh(self) -> None:
        desk = self.desk
        open_encounter(desk)
        self.adventure = adventure = open_adventure(desk)
        prepared, paused = desk.world.library.encounters, desk.scene.paused
        if prepared is not self._basis[0] or (adventure.id, paused) != self._basis[1]:
            self._basis, listed = (
                (prepared, (adventure.id, paused)),
                adventures.rooms_of(desk.world, adventure.id),
            )
            self.things = {_paused_key(index): fight for index, fight in enumerate(paused)}
            self.things |= {one.id: one for one in listed}
            self.long_list.fit_keys([one.key for one in listed])
            self.search.setVisible(len(listed) >= _SEARCHED_FROM or bool(self.search.text()))
            self.arrange()
        if self._open != desk.encounter_id or not self.long_list.selected:
            self._open = desk.encounter_id
            self.long_list.select([self._open])
        self.long_list.viewport().update()
        for button, words in ((self.heading, adventure.name), (self.front, self._front_words())):
            if button.words != words:
                button.set_text(words)

    def _front_words(self) -> str:
        if self.adventure.id == LOOSE:
            return "Make these an adventure" if self.things else "New adventure"
        if check := self.adventure.wandering:
            table = find_table(self.desk.world, check.table)
            return f"Wandering {check.words}" + (f", on {table.name}" if table else "")
        return "Notes, handouts, wandering check"

    def start_search(self) -> None:
        self.search.show()
        super().start_search()

    def caption(self) -> str:
        return ""

    def advice(self) -> str:
        return "No rooms yet. Paste or drop a module here, as text, Markdown or PDF. Or type a room's name below."

    def searched(self, one: Encounter | Fight) -> str:
        if isinstance(one, Fight):
            return f"{one.name} paused"
        return f"{one.title} {one.read_aloud} {one.notes} {one.treasure} {encounters.line_up(one)}"

    def describe(self, one: Encounter | Fight) -> ListRow:
        if isinstance(one, Fight):
            state = f"Paused in round {one.round}" if one.round else "Paused"
            tip = key_names("The button resumes it; Del discards it.")
            return ListRow(one.name or "A fight", state, stripe="pause", action="play", tip=tip)
        trip, (verdict, token) = self.desk.scene.expedition, self.desk.verdicts.get(one.id, ("", "muted"))
        here, played = trip.room == one.id, one.id in trip.visits
        return ListRow(
            f"{one.key}\t{one.name}" if one.key else one.name,
            _contents(one, self.adventure),
            Span(verdict, SMALL, False, token),
            "location-dot" if here else "check" * played,
            tip="The party is here." if here else "Played." * played,
            faint=played and not here,
        )

    # Adventures

    def _offer_adventures(self) -> None:
        desk = self.desk
        self.choices.clear()
        for one in adventures.headings(desk.world):
            count = plural(len(adventures.rooms_of(desk.world, one.id)), "room" if one.id else "encounter")
            action = self.choices.addAction(
                f"{menu_text(one.name)}\t{count}", partial(show_adventure, desk, one.id)
            )
            action.setCheckable(True)
            action.setChecked(one.id == self.adventure.id)
        self.choices.addSeparator()
        keys = ("new-adventure", "import-file", "copy-from", "reset-adventure", "delete-adventure")
        self.choices.addActions([desk.shell.commands.actions[key] for key in keys])
        self.choices.popup(self.heading.mapToGlobal(QPoint(0, self.heading.height())))

    def _open_front_page(self) -> None:
        if self.adventure.id != LOOSE:
            show_adventure(self.desk, self.adventure.id, front_page=True)
        elif self.desk.run("the new adventure", partial(adventures.change, adventure_id=LOOSE)):
            self._name_newest()

    def make_adventure(self) -> None:
        if self.desk.run(
            "the new adventure", partial(adventures.add, adventure=Adventure(name="New adventure"))
        ):
            self._name_newest()

    def _name_newest(self) -> None:
        show_adventure(self.desk, self.desk.world.library.adventures[-1].id, front_page=True)
        self.desk.shell.go_to("encounter")
        select_typed(self.desk)

    def delete_adventure(self) -> None:
        adventure = open_adventure(self.desk)
        if self.desk.run(f"deleting {adventure.name}", partial(adventures.delete, adventure_id=adventure.id)):
            self.desk.say(f"Deleted {adventure.name} and its rooms. {key_names('Ctrl+Z')} undoes it.")

    def reset_adventure(self) -> None:
        adventure = open_adventure(self.desk)
        if self.desk.run(
            f"resetting {adventure.name}", partial(rooms.reset_adventure, adventure_id=adventure.id)
        ):
            self.desk.say(
                f"{adventure.name} is as if nobody had played it. {key_names('Ctrl+Z')} undoes that."
            )

    # Rooms

    def _prepared_selection(self) -> list[Encounter]:
        chosen = [one for one in self.need_selection() if isinstance(one, Encounter)]
        if not chosen:
            raise Refusal(key_names("That is a paused fight: Shift+R resumes it, and Del discards it."))
        return chosen

    def mark(self, played: bool) -> None:
        chosen = self._prepared_selection()
        names, rule = named([one.name for one in chosen]), rooms.mark_played if played else rooms.reset
        label = f"marking {names} as played" if played else f"resetting {names}"
        self.desk.run(label, partial(rule, ids=[one.id for one in chosen]))

    def _move(self, ids: list[int], before: int | None, adventure_id: int | None = None) -> None:
        if before is not None and before < 0:
            before = next((key for key in self.things if key > 0 and key not in ids), None)
        home = self.adventure.id if adventure_id is None else adventure_id
        self.desk.run("moving rooms", lambda play: adventures.move_rooms(play, ids, home, before))

    def _offer_moves(self) -> None:
        self.moving.clear()
        for one in adventures.headings(self.desk.world):
            move = partial(self._move, self.long_list.selected, None, one.id)
            self.moving.addAction(menu_text(one.name), move).setEnabled(one.id != self.adventure.id)

    def show_chosen(self) -> None:
        if len(keys := self.long_list.selected) == 1 and keys[0] >= 0:
            show_encounter(self.desk, keys[0])

    def resume_selected(self) -> bool:
        keys = self.long_list.selected
        if not keys or keys[0] >= 0:
            return False
        if self.desk.run("resuming the fight", partial(fights.resume_fight, index=_paused_key(keys[0]))):
            go_to_the_fight(self.desk)
        return True

    def edit(self) -> None:
        if not self.resume_selected():
            show_encounter(self.desk, self._prepared_selection()[0].id)
            self.desk.shell.go_to("encounter")

    def _open_newest(self) -> None:
        newest = self.desk.world.library.encounters[-1].id
        self.point_at(newest)
        show_encounter(self.desk, newest)

    def _add(self, title: str) -> bool:
        home = open_adventure(self.desk).id
        if done := self.desk.run("the new room", lambda play: adventures.new_room(play, home, title)):
            self._open_newest()
        return done

    def _add_typed(self) -> None:
        if self.adder.text().strip() and self._add(self.adder.text()):
            self.adder.clear()

    def make_new(self) -> None:
        if self._add(""):
            self.desk.shell.panel("encounter", EncounterPanel).page.name.setFocus()
            select_typed(self.desk)

    def duplicate(self) -> None:
        ids = [one.id for one in self._prepared_selection()]
        label = f"duplicating {named([self.things[key].name for key in ids])}"
        if self.desk.run(label, partial(adventures.duplicate_rooms, ids=ids)):
            self._open_newest()

    def delete(self) -> None:
        names, keys = (
            named([one.name or "the fight" for one in self.need_selection()]),
            self.long_list.selected,
        )

        def delete(play: Play) -> None:
            encounters.delete(play, keys)
            for key in sorted(key for key in keys if key < 0):
                encounters.discard_paused(play, _paused_key(key))

        words = f"the paused fight {names}" if max(keys) < 0 else names
        after = [
            one.id
            for one in self.listed[self.long_list.keys.index(keys[-1]) + 1 :]
            if isinstance(one, Encounter)
        ]
        if self.desk.run(f"deleting {words}", delete):
            self.desk.say(f"Deleted {words}. {key_names('Ctrl+Z')} undoes it.")
            if max(keys) > 0 and after:
                show_encounter(self.desk, after[0])

    def exportable(self) -> list[Group]:
        return [group for one in self._prepared_selection() for group in one.groups]
