"""Bringing the records of older formats up to date, in a campaign file or in a journal.

A step works on one record's JSON, in place. It passes over whatever is misshapen, which the reader then refuses.
"""

from collections.abc import Callable
from typing import Any

from garou_desk.campaign.state import Table
from garou_desk.storage import converter
from garou_desk.storage.errors import Misread
from garou_desk.storage.writing import VERSION

Json = dict[str, Any]


def upgrade(table: Table, record: Any, version: int) -> Any:
    """A record that was stored in this version, as the present version would store it."""
    if version < VERSION and type(record) is dict:
        for older in range(version, VERSION):
            if step := MIGRATIONS[older].get(table):
                step(record)
    return record


def _line_from_1(line: Json) -> None:
    """Format 1 held sentences. They keep their words."""
    if "text" not in line:
        raise Misread("This key is missing.", "text")
    if line.get("kind") == "event" and line.get("rules") == ["H1"]:
        line["kind"] = "level"
    _words_from_1(line)
    for pull in _objects(draw.get("pull") for draw in _objects([line.get("draw")])):
        if working := _take(pull, "sum", str, ""):
            pull["sum"] = words_as_fact(working, pull.get("rule", "P2"))
        if pull.get("rule") == "Z1":
            pull["tests_frenzy"] = True


def _fight_from_1(fight: Json) -> None:
    # A waiver was a refusal's sentence, which ended in its rule: "… (D3)".
    if waived := _take(fight, "waived", tuple[str, ...], []):
        fight["waived"] = [words_as_fact(each, each.rpartition("(")[2].removesuffix(")")) for each in waived]
    if type(fight.get("throws")) is list:
        for throw in _objects(fight["throws"]):
            _words_from_1(throw)
    # A missing "slow" meant a full attack, and now means whatever is usual in the fight.
    if fight.get("klaive") is True and type(fight.get("declared")) is dict:
        for declaration in _objects(fight["declared"].values()):
            declaration.setdefault("slow", False)


def _words_from_1(record: Json) -> None:
    why, rules = _take(record, "why", str, ""), _take(record, "rules", tuple[str, ...], [])
    record["fact"] = words_as_fact(_take(record, "text", str, ""))
    first, *others = rules or [""]
    record["reasons"] = (
        [words_as_fact(why, first), *(words_as_fact("", rule) for rule in others)] if why or rules else []
    )


def _take(record: Json, key: str, kind: Any, default: Any) -> Any:
    try:
        return converter.structure(record.pop(key, default), kind)
    except Misread as error:
        raise error.within(key) from None


def words_as_fact(text: str, rule: str = "") -> Json:
    """A sentence from format 1, as the JSON of a fact that reads the same."""
    return {"what": "text", "rule": rule, "text": text}


def _objects(values: Any) -> list[Json]:
    return [value for value in values if type(value) is dict]


# By version, and by table: the step that turns a record of that version into one of the next.
MIGRATIONS: dict[int, dict[Table, Callable[[Json], None]]] = {
    1: {Table.CHRONICLE: _line_from_1, Table.FIGHTS: _fight_from_1},
}
