"""Another laptop's copy of a campaign, as a plain file or a packed one. It is only read."""

from collections.abc import Collection, Sequence
from pathlib import Path

from garou_desk.campaign.state import Campaign
from garou_desk.rules.frozen import frozen
from garou_desk.storage import packs, pictures
from garou_desk.storage.loading import read_campaign
from garou_desk.storage.pictures import PictureFolder
from garou_desk.storage.store import writing_to


@frozen
class OtherCopy:
    """``notices`` tell of whatever had to be mended or left out in reading it."""

    path: Path
    campaign: Campaign
    notices: tuple[str, ...] = ()

    def hand_pictures(self, folder: PictureFolder, files: Collection[str]) -> None:
        """Those of them that it has. Raises StorageError."""
        if packs.is_pack(self.path):
            packs.keep_pictures(self.path, files, folder)
        else:
            with writing_to(folder.path):
                folder.copy_from(pictures.folder_of(self.path), files)


def read_copy(path: Path) -> OtherCopy:
    """Raises StorageError."""
    if packs.is_pack(path):
        return OtherCopy(path, packs.read(path)[0])
    loaded = read_campaign(path)
    return OtherCopy(path, loaded.campaign, loaded.notices)


def fetch_pictures(campaign: Campaign, folder: PictureFolder, copies: Sequence[OtherCopy]) -> int:
    """Take what the campaign lacks from these copies, and return how many of theirs could not be had."""

    def lacking(copy: OtherCopy) -> set[str]:
        return {file for file in pictures.used_by(copy.campaign) if file in wanted and not folder.has(file)}

    wanted = pictures.used_by(campaign)
    for copy in copies:
        if files := lacking(copy):
            copy.hand_pictures(folder, files)
    return len(set().union(*map(lacking, copies)))
