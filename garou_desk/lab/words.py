"""The Lab's figures as people read them."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from garou_desk.rules.spelling import in_order
from garou_desk.wording import counted

if TYPE_CHECKING:
    from garou_desk.lab.kits import Omission

_CERTAIN = 1e-7


def percent(share: float, digits: int = 0) -> str:
    """Rounding never makes a near thing look certain."""
    step = 10.0**-digits
    if _CERTAIN < share < step / 100:
        return f"<{step:.{digits}f}%"
    if _CERTAIN < 1 - share < step / 100:
        return f">{100 - step:.{digits}f}%"
    return f"{abs(share) * 100:.{digits}f}%"


def estimate(share: float, margin: float) -> str:
    """“71% ± 2”, with decimals only for a margin that needs them."""
    points = 100 * margin
    small_digits = 1 if points >= 0.1 else 2
    digits = 0 if points >= 0.95 else small_digits
    return f"{percent(share)}\u00a0±\u00a0{points:.{digits}f}"


def within(margin: float) -> str:
    """“to within 3 points”."""
    return f"to within {counted(max(1, round(100 * margin)), 'point')}"


def ordinal(number: int) -> str:
    ending = "th" if 10 < number % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number:,}{ending}"


def listed(names: list[str], most: int = 4) -> str:
    """“A, B and C”. Past ``most``, the rest are only counted."""
    if len(names) > most:
        names = [*names[: most - 1], counted(len(names) - most + 1, "other")]
    return " and ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))


def shortened(name: str, most: int = 24) -> str:
    """A name that fits in a sentence."""
    return name if len(name) <= most else f"{name[: most - 1].rstrip()}…"


def omissions(found: Iterable["Omission"], most: int) -> list[str]:
    """For each reason, up to ``most`` of the cards and effects that it leaves out."""
    from garou_desk.lab.kits import Why

    effects: dict[Why, dict[str, set[str]]] = {why: {} for why in Why}
    for each in found:
        effects[each.why].setdefault(each.card, set()).add(each.effect)
    return [
        f"{listed([_omitted(card, cards[card]) for card in sorted(cards, key=in_order)], most)} ({why})"
        for why, cards in effects.items()
        if cards
    ]


def _omitted(card: str, effects: set[str]) -> str:
    """The effect "" stands for the whole card. Others are quoted, since they read like the words around them."""
    if "" in effects:
        return shortened(card, 40)
    return f"“{', '.join(shortened(each, 40) for each in sorted(effects, key=in_order))}” on {shortened(card, 40)}"


def left_out(found: Iterable["Omission"], most: int = 30) -> str:
    """One sentence, or nothing."""
    parts = omissions(found, most)
    return f"Left out: {'; '.join(parts)}." if parts else ""


def skipped(people: Iterable[tuple[str, str]]) -> str:
    """Those left out, each a name and the reason, or nothing."""
    named = [f"{shortened(name)} ({why})" for name, why in people]
    return f"Skipped: {listed(named, 8)}." if named else ""
