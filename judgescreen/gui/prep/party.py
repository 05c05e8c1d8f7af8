"""The Party panel: the player characters."""

from random import Random

from judgescreen.core.engine.play import Play
from judgescreen.core.engine.procedure import Field, Option
from judgescreen.core.fight import initiative, joining
from judgescreen.core.model.combatant import Combatant, Pick
from judgescreen.core.model.words import named, plural
from judgescreen.core.prep import party
from judgescreen.core.prep.sheets import Subject
from judgescreen.errors import Refusal
from judgescreen.gui.desk.desk import Desk
from judgescreen.gui.desk.dialogs import FormDialog, comma_list
from judgescreen.gui.prep.common import commanding, select_typed
from judgescreen.gui.prep.lists import ListPanel
from judgescreen.gui.widgets.long_list import ListRow
from judgescreen.gui.widgets.painter import Span
from judgescreen.gui.widgets.theme import SMALL
from judgescreen.system import key_names

_MOST_EACH = 6
_GROUPINGS = (Option("players", "Group, by player"), Option("individual", "Individual"))


def _names(characters: list[Combatant]) -> str:
    return named([who.label for who in characters])


class PartyPanel(ListPanel):
    holds_party = True
    noun, search_key, new_command = "party", "P", "new-character"
    menu_commands = (
        *("prep-edit", "prep-absent", "prep-hand-to", "prep-duplicate", "prep-delete", ""),
        *("roll-mob", "import-file", "copy-from", "export-party"),
    )
    orders = {  # noqa: RUF012
        "Marching": lambda panel, who: 0,
        "Name": lambda panel, who: (who.name.casefold(), who.number),
        "Player": lambda panel, who: (not who.player, who.player.casefold()),
    }

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.long_list.entered.connect(self.edit)
        self.long_list.acted.connect(commanding(desk, "prep-absent"))

    def refresh(self) -> None:
        self.things = {who.id: who for who in self.desk.scene.characters}
        self.arrange()

    def caption(self) -> str:
        dead = sum(who.state == "dead" for who in self.things.values())
        away = sum(who.absent and who.state != "dead" for who in self.things.values())
        return super().caption() + f" · {dead} dead" * bool(dead) + f" · {away} absent" * bool(away)

    def advice(self) -> str:
        mob = key_names(" Shift+C rolls up a level-0 mob for each player.") * bool(self.desk.rules.mob_size)
        return f"No characters yet. Press C to make one, or paste or drop their sheets here.{mob}"

    def searched(self, who: Combatant) -> str:
        summary = self.desk.rules.summary(who)
        return " ".join(
            (who.label, who.player, "absent" * who.absent, who.state, summary, who.notes, *who.tags)
        )

    def describe(self, who: Combatant) -> ListRow:
        rules = self.desk.rules
        vitals, away = rules.vitals(who.sheet), who.absent or who.state == "dead"
        standing = "Dead" if who.state == "dead" else "Absent" if who.absent else vitals.text
        return ListRow(
            who.label,
            " · ".join(filter(None, (who.player, rules.summary(who)))),
            Span(standing, SMALL, False, "muted" if away else "text" if vitals.share > 0.5 else "bad"),
            "line" if away else "party",
            "user-slash" if who.absent else "user-check",
            "The button marks them absent tonight, or back.",
            away,
        )

    def show_chosen(self) -> None:
        if len(self.long_list.selected) == 1:
            self.desk.subject = Subject("combatant", self.long_list.selected[0])
            self.desk.shell.reveal("sheet")

    def edit(self) -> None:
        self.desk.edit(Subject("combatant", self.need_selection()[0].id))

    def make_new(self) -> None:
        if self.desk.run("the new character", party.new_character):
            self.point_at(self.desk.scene.party[-1])
            self.edit()
            select_typed(self.desk)

    def duplicate(self) -> None:
        chosen = self.need_selection()
        if self.desk.run(f"duplicating {_names(chosen)}", lambda play: party.copy_in(play, chosen)):
            self.point_at(self.desk.scene.party[-1])
            self.show_chosen()

    def delete(self) -> None:
        names, ids = _names(self.need_selection()), self.long_list.selected
        if self.desk.run(f"deleting {names}", lambda play: party.delete(play, ids)):
            self.desk.say(f"Deleted {names}. {key_names('Ctrl+Z')} undoes it.")

    def toggle_absent(self) -> None:
        chosen, ids, fight = self.need_selection(), self.long_list.selected, self.desk.scene.fight
        absent = not all(who.absent for who in chosen)
        label = f"the {'absence' if absent else 'return'} of {_names(chosen)}"
        done = self.desk.run(label, lambda play: party.set_absent(play, ids, absent))
        if done and fight.round and any((who in fight.seats) == absent for who in ids):
            self.desk.say("This counts from the next fight. The one under way stays as it is.")

    def _players(self) -> list[str]:
        return list(dict.fromkeys(who.player for who in self.things.values() if who.player))

    def ask_player(self) -> None:
        names, ids = _names(self.need_selection()), self.long_list.selected

        def hand_over(picks: dict[str, Pick]) -> None:
            player = str(picks["player"])
            self.desk.workspace.run(f"handing over {names}", lambda play: party.hand_to(play, ids, player))

        field = Field("player", "Player", "text", hint=", ".join(self._players()))
        advice = f"Who plays {names}? Leave it empty for nobody."
        self.desk.shell.show_dialog(
            FormDialog(self.desk, "Hand to a player", advice, [field], "Hand over", hand_over)
        )

    def ask_mob(self) -> None:
        sizes = [Option(str(size), str(size)) for size in range(1, _MOST_EACH + 1)]
        fields = [
            Field("players", "Players", "text", default=", ".join(self._players()), hint="Ann, Bo, Cy"),
            Field("each", "Characters each", options=sizes, default=str(self.desk.rules.mob_size)),
        ]
        if self.desk.world.settings.grouping == "individual" and not self.desk.scene.fight.round:
            fields.append(Field("grouping", "Initiative", options=_GROUPINGS))
        advice = "Type the players' names, with commas between."
        self.desk.shell.show_dialog(
            FormDialog(self.desk, "Roll up level-0 characters", advice, fields, "Roll up", self._roll_mob)
        )

    def _roll_mob(self, picks: dict[str, Pick]) -> None:
        players = [joining.clean_name(name) for name in comma_list(picks["players"])]
        if not players:
            raise Refusal("Type at least one player's name.")
        each, seed = int(str(picks["each"])), self.desk.workspace.generator.random()

        def roll_up(play: Play) -> None:
            if picks.get("grouping") == "players":
                initiative.regroup(play, "players")
            party.recruit(play, play.rules.roll_mob(play, players, each, Random(seed)))

        self.desk.workspace.run(f"rolling up {plural(len(players) * each, 'character')}", roll_up)
        self.point_at(self.desk.scene.party[-len(players) * each])
