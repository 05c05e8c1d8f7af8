"""The box that adds combatants: by name, from the party or the bestiary, or from pasted stat lines."""

from collections.abc import Iterator
from functools import partial
from itertools import islice

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication

from judgescreen.core.engine.play import Play
from judgescreen.core.fight import joining, roster, survivors
from judgescreen.core.fight.arrivals import Arrival, add_arrival, arrives_hidden, read_arrival, read_secrets
from judgescreen.core.fight.entries import match_people
from judgescreen.core.model.combatant import Side
from judgescreen.core.model.encounter import Creature
from judgescreen.core.model.words import plural
from judgescreen.errors import Refusal
from judgescreen.gui.desk.desk import Desk
from judgescreen.gui.exchange.importing import is_stat_block
from judgescreen.gui.fight.survivors import whereabouts
from judgescreen.gui.widgets.basics import ENTER_KEYS
from judgescreen.gui.widgets.suggest import SuggestBox, Suggestion
from judgescreen.system import key_names

_AS_CHARACTER = key_names("Shift+Enter")
_SURVIVORS_OFFERED = 4


def add_pasted(desk: Desk, text: str, hidden: bool | None = None, alias: str = "") -> bool:
    """Straight into the fight, as one step. What was not understood is in their notes, and is said."""

    from judgescreen.formats import record_format

    findings = record_format(desk.rules).read_text(text)
    count = len(findings.creatures) + len(findings.characters)
    if not count:
        cause = (
            f" Line {findings.problems[0].line}: {findings.problems[0].message}" if findings.problems else ""
        )
        raise Refusal(f"There is no stat line in that text.{cause}")

    def add(play: Play) -> None:
        characters = record_format(play.rules).characters(findings)
        joining.add(play, [replace(who, hidden=bool(hidden)) for who in characters])
        for group in record_format(play.rules).groups(findings):
            unseen = group.hidden or arrives_hidden(play, group.side, hidden)
            joining.add_group(play, replace(group, hidden=unseen, alias=alias or group.alias))
        for problem in findings.problems:
            play.log(f"Pasted line {problem.line}: {problem.message}", "secret")

    done = desk.add(f"pasting {plural(count, 'stat block')}", add)
    if done and findings.problems:
        first = findings.problems[0]
        more = f" The log lists {len(findings.problems) - 1} more." if len(findings.problems) > 1 else ""
        desk.say(f"Added. Line {first.line}: {first.message}{more}")
    return done


