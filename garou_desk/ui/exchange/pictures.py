"""The pictures that one import names. The command line uses this too, so Qt is loaded only once there is one."""

from pathlib import Path

from garou_desk.campaign.looks import Picture
from garou_desk.campaign.records import Card, Character
from garou_desk.exchange.plan import Plan
from garou_desk.rules.limits import MAX_NAME
from garou_desk.storage.pictures import file_for, folder_of


class ImportedPictures:
    """They wait in memory until the import is accepted. Each file is read once, however often a plan is made."""

    def __init__(self) -> None:
        self._taken: dict[Path, Picture] = {}
        # The content and the suffix of each copy, by its file.
        self._copies: dict[str, tuple[bytes, str]] = {}

    def take_in(self, path: Path) -> Picture:
        from garou_desk.printing import headless, intake

        if path not in self._taken:
            headless.start_qt()
            copy = intake.take_in(intake.content_of(path), path.name)
            name = "".join(filter(str.isprintable, path.name))[:MAX_NAME]
            self._taken[path] = Picture(file=file_for(*copy), name=name)
            self._copies[self._taken[path].file] = copy
        return self._taken[path]

    def keep(self, plan: Plan, campaign_path: Path) -> None:
        """Give the campaign its own copy of each that the plan uses. Raises StorageError."""
        used = [each.picture for each in plan.records if isinstance(each, Character)]
        used += [each.look.picture for each in plan.records if isinstance(each, Card)]
        for file in self._copies.keys() & {picture.file for picture in used if picture}:
            folder_of(campaign_path).keep(*self._copies[file])
