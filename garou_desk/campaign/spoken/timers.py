"""Reading ``timer 10 ritual ends``."""

from collections.abc import Iterator

from garou_desk.campaign.spoken.heard import Heard, Lack, Reading


def read_timer(heard: Heard) -> Iterator[Reading | Lack]:
    yield from ()


def read_announcement(heard: Heard) -> Iterator[Reading | Lack]:
    yield from ()
