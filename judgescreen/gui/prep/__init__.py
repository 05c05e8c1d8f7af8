"""The parts of the Prep layout that its panels share, and its dialogs."""
