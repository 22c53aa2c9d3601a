"""The two rule systems, as frozen values and pure functions."""
