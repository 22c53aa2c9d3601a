"""What a leftover form or condition does in the fight at hand, in a few words: "Crinos, AG +2, DF +1"."""

from garou_desk.campaign import standing
from garou_desk.campaign.card_words import column_words, effect_lines
from garou_desk.campaign.fights import Fight
from garou_desk.campaign.forms import form_name
from garou_desk.campaign.play.kinds import kind_of
from garou_desk.campaign.play.leftovers import Leftover
from garou_desk.campaign.records import Condition
from garou_desk.campaign.state import Campaign
from garou_desk.rules.beads.fighter import breed_form
from garou_desk.rules.cards.grid import Bonus
from garou_desk.rules.systems import Feature
from garou_desk.wording import signed


def leftover_words(campaign: Campaign, fight: Fight, left: Leftover) -> list[str]:
    """Her form, and then each condition."""
    groups = [group for group in standing.in_force(campaign, left.who) if group[0] in left.conditions]
    said = [_condition_words(campaign, fight, left.who, group) for group in groups]
    return [_form_words(campaign, fight, left), *said] if left.form else said


def _form_words(campaign: Campaign, fight: Fight, left: Leftover) -> str:
    kind, name = kind_of(fight), form_name(campaign, left.form, left.who)
    does = _bonus_words(kind.form_bonus(campaign, fight, left.who))
    if kind.hurt_by is Feature.WOUNDS and (stats := campaign.settings.tables.forms.get(left.form)):
        figures = {"Rage": stats.rage, "Toughness": stats.toughness, "Fire beads": stats.fire}
        does = [f"{what} {signed(amount)}" for what, amount in figures.items() if amount]
    if card := campaign.form_cards.get(left.form):
        does += effect_lines(campaign, card, left.who, kind.systems[0])
    born_so = breed_form(campaign.characters[left.who].breed) == left.form
    return _doing(f"{name} (breed form)" if born_so else name, does)


def _condition_words(campaign: Campaign, fight: Fight, who: str, together: list[Condition]) -> str:
    first, system = together[0], kind_of(fight).systems[0]
    card = campaign.cards.get(first.card)
    does = effect_lines(campaign, card, who, system) if card else []
    graded = card or first
    if not first.origin and kind_of(fight).hurt_by is not Feature.WOUNDS and (columns := _bonus_words(graded.bonus)):
        does.insert(0, f"{graded.attribute or ''} {', '.join(columns)}".strip())
    return _doing(standing.condition_words(*together, system=system), does)


def _doing(name: str, does: list[str]) -> str:
    return f"{name}, {', '.join(does)}" if does else name


def _bonus_words(bonus: Bonus | None) -> list[str]:
    return column_words(bonus) if bonus else []
