"""What a campaign remembers of its imports."""

from collections.abc import Mapping

from attrs import field

from garou_desk.rules.frozen import frozen
from garou_desk.rules.limits import NAME


@frozen(kw_only=True)
class SheetChoices:
    """What she said that a sheet holds, and what its columns are, by heading. Whatever she left unsaid is guessed.

    ``sheet`` is its name in a report, ``title`` its tab or its file's stem, and ``headings`` all that it had.
    """

    id: str = field(validator=NAME)
    sheet: str = ""
    title: str = ""
    headings: tuple[str, ...] = ()
    holds: str = ""
    columns: Mapping[str, str] = field(factory=dict)


@frozen(kw_only=True)
class LastImport:
    """What the last import made of the character or card with this id: a fingerprint of each value that is not blank.

    It outlives her, so that the next import knows that she was deleted.
    """

    id: str = field(validator=NAME)
    values: Mapping[str, str] = field(factory=dict)
