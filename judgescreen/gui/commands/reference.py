"""Looking things up."""

from judgescreen.gui.commands.command import Command

COMMANDS = [
    Command(
        "search",
        "Search and quick entry",
        "Help",
        lambda desk: desk.window.top_bar.search.setFocus(),
        ["Ctrl+K"],
    ),
]
