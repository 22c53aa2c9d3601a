"""A theme in one file of JSON, with its logo and its pictures, to go from one campaign to another."""

import base64
import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

from attrs import evolve

from garou_desk.campaign.appearance import KINDS
from garou_desk.campaign.looks import CLASSIC, Look, Picture, Theme
from garou_desk.campaign.state import Table
from garou_desk.rules.errors import Malformed, printable
from garou_desk.storage import converter, jsontext
from garou_desk.storage.atomic import write_atomically
from garou_desk.storage.errors import Misread, StorageError, TooNew, Unreadable, cause, spell
from garou_desk.storage.pictures import PictureFolder, is_content_of
from garou_desk.storage.store import writing_to

SUFFIX = ".garou-theme"
FORMAT, VERSION = "garou-desk-theme", 1
MAX_BYTES = 60_000_000
_TOO_LARGE = f"It is larger than the limit of {MAX_BYTES // 1_000_000} MB for a theme."
_FOREIGN = "It is not a Garou Desk theme, or it is damaged."
# Takes a picture's content and its name, and gives the copy to keep and its suffix.
TakeIn = Callable[[bytes, str], tuple[bytes, str]]


def write_theme(path: Path, theme: Theme, folder: PictureFolder) -> list[Picture]:
    """Return the pictures that are missing, which the file does without."""
    used = _pictures(theme)
    contents = {file: content for file in used if (content := folder.read(file))}
    whole = _with_files(theme, {file: file for file in contents})
    data = {
        "format": FORMAT,
        "version": VERSION,
        "theme": converter.unstructure(Table.THEMES, whole),
        "pictures": {file: base64.b64encode(content).decode() for file, content in contents.items()},
    }
    text = json.dumps(data, indent=2, ensure_ascii=False).encode()
    with writing_to(path):
        if len(text) > MAX_BYTES:
            raise Malformed(_TOO_LARGE)
        write_atomically(path, text + b"\n")
    return [picture for file, picture in used.items() if file not in contents]


def read_theme(path: Path, folder: PictureFolder, take_in: TakeIn) -> Theme:
    """Its pictures go into the folder, but only once all of the file has proved good. Raises StorageError."""
    refused = f"{path.name} was not loaded, and nothing has changed."
    try:
        data = _data(path)
        theme = _theme(data)
        contents = {file: _content(data, picture) for file, picture in _pictures(theme).items()}
        # A picture that the campaign has already would only lose by being compressed again.
        copies = {
            file: take_in(contents[file], picture.name or file)
            for file, picture in _pictures(theme).items()
            if folder.read(file) is None
        }
    except OSError as error:
        raise Unreadable(f"{refused} It cannot be read: {cause(error)}.") from error
    except Misread as error:
        raise Unreadable(f"{refused} It is damaged at {spell(error.place)}. {error}") from error
    except (Malformed, StorageError) as error:
        raise (TooNew if isinstance(error, TooNew) else Unreadable)(f"{refused} {error}") from error
    return _with_files(theme, {file: folder.keep(*copies[file]) if file in copies else file for file in contents})


def _data(path: Path) -> dict[str, Any]:
    if path.stat().st_size > MAX_BYTES:
        raise Malformed(_TOO_LARGE)
    content = jsontext.read_bytes(path)
    try:
        data = jsontext.parse(jsontext.as_text(jsontext.plain(content)))
    except Malformed as error:
        # Those messages speak of a campaign.
        raise Malformed(_FOREIGN) from error
    if type(data) is not dict or data.get("format") != FORMAT:
        raise Malformed(_FOREIGN)
    if type(version := data.get("version")) is not int or version < 1:
        raise converter.wrong(version, "a whole number from 1 up").within("version")
    if version > VERSION:
        raise TooNew("A newer Garou Desk wrote it. Update Garou Desk to load it.")
    return data


def _theme(data: dict[str, Any]) -> Theme:
    try:
        theme: Theme = converter.structure(data.get("theme"), Theme)
    except Misread as error:
        raise error.within("theme") from None
    return evolve(theme, id=CLASSIC.id, kinds={kind: look for kind, look in theme.kinds.items() if kind in KINDS})


def _content(data: dict[str, Any], picture: Picture) -> bytes:
    damaged = Malformed(f"Its picture “{printable(picture.name or picture.file)}” is missing or damaged.")
    try:
        content = base64.b64decode(data["pictures"][picture.file], validate=True)
    except (KeyError, TypeError, ValueError) as error:
        raise damaged from error
    if not is_content_of(picture.file, content):
        raise damaged
    return content


def _pictures(theme: Theme) -> dict[str, Picture]:
    found = (theme.logo, theme.back.picture, *(look.picture for look in theme.kinds.values()))
    return {picture.file: picture for picture in found if picture}


def _with_files(theme: Theme, files: dict[str, str]) -> Theme:
    """With each picture under its new file, or left out if it has none."""

    def moved(picture: Picture | None) -> Picture | None:
        return evolve(picture, file=files[picture.file]) if picture and picture.file in files else None

    def pictured(look: Look) -> Look:
        return evolve(look, picture=moved(look.picture))

    kinds = {kind: pictured(look) for kind, look in theme.kinds.items()}
    return evolve(theme, logo=moved(theme.logo), back=pictured(theme.back), kinds=kinds)
