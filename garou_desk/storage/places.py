"""The user's own folders."""

import os
import re
from pathlib import Path

import platformdirs


def home() -> Path:
    """Holds campaigns, preferences and logs. GAROU_DESK_HOME moves it, say to a USB stick."""
    return Path(os.environ.get("GAROU_DESK_HOME") or platformdirs.user_data_dir("garou-desk", appauthor=False))


def campaigns_folder() -> Path:
    folder = home() / "campaigns"
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def file_stem(name: str) -> str:
    """A name that all three systems accept for a file."""
    stem = re.sub(r"[^\w\- ]+", " ", name).strip()[:60].strip() or "Campaign"
    reserved = re.fullmatch(r"con|prn|aux|nul|(com|lpt)\d", stem, re.IGNORECASE)
    return f"{stem} campaign" if reserved else stem


def unused_campaign_path(name: str) -> Path:
    stem, number = file_stem(name), 1
    path = campaigns_folder() / f"{stem}.json"
    while path.exists():
        number += 1
        path = path.with_name(f"{stem} {number}.json")
    return path
