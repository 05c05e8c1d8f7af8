"""Opening, making and copying campaigns, and what is offered when one will not open."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QFileDialog, QWidget

from judgescreen.core.fight.joining import clean_name
from judgescreen.core.model.library import Campaign
from judgescreen.demos import demo_campaign, new_campaign
from judgescreen.errors import Refusal
from judgescreen.gui.desk.desk import Desk
from judgescreen.gui.desk.shell import FILE_FILTER
from judgescreen.gui.shell.layouts import IN_PLAY
from judgescreen.storage import places
from judgescreen.storage.atomic import unused_path
from judgescreen.storage.backups import last_good_backup
from judgescreen.storage.campaign_file import CampaignFile, SaveStatus
from judgescreen.storage.format import Unreadable, write_new
from judgescreen.storage.pictures import copy_pictures

Offer = tuple[str, Callable[[], object]]
"""A button on the start page that does something about a problem: its words, and its action."""


class Campaigns(QObject):
    def __init__(
        self,
        desk: Desk,
        window: QWidget,
        attach: Callable[[CampaignFile, str], None],
        show_start_page: Callable[[str, Offer | None], None],
    ) -> None:
        super().__init__(desk)
        self.desk, self.window, self._attach, self._show_start_page = desk, window, attach, show_start_page
        self._kept: Campaign | None = None
        """The state that has a copy elsewhere, or that the Judge has been warned of losing."""
        desk.save_status.connect(self._watch_closing)

    def _watch_closing(self, status: SaveStatus) -> None:
        """Only while saving fails: a filter in Python would slow every event of the window."""
        if status.problem:
            self.window.installEventFilter(self)
        else:
            self.window.removeEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Close and not self._may_leave():
            event.ignore()
            return True
        return False

    def _may_leave(self) -> bool:
        """Whether the campaign may be closed. The first request is refused if play would be lost."""
        file, campaign = self.desk.file, self.desk.workspace.campaign
        if file is None or not file.at_risk or campaign == self._kept:
            return True
        self._kept = campaign
        self.desk.said.emit(f"{file.status.warning} Or do that again, and lose what is not saved.", True)
        return False

    def open(self, path: Path, layout: str = "") -> bool:
        """The new one is read whole before the present one is let go."""
        desk = self.desk
        if desk.file and str(desk.path) == os.path.realpath(path):
            desk.shell.show_layout(desk.preferences.layout)
            return True
        if not desk.shell.close_dialog() or not self._may_leave():
            return False
        try:
            file = CampaignFile(path)
        except Unreadable as refusal:
            self._offer_backup(
                path, f"{refusal} Nothing has been changed." if os.path.lexists(path) else str(refusal)
            )
            return False
        except Refusal as refusal:
            self._show_start_page(str(refusal), ("Try again", partial(self.open, path)))
            return False
        self._attach(file, layout)
        desk.save_status.emit(file.status)
        desk.preferences.remember(file.path)
        return True

    def _offer_backup(self, path: Path, problem: str) -> None:
        found = last_good_backup(path)
        if found is None:
            self._show_start_page(f"{problem} There is no backup of it on this computer.", None)
            return
        backup, campaign = found
        words = f"Open the last good backup, of {backup.taken:%d %b %Y, %H:%M}, as a new file"
        self._show_start_page(problem, (words, partial(self._recover, path, campaign)))

    def _recover(self, damaged: Path, campaign: Campaign) -> None:
        name = f"{damaged.stem} (recovered)"
        path = (
            unused_path(damaged.with_name(f"{name}.json"))
            if os.path.lexists(damaged)
            else places.path_for(name)
        )
        try:
            _write_copy(damaged, path, campaign)
        except Refusal:
            _write_copy(damaged, path := places.path_for(name), campaign)
        self.open(path)

    def create(self, game: str, name: str) -> None:
        path = places.path_for(name)
        write_new(path, new_campaign(game, clean_name(name)))
        self.open(path, IN_PLAY)

    def open_demo(self, game: str) -> None:
        self.open(demo_file(game), IN_PLAY)

    def choose(self) -> None:
        folder = self.desk.path.parent if self.desk.file else places.campaigns_folder()
        if chosen := self.desk.shell.choose_file("Open a campaign", FILE_FILTER, folder):
            self.open(chosen)

    def choose_copy(self) -> None:
        path = self.desk.path
        folder = path.parent if path.parent.is_dir() else Path.home()
        suggested = unused_path(folder / f"{path.stem} copy.json")
        chosen, _ = QFileDialog.getSaveFileName(
            self.window,
            "Save a copy",
            str(suggested),
            FILE_FILTER,
            options=QFileDialog.Option.DontConfirmOverwrite,
        )
        if chosen:
            self.save_copy(Path(chosen) if Path(chosen).suffix else Path(f"{chosen}.json"))

    def save_copy(self, path: Path) -> None:
        """While the present file cannot be written, play moves over to the copy."""
        desk = self.desk
        notice = _write_copy(desk.path, path, desk.workspace.campaign)
        if desk.file and desk.file.status.problem:
            self._kept = desk.workspace.campaign
            self.open(path)
        desk.said.emit(f"Saved a copy as {path}. {notice}".strip(), bool(notice))


def demo_file(game: str) -> Path:
    """The Judge's own copy, made the first time."""
    path = places.demo_path(game)
    if not os.path.lexists(path):
        write_new(path, demo_campaign(game))
    return path


def _write_copy(original: Path, path: Path, campaign: Campaign) -> str:
    """Returns what the Judge must be told of its pictures, if anything."""
    write_new(path, campaign)
    return copy_pictures(campaign, original, path)
