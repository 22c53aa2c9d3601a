from garou_desk.printing import handouts
from garou_desk.printing.job import Job, Order, finish
from garou_desk.printing.packets import packets
from garou_desk.printing.paper import Setup
from tests.printing.edits import cards_alone
from tests.table import campaign_of, person


def test_a_hidden_characters_packet_is_the_storytellers_and_shares_no_sheet_with_a_players(qapp):
    campaign = campaign_of(person("Asha", player="Pat"), person("Lurker", player="Pat", hidden=True))
    assert [(each.name, each.recipient) for each in packets(campaign)[:2]] == [
        ("Asha", "Pat"),
        ("Lurker", "Storyteller"),
    ]
    job = Job(cards_alone(campaign), Order(setup=Setup(fresh_sheets=False), selection={"Asha": None, "Lurker": None}))
    finish(job.plan())
    owners = [{card.front[0].owner for card in page.args[0]} for page in job.pages]
    assert {frozenset(each) for each in owners} == {frozenset({"Asha"}), frozenset({"Lurker"})}


def test_a_list_that_names_someone_hidden_says_that_it_is_not_for_players():
    for hidden in (False, True):
        campaign = campaign_of(person("Lurker", hidden=hidden))
        lists = (
            handouts.bead_list(campaign),
            handouts.who_gets_which(campaign, [handouts.Swap(packets(campaign)[0], (), ())]),
        )
        assert ["Not for players" in each.note for each in lists] == [hidden, hidden]
