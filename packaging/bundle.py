"""Build the desktop bundle for this system into dist/, try it, and pack it: python3 packaging/bundle.py"""

import json
import os
import platform
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import run

DIST = run.ROOT / "dist"
LARGEST = 130_000_000
BUNDLE = DIST / ("Garou Desk.app" if sys.platform == "darwin" else "garou-desk")
COMMAND = BUNDLE / {"darwin": "Contents/MacOS/garou-desk", "win32": "garou-desk.exe"}.get(sys.platform, "garou-desk")
# Between them these need every library that is imported late.
TRIALS = (
    "new game.json --sample",
    "check game.json",
    "export game.json cast.xlsx",
    "import cast.xlsx --into copy.json",
    "import cast-and-cards.xls --into xls.json",
    "import cast-and-cards.ods --into ods.json",
    "import styles.csv --into made.json",
    "balance game.json --json",
    "tune game.json Wick --against Fomor --score 0.5 --dry-run",
    "report game.json -o report.pdf",
)
WINDOW_SECONDS = 8
THEMES = run.ROOT / "resources" / "card-themes"
WORKBOOKS = run.ROOT / "tests" / "exchange" / "workbooks"
PICTURE_PLUGINS = ("qjpeg", "qwebp", "qsvg")


def build() -> None:
    spec = run.ROOT / "packaging" / "frozen" / "garou-desk.spec"
    options = ["--noconfirm", "--clean", "--log-level", "WARN", "--distpath", DIST, "--workpath", run.ROOT / "build"]
    if subprocess.call([run.prepare("bundle"), "-m", "PyInstaller", *options, spec], env=run.headless()):
        sys.exit("The bundle could not be built, as PyInstaller says above.")


def bare(folder: Path) -> dict:
    """The variables of a laptop with no Python."""
    return {**run.headless(), "PATH": str(folder), "GAROU_DESK_HOME": str(folder)}


def try_command(trial: str, folder: Path) -> None:
    done = subprocess.run([COMMAND, *trial.split()], cwd=folder, env=bare(folder), capture_output=True, timeout=300)
    if done.returncode:
        sys.exit(f"The bundle failed at `{trial}`:\n{done.stderr.decode(errors='replace')}")


def embedded_fonts(pdf: bytes) -> set[str]:
    """The names of those whose letters are in the file, as Qt writes them."""
    return {name.decode() for name in re.findall(rb"/FontName /(?:[A-Z]{6}\+)?(\S+)[^>]*/FontFile", pdf)}


def try_themes(folder: Path) -> None:
    """Print the sample, with some formatted text, in each built-in theme."""
    campaign = json.loads((folder / "game.json").read_bytes())
    campaign["characters"][0].update(description="**Bold**, *italic* and {gnosis}", literal=False)
    for file in sorted(THEMES.glob("*.json")):
        theme = json.loads(file.read_bytes())
        (folder / file.name).write_text(json.dumps({**campaign, "themes": [theme]}), encoding="utf-8")
        try_command(f"print {file.name} -o {file.stem}.pdf", folder)
        embedded = embedded_fonts((folder / f"{file.stem}.pdf").read_bytes())
        for typeface in filter(None, (theme.get("title_typeface"), theme.get("text_typeface"))):
            if not any(name.startswith(typeface.replace(" ", "")) for name in embedded):
                sys.exit(f"The bundle printed {file.stem} without {typeface}. The PDF embeds {sorted(embedded)}.")


def try_out(folder: Path) -> None:
    for plugin in PICTURE_PLUGINS:
        if not any(BUNDLE.glob(f"**/imageformats/*{plugin}.*")):
            sys.exit(f"The bundle lacks Qt's {plugin} plugin, so it could not read those pictures.")
    for workbook in WORKBOOKS.glob("cast-and-cards.*"):
        shutil.copy(workbook, folder)
    (folder / "styles.csv").write_text("Name,Style,Physical Rating\nAsh,Guardian,12\n", encoding="utf-8")
    for trial in TRIALS:
        try_command(trial, folder)
    try_themes(folder)
    try:
        done = subprocess.run([COMMAND, "game.json"], cwd=folder, env=bare(folder), timeout=WINDOW_SECONDS)
    except subprocess.TimeoutExpired:
        if faults := [log.read_text(encoding="utf-8") for log in folder.glob("logs/*.log")]:
            sys.exit(f"The bundle's window met a fault:\n{faults[0]}")
    else:
        sys.exit(f"The bundle's window ended by itself, with status {done.returncode}.")


def unpacked_size() -> int:
    return sum(Path(folder, name).lstat().st_size for folder, _, names in os.walk(BUNDLE) for name in names)


def pack() -> Path:
    version = subprocess.check_output([COMMAND, "--version"], text=True).split()[-1]
    system = {"darwin": "macos", "win32": "windows"}.get(sys.platform, sys.platform)
    name = f"garou-desk-{version}-{system}-{platform.machine().lower()}"
    # Only tar keeps links and the right to execute.
    return Path(shutil.make_archive(str(DIST / name), "zip" if system == "windows" else "gztar", DIST, BUNDLE.name))


def main() -> None:
    if sys.argv[1:]:
        sys.exit(__doc__)
    build()
    with tempfile.TemporaryDirectory() as folder:
        try_out(Path(folder))
    size, archive = unpacked_size(), pack()
    print(f"{BUNDLE}: {size / 1e6:.1f} MB\n{archive}: {archive.stat().st_size / 1e6:.1f} MB")
    if size > LARGEST:
        sys.exit(f"The bundle is larger than {LARGEST / 1e6:.0f} MB.")


if __name__ == "__main__":
    main()
