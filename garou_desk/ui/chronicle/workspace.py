"""The Chronicle workspace: everything that happened, with its reasons."""

from collections.abc import Sequence
from functools import partial

from attrs import evolve

from garou_desk.campaign import notebook
from garou_desk.campaign.chronicle import Entry, Line
from garou_desk.campaign.commands import game as game_commands
from garou_desk.campaign.commands import notes
from garou_desk.campaign.games import Note
from garou_desk.campaign.mentions import Mentions
from garou_desk.campaign.merging.laptops import laptop_of
from garou_desk.campaign.names import Names, nearest_first, present_first
from garou_desk.campaign.namesakes import player_beside
from garou_desk.lab.work import no_progress
from garou_desk.rules.limits import MAX_TEXT
from garou_desk.ui.chronicle import reports
from garou_desk.ui.chronicle.outline import Place, goes_by_games
from garou_desk.ui.chronicle.reader import Found, Reader
from garou_desk.ui.notes.actions import NoteActions
from garou_desk.ui.settings.keys import Key
from garou_desk.ui.settings.theme import px
from garou_desk.ui.shared import jottings, meters
from garou_desk.ui.shared.runner import Runner
from garou_desk.ui.shared.runner_bar import RunnerBar
from garou_desk.ui.shared.session import Session
from garou_desk.ui.shared.ticks import people
from garou_desk.ui.shared.workspace import Command, Workspace, bind_keys
from garou_desk.ui.widgets.basics import Elided, button, column, label, literal, panel, row
from garou_desk.ui.widgets.overlays import Choice, Picker
from garou_desk.ui.widgets.rowlist import RowList
from garou_desk.ui.widgets.rowpaint import Columns
from garou_desk.ui.widgets.rows import Density, LazyRows, Row
from garou_desk.ui.widgets.yielding import YieldingLine
from garou_desk.wording import explain, tell

_READ_AT_ONCE = 500


