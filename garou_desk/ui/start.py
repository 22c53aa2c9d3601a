"""The first page: the sample, a new campaign, or a file."""

from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFileDialog, QLabel, QWidget

from garou_desk.campaign.state import Campaign
from garou_desk.rules.errors import Refusal
from garou_desk.rules.house import System
from garou_desk.storage import library, places
from garou_desk.storage.store import create_campaign
from garou_desk.ui import theme
from garou_desk.ui.widgets.basics import button, column, label, panel, row
from garou_desk.ui.widgets.fields import ChoiceField, TextField

SYSTEM_CHOICES = (
    (tuple(System), "Both"),
    ((System.CARDS,), "The card rules"),
    ((System.BEADS,), "The bead rules"),
)


def ask_for_campaign(parent: QWidget) -> Path | None:
    folder = str(places.campaigns_folder())
    chosen, _ = QFileDialog.getOpenFileName(parent, "Open a campaign", folder, "Campaigns (*.json);;All files (*)")
    return Path(chosen) if chosen else None


class StartPage(QWidget):
    # The Path of the campaign to open.
    chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.sample = button("Open the sample  ↵", lambda: self._create(library.sample()), "primary")
        self.name = TextField("Name", "New campaign")
        self.systems = ChoiceField[tuple[System, ...]]("Rules", SYSTEM_CHOICES, tuple(System))
        self.create_button = button("Create", self._new)
        self.name.line.returnPressed.connect(self._new)
        self.open_button = button("Choose a file…", self._open)
        self.problem = label(wrap=True)
        # Recovery offers go in this row, beside the problem that calls for them.
        self.remedies = row()
        self._alert = panel(self.problem, self.remedies, role="alert")
        self._alert.hide()
        mark = QLabel()
        mark.setPixmap(theme.picture("app", theme.px(72)))
        words = column(
            label("Garou Desk", "display"), label("For live-action Werewolf. It works offline.", "muted"), gap=0
        )
        options = row(
            self._option("Try the sample", "Two packs, a poisoned weir and six fights, ready to play.", self.sample),
            self._option("Start a campaign", "", self.name, self.systems, self.create_button),
            self._option("Open a campaign", "One file is the whole game, from any folder or stick.", self.open_button),
            gap=12,
        )
        page = column(None, row(mark, words, None, gap=16), options, self._alert, None, gap=24)
        self.setLayout(row(None, page, None, margin=20))
        self.setFocusProxy(self.sample)

    def complain(self, problem: str) -> None:
        self.problem.setText(problem)
        self.problem.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._alert.show()

    def _option(self, title: str, text: str, *parts: QWidget) -> QWidget:
        said = [label(text, "muted", wrap=True)] if text else []
        made = panel(label(title, "title"), *said, *parts[:-1], None, parts[-1], margin=20, gap=10)
        made.setFixedWidth(theme.px(290))
        return made

    def _new(self) -> None:
        try:
            self._create(library.new_campaign(self.name.value(), self.systems.value()))
        except Refusal as refusal:
            self.name.complain(str(refusal))

    def _create(self, campaign: Campaign) -> None:
        try:
            path = places.unused_campaign_path(campaign.settings.name)
            create_campaign(path, campaign)
        except (Refusal, OSError) as error:
            self.complain(str(error))
        else:
            self.chosen.emit(path)

    def _open(self) -> None:
        if path := ask_for_campaign(self):
            self.chosen.emit(path)
