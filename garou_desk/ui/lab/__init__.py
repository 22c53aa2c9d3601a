"""The Lab workspace: how fair a fight is."""
