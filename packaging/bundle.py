"""Build the desktop bundle for this system into dist/, try it, and pack it: python3 packaging/bundle.py"""

import os
import platform
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import run

DIST = run.ROOT / "dist"
LARGEST = 160_000_000
BUNDLE = DIST / ("Garou Desk.app" if sys.platform == "darwin" else "garou-desk")
COMMAND = BUNDLE / {"darwin": "Contents/MacOS/garou-desk", "win32": "garou-desk.exe"}.get(sys.platform, "garou-desk")
# Between them these need every library that is imported late.
TRIALS = (
    "new game.json --sample",
    "check game.json",
    "export game.json cast.xlsx",
    "import cast.xlsx --into copy.json",
    "print game.json -o packets.pdf",
    "balance game.json --json",
)
WINDOW_SECONDS = 8


def build() -> None:
    spec = run.ROOT / "packaging" / "frozen" / "garou-desk.spec"
    options = ["--noconfirm", "--clean", "--log-level", "WARN", "--distpath", DIST, "--workpath", run.ROOT / "build"]
    if subprocess.call([run.prepare("bundle"), "-m", "PyInstaller", *options, spec], env=run.headless()):
        sys.exit("The bundle could not be built, as PyInstaller says above.")


def try_out(folder: Path) -> None:
    bare = {**run.headless(), "PATH": str(folder), "GAROU_DESK_HOME": str(folder)}
    for trial in TRIALS:
        done = subprocess.run([COMMAND, *trial.split()], cwd=folder, env=bare, capture_output=True, timeout=300)
        if done.returncode:
            sys.exit(f"The bundle failed at `{trial}`:\n{done.stderr.decode(errors='replace')}")
    try:
        done = subprocess.run([COMMAND, "game.json"], cwd=folder, env=bare, timeout=WINDOW_SECONDS)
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
