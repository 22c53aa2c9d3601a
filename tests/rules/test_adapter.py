"""The adapter for rule cases must not pass a case that it has not really played."""

import pytest

from tests.rules.test_cases import play_case


def duel(cast=None, declare=None, expect="refused", **more):
    declare = declare or {"A": {"move": "RT", "targets": ["B"]}}
    return {
        "kind": "duel",
        "cast": cast or {"A": {}, "B": {}},
        "rounds": [{"declare": declare, "expect": expect}],
        **more,
    }


def test_a_refusal_by_the_rules_counts():
    play_case(duel())
    with pytest.raises(pytest.fail.Exception, match="DID NOT RAISE"):
        play_case(duel(declare={"A": {"move": "AG", "targets": ["B"]}}))


def test_a_malformed_round_is_no_refusal_by_the_rules():
    with pytest.raises(AssertionError, match="by no rule"):
        play_case(duel(declare={"A": {"move": "AG", "targets": ["B"], "pull_to": -1}}))


@pytest.mark.parametrize(
    "case",
    [duel(weather="rain"), duel(cast={"A": {"helth": 3}, "B": {}}), duel(declare={"A": {"move": "AG", "target": "B"}})],
)
def test_an_unknown_key_fails(case):
    with pytest.raises(AssertionError, match="unknown keys"):
        play_case(case)
