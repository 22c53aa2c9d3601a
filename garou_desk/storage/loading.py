"""Reading a campaign with its journal. Nothing here writes."""

from collections.abc import Sequence
from pathlib import Path

from attrs import field

from garou_desk.campaign import references
from garou_desk.campaign.desk import Desk
from garou_desk.campaign.history import History
from garou_desk.campaign.state import Campaign
from garou_desk.rules.errors import Malformed
from garou_desk.rules.frozen import frozen
from garou_desk.storage import atomic, backups, codec, journal, jsontext, places, writing
from garou_desk.storage.errors import TooNew, Unreadable, cause

_MOST_LISTED = 20
_ATTEMPTS = 20


@frozen
class Source:
    """The files as they were found, for whoever goes on to write them.

    ``keep_as`` is the reason for which the campaign file must be backed up before it is replaced.
    """

    fingerprint: str = ""
    stamp: tuple[int, int, int] | None = None
    keep_as: str = ""
    replay: journal.Replay = field(factory=journal.Replay)
    journal_size: int | None = None
    set_journal_aside: bool = False

    def still_holds(self, path: Path) -> bool:
        beside = journal.path_for(atomic.real(path))
        try:
            size = beside.stat().st_size if beside.is_file() else None
            return (jsontext.stamp(path), size) == (self.stamp, self.journal_size)
        except OSError:
            return False


@frozen
class Loaded:
    """``notices`` tell the user of whatever was mended or set aside on the way."""

    campaign: Campaign
    history: History
    notices: tuple[str, ...]
    source: Source


def read_campaign(path: Path, journal_of: Path | None = None) -> Loaded:
    """Read a campaign with its journal, and change nothing on disk. It works while another program has it open."""
    owner = atomic.real(journal_of or path)
    try:
        stamp, content, journal_content = _read_pair(path, journal.path_for(owner))
        if path.suffix.lower() == places.PACK_SUFFIX and content.startswith(b"PK"):
            raise Malformed("It is a packed campaign. Open it in the window first, which unpacks it.")
        content = jsontext.plain(content)
        fingerprint = jsontext.fingerprint([content])
        decoded = codec.decode(content, known=(journal_content or b"").startswith(journal.opening_line(fingerprint)))
    except FileNotFoundError as error:
        raise Unreadable(
            f"{path} cannot be opened: there is no such file. Was it moved, or is it on a stick?"
        ) from error
    except OSError as error:
        reason = "permission is denied" if isinstance(error, PermissionError) else cause(error)
        raise Unreadable(f"{error.filename or path} cannot be read: {reason}.") from error
    except (Malformed, TooNew) as error:
        kind = TooNew if isinstance(error, TooNew) else Unreadable
        raise kind(f"{path} cannot be opened, and was left as it is. {error}") from error

    campaign, mended = references.repaired(decoded.campaign)
    replay = journal.read(journal_content or b"", fingerprint)
    desk = Desk(campaign, replay.history if replay.fits else None)
    if replay.steps:
        for step in replay.steps:
            desk.take(step)
        desk.campaign, more = references.repaired(desk.campaign)
        mended += more
    unknown = [f"The key {place} is unknown to this release, and is left out." for place in decoded.unknown]
    complaint = _complaint(replay, owner) if journal_content else ""
    notices = (*([complaint] if complaint else []), *_shortened(mended), *_shortened(unknown))
    keep_as = "repair" if mended or unknown else ""
    if decoded.version < writing.VERSION:
        keep_as = "migration"
    size = None if journal_content is None else len(journal_content)
    return Loaded(
        desk.campaign, desk.history, notices, Source(fingerprint, stamp, keep_as, replay, size, bool(complaint))
    )


def _read_pair(path: Path, journal_path: Path) -> tuple[tuple[int, int, int], bytes, bytes | None]:
    """If a window saves between the two reads they would not match, so then both are read again."""
    for _ in range(_ATTEMPTS):
        stamp, content = jsontext.stamp(path), jsontext.read_bytes(path)
        journal_content = journal_path.read_bytes() if journal_path.is_file() else None
        if jsontext.stamp(path) == stamp:
            break
    return stamp, content, journal_content


def _complaint(replay: journal.Replay, campaign: Path) -> str:
    """What to tell the user of a journal that is damaged or does not fit. Empty if all is well."""
    name, folder = journal.path_for(campaign).name, backups.folder_for(campaign).name
    aside = f"When the campaign is opened, the journal is set aside in {folder}."
    if replay.damaged_line:
        used = "The campaign has the changes that could be read" if replay.fits else "It is not applied"
        return f"The journal {name} is damaged at line {replay.damaged_line}. {used}. {aside}"
    # After a clean close it holds only undo history, which a file that has been edited or replaced does without.
    if replay.fits or replay.closed:
        return ""
    return (
        f"The journal {name} belongs to another state of this file, as when an older copy is put back. "
        f"It is not applied. {aside}"
    )


def _shortened(notices: Sequence[str]) -> list[str]:
    more = len(notices) - _MOST_LISTED
    return [*notices[:_MOST_LISTED], *([f"There are {more:,} more like these."] if more > 0 else [])]
