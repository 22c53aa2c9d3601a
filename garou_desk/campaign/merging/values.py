"""Merging one record, part by part."""

from collections.abc import Sequence
from typing import Any

from attrs import evolve

from garou_desk.campaign.looks import CLASSIC, Theme
from garou_desk.campaign.merging.meeting import Copy, Meeting
from garou_desk.campaign.merging.parts import EXISTS, PLACE, Parts, blank, differences, divided, path_to, put_together
from garou_desk.campaign.merging.questions import Doubt
from garou_desk.campaign.records import Printed
from garou_desk.campaign.state import Record, Table
from garou_desk.rules.cards.grid import Cells
from garou_desk.rules.errors import Malformed
from garou_desk.rules.frozen import frozen

# Nobody chose these, so there is nothing to ask: every copy takes the greater.
_UNASKED_TABLES = (Table.PRINTED, Table.DEPARTED, Table.SHEET_CHOICES, Table.LAST_IMPORTS, Table.CHRONICLE)
_UNASKED_PARTS = ((Table.SETTINGS, "period/"), (Table.GAMES, "started/"), (Table.AWARDS, "time/"))
_NAME, _LOGO, _BACK_PICTURE = "name/", "logo/", "back/picture/"


def merged_record(meeting: Meeting, table: Table, key: str) -> Record | None:
    ours, theirs = (copy.campaign.get(table, key) for copy in meeting.both)
    unset = blank(table, key)
    record: Record | None = RecordMerge(meeting, table, key).value(ours or unset, theirs or unset)
    return None if record == unset and not (ours and theirs) else record


def greater(value: Any) -> tuple[Any, ...]:
    """An order that is the same on every laptop."""
    match value:
        case (int(), int()):
            return tuple(value)
        case Printed():
            return True, value.revision, repr(value)
    return value is not None, 0, repr(value)


def _took_theme(copy: Copy) -> bool:
    """Whether it has news of a step that changed the theme's name, and more than its name."""
    parts = copy.marks(Table.THEMES, CLASSIC.id).parts
    naming = [step for step in parts.get(_NAME, {}).items() if copy.is_news(*step)]
    return any(step in naming for path, steps in parts.items() if path != _NAME for step in steps.items())


@frozen
class RecordMerge:
    meeting: Meeting
    table: Table
    key: str

    def value(self, ours: Any, theirs: Any, path: str = "") -> Any:
        """The part at this path. One that is not there is None."""
        if ours == theirs:
            return ours
        if isinstance(ours, Theme) and ours.name != theirs.name and all(map(_took_theme, self.meeting.both)):
            return self._one_theme(ours, theirs)
        both = divided(ours, theirs)
        if both is None or (isinstance(ours, Cells) and self._made_twice(path)):
            return self._whole(ours, theirs, path)
        one, other = both
        parts = {key: self.value(one.get(key), other.get(key), path_to(path, key)) for key in one | other}
        if isinstance(ours, tuple):
            parts = {key: parts[key] for key in self._in_order(path, one, other) if parts[key] is not None}
        elif isinstance(ours, dict):
            parts = {key: part for key, part in parts.items() if part is not None}
        try:
            return put_together(ours, parts)
        except Malformed:
            # Each side's change was in order, and the two do not go together.
            self._sign(path)
            return self._asked(ours, theirs, path)

    def _whole(self, ours: Any, theirs: Any, path: str) -> Any:
        table, key, both = self.table, self.key, self.meeting.both
        news = [bool(copy.news(table, key, path)) for copy in both]
        if not any(news):
            for copy, others in zip(both, (theirs, ours), strict=True):
                if causes := copy.void(table, key, path):
                    self._sign(path or EXISTS, causes[0])
                    return others
            latest = [copy.latest(table, key, path) for copy in both]
            if path and latest[0] != latest[1] and not any(copy.stranger for copy in both):
                # One lost this change when the record was deleted and brought back.
                self._sign(path)
                return ours if latest[0] > latest[1] else theirs
        # What a stranger merely lacks is no news against what the other has added since.
        if not any(news) or (ours if news[1] else theirs) is not None:
            news = [new or copy.stranger for new, copy in zip(news, both, strict=True)]
        if news[0] != news[1]:
            return ours if news[0] else theirs
        if table in _UNASKED_TABLES or (table, path) in _UNASKED_PARTS or self._names_import(path):
            return max(ours, theirs, key=greater)
        if not any(news):
            self._sign(path or EXISTS)
        return self._asked(ours, theirs, path)

    def _asked(self, ours: Any, theirs: Any, path: str) -> Any:
        doubt = Doubt.DELETION if not path and None in (ours, theirs) else Doubt.VALUE
        meeting = self.meeting
        chosen = meeting.ask_which(doubt=doubt, table=self.table, key=self.key, path=path, ours=ours, theirs=theirs)
        return ours if chosen is meeting.ours else theirs

    def _one_theme(self, ours: Theme, theirs: Theme) -> Theme:
        """Half of each would be neither. The logo and the picture on the backs outlast a theme, and are merged."""
        about = {"table": self.table, "key": self.key, "path": _NAME, "ours": ours.name, "theirs": theirs.name}
        chosen = self.meeting.ask_which(doubt=Doubt.THEME, **about).campaign.theme
        logo = self.value(ours.logo, theirs.logo, _LOGO)
        picture = self.value(ours.back.picture, theirs.back.picture, _BACK_PICTURE)
        for path, _, _ in differences(ours, theirs):
            if path not in (_LOGO, _BACK_PICTURE):
                self._sign(path)
        return evolve(chosen, logo=logo, back=evolve(chosen.back, picture=picture))

    def _names_import(self, path: str) -> bool:
        """Whether it only says from which file a total came."""
        award = self.meeting.ours.campaign.awards.get(self.key) if self.table is Table.AWARDS else None
        return bool(award and award.brought_in and path == "reason/")

    def _sign(self, path: str, cause: str = "") -> None:
        self.meeting.sign(self.table, self.key, path, cause)

    def _made_twice(self, path: str) -> bool:
        """Whether each copy made its own, so that the two were never one."""

        def made(copy: Copy) -> bool:
            parts = copy.marks(self.table, self.key).parts
            return any(copy.is_news(*step) for part in parts if path.startswith(part) for step in parts[part].items())

        return all(map(made, self.meeting.both))

    def _in_order(self, path: str, ours: Parts, theirs: Parts) -> Sequence[str]:
        """Entries stand in the order in which they were added or last moved."""
        marks = self.meeting.marks_of(self.table, self.key).parts

        def placed(key: str) -> tuple[int, str, int]:
            signed = (marks.get(path_to(start, key), {}) for start in (path, path + PLACE))
            step, hand = max(((step, hand) for steps in signed for hand, step in steps.items()), default=(0, ""))
            # One step may have placed several, and then the copy that took it knows their order.
            for copy, keys in zip(self.meeting.both, (ours, theirs), strict=True):
                if step and key in keys and copy.is_news(hand, step):
                    return step, hand, list(keys).index(key)
            return step, hand, 0

        return min(sorted(ours | theirs, key=placed), sorted(theirs | ours, key=placed))
