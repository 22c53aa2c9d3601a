"""Reading hurt, healing and death: ``takes 3``, ``heals 2 agg``, ``dies``."""

from collections.abc import Iterator

from garou_desk.campaign.commands import pulls, status
from garou_desk.campaign.commands.status import Measure
from garou_desk.campaign.names import Words
from garou_desk.campaign.play.kinds import kind_of
from garou_desk.campaign.spoken.heard import Heard, Lack, Reading, counted_words
from garou_desk.rules.facts import Fact
from garou_desk.rules.limits import MAX_HEALTH
from garou_desk.rules.systems import Feature

_PADDING = ("of", "for", "by", "more", "each", "back", "another", "up")
_EVERYTHING = {"all", "fully", "full", "everything", "completely"}
# With None, the word fits any measure.
_UNITS = {
    "aggravated": Measure.AGGRAVATED,
    "aggs": Measure.AGGRAVATED,
    "wounds": Measure.WOUNDS,
    "normal": Measure.WOUNDS,
    "damage": Measure.DAMAGE,
    "dmg": Measure.DAMAGE,
    "hp": Measure.DAMAGE,
    "health": None,
    "points": None,
    "levels": None,
}
_OFFERED = range(1, 11)


def read_hurt(heard: Heard) -> Iterator[Reading | Lack]:
    amount, words = counted_words(heard.without(*_PADDING))
    if (named := _named(words)) is None:
        return
    if not amount:
        yield heard.lack(Fact("say_how_much"), (f"{number} {heard.text}".strip() for number in _offered(amount)))
        return
    for measure in _measures(heard, named, healing=False):
        fact = Fact("ruled_hurt", who=heard.party.called, many=heard.plural, amount=measure.fact(amount))
        yield heard.for_each(fact, status.hurt, amount, measure)


def read_healing(heard: Heard) -> Iterator[Reading | Lack]:
    amount, words = counted_words(heard.without(*_PADDING, *_EVERYTHING))
    if (named := _named(words)) is None:
        return
    fully = amount is None and not _EVERYTHING.isdisjoint(heard.rest)
    if not amount and not fully:
        yield heard.lack(Fact("say_how_much"), (f"{number} {heard.text}".strip() for number in _offered(amount)))
    elif fully and not named:
        fact = Fact("ruled_whole", who=heard.party.called, many=heard.plural)
        yield heard.for_each(fact, status.mend, MAX_HEALTH, *Measure)
    else:
        for measure in _measures(heard, named, healing=True):
            fact = Fact("ruled_mend", who=heard.party.called, many=heard.plural, amount=measure.fact(amount))
            yield heard.for_each(fact, status.mend, amount or MAX_HEALTH, measure)


def read_death(heard: Heard) -> Iterator[Reading]:
    if not heard.rest:
        yield heard.for_each(Fact("ruled_dead", who=heard.party.called, many=heard.plural), status.kill)


def read_frenzy(heard: Heard) -> Iterator[Reading]:
    if not heard.rest and heard.campaign.has(Feature.FRENZY):
        yield heard.for_each(Fact("ruled_frenzy", who=heard.party.called, many=heard.plural), pulls.begin_frenzy)


def _offered(amount: int | None) -> range:
    """After a 0, another number would only join it."""
    return _OFFERED if amount is None else range(0)


def _named(words: Words) -> set[Measure] | None:
    """The measures that these words name, or None if any is about something else."""
    units = [next((unit for unit in _UNITS if unit.startswith(word)), "") for word in words]
    return {measure for unit in units if (measure := _UNITS[unit])} if all(units) else None


def _measures(heard: Heard, named: set[Measure], healing: bool) -> list[Measure]:
    """What the number could count in this campaign, the likeliest first."""
    campaign = heard.campaign
    usual = [each for each in (Measure.DAMAGE, Measure.WOUNDS) if campaign.has(each.feature)]
    for measure in (Measure.AGGRAVATED, Measure.WOUNDS):
        if measure in named and campaign.has(measure.feature):
            return [measure]
    # The bead rules speak of damage too, but only in one of their fights is that the likelier sense.
    if Measure.DAMAGE in named and Measure.DAMAGE in usual and not _fighting(heard, Measure.WOUNDS)[1]:
        return [Measure.DAMAGE]
    if healing and campaign.has(Measure.AGGRAVATED.feature) and _hurt(heard, Measure.AGGRAVATED):
        usual.append(Measure.AGGRAVATED)

    def likelihood(measure: Measure) -> tuple[object, ...]:
        hurt = _hurt(heard, measure)
        on_show = heard.fight is not None and kind_of(heard.fight).hurt_by is measure.feature
        return healing and hurt > 0, _fighting(heard, measure), measure is not Measure.AGGRAVATED, hurt, on_show

    return sorted(usual, key=likelihood, reverse=True)


def _hurt(heard: Heard, measure: Measure) -> int:
    """How many of them have any."""
    return sum(measure.borne(heard.campaign.status(who)) > 0 for who in heard.party.who)


def _fighting(heard: Heard, measure: Measure) -> tuple[int, int]:
    """How many of them are in a fight that is counted so: the one on show, and any."""
    fights = [fight for who in heard.party.who for fight in heard.campaign.fights_of(who)]
    counted = [fight for fight in fights if kind_of(fight).hurt_by is measure.feature]
    return sum(fight is heard.fight for fight in counted), len(counted)
