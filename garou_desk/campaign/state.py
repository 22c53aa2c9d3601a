"""A whole campaign at one moment, and the changes that lead from one moment to the next."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from enum import StrEnum
from functools import cached_property, lru_cache
from typing import Any, TypeVar

from attrs import evolve, field

from garou_desk.campaign.chronicle import Chronicle, Entry, Line, Struck
from garou_desk.campaign.fights import Encounter, Fight
from garou_desk.campaign.games import Award, Game, Note, Slot, Timer
from garou_desk.campaign.imports import LastImport, SheetChoices
from garou_desk.campaign.looks import CLASSIC, GroupLook, Theme
from garou_desk.campaign.marks import Marks, Sitting
from garou_desk.campaign.memo import Identical, Memo
from garou_desk.campaign.namesakes import told_apart
from garou_desk.campaign.past import PastRound
from garou_desk.campaign.records import Card, CardKind, Character, Departed, Life, Printed, Settings, Status
from garou_desk.campaign.styles import Style
from garou_desk.campaign.writings import Writing
from garou_desk.rules.facts import Fact, Named
from garou_desk.rules.frozen import frozen
from garou_desk.rules.spelling import in_order
from garou_desk.rules.systems import Feature, System, has

F = TypeVar("F", bound=Fight)
Totals = Mapping[str, Mapping[str, int]]
_LEDGER_PAGE = 128
_brought_forward = Memo[Totals](4)
_in_order = Memo[list[Character]](1)
_namesakes = Memo[Mapping[str, str]](4)
Record = (
    Settings
    | Character
    | Status
    | Card
    | Fight
    | PastRound
    | Encounter
    | Theme
    | GroupLook
    | Writing
    | Style
    | SheetChoices
    | LastImport
    | Printed
    | Departed
    | Game
    | Slot
    | Timer
    | Note
    | Award
    | Sitting
    | Marks
    | Line
)


class Table(StrEnum):
    """Each is a field of Campaign."""

    SETTINGS = "settings"
    CHARACTERS = "characters"
    STATUSES = "statuses"
    CARDS = "cards"
    FIGHTS = "fights"
    ROUNDS = "rounds"
    ENCOUNTERS = "encounters"
    THEMES = "themes"
    GROUP_LOOKS = "group_looks"
    WRITINGS = "writings"
    STYLES = "styles"
    SHEET_CHOICES = "sheet_choices"
    LAST_IMPORTS = "last_imports"
    PRINTED = "printed"
    DEPARTED = "departed"
    GAMES = "games"
    SLOTS = "slots"
    TIMERS = "timers"
    NOTES = "notes"
    AWARDS = "awards"
    SITTINGS = "sittings"
    MARKS = "marks"
    CHRONICLE = "chronicle"


RECORD_TYPES: dict[Table, Any] = {
    Table.SETTINGS: Settings,
    Table.CHARACTERS: Character,
    Table.STATUSES: Status,
    Table.CARDS: Card,
    Table.FIGHTS: Fight,
    Table.ROUNDS: PastRound,
    Table.ENCOUNTERS: Encounter,
    Table.THEMES: Theme,
    Table.GROUP_LOOKS: GroupLook,
    Table.WRITINGS: Writing,
    Table.STYLES: Style,
    Table.SHEET_CHOICES: SheetChoices,
    Table.LAST_IMPORTS: LastImport,
    Table.PRINTED: Printed,
    Table.DEPARTED: Departed,
    Table.GAMES: Game,
    Table.SLOTS: Slot,
    Table.TIMERS: Timer,
    Table.NOTES: Note,
    Table.AWARDS: Award,
    Table.SITTINGS: Sitting,
    Table.MARKS: Marks,
    Table.CHRONICLE: Line,
}


def table_of(record: Record) -> Table:
    return next(table for table, kind in RECORD_TYPES.items() if isinstance(record, kind))


@frozen(slots=True)
class Edit:
    """One record before and after. None means that it does not exist."""

    table: Table
    key: str
    before: Record | None
    after: Record | None


@frozen(kw_only=True)
class Change:
    """One undo step. Consecutive changes with the same ``merge`` key become one."""

    id: str
    label: Fact
    # Not always a tuple: a stored history is decoded only when it is needed.
    edits: Sequence[Edit]
    fight: str = ""
    merge: str = ""

    @property
    def keys(self) -> set[tuple[Table, str]]:
        """The records that it changes. A line that a merge has only moved is not among them."""
        return {(edit.table, edit.key) for edit in self.edits} - {(Table.CHRONICLE, key) for key in self._moved()}

    @property
    def brings_copy(self) -> bool:
        """Whether it is a merge, which has the marks of what it changes among its own edits."""
        return self.label.what == "do_merge"

    def _moved(self) -> set[str]:
        lines = [edit for edit in self.edits if edit.table is Table.CHRONICLE] if self.brings_copy else []
        taken_out = {edit.key: edit.before for edit in lines if edit.after is None}
        return {edit.key for edit in lines if edit.before is None and taken_out.get(edit.key) == edit.after}

    def touches(self, *tables: Table) -> bool:
        return any(edit.table in tables for edit in self.edits)

    def reversed(self) -> "Change":
        """The change that takes this one back. Beads that were drawn stay on record, struck out."""
        edits = []
        for edit in self.edits:
            restored, line = edit.before, edit.after
            if restored is None and isinstance(line, Line) and line.kind is Entry.DRAW and not self.brings_copy:
                restored = evolve(line, struck=Struck.UNDONE)
            edits.append(Edit(edit.table, edit.key, edit.after, restored))
        return evolve(self, edits=tuple(edits), merge="")


def _as_chronicle(lines: Iterable[Line]) -> Chronicle:
    return lines if isinstance(lines, Chronicle) else Chronicle(added=tuple(lines))


@frozen(kw_only=True)
class Campaign:
    """The order within a table means nothing; lists for people are sorted when shown."""

    settings: Settings = field(factory=Settings)
    characters: Mapping[str, Character] = field(factory=dict)
    statuses: Mapping[str, Status] = field(factory=dict)
    cards: Mapping[str, Card] = field(factory=dict)
    fights: Mapping[str, Fight] = field(factory=dict)
    rounds: Mapping[str, PastRound] = field(factory=dict)
    encounters: Mapping[str, Encounter] = field(factory=dict)
    themes: Mapping[str, Theme] = field(factory=dict)
    group_looks: Mapping[str, GroupLook] = field(factory=dict)
    writings: Mapping[str, Writing] = field(factory=dict)
    styles: Mapping[str, Style] = field(factory=dict)
    sheet_choices: Mapping[str, SheetChoices] = field(factory=dict)
    last_imports: Mapping[str, LastImport] = field(factory=dict)
    printed: Mapping[str, Printed] = field(factory=dict)
    departed: Mapping[str, Departed] = field(factory=dict)
    games: Mapping[str, Game] = field(factory=dict)
    slots: Mapping[str, Slot] = field(factory=dict)
    timers: Mapping[str, Timer] = field(factory=dict)
    notes: Mapping[str, Note] = field(factory=dict)
    awards: Mapping[str, Award] = field(factory=dict)
    # How it came to be as it is. Two campaigns that hold the same game are equal without these.
    sittings: Mapping[str, Sitting] = field(factory=dict, eq=False)
    marks: Mapping[str, Marks] = field(factory=dict, eq=False)
    chronicle: Chronicle = field(factory=Chronicle, converter=_as_chronicle)

    @cached_property
    def form_cards(self) -> Mapping[str, Card]:
        """By form. If a file has two for one form, the one with the lower id counts."""
        found = sorted((card for card in self.cards.values() if card.kind is CardKind.FORM), key=lambda card: card.id)
        return {card.form: card for card in reversed(found) if card.form}

    @cached_property
    def totems(self) -> Mapping[str, Collection[str]]:
        """The Totem cards that anyone in each pack holds, by the pack's name, case-folded (X6)."""
        cards = {key for key, card in self.cards.items() if card.kind is CardKind.TOTEM}
        found: dict[str, set[str]] = {}
        for character in self.characters.values() if cards else ():
            if character.pack and not cards.isdisjoint(character.cards):
                found.setdefault(character.pack.casefold(), set()).update(cards.intersection(character.cards))
        return found

    @cached_property
    def namesakes(self) -> Mapping[str, str]:
        """By id, what to call those whose own names would not tell them apart."""
        everyone = tuple(self.characters.values())
        return _namesakes.get(len(everyone), Identical(everyone), lambda: told_apart(everyone))

    @cached_property
    def totals(self) -> Totals:
        """The sums of the ledger, by character and by track. A track in which she has no entry is missing."""
        awards = tuple(self.awards.values())
        # A ledger grows at its end, so the sums of all but its last page are kept from step to step.
        older = awards[: len(awards) - len(awards) % _LEDGER_PAGE]
        brought_forward = _brought_forward.get(len(older), older, lambda: _summed({}, older))
        return _summed(brought_forward, awards[len(older) :])

    @property
    def theme(self) -> Theme:
        return self.themes.get(CLASSIC.id, CLASSIC)

    @property
    def tonight(self) -> Game:
        """The game at hand."""
        return self.game(self.settings.game)

    def game(self, number: int) -> Game:
        """It has no record until something is said of it, so a campaign from before games were kept is in its first."""
        game = self.games.get(str(number)) or Game(id=str(number))
        return evolve(game, moon=self.settings.moon) if number == self.settings.game else game

    def all_games(self) -> list[Game]:
        """In order: those played, the one at hand, and those that are planned."""
        return [self.game(number) for number in sorted({self.settings.game, *map(int, self.games)})]

    def lines_of(self, game: int) -> list[Line]:
        """Oldest first. They are sought from the end, back to where the game opens, which each laptop may have done."""
        found, opened = [], False
        for line in reversed(self.chronicle) if game <= self.settings.game else ():
            if line.game == game:
                found.append(line)
                opened |= line.kind is Entry.GAME
            elif opened:
                break
        return found[::-1]

    def uses(self, system: System) -> bool:
        return system in self.settings.systems

    def has(self, feature: Feature) -> bool:
        return has(self.settings.systems, feature)

    def status(self, who: str) -> Status:
        return self.statuses.get(who) or _untouched(who)

    def life(self, who: str) -> Life:
        if who in self.statuses and self.statuses[who].dead:
            return Life.DEAD
        return Life.RETIRED if self.characters[who].retired else Life.ACTIVE

    def name(self, key: str) -> str:
        """The name of a character or a card, as the window shows it: two with one name are told apart."""
        if key in self.characters and key in self.namesakes:
            return self.namesakes[key]
        record = self.characters.get(key) or self.cards.get(key) or self.departed.get(key)
        return record.name if record else "someone"

    def named(self, key: str) -> Named:
        """A character or a card, for a fact."""
        return Named(key, self.name(key))

    def cast(self) -> list[Character]:
        """Everyone but the extras of a fight, by name."""
        everyone = tuple(self.characters.values())
        return list(_in_order.get(None, Identical(everyone), lambda: _by_name(everyone)))

    def active_first(self) -> list[Character]:
        """The cast as lists show it: the active, the retired and the dead."""
        return sorted(self.cast(), key=self.life_places())

    def life_places(self) -> Callable[[Character], int]:
        """To sort by ``life``, and quick enough for thousands."""
        dead = {who for who, status in self.statuses.items() if status.dead}
        return lambda character: 2 if character.id in dead else int(character.retired)

    def present_first(self) -> list[Character]:
        """The cast as a search for a name offers it."""
        present = set(self.tonight.present)
        return sorted(self.active_first(), key=lambda character: character.id not in present)

    def cards_by_name(self) -> list[Card]:
        return sorted(self.cards.values(), key=lambda card: (in_order(card.name), card.id))

    def held(self, who: str) -> list[Card]:
        return [self.cards[key] for key in self.characters[who].cards if key in self.cards]

    def usable(self, who: str) -> list[Card]:
        """What she holds, and her pack's Totems."""
        character = self.characters[who]
        shared = sorted(key for key in self.totems.get(character.pack.casefold(), ()) if key not in character.cards)
        return self.held(who) + [self.cards[key] for key in shared]

    def holders(self, card: str) -> list[Character]:
        return [character for character in self.characters.values() if card in character.cards]

    def fights_of(self, who: str) -> list[Fight]:
        """The fights that she is still part of."""
        return [f for f in self.fights.values() if not f.over and who in f.members and who not in f.gone]

    def fight(self, key: str, record: type[F]) -> F | None:
        """The fight with this id, if it is open and of this kind."""
        fight = self.fights.get(key)
        return fight if isinstance(fight, record) else None

    def lines(self, keys: Collection[str]) -> list[Line]:
        """These lines, in order. They are sought from the end, where they nearly always are."""
        wanted, found = set(keys), list[Line]()
        for line in reversed(self.chronicle):
            if len(found) == len(wanted):
                break
            if line.id in wanted:
                found.append(line)
        return found[::-1]

    def get(self, table: Table, key: str) -> Record | None:
        if table is Table.SETTINGS:
            return self.settings
        if table is Table.CHRONICLE:
            return next(iter(self.lines([key])), None)
        records: Mapping[str, Record] = getattr(self, table)
        return records.get(key)

    def applied(self, edits: Iterable[Edit]) -> "Campaign":
        """The campaign after these edits."""
        tables: dict[str, Any] = {}
        lines = []
        for edit in edits:
            if edit.table is Table.SETTINGS:
                tables[edit.table.value] = edit.after
            elif edit.table is Table.CHRONICLE:
                lines.append(edit)
            else:
                if edit.table not in tables:
                    tables[edit.table.value] = dict(getattr(self, edit.table))
                if edit.after is None:
                    tables[edit.table].pop(edit.key, None)
                else:
                    tables[edit.table][edit.key] = edit.after
        if lines:
            tables["chronicle"] = _rewritten(self.chronicle, lines)
        return evolve(self, **tables)


