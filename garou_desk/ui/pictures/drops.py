"""Pictures dropped or pasted on the window, outside any picture field."""

from PySide6.QtCore import QMimeData
from PySide6.QtWidgets import QWidget

from garou_desk.campaign.commands.pictures import picture_of, set_pictures
from garou_desk.rules.errors import Refusal
from garou_desk.rules.facts import Fact
from garou_desk.ui.pictures.folder import open_folder, preview
from garou_desk.ui.shared import picture_intake
from garou_desk.ui.shared.dropped import holds_a_picture, is_picture
from garou_desk.ui.shared.session import Session
from garou_desk.ui.widgets.basics import finish_typing
from garou_desk.wording import tell


def holds_pictures(mime: QMimeData) -> bool:
    """One, several, or a folder."""
    files = picture_intake.local_files(mime)
    if len(files) > 1:
        return all(is_picture(file) for file in files)
    return holds_a_picture(mime) or any(file.is_dir() for file in files)


def take(source: QWidget, session: Session, mime: QMimeData, subject: str) -> None:
    """One goes to ``subject``, the character or the card on show. Several are matched by name."""
    finish_typing(source)
    files, campaign = picture_intake.local_files(mime), session.campaign
    if len(files) == 1 and files[0].is_dir():
        open_folder(source, session, files[0])
    elif holds_a_picture(mime) and (subject in campaign.characters or subject in campaign.cards):
        try:
            picture = picture_intake.from_mime(session, mime, picture_of(campaign, subject))
        except Refusal as refusal:
            session.refuse(tell(refusal.fact))
            return
        if session.do(set_pictures, {subject: picture}):
            session.say(tell(Fact("picture_given", subject=campaign.named(subject), name=picture.name)))
    elif len(files) > 1:
        preview(source, session, files)
    else:
        session.refuse("Whose picture is that? Open a character in Cast or a card in Cards, and drop it there.")
