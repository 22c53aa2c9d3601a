"""Every verb that a ruling can have. Where a word is in several rows, the earlier row's readings come first."""

from attrs import field

from garou_desk.campaign.spoken import awards, health, items, timers, traits
from garou_desk.campaign.spoken.heard import Reader
from garou_desk.rules.frozen import frozen
from garou_desk.rules.systems import Feature


def _split(words: str) -> tuple[str, ...]:
    return tuple(words.split())


@frozen
class Verb:
    """With no ``words``, its reader is given whatever follows a name.

    With an ``example`` of what may follow, its first word is offered to someone who has typed only a name, if the
    campaign has its ``feature``. One that may stand ``alone`` is also read at the start of a line, of nobody.
    What follows one with ``free_text`` may hold any words, and no later verb in the line counts.
    """

    words: tuple[str, ...] = field(converter=_split)
    read: Reader
    example: str | None = None
    feature: Feature | None = None
    alone: bool = False
    free_text: bool = False


# A sign before a number stands for a verb: "maren +2 glory".
SIGN = Verb("+", awards.read_award, free_text=True)
VERBS = (
    Verb("takes take took suffers suffer loses lose lost hurt hit", health.read_hurt, "3"),
    Verb("heals heal healed recovers recover mends mend regenerates regenerate", health.read_healing, "2"),
    Verb("spends spend spent pays pay", traits.read_spending, "1 gnosis"),
    Verb("regains regain regained gains gain gets get recovers recover", traits.read_regaining, "1 will"),
    Verb("regains regain regained", health.read_healing),
    Verb("burns burn burned burnt", traits.read_burning, "brawl", Feature.SKILL_BURNS),
    Verb("loses lose lost burns burn burned burnt uses use", traits.read_spending),
    Verb("goes go went shifts shift changes change turns turn becomes become", traits.read_change, "crinos"),
    Verb("takes take is are", traits.read_form),
    Verb("", traits.read_bare_form),
    Verb("gives give gave hands hand passes pass", items.read_giving, "knife to someone", alone=True),
    Verb("takes take took gets get", items.read_taking),
    Verb("drops drop dropped loses lose lost", items.read_losing, "knife"),
    Verb("uses use used", items.read_using_up),
    Verb("frenzies frenzy", health.read_frenzy),
    Verb("dies die died dead killed kill", health.read_death, ""),
    Verb("gains gain gained gets get got", awards.read_gain, free_text=True),
    Verb("loses lose lost", awards.read_loss, free_text=True),
    Verb("earns earn earned award awarded", awards.read_award, free_text=True),
    Verb("timer countdown", timers.read_timer, alone=True, free_text=True),
    Verb("announce", timers.read_announcement, alone=True, free_text=True),
)
