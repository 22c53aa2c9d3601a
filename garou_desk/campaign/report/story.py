"""One game's lines, sorted into its fights and its deaths for one audience.

A line from format 1 is a sentence. Only its kind, its people and its rules say what it is about.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from enum import Enum, auto

from attrs import define, field

from garou_desk.campaign.chronicle import Entry, Line
from garou_desk.campaign.play.challenge import Challenge
from garou_desk.campaign.play.kinds import KINDS
from garou_desk.campaign.play.narration import Narration
from garou_desk.campaign.report.people import People
from garou_desk.campaign.secrets import Audience, named_in

# Most of a chronicle is these, and no report tells them.
_DETAIL = (Entry.BLOW, Entry.DRAW, Entry.LEVEL, Entry.REMINDER, Entry.LAPTOP)
# A line of these kinds may be about someone who was not there.
_OFFSTAGE = (Entry.NOTE, Entry.AWARD, Entry.OVERRIDE)
_ENDINGS = ("fight_ends", "outcome_stated", "series_decided")


class Sort(Enum):
    FIGHT = auto()
    CHALLENGE = auto()
    NARRATION = auto()


@define
class Episode:
    """A fight of any kind. ``lines`` and ``start`` are what the audience may read of it."""

    sort: Sort
    style: str
    rounds: int
    over: bool
    # Of a challenge.
    decided: bool
    start: Line | None
    lines: list[Line]
    name: str = ""

    @property
    def members(self) -> list[str]:
        listing = (line for line in self.lines if line.kind is Entry.FIGHT or line.fact.what == "joins")
        return list(dict.fromkeys([*(who for line in listing for who in line.who), *self.unseen]))

    @property
    def unseen(self) -> list[str]:
        """Those who began it hidden."""
        return [each.id for each in named_in(self.start.reasons)] if self.start else []


@define
class Death:
    """``undone`` is by a resuscitation later in the game, and ``again`` says that she has died in it before."""

    line: Line
    again: bool
    undone: bool = False


@define
class Deaths:
    """``deaths`` is by the id of its line. ``returns`` is the resuscitations of those who died in an earlier game."""

    deaths: dict[str, Death] = field(factory=dict)
    returns: list[Line] = field(factory=list)
    latest: dict[tuple[str, ...], Death] = field(factory=dict)

    def add(self, line: Line) -> None:
        if line.kind is Entry.DEATH:
            self.deaths[line.id] = self.latest[line.who[:1]] = Death(line, again=line.who[:1] in self.latest)
        elif line.kind is Entry.REVIVAL and line.who[:1] in self.latest:
            self.latest[line.who[:1]].undone = True
        elif line.kind is Entry.REVIVAL:
            self.returns.append(line)

    def stays_dead(self, who: str) -> bool:
        return (who,) in self.latest and not self.latest[(who,)].undone


class Story:
    def __init__(self, audience: Audience, number: int, lines: Iterable[Line]) -> None:
        self.audience = audience
        self.game = audience.campaign.game(number)
        self.at_hand = number == audience.campaign.settings.game
        whole = [line for line in lines if matters(line)]
        self.lines = audience.lines(whole)
        self.people = People(audience, self.lines)
        self.mortality = Deaths()
        for line in self.lines:
            self.mortality.add(line)
        everything = _by_fight(whole)
        self.episodes = {key: self._episode(everything[key], its) for key, its in _by_fight(self.lines).items()}
        counts, names = Counter[Sort](), Counter[str]()
        for episode in self.episodes.values():
            counts[episode.sort] += 1
            plain = f"{episode.sort.name.capitalize()} {counts[episode.sort]}"
            name = audience.fight_name(episode.lines[-1].fight_name) or plain
            names[name] += 1
            episode.name = f"{name} (no. {names[name]})" if names[name] > 1 else name

    def took_part(self) -> list[str]:
        return list(dict.fromkeys(who for line in self.lines if line.kind not in _OFFSTAGE for who in line.who))

    def place(self, line: Line) -> str:
        return self.episodes[line.fight].name if line.fight else f"time period {line.period}"

    def _episode(self, whole: Sequence[Line], lines: list[Line]) -> Episode:
        """Its kind, its length and whether it is over are no secret, even where the lines that say so are."""
        fight = self.audience.campaign.fights.get(whole[0].fight)
        milestones = [line for line in whole if line.kind is Entry.FIGHT]
        start = next((line for line in milestones[:1] if line.fact.what in ("fight_starts", "text")), None)
        style = str(start.fact.values.get("kind", "")) if start else ""
        style = style or (fight.style if fight else "")
        rounds = [line for line in whole if line.kind is Entry.ROUND]
        rules = {rule for line in (*milestones, *rounds) for rule in line.rules}
        record = KINDS[style].record if style in KINDS else None
        if record is Narration or rules & {"N1", "N3"}:
            sort = Sort.FIGHT if rounds else Sort.NARRATION
        else:
            sort = Sort.CHALLENGE if record is Challenge or "T2" in rules else Sort.FIGHT
        if self.at_hand:
            over = fight is None or fight.over
        else:
            over = any(_ends_it(line) for line in milestones[-1:] if line is not start)
        known_start = next((line for line in lines if start and line.id == start.id), None)
        return Episode(sort, style, len(rounds), over, any(map(decides, milestones)), known_start, lines)


def matters(line: Line) -> bool:
    return not line.struck and line.kind not in _DETAIL


def is_old(line: Line) -> bool:
    return line.fact.what == "text"


def decides(line: Line) -> bool:
    """Whether it says who has won a challenge."""
    return line.fact.what == "series_decided" or (is_old(line) and line.kind is Entry.FIGHT and "T3" in line.rules)


def _ends_it(line: Line) -> bool:
    # In format 1 the only other milestones are the Storyteller's stepping in, and a mob's becoming a duel.
    return not {"N1", "M9"} & set(line.rules) if is_old(line) else line.fact.what in _ENDINGS


def _by_fight(lines: Iterable[Line]) -> dict[str, list[Line]]:
    found: dict[str, list[Line]] = {}
    for line in lines:
        if line.fight:
            found.setdefault(line.fight, []).append(line)
    return found
