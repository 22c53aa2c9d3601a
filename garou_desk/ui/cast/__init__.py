"""The Cast workspace: characters and how they stand."""
