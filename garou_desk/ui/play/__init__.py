"""The Play workspace: fights and the pull bag."""
