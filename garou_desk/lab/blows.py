"""What two duellists deal to each other, with every effect that only changes the numbers of a blow (E7)."""

from collections.abc import Hashable, Sequence

from attrs import evolve

from garou_desk.lab.duel import ATTACKS, Duellist, Pair, card_of, shared
from garou_desk.rules.cards.fighter import Fighter, strike
from garou_desk.rules.cards.grid import Grid
from garou_desk.rules.cards.outcome import soaked
from garou_desk.rules.limits import MAX_SCORE
from garou_desk.rules.moves import Move


def faced(her: Fighter, him: Fighter) -> Pair:
    """The two as the exact methods need them: each with a card of what she really deals to the other."""
    return Duellist(dealt(her, him), her.points), Duellist(dealt(him, her), him.points)


def against_each(fighters: Sequence[Fighter]) -> list[list[Duellist]]:
    """Each one as she faces each other. Few differ in what they take, so few cards need working out."""
    guards = [_guard(each) for each in fighters]
    models = dict(zip(guards, fighters, strict=True))
    rows = ({key: shared(dealt(her, him), her.points) for key, him in models.items()} for her in fighters)
    return [[row[key] for key in guards] for row in rows]


def dealt(her: Fighter, him: Fighter) -> Grid:
    """Her blow for each pair of moves, past his Toughness. The rules work out each one."""
    if is_plain(her) and is_plain(him):
        return card_of(her)
    her, him = evolve(her, id="her"), evolve(him, id="him")

    def blow(you: Move, they: Move) -> int:
        if you not in ATTACKS:
            return 0
        aimed = strike(her, him, (you, they), None, ())
        return min(MAX_SCORE, soaked(aimed, {"her": her, "him": him}, {"her": you, "him": they}).dealt)

    return Grid.of(blow, extraordinary=True)


def is_plain(fighter: Fighter) -> bool:
    """Whether her grid says it all, whomever she faces."""
    return not fighter.in_force and not any(each.only for each in fighter.modifiers)


def _guard(fighter: Fighter) -> Hashable:
    """All of her that bears on the blows that she takes."""
    toughness = tuple(effect for each in fighter.in_force for effect in each.effects if effect.what == "toughness")
    return fighter.kind, toughness, fighter.form if toughness else ""


def flattened(fighter: Fighter) -> Fighter:
    """She with the bonuses that have no "if" added into her grid, and no other effect."""
    shapes = tuple(evolve(shape, effects=()) if shape.effects else shape for shape in fighter.shapes)
    return evolve(fighter, grid=card_of(fighter), modifiers=(), sources=(), shapes=shapes)
