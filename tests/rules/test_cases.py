"""Plays each rule case through the commands that the window uses. It holds no rule of its own.

A file is a list of cases; docs/architecture.md describes the format.
"""

import json
from pathlib import Path

import pytest

from garou_desk.campaign import fighters
from garou_desk.campaign.commands import pulls
from garou_desk.campaign.desk import Desk
from garou_desk.campaign.fights import CardUse, Encounter, Entrant, Terms
from garou_desk.campaign.play import bead_fight, beads, challenge, duel, lifecycle, mob, table
from garou_desk.campaign.records import Card, CardKind, Character, Settings, Status
from garou_desk.campaign.state import Campaign
from garou_desk.rules.beads.declarations import Action
from garou_desk.rules.beads.pulls import Choices, WillUse
from garou_desk.rules.cards.challenge import Party
from garou_desk.rules.cards.grid import AVERAGE_HUMAN, Attribute, Bonus, Grid
from garou_desk.rules.cards.health import Health
from garou_desk.rules.effects.effect import Effect, On, Proviso, When
from garou_desk.rules.errors import Refusal
from garou_desk.rules.house import HouseRules
from garou_desk.rules.moves import Move
from garou_desk.rules.traits import Form, Kind, Lasts, Pools, Skill
from tests.table import play_cards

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


def effect(spec):
    known(spec, "what by on when for if")
    proviso, by = known(spec.get("if", {}), "move form garou"), spec.get("by", 1)
    only = Proviso(
        move=Move(proviso["move"]) if "move" in proviso else None,
        form=proviso.get("form", ""),
        against=Kind.GAROU if proviso.get("garou") is True else None,
        not_against=Kind.GAROU if proviso.get("garou") is False else None,
    )
    return Effect(
        spec["what"],
        {"successes": 1, "-successes": -1}[by] if isinstance(by, str) else by,
        per_success=isinstance(by, str),
        on=On(spec.get("on", "owner")),
        when=When(spec.get("when", "used")),
        rounds=spec.get("for", 1),
        only=only,
    )


def shared_card(name, spec):
    known(spec, "cost uses rounds lasts effects instant test needs")
    cost = known(spec.get("cost", {}), "rage gnosis will")
    return Card(
        id=name,
        name=name,
        kind=CardKind.POWER,
        cost=Pools(cost.get("rage", 0), cost.get("gnosis", 0), cost.get("will", 0)),
        uses=spec.get("uses"),
        lasts=Lasts(spec.get("lasts", "rounds")),
        rounds=spec.get("rounds", 1),
        effects=tuple(map(effect, spec.get("effects", ()))),
        instant=spec.get("instant", False),
        test=spec.get("test"),
        needs=spec.get("needs", 1),
    )


def use_cards(draft, key, who, spec, targets):
    for card in spec.get("use", ()):
        table.use_card(draft, key, who, CardUse(card, tuple(targets)))


def pools(draft, who):
    left = fighters.pools_left(draft.campaign, who)
    return {"rage": left.rage, "gnosis": left.gnosis, "will": left.willpower}


def card_records(name, spec, attribute):
    known(spec, "card health damage garou modifiers group holds rage gnosis will")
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
        rage=spec.get("rage", 0),
        gnosis=spec.get("gnosis", 0),
        willpower=spec.get("will", 1),
        cards=(*(card.id for card in cards), *spec.get("holds", ())),
    )
    return character, Status(id=name, damage=spec.get("damage", 0)), cards


def bead_records(name, spec, _):
    known(spec, "rage will garou breed form toughness wounds aggravated free_levels frenzied umbra weapon holds gnosis")
    weapon = dict(known(spec.get("weapon") or {}, "beads skill damage silver aggravated"))
    skill = weapon.pop("skill", 0)
    weapon["attack_pull"] = weapon.pop("beads", 0)
    effects = (Effect("skill", word="Arms"), *(Effect(what, int(by)) for what, by in weapon.items()))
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
        gnosis=spec.get("gnosis", 0),
        cards=(card.id, *spec.get("holds", ())),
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
    known(case, f"name kind rules house cast cards {own_keys.get(case['kind'], 'rounds')}")
    attribute = {"duel": Attribute.PHYSICAL, "mob": Attribute.MOB}.get(style, Attribute.SOCIAL)
    make = bead_records if style in ("bead fight", "klaive duel") else card_records
    made = [make(name, spec, attribute) for name, spec in case["cast"].items()]
    shared = [shared_card(name, spec) for name, spec in case.get("cards", {}).items()]
    desk = Desk(
        Campaign(
            settings=Settings(house=HouseRules(**case.get("house", {}))),
            characters={character.id: character for character, _, _ in made},
            statuses={status.id: status for _, status, _ in made},
            cards={card.id: card for cards in (shared, *(own for _, _, own in made)) for card in cards},
        )
    )
    for name, spec in case["cast"].items():
        if spec.get("frenzied"):
            desk.do(pulls.begin_frenzy, name)
    first, *rest = case["cast"]
    sides = tuple(tuple(map(Entrant, side)) for side in case.get("sides", ([first], rest)))
    terms = Terms(attribute=attribute, best_of=case.get("best_of", 1))
    key = desk.do(lifecycle.start, Encounter(style=style, sides=sides, terms=terms))
    for character, _, own in made:
        if own and make is card_records:
            desk.do(play_cards, key, character.id, [card.id for card in own])
    return desk, key


def play_duel(draft, key, round_):
    for who, declared in known(round_, "declare expect").get("declare", {}).items():
        known(declared, "move targets pull_to use")
        duel.declare(draft, key, who, Move(declared["move"]), declared.get("targets", []))
        duel.pull_shot(draft, key, who, declared.get("pull_to"))
        use_cards(draft, key, who, declared, declared.get("targets", []))
    duel.resolve(draft, key)
    # A case names its cards afresh in each round.
    for who, declared in round_.get("declare", {}).items():
        for card in declared.get("use", ()):
            table.put_away(draft, key, who, card)
    values = card_values(duel.fighters(draft.campaign, draft.campaign.fights[key]))
    return {who: values[who] | pools(draft, who) for who in values}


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
        who: {"damage": f.damage, "level": f.level, "state": f.state, "escaped": f.escaped, "stunned": f.stunned}
        for who, f in standing.items()
    }


def play_beads(draft, key, round_):
    declared = known(round_, "declare expect").get("declare", {})
    for who in draft.campaign.characters:
        spec = known(declared.get(who, {}), "run shift action target slow will fire heal use successes")
        if spec.get("use"):
            # Choosing a card can set her action, so what the case says comes after it.
            beads.declare(draft, key, who, run=False, action=None, target="")
            use_cards(draft, key, who, spec, [spec["target"]] if spec.get("target") else [])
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
        if bead_fight.scene(draft.campaign, draft.campaign.fights[key]).pull(who):
            beads.count(draft, key, who, spec.get("successes" if spec["action"] == "use" else "fire", 0))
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
            "stunned": after.stunned,
            "gnosis": pools(draft, who)["gnosis"],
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
