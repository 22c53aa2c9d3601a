"""The card editor's live figures: strength against the average human, rank in the cast, and the best mix."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QFrame

from garou_desk.campaign.forms import form_name
from garou_desk.campaign.records import Character
from garou_desk.campaign.state import Campaign
from garou_desk.lab.words import ordinal, percent
from garou_desk.lab.work import Progress
from garou_desk.rules.cards.grid import Attribute
from garou_desk.rules.traits import Form
from garou_desk.ui.lab.bars import Bars
from garou_desk.ui.settings.theme import px
from garou_desk.ui.shared.runner import Runner
from garou_desk.ui.shared.session import Session
from garou_desk.ui.widgets.basics import Elided, column, holder, label, row

if TYPE_CHECKING:
    from garou_desk.lab.strength import Rank, Ranking, Strength

# Long enough for a run of keystrokes to cost one calculation.
_PAUSE_MS = 80
_HEADINGS = {
    Attribute.PHYSICAL: "In {homid}, against the average human",
    Attribute.MOB: "Alone, against the average human",
}


class _Figures:
    """The work of the other thread. It loads NumPy there, so that opening the editor does not wait for it."""

    _ranking: "Ranking | None" = None

    def strength(self, character: Character, attribute: Attribute, progress: Progress) -> "Strength":
        from garou_desk.lab.strength import strength

        return strength(character, attribute, progress)

    def rank(self, campaign: Campaign, character: Character, attribute: Attribute, progress: Progress) -> "Rank":
        from garou_desk.lab.strength import Ranking

        self._ranking = self._ranking or Ranking()
        return self._ranking.rank(character, campaign.cast(), attribute, progress)


class StrengthPanel(QFrame):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self._figures = _Figures()
        self._subject: tuple[str, Attribute] | None = None
        self._last_characters: object = None
        self._ranking = False
        self.heading = Elided(role="heading")
        self.figure, self.meaning = label(role="display"), Elided(role="muted")
        self.rank, self.more = Elided(role="strong"), Elided(role="muted")
        self.mix = Bars("Best mix", pitch=21)
        self.note = label(role="muted", wrap=True)
        figures = column(self.figure, self.meaning, self.rank, self.more, None, gap=2)
        mix = column(Elided("Best opening mix", "caption"), self.mix, None, gap=3)
        self._body = holder(row((figures, 4), (mix, 3), gap=8))
        self.setProperty("role", "panel")
        self.setAccessibleName("Strength")
        # As tall with a note as with figures, so that the editor above does not jump.
        self.setMinimumHeight(px(152))
        self.setLayout(column(self.heading, (self._body, 100), self.note, None, gap=4, margin=12))
        self.runner = Runner(self, _PAUSE_MS)
        self.runner.refused.connect(self._refused)
        self._explain("Choose a character's attribute card to see its strength.")

    def show_for(self, who: str, attribute: Attribute) -> None:
        """Cheap enough to call on every change. The last figures stay until the new ones are ready."""
        campaign = self.session.campaign
        heading = _HEADINGS.get(attribute, "A challenge against the average human")
        self.heading.setText(heading.format(homid=form_name(campaign, Form.HOMID, who)))
        if (who, attribute) == self._subject and campaign.characters is self._last_characters:
            return
        if (who, attribute) != self._subject:
            self._explain("Working it out…")
        self._subject, self._last_characters = (who, attribute), campaign.characters
        character = campaign.characters.get(who)
        if character is None or attribute not in character.grids:
            self.runner.cancel()
            self._explain(f"Add a {attribute} card to see its strength.")
            return

        def show(strength: "Strength") -> None:
            self._show_strength(strength)
            self.runner.run(partial(self._figures.rank, campaign, character, attribute), self._show_rank)

        self._ranking = False
        self.runner.run(partial(self._figures.strength, character, attribute), show)

    def _show_strength(self, strength: "Strength") -> None:
        from garou_desk.lab.strength import HIGHEST_MOB_SCORE

        self._ranking = True
        self.figure.setText(percent(strength.score, 1))
        if strength.series is None:
            self.meaning.setText("duel score; 50% is even")
            beyond = "+" if strength.mob_score == HIGHEST_MOB_SCORE else ""
            self.more.setText(f"Suggested Mob Score {strength.mob_score}{beyond}")
        else:
            self.meaning.setText("a throw, as attacker")
            self.more.setText(f"{percent(strength.series, 1)} in the best of 3")
        self.mix.show_mix(strength.mix)
        self.note.hide()
        self._body.show()

    def _show_rank(self, rank: "Rank") -> None:
        place = f"{ordinal(rank.place)} of {rank.among:,}"
        self.rank.setText(f"Joint {place}" if rank.shared else f"{place} in the cast")

    def _refused(self, reason: str) -> None:
        if self._ranking:
            self.rank.setText(reason)
        else:
            self._explain(reason)

    def _explain(self, text: str) -> None:
        self._body.hide()
        self.rank.clear()
        self.note.setText(text)
        self.note.show()
