"""``print``."""

import argparse
import sys
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from garou_desk.rules.errors import Refusal, printable

if TYPE_CHECKING:
    from garou_desk.campaign.looks import Theme


def register(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    command = commands.add_parser("print", help="write every packet as a PDF; changes nothing in the campaign")
    command.add_argument("campaign", type=Path, metavar="CAMPAIGN")
    command.add_argument("-o", "--output", type=Path, required=True, metavar="OUT.pdf")
    command.add_argument("--paper", type=str.lower, choices=("a4", "letter"), default="a4", help="default: a4")
    command.add_argument("--theme", type=_theme, metavar="NAME", help="a built-in theme, in place of the campaign's")
    command.set_defaults(run=_print)


def _theme(name: str) -> "Theme":
    from garou_desk.storage.themes import built_in

    themes = built_in()
    if name.lower() not in themes:
        raise argparse.ArgumentTypeError(f"there is no theme “{printable(name)}”. Choose from {', '.join(themes)}")
    return themes[name.lower()]


def _print(options: argparse.Namespace) -> int:
    from attrs import evolve

    from garou_desk.campaign.commands.looks import as_taken
    from garou_desk.cli.window import require_qt
    from garou_desk.storage.atomic import write_atomically
    from garou_desk.storage.pictures import folder_of
    from garou_desk.storage.store import read_campaign, writing_to

    out: Path = options.output
    loaded = read_campaign(options.campaign)
    if out.is_dir():
        raise Refusal(f"{out} is a folder. Name a file for the PDF.")
    if out.exists() and out.samefile(options.campaign):
        raise Refusal(f"{out} is the campaign itself. Name another file for the PDF.")
    require_qt(display=False)
    from garou_desk.printing import headless, output, proof
    from garou_desk.printing.art import Album
    from garou_desk.printing.job import Job, Order, finish
    from garou_desk.printing.paper import Paper, Setup

    headless.start_qt()
    campaign = loaded.campaign
    if options.theme:
        campaign = evolve(campaign, themes={options.theme.id: as_taken(campaign, options.theme)})
    job = Job(campaign, Order(setup=Setup(paper=Paper(options.paper))), Album(folder_of(options.campaign).read))
    finish(job.plan())
    if not job.pages:
        raise Refusal(f"{options.campaign} has no characters and no cards, so there is nothing to print.")
    with writing_to(out):
        finish(output.to_pdf(job, partial(write_atomically, out)))
    for notice in loaded.notices:
        print(notice, file=sys.stderr)
    if letters := proof.missing_letters(text for face in job.faces for text in face.words):
        print(f"No installed font has {letters}. Preflight, in the window, shows where.", file=sys.stderr)
    print(f"Wrote {out}: {job.contents}", file=sys.stderr)
    return 0
