"""What the commands of the Prep menu do."""

from PySide6.QtWidgets import QApplication, QWidget

from judgescreen.core.model.clock import plural
from judgescreen.errors import Refusal
from judgescreen.exchange.writing import stat_lines
from judgescreen.gui.desk import Desk
from judgescreen.gui.panels.bestiary import BestiaryPanel
from judgescreen.gui.panels.encounters import EncountersPanel
from judgescreen.gui.panels.party import PartyPanel
from judgescreen.gui.prep import common
from judgescreen.gui.prep.copying import CopyDialog
from judgescreen.gui.prep.lists import ListPanel


def _party(desk: Desk) -> PartyPanel:
    return desk.window.panel("party", PartyPanel)


def _bestiary(desk: Desk) -> BestiaryPanel:
    return desk.window.panel("bestiary", BestiaryPanel)


def _encounters(desk: Desk) -> EncountersPanel:
    return desk.window.panel("encounters", EncountersPanel)


def _list_in_use(desk: Desk) -> ListPanel | None:
    widget: QWidget | None = desk.window.focusWidget()
    while widget is not None and not isinstance(widget, ListPanel):
        widget = widget.parentWidget()
    return widget


def _need_list(desk: Desk) -> ListPanel:
    panel = _list_in_use(desk)
    if panel is None:
        raise Refusal("Click a character, a creature or an encounter first.")
    return panel


def edit(desk: Desk) -> None:
    _need_list(desk).edit()


def duplicate(desk: Desk) -> None:
    _need_list(desk).duplicate()


def delete(desk: Desk) -> None:
    _need_list(desk).delete()


def copy_stat_lines(desk: Desk) -> None:
    things = _need_list(desk).exportable()
    QApplication.clipboard().setText(stat_lines(things))
    desk.say(f"Copied {plural(len(things), 'stat line')}.")


def run(desk: Desk) -> None:
    panel = _list_in_use(desk)
    if not (isinstance(panel, EncountersPanel) and panel.resume_selected()):
        common.run_encounter(desk)


def add_group(desk: Desk) -> None:
    if common.open_encounter(desk) is None:
        new_encounter(desk)
    desk.window.reveal("encounter").take_cursor()


def copy_from(desk: Desk) -> None:
    desk.window.show_dialog(CopyDialog(desk))


def new_encounter(desk: Desk) -> None:
    _encounters(desk).make_new()


def add_creatures(desk: Desk) -> None:
    _bestiary(desk).add_to_encounter()


def new_character(desk: Desk) -> None:
    _party(desk).make_new()


def roll_mob(desk: Desk) -> None:
    _party(desk).ask_mob()


def toggle_absent(desk: Desk) -> None:
    _party(desk).toggle_absent()


def hand_to(desk: Desk) -> None:
    _party(desk).ask_player()


def new_creature(desk: Desk) -> None:
    _bestiary(desk).make_new()


def tag(desk: Desk) -> None:
    _bestiary(desk).ask_tags()


def restore_bestiary(desk: Desk) -> None:
    _bestiary(desk).restore()


def search(desk: Desk, key: str) -> None:
    desk.window.panel(key, ListPanel).start_search()
