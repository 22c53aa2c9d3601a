"""The rules on one page, with this campaign's house rules and tables."""

from garou_desk.campaign import secrets
from garou_desk.campaign.forms import form_name, forms_of
from garou_desk.campaign.state import Campaign
from garou_desk.campaign.writings import FormCards
from garou_desk.printing.blocks import Block, Columns, Heading, Prose
from garou_desk.printing.faces import steps_in_words
from garou_desk.printing.handouts import Handout
from garou_desk.rules.beads.fighter import DEADLY_WOUNDS
from garou_desk.rules.moves import MOVE_NAMES, MOVES
from garou_desk.rules.systems import Feature, System
from garou_desk.wording import signed

# For each move that the designer has no words of her own for.
STARTER_SIGNALS = (
    "A closed fist",
    "A flat palm, facing out",
    "Two fingers, crossed",
    "An open hand, palm up",
    "A thumb over your shoulder",
)


def rules_sheet(campaign: Campaign) -> Handout:
    settings = campaign.settings
    blocks: list[Block] = []
    for system in System:
        if system not in settings.systems:
            continue
        blocks += _bead_rules(campaign) if system.has(Feature.PULL_BAG) else _card_rules(campaign)
        blocks.append(Heading(f"House rules for {system}"))
        for rule in system.rules.house_rules:
            stop = "" if rule.question.endswith("?") else ":"
            blocks.append(Prose(f"{rule.question}{stop} {rule.answer(settings.house)}."))
    return Handout("The rules in brief", settings.name, tuple(blocks), columns=2, one_page=True)


def _card_rules(campaign: Campaign) -> list[Block]:
    own = campaign.settings.packet.signals
    signals = tuple(
        (f"{move} {MOVE_NAMES[move]}", hers.strip() or starter)
        for move, hers, starter in zip(MOVES, own, STARTER_SIGNALS, strict=True)
    )
    modifiers = campaign.settings.packet.forms is FormCards.MODIFIERS
    adding = "Add your form and cards" if modifiers else "Use your grid for your form, and add your other cards"
    rows = (
        (
            "Score",
            f"Find your move along the top and theirs down the side. {adding}; the least is 0. "
            "A score in brackets is for escaping, and is never damage.",
        ),
        (
            "Duel",
            "Call “Combat!” and count five; others join with “In!”. Choose a move and a target, and show them on "
            "“1, 2, 3, go!”. Read your Physical card. A target who neither attacks you nor retreats counts as DF. "
            "You may deal less than your score. Blows land together; then take up to three steps.",
        ),
        (
            "Effects",
            "Use cards with your move. Add Damage to a score above 0, then take off their Toughness. "
            "What lands on someone, such as a stun, counts from the next round.",
        ),
        ("Retreat", "You get away unhurt if your RT score matches or beats the score of everyone who attacks you."),
        (
            "Mob",
            "Two sides, each with a leader who picks its one move. Point at a foe and read your own Mob card, "
            "without powers or items. Anyone standing may take a blow for a friend.",
        ),
        ("Challenge", "Both throw a move and read the attribute's card. The attacker needs the higher score."),
        ("Skills", "Tick off a fitting skill to throw again. Skills come back with each new time period."),
        (
            "Health",
            "Tick a box for each point of damage. Tell others your level, never your points. With none left a "
            "mortal dies; a Garou is down, and dies if hurt in a later round.",
        ),
    )
    return [Heading("Card rules"), Columns(("Move", "Hand signal"), signals), Columns((), rows)]


def _bead_rules(campaign: Campaign) -> list[Block]:
    tables = campaign.settings.tables
    moons = ", ".join(f"{moon} {beads}" for moon, beads in tables.moons.items())
    gauntlets = ", ".join(f"{each.place} {each.successes}" for each in tables.gauntlets)
    both = len(campaign.settings.systems) > 1
    unmarked = " If a card names no rules, its effects count only under the bead rules." if both else ""
    rows = (
        ("Pull", "Draw that many beads, count, and put them back. Fire counts in combat and frenzy, Skill elsewhere."),
        (
            "Round",
            "Move, change form, declare, Pull, resolve, heal. Going past your short move costs your action. "
            "One step of form is free, as is your breed form; each further step is 1 Will.",
        ),
        (
            "Attack",
            "Damage is your Fire plus the weapon's bonus, less their Toughness. Against a Garou, silver ignores "
            "Toughness and is aggravated. Slow combat and grapples start from your Slow rating.",
        ),
        (
            "Wounds",
            f"Each takes a bead off your Pulls, and {DEADLY_WOUNDS} kill. A Garou heals one a round; "
            "an aggravated one costs 1 Will.",
        ),
        (
            "Effects",
            "A card that takes your action works from the next round, if you pass its test. "
            f"Any other works at once.{unmarked}",
        ),
        ("Will", "Spend 1 before a Pull to ignore wounds or to be sure of one success."),
        ("Frenzy", f"Draw by the moon: {moons}. All Fire means frenzy; 1 Will holds it off for a minute."),
        ("Umbra", f"Pull Gnosis and reach the Gauntlet: {gauntlets}. A large mirror takes off 1."),
    )
    return [Heading("Bead rules"), Columns((), rows), _forms(campaign), Prose("Move is short/full, in steps.")]


def _forms(campaign: Campaign) -> Columns:
    """The sheet is for players, so it leaves out a form that only hidden characters have."""
    known = (each for each in campaign.cast() if not secrets.is_hidden(campaign, each.id))
    seen = {form for character in known for form in forms_of(campaign, character)}
    rows = []
    for form, stats in campaign.settings.tables.forms.items():
        if stats.everyone or form in seen:
            move = f"{steps_in_words(stats.short_move)}/{steps_in_words(stats.full_move)}"
            rows.append((form_name(campaign, form), signed(stats.rage), str(stats.toughness), move))
    return Columns(("Form", "Rage", "Tough", "Move"), tuple(rows), figures=True)
