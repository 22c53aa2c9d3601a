"""The licence notices of everything that goes into the bundle, gathered from what is installed."""

import json
import platform
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path

from trim import Entry, from_wheel

_LICENCES = Path(__file__).with_name("licences")
_RULE = "=" * 79


def text(modules: list[Entry], binaries: list[Entry]) -> str:
    sources = [source for _, source, kind in modules + binaries if source and kind != "SYMLINK"]
    sections = [
        ("Qt, PySide6 and Shiboken", _kept("Qt.txt").format(version=metadata.version("PySide6-Essentials"))),
        (f"Python {platform.python_version()}", _python()),
        *_distributions(sources),
        *_system_libraries([source for _, source, kind in binaries if kind == "BINARY" and not from_wheel(source)]),
        *((file.stem, _read(file)) for file in sorted(_LICENCES.glob("*.txt")) if file.stem != "Qt"),
    ]
    contents = "".join(f"  {title}\n" for title, _ in sections)
    body = "".join(f"\n{_RULE}\n{title}\n{_RULE}\n\n{words.strip()}\n" for title, words in sections)
    return f"Garou Desk comes with software by others, under the terms below.\n\n{contents}{body}"


def _read(file: Path) -> str:
    return file.read_text(encoding="utf-8", errors="replace")


def _kept(name: str) -> str:
    return _read(_LICENCES / name)


def _python() -> str:
    for folder in (sysconfig.get_path("stdlib"), sys.base_prefix):
        if (file := Path(folder, "LICENSE.txt")).exists():
            return _read(file)
    raise SystemExit("This Python has no LICENSE.txt. Build the bundle with another.")


def _distributions(sources: list[str]) -> Iterator[tuple[str, str]]:
    bundled = set(map(Path, sources))
    for package in sorted(metadata.distributions(), key=lambda each: each.name.lower()):
        files = [Path(file.locate()) for file in package.files or ()]
        # Qt's wheels hold no licence text, and have the first section.
        if bundled.isdisjoint(files) or package.name.lower().startswith(("pyside6", "shiboken6")):
            continue
        about = [file for file in files if any(part.endswith(".dist-info") for part in file.parts)]
        texts = [_read(file) for file in about if "licenses" in file.parts or file.name.startswith(("LICEN", "COPY"))]
        if not texts:
            raise SystemExit(f"{package.name} would be in the bundle, and it has no licence file.")
        texts += [_compiled_in(file) for file in about if file.name.endswith(".cyclonedx.json")]
        yield f"{package.name} {package.version}", "\n\n".join(texts)


def _compiled_in(bill_of_materials: Path) -> str:
    lines = ["It is built from these components:"]
    for part in json.loads(_read(bill_of_materials)).get("components", ()):
        terms = ", ".join(each.get("expression", "") for each in part.get("licenses", ()))
        lines.append(f"  {part['name']} {part.get('version', '')}: {terms}. {part.get('author', '')}".rstrip())
    return "\n".join(lines)


def _system_libraries(sources: list[str]) -> Iterator[tuple[str, str]]:
    """On Windows and macOS these come with Python, and fall under its section."""
    if sys.platform == "linux":
        for library in sorted(map(Path, sources)):
            if not library.name.startswith("libpython"):
                yield library.name, "\n\n".join(map(_read, _licence_files(library)))


def _licence_files(library: Path) -> list[Path]:
    files = []
    if shutil.which("dpkg-query"):
        owners = _lines("dpkg-query", "--search", f"*/{library.resolve().name}")
        files = [Path("/usr/share/doc", owner.partition(":")[0], "copyright") for owner in owners[:1]]
    elif shutil.which("rpm"):
        files = [
            Path(line) for line in _lines("rpm", "--query", "--licensefiles", "--docfiles", "--file", str(library))
        ]
    if not (files := [file for file in files if file.is_file() and file.name.upper().startswith(("COPY", "LICEN"))]):
        raise SystemExit(f"{library} would be in the bundle, and neither dpkg nor rpm has its licence.")
    return files


def _lines(*command: str) -> list[str]:
    return subprocess.run(command, capture_output=True, text=True).stdout.splitlines()
