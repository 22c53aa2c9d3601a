"""The effects that land with a round's blows (E3 to E5)."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence

from garou_desk.rules.being import Being
from garou_desk.rules.effects.effect import Effect, Moment, On, When
from garou_desk.rules.effects.force import Source, Use
from garou_desk.rules.facts import Fact
from garou_desk.rules.frozen import frozen
from garou_desk.rules.reasons import Event, Happening
from garou_desk.rules.traits import Kind, Pools

_POOLS = {"rage": "rage", "gnosis": "gnosis", "will": "willpower"}


@frozen
class Landing:
    """One effect of one of ``owner``'s cards, come to rest on ``bearer``."""

    source: Source
    index: int
    owner: str
    bearer: str

    @property
    def effect(self) -> Effect:
        return self.source.effects[self.index]

    @property
    def origin(self) -> str:
        """The same for the same effect of the same card from the same owner, which replaces itself (E4)."""
        return f"{self.owner}:{self.source.key(self.index)}"


def landings(
    owner: str,
    uses: Iterable[Use],
    hits: Iterable[tuple[str, Iterable[Source]]],
    everyone: Mapping[str, Being],
    moment: Callable[[Kind | None], Moment],
    escaped: Collection[str] = (),
) -> list[Landing]:
    """What her cards bring about. ``hits`` is whom each of her blows hurt, with the cards that worked for it."""
    found: list[Landing] = []

    def land(source: Source, when: When, targets: Sequence[str]) -> None:
        for index, effect in enumerate(source.effects):
            if effect.when is not when or effect.held:
                continue
            fitting = [who for who in targets if effect.applies(moment(everyone[who].kind))]
            if effect.on is On.TARGET:
                found.extend(
                    Landing(source, index, owner, who) for who in fitting if who == owner or who not in escaped
                )
            elif fitting or (not targets and effect.applies(moment(None))):
                found.append(Landing(source, index, owner, owner))

    for use in uses:
        if not use.failed:
            land(use.source, When.USED, use.targets)
    for target, sources in hits:
        for source in sources:
            land(source, When.HIT, [target])
    return found


def amounts_on(landed: Iterable[Landing], who: str, what: str) -> list[int]:
    return [each.effect.by for each in landed if each.bearer == who and each.effect.what == what]


def harm_and_healing(landed: Iterable[Landing], who: str) -> tuple[int, int]:
    """They do not cancel out: harm joins the round's damage, and healing comes after it (E5)."""
    amounts = amounts_on(landed, who, "health")
    return -sum(by for by in amounts if by < 0), sum(by for by in amounts if by > 0)


def pools_after(landed: Sequence[Landing], who: str, left: Pools, full: Pools) -> Pools:
    """A round's changes to one pool are added up, and it then stays between 0 and full (E5)."""
    after = {pool: getattr(left, pool) + sum(amounts_on(landed, who, what)) for what, pool in _POOLS.items()}
    return Pools(**{pool: max(0, min(getattr(full, pool), amount)) for pool, amount in after.items()})


def events(landed: Iterable[Landing], everyone: Mapping[str, Being]) -> list[Event]:
    """Each with its card and its rule."""
    found = []
    for each in landed:
        effect, bearer, owner = each.effect, everyone[each.bearer], everyone[each.owner]
        rounds = None if effect.type.once else Fact("for_rounds", rounds=effect.rounds)
        fact = Fact(
            "effect_lands", who=bearer.named, effect=effect.fact(bearer.shape_of(effect.word).name), time=rounds
        )
        if effect.what == "form" and not bearer.can_take(effect.word):
            fact = Fact("keeps_form", who=bearer.named)
        cause = "on_a_hit" if effect.when is When.HIT else "when_used"
        why = Fact(cause, "E5" if effect.type.once else "E4", who=owner.named, card=each.source.name)
        kind = Happening.SEEN_EFFECT if effect.type.visible else Happening.EFFECT
        if effect.what == "reminder":
            kind = Happening.REMINDER
        found.append(Event(kind, bearer.id, fact, (why,), owner.id, each.source.key(each.index)))
    return found
