"""The choices of the print view that belong to the campaign: what a packet holds, and the hand signals."""

from functools import partial

from PySide6.QtWidgets import QWidget

from garou_desk.campaign.commands.prints import plan_packets
from garou_desk.campaign.writings import FormCards
from garou_desk.printing.rules_sheet import STARTER_SIGNALS
from garou_desk.rules.moves import MOVE_NAMES, MOVES
from garou_desk.rules.systems import Feature
from garou_desk.ui.settings.theme import px
from garou_desk.ui.shared.session import Session
from garou_desk.ui.widgets.basics import button, column, holder, label, row
from garou_desk.ui.widgets.fields import CheckField, ChoiceField, TextField

_FORMS = {
    FormCards.SUMMED: "Summed: her grid in each form",
    FormCards.MODIFIERS: "Modifiers: she adds them herself",
    FormCards.BOTH: "Both",
}
# By field of PacketPlan.
_SWITCHES = {
    "health_everywhere": "Health on every Physical and Mob card",
    "sheets": "A character sheet",
    "badges": "A name badge",
    "labels": "An envelope label",
}


class Contents(QWidget):
    """Folded away until it is asked for."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._forms = ChoiceField("Form cards", _FORMS.items(), FormCards.SUMMED, partial(self._set, "forms"))
        self._switches = {name: CheckField(words, False, partial(self._set, name)) for name, words in _SWITCHES.items()}
        self._fold = button("", self._toggle, "link", "These choices are saved with the campaign")
        self._fields = holder(column(self._forms, column(*self._switches.values(), gap=0), gap=4))
        self.setLayout(column(row(self._fold, None), self._fields, gap=0))
        self._show_fields(False)

    def show_campaign(self) -> None:
        campaign = self._session.campaign
        self._forms.show_value(campaign.settings.packet.forms)
        for name, field in self._switches.items():
            field.show_value(getattr(campaign.settings.packet, name))
        for each in (self._forms, self._switches["health_everywhere"]):
            each.setVisible(campaign.has(Feature.ATTRIBUTE_CARDS))

    def _toggle(self) -> None:
        self._show_fields(self._fields.isHidden())

    def _show_fields(self, shown: bool) -> None:
        self._fields.setVisible(shown)
        self._fold.setText(f"What a packet holds  {'▾' if shown else '▸'}")

    def _set(self, name: str, value: object) -> bool:
        return self._session.do(plan_packets, **{name: value})


class Signals(QWidget):
    """A line for each move. An empty one shows the words that print in its place."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._fields = [TextField("", "", partial(self._set, at), words) for at, words in enumerate(STARTER_SIGNALS)]
        rows = []
        for move, field in zip(MOVES, self._fields, strict=True):
            field.line.setAccessibleName(f"Hand signal for {MOVE_NAMES[move]}")
            name = label(move, "muted")
            name.setFixedWidth(px(26))
            rows.append(row(name, (field, 1), gap=4))
        self.setLayout(column(label("Its hand signals, in your own words", "caption"), *rows, gap=2, margin=4))

    def show_campaign(self) -> None:
        for field, words in zip(self._fields, self._session.campaign.settings.packet.signals, strict=True):
            field.show_value(words)

    def _set(self, index: int, words: str) -> bool:
        signals = list(self._session.campaign.settings.packet.signals)
        signals[index] = words
        return self._session.attempt(plan_packets, signals=tuple(signals))
