"""What the user has chosen for this computer: preferences and the look."""
