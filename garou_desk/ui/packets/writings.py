"""The view in which shared sections and handouts are written, and given to their holders."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from garou_desk.campaign import audiences
from garou_desk.campaign.commands import writings
from garou_desk.campaign.writings import Audience, Writing
from garou_desk.printing.page_faces import handout_face, sheet_face
from garou_desk.rules.errors import Refusal
from garou_desk.rules.spelling import in_order
from garou_desk.ui.packets.audience import AudienceTicks, audience_words
from garou_desk.ui.packets.growing import growing_field
from garou_desk.ui.packets.pages import PagesPreview
from garou_desk.ui.settings.keys import Key
from garou_desk.ui.settings.theme import px
from garou_desk.ui.shared.picture_field import PictureField
from garou_desk.ui.shared.session import Session
from garou_desk.ui.shared.workspace import undo_keys
from garou_desk.ui.widgets.basics import ENTER_KEYS, Elided, button, column, finish_typing, holder, label, row
from garou_desk.ui.widgets.fields import ChoiceField, TextField
from garou_desk.ui.widgets.keyboard import deletes
from garou_desk.ui.widgets.overlays import Overlay
from garou_desk.ui.widgets.rowlist import RowList
from garou_desk.ui.widgets.rows import Density, Row
from garou_desk.ui.widgets.unsaved import Origin, UnsavedTexts
from garou_desk.wording import tell

_WIDTH = 1320
_KINDS = {False: "Shared section", True: "Handout"}
_NOTHING_YET = (
    "A shared section is written once, and prints on the sheet of everyone in a pack, a tribe or any group.\n\n"
    "A handout is a page of its own, such as a letter or a map, in the packets that you choose.\n\n"
    "Choose New shared section or New handout.\n\n"
    "What is on one character's sheet alone, such as her history, is written in Cast, under Story."
)
_NO_SHEETS = "⚠ Packets have no character sheets yet, so this does not print. Turn them on in Print."


class WritingsView(Overlay):
    """Nothing in it opens a pick list, which would close it."""

    def __init__(self, source: QWidget, session: Session, key: str = "", who: str = "") -> None:
        self.session, self.key, self._who = session, key, who
        # Nobody, or only she from whose page this was opened, so that no secret goes out by oversight.
        self._first_audience = Audience(who=(who,) if who else ())
        self.list = RowList("Handouts and shared sections", Density.TWO_LINES, empty="None yet.")
        self.heading = TextField("Heading", commit=lambda heading: self._edit(heading=heading))
        self.kind = ChoiceField("Prints as", _KINDS.items(), False, lambda handout: self._edit(handout=handout))
        self.kind.box.setMinimumContentsLength(12)
        self.text = growing_field(session, "Text", lambda text: self._edit(text=text))
        self.picture = PictureField(session, "Picture", lambda picture: self._edit(picture=picture), whole=True)
        self.audience = AudienceTicks()
        self.copy = ChoiceField("As printed for", [], who, self._show_copy)
        self.preview = PagesPreview(session, "Tick who gets it, to see it on her sheet.")
        self._off = label(_NO_SHEETS, "warning", wrap=True)
        self._said = Elided(role="muted")
        self._remove = button("Delete", self._delete, "quiet")
        self._first = button("New shared section", partial(self._new, False))
        self._instead = label(_NOTHING_YET, "muted", wrap=True)
        self._instead.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.list.setFixedWidth(px(230))
        self.audience.setFixedWidth(px(220))
        top = row((self.heading, 1), self.kind)
        top.setAlignment(self.kind, Qt.AlignmentFlag.AlignTop)
        editor = column(top, (self.text, 1), self.picture, self._off, gap=6)
        copy = column(self.copy, (self.preview, 1), gap=6)
        self._chosen = holder(row((editor, 11), self.audience, (copy, 10), gap=14))
        body = row(self.list, (self._chosen, 1), (self._instead, 1), gap=14)
        new_handout = button("New handout", partial(self._new, True))
        foot = row(self._first, new_handout, self._remove, (self._said, 1), button("Done", self.dismiss, "primary"))
        super().__init__(source, "Handouts and shared sections", (body, 1), foot, width=_WIDTH)
        self._share_unsaved_texts()
        self._fit()
        self.claim_keys()
        session.said.connect(self._said.setText)
        session.refused.connect(self._show_refusal)
        self.list.moved.connect(self._choose)
        self.audience.changed.connect(lambda audience: self._edit(audience=audience))
        session.changed.connect(self._refresh)
        self._refresh()
        (self.list if self.key else self._first).setFocus()

    def dismiss(self) -> None:
        finish_typing(self)
        super().dismiss()

    def own_keys(self) -> dict[Key, Callable[[], object]]:
        """Undoing a paste that was too long is left to its field."""
        if any(field.is_unsaved and field.hasFocus() for field in (self.heading, self.text)):
            return {}
        return undo_keys(self.session, writings.is_of_writings)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_PageUp, Qt.Key.Key_PageDown):
            self.preview.pager.turn(-1 if event.key() == Qt.Key.Key_PageUp else 1)
        elif deletes(event) and self.list.hasFocus():
            self._delete()
        elif event.key() in (*ENTER_KEYS, Qt.Key.Key_Down) and self.audience.search.hasFocus():
            self.audience.tree.setFocus()
        elif event.key() in ENTER_KEYS and self.key and (self.list.hasFocus() or self.heading.line.hasFocus()):
            self.text.setFocus()
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _show_refusal(self, refusal: Refusal) -> None:
        """The window's notice is behind this view."""
        self._said.setText(f"⚠ {tell(refusal.fact)}")

    def _fit(self) -> None:
        self.card.setFixedSize(min(px(_WIDTH), self.width() - 24), min(px(980), self.height() - 24))

    def _share_unsaved_texts(self) -> None:
        """An overlay is outside the shell, where the fields would look for these."""
        kept, here = self.window().findChild(UnsavedTexts), UnsavedTexts(self)
        if kept:
            here.held = kept.held
            here.changed.connect(kept.changed)

    def _refresh(self) -> None:
        if self.isHidden():
            return
        campaign = self.session.campaign
        listed = sorted(campaign.writings.values(), key=lambda each: (each.handout, in_order(each.heading), each.id))
        if self.key not in campaign.writings:
            place = max(0, min(self.list.currentIndex().row(), len(listed) - 1))
            self.key = listed[place].id if listed else ""
        self.list.show_rows([self._row(each) for each in listed])
        self.list.select(self.key)
        self._said.setText("")
        if not self.key:
            self._first.setFocus()
        self._chosen.setVisible(bool(self.key))
        self._remove.setVisible(bool(self.key))
        self._instead.setVisible(not self.key)
        if self.key:
            self._show(campaign.writings[self.key])

    def _row(self, writing: Writing) -> Row:
        campaign, kind = self.session.campaign, "Handout" if writing.handout else "Section"
        detail = f"{kind} for {audience_words(campaign, writing.audience)}"
        if empty := audiences.empty_groups(campaign, writing.audience):
            detail = f"⚠ Nobody is in “{empty[0][1]}”"
        return Row(key=writing.id, title=writing.heading, detail=detail, hint=f"{writing.heading}\n{detail}")

    def _show(self, writing: Writing) -> None:
        campaign = self.session.campaign
        self.heading.show_part(Origin(writing.id, "heading"), writing.heading)
        self.text.show_part(Origin(writing.id, "text"), writing.text)
        self.kind.show_value(writing.handout)
        self.picture.show_picture(writing.picture)
        self.picture.setVisible(writing.handout)
        self._off.setVisible(not (writing.handout or campaign.settings.packet.sheets))
        self.audience.show_audience(campaign, writing.audience)
        holders = {each.id: each.name for each in audiences.holders(campaign, writing.audience)}
        who = self._who if self._who in holders else next(iter(holders), "")
        self.copy.set_choices(holders.items() or [("", "Nobody yet")])
        self.copy.reset(who)
        if writing.handout:
            self.preview.show_face(handout_face(campaign, writing.id, who))
        else:
            self.preview.show_face(sheet_face(campaign, who) if who else None, writing.heading)

    def _choose(self, key: str) -> None:
        finish_typing(self)
        self.key = key
        self._refresh()

    def _show_copy(self, who: str) -> None:
        self._who = who
        self._refresh()

    def _edit(self, **changes: Any) -> bool:
        there = self.key in self.session.campaign.writings
        return there and self.session.attempt(writings.edit_writing, self.key, **changes)

    def _new(self, handout: bool) -> None:
        heading = "New handout" if handout else "New section"
        self.key = self.session.desk.do(writings.add_writing, heading, handout, self._first_audience)
        self._refresh()
        self.heading.setFocus(Qt.FocusReason.TabFocusReason)

    def _delete(self) -> None:
        if self.key and (self.text.is_unsaved or self.heading.is_unsaved):
            self._said.setText("⚠ It has text that is not saved. Shorten that, or cut it all out, first.")
        elif writing := self.session.campaign.writings.get(self.key):
            self.session.do(writings.delete_writing, self.key)
            self._said.setText(f"Deleted “{writing.heading}”. Ctrl+Z undoes it.")
