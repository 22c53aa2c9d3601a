"""Cards, tests and conditions from Cast and Ctrl+K."""

import pytest

from garou_desk.campaign import fighters
from garou_desk.campaign.fights import Encounter, Entrant
from garou_desk.campaign.play import lifecycle
from garou_desk.campaign.records import CardKind, Status
from garou_desk.rules.cards.grid import Attribute
from garou_desk.rules.systems import System
from garou_desk.rules.traits import Lasts, Pools
from garou_desk.ui.shared.live_sheet import LiveSheet
from garou_desk.ui.shared.rulings import Rulings
from tests.table import campaign_of, card, garou, person

CARDS = (
    card("Bark Hide", CardKind.GIFT, "Toughness +2", cost=Pools(gnosis=1), lasts=Lasts.FIGHT),
    card("Knit", CardKind.GIFT, "target Health +successes", cost=Pools(gnosis=1), test="gnosis", needs=2),
    card("Glare", CardKind.POWER, "target stunned for 2 rounds", challenge=Attribute.SOCIAL),
    card("Rally", CardKind.RITE, "target Toughness +1 for 3 rounds", group=True),
    card("Omen", CardKind.RITE, cost=Pools(willpower=1)),
    card("Bone Flute", CardKind.FETISH, "Senses +1", gnosis=4, lasts=Lasts.ALWAYS),
    card("Old Owl", CardKind.TOTEM, "Hide +1", lasts=Lasts.ALWAYS),
)


def game(**settings):
    return campaign_of(
        *CARDS,
        garou("Ada", pack="Owls", lore=3, cards=tuple(each.id for each in CARDS)),
        garou("Bea", pack="Owls"),
        person("Cob"),
        person("Dov"),
        Status(id="Bea", wounds=3),
        **settings,
    )


@pytest.fixture
def user(opened):
    return opened(game())


def rule_on(user, who, words):
    user.command(who)
    user.click("Rule on")
    user.pick(words)


def start(user, style):
    return user.session.desk.do(lifecycle.start, Encounter(style=style, sides=((Entrant("Ada"),), (Entrant("Cob"),))))


def test_a_card_that_needs_nothing_is_used_at_once_listed_and_ended(user):
    rule_on(user, "Ada", "use bark")
    assert "Ada uses Bark Hide" in user.text()
    assert "In force: Bark Hide (fight), Toughness +2" in user.text()
    assert user.campaign.status("Ada").spent == Pools(gnosis=1)
    user.press("Return")
    assert "Bark Hide (fight), Toughness +2" in user.text()
    user.command("use bark")
    assert "already in force" in user.notice
    user.press("Escape")
    user.click_row("Bark Hide (fight)", "End")
    assert user.campaign.status("Ada").conditions == ()


def test_a_card_of_one_round_can_be_used_again_outside_a_fight(user):
    for _ in range(2):
        user.command("use omen")
        user.press("Return")
    assert (user.campaign.status("Ada").spent.willpower, len(user.campaign.status("Ada").conditions)) == (2, 1)


def test_a_tested_card_shows_its_odds_and_takes_a_real_pull_with_will(user):
    user.command("use knit")
    user.choose("Target", "Bea")
    assert all(
        words in user.text()
        for words in ("Costs 1 Gnosis", "Pull 3 = Gnosis 3", "chance of the 2 needed", "+successes")
    )
    user.choose("Under", "The card")
    assert "2 needed" not in user.text()
    user.choose("Under", "The bead")
    user.choose("Spend 1 Will to", "Ignore")
    user.fill("Skill beads from a real bag", "2", then="Return")
    assert (user.campaign.status("Bea").wounds, user.campaign.status("Ada").spent) == (1, Pools(0, 1, 1))
    assert "Bea: Health +2" in user.text()
    user.click("Undo")
    assert user.campaign.status("Bea").wounds == 3


def test_a_challenge_asks_for_the_target_and_both_moves(opened):
    user = opened(game(systems=(System.CARDS,)))
    user.press("Ctrl+J")
    user.pick("glare")
    user.press("Return")
    assert "Choose the target." in user.text()
    user.choose("Target", "Cob")
    user.press("Return")
    assert "Choose both moves." in user.text()
    user.choose("The user's move", "AG")
    user.choose("The other move", "BP")
    user.press("Return")
    assert "Cob: Stunned for 2 rounds" in user.text()
    assert [each.rounds for each in user.campaign.status("Cob").conditions] == [2]


