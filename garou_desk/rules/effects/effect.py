"""One effect on a card, and when it applies (E2, E3)."""

from collections.abc import Iterable
from enum import StrEnum

from attrs import field

from garou_desk.rules.effects.table import EFFECT_TYPES, UNREAD, EffectType, Word
from garou_desk.rules.errors import Malformed, printable
from garou_desk.rules.facts import Fact
from garou_desk.rules.frozen import frozen
from garou_desk.rules.limits import LABEL, MAX_HEALTH, PROSE, whole
from garou_desk.rules.moves import Move
from garou_desk.rules.systems import System
from garou_desk.rules.traits import Kind

MAX_EFFECTS = 100


class On(StrEnum):
    OWNER = "owner"
    TARGET = "target"


class When(StrEnum):
    USED = "used"
    HIT = "hit"


@frozen
class Moment:
    """What a proviso is tested against: its owner's form and move, and the kind of the other party, if there is one."""

    system: System
    form: str
    move: Move | None = None
    other: Kind | None = None


@frozen(kw_only=True)
class Proviso:
    """An effect's "if". Every part that is set must hold."""

    move: Move | None = None
    form: str = field(default="", validator=LABEL)
    against: Kind | None = None
    not_against: Kind | None = None
    system: System | None = None

    @property
    def about_the_other(self) -> bool:
        return bool(self.against or self.not_against)

    def holds(self, moment: Moment) -> bool:
        if self.about_the_other and moment.other in (None, self.not_against):
            return False
        return (
            self.against in (None, moment.other)
            and self.move in (None, moment.move)
            and self.form in ("", moment.form)
            and self.system in (None, moment.system)
        )


@frozen
class Effect:
    """``what`` is a key of the table. An effect with no amount has ``by`` 1, and any with ``by`` 0 does nothing.

    With ``per_success``, ``by`` is multiplied by the successes of the card's test (E11).
    ``word`` is the form's id, the test, the Skill or the reminder that it names. ``rounds`` counts once it has landed.
    """

    what: str
    by: int = field(default=1, validator=whole(-MAX_HEALTH, MAX_HEALTH))
    word: str = field(default="", validator=PROSE, kw_only=True)
    per_success: bool = field(default=False, kw_only=True)
    on: On = field(default=On.OWNER, kw_only=True)
    when: When = field(default=When.USED, kw_only=True)
    rounds: int = field(default=1, validator=whole(1, MAX_HEALTH), kw_only=True)
    only: Proviso = field(factory=Proviso, kw_only=True)

    def __attrs_post_init__(self) -> None:
        if self.what not in EFFECT_TYPES and self.what != UNREAD.key:
            raise Malformed(f"There is no effect called “{printable(self.what)}”.")

    @property
    def type(self) -> EffectType:
        return EFFECT_TYPES.get(self.what, UNREAD)

    @property
    def forms(self) -> list[str]:
        """The ids of the forms that it names."""
        return list(filter(None, (self.only.form, self.word if self.type.word is Word.FORM else "")))

    @property
    def held(self) -> bool:
        """Whether it is in force whenever its card works. Every other effect lands (E3)."""
        return self.on is On.OWNER and self.when is When.USED and not self.type.once and self.what != "stunned"

    @property
    def lands_when_used(self) -> bool:
        return self.when is When.USED and not self.held

    @property
    def harms(self) -> bool:
        """Whether its bearer is the worse for it."""
        return self.by > 0 if self.type.harmful else self.by < 0

    def works_under(self, system: System) -> bool:
        return system in self.type.systems and self.only.system in (None, system)

    def applies(self, moment: Moment) -> bool:
        return bool(self.by) and moment.system in self.type.systems and self.only.holds(moment)

    def fact(self, form_name: str = "") -> Fact:
        """What it does, without when or to whom."""
        word = form_name if self.type.word is Word.FORM else self.word
        return Fact("effect", effect=self.what, amount=self.by, word=word or None)


def only_helps(effects: Iterable[Effect]) -> bool:
    """Whether what these do to a target is all for her good (E1). A reminder or a forced form may be either."""
    aimed = [effect for effect in effects if effect.on is On.TARGET and effect.when is When.USED]
    telling = [effect for effect in aimed if effect.type.word not in (Word.TEXT, Word.FORM)]
    return bool(telling) and not any(effect.harms for effect in telling)
