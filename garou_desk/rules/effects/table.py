"""The one table of effects (E2). The rules, the editor, the words on a card, import and export all read it.

A new effect is a row here, and the place in the rules that reads it.
"""

from enum import Enum, auto

from garou_desk.rules.frozen import frozen
from garou_desk.rules.moves import MOVES
from garou_desk.rules.systems import System


class Amount(Enum):
    """What number an effect takes."""

    SIGNED = auto()
    POSITIVE = auto()
    NONE = auto()


class Word(Enum):
    """What else an effect names."""

    NONE = auto()
    FORM = auto()
    TEST = auto()
    SKILL = auto()
    TEXT = auto()


@frozen
class EffectType:
    """``name`` is how it is typed and printed, and ``meaning`` explains it in the editor.

    One that happens ``once`` is over when it has landed; the others last. ``harmful`` says that more of it is worse
    for its bearer, and ``visible`` that an onlooker would see it land. A foe that plays itself never
    reaches for a card for the sake of one that is ``situational``.
    """

    key: str
    name: str
    meaning: str
    amount: Amount = Amount.SIGNED
    word: Word = Word.NONE
    once: bool = False
    systems: tuple[System, ...] = tuple(System)
    harmful: bool = False
    visible: bool = False
    situational: bool = False
    aliases: tuple[str, ...] = ()


_CARDS, _BEADS = (System.CARDS,), (System.BEADS,)
_FLAG, _COUNT = Amount.NONE, Amount.POSITIVE

# Files store the keys. Cards print their effects in the order in which they were typed.
_ROWS = (
    *(EffectType(move, move, f"added down the {move} column", systems=_CARDS) for move in MOVES),
    EffectType("grid", "Grid", "this card's grid of bonuses, when it is not simply its owner's", _FLAG, systems=_CARDS),
    EffectType("damage", "Damage", "added to each blow that would do any"),
    EffectType("toughness", "Toughness", "taken off each blow"),
    EffectType("regeneration", "Regeneration", "health points or normal wounds back each round", aliases=("regen",)),
    EffectType("pierces", "Pierces", "blows ignore Toughness", _FLAG, aliases=("piercing", "ignores toughness")),
    EffectType("silver", "Silver", "blows ignore a Garou's Toughness; under the bead rules, aggravated", _FLAG),
    EffectType("stunned", "Stunned", "cannot act", _FLAG, harmful=True, visible=True, aliases=("stun", "stuns")),
    EffectType("fire_beads", "Fire beads in the bag", "more or fewer", systems=_BEADS, aliases=("fire beads", "fire")),
    EffectType(
        "skill_beads",
        "Skill beads in the bag",
        "more or fewer",
        systems=_BEADS,
        aliases=("skill beads",),
        situational=True,
    ),
    EffectType(
        "other_beads",
        "Other beads in the bag",
        "beads that are never a success",
        systems=_BEADS,
        harmful=True,
        aliases=("other beads",),
        situational=True,
    ),
    EffectType("attack_pull", "Attack Pull", "beads drawn in an attack or a grapple", systems=_BEADS),
    EffectType("test_pull", "Test Pull", "beads drawn in every non-violent test", systems=_BEADS, situational=True),
    EffectType("hindrance", "Beads off every Pull", "as heavy armour takes", _COUNT, systems=_BEADS, harmful=True),
    EffectType("effect", "Effect of a test", "added to a test that has a success", systems=_BEADS, situational=True),
    EffectType(
        "against_grapples",
        "Toughness counts against grapples",
        "the Toughness that this card gives",
        _FLAG,
        systems=_BEADS,
        situational=True,
    ),
    EffectType("free_levels", "Free levels", "take damage in place of wounds", systems=_BEADS),
    EffectType(
        "speed", "Steps of speed", "added to the full move", systems=_BEADS, aliases=("speed",), situational=True
    ),
    EffectType("aggravated", "Aggravated", "blows give aggravated wounds", _FLAG, systems=_BEADS),
    EffectType("gun", "Gun", "some armour halves its damage", _FLAG, systems=_BEADS, situational=True),
    EffectType("halves_guns", "Halves gun damage", "before Toughness", _FLAG, systems=_BEADS, situational=True),
    EffectType(
        "across_gauntlet", "Sees and reaches across the Gauntlet", "to target", _FLAG, systems=_BEADS, situational=True
    ),
    EffectType("strikes_first", "Strikes first", "whoever she kills does not act", _FLAG, systems=_BEADS),
    EffectType(
        "skill",
        "Combat Skill",
        "the Skill that a weapon is used with",
        _FLAG,
        Word.SKILL,
        systems=_BEADS,
        situational=True,
    ),
    EffectType("hide", "Hide", "compared with an observer's Senses", situational=True),
    EffectType("senses", "Senses", "compared with a hider's Hide", aliases=("heightened senses",), situational=True),
    EffectType(
        "test_bonus",
        "tests",
        "to one kind of test: Lore, a Skill, or Social and the like",
        word=Word.TEST,
        situational=True,
    ),
    EffectType(
        "retest", "Free retest", "one in each fight, with no skill burned", _FLAG, systems=_CARDS, situational=True
    ),
    EffectType("health", "Health", "heals, or below 0 harms, past any Toughness", once=True),
    EffectType("rage", "Rage", "refills or drains the pool", once=True, systems=_CARDS, situational=True),
    EffectType("gnosis", "Gnosis", "refills or drains the pool", once=True),
    EffectType("will", "Will", "refills or drains the pool", once=True, aliases=("willpower",)),
    EffectType(
        "heal_aggravated", "Heals aggravated wounds", "this many", _COUNT, once=True, systems=_BEADS, situational=True
    ),
    EffectType(
        "form",
        "Takes form",
        "changes form, for free",
        _FLAG,
        Word.FORM,
        once=True,
        visible=True,
        aliases=("form",),
        situational=True,
    ),
    EffectType(
        "frenzy_test",
        "Frenzy test",
        "a Garou must test",
        _FLAG,
        once=True,
        systems=_BEADS,
        harmful=True,
        situational=True,
    ),
    EffectType(
        "hiding",
        "Goes into hiding",
        "until she attacks",
        _FLAG,
        once=True,
        aliases=("hides", "hiding"),
        situational=True,
    ),
    EffectType(
        "sideways",
        "Steps sideways",
        "across the Gauntlet",
        _FLAG,
        once=True,
        systems=_BEADS,
        visible=True,
        situational=True,
    ),
    EffectType(
        "reminder",
        "Reminder",
        "words for the Storyteller, when it lands",
        _FLAG,
        Word.TEXT,
        once=True,
        situational=True,
    ),
)
EFFECT_TYPES = {row.key: row for row in _ROWS}
# All that a card could do in release 1.0.0, in the order in which it printed them. Its files and sheets are still read.
KEYS_IN_FORMAT_1 = (  # noqa: SIM905 - a list would take a line for each
    "fire_beads skill_beads other_beads attack_pull test_pull hindrance damage effect toughness against_grapples "
    "free_levels speed silver aggravated gun halves_guns across_gauntlet strikes_first skill"
).split()
# Typed words that could not be read. They stay on the card, and do nothing.
UNREAD = EffectType("unread", "", "not understood", _FLAG, Word.TEXT, systems=())
