"""The fields that set the terms of a challenge."""

from attrs import evolve

from garou_desk.campaign.fights import Terms
from garou_desk.campaign.records import CardKind
from garou_desk.campaign.state import Campaign
from garou_desk.rules.cards.challenge import LONGEST_SERIES, may_judge
from garou_desk.rules.cards.grid import Attribute
from garou_desk.ui.widgets.fields import CheckField, ChoiceField, NumberField


class TermsFields:
    def __init__(self, terms: Terms) -> None:
        """``list_choices`` fills the lists, which is slow for a large cast."""
        attributes = [(each, each.value) for each in Attribute if each is not Attribute.MOB]
        self.attribute = ChoiceField("Attribute", attributes, terms.attribute)
        self.best_of = NumberField("Best of", 1, LONGEST_SERIES, terms.best_of)
        self.difficulty = ChoiceField("Against", [], terms.difficulty)
        self.judge = ChoiceField("Judge", [], terms.judge)
        self.retreat_barred = CheckField("Bar RT", terms.retreat_barred)

    def list_choices(self, campaign: Campaign) -> None:
        cards = [c for c in campaign.cards_by_name() if c.kind is CardKind.DIFFICULTY]
        self.difficulty.set_choices([("", "A character"), *((card.id, card.name) for card in cards)])
        people = [each for each in campaign.present_first() if not each.template]
        judges = [(each.id, campaign.name(each.id)) for each in people if may_judge(each.auspice)]
        judges += [
            (each.id, f"{campaign.name(each.id)} (no Philodox)") for each in people if not may_judge(each.auspice)
        ]
        self.judge.set_choices([("", "Nobody yet"), *judges])

    def show_value(self, terms: Terms) -> None:
        for name in ("attribute", "best_of", "difficulty", "judge", "retreat_barred"):
            getattr(self, name).reset(getattr(terms, name))

    def value(self) -> Terms:
        return evolve(self.chosen(), best_of=self.best_of.value())

    def chosen(self) -> Terms:
        """All but the length of the series, which is typed, and may not make sense yet."""
        return Terms(
            attribute=self.attribute.value(),
            difficulty=self.difficulty.value(),
            judge=self.judge.value(),
            retreat_barred=self.retreat_barred.value(),
        )
