"""The chronicle's table of contents: games, and the time periods and fights of the one on show."""

from collections.abc import Iterable

from garou_desk.campaign.chronicle import Line
from garou_desk.campaign.state import Campaign
from garou_desk.rules.frozen import frozen

_INDENT = "     "


@frozen
class Place:
    """A game, a time period in it and a fight in that. 0, or nothing, is all of them."""

    game: int = 0
    period: int = 0
    fight: str = ""

    def holds(self, line: Line) -> bool:
        return self.period in (0, line.period) and self.fight in ("", line.fight)


def goes_by_games(campaign: Campaign) -> bool:
    return campaign.settings.game > 1 or bool(campaign.tonight.name)


def contents(campaign: Campaign, shown: int, lines: Iterable[Line]) -> dict[Place, str]:
    """Each place and its title, the newest first. ``lines`` are those of the game that is ``shown``."""
    if not goes_by_games(campaign):
        return {Place(shown): "Everything", **_parts(shown, lines, "")}
    found = {Place(): "Every game"} if campaign.settings.game > 1 else {}
    numbers = {1, *(game.number for game in campaign.all_games() if game.number <= campaign.settings.game)}
    for number in sorted(numbers, reverse=True):
        found[Place(number)] = campaign.game(number).title
        if number == shown:
            found |= _parts(shown, lines, _INDENT)
    return found


def _parts(game: int, lines: Iterable[Line], indent: str) -> dict[Place, str]:
    fights: dict[int, dict[str, None]] = {}
    # A note does not keep the name of its fight.
    names: dict[str, str] = {}
    for line in lines:
        fights.setdefault(line.period, {})[line.fight] = None
        if line.fight_name:
            names[line.fight] = line.fight_name
    found = {}
    for period, keys in sorted(fights.items(), reverse=True):
        found[Place(game, period)] = f"{indent}Time period {period}"
        found |= {Place(game, period, key): f"{indent}{_INDENT}{names[key]}" for key in reversed(keys) if key in names}
    return found
