from judgescreen.gui.commands.command import Command

COMMANDS: list[Command] = []
