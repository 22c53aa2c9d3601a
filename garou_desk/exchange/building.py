"""Lays what an entry says over a record: the one that it updates, or a template."""

from collections.abc import Mapping, Set
from typing import Any

from attrs import evolve

from garou_desk.campaign.records import Card, CardKind, Character
from garou_desk.exchange import cells
from garou_desk.exchange.card_rows import difficulty_grid
from garou_desk.exchange.columns import (
    BONUS_KEYS,
    COLUMN_BONUS_KEYS,
    HELD_KEYS,
    SCORE_KEYS,
    THRESHOLD_KEYS,
    UNSAID_MEANS,
)
from garou_desk.exchange.first_release import with_old_columns
from garou_desk.exchange.flat import CARD_FIELDS, CHARACTER_FIELDS, NameIndex
from garou_desk.exchange.reading import Entry, Held, Reading
from garou_desk.rules.beads.fighter import breed_form
from garou_desk.rules.cards.grid import AVERAGE_HUMAN, CELLS, FIXED_ZEROS, Attribute, Bonus, Grid
from garou_desk.rules.cards.health import Health
from garou_desk.rules.effects.effect import Effect
from garou_desk.rules.errors import Malformed
from garou_desk.rules.moves import Move
from garou_desk.rules.traits import Form
from garou_desk.wording.effects import FormNames, clauses

Pair = tuple[Move, Move]
Values = Mapping[str, Any]


def build_character(entry: Entry, base: Character, had: Values, reading: Reading) -> Character:
    """``had`` is the values of ``base``. What differs from them only as an export tidies it stays as it is."""
    breed = entry.values.get("breed", "")
    if breed not in ("", had["breed"]) and breed_form(breed) is Form.HOMID and "homid" not in breed.casefold():
        text = f"The breed “{breed}” is not Homid, Metis or Lupus, so the breed form is taken to be Homid."
        reading.note_once(("breed", breed), entry.where("breed"), text)
    grids = {each: grid for each in Attribute if (grid := _grid(entry, each, base.grids.get(each), reading))}
    health = _health(entry, base.health, reading)
    return evolve(base, grids=grids, health=health, **_changed_values(entry, had, CHARACTER_FIELDS))


def with_copies(character: Character, entry: Entry, names: NameIndex) -> Character:
    """Her counts and her own notes, once she holds the entry's cards. Those of a card that she has lost go with it."""
    said: dict[str, Held] = {}
    for kind, column in HELD_KEYS.items():
        for held in entry.values.get(column, ()):
            said |= dict.fromkeys(names.named(kind, held.name)[held.namesake - 1 : held.namesake], held)
    counts = {**character.counts, **{key: held.quantity for key, held in said.items()}}
    notes = dict(character.card_notes)
    for key, held in said.items():
        if held.note is not None and held.note != cells.clean(notes.get(key, "")):
            notes[key] = held.note
    return evolve(
        character,
        counts={key: count for key, count in counts.items() if count > 1 and key in character.cards},
        card_notes={key: note for key, note in notes.items() if note and key in character.cards},
    )


def without_cards(character: Character, keys: Set[str]) -> Character:
    if keys.isdisjoint(character.cards):
        return character
    return evolve(
        character,
        cards=tuple(key for key in character.cards if key not in keys),
        counts={key: count for key, count in character.counts.items() if key not in keys},
        card_notes={key: note for key, note in character.card_notes.items() if key not in keys},
    )


def build_card(entry: Entry, base: Card, had: Values, forms: FormNames, reading: Reading) -> Card:
    """As ``build_character``, for a card."""
    effects = with_old_columns(_effects(entry, base, had, forms, reading), entry.values)
    if _changed_values(entry, had, ("lasts", "rounds")):
        base = evolve(base, untimed=False)
    card = evolve(base, effects=effects, **_changed_values(entry, had, CARD_FIELDS))
    if card.kind is CardKind.DIFFICULTY:
        return evolve(card, grid=difficulty_grid(entry, had))
    return evolve(card, bonus=_bonus(entry, had, reading))


