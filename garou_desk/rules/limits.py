"""Field ranges, shared by the editors, the importers and the loader."""

from collections.abc import Callable
from typing import Any

import attrs

from garou_desk.rules.errors import Malformed, TooLong

MAX_SCORE = 99
MAX_HEALTH = 999
MAX_RATING = 99
MAX_BEADS = 999
MAX_HELD = 999
MAX_NAME = 200
MAX_TEXT = 20_000

Validator = Callable[[Any, "attrs.Attribute[Any]", Any], None]


def check_whole(label: str, value: object, low: int, high: int) -> None:
    if type(value) is not int or not low <= value <= high:
        raise Malformed(f"{label} must be a whole number from {low} to {high}, not {value!r:.40}.")


def whole(low: int, high: int) -> Validator:
    def check(_: object, attribute: "attrs.Attribute[Any]", value: object) -> None:
        if type(value) is not int or not low <= value <= high:
            check_whole(_label(attribute), value, low, high)

    return check


def text(longest: int, *, required: bool = False) -> Validator:
    def check(_: object, attribute: "attrs.Attribute[Any]", value: object) -> None:
        if not isinstance(value, str):
            raise Malformed(f"{_label(attribute)} must be text, not {value!r:.40}.")
        if len(value) > longest:
            raise TooLong(f"{_label(attribute)} can be at most {longest:,} characters long.", longest)
        if required and not value.strip():
            raise Malformed(f"{_label(attribute)} cannot be empty.")

    return check


def _label(attribute: "attrs.Attribute[Any]") -> str:
    return attribute.name.replace("_", " ").capitalize()


RATING = whole(0, MAX_RATING)
ADJUSTMENT = whole(-MAX_RATING, MAX_RATING)
NAME = text(MAX_NAME, required=True)
LABEL = text(MAX_NAME)
PROSE = text(MAX_TEXT)
