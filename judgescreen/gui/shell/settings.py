"""Table settings: who rolls, what the players see, and the house rules."""

from functools import partial

from judgescreen.core.engine.game import game_of
from judgescreen.core.engine.procedure import Field, Option
from judgescreen.core.fight import initiative
from judgescreen.core.fight.joining import clean_name
from judgescreen.core.model.combatant import Pick
from judgescreen.gui.desk.desk import Desk
from judgescreen.gui.desk.panel import Panel
from judgescreen.gui.fight.initiative import GROUPINGS
from judgescreen.gui.widgets.basics import STRETCH, Button, Card, Line, Text, column, row, scrolling
from judgescreen.gui.widgets.chips import Chips
from judgescreen.gui.widgets.entry import Entry
from judgescreen.gui.widgets.fields import FieldGrid
from judgescreen.gui.widgets.painter import Span, muted
from judgescreen.procedures import house_rules

ROLLERS = (
    Option("faces", "Calls the die", "Real dice. You type the face, and the app adds the modifiers."),
    Option(
        "totals",
        "Calls the total",
        "Real dice. You type the total, or press a key for hit, miss, crit or fumble.",
    ),
    Option("app", "The app rolls"),
)
SECRECY = (Option("no", "Secret"), Option("yes", "Shown"))
ARRIVING = (
    Option("no", "Shown at once", "Type “hidden” in the Add box to hide one"),
    Option("yes", "Arrive hidden", "Once a fight is under way. Type “shown” in the Add box to show one"),
)


class SettingsPanel(Panel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.name = Entry("Campaign name")
        self.name.editingFinished.connect(self._rename)
        self.dice, self.display = FieldGrid(), FieldGrid()
        self.dice.picked.connect(self._pick)
        self.display.picked.connect(self._pick)
        self.rulings: dict[str, Chips] = {}
        content = column(
            _heading("Dice and initiative"), self.dice, _heading("What the players see"), self.display
        )
        content.addWidget(_heading("House rules"))
        for rule in house_rules(desk.rules):
            chips = self.rulings[rule.key] = Chips(rule.title)
            chips.picked.connect(partial(self._rule, rule.key))
            content.addWidget(
                Card(column(Text(Span(rule.title, bold=True), muted(rule.explanation)), chips, spacing=4))
            )
        content.addStretch(1)
        done = Button("Done", lambda: desk.shell.close_panel("settings"))
        self.fill(
            column(
                row(Line(muted("Campaign", 13), hugs=True), self.name, done),
                scrolling(column(content, STRETCH)),
            )
        )

    def take_cursor(self) -> None:
        self.dice.focus_first()

    def refresh(self) -> None:
        world, settings = self.desk.world, self.desk.world.settings
        self.name.show_text(world.library.name)
        players = sorted({who.player for who in world.scene.people.values() if who.player})
        judge = (Option("app", "The app rolls"), Option("faces", "You roll real dice"))
        self._show(
            self.dice,
            Field(
                "grouping",
                "Initiative",
                options=[Option(*one) for one in GROUPINGS.items()],
                default=settings.grouping,
            ),
            Field("judge_rolls", "For foes", options=judge, default=settings.judge_rolls),
            Field("players_roll", "Every player", options=ROLLERS, default=settings.players_roll),
            *(
                Field(
                    f"player {one}",
                    one,
                    options=ROLLERS,
                    default=settings.by_player.get(one, settings.players_roll),
                )
                for one in players
            ),
        )
        self._show(
            self.display,
            Field(
                "party_health",
                "Party health",
                options=_words("numbers", "words"),
                default=settings.party_health,
            ),
            Field(
                "foe_health", "Foes' health", options=_words("words", "nothing"), default=settings.foe_health
            ),
            Field(
                "show_foe_rolls", "Foes' rolls", options=SECRECY, default=SECRECY[settings.show_foe_rolls].key
            ),
            Field(
                "show_battle_odds",
                "Battle odds",
                options=SECRECY,
                default=SECRECY[settings.show_battle_odds].key,
            ),
            Field(
                "hide_late_foes",
                "Foes who join",
                options=ARRIVING,
                default=ARRIVING[settings.hide_late_foes].key,
            ),
        )
        for rule in house_rules(game_of(world)):
            self.rulings[rule.key].set(
                [Option(*choice) for choice in rule.choices.items()], [world.house(rule)]
            )

    def _show(self, grid: FieldGrid, *fields: Field) -> None:
        grid.set(fields, {field.key: field.settle(None) for field in fields})

    def _pick(self, key: str, pick: Pick) -> None:
        desk = self.desk
        if key == "grouping":
            desk.run("the change of initiative", partial(initiative.regroup, grouping=pick))  # type: ignore[arg-type]
        elif key.startswith("player "):
            desk.edit_settings("who rolls", by_player={**desk.world.settings.by_player, key[7:]: pick})
        elif key == "players_roll":
            desk.edit_settings("who rolls", players_roll=pick, by_player={})
        else:
            switch = isinstance(getattr(desk.world.settings, key), bool)
            desk.edit_settings("the change of setting", **{key: pick == "yes" if switch else pick})

    def _rule(self, key: str, choice: str) -> None:
        self.desk.edit_settings("the house rule", house={**self.desk.world.settings.house, key: choice})

    def _rename(self) -> None:
        if self.name.isModified():
            self.name.setModified(False)
            self.desk.attempt(
                lambda: self.desk.edit_library("renaming the campaign", name=clean_name(self.name.text()))
            )


def _heading(text: str) -> Line:
    return Line(Span(text, 14, True))


def _words(*keys: str) -> list[Option]:
    return [Option(key, key.capitalize()) for key in keys]
