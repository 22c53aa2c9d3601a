"""Run Garou Desk from a checkout, with nothing installed but Python.

    python3 packaging/run.py [ARGUMENTS]       open the window; the arguments go on to garou-desk
    python3 packaging/run.py test [ARGUMENTS]  run the tests; the arguments go on to pytest

The first run makes a private environment in .venv. Later runs need no network.
"""

# Keep this file readable to old Pythons, so that they get as far as the message in main().
import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CONSTRAINTS = ROOT / "packaging" / "constraints.txt"
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON = (3, 11)
QT_CHECK = "import sys; from garou_desk.cli.window import missing_libraries; sys.exit(missing_libraries() or None)"


def prepare(extra: str = "") -> Path:
    """Install the project, with an extra of pyproject.toml, unless that is done already. Returns its Python."""
    recipe = (ROOT / "pyproject.toml").read_bytes() + CONSTRAINTS.read_bytes() + os.fsencode(ROOT)
    wanted = hashlib.sha256(recipe).hexdigest()
    stamps = [ENVIRONMENT / f"installed-{name or 'app'}" for name in ("", extra)]
    if PYTHON.exists() and stamps[1].exists() and stamps[1].read_text() == wanted:
        return PYTHON
    print(f"Installing Garou Desk into {ENVIRONMENT}. This needs the network, once.", file=sys.stderr)
    if not (PYTHON.exists() and stamps[0].exists()):
        try:
            venv.create(ENVIRONMENT, with_pip=True, clear=True, symlinks=os.name != "nt")
        except (OSError, subprocess.CalledProcessError) as error:
            sys.exit(f"The environment could not be made: {error}\nOn Debian or Ubuntu: sudo apt install python3-venv")
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "-c", str(CONSTRAINTS)]
    project = f"{ROOT}[{extra}]" if extra else str(ROOT)
    # Without build isolation, the build tools are pinned like everything else.
    for arguments in (["hatchling", "editables"], ["--no-build-isolation", "--editable", project]):
        if subprocess.call(pip + arguments, stdout=sys.stderr):
            sys.exit("The installation failed, as pip says above. Check the network, and run this again.")
    for stamp in stamps:
        stamp.write_text(wanted)
    return PYTHON


def test(arguments: list) -> int:
    python = str(prepare("test"))
    # Says which system packages are missing, where Qt would fail to load.
    if subprocess.call([python, "-c", QT_CHECK], cwd=ROOT):
        return 1
    headless = {**os.environ, "QT_QPA_PLATFORM": "offscreen"}
    return subprocess.call([python, "-m", "pytest", *arguments], cwd=ROOT, env=headless)


def main(arguments: list) -> int:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"Garou Desk needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    if arguments[:1] == ["test"]:
        return test(arguments[1:])
    command = [str(prepare()), "-P", "-m", "garou_desk", *arguments]
    if os.name != "nt":
        os.execv(command[0], command)
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
