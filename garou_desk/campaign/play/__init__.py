"""Fights in progress: for each kind, its record, its preview, its commands and its FightKind."""
