"""The ``garou-desk`` command. Each module here adds its own commands, and loads what they need late."""

import argparse
import sys
from collections.abc import Container, Sequence
from pathlib import Path

from garou_desk import __version__
from garou_desk.cli import streams
from garou_desk.rules.errors import Refusal
from garou_desk.wording import tell


def main(arguments: Sequence[str] | None = None) -> int:
    """Exit status: 0 for success, 1 for a refused file or a problem found, 2 for wrong usage."""
    with streams.tamed():
        try:
            return _run(list(sys.argv[1:] if arguments is None else arguments))
        except (Refusal, OSError) as error:
            print(f"garou-desk: {tell(error.fact) if isinstance(error, Refusal) else error}", file=sys.stderr)
            return 1
        except KeyboardInterrupt:
            return 130


def _run(arguments: list[str]) -> int:
    if not arguments or (len(arguments) == 1 and _names_a_campaign(arguments[0])):
        from garou_desk.cli.window import open_window

        return open_window(Path(arguments[0]) if arguments else None)
    parser, _ = _commands()
    options = parser.parse_args(arguments)
    return int(options.run(options))


def _names_a_campaign(word: str) -> bool:
    if word.startswith("-"):
        return False
    # No command has a dot in its name, so the window seldom waits for them to load.
    return "." in word or word not in _commands()[1]


def _commands() -> tuple[argparse.ArgumentParser, Container[str]]:
    """The parser, and the names of its commands."""
    from garou_desk.cli import exchange, files, lab, merge, printing, report, tune

    parser = argparse.ArgumentParser(
        prog="garou-desk",
        usage="%(prog)s [CAMPAIGN]\n       %(prog)s COMMAND ...",
        description="With no command, open the window: on CAMPAIGN, or on the last campaign.",
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", prog="garou-desk", required=True)
    for module in (files, merge, exchange, printing, report, lab, tune):
        module.register(commands)
    return parser, commands.choices