def _summed(start: Totals, awards: Iterable[Award]) -> Totals:
    found = dict(start)
    for award in awards:
        hers = found.get(award.who, {})
        found[award.who] = {**hers, award.track: hers.get(award.track, 0) + award.amount}
    return found


def _rewritten(chronicle: Chronicle, edits: list[Edit]) -> Chronicle:
    changed = {edit.key: edit.after for edit in edits if edit.before is not None}
    start, sought = len(chronicle), len(changed)
    while sought and start:
        start -= 1
        if chronicle[start].id in changed:
            sought -= 1
    tail = [changed.get(line.id, line) for line in chronicle[start:]]
    # A merge moves a line by taking it out and adding it. If that line has been undone since, it stays away.
    gone = changed.keys() - {line.id for line in chronicle[start:]}
    tail += [edit.after for edit in edits if edit.before is None and edit.key not in gone]
    return chronicle.ending_with(start, (line for line in tail if isinstance(line, Line)))


def _by_name(everyone: Iterable[Character]) -> list[Character]:
    lasting = (character for character in everyone if not character.extra)
    return sorted(lasting, key=lambda character: (in_order(character.name), character.id))


@lru_cache(maxsize=4096)
def _untouched(who: str) -> Status:
    """Most of a cast has no status stored, and each list of them asks for it many times."""
    return Status(id=who)
