"""The columns of a sheet of characters and of a sheet of cards, in the order of an export."""

import re
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from attrs import evolve

from garou_desk.campaign.records import CardKind, Life
from garou_desk.campaign.wishes import HIGHEST_RATING, LOWEST_RATING
from garou_desk.exchange import cells, durations, lists
from garou_desk.exchange.cells import Cell
from garou_desk.rules.advancement import Track
from garou_desk.rules.cards.grid import NO_SCORE, Attribute
from garou_desk.rules.cards.health import LEVELS
from garou_desk.rules.effects.table import EFFECT_TYPES, KEYS_IN_FORMAT_1, Amount, EffectType, Word
from garou_desk.rules.errors import Malformed
from garou_desk.rules.frozen import frozen
from garou_desk.rules.limits import MAX_HEALTH, MAX_RATING, MAX_SCORE
from garou_desk.rules.lists import write_names, write_skills
from garou_desk.rules.moves import MOVES, Move
from garou_desk.rules.traits import Form, Kind, Lasts, Pools
from garou_desk.wording import tell

UNSAID: Any = object()
UNSAID_MEANS = "A new character takes the template's, and others keep their own."


@frozen
class Column:
    """A blank cell means ``blank``. UNSAID keeps what the record has, or takes the template's."""

    title: str
    key: str
    read: Callable[[Cell], Any]
    blank: Any = UNSAID
    write: Callable[[Any], str | float] = lambda value: value
    aliases: tuple[str, ...] = ()
    # For a drop-down list in a workbook.
    choices: tuple[str, ...] = ()
    # Release 1.0.0 passed over this heading. A cell that cannot be read is only noted, so such a sheet still imports.
    recent: bool = False
    # No player sees it.
    secret: bool = False

    def cell(self, value: Any) -> str | float:
        return "" if value is None else self.write(value)


class Layout:
    """The columns of one kind of table, by key and by heading."""

    def __init__(self, exported: Iterable[Column], also_read: Iterable[Column] = ()) -> None:
        self.columns = tuple(exported)
        self.by_key = {column.key: column for column in (*self.columns, *also_read)}
        self._headings = {
            cells.keyword(heading): column
            for column in self.by_key.values()
            for heading in (*column.aliases, column.title)
        }

    def find(self, heading: Cell) -> Column | None:
        return self._headings.get(cells.keyword(heading))


def _key(title: str) -> str:
    return title.lower().replace(" ", "_")


def _line(title: str, *aliases: str) -> Column:
    return Column(title, _key(title), cells.line, "", aliases=aliases)


def _long_text(title: str, key: str, *aliases: str) -> Column:
    return Column(title, key, cells.long_text, "", aliases=aliases)


def _number(title: str, low: int, high: int, *aliases: str, key: str = "", blank: Any = UNSAID) -> Column:
    return Column(title, key or _key(title), partial(cells.whole_number, low=low, high=high), blank, aliases=aliases)


def _flag(title: str, *aliases: str, key: str = "") -> Column:
    key = key or _key(title)
    return Column(title, key, cells.yes_or_no, False, lambda on: "Yes" if on else "", aliases, ("Yes", "No"))


def _choice(title: str, among: Iterable[Any], *aliases: str, **other_words: Any) -> Column:
    options = tuple(among)
    read = partial(cells.choice, among=options, **other_words)
    return Column(title, _key(title), read, UNSAID, str, aliases, tuple(map(str, options)))


def _versus(prefix: str, you: Move, they: Move) -> tuple[str, ...]:
    return tuple(f"{prefix} {you} {word} {they}".strip() for word in ("vs", "v", "versus", "against"))


def _score(attribute: Attribute, you: Move, they: Move) -> Column:
    title, *aliases = _versus(attribute, you, they)
    read = cells.no_score if (you, they) == NO_SCORE else partial(cells.score, retreat=you is Move.RT)
    return Column(title, title, read, aliases=tuple(aliases))


def _recent(*columns: Column) -> Iterable[Column]:
    return (evolve(column, recent=True) for column in columns)


def _rating(title: str, key: str) -> Column:
    """A number for which 0 is none."""
    return evolve(_number(title, 0, MAX_RATING, key=key, blank=0), write=lambda number: number or "")


def _old_effect(row: EffectType) -> Column:
    """Release 1.0.0 had a column for each effect."""
    if row.word is not Word.NONE:
        return Column(row.name, row.key, cells.line, "", aliases=(row.key,))
    if row.amount is Amount.NONE:
        return _flag(row.name, row.key, key=row.key)
    return Column(row.name, row.key, partial(_old_amount, row), 0, aliases=(row.key,))


def _old_amount(row: EffectType, cell: Cell) -> int:
    try:
        return cells.whole_number(cell, 0 if row.amount is Amount.POSITIVE else -MAX_RATING, MAX_RATING)
    except Malformed as error:
        # A column headed Effect is easily meant as Effects.
        if cells.keyword(row.key) == "effect":
            raise Malformed(f"{error} For effects in words, head the column Effects.") from error
        raise


