"""The process that kills.py kills."""

import random

from garou_desk.storage import converter, jsontext, writing
from garou_desk.storage.store import Store
from garou_desk.wording import tell
from tests.storage.playing import seeded_world, take_a_step

# Done once in the process that the victims are forked from.
converter.warm_up()


def digest(encoder, campaign, history):
    changes = [[(change.id, tell(change.label)) for change in each] for each in (history.done, history.undone)]
    return jsontext.fingerprint([*encoder.campaign(campaign), repr(changes).encode()])


def play_until_killed(path, seed, pipe):
    chance, encoder, world = random.Random(seed), writing.Encoder(), seeded_world(seed)
    pipe.send(("started", ""))
    while True:
        store = Store(path, world)
        desk = store.desk

        def announce(_, desk=desk):
            pipe.send(("storing", digest(encoder, desk.campaign, desk.history)))

        desk.listeners.insert(0, announce)
        desk.listeners.append(lambda _, store=store: pipe.send(("stored" if store.safe else "failed", "")))
        while (roll := chance.random()) > 0.01:
            take_a_step(desk, chance)
            if roll < 0.03:
                store.save()
            elif roll < 0.15:
                store.save_in_background()
        store.close()
