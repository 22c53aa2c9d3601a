"""The Cards workspace: the editor and its preview."""
