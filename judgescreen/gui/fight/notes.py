"""The Notes panel: the notes and read-aloud text of the room, or of a fight that has none, and a scratchpad."""

from judgescreen.core.explore.rooms import page_in_play
from judgescreen.core.model.scene import Showing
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

    def refresh(self) -> None:
        if self._room_id != page_in_play(self.desk.world).id:
            # What is half typed belongs to the room that is being left.
            self.notes.flush()
            self.read_aloud.flush()
        scene, page = self.desk.scene, page_in_play(self.desk.world)
        self._room_id = page.id
        self.notes.show_text(page.notes)
        self.read_aloud.show_text(page.read_aloud)
        self.scratchpad.show_text(self.desk.world.library.scratchpad)
        self.show_text.set_text("Take down" if scene.showing.kind == "note" else "Show")
        self.show_picture.set_text("Take down" if scene.showing.kind == "picture" else "Picture")
        self.show_picture.setVisible(bool(page.pictures))

    def _write(self, field: str, text: str) -> None:
        if room := encounters.find(self.desk.world, self._room_id):
            self.desk.write_note(lambda play: encounters.change(play, room.id, **{field: text}))
        else:
            self.desk.write_note(lambda play: setattr(play.fight, field, text))

    def _show_text(self) -> None:
        self.read_aloud.flush()
        up = self.desk.scene.showing.kind == "note"
        self.desk.show_players(
            Showing() if up else Showing("note", "", page_in_play(self.desk.world).read_aloud)
        )

    def _show_picture(self) -> None:
        up = self.desk.scene.showing.kind == "picture"
        self.desk.show_players(
            Showing() if up else Showing("picture", "", page_in_play(self.desk.world).pictures[0])
        )
