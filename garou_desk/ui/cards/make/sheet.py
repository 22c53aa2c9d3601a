"""Makes attribute cards for one character or several. Nothing changes until it is accepted."""

from collections.abc import Mapping, Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from garou_desk.campaign.commands import styles
from garou_desk.campaign.records import Character
from garou_desk.campaign.wishes import Filled, known_auspice, order_for, suggest
from garou_desk.lab.make import Maker
from garou_desk.lab.work import Progress
from garou_desk.rules.cards.grid import Attribute
from garou_desk.ui.cards.make.column import CardColumn, Typed
from garou_desk.ui.cards.make.styles import StyleEditor
from garou_desk.ui.settings.theme import px
from garou_desk.ui.shared import large_changes
from garou_desk.ui.shared.runner import Runner
from garou_desk.ui.shared.runner_bar import RunnerBar
from garou_desk.ui.shared.session import Session
from garou_desk.ui.widgets.basics import Elided, button, label, row, scrolling
from garou_desk.ui.widgets.overlays import Overlay
from garou_desk.ui.widgets.rowlist import RowList
from garou_desk.ui.widgets.rows import Density, LazyRows, Row
from garou_desk.wording import counted

_TYPING_PAUSE_MS = 150
_HOW = "A rating of 10 is the average human. Whatever you leave alone comes from auspice and Rank."
_FOR_ALL = "What you choose goes for all of them."