def _held(kind: CardKind) -> Column:
    read = lists.read_items if kind.portable else lists.read_held
    if kind is CardKind.BACKGROUND:
        read = lists.read_backgrounds
    if kind not in KINDS_IN_FORMAT_1:
        # Only in the plural: a column headed Background is more often her life story.
        return Column(HELD_KEYS[kind], HELD_KEYS[kind], read, (), lists.write_held, recent=True)
    aliases = tuple(word for word, named in KIND_WORDS.items() if named is kind)
    return Column(HELD_KEYS[kind], HELD_KEYS[kind], read, (), lists.write_held, aliases)


# By the owner's move first, as the columns run.
_PAIRS = tuple((you, they) for you in MOVES for they in MOVES if (you, they) != NO_SCORE)
SCORE_KEYS = {attribute: {pair: _versus(attribute, *pair)[0] for pair in _PAIRS} for attribute in Attribute}
BONUS_KEYS = {pair: _versus("Bonus", *pair)[0] for pair in _PAIRS}
ALL_SCORE_KEYS = {key for keys in SCORE_KEYS.values() for key in keys.values()}
COLUMN_BONUS_KEYS = {move: f"{move} Bonus" for move in MOVES}
THRESHOLD_KEYS = tuple(_key(f"{level} From") for level in LEVELS[1:4])
HELD_KEYS = {
    CardKind.POWER: "Powers",
    CardKind.ITEM: "Items",
    CardKind.WEAPON: "Weapons",
    CardKind.ARMOUR: "Armour",
    CardKind.GIFT: "Gifts",
    CardKind.FETISH: "Fetishes",
    CardKind.RITE: "Rites",
    CardKind.TALEN: "Talens",
    CardKind.CHARM: "Charms",
    CardKind.BACKGROUND: "Backgrounds",
    CardKind.TOTEM: "Totems",
}
KINDS_IN_FORMAT_1 = (CardKind.POWER, CardKind.ITEM, CardKind.WEAPON, CardKind.ARMOUR, CardKind.GIFT, CardKind.FETISH)
# The words that name a kind of card, in a heading or as the name of a sheet.
KIND_WORDS = {cells.keyword(word): kind for kind, plural in HELD_KEYS.items() for word in (kind, plural)}
KIND_WORDS["armor"] = CardKind.ARMOUR
KIND_WORDS |= dict.fromkeys(("gear", "equipment"), CardKind.ITEM)

# Who plays her is often written where her Kind belongs, alone or beside it.
_ROLE = re.compile(r"\b(?:n\.?)?p\.?c\.?s?\b|\b(?:non.?)?player.characters?\b", re.IGNORECASE)
_KIND = _choice("Kind", Kind, "Type", werewolf=Kind.GAROU, human=Kind.MORTAL, kinfolk=Kind.MORTAL)


def is_role(cell: Cell) -> bool:
    """Whether it says PC or NPC, and no more."""
    return isinstance(cell, str) and bool(_ROLE.search(cell)) and not cells.keyword(_ROLE.sub("", cell))


def _read_kind(cell: Cell) -> Any:
    return _KIND.read(_ROLE.sub("", cell) if isinstance(cell, str) else cell)


# Those of a Kind cell or a sheet's name. As a heading, Form or Difficulty means something else.
CARD_KIND_WORDS = KIND_WORDS | {
    **dict.fromkeys(("form", "forms", "formcard", "formcards"), CardKind.FORM),
    **dict.fromkeys(("difficulty", "difficulties", "difficultycard", "difficultycards"), CardKind.DIFFICULTY),
}
# Each with its field in the table of forms.
FIGURE_KEYS = {
    f"form_{each}": each for each in ("full_move", "short_move", "rage", "toughness", "fire", "hands", "everyone")
}

_NOTES = evolve(
    _long_text("Storyteller Notes", "notes", "Storyteller's Notes", "ST Notes", "GM Notes", "Notes"), secret=True
)
_FORM_COLUMNS = (
    _choice("Standard Form", tuple(Form)[1:]),
    Column("Follows", "follows", cells.line),
    *(Column(title, _key(title), cells.steps) for title in ("Form Full Move", "Form Short Move")),
    _number("Form Rage", -MAX_RATING, MAX_RATING),
    _number("Form Toughness", 0, MAX_RATING),
    _number("Form Fire", -MAX_RATING, MAX_RATING),
    *(
        evolve(_flag(title, key=key), blank=UNSAID, write=lambda on: "Yes" if on else "No")
        for title, key in (("Form Has Hands", "form_hands"), ("Form For Everyone", "form_everyone"))
    ),
)
_NAMESAKE = _number("Namesake", 1, 99_999)
# Only read. A blank keeps the picture that she has, which may never have come from a sheet.
PICTURE = Column("Picture", "picture", cells.long_text, aliases=("Picture File",), recent=True)
# Only read. They make the attribute cards that a row does not spell out.
STYLE = Column("Style", "style", cells.line, recent=True)
RATINGS = {each: evolve(_number(f"{each} Rating", LOWEST_RATING, HIGHEST_RATING), recent=True) for each in Attribute}
_LIFE_WORDS = {
    **dict.fromkeys(("alive", "living", "playing", "inplay", "current"), Life.ACTIVE),
    **dict.fromkeys(("inactive", "shelved", "archived"), Life.RETIRED),
    **dict.fromkeys(("deceased", "died", "killed", "slain", "kia"), Life.DEAD),
}
_TRACK_ALIASES = {
    Track.HONOR: ("Honour",),
    Track.EXPERIENCE: ("XP", "Exp", "Experience Points", "Unspent Experience", "Unspent XP", "XP Unspent"),
}

