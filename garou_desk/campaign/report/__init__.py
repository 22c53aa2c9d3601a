"""The report of a game, and a page for each character: what they say, and as HTML or Markdown."""
