"""``odds`` and ``balance``."""

import argparse
import json
import re
import sys
from collections.abc import Callable
from itertools import accumulate
from pathlib import Path

from garou_desk.cli.files import load_campaign
from garou_desk.rules.limits import MAX_BEADS

# A wider table would wrap in a terminal, and then the ranking alone is printed.
_WIDEST_TABLE = 20
_KITS = {"none": "no modifier cards", "items": "their own items", "all": "their own items and powers"}


def register(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    odds = commands.add_parser("odds", help="the exact chance of each number of Fire beads in a Pull")
    odds.add_argument("--fire", type=_up_to(MAX_BEADS), required=True, metavar="F", help="Fire beads in the bag")
    odds.add_argument("--skill", type=_up_to(MAX_BEADS), required=True, metavar="S", help="Skill beads in the bag")
    odds.add_argument("--pull", type=_up_to(2 * MAX_BEADS), required=True, metavar="N", help="beads drawn")
    odds.add_argument("--json", action="store_true", help='print {"fire": [P(0), ..., P(N)]}')
    odds.set_defaults(run=_odds)
    balance = commands.add_parser(
        "balance",
        help="everyone's duel score against everyone, under best play",
        description="Row against column: in Homid and unhurt. The campaign is not changed.",
    )
    balance.add_argument("campaign", type=Path, metavar="CAMPAIGN")
    balance.add_argument("--json", action="store_true", help='print {"names": [...], "score": [[...]]}')
    balance.add_argument(
        "--kit",
        choices=_KITS,
        default="none",
        help="which of her own cards each has (default: none). With items or all, --json adds margin and left_out",
    )
    balance.set_defaults(run=_balance)


def _up_to(most: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not re.fullmatch(r"[0-9]{1,9}", text.strip()) or int(text) > most:
            raise argparse.ArgumentTypeError(f"{text[:20]!r} is not a whole number from 0 to {most}")
        return int(text)

    return parse


def _odds(options: argparse.Namespace) -> int:
    from garou_desk.rules.beads.bag import Bag

    bag = Bag(options.fire, options.skill)
    odds = bag.odds(options.pull)
    if options.pull > bag.size:
        print(f"The bag holds {bag.size} beads, so the Pull draws them all (P2).", file=sys.stderr)
    if options.json:
        print(json.dumps({"fire": [float(chance) for chance in odds]}))
        return 0
    at_least = list(accumulate(reversed(odds)))[::-1]
    print(f"A Pull of {options.pull} from {bag}\nFire   exactly  at least")
    for count, (exactly, or_more) in enumerate(zip(odds, at_least, strict=True)):
        print(f"{count:4}  {float(exactly):8.2%}  {float(or_more):8.2%}")
    return 0


def _balance(options: argparse.Namespace) -> int:
    from garou_desk.campaign.forms import form_name
    from garou_desk.lab import cast, powers, words

    campaign = load_campaign(options.campaign)
    lineup = cast.lineup(campaign, cast.Setup(kit=cast.Kit[options.kit.upper()]))
    for name, why in lineup.skipped:
        print(f"Skipped {_printable(name)}: {why}.", file=sys.stderr)
    played, _ = powers.play_out(campaign, lineup)
    names, table = [fighter.name for fighter in lineup.fighters], played.over(cast.balance(lineup.fighters))
    if options.json:
        found: dict[str, object] = {"names": names, "score": table.round(9).tolist()}
        if options.kit != "none":
            found["margin"] = played.margins().round(9).tolist()
            found["left_out"] = [
                {"card": each.card, "effect": each.effect or None, "why": each.why} for each in sorted(played.left_out)
            ]
        print(json.dumps(found))
    elif names:
        terms = f"in {form_name(campaign, cast.BARE.form)}, unhurt, with {_KITS[options.kit]}"
        _print_table(names, table.tolist(), cast.averages(table).tolist(), terms)
        if played.reports:
            print(played.method)
        if played.left_out:
            print(_printable(words.left_out(played.left_out, len(played.left_out))), file=sys.stderr)
    else:
        print("There is nobody to compare. Give a character a Physical card.", file=sys.stderr)
    return 0


def _print_table(names: list[str], table: list[list[float]], averages: list[float], terms: str) -> None:
    order = sorted(range(len(names)), key=lambda index: -averages[index])
    columns = order if len(order) <= _WIDEST_TABLE else []
    print(f"Duel scores in percent under best play: {_printable(terms)}.")
    print("Row against column, strongest first." if columns else "Strongest first. Use --json for every pair.")
    print("  # average" + "".join(f"{place:4}" for place in range(1, len(columns) + 1)))
    for place, her in enumerate(order, 1):
        cells = "".join("   -" if him == her else f"{100 * table[her][him]:4.0f}" for him in columns)
        print(f"{place:3} {100 * averages[her]:7.1f}{cells}  {_printable(names[her])}")


def _printable(name: str) -> str:
    """A name must not be able to steer the terminal."""
    return "".join(letter if letter.isprintable() else " " for letter in name)
