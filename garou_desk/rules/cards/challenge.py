"""Static challenges and judged contests (T1 to T5), and the skills that buy a retest (S1, S2)."""

from collections.abc import Mapping, Sequence
from enum import StrEnum

from attrs import frozen

from garou_desk.rules.cards.fighter import Fighter
from garou_desk.rules.cards.grid import NO_SCORE, Attribute, Move
from garou_desk.rules.errors import Illegal, Malformed
from garou_desk.rules.house import HouseRules
from garou_desk.rules.limits import check_whole
from garou_desk.rules.reasons import Override, Reason, Ruled, explain, find_override, rule_ids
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
    text: str
    why: str
    rules: tuple[str, ...]


def throw(
    attacker: Fighter,
    target: Fighter,
    moves: tuple[Move, Move],
    judged: bool,
    house: HouseRules,
    overrides: Sequence[Override] = (),
) -> Throw:
    scores, reasons = [], []
    for fighter, (you, they) in ((attacker, moves), (target, moves[::-1])):
        score, how = (0, (Reason("C3", "RT against RT"),)) if moves == NO_SCORE else fighter.read(you, they)
        if override := find_override(overrides, Ruled.SCORE, fighter.id):
            score, how = override.value, (*how, override.reason(str(override.value)))
        scores.append(score)
        reasons.append(Reason(how[0].rule, f"{fighter.name} scores {score} ({explain(how)})"))
    winner: Party | None = Party.ATTACKER if scores[0] > scores[1] else Party.TARGET
    if scores[0] == scores[1]:
        if not judged:
            reasons.append(Reason("T2", "the attacker needs a higher score"))
        elif house.judged_tie == "target":
            reasons.append(Reason("T4", "a tie is the target's (house rule)"))
        else:
            winner = None
            reasons.append(Reason("T4", "a tie counts for nobody (house rule)"))
    if override := find_override(overrides, Ruled.THROW, attacker.id):
        winner = Party.ATTACKER if override.value else Party.TARGET
        reasons.append(override.reason(f"for the {winner}"))
    names = {Party.ATTACKER: attacker.name, Party.TARGET: target.name, None: "Nobody"}
    text = f"{names[winner]} takes the throw"
    return Throw(moves, (scores[0], scores[1]), winner, text, explain(reasons), rule_ids(reasons))


def tally(throws: Sequence[Throw]) -> tuple[int, int]:
    winners = [each.winner for each in throws]
    return winners.count(Party.ATTACKER), winners.count(Party.TARGET)


def victor(throws: Sequence[Throw], best_of: int) -> Party | None:
    """Who has won the series, if it is decided (T3)."""
    return next((party for party, won in zip(Party, tally(throws), strict=True) if won > best_of // 2), None)


def check_series(best_of: int) -> None:
    check_whole("The length of a series", best_of, 1, LONGEST_SERIES)
    if best_of % 2 == 0:
        raise Malformed("A series is the best of an odd number: 1, 3, 5 and so on (T3).")


def check_attribute(attribute: Attribute, judged: bool) -> list[Illegal]:
    if attribute is Attribute.MOB:
        return [Illegal("T5", "A challenge is Physical, Mental or Social. The Mob card is for mobs alone.")]
    if judged and attribute is Attribute.PHYSICAL:
        return [Illegal("T4", "A judged contest is Mental or Social.")]
    return []


def check_move(move: Move | None, retreat_barred: bool) -> list[Illegal]:
    return [Illegal("T2", "RT is barred in this challenge.")] if retreat_barred and move is Move.RT else []


def check_target_cards(name: str, cards: int, judged: bool) -> list[Illegal]:
    if judged or not cards:
        return []
    return [Illegal("T1", f"{name} is the target, and normally uses the attribute card alone.")]


def judge_warning(name: str, auspice: str) -> Reason | None:
    return None if "philodox" in auspice.casefold() else Reason("T4", f"{name} is no Philodox")


def instances_left(skill: Skill, burned: Mapping[str, int]) -> int:
    """``burned`` is keyed by the skill's name, case-folded."""
    return max(0, skill.level - burned.get(skill.name.casefold(), 0))


def check_burn(name: str, skill: str, skills: Sequence[Skill], burned: Mapping[str, int]) -> list[Illegal]:
    known = next((each for each in skills if each.name.casefold() == skill.casefold()), None)
    if known is None:
        return [Illegal("S1", f"{name} has no {skill} to burn.")]
    if not instances_left(known, burned):
        return [Illegal("S2", f"{name} has burned every instance of {skill} in this time period.")]
    return []
