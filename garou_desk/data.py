"""Finds the files that ship with the program: resources/, cards/ and docs/."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
# A wheel or a bundle has them under _data; a checkout has them at its root.
_ROOT = _PACKAGE / "_data" if (_PACKAGE / "_data").is_dir() else _PACKAGE.parent


def data_path(*parts: str) -> Path:
    return _ROOT.joinpath(*parts)
