"""A card's effects as a typed line, with a row under it for each effect that was understood."""

from collections.abc import Callable
from functools import partial

from attrs import evolve
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QFrame, QWidget

from garou_desk.campaign.card_checks import card_flaws
from garou_desk.campaign.commands import cards, studio
from garou_desk.campaign.forms import form_names, form_names_for
from garou_desk.campaign.records import Card
from garou_desk.rules.effects.effect import Effect
from garou_desk.rules.effects.table import UNREAD
from garou_desk.rules.errors import Malformed
from garou_desk.ui.cards.effect_sheet import EffectSheet
from garou_desk.ui.cards.effect_words import completions, explained
from garou_desk.ui.shared.session import Session
from garou_desk.ui.widgets.basics import breakable, button, column, label, row, tip
from garou_desk.ui.widgets.completing import CompletingLine
from garou_desk.ui.widgets.fields import Field
from garou_desk.ui.widgets.unsaved import Origin
from garou_desk.wording import effects
from garou_desk.wording.effects import Clause, FormNames

Effects = tuple[Effect, ...]
_HINT = "None. Type some, such as Toughness +2; Silver"
_LONGEST_TITLE = 200


def _past_limit(error: Malformed) -> str:
    return f"{error} This line is not saved until it is shorter."


class EffectLine(Field[Effects]):
    """It commits at each pause in typing. What cannot be read is committed too, as it was typed."""

    def __init__(self, session: Session, commit: Callable[[Effects], object]) -> None:
        self.session = session
        self.forms: FormNames = {}
        self._written: Effects = ()
        self._shown = ""
        self.box = CompletingLine(lambda before, asked: completions(before, asked, form_names(session.campaign)), _HINT)
        self.box.setToolTip(tip("Put a semicolon between effects. Ctrl+Shift+Space lists all that can be typed."))
        super().__init__("Effects", self.box, (), commit)
        self._commit_at_pauses(self.box.textChanged)
        self.box.entered.connect(self._write_out)

    def value(self) -> Effects:
        return tuple(clause.effect for clause in self.clauses()) if self.edited else self._written

    @property
    def edited(self) -> bool:
        return self.box.toPlainText() != self._shown

    def clauses(self) -> list[Clause]:
        return effects.clauses(self.box.toPlainText(), self.forms)

    def commit_pending(self, still_typing: bool = False) -> None:
        """A line that is past the limits stays as typed, with its complaint, to be shortened."""
        try:
            self.value()
        except Malformed as error:
            self._hold(_past_limit(error))
        else:
            super().commit_pending(still_typing=True)

    def _write_out(self) -> None:
        self.commit_pending()
        if self.error.isHidden():
            self.reset(self._kept)
            self.box.moveCursor(QTextCursor.MoveOperation.End)

    def _write(self, value: Effects) -> None:
        self.forms = form_names_for(self.session.campaign, value)
        text = effects.write(value, self.forms)
        self._written, self._shown = value, text
        self.box.setPlainText(text)
        # Qt changes some characters as it shows them, and that is no edit.
        self._shown = self.box.toPlainText()


class EffectRow(QFrame):
    def __init__(self, change: Callable[[], object], remove: Callable[[], object]) -> None:
        super().__init__()
        self.setProperty("role", "panel")
        self.title, self.detail = label(role="strong", wrap=True), label(role="muted", wrap=True)
        self.trouble = label(role="error", wrap=True)
        self.change, self.remove = button("Change…", change, "link"), button("Remove", remove, "link")
        top = row((self.title, 1), self.change, self.remove, gap=0)
        self.setLayout(column(top, self.detail, self.trouble, gap=0, margin=6))

    def show_effect(self, title: str, detail: str, trouble: str) -> None:
        self.title.setText(breakable(title, 20))
        for part, text in ((self.detail, detail), (self.trouble, trouble)):
            part.setText(breakable(text, 30))
            part.setVisible(bool(text))
        self.change.setAccessibleName(f"Change {title}")
        self.remove.setAccessibleName(f"Remove {title}")


