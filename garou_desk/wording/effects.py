"""Effects in the words that a designer types, a card prints and a spreadsheet holds.

``Toughness +2; Damage +1 against Garou; on a hit, target stunned for 1 round``

``read(write(effects))`` gives the same effects. What cannot be read is kept, as an effect that does nothing.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from garou_desk.rules.effects.effect import MAX_EFFECTS, Effect, On, Proviso, When
from garou_desk.rules.effects.table import EFFECT_TYPES, UNREAD, Amount, EffectType, Word
from garou_desk.rules.errors import Malformed
from garou_desk.rules.frozen import frozen
from garou_desk.rules.limits import MAX_HEALTH, MAX_TEXT
from garou_desk.rules.moves import MOVES, Move
from garou_desk.rules.systems import System
from garou_desk.rules.traits import Kind
from garou_desk.wording import counted, effect_words, signed

# The name of each form, by its id.
FormNames = Mapping[str, str]

_KIND_WORDS = {Kind.GAROU: "Garou", Kind.MORTAL: "mortals", Kind.CREATURE: "creatures", Kind.SPIRIT: "spirits"}
_KINDS = {word: kind for kind in Kind for word in (kind.casefold(), f"{kind.casefold()}s")}
_KINDS |= {"human": Kind.MORTAL, "humans": Kind.MORTAL, "werewolves": Kind.GAROU}
_TYPES = {name.casefold(): row for row in EFFECT_TYPES.values() for name in (row.name, row.key, *row.aliases)}
_SYSTEMS = {system.rules.name: system for system in System}

# A clause runs to a semicolon or a line break, unless that is within the quotes that follow a colon.
_CLAUSE = re.compile(r'(?::[ \t]*"(?:[^"]|"")*"(?=[ \t]*(?:[;\r\n]|\Z))|[^;\r\n])+')
_AMOUNT = r"(?P<sign>[-+]?) ?(?P<size>[0-9]+|(?:[0-9]+ x )?successes)"
_CORES = [
    re.compile(rf"(?P<name>.*?):? ?(?<![0-9]){_AMOUNT}"),
    re.compile(rf"{_AMOUNT} (?:to )?(?P<name>.+)"),
    re.compile(r"(?P<name>.+)"),
]
# Verbs that stand for an effect and a sign: "heals 3", "takes 2", "loses 1 Gnosis".
_VERB = re.compile(r"(?P<verb>heals?|takes?|loses?) (?P<size>[0-9]+|successes)(?: (?P<name>.+))?")
_NUMBERS = {"a": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5}
_ROUNDS = rf"for ([0-9]{{1,3}}|{'|'.join(_NUMBERS)}) rounds?"
_LONGEST_CLAUSE = 300


@frozen
class Clause:
    """One effect as it was typed, with where. ``trouble`` says why it could not be read, if so."""

    start: int
    end: int
    effect: Effect
    trouble: str = ""


def read(text: str, forms: FormNames) -> tuple[Effect, ...]:
    return tuple(clause.effect for clause in clauses(text, forms))


def clauses(text: str, forms: FormNames) -> list[Clause]:
    """Each effect in the text. Only text that is past the limits is refused."""
    if len(text) > MAX_TEXT:
        raise Malformed(f"Effects can be at most {MAX_TEXT:,} characters long.")
    found: list[Clause] = []
    for match in _CLAUSE.finditer(text):
        if not (typed := match[0].strip()):
            continue
        start = match.start() + match[0].index(typed)
        try:
            found.append(Clause(start, start + len(typed), _read_one(typed, forms)))
        except Malformed as trouble:
            unread = Clause(start, start + len(typed), Effect(UNREAD.key, word=typed), str(trouble))
            found += _comma_list(typed, start, forms) or [unread]
        if len(found) > MAX_EFFECTS:
            raise Malformed(f"A card can have at most {MAX_EFFECTS} effects.")
    return found


def _comma_list(typed: str, start: int, forms: FormNames) -> list[Clause]:
    """Commas will do for semicolons, if each part is an effect by itself. A lone "on a hit" could go with any."""
    parts = list(re.finditer(r"[^,\s](?:[^,]*[^,\s])?", typed))
    try:
        return [Clause(start + part.start(), start + part.end(), _read_one(part[0], forms)) for part in parts]
    except Malformed:
        return []


def says_how_long(typed: str) -> bool:
    """Whether one clause gives its rounds. An effect has 1 both when it says so and when it says nothing."""
    return re.search(rf"\b{_ROUNDS}\b", _plain(typed)) is not None


def write(effects: Iterable[Effect], forms: FormNames) -> str:
    return "; ".join(write_one(effect, forms) for effect in effects)


def write_one(effect: Effect, forms: FormNames) -> str:
    row = effect.type
    if row is UNREAD:
        return effect.word
    word = forms.get(effect.word, effect.word) if row.word is Word.FORM else effect.word
    if re.search(r'[;\r\n]|^"|^\s|\s$', word):
        word = '"' + word.replace('"', '""') + '"'
    core, ahead = effect_words(row, _amount_words(effect), word), []
    if effect.when is When.HIT:
        ahead.append("on a hit")
    # What follows a colon is all its own, so there the qualifiers come first.
    last = row.word not in (Word.NONE, Word.TEST)
    qualifiers = list(_qualifiers(effect, forms))
    if last:
        ahead += qualifiers
    if (ahead or effect.on is On.TARGET) and row.amount is Amount.NONE:
        core = core[0].lower() + core[1:]
    if effect.on is On.TARGET:
        core = f"target {core}"
    return ", ".join([*ahead, core if last else " ".join([core, *qualifiers])])


def vocabulary(forms: FormNames) -> list[tuple[str, str]]:
    """Everything that can be typed, each with what it means, for completion."""
    words = [(row.name, row.meaning) for row in EFFECT_TYPES.values()]
    words += [("on a hit,", "with each blow that hurts"), ("target", "on her target, and not on herself")]
    words += [("for 2 rounds", "once it has landed"), ("successes", "as an amount: those of the card's test")]
    words += [(f"against {but}{who}", "the other party") for but in ("", "all but ") for who in _KIND_WORDS.values()]
    words += [(f"with {move}", "only when she throws it") for move in MOVES]
    words += [(f"in {name}", "only in that form") for name in forms.values()]
    return words + [(f"under the {name} rules", "and not the other system") for name in _SYSTEMS]


def _amount_words(effect: Effect) -> str:
    if not effect.per_success:
        return signed(effect.by)
    return f"{signed(effect.by)[0]}successes" if abs(effect.by) == 1 else f"{signed(effect.by)} × successes"


def _qualifiers(effect: Effect, forms: FormNames) -> Iterator[str]:
    only = effect.only
    if effect.rounds != 1 or not (effect.held or effect.type.once):
        yield f"for {counted(effect.rounds, 'round')}"
    if only.against:
        yield f"against {_KIND_WORDS[only.against]}"
    if only.not_against:
        yield f"against all but {_KIND_WORDS[only.not_against]}"
    if only.move:
        yield f"with {only.move}"
    if only.form:
        yield f"in {forms.get(only.form, only.form)}"
    if only.system:
        yield f"under the {only.system.rules.name} rules"


def _read_one(typed: str, forms: FormNames) -> Effect:
    head, _, tail = typed.partition(":")
    named = any(_plain(head).endswith(name) for name, row in _TYPES.items() if row.word not in (Word.NONE, Word.TEST))
    if len(head if named else typed) > _LONGEST_CLAUSE:
        raise Malformed("This is too long for one effect. Put a semicolon between effects.")
    rest, fields = _take_qualifiers(head if named else typed, forms)
    row, sign, size, word = _read_core(rest, forms)
    if row.word not in (Word.NONE, Word.TEST):
        word = _read_word(row, tail.strip() if named else "", forms)
    if row.amount is Amount.NONE:
        if size:
            raise Malformed(f"{row.name} takes no number.")
        return Effect(row.key, word=word, **fields)
    if not size:
        raise Malformed(f"It needs an amount, as in “{effect_words(row, '+1', word)}”.")
    digits = size.partition(" ")[0]
    by = int(digits) if digits.isdigit() else 1
    if by > MAX_HEALTH or (sign == "-" and row.amount is Amount.POSITIVE):
        raise Malformed(
            f"The amount must be from {0 if row.amount is Amount.POSITIVE else -MAX_HEALTH} to {MAX_HEALTH}."
        )
    return Effect(row.key, -by if sign == "-" else by, word=word, per_success=size.endswith("successes"), **fields)


def _plain(text: str) -> str:
    return _tidy(text).casefold()


def _tidy(text: str) -> str:
    """With one kind of minus, of times and of space, and no full stop."""
    return " ".join(re.sub("[−–—]", "-", text).replace("×", " x ").split()).rstrip(".")


def _take_qualifiers(typed: str, forms: FormNames) -> tuple[str, dict[str, Any]]:
    """The words that are left, and the fields of the Effect that say when, on whom, for how long and if."""
    rest = _tidy(typed)

    def take(pattern: str) -> str | None:
        nonlocal rest
        match = re.search(rf"(?<![\w-])(?:only )?(?:{pattern})(?: only)?(?!\w)", rest, re.IGNORECASE)
        if match is None:
            return None
        rest = " ".join(f"{rest[: match.start()]} {rest[match.end() :]}".split())
        return next((group for group in match.groups() if group), "").casefold()

    ids = {_plain(name): key for key, name in forms.items()}
    names, kinds = "|".join(map(re.escape, sorted(ids, key=len, reverse=True))), "|".join(_KINDS)
    form = take(rf"(?:while |when )?in ({names})(?: form)?") if ids else None
    system = take(rf"(?:under )?(?:the )?({'|'.join(_SYSTEMS)}) rules")
    not_against = take(rf"(?:(?:against|vs\.?) (?:all but |anyone but |non-?)|(?:not|except) against )({kinds})")
    against = take(rf"(?:against|vs\.?) (?:an? )?({kinds})")
    move = take(rf"(?:with|when throwing|on) (?:an? )?({'|'.join(MOVES)})")
    rounds = take(_ROUNDS) or "1"
    hit = take(r"on (?:an? |each )?hit|when it hits") is not None
    take("when used")
    on_target = take(r"(?:on |to )?(?:the |her |each )?(?:target|enemy|opponent)(?:['’]s)?") is not None
    take(r"(?:on |to )?(?:the )?(?:owner(?:['’]s)?|self)")
    only = Proviso(
        move=Move(move.upper()) if move else None,
        form=ids.get(form or "", ""),
        against=_KINDS.get(against or ""),
        not_against=_KINDS.get(not_against or ""),
        system=_SYSTEMS.get(system or ""),
    )
    fields = {"on": On.TARGET if on_target else On.OWNER, "when": When.HIT if hit else When.USED, "only": only}
    rest = re.sub(r"^(?:gets?|is|has|gains?|becomes) ", "", rest.strip(" ,:()"), flags=re.IGNORECASE)
    return rest, fields | {"rounds": _NUMBERS.get(rounds) or int(rounds)}


def _read_core(typed: str, forms: FormNames) -> tuple[EffectType, str, str, str]:
    """Its row of the table, its amount's sign and size, and the test that it names."""
    plain = typed.lower()
    if verb := _VERB.fullmatch(plain):
        name = verb["name"] or "health"
        row = _TYPES.get("health" if name in ("damage", "wound", "wounds", "point", "points") else name)
        if row and (row.key == "health" or verb["verb"].startswith("lose")):
            return row, "+" if verb["verb"].startswith("heal") else "-", verb["size"], ""
    for pattern in _CORES:
        if (match := pattern.fullmatch(plain)) is None:
            continue
        name, parts = match["name"].strip(), match.groupdict()
        sign, size = parts.get("sign", ""), parts.get("size", "")
        if (row := _TYPES.get(name)) and row.word is not Word.TEST:
            return row, sign, size, ""
        if test := re.fullmatch(r"(.+) (?:tests?|challenges?)", typed[slice(*match.span("name"))], re.IGNORECASE):
            return EFFECT_TYPES["test_bonus"], sign, size, test[1]
    raise Malformed(_advice(plain, forms))


