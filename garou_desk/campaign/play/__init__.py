"""Fights in progress: for each kind, its preview and its commands."""
