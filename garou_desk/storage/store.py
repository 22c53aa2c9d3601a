"""A campaign file and its journal."""

import os
from pathlib import Path

from attrs import frozen

from garou_desk.campaign.desk import Desk
from garou_desk.campaign.history import History, Step
from garou_desk.campaign.state import Campaign
from garou_desk.campaign.world import World
from garou_desk.rules.errors import Malformed
from garou_desk.storage import codec
from garou_desk.storage.atomic import write_atomically
from garou_desk.storage.errors import StorageError


@frozen
class Loaded:
    """``notices`` tell the user of whatever was mended or set aside on the way."""

    campaign: Campaign
    history: History
    notices: tuple[str, ...] = ()


def read_campaign(path: Path) -> Loaded:
    """Read a campaign with its journal, and change nothing on disk."""
    try:
        desk = Desk(codec.decode_campaign(path.read_text(encoding="utf-8")))
        if _journal(path).exists():
            for line in _journal(path).read_text(encoding="utf-8").splitlines():
                desk.take(codec.decode_step(line))
    except (OSError, UnicodeError, Malformed) as error:
        raise StorageError(f"{path} cannot be opened. {error}") from error
    return Loaded(desk.campaign, desk.history)


def create_campaign(path: Path, campaign: Campaign) -> None:
    """Write a new campaign file. It never overwrites."""
    if path.exists():
        raise StorageError(f"{path} exists already, and was left as it is.")
    try:
        write_atomically(path, codec.encode_campaign(campaign).encode())
    except OSError as error:
        raise StorageError(f"{path} cannot be written: {error.strerror}.") from error


class Store:
    """An open campaign. Every step of its desk goes to the journal."""

    def __init__(self, path: Path, world: World | None = None) -> None:
        loaded = read_campaign(path)
        self.path = path
        self.notices = loaded.notices
        self.desk = Desk(loaded.campaign, loaded.history, world)
        self.desk.listeners.append(self._append)

    def back_up(self, reason: str) -> None:
        """Keep a copy of the campaign as it is now, such as before an ``import``."""
        copy = self.path.with_name(f"{self.path.name}.before-{reason}")
        write_atomically(copy, codec.encode_campaign(self.desk.campaign).encode())

    def save(self) -> None:
        write_atomically(self.path, codec.encode_campaign(self.desk.campaign).encode())
        _journal(self.path).unlink(missing_ok=True)

    def close(self) -> None:
        self.save()

    def _append(self, step: Step) -> None:
        with _journal(self.path).open("a", encoding="utf-8") as file:
            file.write(codec.encode_step(step) + "\n")
            file.flush()
            os.fsync(file.fileno())


def _journal(path: Path) -> Path:
    return path.with_name(path.name + ".journal")
