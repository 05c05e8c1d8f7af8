"""What every panel and command works with: the open campaign, the selection, and the way to change them."""

from collections.abc import Callable, Hashable, Sequence
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import QObject, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QImage

from judgescreen import procedures
from judgescreen.core.engine.game import Game
from judgescreen.core.engine.play import Play, Rule, World
from judgescreen.core.engine.procedure import Option, Variant
from judgescreen.core.fight.targets import default_targets, last_targets, targets_for
from judgescreen.core.model.combatant import Combatant, Request
from judgescreen.core.model.library import Campaign, Library
from judgescreen.core.model.scene import Scene, Showing
from judgescreen.core.prep.sheets import Subject
from judgescreen.errors import Refusal
from judgescreen.games import DEFAULT_GAME
from judgescreen.gui.desk.shell import Shell
from judgescreen.gui.widgets.images import load_image
from judgescreen.storage.campaign_file import CampaignFile, SaveStatus
from judgescreen.storage.pictures import picture_path
from judgescreen.storage.preferences import Preferences
from judgescreen.workspace import Workspace


class Prompt(Struct, frozen=True):
    """Something that the window itself asks, in the same place as a rule's questions."""

    title: str
    label: str
    submit: Callable[[str, str], object]
    """Given the text and the chosen option. A `Refusal` keeps the prompt open."""
    button: str = "Apply"
    hint: str = ""
    text: str = ""
    options: Sequence[Option] = ()
    numeric: bool = True
    typed: Callable[[str], str] | None = None
    """Told of each edit; returns what Enter would now do."""


def library_edit(**changes: Any) -> Rule:
    def edit(play: Play) -> None:
        play.library = replace(play.library, **changes)

    return edit


