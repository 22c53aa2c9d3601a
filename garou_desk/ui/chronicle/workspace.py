"""The Chronicle workspace: everything that happened, with its reasons."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from attrs import evolve
from PySide6.QtWidgets import QFileDialog, QLineEdit

from garou_desk.campaign import report
from garou_desk.campaign.chronicle import Line
from garou_desk.campaign.commands import game
from garou_desk.storage.atomic import write_atomically
from garou_desk.storage.places import file_stem, unused
from garou_desk.ui.settings.theme import px
from garou_desk.ui.shared import meters
from garou_desk.ui.shared.session import Session
from garou_desk.ui.shared.workspace import Command, Workspace, bind_keys
from garou_desk.ui.widgets.basics import Elided, button, column, label, literal, panel, row, text_line
from garou_desk.ui.widgets.overlays import Choice, Picker
from garou_desk.ui.widgets.rowlist import RowList
from garou_desk.ui.widgets.rowpaint import Columns
from garou_desk.ui.widgets.rows import Density, LazyRows, Row
from garou_desk.wording import explain, tell

# A time period, or 0 for all; and a fight in it, or nothing for all.
Place = tuple[int, str]
_WRITERS: dict[str, Callable[[list[report.Block]], str]] = {"html": report.as_html, "md": report.as_markdown}


class ChronicleWorkspace(Workspace):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.who = ""
        self.place: Place = (0, "")
        self.shown: Sequence[Line] = ()
        self._places: list[tuple[Place, str]] = []
        self._worded: dict[str, str] = {}
        self.search = QLineEdit(placeholderText="Search the chronicle", clearButtonEnabled=True)
        self.search.setAccessibleName("Search the chronicle")
        self.search.textChanged.connect(self._filter)
        self._who_button = button("", self._choose_who, hint="Show one character's lines")
        self.outline = RowList("Time periods and fights", Density.LINE)
        self.outline.moved.connect(self._go)
        self.lines = RowList("The chronicle", Density.TWO_LINES, Columns(lead=40, figure=96))
        self.lines.moved.connect(self._explain)
        self._full = label(role="muted", wrap=True)
        self._count = Elided(role="muted")
        self.note = text_line("Add a note, then Enter")
        self.note.setAccessibleName("New note")
        self.note.returnPressed.connect(self._add_note)
        outline = panel(label("Time periods and fights", "heading"), (self.outline, 1), margin=10)
        outline.setFixedWidth(px(280))
        export = button("After-game report…", self.choose_report, "primary")
        main = column(
            row((self.search, 1), self._who_button, self._count),
            (panel((self.lines, 1), self._full, margin=10), 1),
            row((self.note, 1), button("Add note", self._add_note), export),
        )
        self.setLayout(row(outline, (main, 1), gap=10))
        self.setFocusProxy(self.search)
        bind_keys(self, self.commands())

    def commands(self) -> list[Command]:
        return [
            Command("Search the chronicle", self.search.setFocus, "Ctrl+F"),
            Command("Show one character's lines…", self._choose_who, "Ctrl+G"),
            Command("Write a note", self.note.setFocus, "Ctrl+M"),
            Command("Export the after-game report…", self.choose_report, "Ctrl+R"),
        ]

    def reveal(self, key: str) -> None:
        if key == "report":
            self.choose_report()
        else:
            self._show_who(key)

    def refresh(self) -> None:
        fights: dict[int, dict[str, str]] = {}
        for line in self.session.campaign.chronicle:
            fights.setdefault(line.period, {})[line.fight] = line.fight_name
        self._places = [((0, ""), "Everything")]
        for period, names in sorted(fights.items(), reverse=True):
            self._places.append(((period, ""), f"Time period {period}"))
            self._places += [((period, key), f"     {name}") for key, name in reversed(names.items()) if key]
        places = [place for place, _ in self._places]
        self.place = self.place if self.place in places else places[0]
        self.outline.show_rows(LazyRows(range(len(places)), lambda i: Row(key=str(i), title=self._places[i][1])))
        self.outline.select_at(places.index(self.place))
        self._filter()

    def choose_report(self) -> None:
        choices = [
            Choice(f"{whose} report, as {kind}", partial(self._export, for_players, suffix), detail)
            for whose, for_players, detail in (
                ("Storyteller's", False, "with reasons, rulings and notes"),
                ("Players'", True, "no points, notes or hidden foes"),
            )
            for suffix, kind in (("html", "HTML"), ("md", "Markdown"))
        ]
        Picker(self, "The after-game report", choices, width=600)

    def _filter(self) -> None:
        campaign = self.session.campaign
        (period, fight), words = self.place, self.search.text().casefold().split()
        lines: Sequence[Line] = campaign.chronicle[::-1]
        if period:
            lines = [line for line in lines if line.period == period and fight in ("", line.fight)]
        if self.who:
            lines = [line for line in lines if self.who in line.who]
        for word in words:
            lines = [line for line in lines if word in self._searchable(line)]
        self.shown = lines
        self.lines.empty = (
            "Nothing matches. Clear the search, or show everyone."
            if campaign.chronicle
            else "Nothing has happened yet. Each blow, Pull and ruling in Play is written here."
        )
        self.lines.show_rows(LazyRows(lines, self._row))
        self._who_button.setText(literal(f"{campaign.name(self.who)[:24] if self.who else 'Everyone'}  ▾"))
        self._count.setText(f"{len(lines):,} lines, newest first")
        self._explain()

    def _searchable(self, line: Line) -> str:
        """Worded once, since each key press searches every line."""
        if (words := self._worded.get(line.id)) is None:
            words = f"{tell(line.fact)} {explain(line.reasons)} {line.kind} {line.rules}".casefold()
            self._worded[line.id] = words
        return words

    def _row(self, line: Line) -> Row:
        when = meters.clock(line.time) + (f" · r{line.round}" if line.round and not self.place[1] else "")
        return evolve(meters.line_row(self.session, line), caption=when)

    def _explain(self) -> None:
        """The selected line in full, since a row may cut it short."""
        index = self.lines.currentIndex().row()
        line = self.shown[index] if 0 <= index < len(self.shown) else None
        said = (line.fight_name, tell(line.fact), explain(line.reasons)) if line else ()
        self._full.setText(meters.DOT.join(filter(None, said))[:1500])
        self._full.setVisible(line is not None)

    def _go(self, index: str) -> None:
        self.place = self._places[int(index)][0]
        self._filter()

    def _choose_who(self) -> None:
        everyone = sorted(self.session.campaign.characters.values(), key=lambda each: each.name.casefold())
        choices = [Choice(each.name, partial(self._show_who, each.id), each.player) for each in everyone]
        Picker(self, "Show the lines about", [Choice("Everyone", partial(self._show_who, "")), *choices])

    def _show_who(self, who: str) -> None:
        self.who = who
        self._filter()

    def _add_note(self) -> None:
        if self.session.do(game.add_note, self.note.text(), [self.who], self.place[1]):
            self.note.clear()
            self.search.clear()
            self.lines.scrollToTop()

    def _export(self, for_players: bool, suffix: str) -> None:
        campaign = self.session.campaign
        name = f"{file_stem(campaign.settings.name)} - {'players' if for_players else 'Storyteller'}.{suffix}"
        chosen, _ = QFileDialog.getSaveFileName(self, "Save the report", str(Path.home() / name), f"*.{suffix}")
        if not chosen:
            return
        # The chooser has asked about replacing the name as typed, and about no other.
        path = Path(chosen) if chosen.casefold().endswith(f".{suffix}") else unused(Path(f"{chosen}.{suffix}"))
        try:
            write_atomically(path, _WRITERS[suffix](report.report(campaign, for_players)).encode())
        except OSError as error:
            self.session.refuse(
                f"{path} could not be written: {error.strerror}. The campaign is safe. Try another folder."
            )
        else:
            self.session.say(f"Saved {path}")
