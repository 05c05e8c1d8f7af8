"""The sheet editor, and each game's description of its sheet."""
