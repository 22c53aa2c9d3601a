"""What is asked of one attribute card, above the card that it gives."""

from collections.abc import Generator

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from garou_desk.campaign.state import Campaign
from garou_desk.campaign.styles import all_styles
from garou_desk.campaign.wishes import HIGHEST_RATING, LOWEST_RATING, Ask, Wish
from garou_desk.rules.cards.grid import Attribute
from garou_desk.rules.errors import Refusal
from garou_desk.ui.cards.make.preview import MadePreview
from garou_desk.ui.settings.theme import px
from garou_desk.ui.widgets.basics import column, row
from garou_desk.ui.widgets.fields import CheckField, ChoiceField, NumberField
from garou_desk.wording import tell

# Whether it is ticked, the id of its style and the typed rating.
Typed = tuple[bool, str, str]


class CardColumn(QWidget):
    """Choosing a style or typing a rating ticks it."""

    changed = Signal()

    def __init__(self, attribute: Attribute, campaign: Campaign) -> None:
        super().__init__()
        self.attribute = attribute
        self.tick = CheckField(f"{attribute} card")
        self.chosen_style = ChoiceField("Style", [], "")
        self.rating = NumberField("Rating", LOWEST_RATING, HIGHEST_RATING, None, blank="By Rank")
        self.chosen_style.box.setAccessibleName(f"{attribute} style")
        self.rating.line.setAccessibleName(f"{attribute} rating")
        self.rating.setFixedWidth(px(86))
        self.preview = MadePreview(f"New {attribute} card")
        self.offer(campaign, None)
        fields = row((self.chosen_style, 1), self.rating, gap=6)
        self.setLayout(column(self.tick, fields, self.rating.error, (self.preview, 1), gap=4))
        self.tick.box.clicked.connect(self.changed)
        self.chosen_style.box.activated.connect(self._edited)
        self.rating.line.textEdited.connect(self._edited)

    @property
    def typed(self) -> Typed:
        return self.tick.value(), self.chosen_style.value(), self.rating.line.text()

    def retype(self, ticked: bool, style: str = "", rating: str = "") -> None:
        self.tick.reset(ticked)
        self.chosen_style.reset(style)
        self.rating.line.setText(rating)

    def offer(self, campaign: Campaign, suggested: Wish | None) -> None:
        """The campaign's styles and, where it is the same for everyone, what is suggested."""
        first, rating = "By auspice", "By Rank"
        if self.attribute is Attribute.MOB:
            first, rating = "From the Physical", "Same"
        elif suggested:
            first, rating = f"{suggested.style.name} (suggested)", str(suggested.rating)
        self._styles = all_styles(campaign.styles)
        self.chosen_style.set_choices([("", first), *((key, each.name) for key, each in self._styles.items())])
        if self.chosen_style.box.currentIndex() < 0:
            self.chosen_style.reset("")
        self.rating.line.setPlaceholderText(rating)

    def ask(self) -> Ask | None:
        """None if the rating makes no sense, which the field then says."""
        try:
            rating = self.rating.value()
        except Refusal as refusal:
            self.rating.complain(tell(refusal.fact))
            return None
        self.rating.complain("")
        return Ask(self._styles.get(self.chosen_style.value()), rating)

    def _edited(self) -> None:
        self.tick.reset(True)
        self.changed.emit()


def building_columns(campaign: Campaign) -> Generator[float, None, list[CardColumn]]:
    columns = []
    for attribute in Attribute:
        columns.append(CardColumn(attribute, campaign))
        yield len(columns) / len(Attribute)
    return columns
