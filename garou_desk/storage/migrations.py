"""Bringing the records of older formats up to date, in a campaign file or in a journal.

A step works on one record's JSON, in place. It passes over whatever is misshapen, which the reader then refuses.
"""

from collections.abc import Callable
from typing import Any

from garou_desk.campaign.state import Table
from garou_desk.rules.effects.table import KEYS_IN_FORMAT_1
from garou_desk.rules.forms import FORMS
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
    for replay in _objects([fight.get("replay")]):
        for statuses in _objects([replay.get("before"), replay.get("after")]):
            for status in _objects(statuses.values()):
                _status_from_1(status)
    # Nothing said which cards in play were chosen for this round, so a retreater keeps them all.
    if type(in_play := fight.get("in_play")) is dict and fight.get("kind") == "Duel":
        lists = {who: cards for who, cards in in_play.items() if type(cards) is list and cards}
        fight["chosen"] = {who: [{"card": card} for card in cards] for who, cards in lists.items()}
    # A missing "slow" meant a full attack, and now means whatever is usual in the fight.
    if fight.get("klaive") is True and type(fight.get("declared")) is dict:
        for declaration in _objects(fight["declared"].values()):
            declaration.setdefault("slow", False)


def _card_from_1(card: Json) -> None:
    """It plays as it did: a Gift or a fetish is instant, and effects count under the bead rules alone."""
    _effects_from_1(card)
    _text_from_1(card, "text")
    if card.get("kind") in ("Gift", "Fetish"):
        card["instant"] = True
    if card.get("kind") not in ("Form", "Difficulty"):
        card["legacy"] = True


def _character_from_1(character: Json) -> None:
    _text_from_1(character, "description")


def _text_from_1(record: Json, key: str) -> None:
    """It had no marks, so whatever looks like one prints as typed."""
    from garou_desk.wording import marks

    if type(text := record.get(key)) is str and marks.escaped(text) != text:
        record["literal"] = True


def _status_from_1(status: Json) -> None:
    if type(status.get("conditions")) is list:
        for condition in _objects(status["conditions"]):
            _effects_from_1(condition)


def _effects_from_1(record: Json) -> None:
    """They were an object of numbers and flags, which cards printed in this order."""
    if type(old := record.get("effects", {})) is not dict:
        raise converter.wrong(old, "an object").within("effects")
    record["effects"] = []
    for what in sorted(old, key=lambda what: [*KEYS_IN_FORMAT_1, what].index(what)):
        if value := old[what]:
            amount = 1 if value is True else value
            effect = {"word": value} if what == "skill" else {"by": amount}
            record["effects"].append({"what": what, **effect, "only": {"system": "beads"}})


def _settings_from_1(settings: Json) -> None:
    """The five forms were fixed, with their order, their names, their Fire beads and their hands. So was a packet."""
    settings["packet"] = {"forms": "both", "health_everywhere": True, "sheets": False}
    for tables in _objects([settings.get("tables")]):
        for old in _objects([tables.get("forms")]):
            tables["forms"] = {
                str(form): old[form] for form in sorted(old, key=lambda form: [*FORMS, form].index(form))
            }
            for form in old.keys() & FORMS.keys():
                for stats in _objects([old[form]]):
                    stats |= {"name": FORMS[form].name, "fire": FORMS[form].fire, "hands": FORMS[form].hands}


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
    1: {
        Table.SETTINGS: _settings_from_1,
        Table.CHARACTERS: _character_from_1,
        Table.STATUSES: _status_from_1,
        Table.CARDS: _card_from_1,
        Table.FIGHTS: _fight_from_1,
        Table.CHRONICLE: _line_from_1,
    },
}
