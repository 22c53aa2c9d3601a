"""Several laptops and one game: merging copies, syncing with a folder, and bringing from another campaign."""
