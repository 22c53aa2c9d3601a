"""Who may see a thing. The players' screen, the reports and the printed packets all ask here, and decide nothing.

The players learn of a hidden character neither by name, nor as "someone", nor by a gap in the numbers of copies.
"""

from collections.abc import Iterable, Iterator
from itertools import count

from attrs import evolve

from garou_desk.campaign import copies
from garou_desk.campaign.chronicle import Entry, Line
from garou_desk.campaign.fights import Entrant, Fight
from garou_desk.campaign.games import Note
from garou_desk.campaign.records import Character, Departed, OwnField
from garou_desk.campaign.state import Campaign
from garou_desk.rules.facts import Fact, Named, Value
from garou_desk.wording import Reader

# Characters


def is_hidden(campaign: Campaign, who: str) -> bool:
    """Whether she is kept from the players. Being deleted does not change that."""
    record = campaign.characters.get(who) or campaign.departed.get(who)
    return record is not None and record.hidden


def seen(campaign: Campaign, people: Iterable[str]) -> list[str]:
    """Those of these whom the players may know of."""
    return [who for who in people if not is_hidden(campaign, who)]


def enters_hidden(campaign: Campaign, entrant: Entrant) -> bool:
    """Copies of someone hidden are hidden too."""
    return entrant.hidden or is_hidden(campaign, entrant.who)


def players(campaign: Campaign) -> Reader:
    """The players, as readers: they are given no reasons, no hidden foe's name, and no gap in the numbers."""
    everyone: list[Character | Departed] = [*campaign.characters.values(), *campaign.departed.values()]
    hidden = [each for each in everyone if each.hidden]
    names = _renumbered(campaign, {copies.split(each.name)[0].casefold() for each in hidden}) if hidden else {}
    return Reader(sees_reasons=False, hidden={each.id for each in hidden}, names=names)


def other_names(campaign: Campaign) -> dict[str, str]:
    """What the players call each copy in play, by id, where the Storyteller calls it something else."""
    known = players(campaign).names
    return {who: name for who, name in known.items() if who in campaign.characters and name != campaign.name(who)}


# The players' screen


def is_secret_fight(campaign: Campaign, fight: Fight) -> bool:
    """With only hidden foes in it, the players are not told that it exists."""
    return not seen(campaign, fight.members)


def is_out_of_sight(campaign: Campaign, who: str) -> bool:
    """She is hidden, or has gone into hiding for now (X1)."""
    return is_hidden(campaign, who) or campaign.status(who).hiding


# The chronicle


def may_be_public(campaign: Campaign, fact: Fact, who: Iterable[str]) -> bool:
    """Whether a new line is free of hidden foes. One that is not stays secret, even once they are shown."""
    return not any(is_hidden(campaign, each) for each in (*who, *_named_in(fact)))


def public_line(line: Line, reader: Reader) -> Line | None:
    """The line as the players may read it now, if at all. ``reader`` is from ``players``."""
    if not line.public or line.struck:
        return None
    who = tuple(each for each in line.who if each not in reader.hidden)
    if line.fact.what == "text":
        # Format 1 kept a sentence, in which no name can be changed.
        if who != line.who or any(each in reader.names and reader.names[each] not in _text(line) for each in who):
            return None
    elif line.kind is Entry.FIGHT and who:
        # A fight's start lists everyone, and still reads without some of them.
        values = {key: _thinned(value, reader) for key, value in line.fact.values.items()}
        line = evolve(line, who=who, fact=Fact(line.fact.what, line.fact.rule, **values))
    if any(each in reader.hidden for each in (*line.who, *_named_in(line.fact))):
        return None
    return line


def public_lines(campaign: Campaign, reader: Reader) -> list[Line]:
    """The chronicle as the players may read it. A fight in which they see nobody is left out whole."""
    lines = [public for line in campaign.chronicle if (public := public_line(line, reader))]
    peopled = {line.fight for line in lines if line.who}
    return [line for line in lines if not line.fight or line.fight in peopled]


# Her own page


def known_to(campaign: Campaign, who: str) -> list[Note]:
    """The secrets that she knows, oldest first. Every other note is the Storyteller's alone."""
    return sorted((note for note in campaign.notes.values() if who in note.known_by), key=lambda note: note.time)


def public_fields(campaign: Campaign) -> list[OwnField]:
    return [field for field in campaign.settings.own_fields if not field.secret]


# Print


def packet_player(character: Character) -> str:
    """Who is handed her packet. With nobody it is the Storyteller's, as a hidden character's always is."""
    return "" if character.hidden else character.player.strip()


def _renumbered(campaign: Campaign, stems: set[str]) -> dict[str, str]:
    """Names for the visible copies with these stems, counted from 1 in each game."""
    game = campaign.settings.game
    made = [(game, each.id, each.name) for each in campaign.characters.values() if each.extra and not each.hidden]
    made += [(each.game, each.id, each.name) for each in campaign.departed.values() if not each.hidden]
    series: dict[tuple[int, str], list[tuple[int, str, str]]] = {}
    for its_game, who, name in made:
        stem, mark = copies.split(name)
        if mark.isdigit() and stem.casefold() in stems:
            series.setdefault((its_game, stem.casefold()), []).append((int(mark), who, stem))
    # One of the cast keeps her name, even if it has a number.
    kept = {each.name.casefold() for each in campaign.characters.values() if not (each.extra or each.hidden)}
    names = {}
    for (_, folded), members in series.items():
        numbers = (number for number in count(1) if f"{folded} {number}" not in kept)
        for _, who, stem in sorted(members):
            names[who] = f"{stem} {next(numbers)}"
    return names


def _named_in(value: Value) -> Iterator[str]:
    match value:
        case Named():
            yield value.id
        case Fact():
            yield from _named_in(tuple(value.values.values()))
        case tuple():
            for each in value:
                yield from _named_in(each)


def _thinned(value: Value, reader: Reader) -> Value:
    """A list without those who are hidden, and without the "someone" who stands for a hidden side."""
    if not isinstance(value, tuple):
        return value
    unseen = (each for each in value if isinstance(each, Named) and each.id in reader.hidden)
    left_out = [*unseen, Fact("someone")]
    return tuple(_thinned(each, reader) for each in value if each not in left_out)


def _text(line: Line) -> str:
    return str(line.fact.values.get("text", ""))
