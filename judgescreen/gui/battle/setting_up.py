"""Before the first roll: two names and two ratings, or a full muster."""

import re
from functools import partial
from itertools import islice

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from judgescreen.battle import champions, muster
from judgescreen.battle.rulings import MAX_RATING, WEAKER_DIE, starting_dice
from judgescreen.core.engine.game import adapter_of
from judgescreen.core.engine.play import Play
from judgescreen.core.engine.procedure import Option
from judgescreen.core.fight.entries import singular
from judgescreen.core.model.battle import Battle, Force, Which
from judgescreen.core.model.numbers import read_number, whole_number
from judgescreen.errors import Refusal
from judgescreen.gui.battle.actions import Phase, begin
from judgescreen.gui.desk.desk import Desk
from judgescreen.gui.players.strength_dice import Army, StrengthDice
from judgescreen.gui.widgets.basics import STRETCH, Button, Card, Line, Text, clear_layout, column, row
from judgescreen.gui.widgets.chips import Chips
from judgescreen.gui.widgets.entry import Entry
from judgescreen.gui.widgets.painter import Span, muted
from judgescreen.gui.widgets.suggest import SuggestBox, Suggestion
from judgescreen.gui.widgets.theme import BODY, px

SIDES: dict[Which, str] = {"ours": "The party", "theirs": "The enemy"}
STEPS = (
    (
        "1  Skills",
        "Each player and leader makes a check: +1 for a new skill, −1 for a repeat. A success adds 1.",
    ),
    ("2  The roll", "One Strength Die a side, plus its bonus. The loser’s steps down; on a tie, both do."),
    ("3  Wounds", "After a lost round the characters make Health checks. Any loss costs another step."),
    ("4  Rout", "A side on d2 breaks. Wounds and Fatigue stay on the real sheets."),
)
OWNERS: dict[Which, str] = {"ours": "Our", "theirs": "Their"}


def _name_and_rating(which: Which) -> tuple[Entry, Entry]:
    rating = Entry(f"{OWNERS[which]} rating")
    rating.setFixedWidth(px(90))
    return Entry(f"{OWNERS[which]} side", SIDES[which]), rating


def _rating(entry: Entry) -> int | None:
    return read_number(entry.accessibleName(), entry.text(), 1, MAX_RATING) if entry.text().strip() else None


class QuickStart(QWidget):
    edited = Signal()

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk
        self.entries = {which: _name_and_rating(which) for which in SIDES}
        self._saved: object = None
        self._prepared = column()
        cards = row()
        for name, rating in self.entries.values():
            cards.addWidget(Card(row(name, Line(muted("Survival Rating", BODY), hugs=True), rating)))
            for entry in (name, rating):
                entry.textEdited.connect(self.edited)
                entry.returnPressed.connect(self._begin)
        buttons = row(
            Button("Begin", self._begin, key="Enter", look="primary"),
            Button("Muster the sides", partial(desk.run, "setting up a battle", self._set_up), icon="users"),
            Line(
                muted("Type two ratings and begin, or muster troops and leaders and let them add up.", BODY)
            ),
        )
        steps = row(
            *(Card(column(Text(Span(title, 14, True), muted(text, BODY)), STRETCH)) for title, text in STEPS)
        )
        self.setLayout(column(cards, buttons, self._prepared, steps, spacing=10))

    def take_cursor(self) -> None:
        self.entries["ours"][0].setFocus()

    def _party_rating(self) -> int:
        able = [who for who in self.desk.scene.characters if who.state == "up" and not who.absent]
        return sum(self.desk.rules.hazard_adapter.survival_rating(who.sheet) for who in able)

    def strength_dice(self) -> StrengthDice:
        ours, theirs = (max(whole_number(rating.text()) or 0, 0) for _, rating in self.entries.values())
        ratings = (ours or self._party_rating(), theirs)
        dice = starting_dice(*ratings, int(self.desk.world.house(WEAKER_DIE))) if all(ratings) else (12, 12)
        armies = [
            Army(self.entries[which][0].text() or SIDES[which], die, f"Rating {rating:,}" if rating else "")
            for which, die, rating in zip(SIDES, dice, ratings, strict=True)
        ]
        return StrengthDice(
            armies[0], armies[1], "Mass battle", "Each lost round steps a die down. A side on d2 is routed."
        )

    def refresh(self) -> None:
        party, saved = self._party_rating(), self.desk.world.library.battles
        self.entries["ours"][1].setPlaceholderText(str(party or ""))
        if saved == self._saved:
            return
        self._saved = saved
        clear_layout(self._prepared)
        for battle in saved:
            opened = partial(muster.open_prepared, battle_id=battle.id)
            deleted = partial(muster.delete_prepared, battle_id=battle.id)
            words = Line(
                Span(battle.name, BODY, True),
                muted(f"   prepared: {battle.ours.name} against {battle.theirs.name}"),
            )
            buttons = (
                Button("Open", partial(self.desk.run, f"opening {battle.name}", opened)),
                Button("Delete", partial(self.desk.run, f"deleting {battle.name}", deleted), look="quiet"),
            )
            self._prepared.addWidget(Card(row(words, *buttons)))

    def _set_up(self, play: Play) -> None:
        muster.face_off(play, *((name.text(), _rating(rating)) for name, rating in self.entries.values()))

    def _begin(self) -> None:
        def set_up_and_begin(play: Play) -> None:
            self._set_up(play)
            muster.begin(play)

        begin(self.desk, set_up_and_begin)


