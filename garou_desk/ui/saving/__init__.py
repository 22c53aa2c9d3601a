"""Opening, saving and recovering campaigns from the window."""
