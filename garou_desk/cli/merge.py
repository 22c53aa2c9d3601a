"""``merge``."""

import argparse
import os
import sys
import textwrap
from pathlib import Path
from typing import TYPE_CHECKING

from garou_desk.rules.errors import Refusal
from garou_desk.rules.facts import Fact
from garou_desk.wording import counted, tell

if TYPE_CHECKING:
    from garou_desk.campaign.merging.gathering import Answers, Arrival


def register(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = commands.add_parser("merge", help="merge two copies of one campaign into a new file; never overwrites")
    parser.add_argument("ours", type=Path, metavar="OURS")
    parser.add_argument("theirs", type=Path, metavar="THEIRS")
    parser.add_argument("-o", "--out", type=Path, metavar="OUT", help="needed, except with --dry-run")
    parser.add_argument("--prefer", choices=("ours", "theirs"), help="answer every question for this side")
    parser.add_argument("--dry-run", action="store_true", help="list what would come, and write nothing")
    parser.set_defaults(run=_merge, usage_error=parser.error)


def _merge(options: argparse.Namespace) -> int:
    from garou_desk.campaign.merging.gathering import Answers, gather
    from garou_desk.campaign.merging.questions import Choice
    from garou_desk.campaign.world import World
    from garou_desk.storage import other_copies, pictures, store

    out = options.out
    if not (out or options.dry_run):
        options.usage_error("the following arguments are required: -o/--out")
    if not options.dry_run and os.path.lexists(out):
        raise Refusal(f"{out} exists already, and was left as it is.")
    ours, theirs = copies = [other_copies.read_copy(path) for path in (options.ours, options.theirs)]
    for copy in copies:
        for notice in copy.notices:
            print(f"{copy.path}: {notice}", file=sys.stderr)
    answers = Answers(prefer=options.prefer and Choice(options.prefer))
    gathered = gather(ours.campaign, {theirs.path.name: theirs.campaign}, answers, World())
    _list(gathered.arrivals[0], answers)
    if unanswered := gathered.unanswered(answers):
        advice = "Answer in the window, or give --prefer ours or --prefer theirs"
        raise Refusal(f"The merge has {counted(len(unanswered), 'question')}, so nothing was written. {advice}.")
    if options.dry_run:
        print("This was a dry run, so nothing was written.", file=sys.stderr)
        return 0
    missing = other_copies.fetch_pictures(gathered.campaign, pictures.folder_of(out), copies)
    store.create_campaign(out, gathered.campaign)
    print(f"Wrote {out}" + (f", without {counted(missing, 'missing picture')}" if missing else ""), file=sys.stderr)
    return 0


def _list(arrival: "Arrival", answers: "Answers") -> None:
    for asked in arrival.questions:
        chosen = answers.to(arrival.name, asked.question)
        print(f"{'answered' if chosen else 'question'}: {tell(asked.fact)}")
        for option in asked.options:
            value = tell(option.value)
            shown = "\n" + textwrap.indent(value.expandtabs(4), " " * 8) if "\n" in value else f" {value}"
            print(f"  {'*' if option.choice is chosen else ' '} {tell(option.title)}:{shown}")
    print(tell(arrival.headline))
    for each in arrival.news.tidings:
        print(f"    {tell(each.subject)}: {tell(Fact('news_about', facts=each.facts))}")
