"""The list of prisoners and those who fled."""

from functools import partial

from judgescreen.core.engine.play import World
from judgescreen.core.fight import survivors
from judgescreen.core.model.clock import time_of_day
from judgescreen.core.model.encounter import Survivor
from judgescreen.core.model.words import named
from judgescreen.gui.desk.desk import Desk
from judgescreen.gui.desk.dialogs import Dialog
from judgescreen.gui.widgets.basics import STRETCH, Button, Line, Text, column, row
from judgescreen.gui.widgets.long_list import ListRow, LongList
from judgescreen.gui.widgets.painter import Span, muted
from judgescreen.gui.widgets.theme import BODY
from judgescreen.system import key_names

TITLE = "Prisoners and the fled"


def whereabouts(world: World, survivor: Survivor) -> str:
    """`2 / 7 · The kiln · day 4, 14:50`."""
    health = world.rules.vitals(survivor.who.sheet).text
    return " · ".join(filter(None, (health, survivor.fight, time_of_day(survivor.clock))))


class SurvivorsDialog(Dialog):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, TITLE)
        self.kept: dict[int, Survivor] = {}
        self.list = LongList(TITLE, self._describe)
        self.list.advice = "Nobody is kept. When a fight ends, the fled, surrendered and knocked out will be."
        self.list.entered.connect(self._bring_back)
        self.list.opened.connect(self._bring_back)
        self.cancel.set_text("Close")
        advice = muted(
            key_names("They come back with their wounds and notes. Shift or Ctrl selects several."), BODY
        )
        foot = row(
            Button("Let go", self._let_go, tip="Forget them"),
            STRETCH,
            Button("Bring back", self._bring_back, key="Enter", look="primary"),
            self.cancel,
        )
        self.fill(column(Line(Span(TITLE, 18, True)), Text(advice), self.list, foot), 560, 380)
        self.addActions([desk.shell.commands.actions[key] for key in ("undo", "redo")])
        desk.changed.connect(self._refresh)
        self._refresh()
        self.list.setFocus()

    def _refresh(self) -> None:
        self.kept = {one.who.id: one for one in reversed(self.desk.world.library.survivors)}
        self.list.show_keys(list(self.kept))

    def _describe(self, key: int) -> ListRow:
        one = self.kept[key]
        return ListRow(one.who.label, whereabouts(self.desk.world, one), muted(one.fate), one.who.side)

    @property
    def _names(self) -> str:
        return named([self.kept[key].who.label for key in self.list.selected])

    def _bring_back(self) -> None:
        ids = self.list.selected
        if ids and self.desk.add(f"bringing back {self._names}", partial(survivors.bring_back, ids=ids)):
            self.close()

    def _let_go(self) -> None:
        if ids := self.list.selected:
            self.desk.run(f"letting {self._names} go", partial(survivors.let_go, ids=ids))
