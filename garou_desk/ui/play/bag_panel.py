"""The pull bag: fill it, see the odds, and draw or type in a real Pull."""

from collections.abc import Callable
from enum import Enum
from functools import partial
from weakref import WeakKeyDictionary

from attrs import evolve
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame

from garou_desk.campaign.chronicle import Draw
from garou_desk.campaign.commands import pulls
from garou_desk.campaign.commands.pulls import Attempt
from garou_desk.campaign.draft import Draft
from garou_desk.campaign.fights import Phase
from garou_desk.campaign.forms import form_name
from garou_desk.campaign.names import present_first
from garou_desk.campaign.namesakes import player_beside
from garou_desk.campaign.play import bead_fight, beads
from garou_desk.campaign.play.bead_fight import BeadFight
from garou_desk.campaign.play.beads import BeadKind
from garou_desk.campaign.play.draws import in_round, recent_draws
from garou_desk.rules.beads.bag import Bag, Bead, Pull
from garou_desk.rules.beads.pulls import PLAIN, Choices, Test, WillUse
from garou_desk.rules.limits import MAX_BEADS
from garou_desk.rules.spelling import in_order
from garou_desk.ui.play.bead_choices import test_words, tests_of
from garou_desk.ui.settings.keys import Key
from garou_desk.ui.shared.live_sheet import WILL_WORDS
from garou_desk.ui.shared.meters import odds_words, pull_words
from garou_desk.ui.shared.session import Session
from garou_desk.ui.shared.workspace import Command
from garou_desk.ui.widgets.basics import ENTER_KEYS, Elided, button, column, label, row
from garou_desk.ui.widgets.beads import BeadTray, OddsChart
from garou_desk.ui.widgets.fields import ChoiceField, NumberField
from garou_desk.ui.widgets.keyboard import pressed
from garou_desk.ui.widgets.overlays import Choice, Picker, Sheet
from garou_desk.wording import tell


class Purpose(Enum):
    """What a character can Pull for, besides a test."""

    RAGE = "Rage"
    FRENZY = "Frenzy"


_RESUME_SECONDS = 3600
# What each session's bag was last filled with. A change of theme builds the panel anew.
_FILLINGS: WeakKeyDictionary[Session, tuple[str, Test | Purpose, Pull]] = WeakKeyDictionary()


