"""The five moves of the card rules (C2), which effects name too."""

from enum import StrEnum


class Move(StrEnum):
    AG = "AG"
    DF = "DF"
    TR = "TR"
    BP = "BP"
    RT = "RT"


MOVES = tuple(Move)
MOVE_NAMES = dict(zip(MOVES, ("aggressive", "defensive", "tricky", "build position", "retreat"), strict=True))
