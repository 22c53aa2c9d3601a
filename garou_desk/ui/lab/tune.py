"""State a goal, see the changes that would reach it, and apply them."""

from collections.abc import Mapping
from functools import partial

from garou_desk.campaign.commands.tuning import apply_tuning
from garou_desk.campaign.records import Card, Character
from garou_desk.lab.cast import Kit, Setup
from garou_desk.lab.tuning.arena import Terms
from garou_desk.lab.tuning.goals import BossGoal, Goal, loses_levels, shift_words
from garou_desk.lab.tuning.subjects import Figure, Part, Tuning, cells_of, differences, numbers_of
from garou_desk.lab.words import left_out, listed, shortened
from garou_desk.rules.errors import Refusal
from garou_desk.rules.systems import Feature
from garou_desk.rules.traits import Form
from garou_desk.ui.lab.page import GIFTS, KITS, Page, focusable_area, offer
from garou_desk.ui.lab.tune_card import Numbers, TunedCard
from garou_desk.ui.lab.tune_goals import BossForm, GoalForm, LevelForm, LockForm, WorthForm
from garou_desk.ui.settings.theme import px
from garou_desk.ui.shared.session import Session
from garou_desk.ui.widgets.basics import Elided, button, column, holder, label, panel, row, scrolling
from garou_desk.ui.widgets.fields import ChoiceField
from garou_desk.ui.widgets.rowlist import RowList
from garou_desk.ui.widgets.rowpaint import Columns
from garou_desk.ui.widgets.rows import Density, Row
from garou_desk.wording import counted, tell

_RULES = {Feature.ATTRIBUTE_CARDS: "Cards", Feature.PULL_BAG: "Beads"}


