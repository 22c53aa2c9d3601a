"""What several workspaces use: the session, their base class, meters and rulings."""
