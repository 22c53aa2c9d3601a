"""Weighs what a sheet would change against the last import, to tell which of the two has moved on since."""

import json
from base64 import b64encode
from collections.abc import Iterable, Mapping
from hashlib import blake2b
from typing import Any

from attrs import astuple

from garou_desk.campaign.imports import LastImport
from garou_desk.exchange.columns import SCORE_KEYS
from garou_desk.exchange.reading import Change, Since

Values = Mapping[str, Any]


def fingerprint(value: Any) -> str:
    """A number stands for itself, and whatever is blank or 0 has none."""
    if not value:
        return ""
    if isinstance(value, int):
        return str(int(value))
    text = value if isinstance(value, str) else json.dumps(value, default=astuple)
    return b64encode(blake2b(text.encode(errors="replace"), digest_size=6).digest()).decode()


class Review:
    """Of one row. ``had`` is the campaign's values by key, and None for a newcomer.

    ``decided`` is what the user has said of each change. With None there is nobody to ask, and the sheet wins.
    """

    def __init__(self, had: Values | None, last: LastImport | None, decided: Mapping[str, bool] | None) -> None:
        self.changes: list[Change] = []
        self._had, self._decided = had, decided
        self._last = _unpacked(last) if last else None
        self._next = dict(self._last or {})
        if self._last is None:
            self.agree(had or {})

    def agree(self, values: Values) -> None:
        """The sheet says just this, so it is what the next import goes by."""
        self._next.update((key, fingerprint(value)) for key, value in values.items())

    def keys_starting(self, starts: tuple[str, ...]) -> list[str]:
        return [key for key in self._next if key.startswith(starts)]

    def takes(self, title: str, old: object, new: object, values: Values) -> bool:
        """Whether the sheet's ``values``, which change together, replace the campaign's. The rest is for show."""
        if self._had is None:
            self.agree(values)
            return True
        key, since = next(iter(values)), self._since(self._had, values)
        usual = {Since.SHEET: True, Since.CAMPAIGN: False, Since.BOTH: None}[since]
        taken = True if self._decided is None else self._decided.get(key, usual)
        self.changes.append(Change(key, title, str(old), str(new), since, taken))
        # A plain change that she passes over is offered again. A question that she has answered is not asked again.
        if taken or since is not Since.SHEET:
            self.agree(values)
        return bool(taken)

    def remembered(self, key: str) -> LastImport:
        """An attribute card's scores share one line."""
        marks = dict(self._next)
        for attribute, keys in SCORE_KEYS.items():
            marks[f"{attribute} scores"] = ",".join([marks.pop(each, "") for each in keys.values()]).rstrip(",")
        return LastImport(id=key, values={each: mark for each, mark in sorted(marks.items()) if mark})

    def _since(self, had: Values, values: Values) -> Since:
        if self._last is None or self._as_before((key, had.get(key)) for key in values):
            return Since.SHEET
        return Since.CAMPAIGN if self._as_before(values.items()) else Since.BOTH

    def _as_before(self, values: Iterable[tuple[str, Any]]) -> bool:
        last = self._last or {}
        return all(fingerprint(value) == last.get(key, "") for key, value in values)


def _unpacked(last: LastImport) -> dict[str, str]:
    marks = dict(last.values)
    for attribute, keys in SCORE_KEYS.items():
        marks.update(zip(keys.values(), marks.pop(f"{attribute} scores", "").split(","), strict=False))
    return marks
