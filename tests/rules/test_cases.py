"""Plays each rule case through the commands that the window uses. It holds no rule of its own.

A file is a list of cases; docs/architecture.md describes the format.
"""

import json
from pathlib import Path

import pytest

from garou_desk.campaign import fighters
from garou_desk.campaign.commands import pulls
from garou_desk.campaign.desk import Desk
from garou_desk.campaign.fights import Encounter, Entrant, Terms
from garou_desk.campaign.play import bead_fight, beads, challenge, duel, lifecycle, mob, table
from garou_desk.campaign.records import Card, CardKind, Character, Settings, Status
from garou_desk.campaign.state import Campaign
from garou_desk.rules.beads.declarations import Action
from garou_desk.rules.beads.fighter import Effects
from garou_desk.rules.beads.pulls import Choices, WillUse
from garou_desk.rules.cards.challenge import Party
from garou_desk.rules.cards.grid import AVERAGE_HUMAN, Attribute, Bonus, Grid, Move
from garou_desk.rules.cards.health import Health
from garou_desk.rules.errors import Refusal
from garou_desk.rules.house import HouseRules
from garou_desk.rules.traits import Form, Kind, Skill

STYLES = {
    "duel": "duel",
    "mob": "mob",
    "static": "static challenge",
    "judged": "judged contest",
    "beads": "bead fight",
    "klaive": "klaive duel",
}


def known(spec, keys):
    """The same object. A key that the adapter would pass over fails the case."""
    unknown = set(spec) - set(keys.split())
    assert not unknown, f"unknown keys: {sorted(unknown)}"
    return spec


def pytest_generate_tests(metafunc):
    folder = Path(metafunc.config.getoption("--cases") or Path(__file__).parents[1] / "cases")
    cases = {
        f"{path.stem}-{index}-{case['name']}": case
        for path in sorted(folder.glob("*.json"))
        for index, case in enumerate(json.loads(path.read_text(encoding="utf-8")))
    }
    if not cases:
        raise pytest.UsageError(f"There are no cases in {folder}")
    metafunc.parametrize("case", cases.values(), ids=cases.keys())


def card_records(name, spec, attribute):
    known(spec, "card health damage garou modifiers group")
    cards = [
        Card(
            id=f"{name}:{index}",
            name=f"Card {index}",
            kind=CardKind.POWER,
            attribute=attribute,
            bonus=Bonus.by_column({Move(move): bonus for move, bonus in columns.items()}),
        )
        for index, columns in enumerate(spec.get("modifiers", []))
    ]
    if spec.get("group"):
        cards.append(Card(id=f"{name}:group", name="Group card", kind=CardKind.POWER, group=True))
    character = Character(
        id=name,
        name=name,
        kind=Kind.GAROU if spec.get("garou") else Kind.MORTAL,
        grids={attribute: Grid(spec["card"], extraordinary=True) if "card" in spec else AVERAGE_HUMAN},
        health=Health(spec.get("health", 20)),
        cards=tuple(card.id for card in cards),
    )
    return character, Status(id=name, damage=spec.get("damage", 0)), cards


def bead_records(name, spec, _):
    known(spec, "rage will garou breed form toughness wounds aggravated free_levels frenzied umbra weapon")
    weapon = dict(known(spec.get("weapon") or {}, "beads skill damage silver aggravated"))
    skill = weapon.pop("skill", 0)
    effects = Effects(attack_pull=weapon.pop("beads", 0), skill="Arms", **weapon)
    card = Card(id=f"{name}:weapon", name="Weapon", kind=CardKind.WEAPON, effects=effects)
    character = Character(
        id=name,
        name=name,
        kind=Kind.GAROU if spec.get("garou", True) else Kind.MORTAL,
        breed=spec.get("breed", "Homid"),
        rage=spec["rage"],
        willpower=spec.get("will", 1),
        toughness=spec.get("toughness", 0),
        free_levels=spec.get("free_levels", 0),
        hobbies=("Arms",) if skill == 1 else (),
        professions=(Skill("Arms"),) if skill == 2 else (),
        cards=(card.id,),
    )
    status = Status(
        id=name,
        form=Form(spec.get("form", "Homid")),
        wounds=spec.get("wounds", 0),
        aggravated=spec.get("aggravated", 0),
        umbra=spec.get("umbra", False),
    )
    return character, status, [card]


