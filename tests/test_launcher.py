"""packaging/run.py, and what is said when Qt could not start."""

import importlib.util
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from PySide6.QtCore import QLibraryInfo

from garou_desk.cli import main, window

ROOT = Path(__file__).parents[1]
ABSENT = {"libnot-installed.so.0": ("libnot-installed0", "not-installed")}
linux = pytest.mark.skipif(sys.platform != "linux", reason="elsewhere Qt needs nothing of the system")


@pytest.fixture
def launcher(tmp_path, monkeypatch):
    """run.py in a checkout of its own. Its pip only lists its calls, and ends as ``pip_ends`` says."""
    for name in ("pyproject.toml", "packaging/constraints.txt", "packaging/run.py"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        shutil.copy(ROOT / name, tmp_path / name)
    spec = importlib.util.spec_from_file_location("run", tmp_path / "packaging/run.py")
    run = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(run)
    run.calls, run.pip_ends = [], lambda: ""

    def create(*_, **__):
        run.calls.append(["venv"])
        run.PYTHON.parent.mkdir(parents=True, exist_ok=True)
        run.PYTHON.touch()

    def pip(command, **_):
        run.calls.append(command)
        complaint = run.pip_ends()
        return subprocess.CompletedProcess(command, bool(complaint), complaint.encode())

    monkeypatch.setattr(run.venv, "create", create)
    monkeypatch.setattr(run.subprocess, "run", pip)
    return run


def steps(launcher, extra=""):
    launcher.calls.clear()
    launcher.prepare(extra)
    return [call[-1] for call in launcher.calls]


def interrupt():
    raise KeyboardInterrupt


def test_it_installs_once_and_again_when_the_pins_change(launcher):
    assert steps(launcher) == ["venv", "editables", "."]
    assert steps(launcher) == []
    assert steps(launcher, "test") == ["editables", ".[test]"]
    assert steps(launcher, "test") == steps(launcher) == []
    launcher.CONSTRAINTS.write_text("attrs==1")
    assert steps(launcher) == ["editables", "."]


@pytest.mark.parametrize(("end", "words"), [(interrupt, "was stopped"), (lambda: "ERROR", "as pip says")])
def test_an_unfinished_installation_is_done_again_and_spoils_no_earlier_one(launcher, end, words):
    for extra, again in (("", "venv"), ("test", "--ignore-installed")):
        launcher.pip_ends = end
        with pytest.raises(SystemExit, match=words):
            launcher.prepare(extra)
        if extra:
            assert steps(launcher) == []
        launcher.pip_ends = lambda: ""
        steps(launcher, extra)
        assert again in launcher.calls[0]


@pytest.mark.parametrize(
    ("said", "cause"),
    [
        ("ERROR: No matching distribution found for numpy==2.4.6", "no wheel for Python 3"),
        ("ERROR: ResolutionImpossible: for help visit", "no wheel for Python 3"),
        ("WARNING: Retrying (Retry(total=0))\nERROR: No matching distribution found for hatchling", "the network"),
        ("ERROR: Could not install packages due to an OSError: [Errno 28] No space left on device", "disk is full"),
        ("ERROR: Something new", "as pip says above.$"),
    ],
)
def test_it_takes_only_wheels_and_names_the_cause_of_a_failure(launcher, said, cause):
    launcher.pip_ends = lambda: said
    with pytest.raises(SystemExit, match=cause) as ended:
        launcher.prepare()
    assert str(ended.value).startswith(said)
    assert ("network" in str(ended.value)) == (cause == "the network")
    assert "--only-binary :all:" in " ".join(launcher.calls[-1])


@pytest.mark.parametrize("python", ["3.11", "3.12", "3.13", "3.14", "3.15"])
def test_each_python_has_one_pin_of_each_package(python):
    lines = (ROOT / "packaging/constraints.txt").read_text(encoding="utf-8").splitlines()
    pins = [Requirement(line) for line in lines if not line.startswith("#")]
    names = [pin.name for pin in pins if not pin.marker or pin.marker.evaluate({"python_version": python})]
    assert len(names) == len(set(names))
    assert {"numpy", "scipy"} <= set(names)


def test_an_old_python_is_told_so(launcher, monkeypatch):
    monkeypatch.setattr(launcher, "OLDEST_PYTHON", (99, 0))
    with pytest.raises(SystemExit, match=r"needs Python 3\.11 or later, and this is 3\."):
        launcher.main(["--version"])
    assert launcher.calls == []


def test_offscreen_qt_is_shown_the_fonts_of_windows(launcher, monkeypatch):
    monkeypatch.setenv("SYSTEMROOT", "Windows")
    monkeypatch.delenv("QT_QPA_FONTDIR", raising=False)
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        variables = launcher.headless()
    assert Path(variables["QT_QPA_FONTDIR"]) == Path("Windows/Fonts")


@linux
def test_a_missing_library_is_named_by_its_packages(monkeypatch, capsys):
    monkeypatch.setenv("QT_QPA_PLATFORM", "xcb")
    monkeypatch.setitem(window._BY_PLATFORM, "xcb", ABSENT)
    assert main([]) == 1
    said = capsys.readouterr().err
    assert "sudo apt install libnot-installed0\n" in said
    assert "sudo dnf install not-installed\n" in said
    # Printing needs no display, and so none of its libraries.
    window.require_qt(display=False)


@linux
@pytest.mark.parametrize("platform", ["", "xcb", "wayland", "wayland;xcb"])
def test_with_no_display_it_says_so_and_does_not_abort(monkeypatch, capsys, tmp_path, platform):
    for name in ("DISPLAY", "WAYLAND_SOCKET"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("WAYLAND_DISPLAY", str(tmp_path / "gone"))
    monkeypatch.setenv("QT_QPA_PLATFORM", platform)
    monkeypatch.setattr(window, "_BY_PLATFORM", {})
    assert main([]) == 1
    assert "no display" in capsys.readouterr().err


@linux
@pytest.mark.skipif(not shutil.which("objdump"), reason="binutils is not installed")
@pytest.mark.parametrize("platform", ["offscreen", "xcb", "wayland"])
def test_the_list_has_every_library_that_qt_links_to(platform):
    plugins, own = (
        Path(QLibraryInfo.path(QLibraryInfo.LibraryPath[place])) for place in ("PluginsPath", "LibrariesPath")
    )
    files, linked = [plugins / "platforms" / f"libq{platform}.so"], set()
    while files:
        fresh = set(re.findall(r"NEEDED +(\S+)", subprocess.check_output(["objdump", "-p", files.pop()], text=True)))
        files += [own / name for name in fresh - linked if (own / name).exists()]
        linked |= fresh
    # The C and C++ runtimes and zlib are on every system, and gthread is in glib's package.
    given = re.compile(r"ld-linux|lib(c|m|dl|rt|pthread|gcc_s|stdc\+\+|z|gthread-2\.0)\.so")
    needed = {name for name in linked if not ((own / name).exists() or given.match(name))}
    assert needed == set(window._ALWAYS | window._BY_PLATFORM.get(platform, {}))