CHARACTERS = Layout(
    (
        _line("Name", "Character", "Character Name", "Char Name", "PC Name", "NPC Name"),
        _line("Player", "Player Name", "Played By"),
        evolve(_KIND, read=_read_kind),
        *map(_line, ("Pack", "Rank", "Tribe", "Auspice", "Breed")),
        _number("Rage", 0, MAX_RATING, "Rg"),
        _number("Gnosis", 0, MAX_RATING, "Gn", "Gno"),
        _number("Willpower", 0, MAX_RATING, "Will", "WP"),
        _number("Health", 1, MAX_HEALTH, "Health Points", "HP"),
        _number("Mob Score", 0, MAX_HEALTH),
        Column("Skills", "skills", lists.read_skills, (), write_skills, ("Abilities",)),
        _long_text("Influences", "influences", "Influence"),
        _NOTES,
        *(_score(attribute, *pair) for attribute in Attribute for pair in _PAIRS),
        Column("Attribute Cards", "attributes", lists.read_attributes, write=lambda had: ", ".join(had) or "None"),
        Column("Extraordinary", "extraordinary", lists.read_attributes, (), ", ".join),
        *(_number(f"{level} From", 1, MAX_HEALTH, blank=None) for level in LEVELS[1:4]),
        _number("Toughness", 0, MAX_RATING),
        Column("Professions", "professions", lists.read_skills, (), write_skills, ("Profession",)),
        Column("Hobbies", "hobbies", lists.read_names, (), write_names, ("Hobby",)),
        _number("Free Levels", 0, MAX_RATING),
        _flag("Regenerates"),
        _number("Essence", 1, MAX_HEALTH),
        _number("Frenzy Modifier", -MAX_RATING, MAX_RATING),
        *_recent(_number("Lore", 0, MAX_RATING)),
        *map(_held, HELD_KEYS),
        _long_text("Description", "description", "Desc"),
        *_recent(
            _choice("Status", Life, "Character Status", **_LIFE_WORDS),
            *(Column(each.value, each.value, cells.total, aliases=_TRACK_ALIASES.get(each, ())) for each in Track),
        ),
        _flag("Template"),
        _flag("Hidden"),
        _NAMESAKE,
    ),
    also_read=(*(_score(attribute, *NO_SCORE) for attribute in Attribute), PICTURE, STYLE, *RATINGS.values()),
)

CARDS = Layout(
    (
        _line("Name", "Card", "Card Name"),
        _choice("Kind", (*HELD_KEYS, CardKind.FORM, CardKind.DIFFICULTY), "Type", "Card Type", **CARD_KIND_WORDS),
        _long_text("Text", "text", "Rules", "Rules Text", "Description", "Desc"),
        Column("Effects", "effects", lists.read_effects, "", lists.write_effects),
        Column("Cost", "cost", lists.read_cost, Pools(), lambda cost: tell(cost.fact) if cost else ""),
        Column("Uses", "uses", durations.read_uses, None),
        evolve(_choice("Lasts", Lasts, "Duration"), read=durations.read_lasts),
        _number("Rounds", 1, MAX_HEALTH),
        *_recent(
            _flag("Instant"),
            Column("Test", "test", lists.read_test, None, str.capitalize, choices=lists.TESTS),
            _number("Needs", 0, MAX_RATING, "Successes", "Successes Needed"),
            evolve(_choice("Challenge", Attribute), blank=None),
            _rating("Level", "level"),
            _rating("Gnosis Rating", "gnosis"),
            _flag("Greater"),
        ),
        _line("Range"),
        _flag("Needs Hands", "Hands"),
        _flag("Group"),
        _flag("On Owner"),
        _choice("Attribute", Attribute),
        *(
            _number(key, -MAX_SCORE, MAX_SCORE, move, f"Bonus {move}", key=key, blank=None)
            for move, key in COLUMN_BONUS_KEYS.items()
        ),
        *(
            _number(key, -MAX_SCORE, MAX_SCORE, *_versus("Bonus", *pair), *_versus("", *pair), key=key, blank=None)
            for pair, key in BONUS_KEYS.items()
        ),
        _flag("Extraordinary"),
        *_recent(_line("Public Name"), _long_text("Public Text", "public_text")),
        _flag("Starter"),
        *_recent(_flag("Legacy"), _NOTES, *_FORM_COLUMNS),
        _NAMESAKE,
    ),
    also_read=(*(_old_effect(EFFECT_TYPES[key]) for key in KEYS_IN_FORMAT_1), PICTURE),
)


def is_heading(cell: Cell) -> bool:
    return bool(CHARACTERS.find(cell) or CARDS.find(cell))
