"""Spreadsheets and Grapevine files."""
