"""House rules: the points that each campaign settles for itself."""

from typing import Literal

from garou_desk.rules.frozen import frozen


@frozen(kw_only=True)
class HouseRules:
    forms_on_mob: bool = False
    overkill_kills: bool = False
    failed_retreat: Literal["all", "faster"] = "all"
    retreat_against: Literal["full", "pulled"] = "full"
    mob_retreat: Literal["everyone", "leader"] = "everyone"
    judged_tie: Literal["replay", "target"] = "replay"
    bonus_on_miss: bool = False
    wounds_in_frenzy_test: bool = False
    klaive_bonus: bool = False


@frozen
class HouseRule:
    """A field of HouseRules in plain words. The first choice is the default."""

    name: str
    rule: str
    question: str
    choices: tuple[tuple[bool | str, str], ...]

    def answer(self, house: HouseRules) -> str:
        return dict(self.choices)[getattr(house, self.name)]


CARD_HOUSE_RULES = (
    HouseRule(
        "forms_on_mob",
        "C6",
        "Which cards does a form modify?",
        ((False, "The Physical card only"), (True, "The Physical and Mob cards")),
    ),
    HouseRule(
        "overkill_kills",
        "H5",
        "A Garou takes more damage than she has points left",
        ((False, "She is down, and alive"), (True, "She dies")),
    ),
    HouseRule(
        "failed_retreat",
        "D6",
        "Which blows land when a retreat from a duel fails?",
        (("all", "Every blow"), ("faster", "Only those that blocked her")),
    ),
    HouseRule(
        "retreat_against",
        "D6",
        "What must a retreat match when the shot is pulled?",
        (("full", "The full score"), ("pulled", "The pulled score")),
    ),
    HouseRule(
        "mob_retreat",
        "M8",
        "Whose RT score lets a side get away?",
        (("everyone", "Every standing member's"), ("leader", "The leader's alone")),
    ),
    HouseRule(
        "judged_tie",
        "T4",
        "Who takes a tied throw in a judged contest?",
        (("replay", "Nobody: throw again"), ("target", "The target")),
    ),
)
BEAD_HOUSE_RULES = (
    HouseRule(
        "bonus_on_miss",
        "R5",
        "An attack draws no Fire",
        ((False, "It misses"), (True, "Its damage bonus still lands")),
    ),
    HouseRule(
        "wounds_in_frenzy_test",
        "Z1",
        "Do wounds take beads off a frenzy test?",
        ((False, "No"), (True, "Yes, down to one bead")),
    ),
    HouseRule(
        "klaive_bonus",
        "V5",
        "What does the winner of a klaive exchange deal?",
        ((False, "The difference in Fire"), (True, "The difference and her damage bonus")),
    ),
)
