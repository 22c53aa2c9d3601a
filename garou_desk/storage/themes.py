"""The built-in themes, and themes in files of their own."""

from garou_desk.campaign.looks import CLASSIC, Theme


def built_in() -> dict[str, Theme]:
    """By name, with the default first."""
    return {CLASSIC.name: CLASSIC}
