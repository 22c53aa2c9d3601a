"""The Rules workspace: the campaign's house rules and tables."""
