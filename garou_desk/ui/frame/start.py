"""The first page: the sample, a new campaign, or a file."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QLabel, QWidget

from garou_desk.campaign.state import Campaign
from garou_desk.rules.errors import Refusal
from garou_desk.storage import library, places
from garou_desk.storage.errors import cause
from garou_desk.storage.store import create_campaign
from garou_desk.ui.saving import choosers, dialogs
from garou_desk.ui.settings import theme
from garou_desk.ui.settings.keys import Key
from garou_desk.ui.shared.systems import systems_field
from garou_desk.ui.shared.workspace import shortcut
from garou_desk.ui.widgets.basics import breakable, button, clear, column, holder, label, panel, row, scrolling
from garou_desk.ui.widgets.fields import TextField
from garou_desk.wording import tell

_OPTION_WIDTH = 290
_ONE_FILE = "From any folder or stick. Or drop a packed campaign here."


class StartPage(QWidget):
    # Each gives the Path of the campaign to open. A new one starts at its first step, in this workspace.
    chosen = Signal(object)
    created = Signal(object, str)

    def __init__(self, recent: Sequence[Path] = ()) -> None:
        super().__init__()
        self.sample = button("Open the sample  ↵", lambda: self._create(library.sample()), "primary")
        self.name = TextField("Name", "New campaign")
        self.systems = systems_field("Rules")
        self.create_button = button("Create", self._new)
        self.name.line.returnPressed.connect(self._new)
        self.open_button = button("Choose a file…", self._open)
        self.problem = dialogs.message()
        # Recovery offers go in this row, beside the problem that calls for them.
        self.remedies = row()
        self._alert = panel(self.problem, self.remedies, role="alert")
        self._alert.setFixedWidth(3 * theme.px(_OPTION_WIDTH) + 2 * theme.px(12))
        self._alert.hide()
        mark = QLabel()
        mark.setPixmap(theme.picture("app", theme.px(72)))
        tagline = label("For live-action Werewolf. It works offline.", "muted")
        words = column(label("Garou Desk", "display"), tagline, gap=0)
        links = [self._recent_list(recent)] if recent else []
        options = row(
            self._option("Try the sample", "Two packs, a poisoned weir and eight fights, ready to play.", self.sample),
            self._option("Start a campaign", "", self.name, self.systems, self.create_button),
            self._option("Open a campaign", "" if links else _ONE_FILE, *links, self.open_button),
            gap=12,
        )
        page = column(None, row(mark, words, None, gap=16), self._alert, options, None, gap=20)
        self.setLayout(column(scrolling(row(None, page, None, margin=20))))
        self.setFocusProxy(self.sample)
        shortcut(Key.OPEN.spelt, self, self._open)
        shortcut(Key.QUIT.spelt, self, lambda: self.window().close())

    def complain(self, problem: str, remedy: dialogs.Answer | None = None) -> None:
        """A remedy takes over from the sample as the one prominent button."""
        self.problem.setText(breakable(problem))
        clear(self.remedies)
        self._alert.show()
        self.sample.setText("Open the sample" if remedy else "Open the sample  ↵")
        self.sample.setProperty("role", "" if remedy else "primary")
        self.sample.style().polish(self.sample)
        if remedy:
            offer = button(f"{remedy[0]}  ↵", remedy[1], "primary")
            self.remedies.addStretch(1)
            self.remedies.addWidget(offer)
            offer.setFocus()

    def _recent_list(self, recent: Sequence[Path]) -> QWidget:
        links = []
        for path in recent:
            name = self.fontMetrics().elidedText(path.stem, Qt.TextElideMode.ElideMiddle, theme.px(_OPTION_WIDTH - 70))
            links.append(row(button(name, partial(self.chosen.emit, path), "link", str(path)), None))
        return holder(column(*links, gap=0))

    def _option(self, title: str, text: str, *parts: QWidget) -> QWidget:
        said = [label(text, "muted", wrap=True)] if text else []
        made = panel(label(title, "title"), *said, *parts[:-1], None, parts[-1], margin=20, gap=10)
        made.setFixedWidth(theme.px(_OPTION_WIDTH))
        return made

    def _new(self) -> None:
        try:
            self._create(library.new_campaign(self.name.value(), self.systems.value()))
        except Refusal as refusal:
            self.name.complain(tell(refusal.fact))

    def _create(self, campaign: Campaign) -> None:
        try:
            path = places.unused_campaign_path(campaign.settings.name)
            create_campaign(path, campaign)
        except Refusal as refusal:
            self.complain(tell(refusal.fact))
        except OSError as error:
            self.complain(f"No campaign can be made in {places.home()}: {cause(error)}.")
        else:
            self.created.emit(path, "play" if campaign.characters else "cast")

    def _open(self) -> None:
        if path := choosers.ask_for_campaign(self):
            self.chosen.emit(path)
