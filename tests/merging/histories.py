"""Random evenings on two to five laptops, through the real commands. ``python -m tests.merging.histories 10000``.

The counts are checked against the chronicle, which is merged by other code: a step's amounts count if its line does.
"""

import random
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from functools import cache
from types import SimpleNamespace

from attrs import evolve

from garou_desk.campaign.chronicle import Struck
from garou_desk.campaign.commands import awards, cards, cast, game, games, status
from garou_desk.campaign.desk import Desk
from garou_desk.campaign.fights import Encounter, Entrant
from garou_desk.campaign.games import Note
from garou_desk.campaign.history import Motion
from garou_desk.campaign.merging.counters import counters
from garou_desk.campaign.merging.gathering import gather
from garou_desk.campaign.merging.origins import founded
from garou_desk.campaign.merging.questions import Choice, Doubt
from garou_desk.campaign.play import beads, duel, lifecycle
from garou_desk.campaign.play.bead_fight import BeadFight
from garou_desk.campaign.play.duel import Duel
from garou_desk.campaign.records import CardKind, Status
from garou_desk.campaign.references import repaired
from garou_desk.campaign.state import Table
from garou_desk.campaign.world import World
from garou_desk.rules.beads.declarations import Action
from garou_desk.rules.cards.grid import Attribute
from garou_desk.rules.cards.health import Health
from garou_desk.rules.errors import Malformed, Refusal
from garou_desk.rules.moves import MOVES, Move
from garou_desk.rules.traits import Pools, Skill
from garou_desk.storage import codec
from tests.campaign.test_properties import random_command
from tests.table import campaign_of, card, garou, person

YEAR = 365 * 24 * 3600
CAST = ("ash", "bram", "cora", "dirk", "edda")
ITEMS = ("drum", "lantern")


@cache
def first_campaign():
    traits = {"health": Health(30), "skills": (Skill("Brawl", 4), Skill("Lore", 2)), "willpower": 6}
    people = [evolve(garou(who, **traits), name=who.title()) for who in CAST]
    people[0] = evolve(people[0], cards=ITEMS)
    things = [evolve(card(key, CardKind.ITEM), name=key.title()) for key in ITEMS]
    campaign = campaign_of(*people, *things, person("Fomor", template=True), Status(id="bram", damage=4))
    kept = {
        *ITEMS,
        "example-item",
        "klaive",
        "borrowed-bark",
        "riding-leathers",
        *(c.id for c in campaign.form_cards.values()),
    }
    return founded(evolve(campaign, cards={key: campaign.cards[key] for key in sorted(kept)}), "origin")


