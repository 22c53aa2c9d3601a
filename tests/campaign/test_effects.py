"""What the rule cases cannot say of effects: their explanations, overrides, mobs, challenges and foes."""

import pytest
from attrs import evolve

from garou_desk.campaign.carry_over import Carry, Remnant
from garou_desk.campaign.commands import cards, conditions, game, games, status
from garou_desk.campaign.fights import CardUse, Encounter, Entrant
from garou_desk.campaign.play import (
    bead_fight,
    beads,
    challenge,
    crossing,
    duel,
    lifecycle,
    mob,
    narration,
    retest,
    table,
)
from garou_desk.campaign.players import players_view
from garou_desk.campaign.records import CardKind, Condition, Status
from garou_desk.campaign.report.game import game_report
from garou_desk.campaign.report.writers import as_markdown
from garou_desk.lab import tactics
from garou_desk.rules.beads.declarations import Action
from garou_desk.rules.cards.challenge import Party
from garou_desk.rules.cards.grid import Attribute
from garou_desk.rules.errors import Illegal, Refusal
from garou_desk.rules.moves import Move
from garou_desk.rules.reasons import Override, Ruled
from garou_desk.rules.traits import Lasts, Pools, Temperament
from garou_desk.wording import tell
from tests.table import Table, bonus, card, effects_of, garou, person, refused

GNOSIS = Pools(gnosis=1)


def use(t, who, name, *targets, **more):
    t.play(table.use_card, who, CardUse(name, targets or None, **more))


def rule(t, who, typed, **more):
    condition = Condition(id="new", name="Ruling", effects=effects_of(typed), **more)
    t.do(conditions.add_condition, who, condition)


def test_E1_a_card_that_only_helps_is_aimed_at_herself_until_she_says_and_is_chosen_each_time():
    mend = card("Mend", effects="target heals 3", cost=GNOSIS)
    t = Table(
        garou("A", cards=("Mend",)), person("B"), person("X"), mend, Status(id="A", damage=5), Status(id="B", damage=5)
    )
    t.start("duel", "AB", "X")
    use(t, "A", "Mend")
    t.duel_round(A="DF")
    use(t, "A", "Mend", "B")
    t.duel_round(A="DF")
    t.duel_round(A="DF")
    assert [t.status(who).damage for who in "ABX"] == [2, 2, 9]
    assert t.status("A").spent.gnosis == 2


def test_E1_using_a_card_keeps_a_duel_going():
    t = Table(person("A", cards=("Brace",)), person("B"), card("Brace", effects="Toughness +1")).start("duel", "A", "B")
    t.play(duel.aim, "A", [])
    use(t, "A", "Brace")
    t.duel_round(A="DF")
    assert not t.fight.over
    t.duel_round(A="DF")
    assert t.fight.over


def test_E1_a_card_can_last_the_game():
    t = Table(garou("A", cards=("Vow",)), person("B"), card("Vow", effects="Damage +1", lasts=Lasts.GAME))
    t.start("duel", "A", "B")
    use(t, "A", "Vow")
    t.duel_round(A="AG")
    t.play(lifecycle.close)
    t.do(game.new_period)
    t.start("duel", "A", "B").duel_round(A="AG")
    t.play(lifecycle.close)
    t.do(games.start_next, [Remnant(Carry.WOUNDS, "B")])
    t.start("duel", "A", "B").duel_round(A="AG")
    assert t.status("B").damage == 4 + 4 + 3


@pytest.mark.parametrize(("chosen_again", "spent"), [(False, 1), (True, 2)])
def test_E6_a_retreater_pays_only_for_cards_that_she_chose_for_that_round(chosen_again, spent):
    t = Table(garou("A", cards=("Smoke",)), person("B"), card("Smoke", bonus=bonus(RT=3), cost=GNOSIS))
    t.start("duel", "A", "B")
    use(t, "A", "Smoke")
    t.duel_round(A="DF", B="DF")
    if chosen_again:
        use(t, "A", "Smoke")
    t.duel_round(A="RT", B="AG")
    assert (t.status("A").spent.gnosis, "A" in t.fight.gone) == (spent, chosen_again)


