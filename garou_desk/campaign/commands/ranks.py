"""Rising in Rank, and editing the table of Ranks (X8)."""

from attrs import evolve

from garou_desk.campaign import ledger
from garou_desk.campaign.chronicle import Entry
from garou_desk.campaign.draft import Draft
from garou_desk.rules.advancement import Rank
from garou_desk.rules.errors import Refusal
from garou_desk.rules.facts import Fact


def advance(draft: Draft, who: str) -> None:
    """Give her the next Rank, for which she has the Renown."""
    character = draft.campaign.characters[who]
    if (rank := ledger.rank_earned(draft.campaign, who)) is None:
        raise Refusal(Fact("no_rank_earned", who=character.named))
    fact = Fact("rank_gained", "X8", who=character.named, rank=rank.name)
    draft.describe(fact)
    draft.put(evolve(character, rank=rank.name))
    draft.log(Entry.AWARD, fact, public=True)


def set_rank(draft: Draft, number: int, rank: Rank) -> None:
    """Change a Rank, or add one above the highest. Sheets that had its old name get the new one."""
    ranks = draft.campaign.settings.advancement.ranks
    lower, higher = ranks[:number], ranks[number + 1 :]
    if any(each.name.casefold() == rank.name.casefold() for each in (*lower, *higher)):
        raise Refusal(Fact("rank_name_taken", name=rank.name))
    _store(draft, (*lower, rank, *higher))
    if number < len(ranks) and (old := ranks[number].name) != rank.name:
        for character in list(draft.campaign.characters.values()):
            if character.rank.casefold() == old.casefold():
                draft.put(evolve(character, rank=rank.name))


def remove_highest(draft: Draft) -> None:
    """Only that one can go, since a Rank's number is its place and limits her Gifts (X4)."""
    _store(draft, draft.campaign.settings.advancement.ranks[:-1])


def _store(draft: Draft, ranks: tuple[Rank, ...]) -> None:
    settings = draft.campaign.settings
    draft.describe(Fact("do_edit_ranks"))
    draft.put(evolve(settings, advancement=evolve(settings.advancement, ranks=ranks)))
