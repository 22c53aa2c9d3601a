"""One card against the average human: its strength, its rank in the cast, and a Mob Score."""

from collections.abc import Sequence

from garou_desk.campaign.records import Character
from garou_desk.lab import challenges, duel
from garou_desk.lab.challenges import Mix
from garou_desk.lab.duel import ATTACKS, HUMAN, Duellist
from garou_desk.lab.work import MOST_HEALTH, MOST_RANKED_HEALTH, Progress, TooLarge, no_progress
from garou_desk.rules.cards.grid import Attribute
from garou_desk.rules.frozen import frozen

HUMAN_MOB_SCORE = 10
HIGHEST_MOB_SCORE = HUMAN_MOB_SCORE * MOST_HEALTH // HUMAN.health
FOUGHT_WITH = (Attribute.PHYSICAL, Attribute.MOB)
# Closer than this, two scores share a rank.
_TIED = 1e-6
_BATCH = 100


@frozen
class Strength:
    """A duel score with a Mob Score, or else the chance of a throw with that of the best of three."""

    score: float
    mix: Mix
    mob_score: int | None = None
    series: float | None = None


@frozen
class Rank:
    place: int
    among: int
    shared: bool


def mob_scores(duellists: Sequence[Duellist], progress: Progress = no_progress) -> list[int]:
    """10 for each 20 health that an average human would need to be her even match."""
    matching = duel.matching_health([(each, HUMAN) for each in duellists], progress)
    return [round(HUMAN_MOB_SCORE * health / HUMAN.health) for health in matching]


def strength(character: Character, attribute: Attribute, progress: Progress = no_progress) -> Strength:
    """How one of her cards does against the average human."""
    her = _duellist(character, attribute)
    if attribute not in FOUGHT_WITH:
        odds = challenges.odds(her.card, HUMAN.card)
        return Strength(odds.chance, odds.attacker, series=odds.series(3))
    solution, start = duel.solve(her, HUMAN, progress), (her.health, HUMAN.health)
    mix = dict(zip(ATTACKS, solution.hers[start].tolist(), strict=True))
    return Strength(float(solution.score[start]), mix, mob_scores([her], progress)[0])


class Ranking:
    """Ranks a cast by strength against the average human. It remembers, so an edit costs only the edited card."""

    def __init__(self) -> None:
        self._known: dict[Attribute, dict[Duellist, float]] = {}

    def rank(
        self, character: Character, cast: Sequence[Character], attribute: Attribute, progress: Progress = no_progress
    ) -> Rank:
        her = _duellist(character, attribute)
        others = [_duellist(each, attribute) for each in cast if each.id != character.id and attribute in each.grids]
        others = [each for each in others if each.health <= MOST_HEALTH]
        wanted = dict.fromkeys([her, *others])
        if sum(each.health for each in wanted) > MOST_RANKED_HEALTH:
            raise TooLarge(f"No rank: the cast is past {MOST_RANKED_HEALTH:,} health in all.")
        known = {each: score for each, score in self._known.get(attribute, {}).items() if each in wanted}
        self._known[attribute] = known
        missing = [each for each in wanted if each not in known]
        # In small lots, so that work which is cut short by the next keystroke is not lost.
        for start in range(0, len(missing), _BATCH):
            progress(start / len(missing))
            lot = missing[start : start + _BATCH]
            if attribute in FOUGHT_WITH:
                known.update(zip(lot, duel.scores([(each, HUMAN) for each in lot], progress).tolist(), strict=True))
            else:
                known.update({each: challenges.odds(each.card, HUMAN.card).chance for each in lot})
        leads = [known[each] - known[her] for each in others]
        shared = any(abs(lead) <= _TIED for lead in leads)
        return Rank(1 + sum(lead > _TIED for lead in leads), len(others) + 1, shared)


def _duellist(character: Character, attribute: Attribute) -> Duellist:
    """Health has no bearing on a challenge."""
    return Duellist(character.grids[attribute], character.health.points if attribute in FOUGHT_WITH else 1)
