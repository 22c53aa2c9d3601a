"""A card to read in the middle of play, where no key can change it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from garou_desk.campaign.card_words import column_words, count_note, effect_lines, terms_of_use, uses_note
from garou_desk.campaign.texts import plain_text
from garou_desk.rules.spelling import in_order
from garou_desk.ui.frame import outside
from garou_desk.ui.settings.theme import px
from garou_desk.ui.shared.card_use import cards_to_use
from garou_desk.ui.shared.session import Session
from garou_desk.ui.shared.ticks import people
from garou_desk.ui.widgets.basics import Part, breakable, button, column, label, row, scrolling
from garou_desk.ui.widgets.overlays import Overlay

_WIDTH = 560


class CardReader(Overlay):
    def __init__(self, source: QWidget, session: Session, key: str) -> None:
        campaign, card = session.campaign, session.campaign.cards[key]
        holders = sorted(campaign.holders(key), key=lambda each: in_order(each.name))
        held = [
            f"{campaign.name(each.id)}{count_note(campaign, each.id, card)}"
            f"{uses_note(campaign, card, campaign.status(each.id))}"
            for each in holders
        ]
        notes = [f"{campaign.name(each.id)}: {each.card_notes[key]}" for each in holders if key in each.card_notes]
        effects = effect_lines(campaign, card)
        if card.bonus and (columns := column_words(card.bonus)):
            effects.insert(0, f"{card.attribute}: {', '.join(columns)}")
        sections = {
            "": plain_text(campaign, card, holders[0].id if len(holders) == 1 else ""),
            "Effects": "\n".join(effects),
            "Held by": (", ".join(held) or "Nobody") if card.kind.holdable else "",
            "On their own copies": "\n".join(notes),
        }
        parts: list[Part] = [label(breakable("  ·  ".join(terms_of_use(card))), "muted", wrap=True)]
        for heading, text in sections.items():
            if text:
                headings = [label(heading, "heading")] if heading else []
                parts.append(column(*headings, label(breakable(text), wrap=True), gap=2))
        lines = column(*parts, None, gap=12)
        page = scrolling(lines)
        page.setAccessibleName("The card")
        page.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        buttons: list[Part] = [button("Edit in Cards", partial(self._leave, partial(session.show, "cards", key)))]
        if any(card in cards_to_use(campaign, each.id) for each in people(campaign)):
            buttons.insert(0, button("Use…", partial(self._leave, partial(outside.choose_card, source, session, key))))
        close = button("Close  ↵", self.dismiss, "primary")
        super().__init__(source, breakable(card.name), page, row(*buttons, None, close), width=_WIDTH)
        wanted = lines.totalHeightForWidth(self.card.width() - px(56)) + px(4)
        page.setFixedHeight(min(wanted, max(px(90), self.height() - px(220))))
        page.setFocus()

    def accept(self) -> None:
        self.dismiss()

    def _leave(self, then: Callable[[], object]) -> None:
        self.dismiss()
        then()
