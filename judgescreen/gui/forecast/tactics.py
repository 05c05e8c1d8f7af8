"""The forecast's choices, and what it assumes, in words."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from judgescreen.core.engine.bot import Bot, Tactics
from judgescreen.core.engine.procedure import Field, Option
from judgescreen.core.model.combatant import Pick
from judgescreen.core.model.encounter import Encounter
from judgescreen.forecast.assumptions import Assumptions
from judgescreen.forecast.referee import ROUND_CAP
from judgescreen.forecast.scenario import MOST_ROOMS
from judgescreen.forecast.simulation import MOST_LUCK
from judgescreen.gui.widgets.basics import STRETCH, Button, Text, column, row
from judgescreen.gui.widgets.fields import FieldGrid
from judgescreen.gui.widgets.painter import Span, muted
from judgescreen.gui.widgets.theme import SMALL

BRIEF_LEFT_OUT = 85
"""So many characters of what is left out are shown under the figures."""
_SPREAD = (Option("spread", "Spreads"), Option("focus", "Focuses", "On whoever is closest to falling"))
_HABITS = (
    Option("luck", "Luck", f"Characters burn up to {MOST_LUCK} to turn a miss or a failed save"),
    Option("morale", "Morale", "Foes flee when their morale breaks"),
    Option(
        "retreats", "Retreat", "The party withdraws when half are down, or a quarter of its health is left"
    ),
)
_RESCUES = (
    Option("healers", "By healers", "Only with a healing power that has a use left"),
    Option("always", "Always", "Any friend spends a turn, and gives 1 hit point"),
    Option("never", "Never"),
)
_TRAPS = "A trap falls on one character at random, unless they spot it or it says “all”."
_ADVENTURE = (
    "Reaching a room takes a turn, and the adventure ends at the first fight that is not won. "
    "Rests are taken where the rooms say."
)


class TacticsForm(QWidget):
    changed = Signal()

    def __init__(self, bot: Bot) -> None:
        super().__init__()
        self._bot = bot
        self._picks: dict[str, Pick] = {"habits": ["morale"], "seed": 1}
        self.grid, self.assumed = FieldGrid(), Text()
        self.grid.picked.connect(self._pick)
        again = Button("Another seed", lambda: self._pick("seed", self.seed + 1))
        self.setLayout(column(self.grid, row(again, STRETCH), self.assumed, spacing=5))

    def _pick(self, key: str, pick: Pick) -> None:
        self._picks[key] = pick
        self.changed.emit()

    def offer(self, in_prep: bool, rooms: Sequence[Encounter] = (), ahead: Sequence[Encounter] = ()) -> None:
        """`rooms` are a whole adventure's, of which those `ahead` are chosen at first."""
        uses = (*self._bot.uses, "retreats")
        fields = [
            Field("party", "The party", options=_SPREAD),
            Field("foes", "The foes", options=_SPREAD, beside=True),
            Field("habits", "With", "many", [option for option in _HABITS if option.key in uses]),
        ]
        if "rescues" in uses:
            fields.append(Field("rescues", "Rescues", options=_RESCUES))
        if "areas" in uses:
            fields.append(Field("area", "Areas, %", "number", default=Tactics().area_share, low=1, high=100))
        fields.append(Field("seed", "Seed", "number", low=0, high=999_999, beside="areas" in uses))
        extras = [Option("margins", "Margins of error"), *[Option("healed", "Party healed")] * in_prep]
        fields.append(Field("extras", "Show", "many", extras))
        if rooms:
            options = [Option(str(one.id), one.key or one.name[:16], one.title) for one in rooms]
            usual = [str(one.id) for one in ahead[:MOST_ROOMS]]
            fields.insert(0, Field(_rooms_key(rooms), "Rooms", "many", options, usual))
        self.grid.set(fields, {field.key: field.settle(self._picks.get(field.key)) for field in fields})

    def on(self, field: str, option: str) -> bool:
        pick = self.grid.picks.get(field)
        return option in pick if isinstance(pick, list) else pick == option

    def chosen(self, rooms: Sequence[Encounter]) -> list[Encounter]:
        key = _rooms_key(rooms)
        return [one for one in rooms if self.on(key, str(one.id))]

    @property
    def seed(self) -> int:
        return int(str(self.grid.picks["seed"]))

    @property
    def tactics(self) -> Tactics:
        return Tactics(
            party_focuses=self.on("party", "focus"),
            foes_focus=self.on("foes", "focus"),
            luck=self.on("habits", "luck"),
            morale=self.on("habits", "morale"),
            retreats=self.on("habits", "retreats"),
            rescues="always"
            if self.on("rescues", "always")
            else "never"
            if self.on("rescues", "never")
            else "healers",
            area_share=int(str(self.grid.picks.get("area", 0))),
        )

    def in_brief(self) -> str:
        """Only what differs from the usual."""
        tactics, uses = self.tactics, self._bot.uses
        said = {
            "The party focuses.": tactics.party_focuses,
            "Foes focus.": tactics.foes_focus,
            "Luck is burned.": tactics.luck,
            "No morale.": "morale" in uses and not tactics.morale,
            "They retreat.": tactics.retreats,
            "Rescues always work.": tactics.rescues == "always",
            "No rescues.": tactics.rescues == "never",
        }
        return " ".join(words for words, holds in said.items() if holds)

    def explain(self, assumptions: Assumptions, in_prep: bool, whole: bool) -> None:
        switches, left_out = "; ".join(assumptions.switches)[:600], " · ".join(assumptions.left_out)[:2000]
        rest = [f"After {ROUND_CAP} rounds a fight is undecided.", _TRAPS * in_prep, _ADVENTURE * whole]
        self.assumed.set(
            Span(
                f"Left to you, in full: {left_out}" * (len(left_out) > BRIEF_LEFT_OUT),
                SMALL,
                False,
                "accent_text",
            ),
            muted(" ".join(filter(None, (self._bot.assumes, *rest)))),
            muted(switches and f"Switches, as you have set them: {switches}."),
        )


def _rooms_key(rooms: Sequence[Encounter]) -> str:
    """A choice of rooms holds for as long as the adventure has the same ones."""
    return f"rooms {hash(frozenset(one.id for one in rooms))}"
