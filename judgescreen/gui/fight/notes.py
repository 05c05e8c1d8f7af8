"""The Notes panel: the notes and read-aloud text of the room, or of a fight that has none, and a scratchpad."""

from judgescreen.core.explore.rooms import room_in_play
from judgescreen.core.model.encounter import Encounter
from judgescreen.core.model.scene import Fight, Showing
from judgescreen.core.prep import encounters
from judgescreen.gui.desk.desk import Desk, library_edit
from judgescreen.gui.desk.panel import Panel
from judgescreen.gui.widgets.basics import Button, Line, column, row
from judgescreen.gui.widgets.entry import NoteEdit
from judgescreen.gui.widgets.painter import muted


class NotesPanel(Panel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._room_id: int | None = None
        self.notes = NoteEdit("The encounter's notes", "Tactics, loot, what they know. Only you see this.")
        self.notes.written.connect(lambda text: self._write("notes", text))
        self.read_aloud = NoteEdit("Text for the players", "Words to put on the players' display.")
        self.read_aloud.written.connect(lambda text: self._write("read_aloud", text))
        self.scratchpad = NoteEdit("Scratchpad", "Kept from fight to fight.")
        self.scratchpad.written.connect(lambda text: desk.write_note(library_edit(scratchpad=text)))
        self.show_text = Button("Show", self._show_text, tip="Put this text on the players' display")
        self.show_picture = Button(
            "Picture", self._show_picture, tip="Put the encounter's picture on the players' display"
        )
        halves = row(
            column(Line(muted("This room or fight")), self.notes),
            column(Line(muted("Read aloud")), self.read_aloud, row(self.show_text, self.show_picture, None)),
            column(Line(muted("Scratchpad")), self.scratchpad),
        )
        self.fill(halves)
        self.setFocusProxy(self.scratchpad)

    def _room(self) -> Encounter | None:
        """A fight keeps any notes of its own, as one that was begun before there were rooms has."""
        fight = self.desk.scene.fight
        return None if fight.notes or fight.read_aloud else room_in_play(self.desk.world)

    def _source(self) -> Encounter | Fight:
        return self._room() or self.desk.scene.fight

    def _picture(self) -> str:
        room = self._room()
        return next(iter(room.pictures if room else ()), self.desk.scene.fight.picture)

    def refresh(self) -> None:
        room = self._room()
        if self._room_id != (room_id := room.id if room else None):
            # What is half typed belongs to the room that is being left.
            self.notes.flush()
            self.read_aloud.flush()
        self._room_id, scene = room_id, self.desk.scene
        self.notes.show_text(self._source().notes)
        self.read_aloud.show_text(self._source().read_aloud)
        self.scratchpad.show_text(self.desk.world.library.scratchpad)
        self.show_text.set_text("Take down" if scene.showing.kind == "note" else "Show")
        self.show_picture.set_text("Take down" if scene.showing.kind == "picture" else "Picture")
        self.show_picture.setVisible(bool(self._picture()))

    def _write(self, field: str, text: str) -> None:
        if room := encounters.find(self.desk.world, self._room_id):
            self.desk.write_note(lambda play: encounters.change(play, room.id, **{field: text}))
        else:
            self.desk.write_note(lambda play: setattr(play.fight, field, text))

    def _show_text(self) -> None:
        self.read_aloud.flush()
        up = self.desk.scene.showing.kind == "note"
        self.desk.show_players(Showing() if up else Showing("note", "", self._source().read_aloud))

    def _show_picture(self) -> None:
        up = self.desk.scene.showing.kind == "picture"
        self.desk.show_players(Showing() if up else Showing("picture", "", self._picture()))
