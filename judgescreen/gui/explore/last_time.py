"""The Last time panel."""

from judgescreen import recap
from judgescreen.core.engine.procedure import Option
from judgescreen.core.model.scene import Showing
from judgescreen.exchange.writing import sections_markdown
from judgescreen.gui.desk.desk import Desk
from judgescreen.gui.desk.panel import Panel
from judgescreen.gui.exchange.exporting import Export, save_as
from judgescreen.gui.explore import moves
from judgescreen.gui.widgets.basics import STRETCH, Button, column, row, scrolling
from judgescreen.gui.widgets.chips import Chips
from judgescreen.gui.widgets.marked_text import MarkedText, Stretch

TITLE = "Last time"
_VERSIONS = [
    Option("own", "Yours"),
    Option("public", "The players'", "Without secrets. Show always puts this one up"),
]


class LastTimePanel(Panel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.public = False
        self.version, self.words = Chips("Whose version", large=True), MarkedText(TITLE)
        self.version.picked.connect(self._pick)
        self.players = Button(
            "Show the players", lambda: moves.toggle_showing(desk, self._showing()), icon="display"
        )
        export = Button("Export…", lambda: desk.attempt(self._export), tip="Save this version as Markdown")
        close = Button("Close", lambda: desk.shell.close_panel("recap"), key="Esc", look="quiet")
        self.fill(
            column(
                row(self.version, self.players, export, close, spacing=5),
                scrolling(column(self.words, STRETCH)),
            )
        )

    def _showing(self) -> Showing:
        showing = self.desk.scene.showing
        return showing if showing.title == TITLE else Showing("note", TITLE, recap.as_note(self.desk.world))

    def _pick(self, key: str) -> None:
        self.public = key == "public"
        self.refresh()

    def refresh(self) -> None:
        self.version.set(_VERSIONS, ["public" if self.public else "own"])
        self.players.set_text("Take down" if self.desk.scene.showing.title == TITLE else "Show the players")
        self.words.set(
            [
                [
                    Stretch(f"{title}  ", "label"),
                    Stretch(" ".join(lines) if title == "Where" else "  ·  ".join(lines)),
                ]
                for title, lines in recap.sections(self.desk.world, self.public)
            ]
        )

    def _export(self) -> None:
        name = f"{self.desk.world.library.name}: last time"
        text = sections_markdown(name, recap.sections(self.desk.world, self.public))
        save_as(self.desk, Export(name.replace(":", ","), "md", text.encode(), "the last sitting"))