def begin(case):
    style = STYLES[case["kind"]]
    own_keys = {"mob": "rounds sides", "static": "best_of throws expect", "judged": "best_of throws expect"}
    known(case, f"name kind rules house cast {own_keys.get(case['kind'], 'rounds')}")
    attribute = {"duel": Attribute.PHYSICAL, "mob": Attribute.MOB}.get(style, Attribute.SOCIAL)
    make = bead_records if style in ("bead fight", "klaive duel") else card_records
    made = [make(name, spec, attribute) for name, spec in case["cast"].items()]
    desk = Desk(
        Campaign(
            settings=Settings(house=HouseRules(**case.get("house", {}))),
            characters={character.id: character for character, _, _ in made},
            statuses={status.id: status for _, status, _ in made},
            cards={card.id: card for _, _, cards in made for card in cards},
        )
    )
    for name, spec in case["cast"].items():
        if spec.get("frenzied"):
            desk.do(pulls.begin_frenzy, name)
    first, *rest = case["cast"]
    sides = tuple(tuple(map(Entrant, side)) for side in case.get("sides", ([first], rest)))
    terms = Terms(attribute=attribute, best_of=case.get("best_of", 1))
    key = desk.do(lifecycle.start, Encounter(style=style, sides=sides, terms=terms))
    for character, _, _ in made:
        if character.cards and make is card_records:
            desk.do(table.play_cards, key, character.id, character.cards)
    return desk, key


def play_duel(draft, key, round_):
    for who, declared in known(round_, "declare expect").get("declare", {}).items():
        known(declared, "move targets pull_to")
        duel.declare(draft, key, who, Move(declared["move"]), declared.get("targets", []))
        duel.pull_shot(draft, key, who, declared.get("pull_to"))
    duel.resolve(draft, key)
    return card_values(duel.fighters(draft.campaign, draft.campaign.fights[key]))


def play_mob(draft, key, round_):
    known(round_, "moves leaders targets pull_to intercept expect")
    for who in round_.get("leaders", []):
        mob.name_leader(draft, key, who)
    for side, move in enumerate(round_["moves"]):
        mob.choose_move(draft, key, side, move and Move(move))
    mob.point(draft, key, dict.fromkeys(draft.campaign.characters, "") | round_.get("targets", {}))
    for who, limit in round_.get("pull_to", {}).items():
        mob.pull_shot(draft, key, who, limit)
    for attacker, shield in round_.get("intercept", {}).items():
        mob.intercept(draft, key, attacker, shield)
    mob.resolve(draft, key)
    return card_values(mob.fighters(draft.campaign, draft.campaign.fights[key]))


def card_values(standing):
    return {
        who: {"damage": f.damage, "level": f.level, "state": f.state, "escaped": f.escaped}
        for who, f in standing.items()
    }


def play_beads(draft, key, round_):
    declared = known(round_, "declare expect").get("declare", {})
    for who in draft.campaign.characters:
        spec = known(declared.get(who, {}), "run shift action target slow will fire heal")
        beads.declare(
            draft,
            key,
            who,
            run=spec.get("run", False),
            shift=Form(spec["shift"]) if spec.get("shift") else None,
            action=Action(spec["action"]) if spec.get("action") else None,
            target=spec.get("target", ""),
            slow=spec.get("slow") or None,
            choices=Choices(WillUse(spec["will"]) if spec.get("will") else None),
            heal_aggravated=spec.get("heal") == "aggravated",
        )
    for who, spec in declared.items():
        if spec.get("action"):
            beads.count(draft, key, who, spec.get("fire", 0))
    scene = bead_fight.scene(draft.campaign, draft.campaign.fights[key])
    beads.resolve(draft, key)
    values = {}
    for who in scene.fighters:
        after, pull = fighters.bead_fighter(draft.campaign, who), scene.pull(who)
        values[who] = {
            "pull": pull.size if pull else 0,
            "wounds": after.wounds,
            "aggravated": after.aggravated,
            "free_levels": after.free_levels,
            "will": after.will_left,
            "form": after.form,
            "held_by": sorted(draft.campaign.fights[key].held_by.get(who, ())),
            "dead": not after.alive,
        }
    return values


def play_case(case):
    desk, key = begin(case)
    if "throws" in case:
        for moves in case["throws"]:
            if desk.campaign.fights[key].over:
                break
            for party, move in zip(Party, moves, strict=True):
                desk.do(challenge.choose_move, key, party, Move(move))
            desk.do(challenge.resolve, key)
        assert (challenge.victor(desk.campaign.fights[key]) or "undecided") == case["expect"]
        return
    play = {"duel": play_duel, "mob": play_mob}.get(case["kind"], play_beads)
    for number, round_ in enumerate(case["rounds"], 1):
        before = desk.campaign
        if round_["expect"] == "refused":
            with pytest.raises(Refusal) as caught:
                desk.do(play, key, round_)
            assert caught.value.fact.rule, f"round {number} was refused, but by no rule: {caught.value}"
            assert desk.campaign == before
            continue
        values = desk.do(play, key, round_)
        found = {who: {name: values[who][name] for name in wanted} for who, wanted in round_["expect"].items()}
        assert found == round_["expect"], f"round {number}"


def test_case(case):
    play_case(case)
