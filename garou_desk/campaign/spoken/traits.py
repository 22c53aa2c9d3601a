"""Reading pools, skills and forms: ``spends 1 gnosis``, ``burns law``, ``goes crinos``."""

from collections.abc import Iterator
from functools import partial

from garou_desk.campaign.commands import status
from garou_desk.campaign.forms import form_name, forms_of, forms_under
from garou_desk.campaign.names import fitting
from garou_desk.campaign.play import retest, table
from garou_desk.campaign.spoken.heard import SHORTEST_GUESS, Heard, Lack, Reading, counted_words
from garou_desk.rules.facts import Fact
from garou_desk.rules.limits import MAX_RATING
from garou_desk.rules.systems import Feature
from garou_desk.rules.traits import POOLS, Pools

_POOL_WORDS = {**{pool: pool for pool in POOLS}, "wp": "willpower"}
_POOL_PADDING = ("point", "points", "of", "more", "each", "back", "another", "power", "her", "his", "their")
_FORM_PADDING = ("to", "into", "in", "back", "form", "the")


def read_spending(heard: Heard) -> Iterator[Reading | Lack]:
    for cost in _pools(heard):
        if isinstance(cost, Lack):
            yield cost
        else:
            fact = Fact("ruled_spend", who=heard.party.called, many=heard.plural, cost=cost.fact)
            yield heard.for_each(fact, status.spend, cost)


def read_regaining(heard: Heard) -> Iterator[Reading | Lack]:
    for gain in _pools(heard):
        if isinstance(gain, Lack):
            yield gain
        else:
            fact = Fact("ruled_regain", who=heard.party.called, many=heard.plural, cost=gain.fact)
            yield heard.for_each(fact, status.regain, gain)


def _pools(heard: Heard) -> Iterator[Pools | Lack]:
    """With no number, it is one point."""
    amount, words = counted_words(heard.without(*_POOL_PADDING))
    amount = 1 if amount is None else amount
    named = [pool for word, pool in _POOL_WORDS.items() if len(words) == 1 and word.startswith(words[0])]
    if not words:
        yield heard.lack(Fact("say_which_pool"), (f"{amount or 1} {pool}" for pool in POOLS))
    elif named and not 0 < amount <= MAX_RATING:
        yield Lack(Fact("say_number_to", most=MAX_RATING))
    else:
        yield from (Pools(**{pool: amount}) for pool in dict.fromkeys(named))


def read_burning(heard: Heard) -> Iterator[Reading | Lack]:
    """In the fight on show, a burn is for a retest if there is a result to take back (S1)."""
    campaign, party, fight = heard.campaign, heard.party, heard.fight
    if not campaign.has(Feature.SKILL_BURNS):
        yield Lack(Fact("no_skill_burns"))
        return
    known = [skill for who in party.who for skill in campaign.characters[who].skills]
    # Of several people, each burns her own, whatever its speciality.
    theirs = {skill.name.casefold(): skill.name for skill in known if heard.plural}
    theirs |= {skill.key: skill.title for skill in known}
    anyones = {skill.key: skill.title for each in heard.names.people for skill in each.skills}
    words = heard.without("a", "an", "one", "1", "her", "his", "their", "skill", "each", "for", "to", "retest")
    # One that she lacks is for the rules to refuse, so that it can be overridden.
    skills = fitting(words, theirs.values(), str) or fitting(words, anyones.values(), str)
    if not skills:
        yield heard.lack(Fact("say_which_skill" if theirs else "has_no_skills", who=party.called), theirs.values())
    for skill in skills:
        if fight and not heard.plural and party.who[0] in fight.members and retest.can_retest(fight):
            again = partial(retest.retest, key=fight.id, who=party.who[0], skill=skill)
            yield Reading(Fact("burns", who=party.called, skill=skill), party.who, again, joins_fight=False)
        yield heard.for_each(Fact("ruled_burn", who=party.called, many=heard.plural, skill=skill), status.burn, skill)


def read_change(heard: Heard) -> Iterator[Reading | Lack]:
    """After a verb that can only mean a change of form."""
    if found := list(read_form(heard)):
        yield from found
    else:
        hers = forms_of(heard.campaign, heard.campaign.characters[heard.party.who[0]])
        yield heard.lack(Fact("say_which_form"), (name for form, name in _forms(heard).items() if form in hers))


def read_bare_form(heard: Heard) -> Iterator[Reading]:
    if len("".join(heard.without(*_FORM_PADDING))) >= SHORTEST_GUESS:
        yield from read_form(heard)


def read_form(heard: Heard) -> Iterator[Reading]:
    """By her own name for it, or the campaign's."""
    words, forms = heard.without(*_FORM_PADDING), _forms(heard)
    own = fitting(words, forms, forms.__getitem__)
    for form in own or fitting(words, forms, partial(form_name, heard.campaign)):
        fact = Fact("ruled_form", who=heard.party.called, many=heard.plural, form=forms[form])
        yield heard.for_each(fact, table.take_form, form)


def _forms(heard: Heard) -> dict[str, str]:
    campaign, who = heard.campaign, "" if heard.plural else heard.party.who[0]
    return {form: form_name(campaign, form, who) for form in forms_under(campaign, campaign.settings.systems)}
