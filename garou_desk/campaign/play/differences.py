"""How a correction would change what happened, for the Storyteller to read before she agrees to it."""

from collections.abc import Sequence

from garou_desk.campaign.chronicle import Entry, Line
from garou_desk.campaign.play.corrections import Correction
from garou_desk.rules.frozen import frozen


@frozen
class Difference:
    """A line that was and the line that takes its place. Either may be missing."""

    round: int
    was: Line | None
    now: Line | None


def differences(correction: Correction) -> list[Difference]:
    """By round. The rounds from the one at which the replay stops are left out, since all of each is taken back."""
    found = []
    for number in range(correction.number, correction.after.fights[correction.fight].round):
        old, new = (_of_round(lines, number) for lines in (correction.struck, correction.written))
        gone = [line for line in old if _gist(line) not in map(_gist, new)]
        for line in (line for line in new if _gist(line) not in map(_gist, old)):
            was = next((each for each in gone if (each.kind, each.who[:1]) == (line.kind, line.who[:1])), None)
            gone = [each for each in gone if each is not was]
            found.append(Difference(number, was, line))
        found += [Difference(number, line, None) for line in gone]
    return found


def _of_round(lines: Sequence[Line], number: int) -> list[Line]:
    results = (line for line in lines if line.round == number and line.kind is not Entry.OVERRIDE)
    return [line for line in results if line.draw is None or line.draw.pull.size]


def _gist(line: Line) -> object:
    """A round's heading has its moves among its reasons. Other reasons may change while the result stays."""
    if line.draw:
        return line.who, line.draw.drawn, line.draw.pull.size
    return line.fact, line.amount, line.reasons if line.kind is Entry.ROUND else ()
