"""The lines of a journal: the undo history, and the steps taken since the campaign file was written.

A line is a checksum, a head and, for a change, its edits, with tabs between. docs/files.md has the format.
"""

import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from attrs import define, field

from garou_desk.campaign.history import History, Motion, Step
from garou_desk.campaign.marks import Sitting
from garou_desk.campaign.state import RECORD_TYPES, Change, Edit, Table
from garou_desk.rules.errors import Malformed
from garou_desk.rules.facts import Fact
from garou_desk.rules.frozen import frozen
from garou_desk.storage import converter, jsontext, writing
from garou_desk.storage.errors import Misread, spell
from garou_desk.storage.migrations import upgrade, words_as_fact

_NO_LABEL = Fact("do_change")


@frozen(kw_only=True)
class _Head:
    """A change that was written before formats could differ has no ``version``, and a ``label`` in words."""

    line: str
    version: int = 1
    file: str = ""
    steps: int = 0
    gap: bool = False
    id: str = ""
    label: Fact = _NO_LABEL
    fight: str = ""
    merge: str = ""
    by: Sitting | None = None


@define
class Replay:
    """What a journal holds for one state of the campaign file.

    ``steps`` are yet to be applied, and ``count`` is all of its steps. ``length`` is how many bytes can be trusted.
    """

    fits: bool = False
    closed: bool = False
    history: History = field(factory=History)
    steps: list[Step] = field(factory=list)
    count: int = 0
    length: int = 0
    damaged_line: int = 0


class StoredEdits(Sequence[Edit]):
    """Edits that are decoded only if they are undone, so a long history does not slow the start."""

    def __init__(self, text: bytes, version: int) -> None:
        self.text, self.version = text, version

    @cached_property
    def decoded(self) -> tuple[Edit, ...]:
        return _decode_edits(self.text, self.version)

    def __len__(self) -> int:
        return len(self.decoded)

    def __getitem__(self, index: Any) -> Any:
        return self.decoded[index]

    def __iter__(self) -> Iterator[Edit]:
        return iter(self.decoded)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and self.decoded == tuple(other)


def path_for(campaign: Path) -> Path:
    return campaign.with_name(campaign.name + ".journal")


def opening_line(fingerprint: str) -> bytes:
    """Names the state of the campaign file that the journal rests on."""
    return _line({"line": "journal", "version": writing.VERSION, "file": fingerprint})


def saving_line(fingerprint: str, steps: int, gap: bool) -> bytes:
    """Says that the file about to be written holds the first ``steps``; with ``gap``, and some that are missing."""
    return _line({"line": "saving", "file": fingerprint, "steps": steps, "gap": gap})


def closing_line() -> bytes:
    return _line({"line": "closed"})


def step_line(step: Step, progress: Callable[[float], object] = lambda _: None) -> bytes:
    """Raises Malformed for a record that could not be read back, before it can spoil the file."""
    rows = list[bytes]()
    for edit in step.change.edits:
        progress(len(rows) / len(step.change.edits))
        rows.append(_row(edit))
        _decode_edits(_listed(rows[-1:]), writing.VERSION, afters_only=True)
    return _change_line(step.motion, step.change, _listed(rows), step.by)


def history_lines(history: History, encoder: writing.Encoder) -> list[bytes]:
    """The undo and redo history, as it follows the opening line."""
    changes = [*history.done, *history.undone]
    kinds = ["done" for _ in history.done] + ["undone" for _ in history.undone]
    return list(map(_change_line, kinds, changes, encoder.edits(changes, _encode_edits)))


