"""What all the cards share: the frame, the paper, the ink and the typefaces; and the back and the logo."""

from functools import partial

from PySide6.QtGui import QFontDatabase

from garou_desk.campaign.commands.looks import edit_theme
from garou_desk.campaign.looks import CLASSIC, Look
from garou_desk.data import data_path
from garou_desk.printing import typefaces
from garou_desk.printing.paper import CardSize
from garou_desk.ui.settings.theme import px
from garou_desk.ui.shared.look_field import ColourField, LookField
from garou_desk.ui.shared.picture_field import PictureField
from garou_desk.ui.shared.session import Session
from garou_desk.ui.themes.page import EditorPage
from garou_desk.ui.themes.start_page import FRAMES
from garou_desk.ui.widgets.basics import column, label, scrolling
from garou_desk.ui.widgets.fields import ChoiceField, TextField
from garou_desk.ui.widgets.overlays import side_by_side

_PAPERS = {
    "#ffffff": "White",
    "#fffdf8": "Ivory",
    "#fbf4e2": "Parchment",
    "#f1e6cf": "Manila",
    "#f7f7f4": "Ash",
    "#eef3f7": "Frost",
    "#eff4ea": "Lichen",
}
_INKS = {
    "#000000": "Black",
    "#1c1a19": "Soot",
    "#2a2018": "Sepia",
    "#14213a": "Midnight",
    "#15291f": "Pine",
    "#3a1414": "Oxblood",
    "#33363b": "Graphite",
}
_LOGO = "It goes at the foot of each card, and on the back."
_BACK = "A picture takes the scenery's place, on sheets too. A pack's or a tribe's look covers this one."
_BUILT_IN = (
    "The built-in typefaces come with the program, so lines break alike on every laptop. "
    "Any other must be installed on each laptop that prints."
)


class ThemePage(EditorPage):
    def edit(self, name: str, value: object) -> bool:
        return self.session.attempt(edit_theme, **{name: value})


class FramePage(ThemePage):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.name = TextField("Theme's name", "", partial(self.edit, "name"))
        self.frame = ChoiceField("Frame", FRAMES.items(), CLASSIC.frame, partial(self.edit, "frame"))
        self.paper = ColourField("Paper", lambda value: self.edit("paper", value or CLASSIC.paper), _PAPERS, False)
        self.ink = ColourField("Ink", lambda value: self.edit("ink", value or CLASSIC.ink), _INKS, False)
        self.titles = ChoiceField("Typeface for titles", [], "", partial(self.edit, "title_typeface"))
        self.text = ChoiceField("Typeface for text", [], "", partial(self.edit, "text_typeface"))
        self.note = label(role="muted", wrap=True)
        lines = ((self.frame, self.name), (self.paper, self.ink), (self.titles, self.text))
        grids = [side_by_side(each) for each in lines]
        for grid in grids:
            grid.setSpacing(px(20))
        paper = label("Any paper but white is printed too, and takes ink.", "muted", wrap=True)
        form = column(grids[0], column(grids[1], paper), column(grids[2], self.note), None, gap=22)
        self.setLayout(column(scrolling(form)))
        self.setFocusProxy(self.frame)

    def refresh(self) -> None:
        theme = self.theme()
        self.name.show_value(theme.name)
        self.frame.show_value(theme.frame)
        self.paper.show_colour(theme.paper)
        self.ink.show_colour(theme.ink)
        self.titles.set_choices(_typefaces(theme.title_typeface, "The same as the text"))
        self.text.set_choices(_typefaces(theme.text_typeface, "The computer's plain one"))
        self.titles.show_value(theme.title_typeface)
        self.text.show_value(theme.text_typeface)
        chosen = dict.fromkeys((theme.title_typeface or theme.text_typeface, theme.text_typeface))
        self.note.setText("\n\n".join((_BUILT_IN, *filter(None, map(_about, chosen)))))


class BackPage(ThemePage):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.scenery = ChoiceField("Scenery, which also heads each sheet", [], "", partial(self.edit, "scenery"))
        width, height = CardSize.POKER.size
        self.back = LookField(session, "", partial(self.edit, "back"), width / height)
        self.logo = PictureField(session, "Logo", partial(self.edit, "logo"), 1.5, whole=True)
        logo = column(label("The logo", "strong"), label(_LOGO, "muted", wrap=True), self.logo, gap=6)
        back = column(label("The back", "strong"), label(_BACK, "muted", wrap=True), self.scenery, self.back, gap=6)
        self.setLayout(column(scrolling(column(back, logo, None, gap=18))))
        self.setFocusProxy(self.scenery)

    def refresh(self) -> None:
        theme = self.theme()
        drawn = [path.stem for path in data_path("resources", "scenery").glob("*.svg")]
        names = sorted({"", theme.scenery, *(name.removesuffix("-wide") for name in drawn)})
        self.scenery.set_choices((name, name.capitalize() or "None") for name in names)
        self.scenery.show_value(theme.scenery)
        self.logo.show_picture(theme.logo)
        self.back.show_look(theme.back, Look())


def _typefaces(chosen: str, none: str) -> list[tuple[str, str]]:
    """Those that come with the program, and then this computer's."""
    choices = [(name, f"{name}  (built in)") for name in typefaces.SHIPPED]
    choices.append(("", none))
    if not typefaces.is_available(chosen):
        choices.append((chosen, f"{chosen}  (not on this computer)"))
    installed = (name for name in QFontDatabase.families() if not QFontDatabase.isPrivateFamily(name))
    return choices + [(name, name) for name in installed if name not in typefaces.SHIPPED]


def _about(typeface: str) -> str:
    first, *others = typefaces.families(typeface)
    if not typeface:
        return f"The plain typeface is {first} here. On another laptop it may differ, and lines may break elsewhere."
    if typeface in typefaces.SHIPPED:
        return ""
    if typefaces.is_available(typeface):
        return f"On a laptop without {typeface}, {others[0]} stands in."
    return f"⚠ {typeface} is not installed on this computer, so {others[0]} stands in."
