"""Seeded evenings with hidden foes and secrets. After each step, all that the players get is searched for them."""

import random
import re
from collections import Counter
from contextlib import suppress

import pytest
from attrs import evolve

from garou_desk.campaign.carry_over import remnants
from garou_desk.campaign.commands import awards, cards, cast, game, games, own_fields, status
from garou_desk.campaign.fights import Encounter, Entrant, NewFoe, Terms
from garou_desk.campaign.games import Note
from garou_desk.campaign.play import lifecycle, narration
from garou_desk.campaign.play.kinds import KINDS
from garou_desk.campaign.players import players_view
from garou_desk.campaign.records import Character, FieldKind, OwnField
from garou_desk.campaign.report.game import game_report
from garou_desk.campaign.report.pages import pages, players_characters
from garou_desk.campaign.report.writers import as_html, as_markdown
from garou_desk.printing.packets import packets, pieces
from garou_desk.printing.paper import Paper
from garou_desk.printing.report_files import rendered
from garou_desk.rules.cards.grid import Attribute
from garou_desk.rules.cards.health import Health
from garou_desk.rules.errors import Refusal
from tests.printing.poppler import Pdf
from tests.storage.playing import take_a_step
from tests.table import Table, garou, person

HEROES = ("Asha", "Bram", "Cleo")
COPIED = ("Fomor", "Shade", "Cop")
STEPS = 100
FIELDS = (
    OwnField(id="motto", name="Motto"),
    OwnField(id="boons", name="Boons", kind=FieldKind.COUNTER),
    OwnField(id="doom", name="Hush doom", secret=True),
    OwnField(id="taint", name="Hush taint", kind=FieldKind.COUNTER, secret=True),
)


def screens(campaign):
    return [repr(players_view(campaign, key)) for key in (*campaign.fights, "")]


def players_packets(campaign):
    handed = [packet for packet in packets(campaign) if packet.player]
    return [" ".join(piece.face().words) for packet in handed for piece in pieces(campaign, packet.who)]


def reports(campaign):
    return [game_report(campaign, number + 1, for_players=True) for number in range(campaign.settings.game)]


def all_pages(campaign):
    everyone = [each.id for each in players_characters(campaign)]
    return dict(zip(everyone, pages(campaign, everyone), strict=True))


def written(documents):
    return [write(document) for document in documents for write in (as_markdown, as_html)]


# Each gives some texts that the players get. A new output is a new line.
OUTPUTS = {
    "screen": screens,
    "reports": lambda campaign: written(reports(campaign)),
    "pages": lambda campaign: written(all_pages(campaign).values()),
    "packets": players_packets,
}