class _Side(Card):
    def __init__(self, desk: Desk, which: Which) -> None:
        self.desk, self.which = desk, which
        self.name, self.rating = _name_and_rating(which)
        self.name.editingFinished.connect(self._rename)
        self.rating.editingFinished.connect(lambda: desk.attempt(self._rate))
        self.party = Chips("Characters who fight", follows=False)
        self.party.picked.connect(self._toggle)
        self._fighting: list[int] = []
        self._entries, self._listed = column(spacing=0), [(0, "", "")]
        self.box = SuggestBox(
            f"Add to {OWNERS[which].lower()} side", "Add: a creature, or “40 militia 3”", "", self._suggest
        )
        head = row(self.name, Line(muted("Rating", BODY), hugs=True), self.rating)
        super().__init__(column(head, self.party, self._entries, self.box, STRETCH))

    def refresh(self, force: Force) -> None:
        world = self.desk.world
        self.name.show_text(force.name)
        self.rating.show_text(str(force.typed_rating or ""))
        self.rating.setPlaceholderText(str(muster.rating_of(world, force)))
        characters = world.scene.characters if self.which == "ours" else []
        self._fighting = [one.character for one in force.champions if one.character is not None]
        rating = adapter_of(world).survival_rating
        options = [
            Option(str(who.id), f"{who.label} {rating(who.sheet)}") for who in characters if who.state == "up"
        ]
        self.party.set(options, [str(who) for who in self._fighting])
        self.party.setVisible(bool(options))
        listed = [
            (one.id, champions.name_of(world, one), f"leader, rating {one.rating}")
            for one in force.champions
            if one.character is None
        ]
        listed += [
            (one.id, f"{one.count:,} × {one.name}", f"{one.rating} each, {one.count * one.rating:,} in all")
            for one in force.troops
        ]
        if listed != self._listed:
            self._listed = listed
            clear_layout(self._entries)
            for entry, name, note in listed:
                remove = partial(self.desk.run, f"removing {name}", partial(muster.remove, entry_id=entry))
                self._entries.addLayout(
                    row(
                        Line(Span(name, BODY, True), muted(f"   {note}")),
                        Button("", remove, look="quiet", icon="xmark", tip=f"Remove {name}"),
                    )
                )

    def _rename(self) -> None:
        if self.name.isModified():
            self.name.setModified(False)
            self.desk.run(
                "renaming a side", partial(muster.rename_side, which=self.which, name=self.name.text())
            )

    def _rate(self) -> None:
        if self.rating.isModified():
            self.rating.setModified(False)
            self.desk.run(
                "the rating", partial(muster.type_rating, which=self.which, rating=_rating(self.rating))
            )

    def _toggle(self, key: str) -> None:
        ids = [who for who in self.desk.scene.party if (who in self._fighting) != (who == int(key))]
        self.desk.run("who fights", partial(muster.set_party, ids=ids))

    def _suggest(self, text: str) -> list[Suggestion]:
        match = re.fullmatch(r"(?:([0-9]{1,9})x? )?(.+?)(?: ([0-9]{1,9}))?", " ".join(text.split()))
        if not match:
            raise Refusal("Type how many, of what, and the rating of each: “40 militia 3”.")
        count, name, rating = int(match[1] or 1), match[2], int(match[3] or 0)
        wanted, rated = singular(name).casefold(), self.desk.rules.hazard_adapter.survival_rating
        known = (
            one for one in self.desk.world.library.bestiary if wanted in one.name.casefold() and not match[3]
        )
        found = []
        for one in islice(known, 4):
            detail = f"From the bestiary, rating {rated(one.sheet)}"
            found.append(
                self._offer(
                    f"{count} × {one.name}",
                    detail,
                    partial(muster.add_creatures, creature_id=one.id, count=count),
                )
            )
            if count == 1:
                # Named without a number, it is more likely their chief than a troop of one.
                lead = partial(muster.add_leader, creature_id=one.id)
                found.insert(len(found) - (not match[1]), self._offer(f"{one.name}, a leader", detail, lead))
        name, rating = name[0].upper() + name[1:], rating or 1
        troops = self._offer(
            f"{count} × {name}",
            f"Troops, rating {rating} each",
            partial(muster.add_troops, name=name, count=count, rating=rating),
        )
        leader = self._offer(
            f"{name}, a leader",
            f"Makes a check each round; rating {rating}",
            partial(muster.add_leader, name=name, rating=rating),
        )
        return [*found, *([troops] if match[1] else [leader, troops])]

    def _offer(self, title: str, detail: str, rule: partial[None]) -> Suggestion:
        return Suggestion(
            title, detail, partial(self.desk.run, f"adding {title}", partial(rule, which=self.which))
        )


class Muster(Phase):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.sides = [_Side(desk, which) for which in SIDES]
        self.name = Entry("Name of the battle")
        self.name.editingFinished.connect(self._rename)
        buttons = row(
            desk.shell.commands.button("battle-next", "Begin", primary=True),
            Button("Save for later", self._save, icon="bookmark"),
            Line(muted("  Name", BODY), hugs=True),
            self.name,
        )
        note = Text(muted("The players see nothing of this until the battle begins."))
        self.setLayout(column(buttons, row(*self.sides), note, spacing=8))

    def refresh(self, battle: Battle) -> None:
        self.name.show_text(battle.name)
        for side, force in zip(self.sides, battle.forces, strict=True):
            side.refresh(force)

    def _rename(self) -> None:
        if self.name.isModified():
            self.name.setModified(False)
            self.desk.run("renaming the battle", partial(muster.rename, name=self.name.text()))

    def _save(self) -> None:
        def save(play: Play) -> None:
            muster.save_prepared(play)
            muster.close_battle(play)

        self._rename()
        self.desk.run("saving the battle", save)