class Laptop(Desk):
    def __init__(self, campaign, evening):
        chance = self.chance = evening.chance
        self.time, self.evening, self.key = chance.uniform(YEAR, 60 * YEAR), evening, ""
        seeded = {name: random.Random(chance.random()) for name in ("chance", "ids")}
        super().__init__(campaign, world=World(now=lambda: self.time, **seeded))
        self.listeners.append(lambda step: evening.witness(self, step))

    @property
    def fight(self):
        return self.campaign.fights[self.key]

    def bring(self, theirs):
        """Merge that copy, with any answers, and return the questions."""

        def answer(_, question):
            choice = self.chance.choice(question.choices)
            self.evening.asked[question.doubt] += 1
            self.evening.last = question
            if question.doubt in (Doubt.COUNT, Doubt.SUM) and choice is not Choice.BOTH:
                self.evening.unsure.update((question.key, path) for path in question.ours)
            return choice

        merged = gather(self.campaign, {"a copy": theirs}, SimpleNamespace(to=answer), self.world)
        if merged.change:
            self.take(self.step(Motion.DO, merged.change))
        assert self.campaign == merged.campaign
        assert self.campaign.marks == merged.campaign.marks
        for who in CAST:
            tallies = getattr(self.campaign.marks.get(f"statuses/{who}"), "tallies", {})
            self.evening.unsure.update((who, path) for path, tally in tallies.items() if tally.beyond)
        return merged.arrivals[0].questions

    def act(self):
        self.time += self.chance.uniform(-600, 900)
        with suppress(Refusal, Malformed):
            self.chance.choice([self.edit, self.rule, self.rule, self.play, self.play, self.take_back])()

    def take_back(self):
        if self.chance.random() < 0.6:
            self.undo()
            if self.chance.random() < 0.3:
                self.redo()

    def edit(self):
        pick, campaign = self.chance.choice, self.campaign
        one = pick(campaign.cast())
        who, key, number = one.id, pick(sorted(campaign.cards)), self.chance.randrange(1, 9)
        grid = one.grids[Attribute.PHYSICAL].with_scores({(Move.AG, pick(MOVES[:2])): number})
        skills = self.chance.sample([*one.skills, Skill(f"Craft {number}")], len(one.skills) + pick((0, 1)))
        note = Note(id=self.world.new_id(), text="Seen", time=self.time, about=(who,))
        often = [
            lambda d: cast.edit_character(d, who, **{pick(("pack", "notes", "player")): f"text {number}"}),
            lambda d: cast.edit_character(d, who, skills=tuple({each.name: each for each in skills}.values())),
            lambda d: cast.set_grid(d, who, Attribute.PHYSICAL, grid),
            lambda d: cast.add_character(d, one, pick(("Fenn", "Gale", "Holt")), cards=()),
            lambda d: cards.edit_card(d, key, text=f"text {number}"),
            lambda d: cards.give_card(d, who, "klaive" if "klaive" in campaign.cards else key),
            lambda d: games.set_present(d, who, pick((True, True, False))),
            lambda d: game.edit_settings(d, name=f"Night {number}"),
            lambda d: d.put(note),
        ]
        seldom = [lambda d: cards.delete_card(d, key)] * (key in ITEMS)
        seldom += [lambda d: cast.delete_character(d, who)] * (len(campaign.cast()) > 4 and who != "Fomor")
        self.run(pick(often + seldom))

    def rule(self):
        pick, campaign = self.chance.choice, self.campaign
        who, other = (each.id for each in self.chance.sample(campaign.cast(), 2))
        amount, item = self.chance.randrange(1, 9), pick(ITEMS)
        often = [
            lambda d: status.hurt(d, who, amount, status.Measure.DAMAGE),
            lambda d: status.hurt(d, who, pick((1, 2, 4)), pick((status.Measure.WOUNDS, status.Measure.AGGRAVATED))),
            lambda d: status.mend(d, who, amount, pick(list(status.Measure))),
            lambda d: status.burn(d, who, pick(("Brawl", "Lore"))),
            lambda d: status.spend(d, who, Pools(willpower=pick((1, 2, 4)))),
            lambda d: awards.award(d, [who], pick(("Glory", "Experience")), amount),
            lambda d: [cards.hand_over(d, item, each.id, other) for each in campaign.holders(item)[:1]],
        ]
        self.run(pick([*often, *often, game.new_period, pick((games.start_next, game.new_period))]))

    def play(self):
        pick, campaign = self.chance.choice, self.campaign
        if not campaign.fights or self.chance.random() < 0.1:
            first, second = (Entrant(each.id) for each in self.chance.sample(campaign.cast(), 2))
            sides = ((first,), (pick((second, Entrant("Fomor", 1))),))
            self.do(lifecycle.start, Encounter(style=pick(("duel", "duel", "bead fight", "mob")), sides=sides))
            return
        self.key = pick(sorted(campaign.fights))
        fight = self.fight
        if fight.over or self.chance.random() < 0.12:
            self.do(lifecycle.close, self.key)
        elif self.chance.random() < 0.3:
            with suppress(KeyError):  # It may name a card that this history has deleted.
                self.run(random_command(self.chance, self))
        elif isinstance(fight, Duel):
            for who in fight.remaining:
                self.do(duel.declare, self.key, who, pick(MOVES[:4]))
            self.do(duel.resolve, self.key)
        elif isinstance(fight, BeadFight):
            for who in fight.remaining:
                self.do(beads.declare, self.key, who, action=Action.ATTACK, target=pick(fight.opponents(who) or [who]))
            self.do(beads.draw, self.key)
            self.do(beads.resolve, self.key)


