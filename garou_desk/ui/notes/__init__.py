"""The Storyteller's notes."""
