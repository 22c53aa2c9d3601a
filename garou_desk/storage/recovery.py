"""Going back to a backup."""

from contextlib import suppress
from pathlib import Path

from garou_desk.campaign.state import Campaign, Table
from garou_desk.rules.spelling import in_order
from garou_desk.storage import atomic, backups, pictures, places
from garou_desk.storage.backups import Backup
from garou_desk.storage.errors import StorageError
from garou_desk.storage.loading import read_campaign
from garou_desk.storage.store import create_campaign
from garou_desk.wording import counted

# The rest of what a restore can change.
_UNNAMED = {
    Table.CHRONICLE: "the chronicle",
    Table.NOTES: "notes",
    Table.AWARDS: "awards",
    Table.GAMES: "games and who came",
    Table.SLOTS: "the timetable",
    Table.TIMERS: "timers",
    Table.WRITINGS: "handouts and sections",
    Table.THEMES: "the card theme",
    Table.GROUP_LOOKS: "the card theme",
    Table.STYLES: "styles",
    Table.PRINTED: "what counts as printed",
    Table.SHEET_CHOICES: "how sheets are imported",
}


def newest_good_backup(campaign: Path) -> tuple[Backup, Campaign] | None:
    """With what it holds. The campaign's journal is applied too, if it rests on that very backup."""
    real = atomic.real(campaign)
    candidates = backups.listed(backups.folder_for(real))
    # A rescue copy is newer than any of them, and is still there when their whole folder has gone.
    with suppress(OSError):
        rescue = places.rescue_file(real)
        candidates.insert(0, Backup(rescue, 0, rescue.stat().st_mtime, "rescue"))
    for backup in candidates:
        try:
            return backup, read_campaign(backup.path, journal_of=campaign).campaign
        except StorageError:
            continue
    return None


def recover(damaged: Path, campaign: Campaign) -> Path:
    """Write a campaign as a new file beside the damaged one, which stays as it is."""
    try:
        path = places.unused(damaged.with_name(f"{damaged.stem} recovered.json"))
        create_campaign(path, campaign)
    except StorageError:
        path = places.unused_campaign_path(f"{damaged.stem} recovered")
        create_campaign(path, campaign)
    # No trouble with a picture may stand between her and her game.
    for source in (damaged, places.rescue_file(atomic.real(damaged))):
        with suppress(OSError):
            pictures.folder_of(path).copy_from(pictures.folder_of(source), pictures.used_by(campaign))
    return path


def contents(campaign: Campaign) -> str:
    """What a campaign holds, in a line."""
    counts = {
        "character": len(campaign.cast()),
        "card": len(campaign.cards),
        "fight": len(campaign.fights),
        "chronicle line": len(campaign.chronicle),
    }
    return ", ".join(counted(number, noun) for noun, number in counts.items())


def differences(backup: Campaign, now: Campaign) -> list[str]:
    """The names of whatever a restore would change, bring back or take away."""
    found = ["the settings"] if backup.settings != now.settings else []
    for table in ("characters", "statuses", "cards", "fights", "encounters"):
        old, new = getattr(backup, table), getattr(now, table)
        # A status has its character's id, and no name.
        source = "characters" if table == "statuses" else table
        named = {**getattr(backup, source), **getattr(now, source)}
        found += sorted((named[key].name for key in named if old.get(key) != new.get(key)), key=in_order)
    found += [words for table, words in _UNNAMED.items() if getattr(backup, table) != getattr(now, table)]
    return list(dict.fromkeys(found))
