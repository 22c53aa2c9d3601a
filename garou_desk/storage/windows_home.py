"""The data folder on Windows.

AppData will not do: the Microsoft Store's Python redirects it, and deletes it when it is uninstalled. OneDrive syncs
Documents and Desktop, but not the profile that holds them.
"""

import shutil
from functools import cache
from pathlib import Path

_NAME = "Garou Desk"
# Where the Store's Python really kept it. Only that Python sees it in AppData.
_REDIRECTED = "Packages/PythonSoftwareFoundation.Python.*/LocalCache/Local"


@cache
def settle(profile: Path, old: Path) -> Path:
    """The folder to use. It begins as a copy of the ``old`` one, which stays in use until that has succeeded."""
    new = profile / _NAME
    if new.exists() or not (found := _earlier(old)):
        return new
    unfinished = profile / f"{_NAME} (copying)"
    shutil.rmtree(unfinished, ignore_errors=True)
    try:
        shutil.copytree(found, unfinished, ignore=shutil.ignore_patterns("*.lock"))
        unfinished.rename(new)
    except OSError:
        shutil.rmtree(unfinished, ignore_errors=True)
        return found
    return new


def _earlier(old: Path) -> Path | None:
    """The folder that release 1 used, if there is one."""
    if old.is_dir():
        return old
    return max(old.parent.glob(f"{_REDIRECTED}/{old.name}"), key=lambda each: each.stat().st_mtime, default=None)


def copy_of(path: Path, home: Path, old: Path) -> Path:
    """A file's copy in ``home``, if it was in the old folder under either of that folder's names. Or else itself."""
    for folder in (old, *old.parent.glob(f"{_REDIRECTED}/{old.name}")):
        if path.is_relative_to(folder) and (copy := home / path.relative_to(folder)).exists():
            return copy
    return path
