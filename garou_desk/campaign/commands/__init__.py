"""Commands outside a round. Each takes a Draft first; ``Desk.do`` turns it into one Change."""
