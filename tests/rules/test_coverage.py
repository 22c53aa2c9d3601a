import json
import re
from pathlib import Path

import pytest

from garou_desk.data import data_path

TESTS = Path(__file__).parents[1]


@pytest.mark.parametrize(("page", "count"), [("card-rules.md", 39), ("bead-rules.md", 37), ("effects.md", 12)])
def test_each_rule_is_named_by_a_test_or_a_case(page, count):
    rules = re.findall(r"^- \*\*([A-Z]\d+)\b", data_path("docs", page).read_text(encoding="utf-8"), re.MULTILINE)
    named = set()
    for path in TESTS.glob("cases/*.json"):
        named.update(rule for case in json.loads(path.read_text(encoding="utf-8")) for rule in case["rules"])
    for path in TESTS.rglob("test_*.py"):
        for name in re.findall(r"^def (test_\w+)", path.read_text(encoding="utf-8"), re.MULTILINE):
            named.update(name.split("_"))
    assert len(rules) == count
    assert [rule for rule in rules if rule not in named] == []
