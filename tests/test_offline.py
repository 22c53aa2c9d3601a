import json
import socket
import subprocess
import sys
from pathlib import Path

import pytest


def signs_of_the_network(*arguments):
    command = [sys.executable, "-m", "tests.watched", *map(str, arguments)]
    done = subprocess.run(command, cwd=Path(__file__).parents[1], capture_output=True, timeout=240)
    said = done.stderr.decode(errors="replace")
    assert done.returncode == 0, said
    assert "Traceback" not in said
    return set(json.loads(done.stdout))


def test_the_commands_and_the_window_open_no_connection(tmp_path):
    assert signs_of_the_network("evening", tmp_path) == set()
    assert [(tmp_path / name).read_bytes()[:5] for name in ("command.pdf", "window.pdf")] == [b"%PDF-"] * 2


@pytest.mark.parametrize(
    ("means", "everywhere", "on_linux"),
    [
        ("python", {"socket.connect"}, {"tcp socket held"}),
        ("qt", {"QtNetwork imported"}, {"QtNetwork linked", "tcp socket held"}),
    ],
)
def test_the_watch_sees_a_connection(means, everywhere, on_linux):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        signs = signs_of_the_network(means, listener.getsockname()[1])
    assert signs >= (everywhere | on_linux if sys.platform == "linux" else everywhere)