class MakeSheet(Overlay):
    """It opens with all four cards ticked, or with ``only`` that one."""

    def __init__(
        self,
        source: QWidget,
        session: Session,
        people: Sequence[str],
        columns: list[CardColumn],
        only: Attribute | None,
    ) -> None:
        self._source, self._session, self._ids = source, session, people
        self._maker, self._variation = Maker(), 0
        # By character id. It is empty while the cards do not answer what is typed.
        self._filled: Mapping[str, Filled] = {}
        self._accepted = False
        self.columns = columns
        self.list = RowList("Characters", Density.TWO_LINES)
        self.list.setFixedWidth(px(200))
        self._about, self._status = Elided(role="heading"), Elided(role="muted")
        self._accept = button("Make  ↵", self.accept, "primary")
        several = len(people) > 1
        cards = scrolling(row(*((each, 1) for each in self.columns), gap=12))
        cards.setMinimumHeight(min(px(500), source.window().height() - px(210)))
        footer = row(
            button("Suggest all four", self._suggest),
            button("Another variation", self._vary),
            button("Edit styles…", self._edit_styles),
            (self._status, 1),
            button("Cancel", self.dismiss),
            self._accept,
        )
        whom = f"{len(people)} characters" if several else session.campaign.name(people[0])[:80]
        how = label(f"{_HOW} {_FOR_ALL}" if several else _HOW, "muted", wrap=True)
        parts = (how, self._about, row(self.list, (cards, 1), gap=12), footer)
        super().__init__(source, f"Make cards for {whom}", *parts, width=1310 if several else 1270)
        self.list.setVisible(several)
        self._runner = Runner(self, _TYPING_PAUSE_MS)
        footer.insertWidget(footer.indexOf(self._status), RunnerBar(self._runner, "Making cards"))
        for each in columns:
            each.changed.connect(self._remake)
        self.list.moved.connect(self._show)
        session.changed.connect(self._remake)
        self.retype([(only in (None, each), "", "") for each in Attribute])
        next(each for each in self.columns if each.tick.value()).chosen_style.setFocus()

    def retype(self, typed: Sequence[Typed], variation: int = 0) -> None:
        self._variation = variation
        for each, said in zip(self.columns, typed, strict=True):
            each.retype(*said)
        self._remake()

    def accept(self) -> None:
        """While the cards are being made, it waits for them. It goes ahead then only if none falls short."""
        self._accepted = self._runner.busy
        if count := sum(len(filled.cards) for filled in self._filled.values()):
            session, made, said = self._session, self._filled, f"Made {counted(count, 'card')}. Ctrl+Z undoes it."
            self.dismiss()
            large_changes.do(
                self, session, len(made), lambda draft: styles.give_cards(draft, made), lambda _: session.say(said)
            )

    def _people(self) -> list[Character]:
        cast = self._session.campaign.characters
        return [cast[who] for who in self._ids if who in cast]

    def _remake(self) -> None:
        campaign, people = self._session.campaign, self._people()
        if self.isHidden() or not people:
            self.dismiss()
            return
        self._filled, self._accepted = {}, False
        suggested = suggest(campaign, people[0]) if len(people) == 1 else {}
        for each in self.columns:
            each.offer(campaign, suggested.get(each.attribute))
        typed = {each.attribute: (each.ask(), each.tick.value()) for each in self.columns}
        asks = {attribute: ask for attribute, (ask, ticked) in typed.items() if ask and ticked}
        sound = bool(asks) and all(ask for ask, ticked in typed.values() if ticked)
        self._accept.setEnabled(sound)
        if sound:
            chosen, variation, maker = set(self._ids), self._variation, self._maker

            def make(progress: Progress) -> Sequence[Filled]:
                orders = [order_for(campaign, each, asks, variation) for each in people]
                others = (each for each in campaign.characters.values() if each.id not in chosen)
                return maker.fill_all(orders, [grid for each in others for grid in each.grids.values()], progress)

            self._status.setText(f"Making {counted(len(asks) * len(people), 'card')}…")
            self._runner.run(make, partial(self._take, people))
        else:
            self._runner.cancel()
            self._status.setText("Tick a card to make, and give it a rating or leave that empty.")
        self._show_all()

    def _take(self, people: Sequence[Character], filled: Sequence[Filled]) -> None:
        self._filled = {each.id: hers for each, hers in zip(people, filled, strict=True)}
        replaced = sum(attribute in each.grids for each in people for attribute in self._filled[each.id].cards)
        short = sum(map(_falls_short, filled))
        warning = f"⚠ {counted(short, 'character')} did not get all that was asked. " if short else ""
        self._status.setText(warning + (f"It replaces {counted(replaced, 'card')}." if replaced else ""))
        self._accept.setEnabled(any(each.cards for each in filled))
        self._show_all()
        if self._accepted and not short:
            self.accept()

    def _show_all(self) -> None:
        self.list.show_rows(LazyRows(self._people(), self._row))
        if not self.list.current:
            self.list.select_at(0)
        self._show(self.list.current)

    def _show(self, who: str) -> None:
        her, filled = self._session.campaign.characters[who], self._filled.get(who, Filled())
        traits = (known_auspice(her) or "no known auspice", her.rank or "no Rank", f"{her.health.points} health")
        self._about.setText(f"{self._session.campaign.name(who)[:80]}: {', '.join(traits)}")
        for each in self.columns:
            had = her.grids.get(each.attribute)
            if made := filled.cards.get(each.attribute):
                each.preview.show_made(made)
            elif each.tick.value() and self._runner.busy:
                each.preview.show_instead(had, "Making it…")
            else:
                warning = filled.left_out if each.tick.value() else ""
                each.preview.show_instead(had, "Stays as it is." if had else "No such card yet.", warning)

    def _row(self, her: Character) -> Row:
        filled = self._filled.get(her.id, Filled())
        detail = ", ".join(f"{made.wish.style.name} {made.rating}" for made in filled.cards.values() if made.wish)
        name = self._session.campaign.name(her.id)
        return Row(key=her.id, title=f"⚠ {name}" if _falls_short(filled) else name, detail=detail, hint=detail)

    def _suggest(self) -> None:
        self.retype([(True, "", "")] * len(self.columns), self._variation)

    def _vary(self) -> None:
        self._variation += 1
        self._remake()

    def _edit_styles(self) -> None:
        source, session, people = self._source, self._session, self._ids
        typed, variation = [each.typed for each in self.columns], self._variation

        def come_back() -> None:
            if left := [who for who in people if who in session.campaign.characters]:
                columns = [CardColumn(each, session.campaign) for each in Attribute]
                MakeSheet(source, session, left, columns, None).retype(typed, variation)

        StyleEditor(source, session, next((style for _, style, _ in typed if style), ""), come_back)


def _falls_short(filled: Filled) -> bool:
    return bool(filled.left_out) or any(made.shortfall for made in filled.cards.values())
