"""``new`` and ``check``, and the reading of a campaign that other commands share."""

import argparse
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from garou_desk.rules.facts import Fact
from garou_desk.rules.limits import MAX_NAME
from garou_desk.wording import counted, tell

if TYPE_CHECKING:
    from garou_desk.campaign.state import Campaign


def register(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    new = commands.add_parser("new", help="write an empty campaign, or the sample; never overwrites")
    new.add_argument("file", type=Path, metavar="FILE")
    new.add_argument("--sample", action="store_true", help="write the sample campaign")
    new.set_defaults(run=_new)
    check = commands.add_parser("check", help="read a campaign, change nothing, and list its problems")
    check.add_argument("campaign", type=Path, metavar="CAMPAIGN")
    check.set_defaults(run=_check)


def load_campaign(path: Path) -> "Campaign":
    """Reads a campaign without changing its file, and prints whatever had to be left out."""
    from garou_desk.storage import store

    loaded = store.read_campaign(path)
    for notice in loaded.notices:
        print(notice, file=sys.stderr)
    return loaded.campaign


def _new(options: argparse.Namespace) -> int:
    from garou_desk.storage import library, store

    name = options.file.stem[:MAX_NAME].strip() or "New campaign"
    store.create_campaign(options.file, library.sample() if options.sample else library.new_campaign(name))
    print(f"Wrote {options.file}", file=sys.stderr)
    return 0


def _check(options: argparse.Namespace) -> int:
    from garou_desk.printing import preflight
    from garou_desk.storage import packs, pictures, recovery, store
    from garou_desk.storage.errors import Unreadable

    notices: tuple[str, ...] = ()
    if packs.is_pack(options.campaign):
        campaign, missing = packs.read(options.campaign)
    else:
        try:
            loaded = store.read_campaign(options.campaign)
        except Unreadable as error:
            if found := recovery.newest_good_backup(options.campaign):
                raise Unreadable(f"{error}\nThe newest good backup is {found[0].path}") from error
            raise
        campaign, notices = loaded.campaign, loaded.notices
        missing = pictures.folder_of(options.campaign).missing(campaign)
    warnings = preflight.findings(campaign)
    for notice in notices:
        print(f"error: {notice}", file=sys.stderr)
    for finding in warnings:
        print(f"warning: {finding.text}", file=sys.stderr)
    for picture in missing:
        print(f"warning: {tell(Fact('picture_missing', name=picture.name or picture.file))}", file=sys.stderr)
    verdict = f"{counted(len(notices), 'error')}, {counted(len(warnings) + len(missing), 'design warning')}"
    print(f"{options.campaign}: {recovery.contents(campaign)}. {verdict}.", file=sys.stderr)
    return 1 if notices else 0
