"""How another workspace asks Cards to make attribute cards for some of the cast."""

from collections.abc import Sequence

from garou_desk.rules.systems import Feature
from garou_desk.ui.shared.session import Session

# No id has a line break.
_PREFIX = "make\n"


def ask(session: Session, people: Sequence[str]) -> None:
    if not session.campaign.has(Feature.ATTRIBUTE_CARDS):
        session.refuse("Attribute cards belong to the card rules, which this campaign does not use.")
    elif people:
        session.show("cards", _PREFIX + "\n".join(people))


def people_in(key: str) -> list[str]:
    """Those whom ``ask`` has named, or nobody for any other key."""
    return key.split("\n")[1:] if key.startswith(_PREFIX) else []
