"""Seeded play through the real commands, in fights of every kind."""

import random
from contextlib import suppress

from attrs import evolve

from garou_desk.campaign.chronicle import Entry
from garou_desk.campaign.commands import cards, cast, pulls, status
from garou_desk.campaign.play import beads, challenge, duel, lifecycle, mob, narration, retest, table
from garou_desk.campaign.play.bead_fight import BeadFight
from garou_desk.campaign.play.challenge import Challenge
from garou_desk.campaign.play.duel import Duel
from garou_desk.campaign.play.mob import Mob
from garou_desk.campaign.play.narration import Fate, Handover
from garou_desk.campaign.world import World
from garou_desk.rules.beads.declarations import Action
from garou_desk.rules.cards.challenge import Party
from garou_desk.rules.errors import Illegal, Refusal
from garou_desk.rules.facts import Fact, typed
from garou_desk.rules.moves import MOVES
from garou_desk.wording import tell


def seeded_world(seed):
    return World(chance=random.Random(seed), ids=random.Random(seed))


def log_line(draft, text):
    """A cheap change that writes one line in the chronicle."""
    draft.describe(Fact("do_note"))
    draft.log(Entry.NOTE, typed(text))


def note(store, text="A note"):
    store.desk.do(log_line, text)


def notes(campaign):
    return [tell(line.fact) for line in campaign.chronicle]


def take_a_step(desk, chance):
    """Try one thing that a Storyteller might do. It may be refused."""
    with suppress(Refusal):
        if (roll := chance.random()) < 0.12:
            (desk.undo if roll < 0.08 else desk.redo)()
            return
        command, *arguments = chance.choice(_options(desk.campaign, chance))
        try:
            desk.do(command, *arguments)
        except Illegal:
            if chance.random() < 0.3:
                desk.run(lambda draft: command(draft, *arguments), override="allowed")


def _options(campaign, chance):
    pick = chance.choice
    anyone = pick(list(campaign.characters))
    options = [
        (log_line, f"Ünïcode “note” {chance.random()}\nwith\ta break"),
        (lambda draft: cast.edit_character(draft, anyone, notes=str(chance.random())),),
        (lambda draft: status.rule_status(draft, anyone, damage=0, wounds=0, aggravated=0, dead=False),),
        (pulls.attempt, pulls.Attempt(anyone)),
    ]
    if campaign.encounters and len(campaign.fights) < 6:
        options += [(lifecycle.start, pick(list(campaign.encounters.values())))] * 4
    if campaign.cards and chance.random() < 0.1:
        options += [(cards.delete_card, pick(list(campaign.cards))), (cast.duplicate_character, anyone)]
    if not campaign.fights:
        return options
    fight = pick(list(campaign.fights.values()))
    key, who, move = fight.id, pick(fight.members), pick(MOVES)
    if fight.over or not fight.remaining:
        return [*options, *[(lifecycle.close, key)] * 4]
    here = pick(fight.remaining)
    options += [(table.resolve, key)] * 4 + [(table.next_phase, key), (retest.retest, key, here, "Brawl")]
    if chance.random() < 0.15:
        options += [(step, key, here) for step in (lifecycle.leave, lifecycle.change_sides)]
        options += [(lifecycle.narrate, key), (lifecycle.close, key)]
    match fight:
        case Duel():
            entries = [(duel.declare, key, here, move), (duel.aim, key, here, [who])]
        case Mob():
            entries = [(mob.choose_move, key, pick((0, 1)), move)] * 3 + [(mob.pull_shot, key, here, 2)]
            entries += [(mob.intercept, key, here, who), (mob.name_leader, key, here)]
        case Challenge():
            longer = evolve(fight.terms, best_of=5)
            entries = [(challenge.choose_move, key, pick(list(Party)), move), (challenge.set_terms, key, longer)]
        case BeadFight():
            action = pick([Action.ATTACK, Action.GRAPPLE])
            entries = [(lambda draft: beads.declare(draft, key, here, action=action),), (beads.draw, key)]
        case _:
            entries = [(narration.set_fate, key, who, Fate(scar="A notched ear"))]
            entries += [(narration.plan_handover, key, Handover(card.id, who, here)) for card in campaign.held(who)[:1]]
    return options + entries * 4
