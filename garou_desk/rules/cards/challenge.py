"""Static challenges and judged contests (T1 to T5), and the skills that buy a retest (S1, S2)."""

from collections.abc import Mapping, Sequence
from enum import StrEnum

from attrs import frozen

from garou_desk.rules.cards.fighter import Fighter
from garou_desk.rules.cards.grid import NO_SCORE, Attribute, Move
from garou_desk.rules.errors import Malformed
from garou_desk.rules.facts import Fact, Named
from garou_desk.rules.house import HouseRules
from garou_desk.rules.limits import check_whole
from garou_desk.rules.reasons import Event, Happening, Override, Ruled, find_override
from garou_desk.rules.traits import Skill
from garou_desk.rules.what import What

LONGEST_SERIES = 99


class Party(StrEnum):
    ATTACKER = "attacker"
    TARGET = "target"


@frozen
class Throw:
    """``winner`` is None for a tie that counts for nobody."""

    moves: tuple[Move, Move]
    scores: tuple[int, int]
    winner: Party | None
    fact: Fact
    reasons: tuple[Fact, ...]


def throw(
    attacker: Fighter,
    target: Fighter,
    moves: tuple[Move, Move],
    judged: bool,
    house: HouseRules,
    overrides: Sequence[Override] = (),
) -> Throw:
    """Both read their cards, and the higher score takes it (T2, T4)."""
    scores, reasons = [], []
    for fighter, (you, they) in ((attacker, moves), (target, moves[::-1])):
        score, how = (0, (Fact(What.NO_SCORE, "C3"),)) if moves == NO_SCORE else fighter.read(you, they)
        if override := find_override(overrides, Ruled.SCORE, fighter.id):
            score, how = override.value, (*how, override.reason())
        scores.append(score)
        reasons.append(Fact(What.SCORES, how[0].rule, who=fighter.named, amount=score, reasons=how))
    winner: Party | None = Party.ATTACKER if scores[0] > scores[1] else Party.TARGET
    if scores[0] == scores[1]:
        if not judged:
            reasons.append(Fact(What.NEEDS_HIGHER, "T2"))
        elif house.judged_tie == "target":
            reasons.append(Fact(What.TIE_TO_TARGET, "T4"))
        else:
            winner = None
            reasons.append(Fact(What.TIE_TO_NOBODY, "T4"))
    if override := find_override(overrides, Ruled.THROW, attacker.id):
        winner = Party.ATTACKER if override.value else Party.TARGET
        reasons.append(override.reason(Fact(What.FOR_PARTY, party=winner)))
    taker = attacker if winner is Party.ATTACKER else target
    fact = Fact(What.TAKES_THROW, who=taker.named) if winner else Fact(What.THROW_TIED)
    return Throw(moves, (scores[0], scores[1]), winner, fact, tuple(reasons))


def tally(throws: Sequence[Throw]) -> tuple[int, int]:
    """The throws won by the attacker, and by the target."""
    winners = [each.winner for each in throws]
    return winners.count(Party.ATTACKER), winners.count(Party.TARGET)


def victor(throws: Sequence[Throw], best_of: int) -> Party | None:
    """Who has won the series, if it is decided (T3)."""
    return next((party for party, won in zip(Party, tally(throws), strict=True) if won > best_of // 2), None)


def check_series(best_of: int) -> None:
    check_whole("The length of a series", best_of, 1, LONGEST_SERIES)
    if best_of % 2 == 0:
        raise Malformed("A series is the best of an odd number: 1, 3, 5 and so on (T3).")


def check_attribute(attribute: Attribute, judged: bool) -> list[Fact]:
    if attribute is Attribute.MOB:
        return [Fact(What.MOB_CARD_IN_CHALLENGE, "T5")]
    if judged and attribute is Attribute.PHYSICAL:
        return [Fact(What.PHYSICAL_CONTEST, "T4")]
    return []


def check_move(move: Move | None, retreat_barred: bool) -> list[Fact]:
    return [Fact(What.RETREAT_BARRED, "T2")] if retreat_barred and move is Move.RT else []


def check_target_cards(who: Named, cards: int, judged: bool) -> list[Fact]:
    if judged or not cards:
        return []
    return [Fact(What.TARGET_USES_CARDS, "T1", who=who)]


def uses_form(party: Party, judged: bool) -> bool:
    """The target of a static challenge reads her attribute card alone (T1)."""
    return judged or party is Party.ATTACKER


def may_judge(auspice: str) -> bool:
    """It takes a Philodox (T4). Auspice is free text."""
    return "philodox" in auspice.casefold()


def judge_reminders(judge: Named | None, auspice: str) -> list[Event]:
    if judge and may_judge(auspice):
        return []
    fact = Fact(What.NO_PHILODOX, who=judge) if judge else Fact(What.NO_JUDGE)
    return [Event(Happening.REMINDER, judge.id if judge else "", fact, (Fact(What.TAKES_PHILODOX, "T4"),))]


def check_unchanged(who: Named, changed: bool) -> list[Fact]:
    """A retest replaces a round wholly, so it must not take later changes with it (S1)."""
    return [Fact(What.CHANGED_SINCE, "S1", who=who)] if changed else []


def instances_left(skill: Skill, burned: Mapping[str, int]) -> int:
    """``burned`` is keyed by the skill's name, case-folded."""
    return max(0, skill.level - burned.get(skill.name.casefold(), 0))


def check_burn(who: Named, skill: str, skills: Sequence[Skill], burned: Mapping[str, int]) -> list[Fact]:
    known = next((each for each in skills if each.name.casefold() == skill.casefold()), None)
    if known is None:
        return [Fact(What.LACKS_SKILL, "S1", who=who, skill=skill)]
    if not instances_left(known, burned):
        return [Fact(What.SKILL_BURNED_OUT, "S2", who=who, skill=skill)]
    return []