class EffectsEditor(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session, self.key = session, ""
        self.line = EffectLine(session, self._typed)
        self._names: FormNames = {}
        # Rows are reused, since a click on one first commits the line, which shows them all again.
        self.rows: list[EffectRow] = []
        self._stack = column(gap=4)
        add = button("Add an effect…", partial(self._open_sheet, None), "link", "Build one with the mouse")
        self.setLayout(column(self.line, self._stack, row(add, None), gap=4))
        self.line.box.textChanged.connect(self._show_understood)

    def show_card(self, card: Card) -> None:
        names = form_names(self.session.campaign)
        renamed = names != self._names
        self.key, self._names = card.id, names
        self.line.show_part(Origin(card.id, "effects"), card.effects)
        if renamed and not self.line.is_unsaved:
            self.line.reset(card.effects)
        self._show_understood()

    def _typed(self, typed: Effects) -> bool:
        if self.key not in self.session.campaign.cards:
            return False
        return self.session.attempt(cards.edit_card, self.key, effects=typed)

    def _show_understood(self) -> None:
        campaign = self.session.campaign
        try:
            clauses, understood = self.line.clauses(), self.line.value()
        except Malformed as error:
            self.line.complain(_past_limit(error))
            return
        self.line.complain("")
        self.line.box.mark((clause.start, clause.end) for clause in clauses if clause.trouble)
        troubles = {clause.effect.word: clause.trouble for clause in clauses if clause.trouble}
        card = campaign.cards.get(self.key)
        flaws = card_flaws(campaign, evolve(card, effects=understood)) if card else []
        flawed = {flaw.effect: flaw.trouble for flaw in flaws}
        while len(self.rows) < len(understood):
            self._add_row()
        for index, (effect, shown) in enumerate(zip(understood, self.rows, strict=False)):
            words = effects.write_one(effect, self.line.forms)[:_LONGEST_TITLE]
            if effect.type is UNREAD:
                trouble = troubles.get(effect.word, "Retype it to have it read again.")
                shown.show_effect(f"✕ {words}", "", f"Not understood, and kept as typed. {trouble}")
            elif index in flawed:
                shown.show_effect(f"⚠ {words}", explained(campaign, effect), f"This {flawed[index]}.")
            else:
                shown.show_effect(words, explained(campaign, effect), "")
            shown.setToolTip(tip(f"{effect.type.name}: {effect.type.meaning}" if effect.type.name else ""))
        for index, shown in enumerate(self.rows):
            shown.setVisible(index < len(understood))

    def _add_row(self) -> None:
        index = len(self.rows)
        made = EffectRow(partial(self._open_sheet, index), partial(self._remove, index))
        self._stack.addWidget(made)
        self.setTabOrder(self.rows[-1].remove if self.rows else self.line.box, made.change)
        self.setTabOrder(made.change, made.remove)
        self.rows.append(made)

    def _open_sheet(self, index: int | None) -> None:
        """For the effect at this place on the card or, with None, for a new one."""
        card = self.session.campaign.cards[self.key]
        place = len(card.effects) if index is None else index

        def save(effect: Effect) -> None:
            if self.session.campaign.cards.get(card.id) != card:
                raise Malformed("The card has changed meanwhile. Cancel, and try again.")
            self.session.attempt(
                studio.set_effects, card.id, (*card.effects[:place], effect, *card.effects[place + 1 :])
            )

        EffectSheet(self, self.session.campaign, card, next(iter(card.effects[place:]), None), save)

    def _remove(self, index: int) -> None:
        old = self.session.campaign.cards[self.key].effects
        if self.session.do(studio.set_effects, self.key, old[:index] + old[index + 1 :]):
            self.session.say(f"Removed “{effects.write_one(old[index], self.line.forms)[:60]}”. Ctrl+Z undoes it.")
