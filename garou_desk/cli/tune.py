"""``tune``."""

import argparse
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from garou_desk.cli.files import load_campaign
from garou_desk.rules.errors import Refusal, printable
from garou_desk.rules.spelling import folded

if TYPE_CHECKING:
    from garou_desk.campaign.state import Campaign
    from garou_desk.lab.tuning.subjects import Tuning


def register(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = commands.add_parser(
        "tune",
        help="change a character's Physical card and health until she scores as asked",
        description="Her mean `balance` score against them comes within 0.03 of S. If it cannot, nothing changes.",
    )
    parser.add_argument("campaign", type=Path, metavar="CAMPAIGN")
    parser.add_argument("name", metavar="NAME", help="the character to change")
    parser.add_argument("--against", nargs="+", required=True, metavar="NAME", help="her opponents, one at a time")
    parser.add_argument("--score", type=_score, required=True, metavar="S", help="from 0 to 1, such as 0.6")
    parser.add_argument("--dry-run", action="store_true", help="show the changes, and make none")
    parser.set_defaults(run=_tune)


def _score(text: str) -> float:
    try:
        if 0 <= (score := float(text)) <= 1:
            return score
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"{text[:20]!r} is not a number from 0 to 1, such as 0.6")


def _tune(options: argparse.Namespace) -> int:
    from garou_desk.lab.tuning.arena import Terms
    from garou_desk.lab.tuning.boss import one_at_a_time

    campaign = load_campaign(options.campaign)
    who = _find(campaign, options.name)
    against = list(dict.fromkeys(_find(campaign, name) for name in options.against))
    tuning = one_at_a_time(campaign, who, against, options.score, Terms())
    _print_changes(campaign, who, tuning)
    if not tuning.reached:
        raise Refusal(
            f"{options.score:g} is out of reach: the nearest found is {tuning.figure.after:.3f}. Nothing has changed."
        )
    if not tuning.records:
        print("She is near enough already, so nothing has changed.", file=sys.stderr)
    elif options.dry_run:
        print("This was a dry run, so nothing has changed.", file=sys.stderr)
    else:
        _save(options.campaign, campaign, tuning)
        print(f"Wrote {options.campaign}", file=sys.stderr)
    return 0


def _find(campaign: "Campaign", name: str) -> str:
    """By her whole name, since a guess would rewrite the wrong sheet. Case and accents count only to break a tie."""
    from garou_desk.campaign.names import fitting, words_of

    cast = campaign.cast()
    alike = [each for each in cast if folded(each.name) == folded(name.strip())]
    found = [each for each in alike if each.name == name] or alike
    if len(found) > 1:
        raise Refusal(f"{len(found)} characters are named “{printable(name)}”. Rename one in Cast.")
    if not found:
        near = fitting(words_of(name), cast, lambda each: each.name)
        hint = f" Did you mean “{printable(near[0].name)}”?" if near else ""
        raise Refusal(f"Nobody is named “{printable(name)}”.{hint}")
    return found[0].id


def _print_changes(campaign: "Campaign", who: str, tuning: "Tuning") -> None:
    from garou_desk.lab.tuning.goals import loses_levels
    from garou_desk.lab.tuning.subjects import differences, part_name

    print(f"before  after  {printable(campaign.name(who))}")
    for before, after in tuning.records:
        for part, (old, new) in differences(before, after).items():
            print(f"{old:6} {new:6}  {part_name(part)}")
        if loses_levels(before, after):
            print("Her own health levels no longer fit, and give way to the default.", file=sys.stderr)
    for foe, shift in tuning.details.items():
        print(f"{shift.before:6.3f} {shift.after:6.3f}  Score against {printable(campaign.name(foe))}")
    print(f"{tuning.figure.before:6.3f} {tuning.figure.after:6.3f}  Mean score")
    if tuning.margin:
        print(
            f"These are simulated, to within {tuning.margin:.3f}, since a form's effects call for it.", file=sys.stderr
        )


def _save(path: Path, campaign: "Campaign", tuning: "Tuning") -> None:
    from garou_desk.campaign.commands.tuning import apply_tuning
    from garou_desk.storage.store import Store

    opened = Store(path)
    try:
        if opened.desk.campaign != campaign:
            raise Refusal(f"{path} changed while she was being tuned. Nothing was written; try again.")
        opened.back_up("tuning")
        opened.desk.do(apply_tuning, tuning.records)
        opened.close()
    finally:
        opened.release()
