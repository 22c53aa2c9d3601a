"""The card as it will print, with any form and items applied."""

from functools import partial

from PySide6.QtWidgets import QFrame

from garou_desk.campaign.card_checks import card_flaws, character_warnings, holder_warnings
from garou_desk.campaign.card_words import gist
from garou_desk.campaign.forms import form_name, forms_of, forms_under
from garou_desk.campaign.records import Card, Status
from garou_desk.printing import faces
from garou_desk.printing.drawing import Page
from garou_desk.printing.layout import lay_out_back
from garou_desk.rules.cards.fighter import form_modifier
from garou_desk.rules.spelling import in_order
from garou_desk.rules.systems import Feature, System
from garou_desk.rules.traits import Form
from garou_desk.ui.cards.place import BEADS, CHARACTER, Place
from garou_desk.ui.printing.entry import open_preflight, open_print
from garou_desk.ui.printing.preview import CardPreview, PageView
from garou_desk.ui.shared.session import Session
from garou_desk.ui.widgets.basics import Elided, breakable, button, column, holder, label, row
from garou_desk.ui.widgets.fields import ChoiceField
from garou_desk.ui.widgets.links import Links
from garou_desk.ui.widgets.overlays import Choice, Picker

# More would squeeze the card out.
_MOST_WARNINGS = 3
_FRONT, _PUBLIC, _BACK = "front", "public", "back"