class TunePage(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.goal: Goal | None = None
        self.tuning: Tuning | None = None
        # By the id of a character or a card. It is replaced and never changed, since work in hand reads it.
        self._locks: Mapping[str, frozenset[Part]] = {}
        self.boss = BossForm(self)
        self._forms: list[GoalForm] = [self.boss, LevelForm(self), LockForm(self), WorthForm(self)]
        self.kind: ChoiceField[GoalForm] = self.choice("Goal", [], self.boss)
        self.rules = self.choice("Rules", [], Feature.ATTRIBUTE_CARDS)
        self.form = self.choice("Garou form", [], str(Form.HOMID))
        self.kit = self.choice("Kit", KITS, Kit.NONE)
        self.gifts = self.choice("Gifts and powers", GIFTS, True)
        terms = column(row((self.rules, 1), (self.form, 1)), self.kit, self.gifts)
        asking = panel((scrolling(column(self.kind, *self._forms, None, terms)), 1))

        self._name = Elided(role="title")
        self.subject = ChoiceField[str]("Card of", [], "", lambda _: self._show_card())
        self.card = TunedCard()
        self.card.locks_changed.connect(self._lock)
        middle = panel(self._name, self.subject, (self.card, 1))

        self._mark, self._headline = label(role="heading"), label(role="title", wrap=True)
        self._detail, self._heading = label(wrap=True), label(role="heading")
        self.scores = RowList("Scores before and after", Density.LINE, Columns(figure=110))
        self.scores.setMinimumHeight(px(4 * Density.LINE.value))
        self.scores.moved.connect(self._show_subject)
        words = self._mark, self._headline, self._detail, self._heading
        self._left_out = label(role="caption", wrap=True)
        self.results = holder(column(*words, (self.scores, 100), self._left_out, None))
        self._assumed = label(role="muted", wrap=True)
        self.run_button = button("Tune  ↵", self._go_on, "primary")
        foot = row(self.status, None, self.run_button)
        outcome = focusable_area(column((self.results, 1), (self.note, 1), self._assumed), "Outcome")
        answer = panel((outcome, 1), foot)
        self.setLayout(row((asking, 9), (middle, 10), (answer, 9), gap=10))
        self.explain("")

    def refresh(self) -> None:
        campaign = self.session.campaign
        try:
            self.goal, note = self._read_goal(), "Lock any numbers that are to stay, and press Tune."
        except Refusal as refusal:
            self.goal, note = None, tell(refusal.fact)
        if lacks_foes := isinstance(self.goal, BossGoal) and not self.goal.against:
            note = "Tick whom the boss is to fight."
        self.run_button.setEnabled(self.goal is not None and not lacks_foes)
        subjects = self.goal.subjects(campaign) if self.goal else []
        offer(self.subject, [(each.id, campaign.name(each.id)) for each in subjects])
        self.subject.setVisible(len(subjects) > 1)
        self._name.setVisible(len(subjects) <= 1)
        self._assumed.setText(self.goal.assumed if self.goal else "")
        # Her wounds set how low her health may go.
        if self.changed(self.goal, note, self._locks, [campaign.status(each.id).damage for each in subjects]):
            self.explain(note)
        self._show_card()

    def calculate(self) -> None:
        if self.goal and self.run_button.isEnabled():
            self.explain("")
            self.work(partial(self.goal.tune, self.session.campaign, self._locks), partial(self._show, self.goal))

    def cancel(self) -> None:
        if self.runner.busy:
            self.explain("Cancelled. Nothing has changed. Press Tune to start again.")

    def explain(self, text: str) -> None:
        super().explain(text)
        self.tuning = None
        self.run_button.setText("Tune  ↵")
        self._show_card()

    def apply(self) -> None:
        """Make the changes on show, as one undo step."""
        goal, tuning, campaign = self.goal, self.tuning, self.session.campaign
        if goal is None or tuning is None or not self.session.do(apply_tuning, tuning.records):
            return
        told = [f"Applied. {goal.verdict(campaign, tuning).headline}."]
        if tuning.foes[0] != tuning.foes[1]:
            self.boss.copies.reset(tuning.foes[1])
            told.append(f"Bring {tuning.foes[1]} when you set up the fight.")
        told.append("Undo (Ctrl+Z) puts every card back." if tuning.records else "No card has changed.")
        self.refresh()
        self.explain(" ".join(told))
        # A line of text would keep Ctrl+Z for its own typing.
        self.run_button.setFocus()

    def _go_on(self) -> None:
        if self.tuning and self.tuning.changes_anything:
            self.apply()
        elif not self.runner.busy:
            self.calculate()

    def _read_goal(self) -> Goal:
        campaign = self.session.campaign
        offered = [each for each in self._forms if each.fights or campaign.has(Feature.ATTRIBUTE_CARDS)]
        form = offer(self.kind, [(each, each.title) for each in offered])
        for each in self._forms:
            each.setVisible(each is form)
        features = [each for each in _RULES if campaign.has(each)] if form.fights else [Feature.ATTRIBUTE_CARDS]
        feature = offer(self.rules, [(each, _RULES[each]) for each in features])
        beads = feature is Feature.PULL_BAG
        self.rules.setVisible(len(features) > 1)
        self.form.setVisible(form.dressed)
        self.kit.setVisible(form.dressed and not beads)
        self.gifts.setVisible(beads)
        setup = Setup(offer(self.form, self.form_choices(feature)), self.kit.value())
        return form.goal(campaign, Terms(beads, setup, self.gifts.value()))

    def _record(self) -> Character | Card | None:
        subjects = self.goal.subjects(self.session.campaign) if self.goal else []
        return next((each for each in subjects if each.id == self.subject.value()), None)

    def _show_card(self) -> None:
        goal, record = self.goal, self._record()
        self._name.setText(record.name if record else "")
        self.card.setVisible(record is not None)
        if goal is None or record is None:
            return
        tuned = {after.id: after for _, after in self.tuning.records} if self.tuning else {}
        before, after = numbers_of(record), numbers_of(tuned.get(record.id, record))
        if isinstance(goal, BossGoal):
            before[Figure.FOES], after[Figure.FOES] = self.tuning.foes if self.tuning else (goal.copies, goal.copies)
        cells = cells_of(record) if self.rules.value() is Feature.ATTRIBUTE_CARDS else None
        free = goal.parts(self.session.campaign, record.id)
        self.card.show_numbers(Numbers(cells, before, after, free, self._locks.get(record.id, ())))
        self.scores.select(record.id)

    def _show_subject(self, key: str) -> None:
        if self.subject.isVisible():
            self.subject.reset(key)
            self._show_card()

    def _lock(self, parts: frozenset[Part]) -> None:
        self._locks = {**self._locks, self.subject.value(): parts}
        self.refresh()

    def _show(self, goal: Goal, tuning: Tuning) -> None:
        self.tuning, campaign = tuning, self.session.campaign
        verdict = goal.verdict(campaign, tuning)
        changes = {before.id: len(differences(before, after)) for before, after in tuning.records}
        told = [verdict.detail]
        if changes:
            told.append(f"This changes {counted(sum(changes.values()), 'number')}.")
        if names := [shortened(before.name) for before, after in tuning.records if loses_levels(before, after)]:
            told.append(f"The health levels of {listed(names)} no longer fit, and give way to the default.")
        self._mark.setText("✓ Goal reached" if tuning.reached else "⚠ Goal not reached")
        self._headline.setText(verdict.headline)
        self._detail.setText(" ".join(told))
        self._left_out.setText(left_out(tuning.left_out))
        self._left_out.setVisible(bool(tuning.left_out))
        self._heading.setText(verdict.heading)
        rows = []
        for who, shift in tuning.details.items():
            aside = counted(changes[who], "change") if who in changes else ""
            rows.append(Row(key=who, title=campaign.name(who), detail=aside, figure=shift_words(shift), tone="text"))
        self.scores.show_rows(rows)
        self.scores.setVisible(bool(rows))
        if changes and self.subject.value() not in changes:
            self.subject.reset(next(iter(changes)))
        if tuning.changes_anything:
            self.run_button.setText("Apply  ↵" if tuning.reached else "Apply anyway  ↵")
        self._show_card()