def read(content: bytes, fingerprint: str) -> Replay:
    """Whatever follows the last newline is a torn write, which was never shown as saved."""
    replay, steps = Replay(), list[Step]()
    saved: _Head | None = None
    for number, line in enumerate(content.split(b"\n")[:-1], 1):
        try:
            head, edits = _split(line)
            if (head.line == "journal") != (number == 1) or not 1 <= head.version <= writing.VERSION:
                raise Malformed("It is no journal that this release can read.")
            if head.line in ("done", "undone"):
                getattr(replay.history, head.line).append(_change(head, StoredEdits(edits, head.version)))
            elif head.line in tuple(Motion):
                steps.append(Step(Motion(head.line), _change(head, _decode_edits(edits, head.version)), head.by))
            elif head.file == fingerprint:
                saved = head
        except Malformed:
            replay.damaged_line = replay.damaged_line or number
            if steps:
                break
            # Undo history with a hole in it is no use. Steps do not rest on it, so they outlive its damage.
            replay.history = History()
            if not line[9:].startswith((b'{"line": "done"', b'{"line": "undone"')):
                break
        else:
            replay.closed = head.line == "closed"
        replay.length += len(line) + 1
    if saved:
        replay.fits, replay.count, replay.steps = True, len(steps), steps[saved.steps :]
        for step in steps[: saved.steps]:
            replay.history.record(step)
        if saved.gap:
            replay.history = History()
    return replay


def _line(head: dict[str, Any], edits: bytes = b"") -> bytes:
    body = writing.as_bytes(writing.flat(head)) + (edits and b"\t" + edits)
    return b"%08x\t%b\n" % (zlib.crc32(body), body)


def _change_line(kind: str, change: Change, edits: bytes, by: Sitting | None = None) -> bytes:
    """Each change names its own format, so that a journal can go on across an upgrade."""
    version = change.edits.version if isinstance(change.edits, StoredEdits) else writing.VERSION
    head = {"line": kind, "version": version, "id": change.id, "label": converter.unstructure_value(change.label)}
    if by:
        head["by"] = converter.unstructure(Table.SITTINGS, by)
    return _line(head | {"fight": change.fight, "merge": change.merge}, edits)


def _split(line: bytes) -> tuple[_Head, bytes]:
    checksum, _, body = line.removesuffix(b"\r").partition(b"\t")
    if checksum != b"%08x" % zlib.crc32(body):
        raise Malformed("The checksum is wrong.")
    head, _, edits = body.partition(b"\t")
    data = jsontext.parse(jsontext.as_text(head), known=True)
    if type(data) is dict and type(data.get("label")) is str:
        data["label"] = words_as_fact(data["label"])
    return converter.structure(data, _Head), edits


def _change(head: _Head, edits: Sequence[Edit]) -> Change:
    return Change(id=head.id, label=head.label, edits=edits, fight=head.fight, merge=head.merge)


def _encode_edits(change: Change) -> bytes:
    edits = change.edits
    if isinstance(edits, StoredEdits):
        return edits.text
    return _listed(map(_row, edits))


def _row(edit: Edit) -> bytes:
    """Each is encoded alone, since one call for them all would keep the interpreter from the window for too long."""
    records = (converter.unstructure(edit.table, each) for each in (edit.before, edit.after))
    return writing.as_bytes(writing.flat([edit.table, edit.key, *records]))


def _listed(rows: Iterable[bytes]) -> bytes:
    return b"[%b]" % b", ".join(rows)


def _decode_edits(text: bytes, version: int, afters_only: bool = False) -> tuple[Edit, ...]:
    rows, edits = jsontext.parse(jsontext.as_text(text)), []
    for row in rows if isinstance(rows, list) else [None]:
        match row:
            case [name, str(key), before, after]:
                table = converter.structure(name, Table)
                before = None if afters_only else _decode_record(table, key, before, version)
                edits.append(Edit(table, key, before, _decode_record(table, key, after, version)))
            case _:
                raise Malformed("An edit in the journal is damaged.")
    return tuple(edits)


def _decode_record(table: Table, key: str, data: Any, version: int) -> Any:
    if data is None and table is not Table.SETTINGS:
        return None
    try:
        record = converter.structure(upgrade(table, data, version), RECORD_TYPES[table])
    except Misread as error:
        raise Malformed(f"At {spell((table, *error.place))}: {error}") from error
    if not key or record.id != key:
        raise Malformed(f"A record in {table} needs its own id.")
    return record
