"""Turns what is written for the eye into words that a screen reader can say."""

import re
from collections.abc import Iterable

_DOTS = re.compile("[●○]+")
_SIGNS = [
    (re.compile(sign), words)
    for sign, words in (
        (r"(?<![\d/])(\d+)/(\d+)(?![\d/])", r"\1 of \2"),
        (r"^\s*→", "to"),
        (r"\s*→", ", then"),
        (r"−(?=\s*\d)", "minus "),
        (r"\s*×\s*", " times "),
        ("↵", " Enter"),
        (r"\s+·\s+", ", "),
        (r"[★✝▼✎◆⋯»✓✕…]", " "),
        (r"(?<!\S)[–−·](?!\S)", " "),
        (r"\s+", " "),
    )
]


def in_words(text: str) -> str:
    """With its signs spelt out, and those that only adorn left out."""
    text = _DOTS.sub(lambda dots: f"{dots[0].count('●')} of {len(dots[0])} left", text)
    for sign, words in _SIGNS:
        text = sign.sub(words, text)
    return text.strip()


def sentences(parts: Iterable[str]) -> str:
    """Each that says anything, with a full stop, so that the voice pauses."""
    said = (in_words(part).rstrip(",") for part in parts)
    return " ".join(part if part[-1] in ".?!:" else f"{part}." for part in said if part)