def test_a_group_card_takes_several_targets(user):
    user.command("use rally")
    user.type("owls cob ")
    user.press("Return")
    assert [who for who in ("Ada", "Bea", "Cob", "Dov") if user.campaign.status(who).conditions] == [
        "Ada",
        "Bea",
        "Cob",
    ]


def test_a_card_that_she_cannot_pay_for_is_told_once_overridden(opened):
    user = opened(campaign_of(CARDS[0], garou("Ada", gnosis=0, cards=("Bark Hide",))))
    user.command("use bark")
    assert user.notice
    user.click("Override")
    assert "Ada uses Bark Hide" in [row.title for row in user.named("What happened").rows]


def test_a_card_used_in_a_narration_is_part_of_it_and_a_duel_offers_none_here(user):
    duel = start(user, "duel")
    assert Rulings(user.window, user.session, "Ada", tuple(System), duel).card_choices() == []
    user.session.undo()
    narration = start(user, "narration")
    user.settle()
    user.press("Ctrl+J")
    user.pick("bark")
    assert (user.campaign.chronicle[-1].fight, user.campaign.status("Ada").spent.gnosis) == (narration, 1)


def test_lore_and_peeking(user):
    user.command("lore test")
    user.pick("ada")
    assert "Lore 3" in user.text()
    user.pick("1")
    assert user.campaign.chronicle[-2].draw.drawn == 1
    user.press("Return")
    rule_on(user, "Ada", "peek")
    user.choose("Where", "Suburbs")
    user.click("With a mirror")
    assert "the 2 needed" in user.text()
    user.fill("Skill beads from a real bag", "2", then="Return")
    assert (user.campaign.chronicle[-1].fact.values["passed"], user.campaign.status("Ada").umbra) == (True, False)


def test_a_failed_attuning_shows_its_wait_and_the_storytellers_word_ends_it(user):
    user.command("attune")
    user.press("Return")
    user.pick("1")
    assert "Ada fails to attune Bone Flute" in user.text()
    user.press("Return")
    user.command("Ada")
    assert "not attuned, 30 days to wait" in user.text()
    user.click_row("Bone Flute", "Attune")
    user.pick("no test")
    assert user.campaign.status("Ada").attuned == ("Bone Flute",)


def test_a_search_tells_who_sees_whom(user):
    user.command("out of hiding")
    user.pick("bea")
    assert user.campaign.status("Bea").hiding
    user.command("search for")
    user.press("Return")
    assert "Tick someone who searches" in user.text()
    user.type("cob dov ")
    user.press("Tab", "Tab")
    user.type("dov ")
    user.press("Return")
    assert [(row.title, row.detail) for row in user.named("What happened").rows] == [
        ("Cob cannot find Bea", "Hide 1 against Senses 0"),
        ("Dov finds Bea by searching", "Hide 1 against Senses 0, +1 for a Profession"),
    ]


def test_a_condition_takes_typed_effects_and_says_what_it_cannot_read(user):
    rule_on(user, "Cob", "modifier")
    user.fill("Effects", "Tuffness +2; Health -1", then="Return")
    assert "“Tuffness +2”: There is no such effect" in user.text()
    assert "happens once" in user.text()
    assert (len(user.visible(LiveSheet)), user.campaign.status("Cob").conditions) == (1, ())
    user.fill("Effects", "Toughness +2; stunned for 1 round", then="Return")
    assert "Modifier: Toughness +2 (period)" in user.text()
    assert "Modifier: Stunned (1 round)" in user.text()
    assert fighters.card_fighter(user.campaign, "Cob").stunned
    assert fighters.bead_fighter(user.campaign, "Cob").stunned


def test_cast_has_lore_the_packs_totem_and_every_card(opened):
    user = opened(game())
    user.command("Bea")
    user.fill("Lore", "2")
    assert user.campaign.characters["Bea"].lore == 2
    assert "Old Owl, the pack's Totem" in user.text()
    user.press("Ctrl+6")
    user.choose("Rules in use", "The card")
    user.command("Bea")
    user.click("Give a card")
    user.pick("bark hide")
    assert user.campaign.characters["Bea"].cards == ("Bark Hide",)
    user.press("Ctrl+K")
    user.type("bark hide")
    assert "Bark Hide, Gift card" in user.text()
