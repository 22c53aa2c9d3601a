"""The process that kills.py kills."""

import random

from garou_desk.campaign.desk import Desk
from garou_desk.campaign.history import Motion
from garou_desk.campaign.merging.gathering import Answers, gather
from garou_desk.campaign.merging.questions import Choice
from garou_desk.storage import converter, jsontext, writing
from garou_desk.storage.store import Store
from garou_desk.wording import tell
from tests.storage.playing import seeded_world, take_a_step

# Done once in the process that the victims are forked from.
for warm_up in converter.warm_ups():
    warm_up()


def digest(encoder, campaign, history):
    changes = [[(change.id, tell(change.label)) for change in each] for each in (history.done, history.undone)]
    return jsontext.fingerprint([*encoder.campaign(campaign), repr(changes).encode()])


def merge(store, other, pipe):
    """As the window does."""
    desk = store.desk
    if change := gather(desk.campaign, {"other": other.campaign}, Answers(prefer=Choice.THEIRS), desk.world).change:
        pipe.send(("merging", ""))
        store.back_up("merge")
        desk.take(desk.step(Motion.DO, change))


def play_until_killed(path, seed, pipe):
    chance, encoder, world = random.Random(seed), writing.Encoder(), seeded_world(seed)
    pipe.send(("started", ""))
    while True:
        store = Store(path, world)
        desk, other = store.desk, Desk(store.desk.campaign, world=world)

        def announce(_, desk=desk):
            pipe.send(("storing", digest(encoder, desk.campaign, desk.history)))

        desk.listeners.insert(0, announce)
        desk.listeners.append(lambda _, store=store: pipe.send(("stored" if store.safe else "failed", "")))
        while (roll := chance.random()) > 0.01:
            take_a_step(desk, chance)
            take_a_step(other, chance)
            if roll > 0.9:
                merge(store, other, pipe)
            elif roll < 0.03:
                store.save()
            elif roll < 0.15:
                store.save_in_background()
        store.close()
