import pytest
from attrs import evolve
from PySide6.QtGui import QFontDatabase

from garou_desk.campaign.looks import GroupLook, Look, Picture
from garou_desk.campaign.writings import Audience, Section, Writing
from garou_desk.cli import main
from garou_desk.printing import typefaces
from garou_desk.printing.art import Album
from garou_desk.printing.finding import Where
from garou_desk.printing.job import finish
from garou_desk.printing.paper import CardSize
from garou_desk.printing.preflight import findings
from garou_desk.printing.proof import proofread
from garou_desk.storage.store import create_campaign
from garou_desk.storage.themes import built_in
from tests.pictures import RED_SVG, drawn
from tests.printing.edits import with_card, with_character, with_settings

PICTURE = Picture(file=f"{'a' * 32}.png", name="weir.png")


def themed(campaign, name="moonlit", kinds=None, **changes):
    theme = built_in()[name]
    return evolve(campaign, themes={"theme": evolve(theme, kinds={**theme.kinds, **(kinds or {})}, **changes)})


def checked(campaign, content=None, size=CardSize.POKER):
    found = findings(campaign)
    finish(proofread(campaign, size, found, Album(lambda _: content)))
    return found


def places(found):
    return [(each.where, each.key) for each in found]


@pytest.mark.parametrize("name", built_in())
def test_no_built_in_theme_warns_on_the_sample(qapp, sample, name):
    packet = evolve(sample.settings.packet, sheets=True, badges=True, labels=True)
    assert checked(with_settings(themed(sample, name), packet=packet)) == []


def test_poor_contrast_is_named_where_it_is_mended(sample):
    campaign = themed(sample, ink="#999999", kinds={"Gift": Look(colour="#777777", emblem="spark")})
    campaign = with_card(campaign, "klaive", look=Look(colour="#ffffcc"))
    pack = GroupLook(id="pack:weir watch", look=Look(colour="#eeeeee"))
    ink, gift, _, klaive = found = findings(evolve(campaign, group_looks={pack.id: pack}))
    assert [each.key for each in found] == ["frame", "kinds/Gift", "groups/pack:weir watch", "cards/klaive"]
    assert ink.text == "The ink has poor contrast with the paper: 2.8 to 1, where 4.5 is needed."
    assert "Gift cards has poor contrast with the words on it" in gift.text
    assert "Klaive has poor contrast with the paper" in klaive.text


def test_kinds_are_alike_only_with_the_same_emblem_and_the_same_grey(sample):
    (alike,) = findings(themed(sample, kinds={"Mental": Look(colour="#1f4f87", emblem="claws")}))
    assert alike.text == "Physical and Mental cards look alike in greyscale, and have the same emblem."
    assert findings(themed(sample, kinds={"Mental": Look(colour="#e0a030", emblem="claws")})) == []
    unused = evolve(sample, writings={})
    assert findings(themed(unused, kinds={"Handout": Look(colour="#1f4f87", emblem="eye")})) == []


def test_unknown_words_in_braces(sample):
    campaign = with_card(sample, "klaive", text="{gnosis} {name} {gnossis}", literal=False)
    campaign = with_card(campaign, "club", text="{as typed}", literal=True)
    campaign = with_character(campaign, "wick", sections=(Section("Goals", "{nmae}"),))
    found = findings(evolve(campaign, writings={"w": Writing(id="w", heading="Letter", text="{who}")}))
    assert places(found) == [(Where.CARDS, "klaive"), (Where.CAST, "wick"), (Where.CAST, "w")]
    assert found[0].text.endswith("prints as typed: {gnossis}, in Klaive.")


def test_check_warns_of_contrast(sample, tmp_path, capsys):
    create_campaign(tmp_path / "game.json", themed(sample, ink="#cccccc"))
    assert main(["check", str(tmp_path / "game.json")]) == 0
    assert "warning: The ink has poor contrast" in capsys.readouterr().err


def test_resolution_depends_on_the_zoom(qapp, sample):
    def on_the_back(picture, content):
        cards_alone = with_settings(sample, packet=evolve(sample.settings.packet, sheets=False))
        return checked(themed(cards_alone, back=Look(picture=picture)), content)

    assert on_the_back(PICTURE, drawn(width=630, height=880)) == []
    (low,) = on_the_back(evolve(PICTURE, zoom=2.5), drawn(width=630, height=880))
    assert low.text.startswith("Low resolution, 101 dpi: the picture of the back (weir.png)")
    assert low.key == "back"
    assert on_the_back(Picture(file=f"{'a' * 32}.svg", zoom=8), RED_SVG) == []


def test_one_picture_in_several_places_is_judged_in_each(qapp, sample):
    campaign = with_card(themed(sample, logo=PICTURE), "klaive", look=Look(picture=PICTURE))
    assert [each.key for each in checked(campaign, drawn(width=200, height=150))] == ["cards/klaive"]


def test_a_missing_picture(qapp, sample):
    (missing,) = checked(with_character(sample, "wick", picture=PICTURE))
    assert missing.text.startswith("The picture of Wick (weir.png) is missing")
    assert places([missing]) == [(Where.CAST, "wick")]


def test_a_typeface_that_this_computer_lacks(qapp, sample):
    (lacking,) = checked(themed(sample, title_typeface="No Such Face"))
    assert lacking.text == "This computer lacks the typeface No Such Face, so Fira Sans stands in."


def test_a_letter_that_the_typeface_lacks(qapp, sample):
    assert checked(with_character(themed(sample), "wick", name="Волчица")) == []
    own = {*typefaces.families("Marcellus"), *typefaces.SHIPPED}
    if not set(QFontDatabase.families(QFontDatabase.WritingSystem.Hebrew)) - own:
        pytest.skip("No installed font has Hebrew")
    found = checked(with_card(themed(sample), "klaive", name="Klaive א"))
    assert "Marcellus lacks א, as on Klaive א. Another typeface stands in." in [each.text for each in found]


def test_a_long_sheet_or_handout_is_not_too_long_for_a_card(qapp, sample):
    letter = Writing(id="w", heading="Letter", text="Words. " * 2000, handout=True, audience=Audience(who=("wick",)))
    campaign = with_character(sample, "wick", sections=(Section("History", "Words. " * 2000),))
    assert checked(evolve(campaign, writings={"w": letter})) == []