class ChronicleWorkspace(Workspace):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.who = ""
        self._at_hand = session.campaign.settings.game
        self.place = Place(self._at_hand)
        self.shown: Sequence[Line] = ()
        self._last_period = 0
        self._reader, self._runner = Reader(), Runner(self)
        self._mentions: Mentions | None = None
        self._places: list[Place] = []
        self.search = YieldingLine(placeholderText="Search the chronicle", clearButtonEnabled=True)
        self.search.setAccessibleName("Search the chronicle")
        self.search.textChanged.connect(self._filter)
        self._who_button = button("", self._choose_who, hint="Show one character's lines")
        self.outline = RowList("Time periods and fights", Density.LINE)
        self.outline.moved.connect(self._go)
        self.lines = RowList("The chronicle", Density.TWO_LINES, Columns(lead=40, figure=96))
        self.lines.moved.connect(self._explain)
        self._full = label(role="muted", wrap=True)
        self._withhold = button(
            "", self._toggle_withheld, "link", "Whether their report and their pages have it (Ctrl+L)"
        )
        self._count = Elided(role="muted")
        self._selected = NoteActions(session, self.lines)
        half_typed = jottings.waiting(session).get(jottings.CHRONICLE_LINE, jottings.Jotting())
        self.note = YieldingLine(placeholderText="Add a note, then Enter", maxLength=2**31 - 1)
        self.note.setText(half_typed.text)
        self.note.textChanged.connect(self._jot)
        self._about = Elided(role="muted")
        self.note.setAccessibleName("New note")
        self.note.returnPressed.connect(self._add_note)
        self._heading = label(role="heading")
        outline = panel(self._heading, (self.outline, 1), margin=10)
        outline.setFixedWidth(px(280))
        export = button("After-game report…", self.choose_report, "primary")
        main = column(
            row((self.search, 1), self._who_button, self._count, RunnerBar(self._runner, "Reading")),
            (panel((self.lines, 1), row((self._full, 1), self._withhold), self._selected, margin=10), 1),
            self._about,
            row((self.note, 1), button("Add note", self._add_note), export),
        )
        self.setLayout(row(outline, (main, 1), gap=10))
        self.setFocusProxy(self.search)
        bind_keys(self, self.commands())

    def commands(self) -> list[Command]:
        return [
            Command.of(Key.SEARCH_CHRONICLE, self.search.setFocus),
            Command.of(Key.HER_LINES, self._choose_who),
            Command.of(Key.NOTE_HERE, self.note.setFocus),
            Command.of(Key.REPORT, self.choose_report),
            Command.of(Key.WITHHOLD, self._toggle_withheld),
            *self._selected.commands(),
        ]

    def reveal(self, key: str) -> None:
        if key == "report":
            self.choose_report()
        else:
            self._show_who(key)

    def refresh(self) -> None:
        campaign = self.session.campaign
        if self._at_hand != campaign.settings.game:
            self._at_hand = campaign.settings.game
            self.place = Place(self._at_hand)
        self._mentions = None
        self._heading.setText("Games and their fights" if goes_by_games(campaign) else "Time periods and fights")
        self._filter()
        self._show_about()

    def choose_report(self) -> None:
        reports.choose_report(self, self.session, self.place.game or self._at_hand)

    def _filter(self) -> None:
        """A short chronicle is shown at once, so that the list never lags behind her keys."""
        campaign = self.session.campaign
        work = partial(self._reader.find, campaign, self.place, self.who, self.search.text())
        self._who_button.setText(literal(f"{campaign.name(self.who)[:24] if self.who else 'Everyone'}  ▾"))
        if len(campaign.chronicle) <= _READ_AT_ONCE and not self._runner.busy:
            self._show(work(no_progress))
        else:
            self._count.setText("Reading…")
            self._runner.run(work, self._show)

    def _show(self, found: Found) -> None:
        lines, self.place, self._places = found.lines, found.place, list(found.titles)
        self.outline.show_rows(LazyRows(list(enumerate(found.titles.values())), _place_row))
        self.outline.select_at(self._places.index(self.place))
        selected, self.shown = self._selected.note, lines
        self.lines.empty = self._why_empty(found)
        self.lines.show_rows(LazyRows(lines, self._row))
        if selected:
            # The keys that edit and delete must not come to mean another line.
            self.lines.select_at(next((i for i, line in enumerate(lines) if line.id == selected.id), -1))
        self._last_period = found.last_period
        self._count.setText("1 line" if len(lines) == 1 else f"{len(lines):,} lines, newest first")
        self._explain()

    def _why_empty(self, found: Found) -> str:
        if not found.last_period:
            return "Nothing has happened yet. Each blow, Pull and ruling in Play is written here."
        if self.place.game and self._at_hand > 1:
            return "Nothing matches here. Choose Every game, clear the search, or show everyone."
        return "Nothing matches. Clear the search, or show everyone."

    def _row(self, line: Line) -> Row:
        when = meters.clock(line.time) + (f" · r{line.round}" if line.round and not self.place.fight else "")
        if not self.place.game:
            when = f"Game {line.game} · {meters.clock(line.time)}"
        made = evolve(meters.line_row(self.session, line), caption=when)
        asides = [laptop_of(self.session.campaign, line.by), "kept from the players" * line.withheld]
        if note := self.session.campaign.notes.get(line.id):
            text = " ".join(note.text[:400].split())
            made = evolve(made, lead="★" if note.pinned else "", lead_tone="accent", title=text)
            asides = [asides[0], "note"]
        return evolve(made, aside=meters.DOT.join(filter(None, asides)))

    def _explain(self) -> None:
        """The selected line in full, since a row may cut it short."""
        line = self._line()
        said = (line.fight_name, tell(line.fact), explain(line.reasons)) if line else ()
        self._full.setText(meters.DOT.join(filter(None, said))[:1500])
        self._full.setVisible(line is not None)
        self._withhold.setVisible(line is not None and line.public)
        self._withhold.setText("Let the players read it" if line and line.withheld else "Keep from the players")
        self._selected.show_note(self._note_of(line) if line and line.kind is Entry.NOTE else None)

    def _line(self) -> Line | None:
        index = self.lines.currentIndex().row()
        return self.shown[index] if 0 <= index < len(self.shown) else None

    def _toggle_withheld(self) -> None:
        if (line := self._line()) and line.public:
            self.session.do(game_commands.withhold, line, not line.withheld)

    def _note_of(self, line: Line) -> Note:
        return self.session.campaign.notes.get(line.id) or notebook.as_note(line)

    def _go(self, index: str) -> None:
        if (place := self._places[int(index)]) != self.place:
            self.place, self._mentions = place, None
            self._filter()

    def _choose_who(self) -> None:
        place, everyone = present_first(self.session.campaign), people(self.session.campaign)
        choices = [
            Choice(
                self.session.campaign.name(each.id),
                partial(self._show_who, each.id),
                player_beside(each, self.session.campaign.name(each.id)),
                place=place(each),
            )
            for each in everyone
        ]
        Picker(self, "Show the lines about", [Choice("Everyone", partial(self._show_who, "")), *choices])

    def _show_who(self, who: str) -> None:
        self.who = who
        self._filter()

    def _jot(self, text: str) -> None:
        jottings.keep(self.session, jottings.CHRONICLE_LINE, jottings.Jotting(text) if text.strip() else None)
        self._show_about()

    def _named(self) -> tuple[str, ...]:
        """Those whom the note that is being typed would be about."""
        campaign = self.session.campaign
        self._mentions = self._mentions or Mentions(Names(campaign, nearest_first(campaign, self.place.fight)))
        named = dict.fromkeys((self.who, *self._mentions.in_text(self.note.text()[:MAX_TEXT])))
        return tuple(who for who in named if who in campaign.characters)

    def _show_about(self) -> None:
        named = self._named() if self.note.text() else ()
        self._about.setText(f"About {', '.join(map(self.session.campaign.name, named))}")
        self._about.setVisible(bool(named))

    def _add_note(self) -> None:
        """It belongs to what is on show, or to the latest part of that."""
        game, period = self.place.game or self._at_hand, self.session.campaign.settings.period
        if game != self._at_hand:
            period = self._last_period or 1
        place = {"game": game, "period": self.place.period or period, "fight": self.place.fight}
        if self.session.do(notes.add_note, self.note.text(), about=self._named(), **place):
            self.note.clear()
            self.search.clear()
            self.lines.scrollToTop()


def _place_row(numbered: tuple[int, str]) -> Row:
    return Row(key=str(numbered[0]), title=numbered[1])
