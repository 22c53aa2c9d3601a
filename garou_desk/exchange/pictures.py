"""The Picture column: finds the file that a cell names, and has it taken in."""

from collections.abc import Callable
from pathlib import Path

from garou_desk.campaign.looks import Picture
from garou_desk.exchange import cells
from garou_desk.exchange.reading import Entry, Reading
from garou_desk.rules.errors import Refusal
from garou_desk.wording import tell

# Gives the picture that a file would become, and writes nothing. It raises a Refusal that names the file.
TakeIn = Callable[[Path], Picture]


def no_pictures(path: Path) -> Picture:
    raise Refusal(f"{path.name} is not read, since this import takes no pictures.")


def picture_for(entry: Entry, had: Picture | None, take_in: TakeIn, reading: Reading) -> Picture | None:
    """She keeps what she had, with its crop, unless the cell names another picture that can be used."""
    if not (typed := entry.values.get("picture")):
        return had
    place = entry.where("picture")
    if entry.folder is None:
        reading.note_once("picture", place, "Pasted cells bring no pictures. For those, import the file itself.")
        return had
    try:
        picture = take_in(_find(entry.folder, typed))
    except Refusal as refusal:
        reading.note(place, f"{entry.name}'s picture is left out. {tell(refusal.fact)}")
        return had
    return had if had and had.file == picture.file else picture


def picture_change(had: Picture | None, now: Picture | None) -> list[str]:
    """For the preview."""
    if now is None or now == had:
        return []
    return [f"Picture: {cells.quoted(now.name)}" + (f", in place of {cells.quoted(had.name)}" if had else "")]


def _find(folder: Path, typed: str) -> Path:
    """A sheet made on Windows has backslashes, and takes no care over letter case."""
    written, named = typed.strip('"').replace("\\", "/"), f"“{typed[-200:]}”"
    # Windows would go to the network for a path that starts with two slashes.
    if written.startswith("//") or "://" in written:
        raise Refusal(f"{named} is an address. Save the picture beside the spreadsheet, and write its file's name.")
    path = folder
    try:
        for part in Path(written).parts:
            path = _child(path, part)
        if path.is_file():
            return path
    except (OSError, ValueError):
        pass
    raise Refusal(f"{named} was not found. Write the file's name, with its ending, from the spreadsheet's folder.")


def _child(folder: Path, name: str) -> Path:
    if (folder / name).exists():
        return folder / name
    alike = (each for each in folder.iterdir() if cells.name_key(each.name) == cells.name_key(name))
    return min(alike, default=folder / name)
