"""Rescue copies that an earlier run left behind."""

import re
from contextlib import suppress
from pathlib import Path

from garou_desk.campaign.merging.origins import are_copies
from garou_desk.campaign.state import Campaign
from garou_desk.storage import backups, pictures, places
from garou_desk.storage.errors import StorageError
from garou_desk.storage.loading import read_campaign

# Its name ends with the mark of its campaign's place until it has been told of, and then with a date.
_UNTOLD = re.compile(r".* [0-9a-f]{8}\.json")


def announce(path: Path, campaign: Campaign) -> tuple[str, ...]:
    """Tell once of each copy of this campaign, wherever its file was then, and move it out of the way of the next."""
    own, notices = places.rescue_file(path), []
    with suppress(OSError):
        for left in sorted(own.parent.iterdir()):
            if left == own or (_UNTOLD.fullmatch(left.name) and _is_of(campaign, left)):
                where = "this file" if left == own else "this campaign, or a copy of it, in another place"
                kept = _put_by(left)
                notices.append(
                    f"Last time, some changes could not be saved to {where}. A copy that has them is at {kept}."
                )
    return tuple(notices)


def _is_of(campaign: Campaign, rescue: Path) -> bool:
    try:
        return are_copies(campaign, read_campaign(rescue).campaign)
    except StorageError:
        return False


def _put_by(left: Path) -> Path:
    kept = left.rename(places.unused(left.with_stem(f"{left.stem} {backups.dated(left.stat().st_mtime)}")))
    with suppress(OSError):
        pictures.folder_of(left).path.rename(pictures.folder_of(kept).path)
    return kept