def _effects(entry: Entry, base: Card, had: Values, forms: FormNames, reading: Reading) -> tuple[Effect, ...]:
    if "effects" not in entry.values:
        return base.effects
    typed, place = entry.values["effects"], entry.where("effects")
    try:
        found = clauses(typed, forms)
    except Malformed as error:
        reading.problem(place, f"{entry.name}: {error}")
        return base.effects
    for clause in found:
        if clause.trouble:
            kept = f"{cells.quoted(clause.effect.word)} was not understood, so it stays on the card and does nothing."
            reading.note(place, f"{entry.name}: {kept} {clause.trouble}")
    return base.effects if typed == had["effects"] else tuple(clause.effect for clause in found)


def _changed_values(entry: Entry, had: Values, keys: tuple[str, ...]) -> dict[str, Any]:
    changed = {key: entry.values[key] for key in keys if key in entry.values and entry.values[key] != had[key]}
    # Text from the first release prints letter for letter until it is changed.
    return changed if changed.keys().isdisjoint(("text", "description")) else changed | {"literal": False}


def _grid(entry: Entry, attribute: Attribute, base: Grid | None, reading: Reading) -> Grid | None:
    values, keys = entry.values, SCORE_KEYS[attribute]
    scores = {pair: values[key] for pair, key in keys.items() if key in values}
    wanted = attribute in values["attributes"] if "attributes" in values else base is not None
    if not scores and not wanted:
        return None
    base = base or AVERAGE_HUMAN
    extraordinary = attribute in values["extraordinary"] if "extraordinary" in values else base.extraordinary
    if not extraordinary and not _check_fixed_zeros(entry, scores, keys, reading):
        return base
    if not scores:
        return base if base.extraordinary == extraordinary else base.marked(extraordinary)
    if len(scores) == len(CELLS):
        return Grid.of(lambda *pair: scores[pair], extraordinary)
    if missing := [pair for pair in keys if pair not in scores and pair not in FIXED_ZEROS]:
        reading.note_once(
            (attribute, *missing),
            entry.where(keys[missing[0]]),
            f"{entry.name}'s {attribute} card lacks {', '.join(f'{you} vs {they}' for you, they in missing)}. "
            + UNSAID_MEANS,
        )
    return base.marked(extraordinary).with_scores(scores)


def _check_fixed_zeros(entry: Entry, scores: Mapping[Pair, int], keys: Mapping[Pair, str], reading: Reading) -> bool:
    broken = [pair for pair in keys if pair in FIXED_ZEROS and scores.get(pair)]
    if broken and all(scores.get((they, you)) == 0 for you, they in FIXED_ZEROS) and entry.card is None:
        advice = "The grid would be right transposed: the owner's move comes first, or heads the column on a card."
    else:
        advice = "Make it 0, or mark the card extraordinary."
    for pair in broken:
        text = f"{entry.name}, {keys[pair]}: this is a fixed zero (C4), but holds {scores[pair]}. {advice}"
        reading.problem(entry.where(keys[pair]), text)
    return not broken


def _health(entry: Entry, base: Health, reading: Reading) -> Health:
    values = entry.values
    health = base.resized(values.get("health", base.points))
    if any(key in values for key in THRESHOLD_KEYS):
        usual = Health(health.points)
        bruised, wounded, mauled = (
            values.get(key, health.starts[index]) or usual.starts[index] for index, key in enumerate(THRESHOLD_KEYS, 1)
        )
        try:
            same = (bruised, wounded, mauled) == usual.starts[1:4]
            health = usual if same else Health(health.points, (bruised, wounded, mauled))
        except Malformed as error:
            given = next((key for key in THRESHOLD_KEYS if values.get(key)), "health")
            reading.problem(entry.where(given), f"{entry.name}: {error}")
    return base if health.starts == base.starts else health


def _bonus(entry: Entry, had: Values, reading: Reading) -> Bonus | None:
    """A bonus down a whole column, and then the cells that differ from it."""
    values = {**had, **entry.values}
    columns = {move: values[key] for move, key in COLUMN_BONUS_KEYS.items() if values[key] is not None}
    scores = {pair: values[key] for pair, key in BONUS_KEYS.items() if values[key] is not None}
    if not columns and not scores:
        return None
    if not values["extraordinary"] and not _check_fixed_zeros(entry, scores, BONUS_KEYS, reading):
        return None
    return Bonus.by_column(columns).marked(values["extraordinary"]).with_scores(scores)
