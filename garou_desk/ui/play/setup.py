"""The page that starts a fight, or prepares one for later."""

from functools import partial
from itertools import pairwise
from weakref import WeakKeyDictionary

from attrs import evolve
from PySide6.QtGui import QHideEvent, QKeyEvent
from PySide6.QtWidgets import QWidget

from garou_desk.campaign import secrets
from garou_desk.campaign.fights import Encounter, Entrant, Terms
from garou_desk.campaign.play import kinds, lifecycle
from garou_desk.campaign.play.kinds import KINDS
from garou_desk.rules.cards.grid import Attribute
from garou_desk.rules.errors import Refusal
from garou_desk.rules.frozen import frozen
from garou_desk.rules.spelling import in_order
from garou_desk.rules.traits import Temperament
from garou_desk.ui.play.danger import DangerStrip
from garou_desk.ui.play.entrants import EntrantFinder, entrant_words
from garou_desk.ui.play.panel_menus import TEMPERAMENTS
from garou_desk.ui.play.terms import TermsFields
from garou_desk.ui.settings.theme import px
from garou_desk.ui.shared.session import Session
from garou_desk.ui.widgets.basics import ENTER_KEYS, Elided, button, column, holder, label, panel, row
from garou_desk.ui.widgets.fields import CheckField, TextField
from garou_desk.ui.widgets.keyboard import deletes
from garou_desk.ui.widgets.overlays import Choice, Picker
from garou_desk.ui.widgets.rowlist import RowList
from garou_desk.ui.widgets.rows import Chip, Density, Row, link
from garou_desk.wording import tell


@frozen
class _Unfinished:
    """A set-up as it was left. ``texts`` is what stood in each line, whether or not it made sense."""

    encounter: Encounter
    texts: tuple[str, ...]


# A change of theme or text size builds the page again, but keeps the session.
_UNFINISHED: WeakKeyDictionary[Session, _Unfinished] = WeakKeyDictionary()


