"""How long a card works and how often, as a troupe's list of Gifts says it: ``3 rounds``, ``Permanent``, ``once``."""

import re

from garou_desk.exchange import cells
from garou_desk.exchange.cells import Cell
from garou_desk.rules.limits import MAX_HEALTH
from garou_desk.rules.traits import Lasts

_SPAN = re.compile(r"(?:for )?(?:(?P<count>[0-9]+|one|an?) ?|(?:the )?(?:rest of the )?)(?P<unit>[^\d]+)")
_UNITS = {
    **dict.fromkeys(("round", "turn", "turns"), Lasts.ROUNDS),
    **dict.fromkeys(("scene", "combat"), Lasts.FIGHT),
    "timeperiod": Lasts.PERIOD,
    "session": Lasts.GAME,
    **dict.fromkeys(("permanent", "alwayson"), Lasts.ALWAYS),
}
_USES = {"unlimited": None, "atwill": None, "once": 1, "twice": 2}


def read_lasts(cell: Cell) -> Lasts:
    return _span(cell)[0]


def rounds_in(cell: Cell) -> int | None:
    """Of a cell that says how many, and so stands for the Rounds column too."""
    return _span(cell)[1]


def is_a_scene(cell: Cell) -> bool:
    """Neither rule system has scenes, so the nearest span is a guess."""
    return cells.keyword(cell).endswith("scene")


def read_uses(cell: Cell) -> int | None:
    word = cells.keyword(cell)
    return _USES[word] if word in _USES else cells.whole_number(cell, 1, MAX_HEALTH)


def _span(cell: Cell) -> tuple[Lasts, int | None]:
    found = _SPAN.fullmatch(cells.line(cell).casefold())
    lasts = found and ({each.value: each for each in Lasts} | _UNITS).get(cells.keyword(found["unit"]))
    if found and lasts:
        count = cells.whole_number(found["count"], 1, MAX_HEALTH) if (found["count"] or "").isdigit() else 1
        if lasts is Lasts.ROUNDS:
            return lasts, count if found["count"] else None
        if count == 1:
            return lasts, None
    return cells.choice(cell, Lasts), None
