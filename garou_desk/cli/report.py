"""``report``."""

import argparse
import sys
from pathlib import Path

from garou_desk.cli.files import load_campaign


def register(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    command = commands.add_parser("report", help="write one game's report; changes nothing in the campaign")
    command.add_argument("campaign", type=Path, metavar="CAMPAIGN")
    command.add_argument("-o", "--output", type=_output, required=True, metavar="OUT", help="a .html, .md or .pdf file")
    command.add_argument("--game", type=_number, default=0, metavar="N", help="from 1; default: the latest begun")
    command.add_argument("--players", action="store_true", help="only what the players may know")
    command.add_argument("--paper", type=str.lower, choices=("a4", "letter"), default="a4", help="default: a4")
    command.set_defaults(run=_report)


def _output(name: str) -> Path:
    if Path(name).suffix.lower() not in (".html", ".md", ".pdf"):
        raise argparse.ArgumentTypeError(f"{name} must end in .html, .md or .pdf")
    return Path(name)


def _number(written: str) -> int:
    if not (written.isdecimal() and len(written) < 10 and int(written)):
        raise argparse.ArgumentTypeError(f"{written} is no game's number: games count from 1")
    return int(written)


def _report(options: argparse.Namespace) -> int:
    from garou_desk.campaign.report.game import game_report
    from garou_desk.printing.paper import Paper
    from garou_desk.printing.report_files import check_target, rendered
    from garou_desk.storage.atomic import write_atomically
    from garou_desk.storage.store import writing_to

    out: Path = options.output
    check_target(out, options.campaign)
    document = game_report(load_campaign(options.campaign), options.game, options.players)
    if out.suffix.lower() == ".pdf":
        _start_qt()
    with writing_to(out):
        write_atomically(out, rendered(document, out.suffix, Paper(options.paper)))
    print(f"Wrote {out}: {document.title}", file=sys.stderr)
    return 0


def _start_qt() -> None:
    from garou_desk.cli.window import require_qt

    require_qt(display=False)
    from garou_desk.printing import headless

    headless.start_qt()
