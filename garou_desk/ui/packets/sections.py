"""The tab of her page on which the sections of her printed sheet are written."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from garou_desk.campaign import texts
from garou_desk.campaign.commands import writings
from garou_desk.campaign.writings import Section
from garou_desk.printing.page_faces import sheet_face
from garou_desk.ui.packets.audience import audience_words
from garou_desk.ui.packets.entry import open_writings
from garou_desk.ui.packets.growing import growing_field
from garou_desk.ui.packets.pages import LargePages, PagesPreview
from garou_desk.ui.settings.keys import Key
from garou_desk.ui.settings.theme import px
from garou_desk.ui.shared.session import Session
from garou_desk.ui.widgets.basics import ENTER_KEYS, button, column, finish_typing, holder, label, row
from garou_desk.ui.widgets.fields import TextField
from garou_desk.ui.widgets.keyboard import action_for, deletes
from garou_desk.ui.widgets.overlays import Choice, Picker
from garou_desk.ui.widgets.rowlist import RowList
from garou_desk.ui.widgets.rows import Density, Row
from garou_desk.ui.widgets.unsaved import Origin, UnsavedTexts
from garou_desk.wording import counted

SUGGESTED = ("History", "Goals", "Who you know", "Costume")
_NOTHING_YET = "Write her history, her goals or her costume here, and they print on her character sheet."
_NO_SHEETS = "⚠ Packets have no character sheets yet. Turn them on in Print."
_MOST_ROWS = 6


class HerSections(QWidget):
    """The list has her own sections, and after them the shared ones and the handouts that she gets."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session, self.who = session, ""
        self._place = 0
        self.list = RowList("Her sections", Density.LINE)
        self.list.moved.connect(self._choose)
        self._add = button("Add a section…", self._offer)
        self._up = button("↑", partial(self._move, -1), "quiet", "Move it up (Ctrl+Up in the list)")
        self._down = button("↓", partial(self._move, 1), "quiet", "Move it down (Ctrl+Down in the list)")
        self._up.setAccessibleName("Move the section up")
        self._down.setAccessibleName("Move the section down")
        self._remove = button("Delete section", self._delete, "quiet")
        self.heading = TextField("Heading", commit=self._rename)
        self.text = growing_field(session, "Text", lambda text: self._edit(text=text))
        self._editor = holder(column(self.heading, (self.text, 1), gap=6))
        self._about = label(role="muted", wrap=True)
        self._open = button("Edit it…", self._open_shared)
        self._instead = holder(column(self._about, row(self._open, None), None))
        self._off = label(_NO_SHEETS, "warning", wrap=True)
        self.preview = PagesPreview(session)
        self.preview.view.setFixedSize(px(176), px(249))
        larger = button("See it larger", self._enlarge, "link")
        shared = button("Sheets and handouts…", self._open_shared, "link", "Write once for a pack, a tribe or anyone")
        side = holder(column(self.preview, larger, shared, self._off, None, gap=2))
        side.setFixedWidth(px(180))
        buttons = row(self._add, None, self._up, self._down, self._remove, gap=2)
        left = column(self.list, buttons, (self._editor, 1), (self._instead, 1), gap=6)
        self.setLayout(row((left, 1), side, gap=10))

    def show_for(self, who: str) -> None:
        campaign = self.session.campaign
        if who != self.who:
            finish_typing(self)
            self._place = 0
        self.who = who
        if (character := campaign.characters.get(who)) is None:
            return
        rows = [
            Row(key=f"own/{place}", title=each.heading, caption=counted(len(each.text.split()), "word"))
            for place, each in enumerate(character.sections)
        ]
        for handouts, kind in ((False, "shared"), (True, "handout")):
            given = texts.writings_for(campaign, character, handouts)
            rows += [Row(key=each.id, title=each.heading, caption=kind) for each in given]
        self._place = max(0, min(self._place, len(rows) - 1))
        self.list.show_rows(rows)
        self.list.setFixedHeight(px(Density.LINE.value) * min(_MOST_ROWS, len(rows)) + 2)
        self.list.select_at(self._place)
        self._keep_focus(bool(rows))
        self.list.setVisible(bool(rows))
        self.setFocusProxy(self.list if rows else self._add)
        self._show_chosen()
        self._off.setVisible(not campaign.settings.packet.sheets)
        self.preview.show_face(sheet_face(campaign, who), rows[self._place].title if rows else "")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.heading.line.hasFocus() and event.key() in ENTER_KEYS:
            self.text.setFocus()
        elif not self.list.hasFocus():
            event.ignore()
        elif step := action_for(event, {Key.SECTION_UP: -1, Key.SECTION_DOWN: 1}):
            self._move(step)
        elif deletes(event):
            self._delete()
        elif event.key() in ENTER_KEYS and self._section:
            self.text.setFocus()
        elif event.key() in ENTER_KEYS:
            self._open_shared()
        else:
            event.ignore()

    @property
    def _sections(self) -> tuple[Section, ...]:
        character = self.session.campaign.characters.get(self.who)
        return character.sections if character else ()

    @property
    def _section(self) -> Section | None:
        return self._sections[self._place] if self._place < len(self._sections) else None

    def _keep_focus(self, listed: bool) -> None:
        """What is about to be hidden must not pass the keyboard on to some other part of the window."""
        focus = self.window().focusWidget()
        going = self._editor.isAncestorOf(focus or self) or focus in (self._up, self._down, self._remove)
        if (going and not self._section) or (focus is self.list and not listed):
            (self.list if listed else self._add).setFocus()

    def _show_chosen(self) -> None:
        section, shared = self._section, self.session.campaign.writings.get(self.list.current)
        for each in (self._editor, self._up, self._down, self._remove):
            each.setVisible(section is not None)
        self._instead.setVisible(section is None)
        self._open.setVisible(shared is not None)
        if section:
            self.heading.show_value(section.heading)
            self.text.show_part(self._origin(section.heading), section.text)
        elif shared:
            kind = "A handout" if shared.handout else "A shared section"
            self._about.setText(f"{kind}, for {audience_words(self.session.campaign, shared.audience)}.")
        else:
            self._about.setText(_NOTHING_YET)

    def _origin(self, heading: str) -> Origin:
        """By its heading, which stays with it when it moves."""
        return Origin(self.who, f"section:{heading}")

    def _choose(self, _: str) -> None:
        place = self.list.currentIndex().row()
        finish_typing(self)
        self._place = place
        self.heading.complain("")
        self.show_for(self.who)

    def _edit(self, **changes: str) -> bool:
        return self._section is not None and self.session.attempt(
            writings.edit_section, self.who, self._place, **changes
        )

    def _rename(self, heading: str) -> bool:
        """Text that is too long to be saved follows its section."""
        held, origin = UnsavedTexts.above(self), self.text.origin
        done = self._edit(heading=heading)
        if done and held and origin and (unsaved := held.held.get(origin)):
            held.drop(origin)
            held.hold(self._origin(heading), unsaved)
            self._show_chosen()
        return done

    def _offer(self) -> None:
        others = Counter(each.heading for character in self.session.campaign.cast() for each in character.sections)
        taken, choices = {each.heading.casefold() for each in self._sections}, []
        for heading in (*SUGGESTED, *(heading for heading, _ in others.most_common())):
            if heading.casefold() not in taken:
                taken.add(heading.casefold())
                detail = f"on {counted(others[heading], 'other sheet')}" if others[heading] else ""
                choices.append(Choice(heading, partial(self._new, heading), detail))
        _HeadingPicker(self, choices, self._new)

    def _new(self, heading: str) -> None:
        """With no heading, she types one next."""
        if self.session.do(writings.add_section, self.who, heading or "New section"):
            self._place = len(self._sections) - 1
            self.show_for(self.who)
            (self.text if heading else self.heading).setFocus(Qt.FocusReason.TabFocusReason)

    def _move(self, by: int) -> None:
        place, to = self._place, self._place + by
        if self._section and 0 <= to < len(self._sections):
            self._place = to
            self.session.do(writings.move_section, self.who, place, to)

    def _delete(self) -> None:
        if self._section and self.text.is_unsaved:
            self.session.refuse("This section has text that is not saved. Shorten it, or cut it all out, first.")
        elif (section := self._section) and self.session.do(writings.delete_section, self.who, self._place):
            self.session.say(f"Deleted “{section.heading}”. Ctrl+Z undoes it.")

    def _open_shared(self) -> None:
        open_writings(self, self.session, self.list.current, self.who)

    def _enlarge(self) -> None:
        if face := self.preview.face:
            LargePages(self, self.session, face, self.list.rows[self._place].title if self.list.rows else "")


class _HeadingPicker(Picker):
    """Whatever is typed can be the heading."""

    def __init__(self, source: QWidget, choices: list[Choice], add: Callable[[str], object]) -> None:
        self._offered, self._add = choices, add
        super().__init__(source, "Add a section to her sheet", [*choices, self._own("")])
        self.search.setPlaceholderText("Choose one, or type a heading of your own")

    def _own(self, typed: str) -> Choice:
        return Choice(typed or "Another heading…", partial(self._add, typed), "a new heading" if typed else "")

    def _narrow(self) -> None:
        typed = self.search.text().strip()
        known = any(each.label.casefold() == typed.casefold() for each in self._offered)
        self._choices = self._offered if known else [*self._offered, self._own(typed)]
        super()._narrow()
