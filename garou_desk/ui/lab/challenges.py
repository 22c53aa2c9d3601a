"""One character's chances against each difficulty."""

from functools import partial

from garou_desk.campaign.records import CardKind
from garou_desk.lab import cast
from garou_desk.lab.cast import Kit, Setup
from garou_desk.lab.challenges import Odds, against_each
from garou_desk.lab.words import left_out, percent, shortened
from garou_desk.rules.cards.challenge import LONGEST_SERIES, check_attribute, check_series
from garou_desk.rules.cards.grid import Attribute
from garou_desk.rules.systems import Feature
from garou_desk.rules.traits import Form
from garou_desk.ui.lab.page import KITS, Page, offer, people
from garou_desk.ui.lab.tables import Cell, ShareTable
from garou_desk.ui.settings.theme import px
from garou_desk.ui.shared.session import Session
from garou_desk.ui.widgets.basics import Elided, column, label, panel, row
from garou_desk.ui.widgets.fields import NumberField

_SERIES = (1, 3, 5)
_ASSUMED = (
    "Both parties play their best, and the attacker needs the higher score. Nobody burns a skill. "
    "A longer series favours whoever is likelier to take one throw."
)


class ChallengesPage(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        attributes = [(each, each.value) for each in Attribute if not check_attribute(each, judged=False)]
        self.who = self.choice("Attacker", [], "")
        self.attribute = self.choice("Card", attributes, Attribute.PHYSICAL)
        self.form = self.choice("Garou form", [], str(Form.HOMID))
        self.kit = self.choice("Kit", KITS, Kit.NONE)
        self.barred = self.choice("RT", [(False, "Allowed"), (True, "Barred")], False)
        self._longest = 7
        self.longest = NumberField("Long series", 1, LONGEST_SERIES, self._longest, self._set_longest)
        self.longest.setMaximumWidth(px(100))
        self._title = Elided(role="title")
        self.table = ShareTable("Chances of passing")
        self.table.horizontalHeader().setStretchLastSection(True)
        # The id of each row's difficulty card.
        self._cards: list[str] = []
        self.table.doubleClicked.connect(lambda index: session.show("cards", self._cards[index.row()]))
        self._assumed = label(role="muted", wrap=True)
        self.results = panel(self._title, self._assumed, (self.table, 1))
        choices = row((self.who, 3), (self.attribute, 2), (self.form, 2), (self.kit, 3), (self.barred, 2), self.longest)
        self.setLayout(column(choices, (self.results, 1), (self.note, 1), self.foot(), gap=10))
        self.explain("")

    def refresh(self) -> None:
        campaign, attribute, barred = self.session.campaign, self.attribute.value(), self.barred.value()
        who = offer(self.who, people(campaign.active_first()))
        setup = Setup(offer(self.form, self.form_choices(Feature.ATTRIBUTE_CARDS)), self.kit.value())
        if not self.changed(who, attribute, setup, barred, self._longest):
            return
        cards = campaign.cards_by_name()
        grids = [(card.name, card.grid) for card in cards if card.kind is CardKind.DIFFICULTY and card.grid]
        self._cards = [card.id for card in cards if card.kind is CardKind.DIFFICULTY and card.grid]
        if who not in campaign.characters:
            self.explain("There is nobody to test yet. Add characters in Cast (Ctrl+2).")
        elif attribute not in campaign.characters[who].grids:
            name = shortened(campaign.name(who))
            self.explain(f"Skipped: {name} has no {attribute} card. Add one in Cards (Ctrl+3).")
        elif not grids:
            self.explain("This campaign has no difficulty cards. Add one in Cards (Ctrl+3).")
        else:
            card, omitted = cast.challenger(campaign, who, setup, attribute)
            self._assumed.setText(f"{_ASSUMED} {left_out(omitted)}")
            title = f"The chance of passing a {attribute} challenge: {campaign.name(who)}"
            work = partial(against_each, card, [grid for _, grid in grids], barred)
            self.work(work, partial(self._show, title, [name for name, _ in grids]))

    def reveal(self, who: str) -> None:
        self.who.show_value(who)

    def _set_longest(self, best_of: int) -> None:
        check_series(best_of)
        self._longest = best_of
        self.refresh()

    def _show(self, title: str, names: list[str], found: list[Odds]) -> None:
        lengths = sorted({*_SERIES, self._longest})

        def cell(line: int, section: int) -> Cell:
            if section < len(lengths):
                chance = found[line].series(lengths[section])
                return Cell(percent(chance, 1), chance)
            mix = (f"{move} {percent(share)}" for move, share in found[line].attacker.items() if share)
            return Cell("Throw " + ", ".join(mix) if found[line].chance > 1e-9 else "No mix can pass", prose=True)

        self._title.setText(title)
        self.table.show_cells(names, ["One throw", *(f"Best of {each}" for each in lengths[1:]), ""], cell, 104)
