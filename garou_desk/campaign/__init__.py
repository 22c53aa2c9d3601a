"""The campaign: its records, the commands that change them, undo and the chronicle."""
