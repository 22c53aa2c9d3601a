"""The effects that are in force on someone, and the cards that she uses in a round (E1, E3)."""

from collections.abc import Iterable, Sequence

from attrs import evolve, field

from garou_desk.rules.effects.effect import Effect, Moment
from garou_desk.rules.frozen import frozen
from garou_desk.rules.limits import MAX_HEALTH
from garou_desk.rules.reasons import Override, Ruled, find_override
from garou_desk.rules.traits import Pools


@frozen
class Source:
    """A card that works, a form or a condition. With ``landed``, its effects are on her whatever they say of when."""

    name: str
    effects: tuple[Effect, ...] = ()
    id: str = ""
    landed: bool = False

    def key(self, index: int) -> str:
        """Names one of its effects, for an override and for replacing it (E4)."""
        return f"{self.id}:{index}"

    def with_successes(self, successes: int) -> "Source":
        """With a number for each amount that is the successes of its test (E11)."""
        if not any(effect.per_success for effect in self.effects):
            return self
        effects = (_times(effect, successes) if effect.per_success else effect for effect in self.effects)
        return evolve(self, effects=tuple(effects))

    def overridden(self, who: str, overrides: Sequence[Override]) -> "Source":
        """With the Storyteller's figure for any effect that she has ruled on. Its sign stays, and 0 stops it."""
        if not overrides:
            return self
        effects = list(self.effects)
        for index, effect in enumerate(effects):
            if ruling := find_override(overrides, Ruled.EFFECT, who, self.key(index)):
                effects[index] = evolve(effect, by=-ruling.value if effect.by < 0 else ruling.value, per_success=False)
        return evolve(self, effects=tuple(effects))


@frozen
class Use:
    """A card that is used in this round. One that is not ``instant`` takes her action under the bead rules (E10).

    ``test`` is the trait that she must Pull (E11), and ``failed`` says that she has lost its challenge (E9).
    """

    source: Source
    targets: tuple[str, ...] = ()
    cost: Pools = field(factory=Pools)
    instant: bool = True
    test: str = ""
    needs: int = 1
    failed: bool = False


def amounts(sources: Iterable[Source], what: str, moment: Moment) -> list[tuple[Source, Effect]]:
    """Each effect of this type that is in force, with where it comes from."""
    return [
        (source, effect)
        for source in sources
        for effect in source.effects
        if effect.what == what and (source.landed or effect.held) and effect.applies(moment)
    ]


def total(sources: Iterable[Source], what: str, moment: Moment) -> int:
    return sum(effect.by for _, effect in amounts(sources, what, moment))


def bonuses_to_test(sources: Iterable[Source], test: str, moment: Moment) -> list[tuple[Source, Effect]]:
    """The bonuses to the kind of test with this name."""
    return [pair for pair in amounts(sources, "test_bonus", moment) if pair[1].word.casefold() == test.casefold()]


def _times(effect: Effect, successes: int) -> Effect:
    return evolve(effect, by=max(-MAX_HEALTH, min(MAX_HEALTH, effect.by * successes)), per_success=False)
