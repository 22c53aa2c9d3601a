"""Renown and experience."""