def new_table(seed):
    frail = {"health": Health(6), "cards": ("knife",)}
    t = Table(
        *(garou(name, player=f"{name}'s player", pack="Watch", notes="Hush", **frail) for name in HEROES),
        person("Fomor", template=True, **frail),
        person("Shade", template=True, hidden=True, **frail),
        person("Lurker", hidden=True, player="Asha's player", **frail),
        person("Turncoat", player="Bram's player", **frail),
        seed=seed,
        own_fields=FIELDS,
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


def keep_the_books(t, chance):
    """What says "Hush" is the Storyteller's alone, and what says "only-Asha" is for Asha's page alone."""
    pick, campaign = chance.choice, t.campaign
    hero, other = chance.sample(HEROES, 2)
    anyone = pick([each for each in campaign.characters.values() if not each.template])
    note = Note(id=t.world.new_id(), text="Hush", time=t.time, game=campaign.settings.game, about=(hero, other))
    secret = evolve(note, secret=True, known_by=(hero, other), text=f"only-{hero}-{other}", pinned=pick((True, False)))
    options = [
        lambda draft: draft.put(evolve(note, pinned=pick((True, False)))),
        lambda draft: draft.put(secret),
        lambda draft: draft.put(evolve(secret, text="Hush", game=99)),
        lambda draft: games.set_present(draft, anyone.id, True),
        lambda draft: awards.give_experience(draft, 3, "came"),
        lambda draft: awards.award(draft, [anyone.id, hero], "Glory", 1, "faced the Lurker"),
        lambda draft: awards.award(draft, [hero], pick(("Experience", "boons")), 1, f"only-{hero}"),
        lambda draft: awards.award(draft, [hero], "taint", 1, "Hush"),
        lambda draft: own_fields.set_value(draft, hero, FIELDS[0], f"only-{hero}"),
        lambda draft: own_fields.set_value(draft, hero, FIELDS[2], "Hush"),
    ]
    for key in (key for key, fight in campaign.fights.items() if isinstance(fight, narration.Narration)):
        options += [lambda draft, key=key: narration.set_story(draft, key, "Hush")]
    with suppress(Refusal):
        t.run(pick(options), override="Hush")


def others_secrets(text, who=""):
    return [found for found in re.findall(r"only-[\w-]+", text) if who not in found.split("-")]


def everyone_so_far(first, t):
    """Each character as she is or last was. It reads the history, and trusts nothing that the campaign keeps."""
    found = dict(first)
    for change in t.history.done:
        found.update((edit.key, edit.after) for edit in change.edits if isinstance(edit.after, Character))
    return list(found.values())


def leaks(text, everyone):
    known = [each.name.split() for each in everyone if not each.hidden]
    numbered = Counter(name[0] for name in known if name[1:])
    found = re.findall(r"someone|Plot|Hush|Ünïcode", text)
    found += [
        name for name in (*COPIED, "Lurker", "Turncoat") if name in text and all(each[0] != name for each in known)
    ]
    for stem, mark in re.findall(rf"({'|'.join(COPIED)}) ([0-9]+|[A-Z]+)\b", text):
        # A letter, or a number that there are not enough visible copies to reach.
        if not mark.isdigit() or int(mark) > numbered[stem]:
            found.append(f"{stem} {mark}")
    for count, stem in re.findall(rf"\b(two|three|four|five|six) ({'|'.join(COPIED)})s", text, re.IGNORECASE):
        if ["two", "three", "four", "five", "six"].index(count.lower()) + 2 > numbered[stem]:
            found.append(f"{count} {stem}s")
    return found


@pytest.mark.parametrize("seed", range(5))
def test_H2_nothing_for_the_players_tells_of_a_hidden_foe_or_a_secret(seed, qapp, tmp_path):
    chance, t = random.Random(seed), new_table(seed)
    first, copies_seen, born = t.campaign.characters, False, {}
    for step in range(STEPS):
        (take_a_secret_step if chance.random() < 0.45 else take_a_step)(t, chance)
        made = [edit.after for change in t.history.done[-1:] for edit in change.edits if edit.before is None]
        if step % 40 == 39:
            t.do(games.start_next, staying=None if seed % 2 else list(remnants(t.campaign)))
        keep_the_books(t, chance)
        everyone = everyone_so_far(first, t)
        assert not others_secrets("".join(written(reports(t.campaign))))
        for who, page in all_pages(t.campaign).items():
            assert not others_secrets(as_markdown(page), who), f"{who}'s page, after step {step}"
        for name, output in OUTPUTS.items():
            text = "\n".join(output(t.campaign))
            assert not leaks(text, everyone), f"the {name}, after step {step}"
            copies_seen |= "Fomor 1" in text
        # Shade is a hidden template, so each new copy must be hidden.
        assert all(each.hidden for each in made if isinstance(each, Character) and each.name.startswith("Shade"))
        seats = [seat.name for key in t.campaign.fights for seat in players_view(t.campaign, key).seats]
        copies = [name for name in seats if name.startswith(COPIED)]
        assert len(set(copies)) == len(copies)
        born.update((each.id, t.campaign.settings.game) for each in everyone if each.id not in born)
        names = [
            (born[each.id], each.name) for each in everyone if each.extra and born[each.id] == t.campaign.settings.game
        ]
        assert len(set(names)) == len(names), "a number is never used twice in a game"
    assert copies_seen
    assert any(each.hidden and each.extra for each in everyone)
    assert "only-Asha" in as_markdown(all_pages(t.campaign)["Asha"])
    assert "Hush" in "".join(as_markdown(game_report(t.campaign, number)) for number in (1, 2))
    for who, document in (("", reports(t.campaign)[0]), ("Asha", all_pages(t.campaign)["Asha"])):
        (tmp_path / "out.pdf").write_bytes(rendered(document, ".pdf", Paper.A4))
        text = Pdf(tmp_path / "out.pdf").text
        assert document.title in text
        assert not leaks(text, everyone) + others_secrets(text, who)
