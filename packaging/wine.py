"""Run a Windows Python under Wine, in a copy of this checkout. docs/packaging.md says what that shows.

    python3 packaging/wine.py packaging/run.py [ARGUMENTS]       the window, or a command
    python3 packaging/wine.py packaging/run.py test [ARGUMENTS]  the tests
    python3 packaging/wine.py packaging/bundle.py                a bundle to try, and never to ship

It needs Debian 12's wine, wine64, binutils and fonts-dejavu-core, micromamba, and an X display.
"""

import os
import re
import select
import shutil
import subprocess
import sys
from pathlib import Path

from run import ROOT

PLACE = Path(os.environ.get("GAROU_DESK_WINE") or Path.home() / ".cache" / "garou-desk-wine")
PYTHON, POPPLER, PREFIX, COPY = (PLACE / name for name in ("python", "poppler", "prefix", "checkout"))
WINDOWS = PREFIX / "drive_c" / "windows"
SYSTEM = WINDOWS / "system32"
FONTS = Path("/usr/share/fonts/truetype/dejavu")
ICU = 78
VARIABLES = {
    **os.environ,
    "LC_ALL": "C.UTF-8",
    "WINEPREFIX": str(PREFIX),
    "WINEDEBUG": "-all",
    "WINEPATH": f"Z:{PYTHON};Z:{PYTHON}/Library/bin;Z:{POPPLER}/Library/bin",
    # No offers to download Mono or Gecko, no debugger, and the libraries of fill_gaps() before Wine's own.
    "WINEDLLOVERRIDES": "mscoree,mshtml,winedbg.exe,winemenubuilder.exe=;ucrtbase,mscms=n,b",
}


def exports(library: Path) -> list[str]:
    listing = subprocess.check_output(["objdump", "--private-headers", library], text=True)
    return re.findall(r"^\t\[ *\d+\] (\w+)$", listing, re.MULTILINE)


def stand_in(name: str, functions: dict[str, str]) -> None:
    """A DLL without code, which passes each of its functions on to another library's."""
    recipe = PLACE / "stand-in.def"
    lines = [f"LIBRARY {name}", "EXPORTS", *(f"{ours} = {theirs}" for ours, theirs in functions.items())]
    recipe.write_text("\n".join(lines))
    subprocess.run(["ld", "-m", "i386pep", "--shared", "--entry", "0", "-o", SYSTEM / name, recipe], check=True)


def fill_gaps() -> None:
    """Supply what Windows 10 has and Wine 8 lacks."""
    # NumPy needs more of the C library than Wine's has.
    shutil.copy(PYTHON / "ucrtbase.dll", SYSTEM)
    # Rust's random numbers, for python-calamine.
    stand_in("bcryptprimitives.dll", {"ProcessPrng": "advapi32.SystemFunction036"})
    # Qt uses the system's ICU, whose functions have no version in their names.
    for part in ("uc", "dt"):
        shutil.copy(PYTHON / "Library" / "bin" / f"icu{part}{ICU}.dll", SYSTEM)
    numbered = [name for name in exports(SYSTEM / f"icuuc{ICU}.dll") if name.endswith(f"_{ICU}")]
    stand_in("icuuc.dll", {name.removesuffix(f"_{ICU}"): f"icuuc{ICU}.{name}" for name in numbered})
    # Without these Qt finds no screen. Each answers 0, as that function does: the screen has no colour profile.
    profiles = ("OpenColorProfileW", "WcsCreateIccProfile", "GetColorProfileFromHandle", "CloseColorProfile")
    stand_in("mscms.dll", dict.fromkeys(profiles, "kernel32.IsDebuggerPresent"))
    for font in FONTS.glob("*.ttf"):
        shutil.copy(font, WINDOWS / "Fonts")


def quietly(*command: str) -> None:
    """Wine's services would keep our pipes open for as long as they run."""
    nowhere = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
    subprocess.run(command, env=VARIABLES, check=True, **nowhere)


def install(folder: Path, *packages: str) -> None:
    source = ["--platform", "win-64", "--override-channels", "--channel", "conda-forge"]
    subprocess.run(["micromamba", "create", "--yes", "--quiet", "--prefix", folder, *source, *packages], check=True)


def set_up() -> None:
    print(f"Setting up Wine and a Windows Python in {PLACE}. This needs the network, once.", file=sys.stderr)
    install(PYTHON, "python=3.11", f"icu={ICU}")
    # The tests read PDFs back with it.
    install(POPPLER, "poppler")
    # micromamba on Linux makes this beside Lib, and Windows cannot tell the two apart.
    shutil.rmtree(PYTHON / "lib")
    # The bundle's notices look for it under python.org's name.
    shutil.copy(PYTHON / "LICENSE_PYTHON.txt", PYTHON / "LICENSE.txt")
    quietly("wine", "winecfg", "-v", "win10")
    fill_gaps()
    COPY.mkdir()


def copy_checkout() -> None:
    """The copy has a .venv and a dist of its own, for Windows."""
    listing = subprocess.check_output(["git", "ls-files", "-z", "-co", "--exclude-standard"], cwd=ROOT, text=True)
    names = {name for name in listing.split("\0") if (ROOT / name).is_file()}
    record = PLACE / "copied"
    for gone in set(record.read_text().splitlines()) - names if record.exists() else ():
        (COPY / gone).unlink(missing_ok=True)
    for name in names:
        (COPY / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy2(ROOT / name, COPY / name)
    record.write_text("\n".join(names))


def relay(program: subprocess.Popen) -> None:
    """Not until the pipe closes, since Wine's desktop may inherit it and outlive the program."""
    while True:
        ended = program.poll() is not None
        if select.select([program.stdout], [], [], 0.2)[0] and (said := os.read(program.stdout.fileno(), 4096)):
            sys.stdout.buffer.write(said)
            sys.stdout.flush()
        elif ended:
            return


def main(arguments: list[str]) -> int:
    if not (arguments and os.environ.get("DISPLAY") and all(map(shutil.which, ("wine", "ld", "micromamba")))):
        sys.exit(__doc__)
    if not COPY.exists():
        set_up()
    copy_checkout()
    quietly("wine", "wineboot")
    # Python under Wine cannot write to a Unix file, but it can to a pipe.
    streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(["wine", PYTHON / "python.exe", *arguments], cwd=COPY, env=VARIABLES, **streams) as python:
        relay(python)
    return python.returncode


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
