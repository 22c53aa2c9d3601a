"""The card preview, the print view and preflight."""
