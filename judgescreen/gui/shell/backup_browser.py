"""Looking through a campaign's backups, and going back to one."""

from copy import deepcopy

from msgspec.structs import replace
from PySide6.QtWidgets import QDialog, QListWidget

from judgescreen.core.engine.play import Play
from judgescreen.core.model.clock import time_of_day
from judgescreen.core.model.library import Campaign
from judgescreen.core.model.words import plural
from judgescreen.errors import Refusal
from judgescreen.games import load_game
from judgescreen.gui.desk.desk import Desk
from judgescreen.gui.widgets.basics import STRETCH, Button, Line, Text, column, row, scrolling
from judgescreen.gui.widgets.painter import Span, muted
from judgescreen.gui.widgets.theme import BODY, px
from judgescreen.storage.backups import Backup, backup_folder, list_backups
from judgescreen.storage.format import read_campaign
from judgescreen.storage.pictures import find_pictures
from judgescreen.system import key_names


def _described(campaign: Campaign) -> list[Span]:
    rules, scene, library = load_game(campaign.game), campaign.scene, campaign.library
    fight = (
        f"{scene.fight.name or 'A fight'}, round {scene.fight.round}"
        if scene.fight.round
        else "Between fights"
    )
    holds = (
        plural(len(scene.party), "character"),
        plural(len(library.bestiary), "creature"),
        plural(len(library.encounters), "encounter"),
    )
    return [
        Span(fight, 16, True),
        muted(f"{time_of_day(scene.clock).capitalize()} · {' · '.join(holds)}", BODY),
        Span(" "),
        *(
            Span(
                f"{who.label}   {rules.vitals(who.sheet).text}"
                + ("" if who.state == "up" else f"   {who.state}")
            )
            for who in scene.fighters[:40]
        ),
        Span(" "),
        *(muted(line.text) for line in campaign.log[-6:]),
    ]


class BackupBrowser(QDialog):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.setWindowTitle("Backups")
        self.desk, self.backups = desk, list_backups(desk.path)
        self.campaign: Campaign | None = None
        self.list, self.preview = (
            QListWidget(),
            Text(
                muted(
                    "There is no backup yet. One is made on opening, every five minutes of play, and on closing.",
                    BODY,
                )
            ),
        )
        self.list.setAccessibleName("Backups")
        self.list.setFixedWidth(px(210))
        self.list.setSpacing(3)
        self.list.addItems(
            [
                f"{backup.taken:%a %d %b %Y, %H:%M:%S}" + "\nBefore going back" * backup.lasting
                for backup in self.backups
            ]
        )
        self.list.currentRowChanged.connect(self._show)
        self.restore = Button("Go back to this one", self._restore, look="primary")
        self.restore.setEnabled(False)
        foot = row(
            Line(
                muted(key_names("The present is backed up first, and Ctrl+Z returns to it. The log is kept."))
            ),
            self.restore,
            Button("Close", self.close, look="quiet"),
        )
        page = column(self.preview, STRETCH)
        page.setContentsMargins(12, 8, 12, 8)
        parts = column(
            row(self.list, scrolling(page), spacing=8),
            Text(muted(f"Kept in {backup_folder(desk.path)}")),
            foot,
        )
        parts.setContentsMargins(14, 14, 14, 12)
        self.setLayout(parts)
        self.resize(px(720), px(460))
        self.list.setCurrentRow(0)

    def _show(self, index: int) -> None:
        try:
            campaign = read_campaign(self.backups[index].path)
            if campaign.game != self.desk.rules.key:
                raise Refusal(
                    "This is a backup of an earlier campaign of the same name, in another game. Open its file instead."
                )
            self.campaign = campaign
            self.preview.set(*_described(campaign))
        except Refusal as refusal:
            self.campaign = None
            self.preview.set(Span(str(refusal), BODY, False, "bad"))
        self.restore.setEnabled(self.campaign is not None)

    def _restore(self) -> None:
        try:
            self._go_back(self.backups[self.list.currentRow()])
        except Refusal as refusal:
            self.preview.set(Span(str(refusal), BODY, False, "bad"))

    def _go_back(self, backup: Backup) -> None:
        desk, campaign = self.desk, self.campaign
        assert campaign and desk.file

        def restore(play: Play) -> None:
            play.scene = replace(deepcopy(campaign.scene), showing=play.scene.showing)
            play.library = campaign.library
            play.log(f"Went back to the backup of {backup.taken:%d %b %Y, %H:%M}", "heading")

        if not desk.file.back_up_before_restoring(desk.workspace.campaign):
            desk.warn_once(
                backup, "The present could not be backed up. Do that again to go back all the same."
            )
        desk.workspace.run("going back to a backup", restore)
        if notice := find_pictures(campaign, desk.path):
            desk.said.emit(notice, True)
        self.close()
