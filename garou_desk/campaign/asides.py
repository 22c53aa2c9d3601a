"""Tells the text between [ST] and [/ST], which is the Storyteller's alone, from the rest."""

import re

_OPENING = r"[\[［]\s{0,3}st\s{0,3}[\]］:]"
_CLOSING = r"[\[［]\s{0,3}[/\\／]\s{0,3}st\s{0,3}[\]］]"
_ASIDE = re.compile(r"\[st ?:([^\[\]]*)\]", re.IGNORECASE)
# Stands where a secret was, until the text is closed up. No cleaned text holds it.
_GAP = "\0"
_EMPTIED = re.compile(r"\( ?\0[ \0]*\)|(?<![^\n])\0[ \0]*\n")
_SEAM = re.compile(r" ?\0[ \0]*([.,;:!?)\n]?)")


class Marks:
    """In doubt, text is secret: all after a mark that is never closed, and all before one that was never opened."""

    def __init__(self, opening: str = "", closing: str = "") -> None:
        """A Grapevine game may choose marks of its own, which count beside the usual ones."""
        self._opening, self._closing = _either(_OPENING, opening), _either(_CLOSING, closing)
        longest_first = (
            (self._opening, self._closing) if len(opening) > len(closing) else (self._closing, self._opening)
        )
        self._any = re.compile(f"({'|'.join(each.pattern for each in longest_first)})", re.IGNORECASE)

    def public(self, text: str, secrets: list[str]) -> str:
        """What is left for the players. The rest is added to ``secrets``."""
        parts = self._any.split(_ASIDE.sub(r"[ST]\1[/ST]", text))
        if len(parts) == 1:
            return text
        shown, hidden, depth = list[str](), list[str](), 0
        for index, part in enumerate(parts):
            if index % 2 == 0:
                (hidden if depth else shown).append(part)
            elif depth and self._closing.fullmatch(part):
                depth -= 1
            elif self._opening.fullmatch(part):
                depth += 1
                shown.append(_GAP)
            else:
                hidden.append(_closed_up("".join(shown)))
                shown = []
        secrets += filter(None, map(str.strip, hidden))
        return _closed_up("".join(shown))


def _either(usual: str, own: str) -> re.Pattern[str]:
    return re.compile(f"{usual}|{re.escape(own)}" if own else usual, re.IGNORECASE)


def _closed_up(text: str) -> str:
    """A double space, an empty line or empty brackets would show where a secret was."""

    def join(seam: re.Match[str]) -> str:
        return seam[1] or (" " if " " in seam[0] else "")

    return _SEAM.sub(join, _EMPTIED.sub(_GAP, text)).strip()


USUAL_MARKS = Marks()