def test_E7_a_blow_names_each_card_and_players_see_only_the_stun():
    axe = card("Axe", effects="Damage +2; on a hit, target stunned; on a hit, target AG -1", lasts=Lasts.ALWAYS)
    t = Table(
        person("A", cards=("Axe",)),
        person("B", cards=("Pelt",)),
        axe,
        card("Pelt", effects="Toughness +1", lasts=Lasts.ALWAYS),
    )
    t.start("duel", "A", "B").duel_round(A="AG", B="AG")
    assert "A hits B: AG against AG: 5, Axe: Damage +2, Toughness −1 (Pelt)" in t.said()
    assert "B: Stunned for 1 round: A's Axe, on a hit" in t.said()
    assert [seat.level for seat in players_view(t.campaign, t.key).seats] == ["Bruised", "Bruised, stunned"]
    public = " ".join(tell(line.fact) for line in t.campaign.chronicle if line.public) + as_markdown(
        game_report(t.campaign, for_players=True)
    )
    assert [word for word in ("Axe", "Pelt", "AG −1") if word in public] == []


def test_any_effect_can_be_overridden_or_ended():
    hex_ = card("Hex", effects="target Health -4; target stunned for 3 rounds; Damage +2")
    t = Table(person("A", cards=("Hex",)), person("B"), hex_).start("duel", "A", "B")
    use(t, "A", "Hex")
    t.play(duel.declare, "A", Move.AG)
    harm = next(event for event in duel.preview(t.campaign, t.fight).events if event.effect)
    t.play(table.override, Override(Ruled.EFFECT, harm.other, harm.effect, 1))
    t.play(table.override, Override(Ruled.EFFECT, "A", "Hex:2", 0))
    t.play(duel.resolve)
    assert t.status("B").damage == 3 + 1
    assert "Override: A's Hex: Damage +2 does nothing in this round" in t.said()
    with refused(Illegal, "B is stunned"):
        t.play(duel.declare, "B", Move.AG)
    t.do(conditions.end_condition, "B", t.status("B").conditions[0].id)
    t.duel_round(B="AG")
    assert t.status("A").damage == 3


def test_E2_a_grid_can_land_on_a_target():
    mire = card("Mire", effects="target Grid for 2 rounds", bonus=bonus(AG=-2))
    t = Table(person("A", cards=("Mire",)), person("B"), mire).start("duel", "A", "B")
    use(t, "A", "Mire")
    t.duel_round(A="AG", B="AG")
    t.duel_round(A="AG", B="AG")
    assert (t.status("A").damage, t.status("B").damage) == (5 + 3, 5 + 5)


def test_E9_a_mob_uses_no_cards_but_what_has_landed_stays():
    t = Table(*map(person, "BXY"), person("A", cards=("Axe",)), card("Axe", effects="Damage +2", lasts=Lasts.ALWAYS))
    rule(t, "Y", "Toughness +2")
    rule(t, "B", "stunned")
    t.start("mob", "AB", "XY")
    t.play(mob.point, {"A": "X"})
    t.play(mob.intercept, "A", "Y")
    t.mob_round("AG", "AG")
    assert (t.status("X").damage, t.status("Y").damage) == (0, 5 - 2)


@pytest.mark.parametrize(("moves", "harm"), [((Move.TR, Move.AG), 4), ((Move.AG, Move.TR), 0)])
def test_E9_a_card_with_a_challenge_is_paid_for_either_way(moves, harm):
    glare = card("Glare", effects="target takes 4", cost=GNOSIS, challenge=Attribute.SOCIAL)
    t = Table(garou("A", cards=("Glare",)), person("B"), glare).start("duel", "A", "B")
    use(t, "A", "Glare")
    with refused(Refusal, "asks for a challenge"):
        t.run(lambda draft: [duel.declare(draft, t.key, "A", Move.DF), duel.resolve(draft, t.key)])
    use(t, "A", "Glare", moves=moves)
    t.duel_round(A="DF")
    assert (t.status("B").damage, t.status("A").spent.gnosis) == (3 + harm, 1)