class Desk(QObject):
    changed = Signal()
    """The one notification: state, question, prompt or selection."""
    changed_elsewhere = Signal()
    """For another thread to emit. `changed` follows on the window's."""
    said = Signal(str, bool)
    """A passing message, and whether it is a complaint."""
    unsaid = Signal(str)
    """A message that no longer holds."""
    save_status = Signal(object)
    verdicts_changed = Signal()

    def __init__(self, shell: Shell, preferences: Preferences) -> None:
        super().__init__()
        self.changed_elsewhere.connect(self.changed, Qt.ConnectionType.QueuedConnection)
        self.shell = shell
        self.preferences = preferences
        self.file: CampaignFile | None = None
        self._use(Campaign(DEFAULT_GAME, Scene(), Library()))

    def _use(self, campaign: Campaign) -> None:
        self.workspace = Workspace(campaign)
        self.workspace.on_change = self._after_change
        self.workspace.on_risk = self.warn_once
        self.selection: list[int] = []
        self.prompt: Prompt | None = None
        self.subject: Subject | None = None
        self.encounter_id: int | None = None
        """The encounter that is open in Prep."""
        self.verdicts: dict[int, tuple[str, str]] = {}
        """By a room's id, the forecast's word for it and a colour token, while the Forecast panel is in view."""
        self.adventure_id: int | None = None
        """The adventure that is open in Prep."""
        self.table_key = ""
        """The table that is open. Panels are built afresh for a new theme, so it is kept here."""
        self._warned_of: set[Hashable] = set()
        self._warning = ""
        self._adding: tuple[Rule, set[int]] | None = None
        """The rule of the latest `add`, and who was in the fight before it."""
        self._turn: object = None
        self.freshly_selected = False
        self._follow_turn()

    def attach(self, file: CampaignFile) -> None:
        curtain = self.preferences.curtain or self.scene.curtain
        self.detach()
        self.file = file
        self._use(file.opened)
        self.workspace.on_commit = file.save
        file.on_status = self.save_status.emit
        if curtain and not self.scene.curtain:
            with QSignalBlocker(self):  # The window has no panels for this campaign yet.
                self.set_curtain(True)
        self.save_status.emit(SaveStatus())

    def detach(self) -> None:
        if self.file:
            self.file.close()
            self.file.on_status = lambda status: None
            self.workspace.on_commit = lambda campaign: None
            self.file = None

    @property
    def path(self) -> Path:
        if self.file is None:
            raise Refusal("Open a campaign first.")
        return self.file.path

    @property
    def world(self) -> World:
        return self.workspace.world

    @property
    def scene(self) -> Scene:
        return self.workspace.world.scene

    @property
    def rules(self) -> Game:
        return self.workspace.rules

    # Changing the campaign

    def attempt(self, action: Callable[[], object]) -> bool:
        """Do it; a refusal becomes a message."""
        try:
            action()
        except Refusal as refusal:
            self.said.emit(str(refusal), True)
            return False
        return True

    def warn_once(self, risk: Hashable, words: str) -> None:
        """Refuse the first time that this is at risk. Doing it again is the Judge's answer, so no dialog is needed."""
        if risk not in self._warned_of:
            self._warned_of.add(risk)
            self._warning = words
            raise Refusal(words)

    def run(self, label: str, rule: Rule) -> bool:
        """`label` follows "Undo": "damage to Vex". The rule must hold ids, never objects of the scene."""
        self.prompt = None
        return self.attempt(lambda: self.workspace.run(label, rule))

    def add(self, label: str, rule: Rule) -> bool:
        """Like `run`, for a rule that brings people into the fight. They are selected once it has been applied."""
        self._adding = (rule, set(self.scene.fight.seats))
        return self.run(label, rule)

    def perform(self, request: Request, title: str = "") -> bool:
        title = title or procedures.procedures(self.rules)[request.procedure].title
        label = title.lower() if title[1:].islower() else title
        return self.run(label, lambda play: procedures.perform(play, request))

    def edit_library(self, label: str, **changes: Any) -> bool:
        return self.run(label, library_edit(**changes))

    def type_into(self, label: str, rule: Rule) -> bool:
        """Like `run`, for text that is still being typed: a run of these is one step to undo."""
        return self.attempt(lambda: self.workspace.run(label, rule, continues=True))

    def write_note(self, rule: Rule) -> bool:
        """For a rule that only changes notes (`core/model/notes.py`). Undo leaves them alone."""
        return self.attempt(lambda: self.workspace.run_outside_undo(rule))

    def edit_settings(self, label: str, **changes: Any) -> bool:
        return self.edit_library(label, settings=replace(self.world.settings, **changes))

    def show_players(self, showing: Showing) -> bool:
        """Put something on the players' display; `Showing()` is the turn order."""

        def put_up(play: Play) -> None:
            play.scene.showing, play.scene.moments = showing, ()

        def show() -> None:
            if showing.picture:
                self.picture(showing.picture)
            self.workspace.run_outside_undo(put_up)

        return self.attempt(show)

    def picture(self, name: str) -> QImage:
        """One of this campaign's pictures, or a `Refusal` that says what is wrong with it."""
        return load_image(picture_path(self.path, name))

    def portrait(self, name: str) -> Path:
        return picture_path(self.path, name)

    def set_curtain(self, down: bool) -> None:
        """It is also remembered for this computer, so that it is still down whichever campaign opens next."""
        self.workspace.run_outside_undo(lambda play: setattr(play.scene, "curtain", down))
        if down != self.preferences.curtain:
            self.preferences.curtain = down
            self.preferences.save()

    def edit(self, subject: Subject) -> None:
        """Open a sheet, with the cursor in it."""
        self.subject = subject
        self.shell.go_to("sheet")

    def say(self, message: str) -> None:
        self.said.emit(message, False)

    def ask(self, prompt: Prompt | None) -> None:
        self.prompt = prompt
        self.changed.emit()

    @property
    def asking(self) -> bool:
        return self.prompt is not None or self.workspace.pending is not None

    def _after_change(self) -> None:
        # A warning is about the moment at which it was given.
        self.unsaid.emit(self._warning)
        self.selection = [who for who in self.selection if who in self.scene.fight.seats]
        if not self.workspace.pending:
            # Someone who was selected to be healed is not thereby the next attack's target.
            self.freshly_selected = False
        self._follow_turn()
        if self._adding and (last := self.workspace.last) and last.rule is self._adding[0]:
            self.selection = [who for who in self.scene.fight.seats if who not in self._adding[1]]
            self._adding = None
        self.changed.emit()

    # The selection, which is the target

    def select(self, ids: Sequence[int]) -> None:
        self.freshly_selected = True
        if list(ids) != self.selection:
            self.selection = list(ids)
            self.changed.emit()

    @property
    def selected(self) -> list[Combatant]:
        return [self.scene.people[who] for who in self.selection]

    def need_selection(self) -> list[int]:
        if not self.selection:
            raise Refusal("Select someone first: click them, or use ↑ and ↓.")
        return list(self.selection)

    @property
    def selection_name(self) -> str:
        names = [who.label for who in self.selected]
        return " and ".join(names) if len(names) <= 2 else f"{names[0]} and {len(names) - 1} others"

    def aimed_at(self, variant: Variant | None = None) -> list[Combatant]:
        """Whom T would attack, or a power fall on."""
        if variant:
            return targets_for(self.world, variant, self.selected, self.freshly_selected)
        return default_targets(self.world, self.selected, self.freshly_selected)

    def _follow_turn(self) -> None:
        """A new turn, or an attack at random, selects whom they last attacked: repeating it costs nothing."""
        scene = self.scene
        last = scene.actor.last_attack if scene.actor else None
        turn = (scene.fight.round, scene.fight.actor, last and last.targets)
        if turn == self._turn:
            return
        self._turn, self.freshly_selected = turn, False
        self.selection = [who.id for who in last_targets(self.world)] or self.selection[:1]
