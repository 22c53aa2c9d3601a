"""What a merge brings, in the game's words: in one line, and for each character."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from attrs import evolve

from garou_desk.campaign.chronicle import Entry, Line
from garou_desk.campaign.forms import form_name
from garou_desk.campaign.games import Award, Game, Note
from garou_desk.campaign.looks import Theme
from garou_desk.campaign.marks import marks_key
from garou_desk.campaign.merging import counters as counted
from garou_desk.campaign.merging.naming import Naming
from garou_desk.campaign.merging.parts import blank, differences, keys_of
from garou_desk.campaign.records import Character, Settings, Status
from garou_desk.campaign.state import Campaign, Edit, Record, Table
from garou_desk.rules.facts import Fact, typed
from garou_desk.rules.frozen import frozen
from garou_desk.rules.spelling import in_order

# What each counter's rise is called, and its fall.
_MOVES = {
    counted.DAMAGE: ("news_took", "news_healed"),
    counted.WOUNDS: ("news_took_so_many", "news_healed_so_many"),
    counted.AGGRAVATED: ("news_took_so_many", "news_healed_so_many"),
    counted.FREE_LEVELS: ("news_lost_levels", "news_regained_levels"),
    counted.SPENT: ("news_spent", "news_regained"),
    counted.USED: ("news_used", "news_uses_back"),
    counted.BURNED: ("news_burned", "news_unburned"),
}
# What she is or is not.
_STATES = {
    "dead": "news_dead",
    "disabled": "news_disabled",
    "frenzy": "news_frenzy",
    "provoked": "news_provoked",
    "umbra": "news_umbra",
    "hiding": "news_hiding",
}
# The program's own bookkeeping.
_UNTOLD = (Table.ROUNDS, Table.SHEET_CHOICES, Table.LAST_IMPORTS, Table.DEPARTED, Table.SITTINGS, Table.MARKS)
_SORTS = {
    Table.CARDS: "sort_card",
    Table.ENCOUNTERS: "sort_encounter",
    Table.GROUP_LOOKS: "sort_look",
    Table.WRITINGS: "sort_writing",
    Table.STYLES: "sort_style",
    Table.SLOTS: "sort_scene",
    Table.TIMERS: "sort_timer",
}
_MOST_IN_HEADLINE = 2
_LONGEST_VALUE = 30


@frozen
class Tidings:
    """All that is new of one character, or of one other thing."""

    subject: Fact
    facts: tuple[Fact, ...]


@frozen
class News:
    """``tidings`` has the characters first, by name."""

    headline: tuple[Fact, ...]
    tidings: tuple[Tidings, ...]


def news(old: Campaign, new: Campaign, edits: Sequence[Edit]) -> News:
    """``edits`` lead from the old campaign to the new."""
    teller = _Teller(old, new)
    for edit in edits:
        if edit.table not in _UNTOLD:
            teller.hear(edit)
    return teller.told()


class _Teller:
    def __init__(self, old: Campaign, new: Campaign) -> None:
        self._old, self._new, self._naming = old, new, Naming((new, old))
        self._people: dict[str, list[Fact]] = {}
        self._others: list[Tidings] = []
        self._fights: dict[str, str] = {}
        self._had_lines: set[str] = set()
        self._lines: list[Line] = []
        self._counts = Counter[Table]()
        # Those whom play has touched, who head the news.
        self._played: set[str] = set()

    def hear(self, edit: Edit) -> None:
        table, key = edit.table, edit.key
        before, after = edit.before or blank(table, key), edit.after or blank(table, key)
        record = after or before
        self._counts[table] += 1
        if isinstance(record, Line):
            self._hear_line(record, after is not None)
        elif isinstance(record, Character):
            self._tell_of(key, *self._sheet(key))
        elif isinstance(after, Status):
            if not self._comes_back(key):
                self._played.add(key)
                self._tell_of(key, *self._status(self._old.status(key), after))
        elif isinstance(record, Award):
            award = self._naming.value(record)
            if before and after:
                told = self._naming.value(before) != award
                self._tell_of(record.who, *[Fact("news_award_changed", award=award)] * told)
            else:
                self._tell_of(record.who, Fact("news_award" if after else "news_award_gone", award=award))
        elif table is Table.FIGHTS:
            self._fights[key] = getattr(record, "name", "")
        elif table is not Table.PRINTED:
            subject = self._naming.subject(table, key)
            subject = Fact(_SORTS[table], subject=subject) if table in _SORTS else subject
            self._others.append(Tidings(subject, tuple(self._changes(before, after))))

    def told(self) -> News:
        lines = [line for line in self._lines if line.id not in self._had_lines]
        self._fights |= {line.fight: line.fight_name for line in lines if line.fight}
        name = self._naming.name
        by_name = sorted(self._people, key=lambda who: in_order(name(who)))
        people = {who: Tidings(typed(name(who)), tuple(self._people[who])) for who in by_name}
        fights = [self._fight(key, title, lines) for key, title in self._fights.items()]
        rest = {"news_lines": len(lines), "news_printed": self._counts[Table.PRINTED]}
        books = tuple(Fact(what, count=count) for what, count in rest.items() if count)
        notes = self._counts[Table.NOTES]
        foremost = sorted(people, key=lambda who: who not in self._played)[:_MOST_IN_HEADLINE]
        named, unnamed = [people[who] for who in foremost], len(people) - _MOST_IN_HEADLINE
        headline = (
            *[Fact("news_fights", count=len(fights))] * bool(fights),
            *(Fact("news_of", who=each.subject, first=each.facts[:2], more=len(each.facts) > 2) for each in named),
            *[Fact("news_more_people", count=unnamed)] * (unnamed > 0),
            *[Fact("news_notes", count=notes)] * bool(notes),
            *[Fact("news_others", count=len(self._others) - notes)] * (len(self._others) > notes),
        )
        tidings = (*people.values(), *fights, *self._others, *[Tidings(Fact("the_records"), books)] * bool(books))
        return News(headline or books, tidings)

    def _hear_line(self, line: Line, added: bool) -> None:
        """A line that only changes its place is taken out and added again."""
        if added:
            self._lines.append(line)
        else:
            self._had_lines.add(line.id)

    def _tell_of(self, who: str, *facts: Fact) -> None:
        character = self._new.characters.get(who) or self._old.characters.get(who)
        if facts and character and not character.extra:
            self._people.setdefault(who, []).extend(facts)

    def _comes_back(self, who: str) -> bool:
        return who not in self._old.characters and marks_key(Table.CHARACTERS, who) in self._old.marks

    def _sheet(self, who: str) -> Iterator[Fact]:
        old, new = self._old.characters.get(who), self._new.characters.get(who)
        if new is None:
            yield Fact("news_deleted")
        elif old is None:
            yield Fact("news_back" if self._comes_back(who) else "news_joins")
        else:
            if old.name != new.name:
                yield Fact("news_renamed", name=old.name)
            yield from self._lists(old.cards, new.cards, "news_got", "news_gave_up")
            yield from self._parts(old, new, skipping=("name", "cards"))

    def _status(self, old: Status, new: Status) -> Iterator[Fact]:
        if new.id not in self._new.characters:
            return
        before, after = counted.counters(old), counted.counters(new)
        for path in after | before:
            if change := after.get(path, 0) - before.get(path, 0):
                count = self._naming.count(path, abs(change))
                what = _MOVES[counted.sort_of(path)][change < 0]
                yield Fact(what, **count.values, counted=count, several=abs(change) if abs(change) > 1 else "")
        for name, what in _STATES.items():
            if bool(getattr(old, name)) != bool(getattr(new, name)):
                yield Fact(what, on=bool(getattr(new, name)))
        if old.form != new.form:
            yield Fact("news_form", form=form_name(self._new, new.form, new.id))
        had, has = ([each.name for each in status.conditions] for status in (old, new))
        yield from self._lists(had, has, "news_under", "news_rid_of")
        yield from self._lists(old.scars, new.scars, "news_scarred", "news_unscarred")
        yield from self._lists(old.attuned, new.attuned, "news_attuned", "news_unattuned")
        yield from self._parts(old, new, skipping=(*_STATES, "form", "conditions", "scars", "attuned"))

    def _changes(self, old: Record | None, new: Record | None) -> Iterator[Fact]:
        if old is None or new is None:
            yield Fact("news_added" if new else "news_deleted")
        elif isinstance(old, Game) and isinstance(new, Game):
            yield from self._lists(old.present, new.present, "news_came", "news_left")
            yield from self._parts(old, new, skipping=("present",))
        elif isinstance(old, Settings) and isinstance(new, Settings):
            if (old.game, old.period) != (new.game, new.period):
                yield Fact("news_period", game=new.game, period=new.period)
            yield from self._parts(old, new, skipping=("period",))
        elif isinstance(old, Theme) and isinstance(new, Theme) and old.name != new.name:
            yield Fact("news_theme", name=new.name)
            fields = (keys_of(path)[0] for path, _, _ in differences(old, evolve(new, name=old.name)))
            if parts := tuple(part for name in dict.fromkeys(fields) for part in self._naming.part(f"{name}/")):
                yield Fact("news_changed", parts=parts)
        elif isinstance(new, Note) and isinstance(old, Note) and old.text != new.text:
            yield Fact("news_reworded")
        else:
            yield from self._parts(old, new)

    def _parts(self, old: Record, new: Record, skipping: Sequence[str] = ()) -> Iterator[Fact]:
        """Each field that differs with its new value, if that is short, and then the others by name alone."""
        changed = []
        for path, _, value in differences(old, new):
            keys = keys_of(path)
            if not keys or keys[0] in skipping:
                continue
            part = Fact("part_whole", part=self._naming.part(path, depth=2))
            short = isinstance(value, int | str) and len(str(value)) <= _LONGEST_VALUE
            if short and len(keys) <= 2 and value != keys[-1]:
                yield Fact("news_now", part=part, value=self._naming.value(value))
            else:
                changed.append(part)
        if changed:
            yield Fact("news_changed", parts=tuple(dict.fromkeys(changed)))

    def _lists(self, old: Iterable[str], new: Iterable[str], added: str, removed: str) -> Iterator[Fact]:
        """What has joined a list, and what has left it."""
        before, after = dict.fromkeys(old), dict.fromkeys(new)
        for what, one, other in ((added, after, before), (removed, before, after)):
            if names := tuple(self._naming.name(key) for key in one if key not in other):
                yield Fact(what, names=names)

    def _fight(self, key: str, name: str, lines: Sequence[Line]) -> Tidings:
        rounds = {line.round for line in lines if line.fight == key and line.kind is Entry.ROUND and not line.struck}
        fight = self._new.fights.get(key)
        state = Fact("fight_stands_at", over=fight.over, round=fight.round) if fight else Fact("fight_closed")
        played = [Fact("news_rounds", count=len(rounds))] * bool(rounds)
        return Tidings(Fact("sort_fight", subject=name), (*played, state))
