"""Notes that are half typed. They wait among the user's preferences, so they outlive the box and the program."""

import json

from attrs import asdict, field, validators

from garou_desk.rules.frozen import frozen
from garou_desk.storage import places
from garou_desk.ui.shared.session import Session

# The key of a new note begins so. That of an edit is the note's id.
NEW = "new:"
CHRONICLE_LINE = "chronicle"
_KEPT_UNDER = "jottings_kept_under"


def _ids(values: list[str] | tuple[str, ...]) -> tuple[str, ...]:
    return tuple(map(str, values))


@frozen
class Jotting:
    """It is about those whom its text names and those ``added``, less those ``taken_off``."""

    text: str = field(default="", validator=validators.instance_of(str))
    added: tuple[str, ...] = field(default=(), converter=_ids)
    taken_off: tuple[str, ...] = field(default=(), converter=_ids)
    pinned: bool = field(default=False, converter=bool)
    secret: bool = field(default=False, converter=bool)
    known_by: tuple[str, ...] = field(default=(), converter=_ids)


def waiting(session: Session) -> dict[str, Jotting]:
    """This campaign's, the latest last."""
    try:
        stored = json.loads(session.preferences.recall(_preference(session), "{}"))
        return {key: Jotting(**fields) for key, fields in stored.items()}
    except (ValueError, TypeError, AttributeError):
        return {}


def keep(session: Session, key: str, jotting: Jotting | None) -> None:
    """With None, forget it."""
    stored = {other: asdict(each) for other, each in waiting(session).items() if other != key}
    if jotting:
        stored[key] = asdict(jotting)
    session.preferences.remember(_preference(session), json.dumps(stored))


def _preference(session: Session) -> str:
    """They go with a campaign that has been saved under another name."""
    name, earlier = f"jottings/{places.distinct_stem(session.store.path)}", session.property(_KEPT_UNDER)
    if earlier and earlier != name:
        session.preferences.remember(name, session.preferences.recall(earlier, "{}"))
    session.setProperty(_KEPT_UNDER, name)
    return name
