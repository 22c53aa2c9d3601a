"""A folder of pictures, matched by name to characters and cards."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from garou_desk.campaign.commands.pictures import picture_of, set_pictures
from garou_desk.campaign.looks import Picture
from garou_desk.campaign.picture_names import Match, Outcome, match
from garou_desk.printing.job import Steps
from garou_desk.rules.errors import Malformed, Refusal
from garou_desk.rules.facts import Fact
from garou_desk.rules.spelling import in_order
from garou_desk.storage.errors import cause
from garou_desk.storage.pictures import PictureFolder, used_by
from garou_desk.ui.settings.theme import px
from garou_desk.ui.shared import large_changes, picture_intake
from garou_desk.ui.shared.album import album_of
from garou_desk.ui.shared.dropped import is_picture
from garou_desk.ui.shared.runner import Runner
from garou_desk.ui.shared.runner_bar import RunnerBar
from garou_desk.ui.shared.session import Session
from garou_desk.ui.widgets.basics import button, label, row
from garou_desk.ui.widgets.overlays import Overlay
from garou_desk.ui.widgets.rowlist import RowList
from garou_desk.ui.widgets.rowpaint import Columns
from garou_desk.ui.widgets.rows import Density, Row, link
from garou_desk.wording import counted, tell

MOST_FILES = 5000
_MOST_NAMED = 3
_ADVICE = "Name each file after a character or a card, such as maren_ashgrove.jpg."


def choose_folder(source: QWidget, session: Session) -> None:
    title = "A folder of pictures, named after characters and cards"
    if chosen := QFileDialog.getExistingDirectory(source, title, picture_intake.first_folder(session)):
        session.preferences.remember(picture_intake.FOLDER, chosen)
        open_folder(source, session, Path(chosen))


def open_folder(source: QWidget, session: Session, folder: Path) -> None:
    try:
        files = [path for path in folder.iterdir() if not path.name.startswith(".")]
    except OSError as error:
        session.refuse(f"{folder} cannot be read: {cause(error)}.")
        return
    if len(files) > MOST_FILES:
        session.refuse(f"{folder} holds more than the limit of {MOST_FILES:,} files. Put the pictures in their own.")
    elif pictures := [path for path in files if is_picture(path)]:
        preview(source, session, pictures)
    else:
        session.refuse(f"There is no PNG, JPEG, WebP or SVG picture in {folder}. {_ADVICE}")


def preview(source: QWidget, session: Session, files: Sequence[Path]) -> None:
    """The campaign's own missing copies need no matching: they are known by their content."""
    own, used = session.store.pictures, used_by(session.campaign)
    lost = [path for path in files if path.name in used and own.read(path.name) is None]
    try:
        for path in lost:
            if content := PictureFolder(path.parent).read(path.name):
                own.keep(content, path.suffix)
    except Refusal as refusal:
        session.refuse(tell(refusal.fact))
        return
    if found := sum(own.read(path.name) is not None for path in lost):
        session.say(tell(Fact("pictures_found_again", count=found)))
        source.window().update()
    else:
        FolderPreview(source, session, files)


