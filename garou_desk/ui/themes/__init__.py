"""The theme editor: how a campaign's cards look, beside a spread of them."""
