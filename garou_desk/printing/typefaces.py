"""The typefaces that come with the program, each loaded when it is first wanted."""

from functools import cache
from importlib import resources

from PySide6.QtCore import QByteArray
from PySide6.QtGui import QFont, QFontDatabase

from garou_desk.rules.errors import Refusal

_STYLES = ("Regular", "Bold", "Italic", "BoldItalic")
# By family: its package, and the files that are used of it. The bundle takes these alone.
SHIPPED = {
    "Fira Sans": ("fontpkg_fira_sans", tuple(f"FiraSans-{style}.ttf" for style in _STYLES)),
    "PT Serif": ("fontpkg_pt_serif", tuple(f"PT_Serif-Web-{style}.ttf" for style in _STYLES)),
    "Marcellus": ("fontpkg_marcellus", ("Marcellus-Regular.ttf",)),
    "Russo One": ("fontpkg_russo_one", ("RussoOne-Regular.ttf",)),
}
# Plain faces that embed well. The font of a desktop's own windows may not.
_PLAIN = ("Arial", "Liberation Sans", "Helvetica", "DejaVu Sans", "Noto Sans")


def require_fonts() -> None:
    if not QFontDatabase.families():
        raise Refusal("No fonts are installed, so the cards would be blank. Install one, such as DejaVu Sans.")


@cache
def families(typeface: str) -> tuple[str, ...]:
    """It, and what stands in for any letter that it lacks, or for all of it on a computer that does not have it."""
    if not typeface:
        installed = QFontDatabase.families()
        return (next((name for name in _PLAIN if name in installed), QFont().family()),)
    # Marcellus has no Cyrillic.
    found = tuple(dict.fromkeys((typeface, "PT Serif" if typeface == "Marcellus" else "Fira Sans", "Fira Sans")))
    for family in found:
        _load(family)
    return found


def has_bold(typeface: str) -> bool:
    """A typeface for titles may have one weight, which would only be smeared to make another."""
    return typeface not in SHIPPED or len(SHIPPED[typeface][1]) > 1


def is_available(typeface: str) -> bool:
    return not typeface or typeface in SHIPPED or QFontDatabase.hasFamily(typeface)


@cache
def _load(family: str) -> None:
    package, names = SHIPPED.get(family, ("", ()))
    for name in names:
        QFontDatabase.addApplicationFontFromData(QByteArray((resources.files(package) / "files" / name).read_bytes()))