def _read_word(row: EffectType, typed: str, forms: FormNames) -> str:
    if re.fullmatch(r'"(?:[^"]|"")*"', typed):
        typed = typed[1:-1].replace('""', '"')
    if not typed:
        raise Malformed(f"{row.name} needs a colon and some words after it.")
    if row.word is not Word.FORM:
        return typed
    if form := next((key for key, name in forms.items() if _plain(name) == _plain(typed)), None):
        return form
    raise Malformed(f"There is no such form. There are {', '.join(forms.values())}.")


def _advice(plain: str, forms: FormNames) -> str:
    from difflib import get_close_matches

    words = re.sub(r"[-+0-9,]", " ", plain).split()
    starts = (" ".join(words[:count]) for count in range(len(words), 0, -1))
    if known := next((_TYPES[name] for name in starts if name in _TYPES), None):
        if "in" in words[len(known.name.split()) :]:
            return f"There is no such form. There are {', '.join(forms.values())}."
        if not {"against", "vs", "vs."}.isdisjoint(words[len(known.name.split()) :]):
            return f"It can be against {', '.join(_KIND_WORDS.values())}, or all but one of those."
        return f"Only “{known.name}” is understood here. Check the rest, or put a semicolon between effects."
    close = get_close_matches(" ".join(words), _TYPES, n=1, cutoff=0.65)
    close = close or get_close_matches(" ".join(words[:1]), _TYPES, n=1, cutoff=0.8)
    return f"There is no such effect. Did you mean “{_TYPES[close[0]].name}”?" if close else "There is no such effect."
