"""One card painter for the preview, PDF, PNG and the printer."""