class Evening:
    def __init__(self, seed):
        self.chance, self.start = random.Random(seed), first_campaign()
        self.asked = Counter()
        # Each step's line with an amount; each reset's line with the lines that it knew; and each award's.
        self.amounts, self.resets, self.awards = [], [], {}
        self.unsure, self.lowered = set(), set()
        self.laptops = [Laptop(self.start, self) for _ in range(self.chance.randint(2, 5))]

    def witness(self, laptop, step):
        change = step.change
        if change.brings_copy:
            return
        lines = [e.key for e in change.edits if e.table is Table.CHRONICLE and e.before is None]
        for edit in change.edits:
            if edit.table is Table.AWARDS and step.motion is Motion.DO:
                self.awards[edit.key] = lines[0]
            if edit.table is not Table.STATUSES or change.label.what == "do_delete":
                continue
            old, new = (counters(each or Status(id=edit.key)) for each in (edit.before, edit.after))
            for path in (path for path in old | new if old.get(path) != new.get(path)):
                counter, amount = (edit.key, path), new.get(path, 0) - old.get(path, 0)
                if step.motion is not Motion.DO:
                    self.lowered.add(counter)
                elif not lines:
                    self.unsure.add(counter)
                elif path in new or change.fight:
                    self.amounts.append((counter, lines[-1], amount))
                else:
                    self.resets.append((counter, lines[-1], {line.id for line in laptop.campaign.chronicle}))

    def play(self):
        pick, stick = self.chance.choice, [self.start]
        for _ in range(self.chance.randint(20, 70)):
            laptop, roll = pick(self.laptops), self.chance.random()
            if roll < 0.1:
                theirs = pick([*stick, *(each.campaign for each in self.laptops)])
                laptop.bring(theirs)
                if self.chance.random() < 0.3:
                    once = laptop.campaign
                    assert not laptop.bring(theirs), "asked twice"
                    assert laptop.campaign == once, "a second merge changed it"
            elif roll < 0.16:
                stick.append(laptop.campaign)
            elif roll < 0.19:
                self.laptops[self.laptops.index(laptop)] = Laptop(laptop.campaign, self)
            else:
                laptop.act()
        return stick

    def meet(self, stick):
        """One gathers all, in any order, and hands that back. Whatever is asked after that counts as needless."""
        first, *others = self.chance.sample(self.laptops, len(self.laptops))
        copies = [*stick, *(each.campaign for each in others)]
        for theirs in self.chance.sample(copies, len(copies)):
            first.bring(theirs)
        # Someone who was deleted and brought back gets her lost changes from the copies that still have them.
        for theirs in copies * bool(self.asked[Doubt.DELETION]):
            self.asked["needless"] += len(first.bring(theirs))
        for _ in range(3):
            if self.hand_back(first, others, copies):
                return first.campaign
            self.asked["needless"] += 1
            for laptop in others:
                first.bring(laptop.campaign)
        raise AssertionError("the questions never end")

    def hand_back(self, first, others, copies):
        """Whether that was done without a question."""
        ended = first.campaign
        for laptop in others:
            if laptop.bring(ended):
                return False
            assert laptop.campaign == ended, "the copies differ"
        for theirs in [*copies, *(each.campaign for each in others)]:
            if first.bring(theirs):
                return False
            assert first.campaign == ended, "a stale copy changed it"
        return True

    def check(self, ended):
        """Returns how many counters it could check."""
        assert repaired(ended)[1] == []
        assert codec.decode(codec.encode_campaign(ended).encode()).campaign == ended
        ids = [line.id for line in ended.chronicle]
        assert len(ids) == len(set(ids))
        live = {line.id for line in ended.chronicle if line.struck not in (Struck.OVERRULED, Struck.UNDONE)}
        assert set(ended.awards) == {key for key, line in self.awards.items() if line in live}
        # An undo of what another laptop's reset has cleared counts as healing.
        skipped = self.unsure | (self.lowered & {counter for counter, _, _ in self.resets})
        touched = {counter for counter, _, _ in self.amounts + self.resets if counter[0] in CAST} - skipped
        checked = [(who, path) for who, path in touched if who in ended.characters]
        for who, path in checked:
            resets = [knew for counter, line, knew in self.resets if counter == (who, path) and line in live]
            counting = live.difference(*resets)
            total = 0 if resets else counters(self.start.status(who)).get(path, 0)
            total += sum(
                amount for counter, line, amount in self.amounts if counter == (who, path) and line in counting
            )
            assert counters(ended.status(who)).get(path, 0) == total, f"{who} {path}"
        return Counter(checked=len(checked), skipped=sum(who in CAST for who, _ in skipped), awards=len(ended.awards))


def run(seed):
    evening = Evening(seed)
    return evening.check(evening.meet(evening.play())) + evening.asked


def attempt(seed):
    try:
        return run(seed)
    except Exception as error:
        print(f"seed {seed}: {error!r}"[:200], flush=True)
        return Counter(failed=1)


if __name__ == "__main__":
    with ProcessPoolExecutor() as pool:
        tally = sum(pool.map(attempt, range(int(sys.argv[1])), chunksize=20), Counter())
    print({str(name): count for name, count in tally.items()})
    sys.exit(bool(tally["failed"]))
