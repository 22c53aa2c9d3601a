"""The Chronicle workspace: everything that happened."""
