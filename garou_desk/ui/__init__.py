"""The window, in Qt Widgets. It shows what the rules work out, and computes no score itself."""
