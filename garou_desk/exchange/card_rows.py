"""What a row of a sheet of cards means where kinds differ: what a new card starts from, and a difficulty's scores."""

from collections.abc import Mapping
from typing import Any

from attrs import evolve

from garou_desk.campaign.records import Card, CardKind
from garou_desk.campaign.state import Campaign
from garou_desk.exchange import cells
from garou_desk.exchange.columns import BONUS_KEYS, CARDS, COLUMN_BONUS_KEYS
from garou_desk.exchange.reading import Entry
from garou_desk.exchange.sources import Source
from garou_desk.rules.cards.grid import FIXED_ZEROS, Grid
from garou_desk.rules.errors import Malformed
from garou_desk.rules.moves import Move


def blank_card(key: str, kind: CardKind, entry: Entry) -> Card:
    if kind is CardKind.DIFFICULTY:
        return Card(id=key, name=entry.name, kind=kind, grid=_whole_grid(entry))
    return Card(id=key, name=entry.name, kind=kind, form=entry.values.get("form"))


def difficulty_grid(entry: Entry, had: Mapping[str, Any]) -> Grid:
    """It keeps any score that the row does not give."""
    scores = {pair: had[key] for pair, key in BONUS_KEYS.items()}
    extraordinary = entry.values.get("extraordinary", had["extraordinary"])
    if not extraordinary:
        scores |= dict.fromkeys(FIXED_ZEROS, 0)
    scores |= _scores(entry)
    return Grid.of(lambda *pair: scores[pair], extraordinary)


def _whole_grid(entry: Entry) -> Grid:
    scores = dict.fromkeys(FIXED_ZEROS, 0) | _scores(entry)
    if missing := [f"{you} vs {they}" for you, they in BONUS_KEYS if (you, they) not in scores]:
        some = ", ".join(missing[:3]) + (f" and {len(missing) - 3} more" if missing[3:] else "")
        raise Malformed(f"A new difficulty needs every score, and lacks {some}. A column headed AG fills all of AG.")
    return Grid.of(lambda *pair: scores[pair], entry.values.get("extraordinary", False))


def _scores(entry: Entry) -> dict[tuple[Move, Move], int]:
    """A difficulty's scores stand where another card's bonuses do: down a whole column, or cell by cell."""
    scores = {}
    for pair, key in BONUS_KEYS.items():
        score = entry.values.get(key)
        if score is None and pair not in FIXED_ZEROS:
            score = entry.values.get(COLUMN_BONUS_KEYS[pair[0]])
        if score is not None:
            # An escape score is printed in brackets (C3), which Excel reads as a minus.
            scores[pair] = abs(score) if pair[0] is Move.RT else score
    return scores


def without_unlisted(new: Campaign, source: Source) -> Campaign:
    """A campaign that is made for a whole campaign's export starts with no card which that one had deleted.

    Such an export is told from a filled-in blank by its having most of the usual forms and difficulties.
    """
    titles = [column.title for column in CARDS.columns]
    rows = [row for sheet in source.sheets if sheet.rows[:1] == [titles] for row in sheet.rows[1:]]
    listed = {tuple(map(cells.shown, row[:2])) for row in rows}
    kept = {key: card for key, card in new.cards.items() if (card.name, card.kind) in listed}
    usual = {key for key, card in new.cards.items() if not card.kind.holdable}
    return evolve(new, cards=kept) if len(usual & kept.keys()) * 2 > len(usual) else new
