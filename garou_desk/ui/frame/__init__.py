"""The window's frame: the start page, the shell around an open campaign, and what floats over it."""
