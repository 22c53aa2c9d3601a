"""Measuring and mixing colours, each written as #8f2a22. It needs no Qt, so that ``check`` can use it."""

from functools import lru_cache

WHITE, BLACK = "#ffffff", "#000000"


def contrast(colour: str, other: str) -> float:
    """From 1 to 21, as WCAG 2 measures it. It is of lightness alone, so it holds in greyscale too."""
    darker, lighter = sorted(map(_luminance, (colour, other)))
    return (lighter + 0.05) / (darker + 0.05)


def legible_on(colour: str) -> str:
    return max((WHITE, BLACK), key=lambda each: contrast(colour, each))


def mixed(colour: str, other: str, share: float) -> str:
    """That share of the way from one to the other."""
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return f"#{bytes(round(first + (second - first) * share) for first, second in pairs).hex()}"


@lru_cache(maxsize=256)
def standing_out(colour: str, ground: str, towards: str) -> str:
    """The colour, mixed with no more of ``towards`` than it takes to be read on that ground."""
    steps = (mixed(colour, towards, step / 10) for step in range(10))
    return next((each for each in steps if contrast(each, ground) >= 4.5), towards)


def _luminance(colour: str) -> float:
    shares = (part / 255 for part in bytes.fromhex(colour[1:]))
    red, green, blue = (each / 12.92 if each <= 0.04045 else ((each + 0.055) / 1.055) ** 2.4 for each in shares)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue
