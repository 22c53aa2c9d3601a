"""``import`` and ``export``."""

import argparse
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from garou_desk.cli.files import load_campaign
from garou_desk.rules.errors import Refusal
from garou_desk.rules.limits import MAX_NAME
from garou_desk.wording import counted

if TYPE_CHECKING:
    from garou_desk.campaign.wishes import Filled, Order
    from garou_desk.exchange.plan import Plan
    from garou_desk.exchange.style_columns import MakeCards
    from garou_desk.rules.cards.grid import Grid
    from garou_desk.storage.store import Store

_MOST_PROBLEMS = 50


def register(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = commands.add_parser("import", help="add or update characters and cards from a spreadsheet or Grapevine")
    parser.add_argument("source", type=Path, metavar="SOURCE", help="a CSV, TSV, xlsx, xls, ods or Grapevine XML file")
    parser.add_argument("--into", type=Path, required=True, metavar="CAMPAIGN", help="created if it is missing")
    parser.add_argument("--dry-run", action="store_true", help="report what would happen, and change nothing")
    parser.add_argument("--include-hidden", action="store_true", help="also read hidden sheets, rows and columns")
    parser.set_defaults(run=_import)
    export = commands.add_parser("export", help="write the cast as a spreadsheet")
    export.add_argument("campaign", type=Path, metavar="CAMPAIGN")
    export.add_argument("out", type=Path, metavar="OUT", help="a .csv or .xlsx file")
    export.set_defaults(run=_export)


def _import(options: argparse.Namespace) -> int:
    from garou_desk.campaign.desk import Desk
    from garou_desk.exchange import report
    from garou_desk.exchange.card_rows import without_unlisted
    from garou_desk.exchange.choices import Choices
    from garou_desk.exchange.plan import apply_plan, make_plan
    from garou_desk.exchange.sources import open_files
    from garou_desk.storage import library, store
    from garou_desk.storage.errors import StorageError
    from garou_desk.ui.exchange.pictures import ImportedPictures

    source, path = open_files([options.source]), options.into

    # The plan is made on a copy: a refused import must not so much as rewrite the campaign's file.
    existing = path.exists()
    name = path.stem.strip()[:MAX_NAME] or "New campaign"
    desk = Desk(load_campaign(path) if existing else without_unlisted(library.new_campaign(name), source))
    pictures = ImportedPictures()
    choices, new_id = Choices(all_hidden=options.include_hidden), desk.world.new_id
    plan = make_plan(
        source, desk.campaign, library.template, new_id, choices, pictures.take_in, make_cards=_card_maker()
    )
    _report(plan)
    if options.dry_run:
        _list_overwritten(plan, "Would overwrite")
        print(f"{report.summary(plan.findings)}. This was a dry run, so nothing has changed.", file=sys.stderr)
        return 0
    if not existing:
        desk.do(apply_plan, plan)
        pictures.keep(plan, path)
        store.create_campaign(path, desk.campaign)
    elif plan.worth_applying:
        try:
            opened = store.Store(path)
        except StorageError as error:
            raise Refusal(f"{error} Nothing was imported.") from error
        try:
            if opened.desk.campaign != desk.campaign:
                raise Refusal(f"{path} changed while {source.name} was being read. Nothing was imported; try again.")
            try:
                opened.back_up("import")
                # A file that cannot be replaced shows itself here, before the journal has the import.
                opened.save()
                pictures.keep(plan, path)
            except StorageError as error:
                raise Refusal(f"{error} Nothing was imported.") from error
            opened.desk.do(apply_plan, plan)
            _close(opened)
        finally:
            opened.release()
    _list_overwritten(plan, "Overwrote")
    print(f"{path}: {report.summary(plan.findings, done=True)}.", file=sys.stderr)
    return 0


def _close(opened: "Store") -> None:
    """The file may be seized at the last moment. What the campaign then reads as decides how the import went."""
    from garou_desk.storage.errors import StorageError
    from garou_desk.storage.store import read_campaign

    try:
        opened.close()
    except StorageError as error:
        if not opened.safe and read_campaign(opened.path).campaign != opened.desk.campaign:
            raise Refusal(f"{error} Nothing was imported.") from error
        advice = "The import is safe in the journal beside it. Keep the two together until the campaign is next saved."
        print(f"warning: {error} {advice}", file=sys.stderr)


def _list_overwritten(plan: "Plan", verb: str) -> None:
    from garou_desk.exchange import report

    if lines := report.overwritten(plan.findings):
        heading = f"{verb} {counted(len(lines), 'value')} that the campaign had changed since the last import:"
        print(heading, *lines, sep="\n    ", file=sys.stderr)


def _card_maker() -> "MakeCards":
    """For the Style and Rating columns. The Lab is loaded only once a row has them."""
    taken: set[Grid] = set()

    def make_cards(order: "Order") -> "Filled":
        from garou_desk.lab.make import Maker

        return Maker().fill(order, taken)

    return make_cards


def _report(plan: "Plan") -> None:
    """Print the report or, if there are problems, print those and refuse."""
    from garou_desk.exchange import report
    from garou_desk.exchange.reading import Verdict

    if problems := plan.count(Verdict.PROBLEM):
        for finding in plan.findings[: min(problems, _MOST_PROBLEMS)]:
            print(report.line(finding), file=sys.stderr)
        shown = f", of which the first {_MOST_PROBLEMS} are shown" if problems > _MOST_PROBLEMS else ""
        raise Refusal(f"{plan.name} has {counted(problems, 'problem')}{shown}. Nothing was imported.")
    for finding in plan.findings:
        print(f"{finding.verdict}: {report.line(finding)}", *finding.details, sep="\n    ", file=sys.stderr)


def _export(options: argparse.Namespace) -> int:
    from garou_desk.exchange import report
    from garou_desk.exchange.export import export
    from garou_desk.storage.atomic import write_atomically

    campaign = load_campaign(options.campaign)
    if options.out.exists() and options.out.samefile(options.campaign):
        raise Refusal(f"{options.out} is the campaign itself, and was left as it is.")
    try:
        write_atomically(options.out, export(campaign, options.out))
    except OSError as error:
        raise Refusal(report.unwritten(str(options.out), error)) from error
    print(f"Wrote {counted(len(campaign.cast()), 'character')} to {options.out}", file=sys.stderr)
    return 0
