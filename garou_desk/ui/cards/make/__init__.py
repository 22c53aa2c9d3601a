"""Making attribute cards from styles and ratings."""
