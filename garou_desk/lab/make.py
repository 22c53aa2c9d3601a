"""Makes an attribute card from a style and a rating, and a Mob card from a Physical one."""

import zlib
from collections.abc import Collection, Iterable, Mapping, Sequence

import numpy as np
from attrs import evolve

from garou_desk.campaign.styles import Style
from garou_desk.campaign.wishes import Filled, Made, Order, Wish
from garou_desk.lab import duel
from garou_desk.lab.blow_search import HEALTH_PER_POINT, LEAST_SHARE, Found, Goal, scores_of, search
from garou_desk.lab.duel import ATTACKS, HUMAN, Duellist
from garou_desk.lab.strength import FOUGHT_WITH, HIGHEST_MOB_SCORE, mob_scores
from garou_desk.lab.work import MOST_HEALTH, Progress, no_progress, portion
from garou_desk.rules.cards.grid import AVERAGE_HUMAN, Attribute, Grid
from garou_desk.rules.limits import MAX_SCORE
from garou_desk.rules.moves import Move

_EVEN = 1 / len(ATTACKS)
# How strongly a move's share of the mix raises its column.
_TILT = 0.4
# Searches for a card that nobody else has.
_TRIES = 6


class Maker:
    """It remembers its cards, so a change to one wish costs only that card."""

    def __init__(self) -> None:
        self._made: dict[tuple[Wish, int, str], Made] = {}
        self._derived: dict[Duellist, Made] = {}

    def fill_all(self, orders: Sequence[Order], taken: Iterable[Grid], progress: Progress) -> list[Filled]:
        """The cards that are wished for differ from each other, and from the ``taken`` ones."""
        seen, count = set(taken), len(orders)
        return [self.fill(order, seen, portion(progress, n / count, (n + 1) / count)) for n, order in enumerate(orders)]

    def fill(self, order: Order, taken: set[Grid], progress: Progress = no_progress) -> Filled:
        """Its cards are added to ``taken``."""
        cards, left_out, count = dict[Attribute, Made](), "", len(order.wishes)
        for n, (attribute, wish) in enumerate(order.wishes):
            progress(n / count)
            part = portion(progress, n / count, (n + 1) / count)
            # Health has no bearing on a challenge.
            health = order.health if attribute in FOUGHT_WITH else HUMAN.health
            if health > MOST_HEALTH:
                left_out = f"No Physical or Mob card is made for more than {MOST_HEALTH} health."
            elif wish:
                seed = f"{order.name}/{attribute}/{order.variation}"
                cards[attribute] = self._new_card(wish, health, seed, taken, part)
                taken.add(cards[attribute].grid)
            else:
                physical = cards.get(Attribute.PHYSICAL) or rated(Duellist(order.physical, health), part)
                cards[attribute] = self._mob_card(physical, health, part)
        return Filled(cards, left_out)

    def _new_card(self, wish: Wish, health: int, seed: str, taken: Collection[Grid], progress: Progress) -> Made:
        for attempt in range(_TRIES):
            key = wish, health, f"{seed}/{attempt}"
            if key not in self._made:
                self._made[key] = make_card(*key, progress)
            if self._made[key].grid not in taken:
                break
        return self._made[key]

    def _mob_card(self, physical: Made, health: int, progress: Progress) -> Made:
        her = Duellist(physical.grid, health)
        if her not in self._derived:
            self._derived[her] = derive_mob(physical, health, progress)
        return self._derived[her]


def make_card(wish: Wish, health: int, seed: str, progress: Progress = no_progress) -> Made:
    """The card for someone of this health. Each seed gives a variation of its own."""
    chance = _chance(seed)
    mix = np.array([wish.style.shares[move] for move in ATTACKS])
    # The less health she has, the harder she must hit for the same rating.
    power = wish.rating * HEALTH_PER_POINT / health
    tilt = power * (mix / _EVEN) ** _TILT
    found = search(Goal(wish.rating, health, mix, duel.blows(HUMAN.card) * tilt[:, None]), chance, progress)

    def near(score: float) -> int:
        return max(1, min(MAX_SCORE, round(score + chance.uniform(-0.5, 0.5))))

    scores = scores_of(found.blows)
    for move, weight in zip(ATTACKS, tilt.tolist(), strict=True):
        scores[move, Move.RT] = near(AVERAGE_HUMAN.score(move, Move.RT) * weight)
        scores[Move.RT, move] = near(AVERAGE_HUMAN.score(Move.RT, move) * power * wish.style.retreat / 100)
    return _made(Duellist(AVERAGE_HUMAN.with_scores(scores), health), wish, found, progress)


def derive_mob(physical: Made, health: int, progress: Progress = no_progress) -> Made:
    """As strong as her Physical card and with its retreats, but with half its leaning: a leader picks her move (M2).

    Where there is no such card, it is the Physical card as it stands.
    """
    card = physical.grid
    if 0 < physical.rating < HIGHEST_MOB_SCORE and not card.extraordinary:
        evened = (np.array([physical.mix[move] for move in ATTACKS]) + _EVEN) / 2
        goal = Goal(physical.rating, health, evened, np.maximum(duel.blows(card), 0.5))
        found = search(goal, _chance(str(card.rows)), progress)
        if not found.fault:
            return _made(Duellist(card.with_scores(scores_of(found.blows)), health), None, found, progress)
    return evolve(physical, wish=None, true_to_style=True)


def rated(her: Duellist, progress: Progress = no_progress) -> Made:
    """A card that she has already, with the Lab's figures."""
    mix = dict(zip(ATTACKS, duel.solve(her, HUMAN, progress).hers[-1, -1].tolist(), strict=True))
    return Made(grid=her.card, wish=None, rating=mob_scores([her], progress)[0], mix=mix)


def _chance(seed: str) -> np.random.Generator:
    return np.random.default_rng(zlib.crc32(seed.encode(errors="replace")))


def _made(her: Duellist, wish: Wish | None, found: Found, progress: Progress) -> Made:
    # The search only guesses at a rating that is far above its goal.
    rating = mob_scores([her], progress)[0] if found.fault else round(found.rating)
    mix = dict(zip(ATTACKS, found.opening.tolist(), strict=True))
    true_to_style = not found.fault or (wish is not None and _shows(wish.style, mix))
    return Made(grid=her.card, wish=wish, rating=rating, mix=mix, true_to_style=true_to_style)


def _shows(style: Style, mix: Mapping[Move, float]) -> bool:
    """Whether a mix that is short of the style's still wastes no move, and has its favourites clearly ahead."""
    favourites = {move for move, share in style.shares.items() if share == max(style.shares.values())}
    others = max((mix[move] for move in mix.keys() - favourites), default=0)
    return min(mix.values()) >= LEAST_SHARE and min(mix[move] for move in favourites) >= others + LEAST_SHARE
