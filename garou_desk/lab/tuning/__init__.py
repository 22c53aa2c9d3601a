"""Small changes to cards that reach a designer's goal."""
