"""Uses Garou Desk in a process of its own, and prints as JSON every sign of the network that it saw.

python -m tests.watched evening FOLDER    every command, then the window through a fight, the Lab and a PDF
python -m tests.watched python|qt PORT    connects to that loopback port instead, to show that the watch can tell
"""

import json
import os
import sys
import time
from contextlib import redirect_stdout, suppress
from pathlib import Path

SIGNS = set()
COMMANDS = (
    "new game.json --sample",
    "check game.json",
    "export game.json cast.xlsx",
    "import cast.xlsx --into copy.json",
    "print game.json -o command.pdf",
    "odds --fire 7 --skill 5 --pull 4",
    "balance game.json",
)


def audit(event, _):
    # This machine's own name is known without asking anyone.
    if event.startswith("socket.") and event != "socket.gethostname":
        SIGNS.add(event)


def look():
    """For what compiled code does, which raises no audit event."""
    if "PySide6.QtNetwork" in sys.modules:
        SIGNS.add("QtNetwork imported")
    if sys.platform != "linux":
        return
    if b"libQt6Network" in Path("/proc/self/maps").read_bytes():
        SIGNS.add("QtNetwork linked")
    held = set()
    for descriptor in Path("/proc/self/fd").iterdir():
        with suppress(FileNotFoundError):
            held.add(str(descriptor.readlink()))
    for kind in ("tcp", "tcp6", "udp", "udp6", "raw", "raw6"):
        with suppress(FileNotFoundError):
            lines = Path("/proc/self/net", kind).read_text().splitlines()[1:]
            SIGNS.update(f"{kind} socket held" for line in lines if f"socket:[{line.split()[9]}]" in held)


def evening(folder):
    from PySide6.QtTest import QTest
    from PySide6.QtWidgets import QApplication, QFileDialog

    from garou_desk.cli import main
    from garou_desk.ui.frame.window import MainWindow
    from garou_desk.ui.frame.workspaces import WORKSPACES
    from garou_desk.ui.printing.view import PrintView
    from garou_desk.ui.settings.theme import QT_ARGUMENTS
    from garou_desk.ui.shared.runner import Runner
    from tests.ui.driver import User

    def wait(done):
        deadline = time.monotonic() + 60
        while not done():
            assert time.monotonic() < deadline, user.text()
            user.settle()
            look()
            time.sleep(0.01)
        look()

    os.chdir(folder)
    app = QApplication(QT_ARGUMENTS)
    for command in COMMANDS:
        assert main(command.split()) == 0, command
        look()
    user = User(None, MainWindow(Path("game.json").resolve()))
    user.window.show()
    user.window.activateWindow()
    assert QTest.qWaitForWindowActive(user.window)
    for name in ("maren", "wick"):
        user.pick(name)
        user.press("Return")
    user.press("A", "A", "Return")
    wait(lambda: user.campaign.status("wick").damage)
    for number in range(len(WORKSPACES)):
        user.press(f"Ctrl+{number + 1}")
        runners = user.shell.workspace.findChildren(Runner)
        wait(lambda runners=runners: not any(each.busy and each.parent().isVisible() for each in runners))
    assert "garou_desk.ui.lab.workspace" in sys.modules
    user.press("F1", "Escape", "Ctrl+P")
    (view,) = user.visible(PrintView)
    wait(lambda: not view.planner.busy)
    QFileDialog.getSaveFileName = lambda *_: (str(Path("window.pdf").resolve()), "")
    user.click("Export PDF")
    wait(lambda: not view.exporter.busy)
    assert user.window.close()
    app.processEvents()
    look()


def python(port):
    import socket

    with socket.create_connection(("127.0.0.1", int(port)), timeout=10):
        look()


def qt(port):
    from PySide6.QtCore import QCoreApplication
    from PySide6.QtNetwork import QNetworkProxy, QTcpSocket

    connection = QTcpSocket(QCoreApplication([]))
    connection.setProxy(QNetworkProxy(QNetworkProxy.ProxyType.NoProxy))
    connection.connectToHost("127.0.0.1", int(port))
    assert connection.waitForConnected(10_000)
    look()


if __name__ == "__main__":
    sys.addaudithook(audit)
    with redirect_stdout(sys.stderr):
        {"evening": evening, "python": python, "qt": qt}[sys.argv[1]](sys.argv[2])
    print(json.dumps(sorted(SIGNS)))
