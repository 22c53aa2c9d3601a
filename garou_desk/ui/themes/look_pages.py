"""A list beside one look: of the kinds of card, of packs and tribes, and of single cards."""

from collections.abc import Sequence

from PySide6.QtWidgets import QLineEdit

from garou_desk.campaign.appearance import CHARACTER, KINDS
from garou_desk.campaign.commands.looks import set_card_look, set_group_look, set_kind_look
from garou_desk.campaign.look_users import Group, groups, kinds_in_use
from garou_desk.campaign.looks import Look
from garou_desk.rules.spelling import folded, in_order
from garou_desk.ui.shared.look_field import LookField
from garou_desk.ui.shared.session import Session
from garou_desk.ui.themes.page import EditorPage, SideList
from garou_desk.ui.themes.specimens import Subject
from garou_desk.ui.widgets.basics import Elided, column, holder, label, row, scrolling
from garou_desk.ui.widgets.rows import Density, Row


class LookPage(EditorPage):
    """``hint`` goes over the look, and ``empty`` stands in its place when there is nothing to list."""

    def __init__(self, session: Session, name: str, hint: str, empty: str = "") -> None:
        super().__init__(session)
        self.list = SideList(name, Density.LINE)
        self.list.moved.connect(self._moved)
        self.heading = Elided(role="strong")
        self.field = LookField(session, "", self.commit)
        self._form = holder(column(self.heading, label(hint, "muted", wrap=True), self.field))
        self._empty = label(empty, "muted", wrap=True)
        self.side = column((self.list, 1))
        self.setLayout(row(self.side, (scrolling(column(self._form, self._empty, None)), 1), gap=12))
        self.setFocusProxy(self.list)

    @property
    def which(self) -> str:
        return self.list.current

    def rows(self) -> Sequence[Row]:
        raise NotImplementedError

    def looks(self) -> tuple[Look, Look]:
        """The current row's own, and the one under it."""
        raise NotImplementedError

    def commit(self, look: Look) -> bool:
        raise NotImplementedError

    def refresh(self) -> None:
        self.list.keep_rows(self.rows())
        self._show_look()

    def go(self, which: str) -> None:
        if any(each.key == which for each in self.list.rows):
            self.list.select(which)
            self._show_look()

    def accept(self) -> None:
        if self.list.hasFocus() and self.list.current:
            self.field.colour.tiles.setFocus()

    def _moved(self) -> None:
        self._show_look()
        self.moved.emit()

    def _show_look(self) -> None:
        self._form.setVisible(bool(self.list.current))
        self._empty.setVisible(not self.list.current)
        if self.list.current:
            self.heading.setText(self.list.rows[self.list.currentIndex().row()].title)
            self.field.show_look(*self.looks())


class KindsPage(LookPage):
    def __init__(self, session: Session) -> None:
        hint = "In a fanned hand, in greyscale and in dim light, it is the emblem that tells kinds apart."
        super().__init__(session, "Kinds of card", hint)

    def rows(self) -> Sequence[Row]:
        used = kinds_in_use(self.session.campaign)
        kinds = sorted(KINDS, key=lambda kind: kind not in used)
        return [Row(key=kind, title=kind, aside="" if kind in used else "none yet") for kind in kinds]

    def looks(self) -> tuple[Look, Look]:
        return self.theme().kinds.get(self.list.current, Look()), Look(colour=self.theme().ink)

    def commit(self, look: Look) -> bool:
        return self.session.do(set_kind_look, self.list.current, look)

    def subject(self) -> Subject:
        return Subject(kind=self.list.current)


class GroupsPage(LookPage):
    def __init__(self, session: Session) -> None:
        hint = (
            "It goes on each member's character card, sheet and backs, and its emblem at the foot of her other "
            "cards. A pack's look covers a tribe's."
        )
        empty = "Nobody has a pack or a tribe yet. Give someone one in Cast, and it can have its own look here."
        super().__init__(session, "Packs and tribes", hint, empty)
        self._groups: dict[str, Group] = {}

    def rows(self) -> Sequence[Row]:
        self._groups = {group.key: group for group in groups(self.session.campaign)}
        return [_row(key, group.name, group.grouping, group.look) for key, group in self._groups.items()]

    def looks(self) -> tuple[Look, Look]:
        return self._groups[self.list.current].look, self.theme().kinds.get(CHARACTER, Look())

    def commit(self, look: Look) -> bool:
        group = self._groups[self.list.current]
        return self.session.do(set_group_look, group.grouping, group.name, look)

    def subject(self) -> Subject:
        group = self._groups.get(self.list.current)
        if not (group and group.members):
            return Subject(CHARACTER)
        # Best is someone whose other group hides nothing of this one's look.
        others = [each for each in self._groups.values() if each is not group and each.look != Look()]
        hidden = {member.id for each in others for member in each.members}
        return Subject(CHARACTER, min(group.members, key=lambda member: member.id in hidden).id)


class CardsPage(LookPage):
    def __init__(self, session: Session) -> None:
        hint = "A card's own look covers its kind's. Those that have one are listed first, marked “own”."
        super().__init__(session, "Single cards", hint, "No card matches. Clear the search, or make a card in Cards.")
        self.search = QLineEdit(placeholderText="Find a card", clearButtonEnabled=True)
        self.search.setAccessibleName("Find a card")
        self.search.setFixedWidth(self.list.width())
        self.search.textChanged.connect(self._narrow)
        self.side.insertWidget(0, self.search)

    def rows(self) -> Sequence[Row]:
        typed = folded(self.search.text().strip())
        cards = [card for card in self.session.campaign.cards.values() if typed in folded(card.name)]
        cards.sort(key=lambda card: (card.look == Look(), in_order(card.name)))
        return [_row(card.id, card.name, card.kind, card.look) for card in cards]

    def looks(self) -> tuple[Look, Look]:
        card = self.session.campaign.cards[self.list.current]
        return card.look, self.theme().kinds.get(card.kind, Look())

    def commit(self, look: Look) -> bool:
        return self.session.do(set_card_look, self.list.current, look)

    def subject(self) -> Subject:
        return Subject(card=self.list.current)

    def _narrow(self) -> None:
        self.refresh()
        self.moved.emit()


def _row(key: str, name: str, what: str, look: Look) -> Row:
    return Row(key=key, title=name, aside=what, caption="" if look == Look() else "own", hint=name)
