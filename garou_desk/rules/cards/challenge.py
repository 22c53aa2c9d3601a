"""Static challenges and judged contests (T1 to T5), and the skills that buy a retest (S1, S2)."""

from collections.abc import Mapping, Sequence
from enum import StrEnum

from garou_desk.rules.cards.fighter import Fighter
from garou_desk.rules.cards.grid import NO_SCORE, Attribute
from garou_desk.rules.errors import Malformed
from garou_desk.rules.facts import Fact, Named
from garou_desk.rules.frozen import frozen
from garou_desk.rules.house import HouseRules
from garou_desk.rules.limits import check_whole
from garou_desk.rules.moves import Move
from garou_desk.rules.reasons import Event, Happening, Override, Ruled, find_override
from garou_desk.rules.traits import Skill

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
    for fighter, other, (you, they) in ((attacker, target, moves), (target, attacker, moves[::-1])):
        score, how = (0, (Fact("no_score", "C3"),)) if moves == NO_SCORE else fighter.read(you, they, other)
        if override := find_override(overrides, Ruled.SCORE, fighter.id):
            score, how = override.value, (*how, override.reason())
        scores.append(score)
        reasons.append(Fact("scores", how[0].rule, who=fighter.named, amount=score, reasons=how))
    winner: Party | None = Party.ATTACKER if scores[0] > scores[1] else Party.TARGET
    if scores[0] == scores[1]:
        if not judged:
            reasons.append(Fact("needs_higher", "T2"))
        elif house.judged_tie == "target":
            reasons.append(Fact("tie_to_target", "T4"))
        else:
            winner = None
            reasons.append(Fact("tie_to_nobody", "T4"))
    if override := find_override(overrides, Ruled.THROW, attacker.id):
        winner = Party.ATTACKER if override.value else Party.TARGET
        reasons.append(override.reason(Fact("for_party", party=winner)))
    taker = attacker if winner is Party.ATTACKER else target
    fact = Fact("takes_throw", who=taker.named) if winner else Fact("throw_tied")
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
        return [Fact("mob_card_in_challenge", "T5")]
    if judged and attribute is Attribute.PHYSICAL:
        return [Fact("physical_contest", "T4")]
    return []


def check_move(move: Move | None, retreat_barred: bool) -> list[Fact]:
    return [Fact("retreat_barred", "T2")] if retreat_barred and move is Move.RT else []


def check_target_cards(who: Named, cards: int, judged: bool) -> list[Fact]:
    if judged or not cards:
        return []
    return [Fact("target_uses_cards", "T1", who=who)]


def uses_form(party: Party, judged: bool) -> bool:
    """The target of a static challenge reads her attribute card alone (T1)."""
    return judged or party is Party.ATTACKER


def may_judge(auspice: str) -> bool:
    """It takes a Philodox (T4). Auspice is free text."""
    return "philodox" in auspice.casefold()


def judge_reminders(judge: Named | None, auspice: str) -> list[Event]:
    if judge and may_judge(auspice):
        return []
    fact = Fact("no_philodox", who=judge) if judge else Fact("no_judge")
    return [Event(Happening.REMINDER, judge.id if judge else "", fact, (Fact("takes_philodox", "T4"),))]


def check_free_retest(fighter: Fighter, taken: bool) -> list[Fact]:
    """An effect can give one retest in each fight, with no skill burned (E2)."""
    if fighter.effects("retest", None, None) and not taken:
        return []
    return [Fact("no_free_retest", "E2", who=fighter.named)]


def check_unchanged(who: Named, changed: bool) -> list[Fact]:
    """A retest replaces a round wholly, so it must not take later changes with it (S1)."""
    return [Fact("changed_since", "S1", who=who)] if changed else []


def instances_left(skill: Skill, burned: Mapping[str, int]) -> int:
    """``burned`` is keyed by ``Skill.key``."""
    return max(0, skill.level - burned.get(skill.key, 0))


def skill_meant(skill: str, skills: Sequence[Skill], burned: Mapping[str, int]) -> str:
    """Its title. "Brawl" will do for her Brawl (Biting); of several, it is the first that has an instance left."""
    exact = [each for each in skills if each.key == skill.casefold()]
    named = [each for each in skills if each.name.casefold() == skill.casefold()]
    if exact or not named:
        return skill
    return max(named, key=lambda each: bool(instances_left(each, burned))).title


def check_burn(who: Named, skill: str, skills: Sequence[Skill], burned: Mapping[str, int]) -> list[Fact]:
    known = next((each for each in skills if each.key == skill.casefold()), None)
    if known is None:
        return [Fact("lacks_skill", "S1", who=who, skill=skill)]
    if not instances_left(known, burned):
        return [Fact("skill_burned_out", "S2", who=who, skill=skill)]
    return []
