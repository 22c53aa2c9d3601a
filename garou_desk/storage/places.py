"""The user's own folders."""

import os
import re
import sys
import zlib
from pathlib import Path

import platformdirs

from garou_desk.storage import windows_home

# A campaign packed with its pictures.
PACK_SUFFIX = ".garou"


def home() -> Path:
    """Holds campaigns, preferences and logs. GAROU_DESK_HOME moves it, say to a USB stick."""
    if chosen := os.environ.get("GAROU_DESK_HOME"):
        return Path(chosen)
    return windows_home.settle(Path.home(), _usual_home()) if sys.platform == "win32" else _usual_home()


def brought_home(path: Path) -> Path:
    """Where a file of release 1's data folder is now. Any other file is where it was."""
    return windows_home.copy_of(path, home(), _usual_home())


def _usual_home() -> Path:
    return platformdirs.user_data_path("garou-desk", appauthor=False)


def campaigns_folder() -> Path:
    folder = home() / "campaigns"
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def log_file() -> Path:
    return home() / "logs" / "garou-desk.log"


def rescue_file(campaign: Path) -> Path:
    """Where a campaign goes while its own file cannot be written."""
    return home() / "rescued" / f"{distinct_stem(campaign)}.json"


def file_stem(name: str) -> str:
    """A name that all three systems accept for a file."""
    stem = re.sub(r"[^\w\-]+", " ", name).strip()[:60].encode()[:160].decode(errors="ignore").strip() or "Campaign"
    reserved = re.fullmatch(r"con|prn|aux|nul|(com|lpt)\d", stem, re.IGNORECASE)
    return f"{stem} campaign" if reserved else stem


def distinct_stem(campaign: Path) -> str:
    """Tells apart campaigns of one name from different folders."""
    return f"{file_stem(campaign.stem)} {zlib.crc32(os.fsencode(campaign)):08x}"


def unused(path: Path) -> Path:
    """This path or, if it is taken, the same with a number."""
    stem, number = path.stem, 1
    while os.path.lexists(path):
        number += 1
        path = path.with_stem(f"{stem} {number}")
    return path


def unused_campaign_path(name: str) -> Path:
    return unused(campaigns_folder() / f"{file_stem(name)}.json")
