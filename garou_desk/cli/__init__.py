"""The ``garou-desk`` command. Each module here adds its own commands, and loads what they need late."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from garou_desk import __version__
from garou_desk.cli import exchange, files, lab, merge, printing, report, streams, tune
from garou_desk.rules.errors import Refusal
from garou_desk.wording import tell

_MODULES = (files, merge, exchange, printing, report, lab, tune)


def main(arguments: Sequence[str] | None = None) -> int:
    """Exit status: 0 for success, 1 for a refused file or a problem found, 2 for wrong usage."""
    with streams.tamed():
        return _run(list(sys.argv[1:] if arguments is None else arguments))


def _run(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="garou-desk",
        usage="%(prog)s [CAMPAIGN]\n       %(prog)s COMMAND ...",
        description="With no command, open the window: on CAMPAIGN, or on the last campaign.",
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", prog="garou-desk", required=True)
    for module in _MODULES:
        module.register(commands)
    try:
        if len(arguments) <= 1 and not any(word in commands.choices or word.startswith("-") for word in arguments):
            from garou_desk.cli.window import open_window

            return open_window(Path(arguments[0]) if arguments else None)
        options = parser.parse_args(arguments)
        return int(options.run(options))
    except (Refusal, OSError) as error:
        print(f"garou-desk: {tell(error.fact) if isinstance(error, Refusal) else error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
