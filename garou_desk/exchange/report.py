"""The words of an import's report."""

import errno
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import zip_longest
from typing import Any

from garou_desk.campaign.records import Card, Character
from garou_desk.exchange import cells
from garou_desk.exchange.columns import ALL_SCORE_KEYS, CHARACTERS, SCORE_KEYS
from garou_desk.exchange.flat import layout_of
from garou_desk.exchange.reading import Change, Entry, Finding, Since, Verdict
from garou_desk.rules.advancement import Track
from garou_desk.wording import counted

_UNLISTED = {*ALL_SCORE_KEYS, "name", "attributes", "namesake", "status", *Track}
_TRAITS = [column for column in CHARACTERS.columns if column.key not in _UNLISTED]
_TO_COME = {
    Verdict.ASK: "to choose for",
    Verdict.ADD: "to add",
    Verdict.CHANGE: "to change",
    Verdict.KEEP: "kept",
    Verdict.SAME: "unchanged",
    Verdict.SKIP: "skipped",
}
_DONE = _TO_COME | {Verdict.ADD: "added", Verdict.CHANGE: "changed"}

# How many letters before a change are shown.
_LEAD_IN = 20
_WHOLE = re.compile(r"0|-?[1-9][0-9]{0,8}")


def line(finding: Finding) -> str:
    """The finding's text, after its place if the user may need to go there."""
    if finding.verdict in (Verdict.PROBLEM, Verdict.NOTE, Verdict.SKIP):
        return f"{finding.place}: {finding.text}"
    return finding.text


def summary(findings: Sequence[Finding], done: bool = False) -> str:
    counts = Counter(finding.verdict for finding in findings)
    parts = [counted(counts[Verdict.PROBLEM], "problem")] if counts[Verdict.PROBLEM] else []
    parts += [f"{counts[each]:,} {words}" for each, words in (_DONE if done else _TO_COME).items() if counts[each]]
    if counts[Verdict.NOTE]:
        parts.append(counted(counts[Verdict.NOTE], "note"))
    if revived := sum(finding.revival for finding in findings):
        parts.append(f"{revived:,} back from the dead")
    return ", ".join(parts) or "No characters or cards"


def gist(finding: Finding) -> str:
    """The small print under a line of the preview. What needs the user comes first."""
    asked = ", ".join(each.title for each in finding.changes if each.taken is None)
    kept = ", ".join(each.title for each in finding.changes if each.taken is False)
    parts = [f"Changed in both: {asked}"] if asked else []
    parts += [*finding.details[:8], f"Stays as it is here: {kept}" if kept else ""]
    return "; ".join(part.removesuffix(".") for part in parts if part) or str(finding.place)


def overwritten(findings: Sequence[Finding]) -> list[str]:
    """Each value that the campaign has changed since the last import, and the sheet replaces."""
    return [f"{finding.text}: deleted → added again" for finding in findings if finding.deleted] + [
        f"{finding.text}, {words_for(each)}"
        for finding in findings
        for each in finding.changes
        if each.taken and each.since is not Since.SHEET
    ]


def words_for(each: Change) -> str:
    old, new = (int(text) if _WHOLE.fullmatch(text) else text for text in (each.old, each.new))
    return change(each.title, old, new)


def unwritten(name: str, error: OSError) -> str:
    """Why an export failed. Windows says only that access is denied when a spreadsheet has the file open."""
    if isinstance(error, PermissionError) or error.errno == errno.EBUSY:
        return (
            f"{name} cannot be written. It is probably open in Excel or another spreadsheet: close it there, "
            "and export again. If not, it or its folder is read-only."
        )
    return f"{name} cannot be written: {error.strerror}. Choose another name or folder."


def from_template(entry: Entry, template: str, had: Mapping[str, Any]) -> list[str]:
    """What a new character takes from her template because the file does not say."""
    values = entry.values
    taken = [f"{c.title} {c.cell(had[c.key])}" for c in _TRAITS if c.key not in values and had[c.key]]
    taken += [
        f"the {attribute} card"
        for attribute in values.get("attributes", had["attributes"])
        if values.keys().isdisjoint(SCORE_KEYS[attribute].values())
    ]
    return [f"From the template “{template}”: {', '.join(taken)}."] if taken else []


def differences(record: Character | Card, before: Mapping[str, Any], after: Mapping[str, Any]) -> list[str]:
    """A line for each column whose value would change."""
    lines = []
    for column in layout_of(record).columns:
        old, new = before.get(column.key), after.get(column.key)
        # A whole card that comes or goes is told once, under Attribute Cards.
        if old != new and column.key != "namesake" and not (column.key in ALL_SCORE_KEYS and None in (old, new)):
            lines.append(change(column.title, column.cell(old), column.cell(new)))
    return lines


def change(title: str, old: str | float, new: str | float) -> str:
    was, now = _from_the_change(old, new)
    return f"{title}: {_brief(was)} → {_brief(now)}"


def _from_the_change(old: str | float, new: str | float) -> tuple[str | float, str | float]:
    """Long texts that start alike would look the same once they are cut short."""
    pairs = enumerate(zip_longest(str(old), str(new)))
    skipped = next((place for place, (was, now) in pairs if was != now), 0) - _LEAD_IN
    return (f"…{str(old)[skipped:]}", f"…{str(new)[skipped:]}") if skipped > _LEAD_IN else (old, new)


def _brief(cell: str | float) -> str:
    if not isinstance(cell, str):
        return str(cell)
    return cells.quoted(cell) if cell else "blank"
