"""The panels and commands that the features offer, gathered for the window."""

from judgescreen.gui.battle import commands as battle_commands
from judgescreen.gui.battle import panels as battle
from judgescreen.gui.desk.panel import PanelSpec
from judgescreen.gui.explore import commands as explore_commands
from judgescreen.gui.explore import panels as explore
from judgescreen.gui.fight import commands as fight_commands
from judgescreen.gui.fight import panels as fight
from judgescreen.gui.fight import selection_commands
from judgescreen.gui.forecast import panels as forecast
from judgescreen.gui.players import live_view
from judgescreen.gui.prep import commands as prep_commands
from judgescreen.gui.prep import panels as prep
from judgescreen.gui.reference import commands as reference_commands
from judgescreen.gui.reference import panels as reference
from judgescreen.gui.sheet import panels as sheet
from judgescreen.gui.shell import campaign_commands, players_commands, view_commands
from judgescreen.gui.shell.settings import SettingsPanel
from judgescreen.gui.shell.window import window_of

PANELS = [
    *fight.PANELS,
    *reference.PANELS,
    *sheet.PANELS,
    PanelSpec("settings", "Table settings", SettingsPanel),
    PanelSpec(
        "players",
        "The players see",
        lambda desk: live_view.LiveView(desk, window_of(desk).display.window),
        height=live_view.HEIGHT,
    ),
    *prep.PANELS,
    *explore.PANELS,
    *forecast.PANELS,
    *battle.PANELS,
]
COMMANDS = [
    *campaign_commands.COMMANDS,
    *fight_commands.COMMANDS,
    *explore_commands.COMMANDS,
    *selection_commands.COMMANDS,
    *prep_commands.COMMANDS,
    *battle_commands.COMMANDS,
    *reference_commands.COMMANDS,
    *players_commands.COMMANDS,
    *view_commands.commands(PANELS),
]
