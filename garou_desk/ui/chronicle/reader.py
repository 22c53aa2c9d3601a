"""Finds the lines to show. It uses no widget, so that a long chronicle can be read on another thread."""

from collections.abc import Sequence
from itertools import takewhile

from garou_desk.campaign import notebook
from garou_desk.campaign.chronicle import Chronicle, Line
from garou_desk.campaign.state import Campaign
from garou_desk.lab.work import Progress
from garou_desk.rules.frozen import frozen
from garou_desk.rules.spelling import folded
from garou_desk.ui.chronicle.outline import Place, contents
from garou_desk.wording import explain, tell


@frozen
class Found:
    """``lines`` are newest first. ``last_period`` is that of the whole game, and 0 if nothing has happened in it."""

    place: Place
    titles: dict[Place, str]
    lines: Sequence[Line]
    last_period: int


class Reader:
    def __init__(self) -> None:
        # The lines that were last read: from which chronicle, and of which game.
        self._read: tuple[Chronicle, int, Sequence[Line]] | None = None
        self._worded: dict[str, str] = {}

    def find(self, campaign: Campaign, place: Place, who: str, search: str, progress: Progress) -> Found:
        """A place that has gone gives way to its whole game."""
        game = self._lines_and_notes(campaign, place.game, progress)
        titles, words = contents(campaign, place.game, game), folded(search).split()
        place = place if place in titles else Place(place.game)
        lines = []
        for done, line in enumerate(reversed(game)):
            progress(0.8 + 0.2 * done / len(game))
            wanted = place.holds(line) and (not who or who in line.who)
            if wanted and all(word in self._searchable(campaign, line) for word in words):
                lines.append(line)
        return Found(place, titles, lines, max((line.period for line in game), default=0))

    def _lines_and_notes(self, campaign: Campaign, game: int, progress: Progress) -> list[Line]:
        """No other game is read, and this one again only if the chronicle has changed."""
        if not self._read or self._read[0] is not campaign.chronicle or self._read[1] != game:
            # A line is decoded when it is first read, which is most of the work.
            for done, _ in enumerate(takewhile(lambda line: line.game >= game, reversed(campaign.chronicle))):
                progress(0.8 * done / len(campaign.chronicle))
            self._read = campaign.chronicle, game, campaign.lines_of(game) if game else campaign.chronicle
        written = (note for note in campaign.notes.values() if game in (0, note.game))
        return [notebook.as_line(campaign, each) for each in notebook.among(self._read[2], written)]

    def _searchable(self, campaign: Campaign, line: Line) -> str:
        """Worded once, since each key press searches every line. A note may have been edited since."""
        if (words := self._worded.get(line.id)) is None or line.id in campaign.notes:
            words = self._worded[line.id] = folded(
                f"{tell(line.fact)} {explain(line.reasons)} {line.kind} {line.rules}"
            )
        return words
