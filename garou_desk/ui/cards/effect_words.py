"""What the editor says of effects: what each will do, and what could be typed next."""

import re

from garou_desk.campaign.state import Campaign
from garou_desk.rules.effects.effect import Effect, On, When
from garou_desk.rules.effects.table import EFFECT_TYPES, Amount, EffectType, Word
from garou_desk.rules.spelling import folded
from garou_desk.rules.systems import System
from garou_desk.ui.widgets.completing import Completion
from garou_desk.wording import counted
from garou_desk.wording.effects import FormNames, vocabulary

_BY_NAME = {row.name: row for row in EFFECT_TYPES.values()}
# No phrase of the vocabulary is longer.
_LOOK_BACK = 120
_AFTER_AN_AMOUNT = re.compile(r"(?<!target)(?<=\w) [-+−][0-9]+ +\w*$", re.IGNORECASE)


def explained(campaign: Campaign, effect: Effect) -> str:
    """Whether it is held or lands, on whom, and under which rules."""
    if effect.held:
        how = "Held by its owner while the card works"
    else:
        whom = "the target" if effect.on is On.TARGET else "its owner"
        when = "with each hit" if effect.when is When.HIT else "when used"
        time = "" if effect.type.once else f", for {counted(effect.rounds, 'round')}"
        how = f"Lands on {whom} {when}{time}"
    systems = [system for system in System if effect.works_under(system)]
    if len(systems) != 1:
        return f"{how}, under {'either' if systems else 'neither'} rule system."
    unused = "" if campaign.uses(systems[0]) else ", which this campaign does not use"
    return f"{how}, under the {systems[0].rules.name} rules only{unused}."


def title_of(row: EffectType) -> str:
    """Its name in a list, with no amount or word beside it."""
    return "Bonus to a kind of test" if row.word is Word.TEST else row.name


def completions(before: str, asked: bool, forms: FormNames) -> list[Completion]:
    """The phrases that begin with the most of what she has just typed. Once one is typed whole, there are none."""
    head, colon, tail = re.split(r"[;\n]", before)[-1].partition(":")
    named = next((row for name, row in _BY_NAME.items() if head.casefold().endswith(name.casefold())), None)
    if colon and named and named.word is Word.FORM:
        typed, phrases = tail, [(name, "a form") for name in forms.values()]
    elif colon and named and named.word is not Word.NONE:
        return []
    else:
        typed, phrases = head + colon + tail, vocabulary(forms)
        # After an effect and its amount, “ag” begins “against”, and is not the move.
        if _AFTER_AN_AMOUNT.search(typed[-_LOOK_BACK:]):
            phrases = [pair for pair in phrases if pair[0] not in _BY_NAME]
    typed = typed[-_LOOK_BACK:]
    starts = [word.start() for word in re.finditer(r"(?<![^\s,+−-])\w", typed)]
    for start in [*starts, len(typed)] if asked else starts:
        stem = folded(typed[start:])
        if not asked and any(folded(phrase).rstrip(",") == stem.rstrip(", ") for phrase, _ in phrases):
            return []
        if found := [pair for pair in phrases if folded(pair[0]).startswith(stem)]:
            return [Completion(phrase + _ending(phrase), meaning, len(typed) - start) for phrase, meaning in found]
    return []


def _ending(phrase: str) -> str:
    """What must come next, so that she can type straight on."""
    row = _BY_NAME.get(phrase)
    if row is None:
        return " " if phrase.endswith((",", "target")) else ""
    if row.word not in (Word.NONE, Word.TEST):
        return ": "
    return "" if row.amount is Amount.NONE else " "
