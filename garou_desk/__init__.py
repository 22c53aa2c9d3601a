"""Garou Desk: an offline assistant for live-action Werewolf games.

The names in ``__all__`` are the whole public API. Everything else may change.
"""

from garou_desk.rules.beads.bag import Bag
from garou_desk.rules.cards.grid import AVERAGE_HUMAN, Bonus, Grid
from garou_desk.rules.errors import Malformed
from garou_desk.rules.moves import Move

__version__ = "2.0.0"
__all__ = ["AVERAGE_HUMAN", "Bag", "Bonus", "Grid", "Malformed", "Move", "__version__"]
