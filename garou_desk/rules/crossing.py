"""Carrying hurt from one rule system to the other (E12)."""


def carried(hurt: int, out_of: int, hurt_here: int, out_of_here: int) -> int:
    """What her hurt under the other system adds under this one: in proportion, rounded down, and never fatal."""
    return max(0, min(hurt * out_of_here // out_of, out_of_here - 1 - hurt_here))
