"""What a table holds, and what a heading means where that depends on its neighbours or its cells."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from garou_desk.campaign.records import CardKind
from garou_desk.exchange import cells, sections
from garou_desk.exchange.cells import Cell
from garou_desk.exchange.choices import CAST, LEAVE_OUT, MIXED_CARDS, NEW_SECTION
from garou_desk.exchange.columns import CARD_KIND_WORDS, CARDS, CHARACTERS, HELD_KEYS, KIND_WORDS, Layout, is_role
from garou_desk.exchange.headings import ROLE_WORDS, is_name
from garou_desk.exchange.own_fields import FieldColumns
from garou_desk.exchange.sheets import Sheet

_USUAL_BACKGROUND = re.compile(
    r"(?:allies|ancestors|contacts|fate|fetish|influence|kinfolk|mentor|past life|pure breed|resources|rites|totem)\b",
    re.IGNORECASE,
)
_LEVEL = re.compile(r"(?<![0-9])[1-9]\)?$|[●•]|^[1-9] ?[x×] ")
_MOST_WORDS = 3


class Guess(NamedTuple):
    """``note`` says what was assumed, if she should check it."""

    meaning: str
    note: str = ""


def guess_holds(
    sheet: Sheet, top: int, body: Sequence[int], fields: FieldColumns, kind_columns: Collection[int] = ()
) -> str:
    """``kind_columns`` are those that she has said hold the Kind."""
    headings = dict(sheet.filled(top))
    kind = CARD_KIND_WORDS.get(cells.keyword(sheet.title))
    if not any(map(is_name, headings.values())):
        kind = next(filter(None, (KIND_WORDS.get(cells.keyword(cell)) for cell in headings.values())), kind)
    cards = kind.value if kind else MIXED_CARDS
    for index, heading in headings.items():
        if CARDS.find(heading) is CARDS.by_key["kind"] or index in kind_columns:
            kinds = list(_under(sheet, body, index))
            if of_cards := sum(cells.keyword(cell) in CARD_KIND_WORDS for cell in kinds):
                return cards if of_cards * 2 >= len(kinds) else CAST
            if any(is_role(cell) or cell.capitalize() in CHARACTERS.by_key["kind"].choices for cell in kinds):
                return CAST
    titles = headings.values()
    first = cells.keyword(next(iter(titles)))
    if not any(map(is_name, titles)) and first in KIND_WORDS:
        return cards
    # A list of people may well have a column headed Level or Needs.
    as_cards = sum(1 for cell in titles if (column := CARDS.find(cell)) and not column.recent)
    as_cast = sum(1 for cell in titles if (column := CHARACTERS.find(cell)) and not column.recent)
    # The designer's field may be called Cost or Group.
    as_cast += sum(1 for cell in titles if fields.find(cell) and not CHARACTERS.find(cell))
    as_cast += sum(1 for cell in titles if sections.heading_in(cell) or cells.keyword(cell) in ROLE_WORDS)
    by_title = as_cards == as_cast and cells.keyword(sheet.title) in CARD_KIND_WORDS
    return cards if as_cards > as_cast or by_title else CAST


def guess_columns(
    sheet: Sheet, body: Sequence[int], layout: Layout, headings: Mapping[int, Cell], chosen: Collection[str]
) -> dict[int, Guess]:
    """``headings`` are those that she has left to us, and ``chosen`` the meanings that she has given to the rest."""
    words = {index: cells.keyword(heading) for index, heading in headings.items()}
    taken = {*chosen, *(column.key for column in map(layout.find, headings.values()) if column)}
    names = [index for index, heading in headings.items() if layout.find(heading) is layout.by_key["name"]]
    guesses = {}
    if "name" in chosen:
        guesses = {index: _other_name(headings[index], "the column that you chose", layout, taken) for index in names}
    elif not names:
        stand_ins = KIND_WORDS if layout is CARDS else ROLE_WORDS
        guesses = {index: Guess("name") for index in [index for index in words if words[index] in stand_ins][:1]}
    elif plain := [index for index in names if words[index] == "name"]:
        others = [index for index in names if index not in plain]
        if layout is CHARACTERS:
            others += [index for index in words if words[index] == "pc" and _holds_names(sheet, body, index)]
        for index in others[:1]:
            if _differ(sheet, body, plain[0], index) or _stands_in(sheet, body, plain[0], index):
                instead = cells.quoted(headings[index])
                guesses = {index: Guess("name"), plain[0]: _other_name(headings[plain[0]], instead, layout, taken)}
    if layout is CHARACTERS:
        for index in (index for index in words if words[index] == "background"):
            guesses[index] = _background(list(_under(sheet, body, index)), taken)
    return guesses


def _under(sheet: Sheet, body: Sequence[int], index: int) -> Iterator[str]:
    return filter(cells.keyword, (cells.shown(sheet.at(row, index))[:79] for row in body))


def _holds_names(sheet: Sheet, body: Sequence[int], index: int) -> bool:
    """A column headed PC may as well be ticked, or say Yes."""
    marks = ("yes", "no", "true", "false", *ROLE_WORDS)
    return any(len(word) > 1 and word not in marks for word in map(cells.keyword, _under(sheet, body, index)))


def _differ(sheet: Sheet, body: Sequence[int], one: int, other: int) -> bool:
    pairs = ([cells.name_key(cells.shown(sheet.at(row, index))) for index in (one, other)] for row in body)
    return any(first and second and first != second for first, second in pairs)


def _stands_in(sheet: Sheet, body: Sequence[int], empty: int, other: int) -> bool:
    return any(_under(sheet, body, other)) and not any(_under(sheet, body, empty))


def _other_name(heading: Cell, instead: str, layout: Layout, taken: Collection[str]) -> Guess:
    """For a column of names, when another has the characters' or the cards' own."""
    start = f"The names are read from {instead}, so {cells.quoted(heading)} is"
    if layout is CHARACTERS and "player" not in taken and cells.keyword(heading) == "name":
        return Guess("player", f"{start} taken to be the Player.")
    return Guess(LEAVE_OUT, f"{start} left out.")


def _background(texts: Sequence[str], taken: Collection[str]) -> Guess:
    """Either “Allies 2, Pure Breed”, or her life story."""
    if not texts:
        return Guess(LEAVE_OUT)
    if sum(map(_lists_backgrounds, texts)) * 2 > len(texts):
        return Guess(HELD_KEYS[CardKind.BACKGROUND], "Background is read as a list of her Backgrounds.")
    if "description" in taken:
        return Guess(NEW_SECTION, "Background is read as her story, and becomes a section of her sheet.")
    return Guess("description", "Background is read as her story, and becomes her Description, which players may see.")


def _lists_backgrounds(text: str) -> bool:
    parts = [part.strip() for part in re.split(r"[,;/|\n]", re.sub(r"\([^0-9)]*(?:\)|$)", "", text))]
    short = all(len(part.split()) <= _MOST_WORDS for part in parts)
    return short and any(_USUAL_BACKGROUND.match(part) or _LEVEL.search(part) for part in parts)
