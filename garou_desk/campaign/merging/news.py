"""What a merge brings, in the game's words: in one line, and for each character."""

from collections import Counter
from collections.abc import Iterator, Sequence

from attrs import frozen

from garou_desk.campaign.chronicle import Entry, Line
from garou_desk.campaign.forms import form_name
from garou_desk.campaign.games import Award, Game, Note
from garou_desk.campaign.marks import marks_key
from garou_desk.campaign.merging import counters as counted
from garou_desk.campaign.merging.naming import Naming
from garou_desk.campaign.merging.parts import blank, differences, keys_of
from garou_desk.campaign.records import Character, Settings, Status
from garou_desk.campaign.state import Campaign, Edit, Record, Table
from garou_desk.rules.facts import Fact, typed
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
# The program's own bookkeeping.
_UNTOLD = (Table.ROUNDS, Table.SHEET_CHOICES, Table.LAST_IMPORTS, Table.DEPARTED, Table.SITTINGS, Table.MARKS)
_SORTS = {
    Table.CARDS: "sort_card",
    Table.ENCOUNTERS: "sort_encounter",
    Table.GROUP_LOOKS: "sort_look",
    Table.WRITINGS: "sort_writing",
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
        # One who turned out to be someone of theirs has taken that id.
        gone = (who for who in old.characters if who not in new.characters)
        aliases = ((who, new.marks.get(marks_key(Table.CHARACTERS, who))) for who in gone)
        self._was = {marks.same_as: who for who, marks in aliases if marks and marks.same_as}

    def hear(self, edit: Edit) -> None:
        table, key = edit.table, edit.key
        before, after = edit.before or blank(table, key), edit.after or blank(table, key)
        record = after or before
        self._counts[table] += 1
        if isinstance(record, Line):
            self._hear_line(record, after is not None)
        elif isinstance(record, Character):
            self._tell_of(key, *self._sheet(self._old.characters.get(self._was.get(key, key)), after))
        elif isinstance(after, Status):
            self._tell_of(key, *self._status(self._old.status(self._was.get(key, key)), after))
        elif isinstance(record, Award):
            award = self._naming.value(record)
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
        people = [Tidings(typed(name(who)), tuple(self._people[who])) for who in by_name]
        fights = [self._fight(key, title, lines) for key, title in self._fights.items()]
        rest = {"news_lines": len(lines), "news_printed": self._counts[Table.PRINTED]}
        books = tuple(Fact(what, count=count) for what, count in rest.items() if count)
        notes = self._counts[Table.NOTES]
        named, unnamed = people[:_MOST_IN_HEADLINE], len(people) - _MOST_IN_HEADLINE
        headline = (
            *[Fact("news_fights", count=len(fights))] * bool(fights),
            *(Fact("news_of", who=each.subject, first=each.facts[:2], more=len(each.facts) > 2) for each in named),
            *[Fact("news_more_people", count=unnamed)] * (unnamed > 0),
            *[Fact("news_notes", count=notes)] * bool(notes),
            *[Fact("news_others", count=len(self._others) - notes)] * (len(self._others) > notes),
        )
        tidings = (*people, *fights, *self._others, *[Tidings(Fact("the_records"), books)] * bool(books))
        return News(headline or books, tidings)

    def _hear_line(self, line: Line, added: bool) -> None:
        """A line that only changes its place is taken out and added again."""
        if added:
            self._lines.append(line)
        else:
            self._had_lines.add(line.id)

    def _tell_of(self, who: str, *facts: Fact) -> None:
        character = self._new.characters.get(who) or self._old.characters.get(who)
        if facts and character and not character.extra and who not in self._was.values():
            self._people.setdefault(who, []).extend(facts)

    def _sheet(self, old: Character | None, new: Record | None) -> Iterator[Fact]:
        if old is None or not isinstance(new, Character):
            yield Fact("news_joins" if new else "news_deleted")
            return
        for what, one, other in (("news_got", new, old), ("news_gave_up", old, new)):
            if cards := tuple(self._naming.name(key) for key in one.cards if key not in other.cards):
                yield Fact(what, cards=cards)
        yield from self._parts(old, new, skipping=("id", "cards"))

    def _status(self, old: Status, new: Status) -> Iterator[Fact]:
        if new.id not in self._new.characters:
            return
        before, after = counted.counters(old), counted.counters(new)
        for path in after | before:
            if change := after.get(path, 0) - before.get(path, 0):
                count = self._naming.count(path, abs(change))
                what = _MOVES[counted.sort_of(path)][change < 0]
                yield Fact(what, **count.values, counted=count, several=abs(change) if abs(change) > 1 else "")
        if old.dead != new.dead:
            yield Fact("news_died" if new.dead else "news_lives")
        if old.form != new.form:
            yield Fact("news_form", form=form_name(self._new, new.form, new.id))
        yield from self._parts(old, new, skipping=("id", "dead", "form"))

    def _changes(self, old: Record | None, new: Record | None) -> Iterator[Fact]:
        if old is None or new is None:
            yield Fact("news_added" if new else "news_deleted")
        elif isinstance(old, Game) and isinstance(new, Game):
            for what, one, other in (("news_came", new, old), ("news_left", old, new)):
                if people := tuple(self._naming.name(who) for who in one.present if who not in other.present):
                    yield Fact(what, who=people)
            yield from self._parts(old, new, skipping=("present",))
        elif isinstance(old, Settings) and isinstance(new, Settings):
            if (old.game, old.period) != (new.game, new.period):
                yield Fact("news_period", game=new.game, period=new.period)
            yield from self._parts(old, new, skipping=("period",))
        elif isinstance(new, Note) and isinstance(old, Note) and old.text != new.text:
            yield Fact("news_reworded")
        else:
            yield from self._parts(old, new)

    def _parts(self, old: Record, new: Record, skipping: Sequence[str] = ()) -> Iterator[Fact]:
        """Each field that differs: with its new value if that is short, and else by name alone."""
        found: dict[tuple[Fact, ...], Fact | None] = {}
        for path, _, value in differences(old, new):
            keys = keys_of(path)
            if keys and keys[0] not in skipping:
                short = len(keys) <= 2 and isinstance(value, int | str) and len(str(value)) <= _LONGEST_VALUE
                told = self._naming.value(value) if short and value != keys[-1] else None
                found[self._naming.part(path, depth=2)] = told
        for part, value in found.items():
            yield Fact("news_now", part=part, value=value) if value else Fact("news_changed", part=part)

    def _fight(self, key: str, name: str, lines: Sequence[Line]) -> Tidings:
        rounds = {line.round for line in lines if line.fight == key and line.kind is Entry.ROUND and not line.struck}
        fight = self._new.fights.get(key)
        state = Fact("fight_stands_at", over=fight.over, round=fight.round) if fight else Fact("fight_closed")
        played = [Fact("news_rounds", count=len(rounds))] * bool(rounds)
        return Tidings(Fact("sort_fight", subject=name), (*played, state))