class BagPanel(QFrame):
    """It holds a bag filled by hand, a character's, or that of the fighter selected in a bead fight."""

    # The user is done with it, and the keyboard should go back to the fight.
    left = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.who, self.fight, self.choices = "", "", PLAIN
        self.test: Test | Purpose = Purpose.RAGE
        self.by_hand = Pull(bag=Bag(3, 5), size=3)
        self._shown: Draw | None = None
        self._seen = ""
        self._resume()
        if (filling := _FILLINGS.get(session)) and filling != (self.who, self.test, self.by_hand):
            (self.who, self.test, self.by_hand), self._shown = filling, None
        # What it held before it followed a fight.
        self._own: tuple[str, Test | Purpose] = self.who, self.test
        self.title, self.sum = Elided(role="title"), label(role="muted", wrap=True)
        self.tray, self.chart = BeadTray(), OddsChart()
        self.result = Elided(role="result")
        self.result.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.draw_button = button("", self.draw, hint="Enter or D")
        self.links = {
            "Who": button("Who", self.choose_who, "link", "C"),
            "Form": button("Form", self.choose_form, "link", "F"),
            "Test": button("Test", self.choose_test, "link", "T"),
            "Will": button("Will", self.choose_will, "link", "Spend Will, or draw fewer (W)"),
            "By hand": button("By hand", self.fill_by_hand, "link", "H"),
        }
        self.put_away = button("Put away  Esc", self.left.emit, "quiet")
        self.key_hint = label(Key.PULL_BAG.first, "caption")
        for each in (*self.links.values(), self.put_away):
            each.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            each.setMinimumWidth(10)
        buttons = row((self.draw_button, 1), (button("Type a real Pull", self.ask_count, hint="Or just the digit"), 1))
        self.setProperty("role", "panel")
        self.setAccessibleName("Pull bag")
        self.setLayout(
            column(
                row(label("Pull bag", "heading"), None, self.key_hint, self.put_away),
                self.title,
                row(*self.links.values(), gap=0),
                self.sum,
                self.tray,
                self.result,
                (self.chart, 1),
                buttons,
                gap=4,
                margin=12,
            )
        )
        self.setFocusProxy(self.draw_button)
        # So that it can be given a place in the order of Tab, buttons and all.
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def commands(self) -> list[Command]:
        return [
            Command.of(Key.BAG_DRAW, self.draw),
            Command.of(Key.BAG_COUNT, self.ask_count),
            Command.of(Key.BAG_CHARACTER, self.choose_who),
            Command.of(Key.BAG_FORM, self.choose_form),
            Command.of(Key.BAG_TEST, self.choose_test),
            Command.of(Key.BAG_WILL, self.choose_will),
            Command.of(Key.BAG_BY_HAND, self.fill_by_hand),
        ]

    def follow(self, fight: str, who: str) -> None:
        """Show this fighter's Pull in a bead fight or, with none, let go of the fight. It shows at the next refresh."""
        if fight:
            if not self.fight:
                self._own = self.who, self.test
            self._fill(who, fight=fight)
        elif self.fight:
            self._fill(*self._own)

    def show_frenzy(self, who: str) -> None:
        self._set(who, Purpose.FRENZY)

    def offer_to_go(self, asked_for: bool) -> None:
        """A bag that is only there on request can be put away again."""
        self.put_away.setVisible(asked_for)
        self.key_hint.setVisible(not asked_for)

    def refresh(self) -> None:
        campaign = self.session.campaign
        fight = campaign.fight(self.fight, BeadFight)
        if fight is None or self.who not in fight.remaining:
            self.fight, fight = "", None
        self.who = self.who if self.who in campaign.characters else ""
        if self.isHidden():
            return
        latest = next(recent_draws(campaign), None)
        fresh = latest is not None and not latest.struck and latest.id != self._seen
        if fresh and latest and not in_round(latest) and latest.who == ((self.who,) if self.who else ()):
            self._shown = latest.draw
        elif latest and latest.struck:
            self._shown = None
        self._seen = latest.id if latest and not latest.struck else ""
        draw, when = self._shown, ""
        if fight is None:
            pull = self._pull()
        else:
            scene = bead_fight.scene(campaign, fight)
            pull, draw = scene.pull(self.who), bead_fight.current_draw(scene, self.who)
            if (
                draw is None
                and fight.phase is Phase.MOVE
                and (draw := bead_fight.last_draws(campaign, fight).get(self.who))
            ):
                when = "Last round: "
        self._show(pull, draw, when, fresh)

    def draw(self, typed: int | None = None) -> None:
        self.session.do(self._command(typed))

    def ask_count(self) -> None:
        pull = self._pull()
        field = NumberField(f"{pull.success if pull else Bead.FIRE} beads that the player drew", 0, MAX_BEADS, 0)
        note = f"Pull {pull.size}, from {tell(pull.bag.fact)}." if pull else ""
        title = f"{self.session.campaign.name(self.who)}'s real Pull" if self.who else "A real Pull"
        Sheet(self, title, [field], lambda drawn: self.session.attempt(self._command(drawn)), "Record", note)

    def choose_who(self) -> None:
        place = present_first(self.session.campaign)
        characters = sorted(self.session.campaign.characters.values(), key=lambda c: (place(c), in_order(c.name)))
        choices = [
            Choice(
                self.session.campaign.name(each.id),
                partial(self._set, each.id),
                player_beside(each, self.session.campaign.name(each.id)),
                place=place(each),
            )
            for each in characters
        ]
        Picker(self, "Fill the bag from", [*choices, Choice("By hand…", self.fill_by_hand)])

    def choose_form(self) -> None:
        from garou_desk.ui.shared.rulings import Rulings

        if self.who:
            self._shown = None
            Rulings(self, self.session, self.who, BeadKind.systems).choose_form()

    def choose_test(self) -> None:
        if self.who:
            choices = [Choice(words, partial(self._set, self.who, test)) for words, test in self._tests().items()]
            Picker(self, "What is Pulled", choices)

    def choose_will(self) -> None:
        def submit(will: WillUse | None, most: int | None) -> None:
            self._set(self.who, self.test, choices=Choices(will, most))

        if self.who and self.test is not Purpose.FRENZY and not self.fight:
            will = ChoiceField[WillUse | None](
                "Spend 1 Will to", [(None, "Spend none"), *WILL_WORDS.items()], self.choices.will
            )
            most = NumberField("Draw at most", 0, MAX_BEADS, self.choices.at_most, blank="The whole Pull")
            Sheet(self, "Before the Pull", [will, most], submit)

    def fill_by_hand(self) -> None:
        def submit(fire: int, skill: int, other: int, size: int | None, success: Bead) -> None:
            bag = Bag(fire, skill, other)
            self.by_hand = Pull(bag=bag, size=bag.size if size is None else min(size, bag.size), success=success)
            self._set("")

        pull = self._pull() or self.by_hand
        counts = [NumberField(f"{bead} beads", 0, MAX_BEADS, pull.bag.count(bead)) for bead in Bead]
        size = NumberField("Beads to draw", 0, MAX_BEADS, min(pull.size, MAX_BEADS), blank="All")
        success = ChoiceField("Successes are", [(bead, bead.value) for bead in Bead], pull.success)
        Sheet(self, "Fill the bag by hand", [[*counts], [size, success]], submit, "Fill")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = pressed(event)
        command = next((each for each in self.commands() if each.keys == key), None)
        if event.key() == Qt.Key.Key_Escape:
            self.left.emit()
        elif key and key in "0123456789":
            self.draw(int(key))
        elif command:
            command.run()
        elif event.key() not in ENTER_KEYS:
            event.ignore()

    def _resume(self) -> None:
        """Come back to the last Pull, unless it is long past."""
        last = next(
            (line for line in recent_draws(self.session.campaign) if not line.struck and not in_round(line)), None
        )
        if last and last.draw and self.session.desk.world.now() - last.time < _RESUME_SECONDS:
            self.who, self._shown, self._seen = next(iter(last.who), ""), last.draw, last.id
            self.test = self._tests().get(self.session.preferences.recall("bag/test"), Purpose.RAGE)
            if not self.who:
                self.by_hand = last.draw.pull

    def _set(self, who: str, test: Test | Purpose = Purpose.RAGE, choices: Choices = PLAIN) -> None:
        self._fill(who, test, choices=choices)
        self.refresh()

    def _fill(self, who: str, test: Test | Purpose = Purpose.RAGE, fight: str = "", choices: Choices = PLAIN) -> None:
        self.who, self.test, self.fight, self.choices, self._shown = who, test, fight, choices, None
        if not fight:
            self.session.preferences.remember("bag/test", self._test_words())
            _FILLINGS[self.session] = who, test, self.by_hand

    def _attempt(self) -> Attempt:
        # Her level or the Gauntlet may have been edited since she chose.
        tests = (each for each in self._tests().values() if isinstance(each, Test))
        return Attempt(self.who, next((each for each in tests if each.same_as(self.test)), None), self.choices)

    def _tests(self) -> dict[str, Test | Purpose]:
        """All that she could Pull for, by the words for each."""
        campaign = self.session.campaign
        tests = tests_of(campaign, self.who) if self.who in campaign.characters else {}
        return {**{purpose.value: purpose for purpose in Purpose}, **tests}

    def _test_words(self) -> str:
        return self.test.value if isinstance(self.test, Purpose) else test_words(self.test)

    def _pull(self) -> Pull | None:
        campaign = self.session.campaign
        if fight := campaign.fight(self.fight, BeadFight):
            return bead_fight.scene(campaign, fight).pull(self.who)
        if not self.who:
            return self.by_hand
        return pulls.frenzy_pull(campaign, self.who) if self.test is Purpose.FRENZY else self._attempt().pull(campaign)

    def _command(self, typed: int | None) -> Callable[[Draft], None]:
        who, fight, by_hand = self.who, self.fight, self.by_hand
        if fight:
            return lambda draft: (
                beads.draw(draft, fight, who) if typed is None else beads.count(draft, fight, who, typed)
            )
        if not who:
            return lambda draft: pulls.pull_from(draft, by_hand, typed)
        if self.test is Purpose.FRENZY:
            return lambda draft: pulls.try_frenzy(draft, who, typed)
        attempt = self._attempt()
        # Will is spent on one Pull, and must be chosen again for the next.
        self.choices = evolve(self.choices, will=None)
        return lambda draft: pulls.attempt(draft, attempt, typed)

    def _show(self, pull: Pull | None, draw: Draw | None, when: str, animate: bool) -> None:
        campaign, who = self.session.campaign, self.who
        self.title.setText(campaign.name(who) if who else "Filled by hand")
        self.links["Test"].setEnabled(bool(who))
        self.links["Form"].setEnabled(bool(who) and not self.fight)
        self.links["Will"].setEnabled(bool(who) and not self.fight and self.test is not Purpose.FRENZY)
        self.draw_button.setEnabled(pull is not None)
        self.draw_button.setText(f"Draw {pull.size}" if pull else "Draw")
        # A result stands under the bag that gave it, even if the draw has changed her since.
        charted = draw.pull if draw and not when else pull
        if charted is None:
            self.sum.setText("No Pull this round.")
        else:
            own_test = self._test_words() if who else ""
            purpose = "This round" if self.fight else own_test
            as_now = who and not self.fight and charted.bag == (pull and pull.bag)
            form = form_name(campaign, campaign.status(who).form, who) if as_now else ""
            about = "".join(f"{words}. " for words in (form, purpose) if words)
            self.sum.setText(f"{about}{tell(charted.bag.fact)}.\n{pull_words(charted)}"[:300])
        self.chart.show_odds(charted.odds if charted else (), draw.drawn if draw and not when else None)
        if draw:
            typed_in = [draw.pull.success] * draw.drawn + [None] * (draw.pull.size - draw.drawn)
            self.tray.show_beads(typed_in if draw.typed else draw.beads, animate)
            self.result.setText(f"{when}{draw.drawn} {draw.pull.success}{_verdict(draw)}")
        else:
            self.tray.show_beads([None] * (pull.size if pull else 0), False)
            self.result.setText(odds_words(pull) if pull else "")


def _verdict(draw: Draw) -> str:
    passes, successes = draw.pull.passes(draw.drawn), draw.pull.successes(draw.drawn)
    if draw.pull.tests_frenzy:
        return ": frenzy!" if passes else ": no frenzy"
    counts = f", counts as {successes}" if successes != draw.drawn else ""
    if draw.pull.need is None:
        return counts
    return f"{counts}: {'passes' if passes else 'fails'}"
