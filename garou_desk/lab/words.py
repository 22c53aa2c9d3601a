"""The Lab's figures as people read them."""

from collections.abc import Iterable

from garou_desk.wording import counted

_CERTAIN = 1e-7


def percent(share: float, digits: int = 0) -> str:
    """Rounding never makes a near thing look certain."""
    step = 10.0**-digits
    if _CERTAIN < share < step / 100:
        return f"<{step:.{digits}f}%"
    if _CERTAIN < 1 - share < step / 100:
        return f">{100 - step:.{digits}f}%"
    return f"{abs(share) * 100:.{digits}f}%"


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


def skipped(people: Iterable[tuple[str, str]]) -> str:
    """Those left out, each a name and the reason, or nothing."""
    named = [f"{shortened(name)} ({why})" for name, why in people]
    return f"Skipped: {listed(named, 8)}." if named else ""