def test_E2_a_bonus_to_one_kind_of_challenge_and_one_free_retest():
    poise = card("Poise", effects="Social tests +2; Free retest", lasts=Lasts.ALWAYS)
    t, scores = Table(person("A", cards=("Poise",)), person("B"), poise), []
    for attribute in (Attribute.MENTAL, Attribute.SOCIAL):
        t.start("static challenge", "A", "B", attribute=attribute)
        for _ in range(2):
            for party in Party:
                t.play(challenge.choose_move, party, Move.AG)
            t.play(challenge.resolve)
            scores.append(t.fight.throws[-1].scores)
            if not t.fight.free_retests:
                t.play(retest.retest, "A")
        with refused(Illegal, "no free retest"):
            t.play(retest.retest, "A")
    assert scores == [(5, 5), (5, 5), (7, 5), (7, 5)]


def test_S1_a_retest_takes_back_what_landed_and_what_it_cost():
    t = Table(garou("A", cards=("Hex",)), person("B"), card("Hex", effects="target stunned", cost=GNOSIS))
    t.start("duel", "A", "B")
    use(t, "A", "Hex")
    t.duel_round(A="AG", B="AG")
    t.run(lambda draft: retest.retest(draft, t.key, "B", "Luck"), override="")
    assert (t.status("B").conditions, t.status("A").spent) == ((), Pools())


def test_E10_a_gift_becomes_her_action_and_the_attack_comes_back_after_it():
    t = Table(garou("A", cards=("Bark",)), garou("B"), card("Bark", CardKind.GIFT, "Free levels +2", rounds=2))
    t.start("bead fight", "A", "B")
    use(t, "A", "Bark")
    assert t.fight.declared["A"].action is Action.USE
    t.play(table.put_away, "A", "Bark")
    assert t.fight.declared["A"].action is Action.ATTACK
    use(t, "A", "Bark")
    t.play(beads.resolve)
    assert (t.fight.declared["A"].action, t.beads("A").free_levels) == (Action.ATTACK, 2)


def test_E2_a_stunned_bead_fighter_sits_out_and_then_attacks_again():
    t = Table(garou("A"), garou("B"))
    rule(t, "B", "stunned", lasts=Lasts.ROUNDS)
    t.start("bead fight", "A", "B")
    assert set(t.fight.declared) == {"A"}
    t.play(beads.resolve)
    assert (t.status("A").wounds, t.fight.declared["B"].action) == (0, Action.ATTACK)


def test_E2_effects_that_happen_once():
    moon = card("Moon", CardKind.GIFT, "Takes form: Lupus; Steps sideways; Hides; target Frenzy test; Reminder: howl")
    t = Table(garou("A", cards=("Moon",)), garou("B"), moon).start("bead fight", "A", "B")
    use(t, "A", "Moon")
    t.play(beads.resolve)
    now = t.status("A")
    assert (now.form, now.umbra, now.hiding, t.status("B").provoked) == ("Lupus", True, True, True)
    assert "A: Reminder: howl" in t.said()
    assert [seat.name for seat in players_view(t.campaign, t.key).seats] == ["B"]


def test_E12_someone_who_is_down_cannot_act_under_the_bead_rules_or_count_in_a_narration():
    t = Table(garou("A"), garou("B"), garou("X"), Status(id="A", damage=20)).start("bead fight", "AB", "X")
    assert set(t.fight.declared) == {"B", "X"}
    with refused(Illegal, r"A is down, and cannot act. \(E12\)"):
        t.play(beads.declare, "A", action=Action.ATTACK)
    t.play(lifecycle.narrate)
    assert narration.mob_score(t.campaign, t.fight, 0) == 10


def test_E12_dead_is_dead_in_both():
    t = Table(person("A"), garou("B"), Status(id="A", damage=20), Status(id="B", wounds=10))
    assert not t.beads("A").alive
    with refused(Illegal, "B is dead"):
        t.start("duel", "B", "A").play(duel.declare, "B", Move.DF, [])


