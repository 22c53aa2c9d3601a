"""What the bundle leaves out. An entry is PyInstaller's: (place in the bundle, source, kind)."""

import re
import subprocess
import sys
from pathlib import Path

import icu
from PyInstaller.depend.bindepend import get_imports

Entry = tuple[str, str, str]

UNUSED_MODULES = [
    *("PySide6.QtNetwork", "PySide6.QtDBus", "PySide6.QtOpenGL", "PySide6.QtTest"),
    # Without OpenSSL, hashlib uses Python's own digests.
    *("ssl", "_ssl", "_hashlib", "readline", "curses", "tkinter", "sqlite3", "bz2", "_bz2", "lzma", "_lzma", "_uuid"),
    *("setuptools", "pkg_resources", "_distutils_hack", "pytest", "hypothesis", "scipy", "rich", "mypy", "numpy.f2py"),
    # Named only inside functions of other libraries that the program never calls.
    *("pydoc", "pydoc_data", "doctest", "pdb", "unittest", "asyncio", "_pydecimal", "xmlrpc", "tarfile"),
    *("numpy.testing", "numpy.fft", "numpy.polynomial"),
    # The typefaces are read from their own packages, without this index of them.
    "fontpkg",
]
_PLUGINS = {
    *("qxcb", "qwayland", "qwindows", "qcocoa", "qoffscreen"),
    *("xdg-shell", "adwaita", "bradient"),  # a window and its frame on Wayland
    *("qgtk3", "qxdgdesktopportal", "qmodernwindowsstyle", "qmacstyle"),  # the desktop's own file choosers
    *("composeplatforminputcontextplugin", "ibusplatforminputcontextplugin"),  # accents and input methods
    *("qjpeg", "qwebp", "qsvg"),  # pictures; PNG needs no plugin
    *("qsvgicon", "cupsprintersupport"),
}
# A Linux desktop's own libraries must match its drivers, fonts and themes. Only those that it may lack come along.
_CARRIED = re.compile(r"lib(python3|ffi|mpdec|xcb-(cursor|icccm|image|keysyms|render-util|util)\.)")
# Qt's notice says that its libraries are unchanged. Those that NumPy carries were relinked, and strip can break them.
_UNTOUCHED = re.compile(r"PySide6/(?!Qt/lib/libicu)|shiboken6/|numpy\.libs/")
# Windows 10 has these. PyInstaller would take any copy on the PATH, such as conda's ICU, which Qt cannot use.
_OF_WINDOWS = re.compile(r"(icu(uc|in|dt)\d*|ucrtbase|api-ms-win-.*)\.dll", re.IGNORECASE)
_SPARE = re.compile(r"PySide6/(Qt/)?translations/|opengl32sw\.dll$|\.dist-info/")


def needed(binaries: list[Entry], datas: list[Entry]) -> tuple[list[Entry], list[Entry]]:
    binaries = [entry for entry in binaries if _wanted(entry)]
    used = _qt_libraries_used(binaries)
    binaries = [entry for entry in binaries if entry[2] == "EXTENSION" or _qt_library(entry[0]) in used]
    datas = [entry for entry in datas if _qt_library(entry[0]) in used and not _SPARE.search(Path(entry[0]).as_posix())]
    return binaries, datas


def shrunk(binaries: list[Entry], folder: Path) -> list[Entry]:
    """On Linux, copies without debugging symbols, and without the tables of ICU's that are never read."""
    folder.mkdir(exist_ok=True)
    result = []
    for place, source, kind in binaries:
        if sys.platform == "linux" and kind != "SYMLINK" and not _UNTOUCHED.match(place):
            copy = folder / place.replace("/", "-")
            if Path(place).name.startswith("libicudata."):
                icu.reduce(Path(source), copy)
            else:
                subprocess.run(["strip", "--strip-unneeded", "-o", copy, source], check=True)
            source = str(copy)
        result.append((place, source, kind))
    return result


def from_wheel(source: str) -> bool:
    return "site-packages" in Path(source).parts


def _wanted(entry: Entry) -> bool:
    place, source, kind = Path(entry[0]), entry[1], entry[2]
    if "plugins" in place.parts:
        return place.stem.removeprefix("lib") in _PLUGINS
    if sys.platform == "linux" and kind == "BINARY" and not from_wheel(source):
        return bool(_CARRIED.match(place.name))
    return not (_SPARE.search(place.as_posix()) or _OF_WINDOWS.fullmatch(place.name))


def _qt_library(path: str) -> str:
    """ "Gui" for libQt6Gui.so.6, Qt6Gui.dll or a file of QtGui.framework, and "" for what is no library of Qt's."""
    found = re.search(r"(?:^|/)(?:lib)?Qt6?([A-Z]\w+)(?:\.so|\.dll|\.framework|$)", Path(path).as_posix())
    return found[1] if found else ""


def _qt_libraries_used(binaries: list[Entry]) -> set[str]:
    """Those that the modules and plugins link to, at any remove."""
    used, fresh = set(), {""}
    while fresh:
        used |= fresh
        files = [source for place, source, kind in binaries if kind != "SYMLINK" and _qt_library(place) in fresh]
        fresh = {_qt_library(name) for file in files if "PySide6" in file for name, _ in get_imports(file)} - used
    return used
