"""Spending experience: choose a thing, see what it does and costs, and buy it."""

from functools import partial
from typing import Any

from attrs import evolve
from PySide6.QtWidgets import QBoxLayout, QWidget

from garou_desk.campaign import card_checks, ledger
from garou_desk.campaign.commands import cards, purchases
from garou_desk.campaign.commands.purchases import Purchase, Ware
from garou_desk.campaign.draft import Draft
from garou_desk.campaign.games import MAX_AWARD
from garou_desk.campaign.state import Campaign
from garou_desk.campaign.world import World
from garou_desk.rules.advancement import Track, check_spending
from garou_desk.rules.errors import Malformed, Refusal
from garou_desk.ui.shared.session import Session
from garou_desk.ui.widgets.basics import breakable, label
from garou_desk.ui.widgets.fields import Field, NumberField, TextField
from garou_desk.ui.widgets.overlays import Choice, Picker, Sheet
from garou_desk.wording import tell

# For what needs a name typed: its row in the list, and its field's caption.
_UNNAMED = {
    Ware.SKILL: ("A new skill…", "Skill"),
    Ware.PROFESSION: ("A new Profession…", "Profession"),
    Ware.HOBBY: ("A new Hobby…", "Hobby"),
    Ware.OTHER: ("Something else…", "What it is for"),
}


def spend(source: QWidget, session: Session, who: str) -> None:
    campaign = session.campaign

    def choice(purchase: Purchase) -> Choice:
        words = tell(purchases.effect(campaign, who, purchase)) if purchase.which else _UNNAMED[purchase.ware][0]
        cost = "" if purchase.ware is Ware.OTHER else f"costs {purchases.price(campaign, purchase)}"
        return Choice(words, partial(PurchaseSheet, source, session, who, purchase), detail(purchase), cost)

    def detail(purchase: Purchase) -> str:
        if purchase.ware is not Ware.GIFT:
            return "only takes experience" if purchase.ware is Ware.OTHER else ""
        card = campaign.cards[purchase.which]
        level = f"level {card.level}" if card.level else ""
        return f"{level}, above her Rank" if card_checks.above_rank(campaign, campaign.characters[who], card) else level

    title = f"{campaign.name(who)} has {ledger.total(campaign, who, Track.EXPERIENCE)} experience to spend"
    Picker(source, breakable(title, 40), [choice(each) for each in purchases.on_offer(campaign, who)])


class PurchaseSheet(Sheet):
    """It shows before and after as she types. A warning stops nothing."""

    def __init__(self, source: QWidget, session: Session, who: str, purchase: Purchase) -> None:
        self._session, self._who, self._purchase = session, who, purchase
        self._name = None if purchase.which else TextField(_UNNAMED[purchase.ware][1])
        self._cost = NumberField("Cost in experience", 0, MAX_AWARD, purchases.price(session.campaign, purchase))
        typed = [self._name, self._cost] if self._name else [self._cost]
        fields: list[Field[Any]] = list(typed)
        title = breakable(f"Spend {session.campaign.name(who)}'s experience", 40)
        super().__init__(source, title, fields, self._buy, "Buy", width=480)
        self.outcome, self.warning = label(wrap=True), label(role="warning", wrap=True)
        layout = self.card.layout()
        assert isinstance(layout, QBoxLayout)
        for each in (label("Before → after", "heading"), self.outcome, self.warning):
            layout.insertWidget(layout.indexOf(self.error), each)
        for field in typed:
            field.line.textChanged.connect(self._preview)
        self._preview()

    @property
    def _chosen(self) -> Purchase:
        return evolve(self._purchase, which=self._name.value()) if self._name else self._purchase

    def _preview(self) -> None:
        campaign, who, purchase = self._session.campaign, self._who, self._chosen
        lines = [tell(purchases.effect(campaign, who, purchase))[:200]] if purchase.which else []
        warnings = _gift_warnings(campaign, who, purchase)
        unspent = ledger.total(campaign, who, Track.EXPERIENCE)
        try:
            cost = self._cost.value()
        except Refusal:
            lines.append(f"Experience {unspent} → ?")
        else:
            lines.append(f"Experience {unspent} → {unspent - cost}".replace("-", "−"))
            overspent = check_spending(campaign.named(who), cost, unspent)
            warnings += [f"{tell(fact)} You can still buy it." for fact in overspent]
        self.outcome.setText(breakable("\n".join(lines), 40))
        self.warning.setText(breakable("\n".join(f"⚠ {each}" for each in warnings), 40))
        self.warning.setVisible(bool(warnings))
        self.error.hide()

    def _buy(self, *_: object) -> None:
        campaign, purchase, cost = self._session.campaign, self._chosen, self._cost.value()
        if self._who not in campaign.characters or self._purchase not in purchases.on_offer(campaign, self._who):
            raise Malformed("Her sheet has changed meanwhile. Cancel, and choose again.")
        bought = tell(purchases.effect(campaign, self._who, purchase))
        self._session.attempt(purchases.buy, self._who, purchase, cost, bought)
        self._session.say(f"{campaign.name(self._who)} spends {cost} experience: {bought}.")


def _gift_warnings(campaign: Campaign, who: str, purchase: Purchase) -> list[str]:
    """What X4 would say once she held it."""
    if purchase.ware is not Ware.GIFT:
        return []
    draft = Draft(campaign, World())
    cards.give_card(draft, who, purchase.which)
    after, character = draft.campaign, draft.campaign.characters[who]
    found = [card_checks.above_rank(after, character, after.cards[purchase.which])]
    if beyond := card_checks.beyond_renown(after, character):
        found.append(f"With it, {beyond}")
    return list(filter(None, found))