class FolderPreview(Overlay):
    """Nothing changes until all are taken in, and then it is one undo step."""

    def __init__(self, source: QWidget, session: Session, files: Sequence[Path]) -> None:
        self._session = session
        self._paths = {str(path): path for path in sorted(files, key=lambda path: in_order(path.name))}
        self._matches = sorted(match(session.campaign, list(self._paths)), key=lambda each: each.outcome.value)
        self._left_out: set[str] = set()
        self._taken: dict[str, Picture] = {}
        self._refusals: list[str] = []
        self._summary = label(wrap=True)
        self.list = RowList("The pictures", Density.COMPACT, Columns(lead=30, figure=110))
        self.list.reaches_chips = True
        self.list.setFixedHeight(
            min(px(Density.COMPACT.value) * len(files) + px(6), source.window().height() - px(260))
        )
        self._add = button("", self.accept, "primary")
        foot = row(button("Cancel", self.dismiss), self._add)
        super().__init__(source, "Add pictures", self._summary, self.list, foot, width=860)
        self._runner = Runner(self)
        self._runner.refused.connect(self._failed)
        foot.insertWidget(0, RunnerBar(self._runner, "Taking the pictures in", wide=True), 1)
        self._show()
        self.list.setFocus()

    def accept(self) -> None:
        if self._wanted() and not self._runner.busy:
            self._add.setEnabled(False)
            self.list.setEnabled(False)
            self.setFocus()
            self._runner.run(self._take_in(), lambda _: self._apply())

    def dismiss(self) -> None:
        self._runner.cancel()
        super().dismiss()

    def _wanted(self) -> list[Match]:
        return [each for each in self._matches if each.outcome is Outcome.MATCHED and each.file not in self._left_out]

    def _show(self) -> None:
        campaign, wanted = self._session.campaign, self._wanted()
        matched = sum(each.outcome is Outcome.MATCHED for each in self._matches)
        replacing = sum(picture_of(campaign, each.keys[0]) is not None for each in wanted)
        said = [f"Matched {matched:,} of {counted(len(self._matches), 'file')}."]
        said += [f"{counted(replacing, 'picture')} would be replaced."] if replacing else []
        said += [_ADVICE] if matched < len(self._matches) else []
        self._summary.setText(" ".join(said))
        self._add.setText(f"Add {counted(len(wanted), 'picture')}  ↵")
        self._add.setEnabled(bool(wanted))
        self.list.show_rows([self._row(each) for each in self._matches])

    def _row(self, found: Match) -> Row:
        campaign = self._session.campaign
        line = partial(Row, key=found.file, title=self._paths[found.file].name)
        names = " or ".join(campaign.name(key) for key in found.keys[:_MOST_NAMED])
        match found.outcome:
            case Outcome.NOBODY:
                return line(lead="–", detail="No character or card has this name", caption="No match", dim=True)
            case Outcome.SEVERAL:
                more = "…" if len(found.keys) > _MOST_NAMED else ""
                return line(lead="?", detail=f"It could be {names}{more}", caption="No match", dim=True)
            case Outcome.BEATEN:
                return line(lead="–", detail=f"Another file is used for {names}", caption="Not used", dim=True)
        (key,), toggle = found.keys, partial(self._toggle, found.file)
        whose = f"{names}, {campaign.cards[key].kind.lower()} card" if key in campaign.cards else names
        if found.file in self._left_out:
            return line(
                lead="–", detail=f"For {whose}", chips=(link("Put back", toggle),), caption="Left out", dim=True
            )
        line = partial(line, lead="✓", lead_tone="good", chips=(link("Leave out", toggle),))
        if (old := picture_of(campaign, key)) is None:
            return line(detail=f"For {whose}", caption="New")
        gone = "the missing " if album_of(self._session).size(old) is None else ""
        detail = f"For {whose}, in place of {gone}{old.name or 'picture'}"
        return line(detail=detail, caption="Replaces", alarm=True, tone="warning")

    def _toggle(self, file: str) -> None:
        self._left_out ^= {file}
        self._show()

    def _take_in(self) -> Steps:
        """A bad picture is passed over. A disk that cannot be written stops it all."""
        wanted = self._wanted()
        for done, each in enumerate(wanted, 1):
            (key,), path = each.keys, self._paths[each.file]
            try:
                present = picture_of(self._session.campaign, key)
                self._taken[key] = picture_intake.from_file(self._session, path, present)
            except Malformed as refusal:
                self._refusals.append(tell(refusal.fact))
            self._summary.setText(f"Taking in {done:,} of {len(wanted):,}. Cancel leaves the campaign as it is.")
            yield done / len(wanted)

    def _apply(self) -> None:
        session, taken = self._session, self._taken
        added = tell(Fact("pictures_added", count=len(taken)))
        more = len(self._refusals) - _MOST_NAMED
        rest = [f"{more:,} more could not be used."] if more > 0 else []
        tell_of = partial(
            session.refuse if self._refusals else session.say, "\n".join([added, *self._refusals[:_MOST_NAMED], *rest])
        )
        self.dismiss()
        if taken:
            large_changes.do(self, session, len(taken), lambda draft: set_pictures(draft, taken), lambda _: tell_of())
        else:
            tell_of()

    def _failed(self, reason: str) -> None:
        self.dismiss()
        self._session.refuse(f"{reason} The campaign is as it was.")
