"""Naming several characters where there is little room."""

import re
from collections import Counter
from collections.abc import Iterable

from garou_desk.campaign.state import Campaign

_TELLING = re.compile(r" (?:×?\d{1,4}|\([^()]+\))$")


def short_names(campaign: Campaign, whom: Iterable[str]) -> dict[str, str]:
    """Each one's first name, unless it would not tell her from the others."""
    full = {who: campaign.name(who) for who in whom}
    first = {who: name.partition(" ")[0] for who, name in full.items()}
    shared = Counter(first.values())

    def short(who: str) -> str:
        # A short first word is a title or an article: Old Tam, The Foreman.
        telling = (
            len(first[who]) > 3
            and shared[first[who]] == 1
            and not full[who][-1:].isdigit()
            and who not in campaign.namesakes
        )
        return first[who] if telling else full[who]

    return {who: short(who) for who in full}


def with_copies_counted(names: Iterable[str]) -> list[str]:
    """Fomor 1 to Fomor 6 become "Fomor ×6"."""
    groups: dict[str, list[str]] = {}
    for name in names:
        stem, _, number = name.rpartition(" ")
        groups.setdefault(stem if stem and number.isdigit() else name, []).append(name)
    return [f"{stem} ×{len(group)}" if len(group) > 1 else group[0] for stem, group in groups.items()]


def cut(name: str, longest: int) -> str:
    """Shortened, but with the number or the mark that tells her from another."""
    if len(name) <= longest:
        return name
    end = found[0] if (found := _TELLING.search(name)) and len(found[0]) < longest - 1 else ""
    return f"{name[: longest - len(end) - 1].rstrip()}…{end}"