def test_E12_hurt_carries_over_in_proportion_if_the_storyteller_says_so():
    t = Table(garou("A"), garou("B"), garou("C"), Status(id="A", damage=13), Status(id="B", damage=19))
    t.start("bead fight", "AB", "C")
    assert t.fight.hurt_elsewhere == ("A", "B")
    t.play(crossing.answer, "A", True)
    t.play(crossing.answer, "B", False)
    assert [(t.status(who).damage, t.status(who).wounds) for who in "AB"] == [(0, 6), (19, 0)]
    t.play(lifecycle.close)
    t.start("duel", "A", "C").play(crossing.answer, "A", True)
    assert (t.status("A").damage, t.status("A").wounds, t.fight.hurt_elsewhere) == (12, 0, ())


def test_X7_armour_wears_in_a_duel_only_if_it_counts_there():
    mail = card("Mail", CardKind.ARMOUR, "Toughness +1", uses=4)
    t = Table(person("A", cards=("Mail",)), person("B", cards=("riding-leathers",)), mail).start("duel", "A", "B")
    t.duel_round(A="AG", B="AG")
    t.play(lifecycle.close)
    assert [(t.status(who).damage, t.status(who).used) for who in "AB"] == [(4, {"Mail": 1}), (5, {})]


def test_V5_a_duellist_with_no_weapon_is_warned_of():
    t = Table(garou("A", cards=("klaive",)), garou("B"))
    warnings = lifecycle.entry_warnings(t.campaign, [Entrant("A"), Entrant("B")], "klaive duel")
    assert list(map(tell, warnings)) == ["B has no weapon."]


@pytest.mark.parametrize("style", ["duel", "bead fight"])
def test_a_foe_that_plays_itself_hinders_then_prepares_and_heals_when_hurt(style):
    kit = (
        card("Salve", effects="target heals 2", uses=1),
        card("Hex", effects="target Toughness -1 for 9 rounds", uses=2),
        card("Pelt", effects="Toughness +1", lasts=Lasts.FIGHT),
        card("Quill", effects="Lore tests +1"),
    )
    t = Table(person("A"), person("F", cards=tuple(each.id for each in kit)), *kit)
    t.world.tactician = lambda: tactics
    sides = ((Entrant("A"),), (Entrant("F", temperament=Temperament.RECKLESS),))
    t.key, chosen = t.do(lifecycle.start, Encounter(style=style, sides=sides)), []
    if style == "bead fight":
        t.play(beads.declare, "A", action=None)
    for number in range(4):
        chosen += [each.card for each in t.fight.chosen.get("F", ())]
        if number == 2:
            t.do(status.rule_status, "F", damage=12, wounds=6)
        t.play(table.resolve)
    assert chosen == ["Hex", "Pelt", "Salve"]
    assert "plays itself: F is badly hurt" in t.said()


def test_a_card_that_is_taken_away_or_deleted_leaves_a_round_that_can_be_played():
    gift = card("Bark", CardKind.GIFT, "target Health -1", test="gnosis")
    t = Table(garou("A", cards=("Bark",)), garou("B"), gift).start("bead fight", "A", "B")
    use(t, "A", "Bark")
    t.do(cards.edit_card, "Bark", instant=True)
    assert t.fight.declared["A"].action is Action.ATTACK
    t.do(cards.edit_card, "Bark", instant=False)
    assert bead_fight.problems(t.campaign, t.fight) != []
    t.do(cards.delete_card, "Bark")
    assert evolve(t.fight, chosen={}) == t.fight
    t.play(beads.resolve)
    assert t.fight.round == 2


def test_E4_a_card_is_said_to_end_once_and_not_while_it_is_renewed():
    curse = card("Curse", effects="target AG -1; target Damage -1")
    t = Table(garou("A", cards=("Curse",)), garou("B"), curse).start("duel", "A", "B")
    endings = []
    for cursing in (True, True, False):
        if cursing:
            use(t, "A", "Curse", "B")
        t.duel_round(A="DF", B="AG")
        endings.append(sum(line.fact.what == "condition_ends" for line in t.campaign.chronicle))
    assert endings == [0, 0, 1]
