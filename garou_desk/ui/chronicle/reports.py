"""Saving a game's report, or a character's page."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QLocale
from PySide6.QtWidgets import QFileDialog, QWidget

from garou_desk.campaign import secrets
from garou_desk.campaign.report.document import Document
from garou_desk.campaign.report.game import game_report
from garou_desk.campaign.report.pages import pages, players_characters
from garou_desk.printing.paper import Paper
from garou_desk.printing.report_files import check_target, rendering
from garou_desk.rules.errors import Refusal
from garou_desk.storage.atomic import write_atomically
from garou_desk.storage.places import file_stem, unused
from garou_desk.ui.shared.runner import Steps
from garou_desk.ui.shared.session import Session
from garou_desk.ui.shared.waiting import Waiting
from garou_desk.ui.widgets.fields import ChoiceField
from garou_desk.ui.widgets.overlays import Sheet
from garou_desk.wording import counted

_FORMATS = {".html": "HTML, for a browser", ".pdf": "PDF, for printing", ".md": "Markdown, for a wiki"}
_FORMAT, _FOLDER = "reports/format", "reports/folder"


def choose_report(source: QWidget, session: Session, game: int = 0, players: bool = False) -> Sheet:
    """Of the game with this number, or of the one at hand."""
    campaign = session.campaign
    latest = campaign.settings.game
    numbers = sorted({*range(1, latest + 1), game or latest}, reverse=True)
    games = [(number, campaign.game(number).title) for number in numbers]
    whose = [(False, "The Storyteller"), (True, "The players")]

    def save(number: int, for_players: bool, suffix: str) -> None:
        name = f"{file_stem(campaign.settings.name)} - game {number} - {'players' if for_players else 'Storyteller'}"
        if path := _choose_file(source, session, "Save the report", name, suffix):
            compose = partial(game_report, session.campaign, number, for_players)
            again = partial(choose_report, source, session, number, for_players)
            _save(source, session, path, compose, f"Saved {path}", again)

    return Sheet(
        source,
        "The after-game report",
        [ChoiceField("Game", games, game or latest), [ChoiceField("For", whose, players), _format_field(session)]],
        save,
        verb="Save…",
        note="The players get no points, notes, secrets or hidden foes.",
        width=500,
    )


def choose_page(source: QWidget, session: Session, who: str = "") -> Sheet | None:
    """Of this character or, to begin with, of every player's."""
    campaign = session.campaign
    everyone = [each.id for each in players_characters(campaign)]
    people = [
        (each.id, campaign.name(each.id)) for each in campaign.active_first() if not each.template or each.id == who
    ]
    if not people:
        session.refuse("There is nobody to make a page for. Add a character in Cast first.")
        return None
    choices = [("", f"Every player's character ({len(everyone)}), into a folder"), *people] if everyone else people

    def save(chosen: str, suffix: str) -> None:
        if chosen:
            _save_page(source, session, chosen, suffix)
        else:
            _save_pages(source, session, everyone, suffix)

    return Sheet(
        source,
        "A page to send to a player",
        [ChoiceField("Character", choices, who if who in dict(choices) else choices[0][0]), _format_field(session)],
        save,
        verb="Save…",
        note="It has her games, her ledger and the secrets that she knows, and nothing that her player may not know.",
        width=500,
    )


def _save_page(source: QWidget, session: Session, who: str, suffix: str) -> None:
    if path := _choose_file(source, session, "Save the page", _page_name(session, who), suffix):
        campaign = session.campaign
        hidden = ". She is hidden, so it leaves out what she did." if secrets.is_hidden(campaign, who) else ""
        _save(
            source,
            session,
            path,
            lambda: next(pages(campaign, [who])),
            f"Saved {path}{hidden}",
            partial(choose_page, source, session, who),
        )


def _save(
    source: QWidget,
    session: Session,
    path: Path,
    compose: Callable[[], Document],
    word: str,
    again: Callable[[], Sheet | None],
) -> None:
    """After a failure, ``again`` brings her choices back."""

    def refused(reason: str) -> None:
        if sheet := again():
            sheet.complain(reason)

    def write(document: Document) -> None:
        Waiting(source, title, _write(session, path, document), lambda _: session.say(word), refused)

    title = f"Writing {path.name[:80]}"
    Waiting(source, title, lambda _: compose(), write, refused)


def _save_pages(source: QWidget, session: Session, everyone: list[str], suffix: str) -> None:
    """No file in the folder is replaced."""
    folder = QFileDialog.getExistingDirectory(source, "A folder for the pages", str(_folder(session)))
    if not folder:
        return
    session.preferences.remember(_FOLDER, folder)
    session.preferences.remember(_FORMAT, suffix)

    campaign, title = session.campaign, "Saving the pages"
    saved = f"Saved {counted(len(everyone), 'page')} in {folder}"
    cancelled = partial(session.say, f"Cancelled. Any that were saved are in {folder}")

    def steps(documents: list[Document]) -> Steps:
        for done, (who, page) in enumerate(zip(everyone, documents, strict=True)):
            for share in _write(session, unused(Path(folder, _page_name(session, who) + suffix)), page):
                yield (done + share) / len(everyone)

    def write(documents: list[Document]) -> None:
        Waiting(source, title, steps(documents), lambda _: session.say(saved), session.refuse, cancelled)

    Waiting(source, title, lambda _: list(pages(campaign, everyone)), write, session.refuse, cancelled)


def _page_name(session: Session, who: str) -> str:
    """It names her player too, so that namesakes' pages are not sent to the wrong people."""
    character = session.campaign.characters[who]
    names = (file_stem(each)[:30].strip() for each in (character.name, character.player) if any(map(str.isalnum, each)))
    return " - ".join([*names, f"game {session.campaign.settings.game}"])


def _format_field(session: Session) -> ChoiceField[str]:
    last = session.preferences.recall(_FORMAT)
    return ChoiceField("Format", _FORMATS.items(), last if last in _FORMATS else ".html")


def _folder(session: Session) -> Path:
    remembered = session.preferences.recall(_FOLDER)
    return Path(remembered) if remembered and Path(remembered).is_dir() else session.store.path.parent


def _choose_file(source: QWidget, session: Session, title: str, name: str, suffix: str) -> Path | None:
    chosen, _ = QFileDialog.getSaveFileName(source, title, str(_folder(session) / f"{name}{suffix}"), f"*{suffix}")
    if not chosen:
        return None
    path = Path(chosen)
    session.preferences.remember(_FOLDER, str(path.parent))
    session.preferences.remember(_FORMAT, suffix)
    # The chooser has asked about replacing the name as typed, and about no other.
    return path if path.suffix.lower() in _FORMATS else unused(Path(f"{chosen}{suffix}"))


def _write(session: Session, path: Path, document: Document) -> Steps:
    try:
        check_target(path, session.store.path)
        content = yield from rendering(document, path.suffix, _paper(session))
        yield 1
        write_atomically(path, content)
    except OSError as error:
        raise Refusal(
            f"{path.name} could not be written: {error.strerror}. The campaign is safe. Try another folder."
        ) from error


def _paper(session: Session) -> Paper:
    """The one that the cards are printed on."""
    imperial = QLocale.system().measurementSystem() is QLocale.MeasurementSystem.ImperialUSSystem
    remembered = session.preferences.recall("print/paper")
    return next((paper for paper in Paper if paper == remembered), Paper.LETTER if imperial else Paper.A4)
