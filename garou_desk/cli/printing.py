"""``print``."""

import argparse
import sys
from functools import partial
from pathlib import Path

from garou_desk.rules.errors import Refusal


def register(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    command = commands.add_parser("print", help="write every packet as a PDF; changes nothing in the campaign")
    command.add_argument("campaign", type=Path, metavar="CAMPAIGN")
    command.add_argument("-o", "--output", type=Path, required=True, metavar="OUT.pdf")
    command.add_argument("--paper", type=str.lower, choices=("a4", "letter"), default="a4", help="default: a4")
    command.set_defaults(run=_print)


def _print(options: argparse.Namespace) -> int:
    from garou_desk.cli.window import require_qt
    from garou_desk.storage.atomic import write_atomically
    from garou_desk.storage.store import read_campaign, writing_to
    from garou_desk.wording import counted

    out: Path = options.output
    loaded = read_campaign(options.campaign)
    if out.is_dir():
        raise Refusal(f"{out} is a folder. Name a file for the PDF.")
    if out.exists() and out.samefile(options.campaign):
        raise Refusal(f"{out} is the campaign itself. Name another file for the PDF.")
    require_qt(display=False)
    from garou_desk.printing import headless, output, proof
    from garou_desk.printing.job import Job, Order, finish
    from garou_desk.printing.paper import Paper, Setup

    headless.start_qt()
    job = Job(loaded.campaign, Order(setup=Setup(paper=Paper(options.paper))))
    finish(job.plan())
    if not job.pages:
        raise Refusal(f"{options.campaign} has no characters and no cards, so there is nothing to print.")
    with writing_to(out):
        finish(output.to_pdf(job, partial(write_atomically, out)))
    for notice in loaded.notices:
        print(notice, file=sys.stderr)
    if letters := proof.missing_letters(text for face in job.faces for text in face.words):
        print(f"No installed font has {letters}. Preflight, in the window, shows where.", file=sys.stderr)
    print(f"Wrote {out}: {counted(job.cards, 'card')} on {counted(len(job.pages), 'page')}", file=sys.stderr)
    return 0