class Proof(QFrame):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setProperty("role", "panel")
        self.session, self.place = session, Place()
        self._applied: set[str] = set()
        self.form = ChoiceField("", [], str(Form.HOMID), lambda _: self._draw())
        self.form.box.setAccessibleName("Preview in form")
        self.form.box.setMinimumContentsLength(6)
        self._items = button("With items…", self.choose_items, hint="Preview with powers and items applied")
        self._with = Elided(role="muted")
        self._with_row = holder(row((self._with, 1), button("Clear", self._clear, "link")))
        self.preview = CardPreview(session)
        self.back = PageView("The back as printed")
        self.back.hide()
        self.side = ChoiceField("", [], _FRONT, lambda _: self._draw())
        self.side.box.setAccessibleName("Side to preview")
        self.side.box.setMinimumContentsLength(8)
        self._card: Card | None = None
        self._print = button("Print…", self.open_print, "primary")
        check = button("Preflight", partial(open_preflight, self, session), hint="Check every card")
        top = row((Elided("As printed", "heading"), 1), self.form, self._items)
        self.warnings = label(role="warning", wrap=True)
        self.warnings.setAccessibleName("Warnings")
        packet = Links(
            [Choice("Theme…", self.open_theme), Choice("Sheets and handouts…", self.open_writings)], "Packets"
        )
        packet.offer(lambda _: True)
        foot = row(check, (self._print, 1))
        self.setLayout(
            column(
                top,
                self._with_row,
                (self.preview, 1),
                (self.back, 1),
                self.warnings,
                row(self.side, (packet, 1)),
                foot,
                margin=12,
            )
        )

    def show_place(self, place: Place) -> None:
        campaign, attribute = self.session.campaign, place.attribute
        self._choose_side(place)
        self.place = place
        gridded = attribute is not None and place.cells(campaign) is not None
        forms = forms_under(campaign, [system for system in System if system.has(Feature.FORM_CARDS)])
        if character := campaign.characters.get(place.who):
            hers = forms_of(campaign, character)
            # Someone who cannot shift may still be tried in any form.
            forms = [form for form in forms if form in hers] if hers[1:] else forms
        self.form.set_choices((form, form_name(campaign, form, place.who)) for form in forms)
        if self.form.box.currentIndex() < 0:
            self.form.show_value(Form.HOMID)
        takes_form = attribute and form_modifier("", None, attribute, campaign.settings.house)
        self.form.setVisible(gridded and bool(takes_form))
        self._items.setVisible(gridded)
        self._print.setText("Print packet…" if place.who else "Print card…")
        self._print.setEnabled(bool(place))
        self._show_warnings()
        self._draw()

    def open_print(self) -> None:
        open_print(self, self.session, who=self.place.who, card=self.place.card)

    def open_theme(self) -> None:
        from garou_desk.ui.themes.entry import open_themes

        open_themes(self, self.session)

    def open_writings(self) -> None:
        from garou_desk.ui.packets.entry import open_writings

        open_writings(self, self.session)

    def choose_items(self) -> None:
        def choice(card: Card) -> Choice:
            verb = "Without" if card.id in self._applied else "With"
            detail = ", ".join(
                filter(None, ("held" if card.id in held else "", gist(self.session.campaign, card, Status(id=card.id))))
            )
            return Choice(f"{verb} {card.name}", partial(self._toggle, card.id), detail)

        held = self.session.campaign.characters[self.place.who].cards
        found = sorted(self._fitting(), key=lambda card: (card.id not in held, in_order(card.name)))
        if found:
            Picker(self, "Preview this card", [choice(card) for card in found])
        else:
            self.session.say(f"No power or item has bonuses to the {self.place.part} card. New… makes one.")

    def _choose_side(self, place: Place) -> None:
        """It turns to the face that is being edited."""
        before, card = self._card, self.session.campaign.cards.get(place.card)
        self._card, side = card, self.side.value()
        public = card is not None and faces.has_public_face(card)
        if place != self.place or (side == _PUBLIC and not public):
            side = _FRONT
        elif card and before and (card.public_name, card.public_text) != (before.public_name, before.public_text):
            side = _PUBLIC if public else _FRONT
        elif card != before:
            side = _FRONT
        sides = {_FRONT: "Secret face", _PUBLIC: "Public face"} if public else {_FRONT: "Front"}
        self.side.set_choices([*sides.items(), (_BACK, "Back")])
        self.side.reset(side)
        self.side.setEnabled(bool(place))

    def _show_warnings(self) -> None:
        campaign, found = self.session.campaign, []
        if card := campaign.cards.get(self.place.card):
            found = [flaw.text for flaw in card_flaws(campaign, card)] + holder_warnings(campaign, card)
        elif self.place.part in (CHARACTER, BEADS):
            found = character_warnings(campaign, campaign.characters[self.place.who])
        lines = [f"⚠ {breakable(text, 25)}" for text in found[:_MOST_WARNINGS]]
        if len(found) > _MOST_WARNINGS:
            lines.append(f"And {len(found) - _MOST_WARNINGS} more, which Preflight lists.")
        self.warnings.setText("\n".join(lines))
        self.warnings.setVisible(bool(lines))

    def _fitting(self) -> list[Card]:
        cards = self.session.campaign.cards.values()
        return [card for card in cards if card.kind.holdable and card.bonus and card.attribute is self.place.attribute]

    def _toggle(self, key: str) -> None:
        self._applied ^= {key}
        self._draw()

    def _clear(self) -> None:
        self._applied.clear()
        self._draw()

    def _draw(self) -> None:
        campaign, place = self.session.campaign, self.place
        applied = [] if self._items.isHidden() else [card for card in self._fitting() if card.id in self._applied]
        self._with.setText("With " + ", ".join(card.name for card in applied))
        self._with_row.setVisible(bool(applied))
        face = None
        if place.card:
            # A form's card is in the packet of everyone who has the form.
            its_form = campaign.cards[place.card].form
            owners = (c.id for c in campaign.cast() if place.card in c.cards or its_form in forms_of(campaign, c))
            make = faces.public_face if self.side.value() == _PUBLIC else faces.card_face
            face = make(campaign, place.card, next(owners, ""))
        elif place.part in (CHARACTER, BEADS):
            face = (faces.bead_face if place.part == BEADS else faces.character_face)(campaign, place.who)
        elif place.attribute and place.cells(campaign):
            form = Form.HOMID if self.form.isHidden() else self.form.value()
            face = faces.attribute_face(campaign, place.who, place.attribute, form, [card.id for card in applied])
        self.preview.show_face(face)
        turned = face is not None and self.side.value() == _BACK
        if face and turned:
            self.back.album = self.preview.view.album
            self.back.show_page(Page(self.preview.card_size.size, lay_out_back(face, self.preview.card_size)))
        self.preview.setHidden(turned)
        self.back.setVisible(turned)
