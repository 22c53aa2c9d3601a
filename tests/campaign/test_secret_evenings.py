"""Seeded evenings with hidden foes. After each step, all that the players are given is searched for them."""

import random
import re
from collections import Counter
from contextlib import suppress

import pytest
from attrs import evolve

from garou_desk.campaign import report
from garou_desk.campaign.commands import cards, cast, game, status
from garou_desk.campaign.fights import Encounter, Entrant, NewFoe, Terms
from garou_desk.campaign.play import lifecycle
from garou_desk.campaign.play.kinds import KINDS
from garou_desk.campaign.players import players_view
from garou_desk.campaign.records import Character
from garou_desk.printing.packets import packets, pieces
from garou_desk.rules.cards.grid import Attribute
from garou_desk.rules.cards.health import Health
from garou_desk.rules.errors import Refusal
from tests.storage.playing import take_a_step
from tests.table import Table, garou, person

HEROES = ("Asha", "Bram", "Cleo")
COPIED = ("Fomor", "Shade", "Cop")
STEPS = 100


def screens(campaign):
    return [repr(players_view(campaign, key)) for key in (*campaign.fights, "")]


def players_packets(campaign):
    handed = [packet for packet in packets(campaign) if packet.player]
    return [" ".join(piece.face().words) for packet in handed for piece in pieces(campaign, packet.who)]


# Each gives some texts that the players get. A new output is a new line.
OUTPUTS = {
    "screen": screens,
    "Markdown report": lambda campaign: [report.as_markdown(report.report(campaign, for_players=True))],
    "HTML report": lambda campaign: [report.as_html(report.report(campaign, for_players=True))],
    "packets": players_packets,
}


def new_table(seed):
    frail = {"health": Health(6), "cards": ("knife",)}
    t = Table(
        *(garou(name, player=f"{name}'s player", pack="Watch", **frail) for name in HEROES),
        person("Fomor", template=True, **frail),
        person("Shade", template=True, hidden=True, **frail),
        person("Lurker", hidden=True, player="Asha's player", **frail),
        person("Turncoat", player="Bram's player", **frail),
        seed=seed,
    )
    t.world.ids = random.Random(seed)
    return t


def any_foe(chance):
    copies, hidden = chance.randint(1, 3), chance.random() < 0.35
    return chance.choice(
        [
            *[Entrant("Fomor", copies, hidden)] * 3,
            Entrant("Shade", copies),
            Entrant("", copies, hidden, foe=NewFoe(name="Cop", health=4)),
            Entrant("Lurker"),
            Entrant("Turncoat", hidden=hidden),
        ]
    )


def any_encounter(chance):
    style = chance.choice(list(KINDS))
    sides = [[Entrant(who) for who in chance.sample(HEROES, 2)], [any_foe(chance), any_foe(chance)]]
    if chance.random() < 0.3:
        sides[0] = [any_foe(chance)]
    if style in ("static challenge", "judged contest", "klaive duel"):
        sides = [[evolve(side[0], copies=min(1, side[0].copies))] for side in sides]
    terms = Terms(attribute=Attribute.SOCIAL)
    return Encounter(name="Plot", style=style, sides=tuple(map(tuple, sides)), terms=terms, agreed=True)


def take_a_secret_step(t, chance):
    """Bring in a foe, hide or show one, or do something to one that a report would tell."""
    campaign, pick = t.campaign, chance.choice
    foe = pick([each for each in campaign.characters.values() if each.id not in HEROES and not each.template] or [None])
    options = [game.new_period]
    if len(campaign.fights) < 3:
        options += [lambda draft: lifecycle.start(draft, any_encounter(chance))] * 4
    if campaign.fights:
        key = pick(list(campaign.fights))
        options += [lambda draft: lifecycle.join(draft, key, pick((0, 1)), any_foe(chance))]
        options += [lambda draft: lifecycle.close(draft, key)] * 2
    if foe:
        options += [lambda draft: cast.edit_character(draft, foe.id, hidden=not foe.hidden)] * 4
        options += [
            lambda draft: status.add_scar(draft, foe.id, "A notch"),
            lambda draft: status.rule_status(draft, foe.id, dead=True),
            lambda draft: cards.hand_over(draft, "knife", foe.id, pick(HEROES)),
            lambda draft: cast.delete_character(draft, foe.id),
        ]
    with suppress(Refusal):
        t.run(pick(options), override="")


def everyone_so_far(first, t):
    """Each character as she is or last was. It reads the history, and trusts nothing that the campaign keeps."""
    found = dict(first)
    for change in t.history.done:
        found.update((edit.key, edit.after) for edit in change.edits if isinstance(edit.after, Character))
    return list(found.values())


def leaks(text, everyone):
    known = [each.name.split() for each in everyone if not each.hidden]
    numbered = Counter(name[0] for name in known if name[1:])
    found = re.findall(r"someone|Plot", text)
    found += [
        name for name in (*COPIED, "Lurker", "Turncoat") if name in text and all(each[0] != name for each in known)
    ]
    for stem, mark in re.findall(rf"({'|'.join(COPIED)}) ([0-9]+|[A-Z]+)\b", text):
        # A letter, or a number that there are not enough visible copies to reach.
        if not mark.isdigit() or int(mark) > numbered[stem]:
            found.append(f"{stem} {mark}")
    return found


@pytest.mark.parametrize("seed", range(5))
def test_H2_nothing_for_the_players_tells_of_a_hidden_foe(seed):
    chance, t = random.Random(seed), new_table(seed)
    first, copies_seen = t.campaign.characters, False
    for step in range(STEPS):
        (take_a_secret_step if chance.random() < 0.45 else take_a_step)(t, chance)
        everyone = everyone_so_far(first, t)
        for name, output in OUTPUTS.items():
            text = "\n".join(output(t.campaign))
            assert not leaks(text, everyone), f"the {name}, after step {step}"
            copies_seen |= "Fomor 1" in text
        # Shade is a hidden template, so each new copy must be hidden.
        made = [edit.after for change in t.history.done[-1:] for edit in change.edits if edit.before is None]
        assert all(each.hidden for each in made if isinstance(each, Character) and each.name.startswith("Shade"))
        seats = [seat.name for key in t.campaign.fights for seat in players_view(t.campaign, key).seats]
        copies = [name for name in seats if name.startswith(COPIED)]
        assert len(set(copies)) == len(copies)
        names = [each.name for each in everyone if each.extra]
        assert len(set(names)) == len(names), "a number is never used twice in a game"
    assert copies_seen
    assert any(each.hidden and each.extra for each in everyone)
