"""Styles of attribute card. The starter ones are in ``cards/styles.toml``, and a campaign keeps its own."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from attrs import field

from garou_desk.data import data_path
from garou_desk.rules.errors import Malformed
from garou_desk.rules.frozen import frozen
from garou_desk.rules.limits import NAME, check_whole, whole
from garou_desk.rules.moves import MOVES, Move
from garou_desk.rules.spelling import folded, in_order

LEAST_WEIGHT, MOST_WEIGHT = 1, 100
LEAST_RETREAT, MOST_RETREAT = 25, 300
MIXED_MOVES = tuple(move for move in MOVES if move is not Move.RT)


@frozen(kw_only=True)
class Style:
    """``mix`` weighs AG, DF, TR and BP in her best play. ``retreat`` is her RT column, in percent of the usual.

    In a campaign, one with a starter style's id stands in for that style.
    """

    id: str = field(validator=NAME)
    name: str = field(validator=NAME)
    mix: tuple[int, int, int, int] = (25, 25, 25, 25)
    retreat: int = field(default=100, validator=whole(LEAST_RETREAT, MOST_RETREAT))

    def __attrs_post_init__(self) -> None:
        for move, weight in zip(MIXED_MOVES, self.mix, strict=True):
            check_whole(f"The weight of {move}", weight, LEAST_WEIGHT, MOST_WEIGHT)

    @property
    def shares(self) -> dict[Move, float]:
        return {move: weight / sum(self.mix) for move, weight in zip(MIXED_MOVES, self.mix, strict=True)}


@cache
def starters() -> dict[str, Any]:
    import tomllib

    return tomllib.loads(data_path("cards", "styles.toml").read_text(encoding="utf-8"))


@cache
def starter_styles() -> Mapping[str, Style]:
    return {
        key: Style(id=key, name=each["name"], mix=tuple(each["mix"]), retreat=each["retreat"])
        for key, each in starters()["styles"].items()
    }


def all_styles(edited: Mapping[str, Style]) -> dict[str, Style]:
    """By id: the starter styles as a campaign has edited them, and then its own by name."""
    return {**starter_styles(), **dict(sorted(edited.items(), key=lambda each: in_order(each[1].name)))}


def style_named(edited: Mapping[str, Style], name: str) -> Style:
    """A starter style that has been renamed still answers to its first name."""
    styles, wanted = all_styles(edited), folded(name.strip())
    found = next((each for each in styles.values() if folded(each.name) == wanted), styles.get(wanted))
    if found is None:
        raise Malformed(f"“{name[:40]}” is not one of the styles: {', '.join(each.name for each in styles.values())}.")
    return found