class AddBox(SuggestBox):
    """The cursor stays after adding, so that a whole party is typed in one go."""

    def __init__(self, desk: Desk) -> None:
        super().__init__("Add a combatant", "Add: a name, “3 raiders hidden”, or paste", "A", self._suggest)
        self.desk = desk

    def _suggest(self, text: str) -> list[Suggestion]:
        if is_stat_block(text):
            return [
                Suggestion("Add from this stat line", act=partial(self._paste, text)),
                Suggestion("Add from this stat line, hidden", act=partial(self._paste, text, True)),
            ]
        if not text.strip():
            return [*self._from_party(""), *self._from_survivors(None)]
        arrival = read_arrival(self.desk.world, text)
        known = [*self._from_party(arrival.name), *islice(self._from_bestiary(arrival), 5)]
        sides: list[Side] = ["party", "ally", "foe"] if arrival.player else ["foe", "party", "ally"]
        plain = [self._plain(arrival, side) for side in sides]
        # "raider" must not become a Raider boss for want of looking: only a whole name comes first.
        titles = {name.casefold() for name in (arrival.name, _counted(arrival, arrival.name))}
        exact = [one for one in known if one.title.casefold() in titles]
        if arrival.player:
            exact = []
        return [*exact, *plain, *self._from_survivors(arrival), *(one for one in known if one not in exact)]

    def _plain(self, arrival: Arrival, side: Side) -> Suggestion:
        role = {"foe": "Foe", "party": "Player character", "ally": "Ally"}[side]
        rules = self.desk.rules
        sheet = rules.new_sheet(arrival.health, side == "party")
        facts = [role + (f" of {arrival.player}" if arrival.player else ""), *self._secrets(arrival, side)]
        facts += [
            f"{rules.health_name}: {rules.full_health(sheet) if rules.vitals(sheet).maximum else 'rolled'}",
            *map(" ".join, arrival.columns.items()),
        ]
        tag = _AS_CHARACTER if side == "party" else ""
        return Suggestion(
            _counted(arrival, arrival.name), " · ".join(facts), partial(self._add, arrival, side), tag
        )

    def _secrets(self, arrival: Arrival, side: Side) -> list[str]:
        hidden = arrives_hidden(self.desk.world, side, arrival.hidden)
        return ["hidden"] * hidden + [f"seen as {arrival.alias}"] * bool(arrival.alias)

    def _from_survivors(self, arrival: Arrival | None) -> Iterator[Suggestion]:
        """Never the first choice for a name: “raider” is more often a new one than one who ran."""
        world = self.desk.world
        kept = {one.who.id: one for one in reversed(world.library.survivors)}
        people = [one.who for one in kept.values()]
        for who in (match_people(people, arrival.name) if arrival else people)[:_SURVIVORS_OFFERED]:
            rule = partial(survivors.bring_back, ids=[who.id], hidden=arrival.hidden if arrival else None)
            bring = partial(self.desk.add, f"bringing back {who.label}", rule)
            yield Suggestion(who.label, whereabouts(world, kept[who.id]), bring, kept[who.id].fate)

    def _from_party(self, name: str) -> Iterator[Suggestion]:
        scene = self.desk.scene
        away = [who for who in scene.characters if who.id not in scene.fight.seats]
        if not name and len(away) > 1:
            yield Suggestion("The rest of the party", act=partial(self._bring, [who.id for who in away]))
        for who in match_people(away, name) if name else away:
            yield Suggestion(who.label, self.desk.rules.summary(who), partial(self._bring, [who.id]), "Party")

    def _from_bestiary(self, arrival: Arrival) -> Iterator[Suggestion]:
        name = arrival.name.casefold()
        found = [one for one in self.desk.world.library.bestiary if f" {name}" in f" {one.name.casefold()}"]
        for creature in sorted(found, key=lambda one: len(one.name)):
            summary = " · ".join(
                [*self._secrets(arrival, "foe"), self.desk.rules.summary(creature.as_combatant())]
            )
            add = partial(self._add, arrival, "foe", creature)
            yield Suggestion(_counted(arrival, creature.name), summary, add, "Bestiary")

    def _add(self, arrival: Arrival, side: Side, creature: Creature | None = None) -> bool:
        label = f"adding {_counted(arrival, creature.name if creature else arrival.name)}"
        return self.desk.add(label, lambda play: add_arrival(play, arrival, side, creature))

    def _bring(self, ids: list[int]) -> bool:
        return self.desk.add("adding from the party", lambda play: roster.set_absent(play, ids, False))

    def _paste(self, text: str, hidden: bool | None = None) -> bool:
        return self.desk.attempt(lambda: add_pasted(self.desk, text, hidden))

    def _paste_after_typing(self, text: str) -> None:
        """`hidden` or `as Strange fog`, typed before a paste, applies to it."""
        hidden, alias = read_secrets(self.desk.world, self.text())
        if add_pasted(self.desk, text, hidden, alias):
            self.dismiss()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # A line edit would fold the lines of a stat block into one, and cut it short.
        if event.matches(QKeySequence.StandardKey.Paste) and is_stat_block(
            text := QApplication.clipboard().text()
        ):
            self.desk.attempt(lambda: self._paste_after_typing(text))
            return
        if event.key() in ENTER_KEYS and event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self.offer()
            self.current = next((i for i, one in enumerate(self.suggestions) if one.tag == _AS_CHARACTER), 0)
        super().keyPressEvent(event)


def _counted(arrival: Arrival, name: str) -> str:
    return name if arrival.count == 1 else f"{arrival.count} × {name}"
