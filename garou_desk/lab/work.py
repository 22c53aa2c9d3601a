"""What long calculations have in common: progress, and limits."""

from collections.abc import Callable

from garou_desk.rules.errors import Refusal

# Told the share that is done, often. It may raise to stop the work.
Progress = Callable[[float], None]

MOST_HEALTH = 200
LARGEST_CAST = 300
MOST_CAST_HEALTH = 8_000
MOST_RANKED_HEALTH = 100_000
MOST_BEAD_STATES = 2_500
MOST_BEAD_ROUNDS = 200_000
MOST_SIMULATED_PAIRS = 2_000
LARGEST_SIDE = 20
LONGEST_FIGHT = 200


class TooLarge(Refusal):
    """Past a limit of the Lab. The message states the limit."""


def no_progress(_: float) -> None:
    """The progress of work that nobody follows."""


def portion(progress: Progress, start: float, end: float) -> Progress:
    """Progress through one stretch of the whole."""
    return lambda share: progress(start + share * (end - start))
