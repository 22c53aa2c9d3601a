"""``new`` and ``check``."""

import argparse
import sys
from pathlib import Path


def register(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    new = commands.add_parser("new", help="write an empty campaign, or the sample; never overwrites")
    new.add_argument("file", type=Path, metavar="FILE")
    new.add_argument("--sample", action="store_true", help="write the sample campaign")
    new.set_defaults(run=_new)
    check = commands.add_parser("check", help="read a campaign, change nothing, and list its problems")
    check.add_argument("campaign", type=Path, metavar="CAMPAIGN")
    check.set_defaults(run=_check)


def _new(options: argparse.Namespace) -> int:
    from garou_desk.storage import library, store

    store.create_campaign(options.file, library.sample() if options.sample else library.new_campaign(options.file.stem))
    print(f"Wrote {options.file}", file=sys.stderr)
    return 0


def _check(options: argparse.Namespace) -> int:
    from garou_desk.storage import store

    loaded = store.read_campaign(options.campaign)
    for notice in loaded.notices:
        print(notice, file=sys.stderr)
    return int(bool(loaded.notices))
