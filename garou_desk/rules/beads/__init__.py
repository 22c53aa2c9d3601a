"""The bead rules: draws from a pull bag."""
