"""Check-in: a line to type a name in, who is still expected, and who is here."""

from collections.abc import Sequence
from functools import partial

from attrs import evolve
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QListView, QWidget

from garou_desk.campaign import arrivals
from garou_desk.campaign.commands import games
from garou_desk.campaign.memo import Memo
from garou_desk.campaign.names import Party
from garou_desk.campaign.namesakes import player_beside
from garou_desk.campaign.records import Life
from garou_desk.printing.handover import Handovers
from garou_desk.ui.printing.entry import print_changes
from garou_desk.ui.settings.keys import Key
from garou_desk.ui.settings.theme import px
from garou_desk.ui.shared.meters import DOT
from garou_desk.ui.shared.session import Session
from garou_desk.ui.tonight.to_hand import ToHand, packet_words
from garou_desk.ui.widgets.basics import ENTER_KEYS, Elided, button, column, row
from garou_desk.ui.widgets.keyboard import deletes, is_key
from garou_desk.ui.widgets.rowlist import RowList
from garou_desk.ui.widgets.rows import Chip, Density, LazyRows, Row
from garou_desk.ui.widgets.yielding import YieldingLine
from garou_desk.wording import counted

_LONGEST_LINE = 300


class CheckIn(QWidget):
    """While a name is typed, its matches take the place of the expected. ``to_hand`` is for the owner to place."""

    # What Enter would do may have changed.
    aimed = Signal()
    # Enter, with nobody to check in.
    finished = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._handovers = session, Handovers()
        self._regulars = Memo[list[str]](1)
        self._door: arrivals.Door | None = None
        self._matches: list[Party] = []
        self._present: set[str] = set()
        self._shown: Sequence[str] = ()
        self.expected: list[str] = []
        self.here: list[str] = []
        self.to_hand = ToHand(session, self._handovers)
        self.line = YieldingLine(placeholderText="Check in a character, player or pack", maxLength=_LONGEST_LINE)
        self.line.setAccessibleName("Check in")
        self.button = button("Check in", self._pressed)
        # In larger text the panel is too narrow for a name beside the state of her packet.
        self._narrow = px(100) > 100
        self.button.setFixedWidth(px(136))
        density = Density.TWO_LINES if self._narrow else Density.LINE
        self.expected_list, self.here_list = RowList("Expected", density), RowList("Here", density)
        self.here_list.empty = "Nobody yet. Type a name above, and press Enter."
        self.here_list.marks_current = False
        self._expected_heading, self._here_heading = Elided(role="heading"), Elided(role="heading")
        hint = "Print what is new or changed, for all who are here or expected"
        self._print = button("Print changes…" if self._narrow else "Print all changes…", self.print_all, "link", hint)
        self.setLayout(
            column(
                self.line,
                *(row((self._expected_heading, 1), self.button), (self.expected_list, 1)),
                *(row((self._here_heading, 1), self._print), (self.here_list, 1)),
                gap=4,
            )
        )
        self.setFocusProxy(self.line)
        self.line.textEdited.connect(self._typed)
        self.expected_list.moved.connect(self._aim)
        self.here_list.moved.connect(self._look_up)
        for each in (self.expected_list, self.here_list):
            each.setLayoutMode(QListView.LayoutMode.Batched)
        self.expected_list.pressed.connect(self._aim)
        self.here_list.pressed.connect(self._look_up)

    @property
    def typing(self) -> bool:
        return bool(self.line.text().strip())

    @property
    def chosen(self) -> tuple[str, ...]:
        """Those on the current row of the expected, or of the matches."""
        if (place := self.expected_list.currentIndex().row()) < 0:
            return ()
        return self._matches[place].who if self.typing else (self.expected[place],)

    def refresh(self) -> None:
        campaign = self._session.campaign
        regulars = self._regulars.get("", (campaign.characters, campaign.statuses), lambda: arrivals.regulars(campaign))
        self.here = arrivals.here(campaign)
        self._present = set(self.here)
        self.expected = [who for who in regulars if who not in self._present]
        self._here_heading.setText(f"Here  ·  {len(self.here)}")
        self.here_list.show_rows(LazyRows(self.here, self._person_row))
        self._print.setVisible(bool(self.here or self.expected))
        self._show_expected()
        self._show_for(self.chosen or self._shown)

    def print_all(self) -> None:
        print_changes(self, self._session, [*self.here, *self.expected])

    def take_back(self) -> None:
        """The check-in of whoever is on show."""
        if everyone := [who for who in self._shown if who in self._present]:
            self.expected_list.select_at(-1)
            self.line.clear()
            self._leave(everyone)
        else:
            self._session.say("Type or click the name of someone who is here first.")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, focus = event.key(), self.focusWidget()
        if key in RowList.STEPPING_KEYS:
            self.expected_list.keyPressEvent(event)
        elif focus is self.here_list and deletes(event) and self.here_list.current:
            self._leave([self.here_list.current])
        elif is_key(event, Key.TAKE_BACK_CHECK_IN):
            self.take_back()
        elif key in ENTER_KEYS and focus is not self.here_list and not event.isAutoRepeat():
            self._enter()
        elif key == Qt.Key.Key_Escape:
            self.line.clear()
            self._typed()
        elif focus is not self.line and event.text().isalnum():
            self.line.setFocus()
            self.line.setText(event.text())
            self._typed()
        else:
            event.ignore()

    def _enter(self) -> None:
        if self.chosen:
            self._arrive(self.chosen)
        elif not self.typing:
            self.finished.emit()

    def _pressed(self) -> None:
        self.line.setFocus()
        if self.chosen:
            self._arrive(self.chosen)
        else:
            self._session.say("Type a name, or click one, and then check her in.")

    def _arrive(self, everyone: Sequence[str]) -> None:
        coming = [who for who in everyone if who not in self._present]
        self._shown = everyone
        self.expected_list.select_at(-1)
        self.line.clear()
        self.line.setFocus()
        if not coming:
            self.refresh()
            self._session.say(f"Here already: {self._called(everyone)}.")
        elif self._session.do(games.check_in, coming):
            self.here_list.scrollToTop()
            self._session.say(f"Checked in {self._called(coming)}. Ctrl+Z takes it back.")

    def _leave(self, everyone: Sequence[str]) -> None:
        if self._session.do(games.check_out, everyone):
            self._session.say(f"Not here after all: {self._called(everyone)}.")

    def _called(self, everyone: Sequence[str]) -> str:
        return self._session.campaign.name(everyone[0]) if len(everyone) == 1 else counted(len(everyone), "character")

    def _typed(self) -> None:
        self._show_expected()
        self.expected_list.select_at(0 if self.typing else -1)
        self._show_for(self.chosen)

    def _aim(self) -> None:
        self._show_for(self.chosen)

    def _look_up(self) -> None:
        self.expected_list.select_at(-1)
        self._show_for([self.here_list.current])

    def _show_for(self, everyone: Sequence[str]) -> None:
        self._shown = everyone
        self.to_hand.show_for(everyone)
        if self.typing:
            coming = not self._present.issuperset(self.chosen)
            self._expected_heading.setText("Enter checks in" if coming else "Matches")
        self.aimed.emit()

    def _show_expected(self) -> None:
        campaign = self._session.campaign
        if not self.typing:
            self._expected_heading.setText(f"Expected  ·  {len(self.expected)}")
            self.expected_list.empty = (
                "Everyone is here." if self.here else "In Cast, give each player's character her player."
            )
            self.expected_list.show_rows(LazyRows(self.expected, self._person_row))
            return
        if self._door is None or self._door.campaign is not campaign:
            self._door = arrivals.Door(campaign)
        self._matches = self._door.find(self.line.text())
        if self._matches and len(everyone := self._matches[0].who) > 1:
            # One row has no room to say whom Enter will take.
            alone = [Party((who,), (campaign.named(who),)) for who in everyone]
            self._matches[1:] = [*alone, *(each for each in self._matches[1:] if each not in alone)]
        self.expected_list.empty = "Nobody matches. Try another part of the name, or add her in Cast (Ctrl+2)."
        self.expected_list.show_rows(LazyRows(self._matches, self._party_row))

    def _party_row(self, party: Party) -> Row:
        if len(party.who) == 1:
            alone = self._person_row(party.who[0])
            return evolve(alone, detail="here already") if alone.key in self._present else alone
        title = ", ".join(each if isinstance(each, str) else each.name for each in party.called)
        coming = len(set(party.who) - self._present)
        detail = f"{coming} of {len(party.who)} still to come" if coming else "all here"
        return Row(key=title, title=title, detail=detail, chips=self._chips(party.who))

    def _person_row(self, who: str) -> Row:
        campaign = self._session.campaign
        if who not in campaign.characters:
            return Row(key=who, title="")
        character, life = campaign.characters[who], campaign.life(who)
        detail = player_beside(character, campaign.name(who)) if life is Life.ACTIVE else life.lower()
        caption = packet_words(self._handovers.of(campaign, who))
        if self._narrow:
            detail, caption = DOT.join(filter(None, (caption, detail))), ""
        return Row(
            key=who,
            title=self._session.campaign.name(who),
            detail=detail,
            caption=caption,
            tone="warning",
            chips=self._chips([who]),
        )

    def _chips(self, everyone: Sequence[str]) -> tuple[Chip, ...]:
        if self._present.issuperset(everyone):
            return (Chip("✕", partial(self._leave, everyone), "muted", flat=True, width=26, hint="Not here after all"),)
        return (Chip("In", partial(self._arrive, everyone), "accent", flat=True, width=26, hint="Check in"),)
