"""Rulings as they are spoken: ``maren takes 3``. To add one, write its reader and give it a row in ``verbs``."""
