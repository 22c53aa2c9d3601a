"""Packing the open campaign into one file."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from garou_desk.campaign.looks import Picture
from garou_desk.lab.work import Progress
from garou_desk.rules.errors import Refusal
from garou_desk.rules.facts import Fact
from garou_desk.storage import packs, places
from garou_desk.storage.errors import StorageError
from garou_desk.storage.pictures import used_by
from garou_desk.storage.places import PACK_SUFFIX
from garou_desk.ui.shared.session import Session
from garou_desk.ui.shared.waiting import Waiting
from garou_desk.wording import tell

_FOLDER = "packs/folder"
_MOST_NAMED = 5


def pack(source: QWidget, session: Session) -> None:
    if (path := _ask_where(source, session)) is None:
        return
    campaign, folder = session.campaign, session.store.pictures

    def work(progress: Progress) -> list[Picture]:
        try:
            return packs.pack(path, campaign, folder, progress)
        except StorageError as error:
            raise Refusal(f"{error} The open campaign is as it was.") from error

    def done(missing: list[Picture]) -> None:
        if missing:
            tell_of_missing(session, path, missing)
        else:
            session.say(tell(Fact("packed", name=path.name, count=len(used_by(campaign)))))

    cancelled = partial(session.say, "Cancelled. No file was written.")
    Waiting(source, "Packing the campaign", work, done, session.refuse, cancelled)


def tell_of_missing(session: Session, written: Path, missing: Sequence[Picture]) -> None:
    names = [each.name or each.file for each in missing[:_MOST_NAMED]]
    listed = ", ".join(names) + (" and more" if len(missing) > _MOST_NAMED else "")
    warning = tell(Fact("pictures_left_behind", name=written.name, count=len(missing), names=listed))
    session.refuse(warning)


def _ask_where(source: QWidget, session: Session) -> Path | None:
    folder = Path(session.preferences.recall(_FOLDER, str(Path.home())))
    offered = folder / f"{places.file_stem(session.campaign.settings.name)}{PACK_SUFFIX}"
    kinds = f"Packed campaigns (*{PACK_SUFFIX})"
    chosen, _ = QFileDialog.getSaveFileName(source, "Pack for another laptop", str(offered), kinds)
    if not chosen:
        return None
    session.preferences.remember(_FOLDER, str(Path(chosen).parent))
    # The chooser has asked about replacing the name as typed, and about no other.
    return Path(chosen) if chosen.lower().endswith(PACK_SUFFIX) else places.unused(Path(chosen + PACK_SUFFIX))
