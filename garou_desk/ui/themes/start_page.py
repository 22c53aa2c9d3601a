"""The built-in themes, each shown on her own cards before it is taken."""

from garou_desk.campaign.commands.looks import as_taken, take_theme
from garou_desk.campaign.looks import Frame, Theme
from garou_desk.storage.themes import built_in
from garou_desk.ui.settings.theme import px
from garou_desk.ui.shared.session import Session
from garou_desk.ui.themes.page import EditorPage
from garou_desk.ui.widgets.basics import button, column, label, row
from garou_desk.ui.widgets.rowlist import RowList
from garou_desk.ui.widgets.rows import Density, Row

FRAMES = {
    Frame.BAND: "A band of colour",
    Frame.BORDER: "A coloured border",
    Frame.RULE: "Lines alone",
    Frame.CLASSIC: "A bar under the title",
}
_HERS = "hers"
_HINT = (
    "Choose a theme to see your cards in it. Nothing changes until you take it, and then the other tabs make it "
    "your own. Your logo, the picture on your backs, and the looks of packs, tribes and single cards stay."
)


class StartPage(EditorPage):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._offered = {f"built-in/{name}": theme for name, theme in built_in().items()}
        self.list = RowList("Themes", Density.TWO_LINES)
        self.list.setFixedHeight(px(Density.TWO_LINES.value) * (len(self._offered) + 1) + 2)
        self.list.moved.connect(self._moved)
        self.list.doubleClicked.connect(self.accept)
        self._take = button("", self.accept, "primary")
        self.setLayout(column(label(_HINT, "muted", wrap=True), self.list, row(None, self._take), None, gap=12))
        self.setFocusProxy(self.list)

    def refresh(self) -> None:
        campaign = self.session.campaign
        same = next((key for key, each in self._offered.items() if as_taken(campaign, each) == campaign.theme), _HERS)
        themes = self._offered if same != _HERS else {_HERS: campaign.theme, **self._offered}
        self.list.show_rows([_row(key, theme, key == same) for key, theme in themes.items()])
        # After an undo, or on coming back to this page, the spread shows what is in use.
        self.list.select(same)
        self._show_button()

    def theme(self) -> Theme:
        campaign, chosen = self.session.campaign, self._offered.get(self.list.current)
        return as_taken(campaign, chosen) if chosen else campaign.theme

    def accept(self) -> None:
        if (theme := self.theme()) != self.session.campaign.theme:
            self.list.setFocus()
            self.session.do(take_theme, theme)

    def _moved(self) -> None:
        self._show_button()
        self.moved.emit()

    def _show_button(self) -> None:
        other = self.theme() != self.session.campaign.theme
        self._take.setText(f"Take {self.theme().name}  ↵" if other else "This theme is in use")
        self._take.setEnabled(other)


def _row(key: str, theme: Theme, in_use: bool) -> Row:
    typefaces = " and ".join(dict.fromkeys(filter(None, (theme.title_typeface, theme.text_typeface))))
    coloured = any(look.colour not in ("", theme.ink) for look in theme.kinds.values())
    parts = (FRAMES[theme.frame], "" if coloured else "one ink", typefaces or "the plain typeface", theme.scenery)
    return Row(
        key=key,
        title=theme.name,
        aside="your own" if key == _HERS else "",
        detail="  ·  ".join(filter(None, parts)),
        caption="in use" if in_use else "",
    )
