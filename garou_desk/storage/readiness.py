"""The slow part of storing a large change, done ahead of it and on any thread."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from garou_desk.campaign.state import Campaign, Edit, Record, Table, table_of
from garou_desk.storage import journal
from garou_desk.storage.writing import Encoder


class Ready(NamedTuple):
    """``backup`` is the campaign's file as it stood, and ``rows`` what the journal would say of each record."""

    backup: Sequence[bytes]
    rows: Mapping[tuple[Table, str], journal.Row]


def make_ready(campaign: Campaign, records: Sequence[Record], progress: Callable[[float], object]) -> Ready:
    """For a change that will put these records. It writes nothing."""
    rows = {}
    for number, record in enumerate(records):
        progress(number / (len(records) + 1))
        table = table_of(record)
        rows[table, record.id] = journal.checked_row(Edit(table, record.id, campaign.get(table, record.id), record))
    share = len(records) / (len(records) + 1)
    return Ready(Encoder(pause=lambda: progress(share)).campaign(campaign), rows)
