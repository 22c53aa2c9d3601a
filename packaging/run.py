"""Run Garou Desk from a checkout, with nothing installed but Python.

    python3 packaging/run.py [ARGUMENTS]       open the window; the arguments go on to garou-desk
    python3 packaging/run.py test [ARGUMENTS]  run the tests; the arguments go on to pytest

The first run makes a private environment in .venv. Later runs need no network.
"""

# Keep this file readable to old Pythons, so that they get as far as the message in prepare().
import hashlib
import os
import re
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CONSTRAINTS = ROOT / "packaging" / "constraints.txt"
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON = (3, 11)
# What pip says, and what that means. The first that fits counts: with no network, pip also finds no versions.
CAUSES = (
    ("No space left|Errno 28", "The disk is full. Make room, and run this again."),
    (
        "Permission denied|Access is denied|WinError 32",
        "A file in .venv cannot be written. Close Garou Desk, and run this again.",
    ),
    ("Retrying|ConnectionError|ProxyError|SSLError|timed out|HTTP error", "Check the network, and run this again."),
    (
        "No matching distribution|ResolutionImpossible|different Python",
        "A package has no wheel for Python {python} on {system}. The pinned versions are for Python 3.11 to 3.15.",
    ),
)
QT_CHECK = "import sys; from garou_desk.cli.window import missing_libraries; sys.exit(missing_libraries() or None)"


def prepare(extra: str = "") -> Path:
    """Install the project, with an extra of pyproject.toml, unless that is done already. Returns its Python."""
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"Garou Desk needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    recipe = (ROOT / "pyproject.toml").read_bytes() + CONSTRAINTS.read_bytes() + os.fsencode(ROOT)
    wanted = hashlib.sha256(recipe).hexdigest()
    app_stamp, stamp = (ENVIRONMENT / f"installed-{name or 'app'}" for name in ("", extra))
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
        return PYTHON
    print(f"Installing Garou Desk into {ENVIRONMENT}. This needs the network, once.", file=sys.stderr)
    try:
        if not (PYTHON.exists() and app_stamp.exists()):
            _make_environment()
        _install(extra)
    except KeyboardInterrupt:
        sys.exit("The installation was stopped. Run this again to finish it.")
    for each in (app_stamp, stamp):
        each.write_text(wanted)
    return PYTHON


def _make_environment() -> None:
    try:
        venv.create(ENVIRONMENT, with_pip=True, clear=True, symlinks=os.name != "nt")
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"The environment could not be made: {error}\nOn Debian or Ubuntu: sudo apt install python3-venv")


def _install(extra: str) -> None:
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "-c", str(CONSTRAINTS)]
    # Building a package from its source would need compilers, and fail far from the cause.
    pip += ["--only-binary", ":all:"]
    # pip may take a half-written package for a whole one. The environment is kept: it may still open the window.
    unfinished = ENVIRONMENT / "unfinished"
    if unfinished.exists():
        pip.append("--ignore-installed")
    unfinished.touch()
    project = f".[{extra}]" if extra else "."
    # Without build isolation, the build tools are pinned like everything else.
    for arguments in (["hatchling", "editables"], ["--no-build-isolation", "--editable", project]):
        done = subprocess.run(pip + arguments, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        if done.returncode:
            said = done.stdout.decode(errors="replace")
            sys.exit(f"{said}\nThe installation failed, as pip says above. {_cause(said)}".strip())
    unfinished.unlink()


def _cause(said: str) -> str:
    advice = next((advice for signs, advice in CAUSES if re.search(signs, said)), "")
    return advice.format(python=sys.version.split()[0], system=sysconfig.get_platform())


def headless() -> dict:
    """The variables under which Qt needs no display."""
    variables = {**os.environ, "QT_QPA_PLATFORM": "offscreen"}
    if sys.platform == "win32":
        # There the offscreen platform finds no fonts by itself.
        variables.setdefault("QT_QPA_FONTDIR", str(Path(os.environ["SYSTEMROOT"], "Fonts")))
    return variables


def test(arguments: list) -> int:
    python = str(prepare("test"))
    # Says which system packages are missing, where Qt would fail to load.
    if subprocess.call([python, "-c", QT_CHECK], cwd=ROOT):
        return 1
    return subprocess.call([python, "-m", "pytest", *arguments], cwd=ROOT, env=headless())


def main(arguments: list) -> int:
    if arguments[:1] == ["test"]:
        return test(arguments[1:])
    command = [str(prepare()), "-P", "-m", "garou_desk", *arguments]
    if os.name != "nt":
        os.execv(command[0], command)
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
