"""Who may see a thing. The players' screen, the reports and the printed packets all ask here, and decide nothing.

The players learn of a hidden character neither by name, nor as "someone", nor by a gap in the numbers of copies.
"""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import count

from attrs import evolve

from garou_desk.campaign import copies, ledger
from garou_desk.campaign.chronicle import Entry, Line
from garou_desk.campaign.fights import Entrant, Fight
from garou_desk.campaign.games import Award, Note, Slot
from garou_desk.campaign.records import Character, Departed, OwnField
from garou_desk.campaign.state import Campaign
from garou_desk.rules.advancement import RENOWN, Track
from garou_desk.rules.facts import Fact, Named, Value, cited
from garou_desk.wording import STORYTELLER, Reader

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
    return not any(is_hidden(campaign, each) for each in (*who, *_ids_in(fact)))


def public_line(line: Line, reader: Reader) -> Line | None:
    """The line as the players may read it now, if at all. ``reader`` is from ``players``."""
    if not line.public or line.withheld or line.struck:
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
    if any(each in reader.hidden for each in (*line.who, *_ids_in(line.fact))):
        return None
    return line


# Reports


class Audience:
    """Whom a report is for, and all that they may have of it. A character's page is for the players too."""

    def __init__(self, campaign: Campaign, for_players: bool) -> None:
        self.campaign = campaign
        self._all = not for_players
        self.reader = players(campaign) if for_players else STORYTELLER

    @property
    def knows_standing(self) -> bool:
        """Whether they may know how everyone stands, in sight or not, and who is due for a Rank."""
        return self._all

    def people(self, people: Iterable[str]) -> list[str]:
        return [who for who in people if who not in self.reader.hidden]

    def lines(self, lines: Iterable[Line]) -> list[Line]:
        """The players get no reasons, and so no narration's story. A fight in which they see nobody is left out."""
        if self._all:
            return list(lines)
        public = [_bare(each) for line in lines if (each := public_line(line, self.reader))]
        peopled = {line.fight for line in public if line.who}
        return [line for line in public if not line.fight or line.fight in peopled]

    def fight_name(self, name: str) -> str:
        """It is the Storyteller's, and may give a foe away."""
        return name if self._all else ""

    def notes(self) -> list[Note]:
        return list(self.campaign.notes.values()) if self._all else []

    def scenes(self, game: int) -> list[Slot]:
        return [slot for slot in self.campaign.slots.values() if slot.game == game] if self._all else []

    def awards(self, game: int) -> list[Award]:
        """Renown is proclaimed, and so is the experience that all get for coming. The rest of a ledger is her own."""
        tracks, characters = ledger.tracks(self.campaign), self.campaign.characters
        earned = (each for each in ledger.entries(self.campaign, game=game) if not each.brought_in)
        its = [each for each in earned if each.track in tracks and each.who in characters]
        if self._all:
            return its
        proclaimed = (each for each in its if each.track in RENOWN or each.for_attending)
        return [self._discreet(each) for each in proclaimed if each.who not in self.reader.hidden]

    def own_ledgers(self) -> dict[str, list[Award]]:
        """By character, what her own player may read: all but the secret counters."""
        tracks, found = {*Track, *(each.id for each in public_fields(self.campaign))}, dict[str, list[Award]]()
        for award in ledger.entries(self.campaign):
            if award.track in tracks:
                found.setdefault(award.who, []).append(self._discreet(award))
        return found

    def _discreet(self, award: Award) -> Award:
        """Without its reason, if that names someone hidden."""
        gives_away = self._hidden_names and self._hidden_names.search(award.reason)
        return evolve(award, reason="") if gives_away else award

    @cached_property
    def _hidden_names(self) -> re.Pattern[str] | None:
        everyone: list[Character | Departed] = [*self.campaign.characters.values(), *self.campaign.departed.values()]
        names: dict[bool, set[str]] = {True: set(), False: set()}
        for each in everyone:
            name = each.name.casefold()
            names[each.hidden] |= {
                name.removeprefix("the "),
                copies.split(each.name)[0].casefold().removeprefix("the "),
            }
        secret = "|".join(map(re.escape, sorted(names[True] - names[False])))
        return re.compile(rf"(?<!\w)({secret})(e?s)?(?!\w)", re.IGNORECASE) if secret else None


# Her own page


def known_to(campaign: Campaign, who: str) -> list[Note]:
    """The secrets that she knows, oldest first. Every other note is the Storyteller's alone."""
    return sorted((note for note in campaign.notes.values() if who in note.known_by), key=lambda note: note.time)


def known_so_far(campaign: Campaign, who: str) -> list[Note]:
    """Without those that are written for a game yet to come."""
    return [note for note in known_to(campaign, who) if note.game <= campaign.settings.game]


def public_fields(campaign: Campaign) -> list[OwnField]:
    return [field for field in campaign.settings.own_fields if not field.secret]


# Print


def note_for_player(holder: Character, card: str) -> str:
    """The note on her own copy of a card."""
    from garou_desk.campaign.asides import USUAL_MARKS

    return USUAL_MARKS.public(holder.card_notes.get(card, "").strip(), [])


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


def named_in(value: Value) -> Iterator[Named]:
    """Every character or card that it names, however deep."""
    match value:
        case Named():
            yield value
        case Fact():
            yield from named_in(tuple(value.values.values()))
        case tuple():
            for each in value:
                yield from named_in(each)


def _ids_in(fact: Fact) -> Iterator[str]:
    return (each.id for each in named_in(fact))


def _bare(line: Line) -> Line:
    """Of its reasons, only the rules that they cite."""
    return evolve(line, reasons=tuple(map(cited, line.rules)), amount=None, draw=None, fight_name="")


def _thinned(value: Value, reader: Reader) -> Value:
    """A list without those who are hidden, and without the "someone" who stands for a hidden side."""
    if not isinstance(value, tuple):
        return value
    unseen = (each for each in value if isinstance(each, Named) and each.id in reader.hidden)
    left_out = [*unseen, Fact("someone")]
    return tuple(_thinned(each, reader) for each in value if each not in left_out)


def _text(line: Line) -> str:
    return str(line.fact.values.get("text", ""))