class SetupPage(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.kind = next(iter(KINDS.values()))
        self.sides: tuple[list[Entrant], list[Entrant]] = ([], [])
        self.styles = {
            name: button(kind.label, partial(self.begin, name), hint=kind.guide) for name, kind in KINDS.items()
        }
        for each in self.styles.values():
            each.setCheckable(True)
        self.guide, self.warning = Elided(role="muted"), Elided(role="warning")
        self.danger = DangerStrip(session)
        self.terms = TermsFields(Terms())
        self.terms.difficulty.box.activated.connect(self.refresh)
        terms = self.terms
        barred = column(None, terms.retreat_barred)
        self._terms = holder(
            row((terms.attribute, 2), (terms.best_of, 1), (terms.difficulty, 3), (terms.judge, 3), barred)
        )
        self.headings = [label(role="heading"), label(role="heading")]
        self.lists = [RowList(f"Side {side + 1}", Density.LINE, empty="Nobody yet.") for side in (0, 1)]
        adjust = "Shift+Enter adjusts them."
        self.finders = [EntrantFinder(session, f"Add to side {side + 1}", self._taken, adjust) for side in (0, 1)]
        self._columns = [self._side(side) for side in (0, 1)]
        self.encounters = RowList("Prepared encounters", Density.TWO_LINES)
        self.encounters.empty = "Set up a fight, name it and save it, to start it later in one step."
        self.name = TextField("", hint="Name (optional)")
        self.name.editor.setAccessibleName("Name of the fight")
        self.agreed = CheckField("Everyone agrees to duel")
        save = button("Save as encounter", self._save)
        start = button("Start  ↵", self.start, "primary")
        start.setMinimumWidth(px(160))
        prepared = panel(label("Prepared encounters", "heading"), (self.encounters, 1), margin=10)
        self.setLayout(
            column(
                row(*((each, 1) for each in self.styles.values()), gap=6),
                self.guide,
                self._terms,
                (row((self._columns[0], 1), (self._columns[1], 1), (prepared, 1)), 1),
                self.danger,
                self.warning,
                row((self.name, 1), save, self.agreed, None, start),
                gap=6,
            )
        )
        self.setFocusProxy(self.finders[0].line)
        order = [*(finder.line for finder in self.finders), self.name.editor, self.agreed.editor, start]
        for first, second in pairwise([*order, save, *self.lists, self.encounters, self.danger.crinos.editor]):
            QWidget.setTabOrder(first, second)
        self._lines = (self.name.line, terms.best_of.line, *(finder.line for finder in self.finders))
        if unfinished := _UNFINISHED.get(session):
            self._fill(unfinished.encounter)
            for line, text in zip(self._lines, unfinished.texts, strict=True):
                line.setText(text)

    def begin(self, style: str) -> None:
        """Set up the kind of fight with this name."""
        self.kind = KINDS[style]
        if self.kind.check_terms(Terms(attribute=self.terms.attribute.value())):
            self.terms.attribute.reset(Attribute.SOCIAL)
        self.refresh()
        self.setFocus()

    def refresh(self) -> None:
        campaign = self.session.campaign
        offered = kinds.offered(campaign)
        kind = self.kind = offered.get(self.kind.name) or next(iter(offered.values()))
        for each, chooser in self.styles.items():
            chooser.setVisible(each in offered)
            chooser.setChecked(each == kind.name)
        self.guide.setText(kind.guide)
        if kind.terms:
            self.terms.list_choices(campaign)
        self._terms.setVisible(bool(kind.terms))
        self.terms.difficulty.setVisible("difficulty" in kind.terms)
        self.terms.judge.setVisible("judge" in kind.terms)
        self._columns[1].setEnabled(not ("difficulty" in kind.terms and self.terms.difficulty.value()))
        for side, entrants in enumerate(self.sides):
            entrants[:] = [entrant for entrant in entrants if entrant.foe or entrant.who in campaign.characters]
            self.headings[side].setText(kind.headings[side])
            self.lists[side].show_rows([self._entrant_row(side, index) for index in range(len(entrants))])
            self.lists[side].setFixedHeight(px(Density.LINE.value) * max(2, min(8, max(map(len, self.sides)))) + 2)
            self.finders[side].refresh()
        sizes = [sum(entrant.copies or 1 for entrant in side) for side in self.sides]
        self.agreed.setVisible(kind.check_sides(sizes, agreed=False) != kind.check_sides(sizes, agreed=True))
        self.warning.setText(
            " ".join(map(tell, lifecycle.entry_warnings(campaign, [*self.sides[0], *self.sides[1]], kind.name)))
        )
        self.danger.show_encounter(Encounter(style=kind.name, sides=(tuple(self.sides[0]), tuple(self.sides[1]))))
        prepared = [each for each in campaign.encounters.values() if each.style in offered]
        self.encounters.show_rows([self._encounter_row(e) for e in sorted(prepared, key=lambda e: in_order(e.name))])

    def start(self) -> None:
        try:
            encounter = self._encounter()
        except Refusal as refusal:
            self.session.refuse(tell(refusal.fact))
        else:
            self.session.do(lifecycle.start, encounter)

    def start_prepared(self, key: str) -> None:
        encounter = self.session.campaign.encounters[key]
        warnings = lifecycle.entry_warnings(
            self.session.campaign, [*encounter.sides[0], *encounter.sides[1]], encounter.style
        )
        if self.session.do(lifecycle.start, encounter) and warnings:
            self.session.refuse(" ".join(map(tell, warnings)))

    def clear(self) -> None:
        self.sides = ([], [])
        self.name.reset("")
        for finder in self.finders:
            finder.line.clear()
        self.agreed.reset(False)
        self._keep()

    def load(self, encounter: Encounter) -> None:
        self._fill(encounter)
        self.begin(encounter.style)

    def hideEvent(self, event: QHideEvent) -> None:
        self._keep()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        focus = self.focusWidget()
        side = next((side for side, each in enumerate(self.lists) if each is focus and each.current), None)
        prepared = self.encounters.current if focus is self.encounters else ""
        if event.key() in ENTER_KEYS and side is not None:
            self._options(side, int(self.lists[side].current))
        elif event.key() in ENTER_KEYS and prepared:
            self._encounter_options(prepared)
        elif event.key() in ENTER_KEYS:
            self.start()
        elif deletes(event) and side is not None:
            self._replace(side, int(self.lists[side].current), None)
        else:
            event.ignore()

    def _fill(self, encounter: Encounter) -> None:
        self.kind = KINDS[encounter.style]
        self.sides = (list(encounter.sides[0]), list(encounter.sides[1]))
        self.name.reset(encounter.name)
        self.agreed.reset(encounter.agreed)
        self.terms.show_value(encounter.terms)

    def _keep(self) -> None:
        sides = (tuple(self.sides[0]), tuple(self.sides[1]))
        chosen = Encounter(style=self.kind.name, sides=sides, terms=self.terms.chosen(), agreed=self.agreed.value())
        _UNFINISHED[self.session] = _Unfinished(chosen, tuple(line.text() for line in self._lines))

    def _side(self, side: int) -> QWidget:
        finder = self.finders[side]
        finder.chosen.connect(partial(self._add, side))
        finder.adjusting.connect(lambda: self._adjust(side, len(self.sides[side]) - 1))
        finder.erased.connect(
            lambda: self._replace(side, len(self.sides[side]) - 1, None) if self.sides[side] else None
        )
        finder.finished.connect(partial(self._finish, side))
        return panel(self.headings[side], self.lists[side], (finder, 1), gap=4, margin=10)

    def _finish(self, side: int) -> None:
        if side == 0 and self._columns[1].isEnabled() and not self.sides[1]:
            self.finders[1].setFocus()
        else:
            self.start()

    def _taken(self) -> set[str]:
        return {entrant.who for side in self.sides for entrant in side if not entrant.copies}

    def _add(self, side: int, entrants: tuple[Entrant, ...]) -> None:
        self.sides[side].extend(entrants)
        self.refresh()

    def _replace(self, side: int, index: int, entrant: Entrant | None) -> None:
        self.sides[side][index : index + 1] = [entrant] if entrant else []
        self.refresh()
        self.finders[side].setFocus()

    def _adjust(self, side: int, index: int) -> None:
        from garou_desk.ui.play.new_foe import adjust_foe

        self.finders[side].setFocus()
        adjust_foe(self, self.session.campaign, self.sides[side][index], partial(self._replace, side, index))

    def _entrant_row(self, side: int, index: int) -> Row:
        entrant = self.sides[side][index]
        # A caption is never crowded out by a long name.
        caption = "hidden" if secrets.enters_hidden(self.session.campaign, entrant) else ""
        detail = TEMPERAMENTS[entrant.temperament] if entrant.temperament else ""
        chips = (
            # In large text there is room for this or the caption. It is under ⋯ as well.
            *([link("Adjust", partial(self._adjust, side, index))] if entrant.foe and not caption else []),
            Chip("⋯", partial(self._options, side, index), "accent", flat=True, hint="Hidden, plays itself"),
            Chip("✕", partial(self._replace, side, index, None), "muted", flat=True, hint="Remove"),
        )
        title = entrant_words(self.session.campaign, entrant)
        return Row(key=str(index), title=title, detail=detail, caption=caption, chips=chips, hint=title)

    def _options(self, side: int, index: int) -> None:
        entrant = self.sides[side][index]
        temperaments: dict[Temperament | None, str] = {
            each: f"Plays itself: {words}" for each, words in TEMPERAMENTS.items()
        }
        changed: dict[str, Entrant | None] = {}
        # Someone who is hidden in the cast enters hidden, and is shown from the fight.
        if not secrets.is_hidden(self.session.campaign, entrant.who):
            words = "Show to the players" if entrant.hidden else "Hide from the players"
            changed[words] = evolve(entrant, hidden=not entrant.hidden)
        for each, words in {**temperaments, None: "Play by hand"}.items():
            changed[words] = evolve(entrant, temperament=each)
        changed["Remove"] = None
        choices = [Choice(words, partial(self._replace, side, index, other)) for words, other in changed.items()]
        if entrant.foe:
            choices.insert(0, Choice("Adjust…", partial(self._adjust, side, index)))
        Picker(self, entrant_words(self.session.campaign, entrant), choices)

    def _encounter(self) -> Encounter:
        return Encounter(
            name=self.name.value(),
            style=self.kind.name,
            sides=(tuple(self.sides[0]), tuple(self.sides[1])),
            terms=self.terms.value() if self.kind.terms else Terms(),
            agreed=self.agreed.value(),
        )

    def _save(self) -> None:
        if self.session.do(lambda draft: lifecycle.save_encounter(draft, self._encounter())):
            self.session.say("Saved. Start it from the list on the right, or with Ctrl+K.")

    def _encounter_row(self, encounter: Encounter) -> Row:
        chips = (
            link("Start", partial(self.start_prepared, encounter.id)),
            Chip("⋯", partial(self._encounter_options, encounter.id), "muted", flat=True, hint="Edit or delete"),
        )
        sides = [", ".join(entrant_words(self.session.campaign, each) for each in side) for side in encounter.sides]
        hint = f"{encounter.name}\n{' against '.join(filter(None, sides))}"
        return Row(key=encounter.id, title=encounter.name, detail=encounter.style, chips=chips, hint=hint)

    def _encounter_options(self, key: str) -> None:
        encounter = self.session.campaign.encounters[key]
        choices = [
            Choice("Start", partial(self.start_prepared, key)),
            Choice("Edit", partial(self.load, encounter)),
            Choice("Delete", partial(self.session.do, lifecycle.delete_encounter, key)),
        ]
        Picker(self, encounter.name, choices)
