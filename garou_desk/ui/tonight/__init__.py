"""Tonight: the hours between fights."""
