"""A one-on-one bead fight or klaive duel, and the chance of frenzy under each moon."""

from collections.abc import Iterable
from functools import partial

from garou_desk.campaign.forms import form_name, forms_of
from garou_desk.campaign.records import CardKind
from garou_desk.lab import cast
from garou_desk.lab.beads import Bout, Pair, Style, frenzy_chances
from garou_desk.lab.chains import Prospects
from garou_desk.lab.groups import Report, one_on_one
from garou_desk.lab.kits import Loadout, Omission
from garou_desk.lab.words import left_out, within
from garou_desk.rules.beads.tables import Moon
from garou_desk.rules.traits import Form, Kind
from garou_desk.ui.lab.bars import Bar, Bars
from garou_desk.ui.lab.page import GIFTS, Page, end_bars, focusable_area, length_words, offer, people
from garou_desk.ui.shared.meters import pull_words
from garou_desk.ui.shared.session import Session
from garou_desk.ui.widgets.basics import column, holder, label, panel, row
from garou_desk.ui.widgets.fields import ChoiceField
from garou_desk.wording import tell

_EXACT = "Exact, with wound penalties, Toughness, armour, free levels and healing."
_SIMULATED = (
    "From {fights:,} simulated fights, {within}, since cards here cost, run out or land. "
    "Each chooses hers as a foe that plays itself does."
)
_ASSUMED = (
    "Both start unhurt and fight to the death. Nobody spends Will on a Pull or to heal. Nobody changes form, or tests "
    "for frenzy when injured: choose the form “In frenzy” to see a fight that starts so."
)
_FIGHTS = 1000


def _moon_bar(moon: Moon, chance: float, tonight: Moon) -> Bar:
    return Bar(f"{moon.capitalize()} (now)", chance) if moon is tonight else Bar(moon.capitalize(), chance, "muted")


class _FighterPanel:
    """One fighter's choices, and her own figures."""

    def __init__(self, page: Page, caption: str, fallback: int) -> None:
        self._page, self._fallback, self._armed = page, fallback, ""
        self.who = page.choice(caption, [], "")
        # None is frenzy.
        self.form: ChoiceField[str | None] = page.choice("Form", [], Form.HOMID)
        self.weapon = page.choice("Weapon", [], "")
        self.form.box.setAccessibleName(f"{caption}'s form")
        self.weapon.box.setAccessibleName(f"{caption}'s weapon")
        self.pull = label(role="muted", wrap=True)
        self._heading, self.frenzy = label(role="heading"), Bars(f"{caption}'s chance of frenzy", digits=1)
        choices = row((self.form, 1), (self.weapon, 1))
        self.panel = panel(self.who, choices, self.pull, self._heading, self.frenzy, None)

    def loadout(self, gifts: bool) -> Loadout | None:
        campaign = self._page.session.campaign
        who = offer(self.who, people(campaign.active_first()), self._fallback)
        if who not in campaign.characters:
            return None
        weapons = [(card.id, card.name) for card in campaign.held(who) if card.kind is CardKind.WEAPON]
        weapons.append(("", "Unarmed"))
        if who != self._armed:
            self._armed = who
            self.weapon.set_choices(weapons)
            self.weapon.show_value(weapons[0][0])
        character = campaign.characters[who]
        forms: list[tuple[str | None, str]] = [
            (form, form_name(campaign, form, who)) for form in forms_of(campaign, character)
        ]
        if character.kind is Kind.GAROU:
            forms.append((None, "In frenzy"))
        form = offer(self.form, forms)
        ready = cast.bead_loadout(campaign, who, form, gifts, offer(self.weapon, weapons))
        fighter = cast.bead_duellist(campaign, ready)
        chances, tonight = frenzy_chances(fighter, campaign.settings), campaign.settings.moon
        self._heading.setText("Chance of frenzy in one test, by the moon" if chances else "Only a Garou can frenzy")
        self.frenzy.show_bars([_moon_bar(moon, chance, tonight) for moon, chance in chances.items()])
        return ready


class BeadsPage(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.kind = self.choice("Kind of fight", [(each, each.value) for each in Style], Style.NORMAL)
        self.gifts = self.choice("Gifts and powers", GIFTS, True)
        self.corners = _FighterPanel(self, "Fighter", 0), _FighterPanel(self, "Opponent", 1)
        self.ends, self._length = Bars("How it ends", pitch=26, digits=1), label(wrap=True)
        self._assumed = label(role="muted", wrap=True)
        self.results = panel(label("Who wins", "heading"), self.ends, self._length, self._assumed)
        self._pair = holder(row(*((corner.panel, 1) for corner in self.corners), gap=10))
        body = focusable_area(column(self._pair, self.results, (self.note, 100), None, gap=10), "Bead fight")
        self.setLayout(column(row((self.kind, 1), (self.gifts, 1), None, None), (body, 1), self.foot(), gap=10))
        self.explain("")

    def refresh(self) -> None:
        her, him = (corner.loadout(self.gifts.value()) for corner in self.corners)
        self._pair.setVisible(her is not None)
        if not self.changed(her, him, self.kind.value()):
            return
        if not her or not him:
            self.explain("There is nobody to compare yet. Add characters in Cast (Ctrl+2).")
            return
        campaign = self.session.campaign
        bout = Bout(self.kind.value(), campaign.settings)
        pair = cast.bead_duellist(campaign, her), cast.bead_duellist(campaign, him)
        for corner, pull in zip(self.corners, bout.pulls(pair), strict=True):
            corner.pull.setText(f"First {pull_words(pull)}, from {tell(pull.bag.fact)}.")
        if her.exact and him.exact:
            self.work(partial(bout.prospects, pair), partial(self._show, pair, _EXACT, her.left_out | him.left_out))
        else:
            self.work(partial(one_on_one, campaign, (her, him), bout.style, _FIGHTS), partial(self._show_report, pair))

    def reveal(self, who: str) -> None:
        self.corners[0].who.show_value(who)

    def _show_report(self, pair: Pair, report: Report) -> None:
        method = _SIMULATED.format(fights=_FIGHTS, within=within(max(end.margin for end in report.ends.values())))
        self._show(pair, method, report.omissions, report.prospects)

    def _show(self, pair: Pair, method: str, omitted: Iterable[Omission], prospects: Prospects) -> None:
        self._assumed.setText(f"{method} {_ASSUMED} {left_out(omitted)}")
        self.ends.show_bars(end_bars(prospects, pair[0].name, pair[1].name, "Both die"))
        self._length.setText(length_words(prospects.length))
